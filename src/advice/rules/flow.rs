//! Code that never runs, and code that never ends.

use super::finding::Finding;
use crate::advice::body::Node;
use crate::advice::survey::Site;
use crate::syntax::{Expr, Jump, Kind};

/// What follows a `return` or a `throw`, between the same braces.
pub fn after_a_jump<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (jump, next) = node.code.unreachable()?;
    let word = site.body.program.source.at(jump.span).split(|c: char| !c.is_alphabetic()).next()?;
    let message = format!("esto nunca se ejecuta: antes hay un {word}");
    Some(Finding::new(site, next.span, message, format!("va antes del {word}, o sobra")))
}

/// `for x in l { if x == y { return true } else { return false } }`
pub fn single_turn<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let Kind::For { body, .. } = &node.code.kind else { return None };
    let Kind::If { then, otherwise: Some(otherwise), .. } = &body.statements().last()?.kind else {
        return None;
    };
    let returns = |branch: &Expr| {
        branch.statements().last().is_some_and(|it| matches!(it.kind, Kind::Jump(Jump::Return, _)))
    };
    let skips = |code: &Expr| matches!(code.kind, Kind::Jump(Jump::Continue, _));
    (returns(then) && returns(otherwise) && !body.descendants().any(skips)).then(|| {
        let message =
            "este for termina en la primera vuelta: hay un return en el if y otro en el else";
        let fix = "la respuesta que necesita haber mirado todos los elementos va después del ciclo";
        Finding::new(site, otherwise.span, message, fix)
    })
}

/// A method or a function that sends itself before it has taken any decision.
pub fn endless(site: Site) -> Option<Finding> {
    let (function, nodes) = (site.body.function?, site.body.nodes.iter());
    let own = (&*function.name.text, function.parameters.len());
    let is_itself = |code: &&Expr| match (&code.kind, site.owner()) {
        (Kind::Send { name, arguments, .. }, Some(owner)) => {
            // An heir may have redefined it.
            code.is_sent_to_this()
                && (&*name.text, arguments.len()) == own
                && owner.heirs.is_empty()
        }
        (Kind::Call(call), None) => {
            call.path.is_empty() && (&*call.name.text, call.arguments.len()) == own
        }
        _ => false,
    };
    let again = nodes.map(|node| node.code).take_while(|code| !may_stop(code)).find(is_itself)?;
    let (name, family) = (own.0, site.family());
    let fix = if family.and_then(|it| it.parent.as_ref()?.method(name, own.1)).is_some() {
        format!("el método que hereda se usa con super.{name}")
    } else if own.1 == 0 && family.is_some_and(|it| it.attribute(name).is_some()) {
        format!("el atributo se lee sin paréntesis: this.{name}")
    } else {
        "antes hace falta un if, con el caso en que se detiene".to_owned()
    };
    Some(Finding::new(site, again.focus(), format!("{name} se llama a sí mismo sin fin"), fix))
}

/// Whether something in it, or after it, may be left without running.
fn may_stop(code: &Expr) -> bool {
    use Kind::*;
    match &code.kind {
        If { .. } | Switch { .. } | While { .. } | Do { .. } | For { .. } | Try { .. } => true,
        Closure(_) | Send { optional: true, .. } | Index { optional: true, .. } => true,
        Binary { operator, .. } => operator.is_lazy(),
        _ => false,
    }
}

/// `this == otro` inside `equals(otro)`.
pub fn endless_equals<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (one, other) = site.compared_in_equals(node.code)?;
    matches!(one.kind, Kind::This).then(|| {
        let fix = format!("para saber si es el mismo objeto: this === {}", site.written(other));
        let message = "== usa equals, que así se llama a sí mismo sin fin";
        Finding::new(site, node.code.span, message, fix)
    })
}
