//! Work that is done in the wrong place, or told in the wrong way.

use foldhash::HashMap;

use super::finding::Finding;
use crate::advice::body::{Fate, Node};
use crate::advice::survey::Site;
use crate::syntax::{Expr, Jump, Kind, Literal, Name, Operator, Unary};
use crate::text::loosely;

/// A method whose name starts so is meant to print.
const SHOWING: [&str; 12] = [
    "mostr", "muestr", "imprim", "inform", "dibuj", "escrib", "salud", "present", "report",
    "print", "show", "debug",
];
/// A method whose name has one of these is meant to answer a text.
const DESCRIBING: [&str; 6] = ["string", "mensaje", "message", "texto", "descri", "nombre"];

pub fn no_polymorphism(site: Site) -> Option<Finding> {
    site.body.function?;
    let mut first_seen = HashMap::default();
    let mut tests = site.body.nodes.iter().flat_map(|node| branch_tests(node.code));
    let (subject, _) = tests.find(|(subject, other)| {
        let is_case = match is_named(subject, "tipo") {
            true => matches!(other.kind, Kind::Literal(Literal::Text(_))),
            false => is_object(site, other) && !is_object(site, subject),
        };
        let text = |code: &Expr| site.body.program.source.at(code.span);
        is_named(subject, "type_of") && names_an_object(site, other)
            || is_case && *first_seen.entry(text(subject)).or_insert(text(other)) != text(other)
    })?;
    let message = match is_named(subject, "tipo") || is_named(subject, "type_of") {
        true => "se pregunta de qué tipo es un valor para decidir qué hacer".to_owned(),
        false => {
            format!("se pregunta qué objeto es {} para decidir qué hacer", site.written(subject))
        }
    };
    let fix = "conviene enviarle un mensaje, y que cada objeto lo responda a su manera";
    Some(Finding::new(site, subject.span, message, fix))
}

/// The pairs of values that an `if` or a `switch` compares. Branches that only throw are left out,
/// since refusing a wrong value is good design.
fn branch_tests(code: &Expr) -> Vec<(&Expr, &Expr)> {
    let refuses = |branch: &Expr| {
        matches!(branch.statements(), [Expr { kind: Kind::Jump(Jump::Throw, _), .. }])
    };
    match &code.kind {
        Kind::If { condition, then, otherwise }
            if !refuses(then) && !otherwise.as_deref().is_some_and(refuses) =>
        {
            comparisons(condition)
        }
        Kind::If { condition, then, otherwise: Some(_) } if !refuses(then) => {
            comparisons(condition).into_iter().filter(|(it, _)| !is_named(it, "type_of")).collect()
        }
        Kind::Switch { subject, arms } => {
            let patterns =
                arms.iter().filter(|arm| !refuses(&arm.body)).flat_map(|arm| &arm.patterns);
            patterns.map(|pattern| (subject.without_parentheses(), pattern)).collect()
        }
        _ => Vec::new(),
    }
}

/// The two sides of each `==` and `!=` in a condition, both ways round.
fn comparisons(condition: &Expr) -> Vec<(&Expr, &Expr)> {
    use Operator::*;
    let (mut pending, mut pairs) = (vec![condition], Vec::new());
    while let Some(code) = pending.pop() {
        match &code.without_parentheses().kind {
            Kind::Unary { operator: Unary::Not, operand } => pending.push(operand),
            Kind::Binary { operator: And | Or, left, right, .. } => {
                pending.extend([&**right, left])
            }
            Kind::Binary { operator: Equal | NotEqual | Same | NotSame, left, right, .. } => {
                pairs.extend([(&**left, &**right), (right, left)]);
            }
            _ => {}
        }
    }
    pairs
}

/// Whether it is a message, a call or an attribute with this name.
fn is_named(code: &Expr, wanted: &str) -> bool {
    match &code.kind {
        Kind::Send { name, .. } | Kind::Property { name, .. } => name.text == wanted,
        Kind::Call(call) => call.name.text == wanted,
        _ => false,
    }
}

fn is_object(site: Site, code: &Expr) -> bool {
    let Kind::Name(Name { word, variable: None }) = &code.kind else { return false };
    site.survey.roster.named(&word.text).is_some()
        || site.survey.around.objects.contains_key(&word.text)
}

