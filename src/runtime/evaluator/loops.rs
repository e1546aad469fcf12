//! `while`, `loop`, `do` and `for`.

use super::compiler::{Compiled, Compiler};
use super::node::Node;
use super::site::Site;
use super::variables::Local;
use crate::diagnostics::answers::{Lost, NoAnswer};
use crate::diagnostics::flow;
use crate::host::limits;
use crate::runtime::heap::{Answer, Code, Frame, Items, Reason, Stop, Value};
use crate::runtime::sending::Use;
use crate::syntax::{Expr, Jump, VariableId};

/// What is between a loop's braces.
struct Body {
    code: Code,
    /// A loop with a `break valor` is a search, and answers `()` when it finds nothing.
    is_search: bool,
    site: Site,
}

impl Body {
    /// A `break` or an error is the `Err`.
    #[inline(always)]
    fn turn(&self, frame: &mut Frame) -> Answer<()> {
        limits::spend(1)?;
        match (self.code)(frame) {
            // Most bodies answer nothing, and this arm spares moving that.
            Ok(Value::Missing(..)) => {}
            Ok(value) => value.discard(),
            Err(stop) if matches!(*stop, Reason::Continue) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    /// What the loop answers, given how its turns ended.
    #[inline(always)]
    fn answer(&self, turns: impl FnOnce() -> Answer<()>) -> Answer {
        match turns() {
            Ok(()) if self.is_search => Ok(Value::Nothing),
            Ok(()) => Ok(Value::missing(NoAnswer::Loop)),
            Err(stop) => self.stopped(stop),
        }
    }

    fn stopped(&self, stop: Stop) -> Answer {
        match *stop {
            Reason::Break(value) if self.is_search => Ok(value),
            Reason::Break(_) => Ok(Value::missing(NoAnswer::Loop)),
            Reason::Failed { .. } => Err(self.site.fail(stop)),
            _ => Err(stop),
        }
    }
}

impl Compiler {
    fn body(&mut self, whole: &Expr, body: &Expr) -> Compiled<Body> {
        let breaks = self.breaks_with_value;
        // A watcher is told of each line, so it needs the `continue` to run.
        let exit = (!self.unit.world.tells_lines.get()).then_some(Jump::Continue);
        let usage = Use::Discard(Lost::AsStatement);
        let code = self.block_left_by(exit, body.statements(), usage)?.into_code();
        Ok(Body { code, is_search: self.breaks_with_value > breaks, site: self.site(whole.span) })
    }

    pub fn while_loop(&mut self, whole: &Expr, condition: Option<&Expr>, body: &Expr) -> Compiled {
        let condition = match condition {
            Some(condition) => self.condition(condition)?,
            None => Box::new(|_: &mut Frame| Ok(true)),
        };
        let body = self.body(whole, body)?;
        Ok(Node::new(move |frame| {
            body.answer(|| {
                while condition(frame)? {
                    body.turn(frame)?;
                }
                Ok(())
            })
        }))
    }

    pub fn do_loop(&mut self, whole: &Expr, body: &Expr, until: bool, test: &Expr) -> Compiled {
        let (body, condition) = (self.body(whole, body)?, self.condition(test)?);
        Ok(Node::new(move |frame| {
            body.answer(|| {
                loop {
                    body.turn(frame)?;
                    if condition(frame)? == until {
                        return Ok(());
                    }
                }
            })
        }))
    }

    pub fn for_loop(
        &mut self,
        whole: &Expr,
        variable: VariableId,
        counter: Option<VariableId>,
        items: &Expr,
        body: &Expr,
    ) -> Compiled {
        let (site, items) = (self.site(items.span), self.value(items)?);
        let (variable, counter, body) = self.in_braces(|compiler| {
            let (variable, counter) =
                (compiler.new_local(variable), counter.map(|id| compiler.new_local(id)));
            Compiled::Ok((variable, counter, compiler.body(whole, body)?))
        })?;
        let (items, each) = (items.into_code(), For { variable, counter, body });
        Ok(Node::new(move |frame| match items(frame)? {
            Value::List(list) => each.run(frame, list.snapshot().iter().map(Value::copy)),
            Value::Range(range) if let Some(integers) = range.integers() => {
                each.run(frame, integers.map(Value::from))
            }
            Value::Map(_) if counter.is_some() => Err(site.fail(flow::counter_over_map())),
            Value::Map(map) => each.run(frame, Items::keys(map.snapshot())),
            other if let Some(items) = Items::of(&other) => each.run(frame, items),
            other if let Some(text) = other.text() => {
                each.run(frame, text.chars().map(Value::Char))
            }
            _ => Err(site.fail(flow::not_iterable())),
        }))
    }
}

struct For {
    variable: Local,
    counter: Option<Local>,
    body: Body,
}

impl For {
    #[inline(never)]
    fn run(&self, frame: &mut Frame, items: impl Iterator<Item = Value>) -> Answer {
        self.body.answer(|| {
            for (position, item) in (0_i64..).zip(items) {
                self.variable.start(frame, item);
                if let Some(counter) = self.counter {
                    counter.start(frame, position.into());
                }
                self.body.turn(frame)?;
            }
            Ok(())
        })
    }
}
