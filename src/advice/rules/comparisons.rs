//! Comparisons whose answer is known before they run.

use super::conditions::fixed_answer;
use super::finding::Finding;
use crate::advice::body::Node;
use crate::advice::survey::Site;
use crate::diagnostics::WEEKDAYS;
use crate::syntax::{Expr, Kind, Literal, Operator};
use crate::text::{did_you_mean, listed, nearest};

/// `n < 0 && n > 10`, and `c != "s" || c != "n"`.
pub fn contradiction<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let Kind::Binary { operator, sign, left, right } = &node.code.kind else { return None };
    let (answer, meant) = match operator {
        Operator::And => (false, "si alcanza con una de las dos, se unen con ||"),
        Operator::Or => (true, "si hacen falta las dos, se unen con &&"),
        _ => return None,
    };
    let is_fixed = |code| fixed_answer(&site.body.program.source, code) == Some(answer);
    (is_fixed(node.code) && !is_fixed(left) && !is_fixed(right))
        .then(|| Finding::new(site, *sign, format!("esta condición siempre da {answer}"), meant))
}

/// An `==` or a `!=` between two things that are always equal, or never.
pub fn pointless<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (left, right) = node.code.equality()?;
    let reason = |one, other| why_pointless(site, one, other);
    let fix = (reason(left, right).or_else(|| reason(right, left))).or_else(|| {
        let (attribute, other) = site.compared_in_equals(node.code)?;
        let (name, other) = (&attribute.attribute()?.text, site.written(other));
        Some(format!("{other} es todo el objeto: se le pide lo suyo con {other}.{name}()"))
    })?;
    Some(Finding::new(site, node.code.span, "esta comparación siempre da lo mismo", fix))
}

fn why_pointless(site: Site, one: &Expr, other: &Expr) -> Option<String> {
    if let (Some(name), Some(same)) = (one.attribute(), other.attribute()) {
        return (name.text == same.text).then(|| "se compara un atributo consigo mismo".to_owned());
    }
    let asked = match &one.kind {
        Kind::Send { name, .. } => &*name.text,
        Kind::Call(call) => &*call.name.text,
        // Comparing with a class is an error, which has its own words.
        _ if site.survey.roster.class(&site.written(other)).is_some() => return None,
        _ => return never_found(site, one),
    };
    let is_own = site.survey.messages.contains(asked) || site.survey.functions.contains(asked);
    match (asked, &other.kind) {
        _ if is_own || site.survey.is_unsure => None,
        ("diaDeLaSemana", Kind::Literal(Literal::Text(day))) if !WEEKDAYS.contains(&&**day) => {
            let meant = nearest(day, WEEKDAYS, |it| it).map(|it| did_you_mean(format!("\"{it}\"")));
            Some(meant.unwrap_or_else(|| format!("los días son {}", listed(&WEEKDAYS))))
        }
        ("diaDeLaSemana", Kind::Literal(Literal::Integer(_))) => {
            Some("diaDeLaSemana() responde un texto, como \"lunes\"".to_owned())
        }
        ("type_of", Kind::Literal(Literal::Text(name))) if site.survey.roster.class(name).is_some() => {
            Some("type_of responde \"objeto\" para todas las clases: conviene enviarle un mensaje, y que cada una lo responda a su manera".to_owned())
        }
        _ => None,
    }
}

/// `lista.contains(nuevo Punto(x = 1))`, in a class with no `equals`.
pub fn hopeless_search<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let sought = match &node.code.kind {
        Kind::Binary { operator: Operator::In | Operator::NotIn, left, .. } => left,
        Kind::Send { name, arguments, .. }
            if matches!(&*name.text, "contains" | "index_of" | "remove")
                && !site.survey.messages.contains(&name.text) =>
        {
            arguments.first()?
        }
        _ => return None,
    };
    let fix = never_found(site, sought)?;
    Some(Finding::new(site, sought.span, "este objeto nunca se va a encontrar", fix))
}

fn never_found(site: Site, code: &Expr) -> Option<String> {
    let (roster, Kind::New(made)) = (&site.survey.roster, &code.kind) else { return None };
    let family = roster.family(roster.class(&made.class.text)?)?;
    // An `iniciar()` may put the object somewhere.
    (family.method("equals", 1).is_none() && family.method("iniciar", 0).is_none()).then(|| {
        let class = &made.class.text;
        format!(
            "un objeto recién creado es distinto de todos, salvo que {class} tenga equals(otro)"
        )
    })
}
