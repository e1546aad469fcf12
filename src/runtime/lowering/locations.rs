//! The places where a value is kept, and how running code reads and writes each.

use std::rc::Rc;

use rhai::{Dynamic, EvalContext};

use super::site::Site;
use crate::runtime::errors::{no_attribute, unset_attribute};
use crate::runtime::failure::{Answer, Stop};
use crate::runtime::heap::{Frame, Instance, Variable};
use crate::runtime::message::Cache;
use crate::runtime::namespace::Binding;
use crate::runtime::numbers::discard;
use crate::runtime::value::Value;
use crate::text::Problem;

pub enum Location {
    /// A variable in Rhai's scope.
    Local(String),
    /// A parameter of a routine that needs no scope.
    Argument(usize),
    /// One of the values that the running closure captured.
    Captured(usize),
    /// A variable that a closure shares, which is found at that location.
    Shared(Box<Location>),
    TopLevel(Rc<Variable>),
    Attribute(Box<AttributeName>),
    Global(Box<GlobalName>),
    /// `this` outside any object, which Rhai binds in a call such as `3.doble()`.
    RhaiThis(Box<Site>),
}

pub struct AttributeName {
    pub name: String,
    pub slot: Cache,
    pub site: Site,
}

/// A name that is no variable in sight: a top-level constant, an object, a class or a function.
pub struct GlobalName {
    pub constant: Rc<Binding>,
    pub named: Rc<Binding>,
    /// The function of that name as a value, if there is one.
    pub function: fn(&Site, &str) -> Option<Dynamic>,
    pub site: Site,
}

impl Location {
    /// Shows the value without copying it.
    #[inline(always)]
    pub fn look<T>(
        &self,
        context: &EvalContext,
        frame: &Frame,
        look: impl FnOnce(&Dynamic) -> T,
    ) -> Answer<T> {
        match self {
            Self::Local(name) => Ok(look(context.scope().get(name).unwrap_or(&Dynamic::UNIT))),
            Self::Attribute(attribute) => {
                let (object, slot) = attribute.find(frame)?;
                object
                    .look(slot, look)
                    .ok_or_else(|| attribute.site.fail(unset_attribute(object, &attribute.name)))
            }
            Self::Argument(position) => Ok(look(&frame.arguments[*position])),
            Self::TopLevel(variable) => Ok(look(&variable.value.borrow())),
            Self::Captured(position) => Ok(look(
                frame.closure.map_or(&Dynamic::UNIT, |closure| &closure.captured[*position]),
            )),
            Self::Global(global)
                if global.constant.borrow().is_none()
                    && let Some(named) = &*global.named.borrow() =>
            {
                Ok(look(named))
            }
            _ => self.read_rare(context, frame).map(|value| look(&value)),
        }
    }

    fn read_rare(&self, context: &EvalContext, frame: &Frame) -> Answer {
        let Self::Global(global) = self else { return Ok(self.variable(context, frame)?.get()) };
        let name = global.site.place.text();
        (global.constant.borrow().clone())
            .or_else(|| global.of_caller(context)?.look(context, frame, Dynamic::clone).ok())
            .or_else(|| (global.function)(&global.site, name))
            .ok_or_else(|| global.site.unknown_name(frame, false))
    }

    #[inline(always)]
    pub fn write(&self, context: &mut EvalContext, frame: &Frame, value: Dynamic) -> Answer<()> {
        match self {
            Self::Local(name) => context
                .scope_mut()
                .get_mut(name)
                .into_iter()
                .zip([value])
                .for_each(|(variable, value)| discard(std::mem::replace(variable, value))),
            Self::TopLevel(variable) => variable.set(value),
            Self::Attribute(attribute) => {
                let (object, slot) = attribute.find(frame)?;
                if object.class.attributes[slot].is_constant {
                    return Err(attribute.site.fail(constant_assigned(&format!(
                        "el atributo {} es const",
                        attribute.name
                    ))));
                }
                object.assign(slot, value);
            }
            _ => self.write_rare(context, frame, value)?,
        }
        Ok(())
    }

    fn write_rare(&self, context: &mut EvalContext, frame: &Frame, value: Dynamic) -> Answer<()> {
        let Self::Global(global) = self else {
            return self.variable(context, frame).map(|variable| variable.set(value));
        };
        let (site, name) = (&global.site, global.site.place.text());
        let named = global.named.borrow().as_ref().map(|named| Value::of(named).noun());
        match (named, global.of_caller(context)) {
            _ if global.constant.borrow().is_some() => {
                Err(site.fail(constant_assigned(&format!("{name} es una constante"))))
            }
            (_, Some(of_caller)) => of_caller.write(context, frame, value),
            (Some(noun), _) => Err(site.fail(
                Problem::new(format!("{name} es el nombre de {noun}, no una variable"))
                    .hint(format!("para crear una variable con ese nombre: let {name} = …")),
            )),
            _ => Err(site.unknown_name(frame, true)),
        }
    }

    /// The variable of a shared or lent location.
    fn variable(&self, context: &EvalContext, frame: &Frame) -> Answer<Rc<Variable>> {
        match self {
            Self::RhaiThis(site) => frame.rhai_this.cloned().ok_or_else(|| this_outside(site)),
            Self::Shared(holder)
                if let Value::Variable(variable) = holder.look(context, frame, Value::of)? =>
            {
                Ok(variable)
            }
            _ => Err(Problem::new(
                "una función que cambia this tiene que estar definida antes del código que la usa",
            )
            .into()),
        }
    }
}

impl AttributeName {
    #[inline(always)]
    fn find<'a>(&self, frame: &Frame<'a>) -> Answer<(&'a Rc<Instance>, usize)> {
        let object = frame.object.ok_or_else(|| this_outside(&self.site))?;
        let slot = self
            .slot
            .get(object.class.id, || object.class.attributes_by_name.get(&self.name).copied());
        Ok((object, slot.ok_or_else(|| self.site.fail(no_attribute(object, &self.name)))?))
    }
}

impl GlobalName {
    /// A function called as `f!()` sees the variables of its caller.
    fn of_caller(&self, context: &EvalContext) -> Option<Location> {
        let name = Some(self.site.place.text())
            .filter(|_| context.global_runtime_state().always_search_scope)?;
        let local = Location::Local(name.to_owned());
        match context.scope().get(name).map(Value::of) {
            Some(Value::Variable(_)) => Some(Location::Shared(local.into())),
            Some(_) => Some(local),
            None => {
                self.site.namespace().variable(name).map(|top| Location::TopLevel(top.variable))
            }
        }
    }
}

/// `what` says that something is constant.
pub fn constant_assigned(what: &str) -> Problem {
    Problem::new(format!("{what}: no se puede volver a asignar"))
        .hint("para que pueda cambiar, se declara con let")
}

fn this_outside(site: &Site) -> Stop {
    let hint = site.enclosure.routine.map(
        |_| "esta función está afuera de todo objeto: ¿quedó después de la llave que lo cierra?",
    );
    site.fail(Problem::new("this solo existe dentro de los métodos de un objeto").maybe_hint(hint))
}
