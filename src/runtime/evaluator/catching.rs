//! `throw`, `try` and `catch`.

use std::rc::Rc;

use super::compiler::{Compiled, Compiler};
use super::definitions::ClassName;
use super::node::Node;
use super::site::Site;
use super::variables::Local;
use crate::host::limits;
use crate::runtime::heap::{
    Answer, Class, Event, Frame, Instance, Reason, Stop, Value, World, is_watched, tell,
};
use crate::runtime::operations::showing::as_message;
use crate::runtime::sending::Use;
use crate::syntax::{Expr, Handler};
use crate::text::{Cause, Problem, Thrown};

struct Catch {
    /// With its name as if it were a class's, to see whether it is.
    variable: Option<(Local, ClassName)>,
    class: Option<ClassName>,
    body: Node,
    site: Site,
}

impl Compiler {
    pub fn throw(&mut self, code: &Expr, value: Option<&Expr>) -> Compiled {
        let value = value.map_or(Ok(Node::Constant(Value::Nothing)), |value| self.value(value))?;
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

    fn handler(
        &mut self,
        Handler { variable, class, body }: &Handler,
        usage: Use,
    ) -> Compiled<Catch> {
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
                let class = name.site.text();
                let problem = Problem::new(format!(
                    "{class} es una clase, y aquí va el nombre de una variable"
                ));
                Err(name.site.fail(
                    problem
                        .hint(format!("se escribe catch (e: {class})"))
                        .caused_by(Cause::Missing),
                ))
            }
            _ => Ok(()),
        }
    }
}

fn thrown(value: Value) -> Stop {
    let mut described = None;
    let text = match &value {
        Value::Object(error) if let Some(message) = error.error_message() => {
            let classes =
                error.class.family.lineage().filter_map(|it| it.own.name.clone()).collect();
            described = Some(Thrown { classes, message: message.clone() });
            match (error.class.family.short_name(), &error.class.parent) {
                (class, _) if message.is_empty() => class.to_owned(),
                (class, Some(_)) => format!("{class}: {message}"),
                (_, None) => message,
            }
        }
        Value::Class(class) => {
            return Problem::new(format!(
                "{class} es una clase, y lo que se lanza es uno de sus objetos"
            ))
            .hint(format!("se escribe throw nuevo {class}(…)"))
            .caused_by(Cause::Refusal)
            .into();
        }
        Value::Nothing => "se lanzó un error sin texto".to_owned(),
        _ => as_message(&value),
    };
    let is_no_error =
        matches!(&value, Value::Object(it) if it.name().is_none() && !it.class.is_error());
    let hint = is_no_error.then_some("para que sea un error, su clase se define con hereda Error");
    Reason::Failed {
        problem: Problem::new(text).maybe_hint(hint).caused_by(Cause::Refusal).throwing(described),
        thrown: Some(value),
    }
    .into()
}

fn catch(frame: &mut Frame, stop: Stop, handlers: &[Catch], world: &World) -> Answer {
    let (problem, thrown) = match &*stop {
        Reason::Failed { problem, thrown } if !problem.is_fatal() => (problem, thrown),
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
            tell(Event::Catches(problem, site.place()));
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
