//! `throw`, `try` and `catch`.

use std::rc::Rc;

use super::compiler::{Compiled, Compiler};
use super::definitions::ClassName;
use super::node::Node;
use super::site::Site;
use super::variables::Local;
use crate::diagnostics::flow;
use crate::host::limits;
use crate::runtime::heap::{
    Answer, Class, Event, Frame, Instance, Reason, Stop, Value, World, is_watched, tell,
};
use crate::runtime::operations::as_message;
use crate::runtime::sending::Use;
use crate::syntax::{Expr, Handler};

struct Catch {
    /// With its name as if it were a class's, to see whether it is.
    variable: Option<(Local, ClassName)>,
    class: Option<ClassName>,
    body: Node,
    site: Site,
}

impl Compiler {
    pub fn throw(&mut self, code: &Expr, value: Option<&Expr>) -> Compiled {
        let value = value.map_or(Ok(Node::NOTHING), |value| self.value(value))?;
        let site = self.site(code.span);
        Ok(Node::new(move |frame| Err(site.fail(thrown(value.run_apart(frame)?)))))
    }

    pub fn attempt(&mut self, body: &Expr, handlers: &[Handler], usage: Use) -> Compiled {
        let was_in_try = std::mem::replace(&mut self.is_in_try, true);
        let body = self.expression(body, usage)?;
        self.is_in_try = was_in_try;
        let handlers =
            handlers.iter().map(|handler| self.in_braces(|it| it.handler(handler, usage)));
        let (handlers, world) =
            (handlers.collect::<Compiled<Vec<Catch>>>()?, self.unit.world.clone());
        Ok(Node::new(move |frame| {
            handlers.iter().try_for_each(Catch::check_variable)?;
            body.run_apart(frame).or_else(|stop| catch(frame, stop, &handlers, &world))
        }))
    }

    fn handler(&mut self, handler: &Handler, usage: Use) -> Compiled<Catch> {
        let Handler { variable, class, body } = handler;
        Ok(Catch {
            variable: variable
                .map(|id| (self.new_local(id), self.class_name(&self.variable(id).name))),
            class: class.as_ref().map(|class| self.class_name(class)),
            body: self.block(body.statements(), usage)?,
            site: self.site(body.span),
        })
    }
}

impl Catch {
    /// `catch (SinSaldo)` would catch every error, and call it `SinSaldo`.
    fn check_variable(&self) -> Answer<()> {
        match (&self.variable, &self.class) {
            (Some((_, name)), None) if name.is_a_class() => {
                Err(name.site.fail(flow::class_as_variable(name.site.text())))
            }
            _ => Ok(()),
        }
    }
}

fn thrown(value: Value) -> Stop {
    let problem = match &value {
        Value::Object(error) if let Some(message) = error.error_message() => {
            flow::error_thrown(&error.class.family, message)
        }
        Value::Object(it) if it.name().is_none() => flow::not_an_error(as_message(&value)),
        Value::Class(class) => return flow::class_thrown(&class.to_string()).into(),
        Value::Nothing => flow::thrown("se lanzó un error sin texto"),
        _ => flow::thrown(as_message(&value)),
    };
    Reason::Failed { problem, thrown: Some(value) }.into()
}

fn catch(frame: &mut Frame, stop: Stop, handlers: &[Catch], world: &World) -> Answer {
    let (problem, thrown) = match &*stop {
        Reason::Failed { problem, thrown } if problem.may_be_caught() => (problem, thrown),
        _ => return Err(stop),
    };
    // Making an error's hint is real work.
    limits::spend(if thrown.is_some() { 1 } else { 10 })?;
    for Catch { variable, class, body, site } in handlers {
        let class = class.as_ref().map(ClassName::find).transpose()?;
        let caught = match (thrown, &class) {
            (None, _) => error_saying(world, problem.message().into()),
            (Some(text @ Value::Text(_)), Some(_)) => error_saying(world, text.clone()),
            (Some(value), _) => value.clone(),
        };
        if class.is_some_and(|class| !is_instance(&caught, &class)) {
            continue;
        }
        if is_watched() {
            tell(Event::Catches(problem, &site.place()));
        }
        if let Some((variable, _)) = variable {
            variable.start(frame, caught);
        }
        // A `throw` with no value throws the same error again.
        let is_bare =
            |new: &Stop| matches!(**new, Reason::Failed { thrown: Some(Value::Nothing), .. });
        return body.run_apart(frame).map_err(|new| if is_bare(&new) { stop } else { new });
    }
    Err(stop)
}

/// An instance of `Error`.
fn error_saying(world: &World, message: Value) -> Value {
    let Some(class) = &*world.error_class.borrow() else { return message };
    let error = Instance::new(class);
    error.initialize(Class::MESSAGE_SLOT, message);
    Value::Object(error)
}

fn is_instance(value: &Value, wanted: &Rc<Class>) -> bool {
    matches!(value, Value::Object(object) if object.class.lineage().any(|class| class.id == wanted.id))
}
