//! Code that works, and has a plainer spelling.

use super::finding::Finding;
use crate::advice::body::{Fate, Node};
use crate::advice::survey::Site;
use crate::syntax::{Expr, Handler, Jump, Kind, Literal, Name, Operator, Word};

pub fn redundant_boolean<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (code, condition, wanted) = match &node.code.kind {
        Kind::Binary { operator, left, right, .. }
            if node.code.equality().is_some() && !node.fate.is_discarded() =>
        {
            let (other, value) = match boolean(right) {
                Some(value) => (left, value),
                None => (right, boolean(left)?),
            };
            if may_be_nothing(site, other) {
                return None;
            }
            (node.code, other, value == (*operator == Operator::Equal))
        }
        // Inside a loop, the second `return` is more likely in the wrong place.
        Kind::If { .. } if node.loop_starts.is_some() && node.fate.is_discarded() => return None,
        Kind::If { condition, then, otherwise: Some(otherwise) } => {
            (node.code, condition, opposites(then, otherwise)?)
        }
        // `if c { return true }` and then `false`, unless it closes a row of such guards.
        Kind::Block(statements) if node.fate == Fate::Answer => {
            let [before @ .., guard, last] = &statements[..] else { return None };
            let Kind::If { condition, then, otherwise: None } = &guard.kind else { return None };
            let returns = matches!(then.statements().first()?.kind, Kind::Jump(Jump::Return, _));
            if !returns || before.iter().any(|it| matches!(it.kind, Kind::If { .. })) {
                return None;
            }
            (guard, condition, opposites(then, last)?)
        }
        _ => return None,
    };
    let condition = condition.without_parentheses();
    let written = site.written(condition);
    let plain = match (wanted, &condition.kind) {
        (true, _) => written.into_owned(),
        (false, Kind::Binary { .. }) => format!("!({written})"),
        (false, _) => format!("!{written}"),
    };
    let message = match code.kind {
        Kind::If { .. } => "la condición ya es un booleano: no hace falta un if para responderlo",
        _ => "no hace falta comparar un booleano con true o con false",
    };
    // As a method's last line, `this.luz == true` may be a slip for an assignment.
    let may_assign = matches!(code.kind, Kind::Binary { operator: Operator::Equal, .. })
        && node.fate == Fate::Answer
        && condition.attribute().is_some();
    let or_assign = if may_assign { "; para asignarlo se usa un solo =" } else { "" };
    Some(Finding::new(site, code.span, message, format!("alcanza con {plain}{or_assign}")))
}

fn boolean(code: &Expr) -> Option<bool> {
    match code.without_return().kind {
        Kind::Literal(Literal::Boolean(value)) => Some(value),
        _ => None,
    }
}

/// The first branch's value, if one is only `true` and the other only `false`.
fn opposites(first: &Expr, second: &Expr) -> Option<bool> {
    let ([first], [second]) = (first.statements(), second.statements()) else { return None };
    boolean(first).filter(|&value| boolean(second) == Some(!value))
}

/// `mapa.get(clave) == true` also tells `true` from `()`.
fn may_be_nothing(site: Site, code: &Expr) -> bool {
    match &code.without_parentheses().kind {
        Kind::Send { optional, name, .. } => *optional || matches!(&*name.text, "get" | "find"),
        Kind::Property { optional: true, .. } | Kind::Index { optional: true, .. } => true,
        _ => site.declaration(code).is_some_and(|attribute| match &attribute.value {
            Some(value) => value.is_nothing(),
            None => site.owner().is_some_and(|owner| !owner.is_class()),
        }),
    }
}

pub fn own_name<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let Kind::Name(Name { word, variable: None }) = &node.code.kind else { return None };
    let owner = site.method().and(site.owner()).filter(|owner| !owner.is_class())?;
    (owner.name() == Some(&word.text)).then(|| {
        let message = format!("{} se nombra a sí mismo", word.text);
        let fix = "dentro de sus métodos se escribe this, que sigue valiendo si cambia de nombre";
        Finding::new(site, word.span, message, fix)
    })
}

/// A comment between the braces says that it is empty on purpose.
pub fn empty_catch<'a>(site: Site<'a>, node: &Node<'a>) -> Vec<Finding> {
    let Kind::Try { handlers, .. } = &node.code.kind else { return Vec::new() };
    let is_empty = |Handler { body, .. }: &&Handler| {
        body.statements().is_empty() && !site.body.program.source.at(body.span).contains('/')
    };
    let message = "este catch atrapa el error y no hace nada, así que nadie se entera";
    let fix = "hay que hacer algo con el error, o sacar el try y dejar que llegue a quien pueda";
    let empty = handlers.iter().filter(is_empty);
    empty.map(|it| Finding::new(site, it.body.span, message, fix)).collect()
}

pub fn only_super(site: Site) -> Option<Finding> {
    let method = site.method()?;
    let [only] = method.body.as_ref()?.statements() else { return None };
    let Kind::Super { name, arguments } = &only.without_return().kind else { return None };
    let passed = arguments.iter().map(|argument| match &argument.kind {
        Kind::Name(name) => name.variable,
        _ => None,
    });
    // Without the method, a property of that name would answer in its place.
    let hides_property = site.owner()?.attribute(&name.text).is_some_and(|it| it.is_property);
    let is_same =
        name.text == method.name.text && passed.eq(method.parameters.iter().copied().map(Some));
    let is_inherited =
        site.family()?.parent.as_ref()?.method(&name.text, arguments.len()).is_some();
    (is_same && is_inherited && !hides_property).then(|| {
        let message = format!("{} solo hace lo mismo que el método que hereda", method.name.text);
        Finding::new(site, method.name.span, message, "se puede borrar: se hereda igual")
    })
}

pub fn capitals<'a>(site: Site<'a>, node: &Node<'a>) -> Vec<Finding> {
    let Some(definition) = node.code.definition() else { return Vec::new() };
    let is_class = matches!(node.code.kind, Kind::Class(_));
    let what = if is_class { "una clase" } else { "un objeto" };
    let own = definition.name.iter().map(|name| (what, name, is_class));
    // One that is named after its class was meant as a constructor, which has its own advice.
    let class = if is_class { definition.name.as_ref().map(|name| &name.text) } else { None };
    let methods = definition.methods.iter().filter(|method| Some(&method.name.text) != class);
    let methods = methods.map(|method| ("un método", &method.name, false));
    let finding = |(what, name, needs_capital): (&str, &Word, bool)| {
        let (first, rest) = name.text.split_at(name.text.ceil_char_boundary(1));
        let (case, meant) = match needs_capital {
            true if first.starts_with(char::is_lowercase) => {
                ("mayúscula", first.to_uppercase() + rest)
            }
            false if first.starts_with(char::is_uppercase) => {
                match rest.contains(char::is_lowercase) {
                    true => ("minúscula", first.to_lowercase() + rest),
                    false => ("minúscula", name.text.to_lowercase()),
                }
            }
            _ => return None,
        };
        let message = format!("el nombre de {what} empieza con {case}");
        Some(Finding::new(site, name.span, message, format!("se escribe {meant}")))
    };
    own.chain(methods).filter_map(finding).collect()
}
