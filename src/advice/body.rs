//! A body of code laid out flat, as a list of its expressions and what becomes of the value of
//! each. Rules read these lists, so none of them has to recurse.

use super::roster::MemberId;
use crate::diagnostics::answers::Lost;
use crate::syntax::{Expr, Function, Jump, Kind, Name, Operator, Program};
use crate::text::Span;

/// A method, a function, an attribute's first value or a top-level statement, with its closures.
pub struct Body<'a> {
    pub program: &'a Program,
    /// The object or class that its `this` stands for.
    pub owner: Option<MemberId>,
    pub function: Option<&'a Function>,
    /// The function, method or class that it is in, which sees no top-level variable.
    pub routine: Option<Span>,
    pub is_reviewed: bool,
    /// From the outside in, in the order written. What an object or a function holds is left out.
    pub nodes: Vec<Node<'a>>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub code: &'a Expr,
    pub fate: Fate,
    /// Where the outermost and the innermost loop around it start.
    pub loop_starts: Option<(usize, usize)>,
    /// It is in a closure, which may run at any later time.
    pub in_closure: bool,
    /// The message that runs the nearest closure, which may be this very node, if it surely does
    /// nothing with its answer.
    pub only_run_by: Option<&'a str>,
    pub in_try: bool,
    pub in_catch: bool,
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Used,
    Discarded(Lost),
    /// Its value is what the method or the function answers.
    Answer,
    /// It is on the left of `=`, `-=` and their like.
    Assigned,
    /// It is on the left of `+=`, which changes a list for everyone who shares it.
    Extended,
}

impl Fate {
    pub fn is_discarded(self) -> bool {
        matches!(self, Self::Discarded(_))
    }

    fn in_a_branch(self) -> Self {
        if self.is_discarded() { Self::Discarded(Lost::AtEndOfBranch) } else { self }
    }
}

pub fn flatten(code: &Expr, fate: Fate) -> Vec<Node<'_>> {
    let mut pending = vec![Node {
        code,
        fate,
        loop_starts: None,
        in_closure: false,
        only_run_by: None,
        in_try: false,
        in_catch: false,
    }];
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
        let fate = match kind {
            Kind::Block(all) if all.last().is_some_and(is) => self.fate,
            Kind::Block(_) => Fate::Discarded(Lost::AsStatement),
            Kind::Closure(_) if self.only_run_by.is_some() => Fate::Discarded(Lost::AsStatement),
            Kind::Group(_) | Kind::Try { .. } => self.fate,
            Kind::If { condition, .. } if !is(condition) => self.fate.in_a_branch(),
            Kind::Switch { arms, .. } => {
                let arm = arms.partition_point(|arm| arm.body.span.start < code.span.start);
                if arms.get(arm).is_some_and(|arm| is(&arm.body)) {
                    self.fate.in_a_branch()
                } else {
                    Fate::Used
                }
            }
            Kind::While { body, .. } | Kind::Do { body, .. } | Kind::For { body, .. }
                if is(body) =>
            {
                Fate::Discarded(Lost::AsStatement)
            }
            Kind::Jump(Jump::Return, _) if !self.in_closure => Fate::Answer,
            Kind::Assign { target, operator, .. } if is(target) => match operator {
                Some(Operator::Add) => Fate::Extended,
                _ => Fate::Assigned,
            },
            _ => Fate::Used,
        };
        let is_loop = matches!(kind, Kind::While { .. } | Kind::Do { .. } | Kind::For { .. });
        let start = self.code.span.start;
        let outermost = self.loop_starts.map_or(start, |(outermost, _)| outermost);
        Self {
            code,
            fate,
            loop_starts: if is_loop { Some((outermost, start)) } else { self.loop_starts },
            in_closure: self.in_closure || matches!(kind, Kind::Closure(_)),
            only_run_by: match code.kind {
                Kind::Closure(_) => ignores_its_block(kind),
                _ => self.only_run_by,
            },
            in_try: self.in_try || matches!(kind, Kind::Try { body, .. } if is(body)),
            in_catch: self.in_catch || matches!(kind, Kind::Try { body, .. } if !is(body)),
        }
    }
}

/// The name of this message, if it has no use for what its block answers.
fn ignores_its_block(code: &Kind) -> Option<&str> {
    let Kind::Send { receiver, name, .. } = code else { return None };
    let is_to_the_stage = matches!(&receiver.kind,
        Kind::Name(Name { word, variable: None }) if word.text == "escenario");
    let is_for_later = matches!(&*name.text, "alApretar" | "cada" | "despues");
    (name.text == "for_each" || is_to_the_stage && is_for_later).then_some(&name.text)
}
