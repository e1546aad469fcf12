//! Values that go nowhere, and methods that are neither an order nor a query.

use super::conditions::cover_everything;
use super::finding::Finding;
use crate::advice::body::{Fate, Node};
use crate::advice::calculations::{Calculations, missing_assignment, moved_position};
use crate::advice::survey::{Site, Survey};
use crate::syntax::{Effect, Expr, Jump, Kind, Literal, Name, Operator, Origin, Word};
use crate::text::fold;

pub fn lost_value<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (code, survey) = (node.code, site.survey);
    // The stage does nothing with what these two answer.
    let is_for_the_stage =
        || site.method().is_some_and(|method| matches!(&*method.name.text, "actuar" | "chocar"));
    if (node.fate.is_discarded() || node.fate == Fate::Answer && is_for_the_stage())
        && let Some(assignment) = moved_position(site, code)
    {
        let message = "una posición no cambia: esto responde otra, que aquí se pierde";
        return Some(Finding::new(site, code.span, message, format!("va {assignment}")));
    }
    let Fate::Discarded(lost) = node.fate else { return None };
    let is_own = |name: &Word| survey.messages.contains(&*fold(&name.text));
    let problem = match &code.kind {
        _ if code.may_be_a_trial() && node.in_try => return None,
        // What is inside is discarded too, and gets the advice.
        Kind::Group(_) => return None,
        Kind::Send { name, arguments, .. }
            if survey.around.queries.contains(&(name.text.clone(), arguments.len()))
                && !is_own(name)
                && !survey.functions.contains(&*name.text)
                && !survey.is_unsure =>
        {
            lost.query(&name.text, None)
        }
        _ if site.makes_an_error(code) => lost.error(&site.written(code)),
        _ if !code.is_only_a_value() => return None,
        Kind::Property { name, .. } if code.attribute().is_none() && is_own(name) => lost
            .value(&name.text)
            .hint(format!("un mensaje lleva paréntesis: {}()", site.written(code))),
        _ if node.only_run_by == Some("for_each") && !looks_like_a_change(site, code) => {
            lost.value(&site.written(code)).hint(
                "for_each no usa lo que responde su bloque; map junta las respuestas en una lista",
            )
        }
        _ => lost.expression(&site.body.program.source, code),
    };
    Some(Finding::of(site, code.span, &problem))
}

/// Statements such as `cuenta.sumar(5)`, where `sumar` changes nothing.
pub fn lost_calculations<'a>(survey: &'a Survey<'a>) -> Vec<Finding> {
    let (calculations, mut findings) = (Calculations::new(survey), Vec::new());
    for site in survey.sites().filter(|site| site.body.is_reviewed && !survey.is_unsure) {
        // Inside a `try`, it may be there to see whether it fails.
        for node in site.body.nodes.iter().filter(|it| it.fate.is_discarded() && !it.in_try) {
            let Some(body) = calculations.reached_by(site, node.code) else { continue };
            let (callee, name) =
                (Site { survey, body }, site.body.program.source.at(node.code.focus()));
            let fix = match missing_assignment(callee) {
                Some(assignment) => {
                    format!("hay que usar su respuesta; si es una orden, en {name} va {assignment}")
                }
                None => "hay que usar o guardar su respuesta".to_owned(),
            };
            let message = format!("{name} solo calcula un valor, que aquí se pierde");
            findings.push(Finding::new(site, node.code.span, message, fix));
        }
    }
    findings
}

/// `total + x`, where `total` is no parameter.
fn looks_like_a_change(site: Site, code: &Expr) -> bool {
    let Kind::Binary { left, .. } = &code.kind else { return false };
    match left.kind {
        Kind::Name(Name { variable, .. }) => {
            variable.is_none_or(|id| site.body.program.variables[id].origin != Origin::Parameter)
        }
        _ => left.attribute().is_some(),
    }
}

pub fn only_sometimes(site: Site) -> Option<Finding> {
    let name = &site.body.function?.name.text;
    // Code after a `return` has its own advice, and is no way to end.
    if answers(site).next().is_none()
        || site.body.nodes.iter().any(|it| it.code.unreachable().is_some())
    {
        return None;
    }
    let (node, why) =
        site.body.nodes.iter().find_map(|node| Some((node, no_answer(site, node)?)))?;
    let message = format!("{name} responde un valor en unos casos, y nada en otros");
    let fix = format!("{why}: hay que responder siempre, o avisar con throw que no se puede");
    Some(Finding::new(site, node.code.focus(), message, fix))
}

/// The places where the body surely answers a value.
fn answers(site: Site<'_>) -> impl Iterator<Item = &Expr> {
    let last = site.body.nodes.iter().filter(|node| node.fate == Fate::Answer);
    last.map(|node| node.code).filter(|code| {
        code.is_only_a_value() || matches!(code.kind, Kind::New(_) | Kind::Object(_))
    })
}