/// A list or a number cannot be taught a message, so asking for those types is fine.
fn names_an_object(site: Site, code: &Expr) -> bool {
    let Kind::Literal(Literal::Text(text)) = &code.kind else { return false };
    text == "objeto" || site.survey.roster.named(text).is_some()
}

pub fn prints(site: Site) -> Option<Finding> {
    let method = site.method()?;
    let (last, before) = method.body.as_ref()?.statements().split_last()?;
    let (name, shown) = (loosely(&method.name.text), printed(last)?);
    let mut value = shown;
    for statement in before {
        let Kind::Let { variable, value: Some(first), .. } = &statement.kind else { return None };
        if matches!(&shown.kind, Kind::Name(name) if name.variable == Some(*variable)) {
            value = first;
        }
    }
    let is_verb = ["ar", "er", "ir", "rse"].iter().any(|ending| name.ends_with(ending));
    let should_answer = match &value.kind {
        _ if SHOWING.iter().any(|verb| name.starts_with(verb)) => false,
        Kind::Binary { .. } => !value.descendants().any(|part| leading_text(part).is_some()),
        // `fn cantar() { print(this.cancion) }` does what its name says.
        _ if is_verb && !is_named(value, &method.name.text) => false,
        Kind::Property { .. } | Kind::Send { .. } => {
            value.descendants().any(|part| matches!(part.kind, Kind::This))
        }
        _ => false,
    };
    should_answer.then(|| {
        let message = format!("{} imprime un valor en vez de responderlo", method.name.text);
        let fix = format!(
            "lo impreso no se puede usar en otra cuenta; sin print, se responde: {}",
            site.written(shown)
        );
        Finding::new(site, last.focus(), message, fix)
    })
}

fn printed(code: &Expr) -> Option<&Expr> {
    match &code.without_return().kind {
        Kind::Call(call) if call.name.text == "print" => {
            call.arguments.first().map(Expr::without_parentheses)
        }
        _ => None,
    }
}

pub fn error_as_text<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let function = site.body.function?;
    let (text, verb) = match &node.code.kind {
        _ if node.in_catch => return None,
        Kind::Call(_) => (printed(node.code)?, "imprime"),
        _ if node.fate == Fate::Answer => (node.code, "responde"),
        _ => return None,
    };
    let said = leading_text(text)?;
    let mut words = said.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    if !words.next()?.eq_ignore_ascii_case("error") {
        return None;
    }
    // "Error de tipeo" names a kind of error, and a method that always answers a text is a label.
    let is_all = matches!(function.body.as_ref()?.statements(), [only] if std::ptr::eq(only.without_return(), text));
    if std::ptr::eq(text, node.code)
        && !said.contains([':', '!'])
        && (is_all || matches!(words.next(), Some("de" | "del")))
    {
        return None;
    }
    let name = loosely(&function.name.text);
    if DESCRIBING.iter().chain(&SHOWING).any(|word| name.contains(word)) {
        return None;
    }
    let message = format!("este error se {verb} como un texto, y el programa sigue como si nada");
    Some(Finding::new(site, text.span, message, format!("se escribe throw {}", site.written(text))))
}

/// `return nuevo Error(…)`, in code that otherwise answers plain values.
pub fn error_not_thrown(site: Site) -> Option<Finding> {
    let answers = || site.body.nodes.iter().filter(|it| it.fate == Fate::Answer && !it.in_catch);
    let error = answers().find(|it| site.makes_an_error(it.code))?.code;
    answers().any(|it| it.code.is_only_a_value()).then(|| {
        let message = "este error se responde como un valor, y el programa sigue como si nada";
        Finding::new(site, error.span, message, format!("se escribe throw {}", site.written(error)))
    })
}

/// The written-out text that a value starts with, as in `"hay " + n`.
fn leading_text(mut code: &Expr) -> Option<&str> {
    loop {
        code = match &code.kind {
            Kind::Literal(Literal::Text(text)) | Kind::FalseTemplate { text, .. } => {
                return Some(text);
            }
            Kind::Template(parts) => parts.first()?,
            Kind::Binary { operator: Operator::Add, left, .. } => left,
            _ => return None,
        }
    }
}
