//! `a.b[c].d()` as a root and a list of steps. Rhai nests such a chain to the right.

use rhai::{ASTFlags, BinaryExpr, Expr, Position};

#[derive(Clone)]
pub struct Step {
    /// An index, a property or a method call.
    pub part: Expr,
    pub indexed: bool,
    /// After a `?.` or `?[`.
    pub optional: bool,
    pub position: Position,
}

pub fn split(chain: Expr) -> (Expr, Vec<Step>) {
    let (mut parts, mut links, mut rest) = (Vec::new(), Vec::new(), chain);
    let mut optional = false;
    loop {
        let (link, flags, position, indexed) = match rest {
            Expr::Dot(link, flags, position) => (link, flags, position, false),
            Expr::Index(link, flags, position) => (link, flags, position, true),
            last => break parts.push(last),
        };
        optional |= flags.contains(ASTFlags::NEGATED);
        links.push((indexed, optional, position));
        parts.push(link.lhs);
        rest = link.rhs;
        // The last index is not part of the chain, even when it is a chain itself.
        if indexed && flags.contains(ASTFlags::BREAK) {
            break parts.push(rest);
        }
    }
    let root = parts.remove(0);
    let step = |(part, (indexed, optional, position))| Step { part, indexed, optional, position };
    (root, parts.into_iter().zip(links).map(step).collect())
}

pub fn join(root: Expr, steps: Vec<Step>) -> Expr {
    let mut parts: Vec<Expr> = vec![root];
    let mut links = Vec::new();
    for Step { part, indexed, optional, position } in steps {
        parts.push(part);
        links.push((indexed, optional, position));
    }
    let mut chain = parts.pop().unwrap_or_default();
    for (from_end, (lhs, (indexed, optional, position))) in
        parts.into_iter().zip(links).rev().enumerate()
    {
        let mut flags = ASTFlags::empty();
        flags.set(ASTFlags::NEGATED, optional);
        flags.set(ASTFlags::BREAK, indexed && from_end == 0);
        let link = Box::new(BinaryExpr { lhs, rhs: chain });
        chain = if indexed {
            Expr::Index(link, flags, position)
        } else {
            Expr::Dot(link, flags, position)
        };
    }
    chain
}