/// Why the body surely ends here with no answer, if it does.
fn no_answer(site: Site, node: &Node) -> Option<&'static str> {
    Some(match &node.code.kind {
        Kind::Jump(Jump::Return, None) if !node.in_closure => "este return no lleva un valor",
        _ if node.fate != Fate::Answer => return None,
        Kind::If { otherwise: None, .. } if !takes_the_last_case(site, node.code) => {
            "este if no tiene else"
        }
        Kind::Block(statements) if statements.is_empty() => "este bloque está vacío",
        Kind::Assign { .. } | Kind::Let { .. } => "una asignación no responde",
        Kind::Call(call) if call.name.text == "print" => "print muestra, pero no responde",
        Kind::For { .. } | Kind::While { .. } if may_run_out(node.code) => {
            "si este ciclo llega a su fin, no responde"
        }
        _ => return None,
    })
}

/// Whether this `if` is sure to apply when none of those before it has.
fn takes_the_last_case(site: Site, last: &Expr) -> bool {
    const MAX_NODES_BEFORE: usize = 1000;
    let end = site.body.nodes.partition_point(|node| node.code.span.start <= last.span.start);
    let so_far = site.body.nodes[end.saturating_sub(MAX_NODES_BEFORE)..end].iter();
    let conditions = so_far.filter_map(|node| {
        let Kind::If { condition, then, .. } = &node.code.kind else { return None };
        let jumps = then.statements().last().is_some_and(|it| matches!(it.kind, Kind::Jump(..)));
        let ends_the_method = !node.in_closure && (jumps || node.fate == Fate::Answer);
        (ends_the_method && !then.span.range().contains(&last.span.start)).then_some(&**condition)
    });
    cover_everything(&site.body.program.source, &conditions.collect::<Vec<_>>())
}

/// Whether a loop has a way to end that gives no value.
fn may_run_out(code: &Expr) -> bool {
    match &code.kind {
        Kind::While { condition, .. } => condition.as_ref().is_some_and(|condition| {
            !matches!(condition.without_parentheses().kind, Kind::Literal(Literal::Boolean(true)))
        }),
        _ => true,
    }
}

pub fn query_with_effect(site: Site) -> Option<Finding> {
    let method = site.method()?;
    // A bot has to answer in every act, and can only remember by changing an attribute.
    if method.name.text == "decidir" {
        return None;
    }
    // Answering `this` lets one order follow another, and tells nothing.
    let answer = answers(site).filter(|code| !matches!(code.kind, Kind::This)).last()?;
    let before = site.body.nodes.iter().take_while(|node| node.code.span.start < answer.span.start);
    let mut certain = before.filter(|node| !node.in_closure && node.fate != Fate::Answer);
    let attribute = certain.find_map(|node| changed(site, node.code))?;
    if is_cache(site, attribute) {
        return None;
    }
    let message = format!(
        "{} cambia el atributo {} y además responde un valor",
        method.name.text, attribute.text
    );
    let fix = "conviene separarlo en una orden, que cambia, y una consulta, que responde";
    Some(Finding::new(site, method.name.span, message, fix))
}

/// The attribute that this code surely changes.
fn changed<'a>(site: Site<'a>, code: &'a Expr) -> Option<&'a Word> {
    match &code.kind {
        Kind::Assign { target, .. } => match &target.kind {
            Kind::Index { receiver, .. } => receiver.attribute(),
            _ => target.attribute(),
        },
        Kind::Send { receiver, name, .. } if changes_a_list(site, &name.text) => {
            match site.first_value(receiver)? {
                Kind::List(_) | Kind::Set(_) => receiver.attribute(),
                _ => None,
            }
        }
        // Unlike other blocks, this one surely runs now.
        Kind::Send { name, arguments, .. } if name.text == "for_each" => {
            let Kind::Closure(block) = &arguments.first()?.kind else { return None };
            let mut statements = block.body.iter().flat_map(Expr::statements);
            statements.find_map(|statement| changed(site, statement))
        }
        _ => None,
    }
}

fn changes_a_list(site: Site, message: &str) -> bool {
    let mut all = site.survey.around.list_messages.iter();
    all.any(|it| it.name == message && matches!(it.effect, Effect::Order | Effect::OrderWithAnswer))
}

/// Whether the method first asks if the attribute has a value yet. Such a method is only keeping
/// its answer for next time, which is no effect worth advice.
fn is_cache(site: Site, attribute: &Word) -> bool {
    let is_it = |code: &Expr| code.attribute().is_some_and(|name| name.text == attribute.text);
    let is_map = |code: &Expr| matches!(site.first_value(code), Some(Kind::Map(_)));
    site.body.nodes.iter().any(|node| match &node.code.kind {
        Kind::Binary { operator: Operator::Equal, left, right, .. } => {
            is_it(left) && right.is_nothing()
        }
        Kind::Binary { operator: Operator::OrElse, left, .. } => is_it(left),
        Kind::Binary { operator: Operator::In | Operator::NotIn, right: map, .. } => {
            is_it(map) && is_map(map)
        }
        Kind::Send { receiver: map, name, .. } => {
            name.text == "contains" && is_it(map) && is_map(map)
        }
        _ => false,
    })
}
