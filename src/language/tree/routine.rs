//! A method, a function or a closure: code that runs in a scope of its own.

use std::rc::{Rc, Weak};

use rhai::{Dynamic, EvalAltResult, EvalContext, Expr, Scope};

use super::node::value_of;
use crate::language::errors::{self, Surroundings};
use crate::language::objects::{Object, Signature};
use crate::language::program::Home;
use crate::language::syntax::{SourceMap, THIS};
use crate::language::{Answer, World, limits};

pub struct Routine {
    /// A closure's has no name.
    pub signature: Signature,
    pub(super) body: Expr,
    pub(super) map: Rc<SourceMap>,
    /// The file that it was written in, whose functions and imports it sees.
    pub(super) home: Weak<Home>,
    /// The attributes of the object that it was written in, for a hint when `this.` is missing.
    pub(super) attributes: Rc<[String]>,
}

impl Routine {
    /// A call from our side. When Rhai makes the call, it sets up the scope and only `run`s it.
    pub fn call(
        &self,
        context: &mut EvalContext,
        world: &World,
        this: Option<Object>,
        arguments: &mut [Dynamic],
    ) -> Answer {
        let mut scope = Scope::new();
        if let Some(this) = &this {
            scope.push_dynamic(THIS, Dynamic::from(this.clone()));
        }
        for (name, argument) in self.signature.parameters.iter().zip(arguments) {
            scope.push_dynamic(name.as_str(), argument.take());
        }
        std::mem::swap(context.scope_mut(), &mut scope);
        context.global_runtime_state_mut().level += 1;
        let answer = self.run(context, world, this.as_ref());
        context.global_runtime_state_mut().level -= 1;
        std::mem::swap(context.scope_mut(), &mut scope);
        answer
    }

    pub(super) fn run(
        &self,
        context: &mut EvalContext,
        world: &World,
        this: Option<&Object>,
    ) -> Answer {
        limits::check_depth(context.call_level())?;
        let answer = match self.home.upgrade() {
            Some(home) if !home.is_current(context) => {
                home.visit(context, |context| value_of(context, &self.body))
            }
            _ => value_of(context, &self.body),
        };
        answer.or_else(|error| match *error {
            EvalAltResult::Return(value, _) => Ok(value),
            EvalAltResult::Exit(..) => Err(error),
            _ => {
                let surroundings = Surroundings {
                    world,
                    map: &self.map,
                    attributes: &self.attributes,
                    in_routine: true,
                };
                Err(errors::locate(*error, &surroundings).leaving(this, &self.signature).into())
            }
        })
    }
}
