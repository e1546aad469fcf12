//! A body of code laid out flat, as a list of its expressions and what becomes of the value of
//! each. Rules read these lists, so none of them has to recurse.

use super::family::MemberId;
use crate::syntax::{Expr, Function, Jump, Kind, Operator, Program};

/// A method, a function, an attribute's first value or a top-level statement, with its closures.
pub struct Body<'a> {
    pub program: &'a Program,
    /// The object or class that its `this` stands for.
    pub owner: Option<MemberId>,
    pub function: Option<&'a Function>,
    /// It is inside a function, a method or a class, and so sees no top-level variable.
    pub is_enclosed: bool,
    pub is_reviewed: bool,
    /// From the outside in, in the order written. What an object or a function holds is left out.
    pub nodes: Vec<Node<'a>>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub code: &'a Expr,
    pub role: Role,
    /// Where the outermost loop around it starts.
    pub loop_start: Option<usize>,
    /// It is in a closure, which may run at any later time.
    pub in_closure: bool,
    pub in_catch: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Used,
    Discarded,
    /// Its value is what the method or the function answers.
    Answer,
    /// It is on the left of `=`, `-=` and their like.
    Assigned,
    /// It is on the left of `+=`, which changes a list for everyone who shares it.
    Extended,
}

pub fn flatten(code: &Expr, role: Role) -> Vec<Node<'_>> {
    let mut pending =
        vec![Node { code, role, loop_start: None, in_closure: false, in_catch: false }];
    let mut nodes = Vec::new();
    while let Some(node) = pending.pop() {
        if !matches!(node.code.kind, Kind::Object(_) | Kind::Class(_) | Kind::Function(_)) {
            pending.extend(node.code.children().into_iter().rev().map(|child| node.inner(child)));
        }
        nodes.push(node);
    }
    nodes
}

impl<'a> Node<'a> {
    fn inner(self, code: &'a Expr) -> Self {
        let is = |part: &Expr| std::ptr::eq(part, code);
        let kind = &self.code.kind;
        let role = match kind {
            Kind::Block(all) if all.last().is_some_and(is) => self.role,
            Kind::Block(_) => Role::Discarded,
            Kind::Group(_) | Kind::Try { .. } => self.role,
            Kind::If { condition, .. } if !is(condition) => self.role,
            Kind::Switch { arms, .. } => {
                let arm = arms.partition_point(|arm| arm.body.span.start < code.span.start);
                if arms.get(arm).is_some_and(|arm| is(&arm.body)) { self.role } else { Role::Used }
            }
            Kind::While { body, .. } | Kind::Do { body, .. } | Kind::For { body, .. }
                if is(body) =>
            {
                Role::Discarded
            }
            Kind::Jump(Jump::Return, _) if !self.in_closure => Role::Answer,
            Kind::Assign { target, operator, .. } if is(target) => match operator {
                Some(Operator::Add) => Role::Extended,
                _ => Role::Assigned,
            },
            _ => Role::Used,
        };
        let is_loop = matches!(kind, Kind::While { .. } | Kind::Do { .. } | Kind::For { .. });
        Self {
            code,
            role,
            loop_start: self.loop_start.or(is_loop.then_some(self.code.span.start)),
            in_closure: self.in_closure || matches!(kind, Kind::Closure(_)),
            in_catch: self.in_catch || matches!(kind, Kind::Try { body, .. } if !is(body)),
        }
    }
}
