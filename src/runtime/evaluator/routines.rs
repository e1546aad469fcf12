//! Functions, methods and blocks.

use std::rc::Rc;

use super::compiler::{Compiled, Compiler, Endings, Layout};
use super::node::Node;
use super::site::Section;
use crate::diagnostics::answers::Answers;
use crate::diagnostics::classes::abstract_run;
use crate::runtime::heap::{Block, Body, Reason, Routine, Value};
use crate::runtime::sending::Use;
use crate::syntax::{Expr, Function, Signature};

impl Compiler {
    /// A function or a method. The parser has let it see no variable from outside.
    pub fn routine(
        &mut self,
        function: &Function,
        signature: Rc<Signature>,
    ) -> Compiled<Rc<Routine>> {
        let name = function.name.span;
        let routine = Some(function.body.as_ref().map_or(name, |body| name.to(body.span)));
        let section = Section { routine, ..(*self.section).clone() };
        Ok(self.within(section, |compiler| compiler.code_of(function, signature))?.0)
    }

    pub fn closure(&mut self, function: &Function) -> Compiled {
        let signature = Signature::of(&self.unit.program, function).into();
        let (routine, Layout { captures, .. }) = self.code_of(function, signature)?;
        Ok(Node::new(move |frame| {
            let captured = captures.iter().map(|storage| storage.contents(frame)).collect();
            let body = Body::Written(routine.clone());
            Ok(Value::Block(Block::new(body, frame.this.copy(), captured)))
        }))
    }

    fn code_of(
        &mut self,
        function: &Function,
        signature: Rc<Signature>,
    ) -> Compiled<(Rc<Routine>, Layout)> {
        let (body, layout) = self.in_new_frame(|compiler| {
            let parameters = function.parameters.iter().map(|&id| compiler.new_local(id));
            let shared: Vec<_> = parameters.filter(|parameter| parameter.is_shared).collect();
            let body = match &function.body {
                Some(body) => compiler.block(body.statements(), Use::Last)?,
                None => Node::failing(abstract_run(&signature)),
            };
            if shared.is_empty() {
                return Ok(body);
            }
            Ok(Node::new(move |frame| {
                for parameter in &shared {
                    let argument = std::mem::take(&mut frame.slots[parameter.slot]);
                    parameter.start(frame, argument);
                }
                body.run_apart(frame)
            }))
        })?;
        let body = layout.taking_returns(body);
        let body = if answers_only_sometimes(&layout.endings) { occasional(body) } else { body };
        let code = body.with_slots(function.parameters.len(), layout.slots_needed);
        let inputs = if function.name.text.is_empty() { None } else { self.inputs(function) };
        let getter_of = match function.body.as_ref().map(Expr::statements) {
            Some([only]) => only.without_return().attribute().map(|name| name.text.clone()),
            _ => None,
        };
        Ok((Routine { signature, code, inputs, getter_of }.into(), layout))
    }
}

/// As a search does, which answers what it finds and otherwise runs out of places to look.
fn answers_only_sometimes(endings: &Endings) -> bool {
    endings.with_value && (endings.with_gap || endings.with_order)
        || endings.with_message && endings.with_gap
}

impl Layout {
    /// A `return` that is not the last thing to run travels up to here.
    pub fn taking_returns(&self, body: Node) -> Node {
        if !self.returns_early {
            return body;
        }
        let code = body.into_code();
        Node::new(move |frame| {
            code(frame).or_else(|mut stop| match &mut *stop {
                Reason::Return(value) => Ok(std::mem::take(value)),
                _ => Err(stop),
            })
        })
    }
}

/// Marks a missing answer as one that a variable may keep.
fn occasional(body: Node) -> Node {
    let code = body.into_code();
    Node::new(move |frame| {
        let mut value = code(frame)?;
        if let Value::Missing(_, answers) = &mut value {
            *answers = Answers::Sometimes;
        }
        Ok(value)
    })
}
