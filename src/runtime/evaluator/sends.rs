//! `receptor.mensaje(argumentos)`, `this` and `super`.

use std::rc::Rc;

use super::attribute::Attribute;
use super::compiler::{Compiled, Compiler};
use super::node::{Arguments, Caller, Node, Pair};
use super::site::Site;
use crate::diagnostics::messages::{Misdirected, Receiver};
use crate::diagnostics::names::this_outside;
use crate::runtime::heap::{
    Answer, Class, Event, Frame, Stop, Value, Values, find, is_watched, tell,
};
use crate::runtime::library::{is_everyday, messages_for};
use crate::runtime::operations::access;
use crate::runtime::sending::{Cache, Selector, Use};
use crate::syntax::{Expr, Kind, Type, Word};
use crate::text::{Cause, Problem, Span};

impl Compiler {
    pub fn this(&mut self, span: Span) -> Node {
        self.uses_of_this += 1;
        if self.section.owner.is_none() {
            let is_in_function = self.section.routine.is_some();
            return Node::failing(this_outside(is_in_function).at(self.place(span)));
        }
        Node::This
    }

    /// `None` unless it is `this.nombre`, inside an object.
    pub fn attribute(&mut self, code: &Expr) -> Option<Attribute> {
        let (name, _) = code.attribute().zip(self.section.owner.as_ref())?;
        self.uses_of_this += 1;
        Some(Attribute::new(self.site(name.span)))
    }

    /// What is before a dot or a bracket and, if that is a message, its selector.
    pub fn receiver(&mut self, code: &Expr, usage: Use) -> Compiled<(Node, Option<Rc<Selector>>)> {
        let node = self.expression(code, usage)?;
        let previous = self.last_send.take().filter(|(span, _)| *span == code.span);
        Ok((node, previous.map(|(_, it)| it).inspect(|it| it.is_followed.set(true))))
    }

    pub fn send(
        &mut self,
        code: &Expr,
        receiver: &Expr,
        name: &Word,
        arguments: &[Expr],
        is_optional: bool,
        usage: Use,
    ) -> Compiled {
        let receiver_use = match receiver.kind {
            _ if is_optional => Use::Test,
            // In `a.f().g()`, if `f` answers nothing it is `g` that reports it.
            Kind::Send { .. } => Use::Answer,
            _ => Use::Value,
        };
        let (receiver, previous) = self.receiver(receiver, receiver_use)?;
        let mut arguments = self.values(arguments)?;
        let mut selector = Selector::new(&self.unit.world, name.text.clone(), usage);
        selector.previous = previous;
        let (selector, site) = (Rc::new(selector), self.site(name.span));
        self.last_send = Some((code.span, selector.clone()));
        let is_to_this = matches!(receiver, Node::This);
        let send = Send { is_to_this, arity: arguments.len(), selector, site };
        // Its receiver is most likely the library's, which can use the argument where it lies.
        if send.arity <= 1 && !is_optional && is_everyday(&name.text) {
            let parts = Pair::new(receiver, arguments.pop().unwrap_or(Node::NOTHING));
            return Ok(Node::new(move |frame| {
                parts.with(frame, |receiver, argument| {
                    let arguments = &std::slice::from_ref(argument)[..send.arity];
                    send.take(send.selector.lend(receiver, arguments), receiver)
                })
            }));
        }
        let is_lent = receiver.can_lend(arguments.iter().any(Node::is_code));
        Ok(Sending { receiver, is_lent, is_optional, send }.with_arguments(arguments))
    }

    pub fn super_send(&mut self, name: &Word, arguments: &[Expr], usage: Use) -> Compiled {
        self.uses_of_this += 1;
        let selector = Selector::new(&self.unit.world, name.text.clone(), usage);
        Ok(Super { selector, found: Cache::default(), site: self.site(name.span) }
            .with_arguments(self.values(arguments)?))
    }
}

/// The `.mensaje(…)` of `receptor.mensaje(argumentos)`.
struct Send {
    is_to_this: bool,
    arity: usize,
    selector: Rc<Selector>,
    site: Site,
}

/// A [`Send`] and its receiver.
struct Sending {
    receiver: Node,
    /// The receiver is used where it lies.
    is_lent: bool,
    is_optional: bool,
    send: Send,
}

impl Caller for Sending {
    #[inline(always)]
    fn call(&self, frame: &mut Frame, arguments: &impl Arguments) -> Answer {
        let mut held = Values::<1>::empty();
        let [held] = &mut *held.0;
        let receiver = if self.is_lent {
            self.receiver.lend(frame)?
        } else {
            held.fill(self.receiver.run(frame)?);
            &*held
        };
        if self.is_optional && receiver.is_nothing() {
            return Ok(Value::Nothing);
        }
        arguments.with(frame, |frame, arguments| {
            let receiver = if self.is_lent { self.receiver.lend(frame)? } else { held };
            self.send.take(self.send.selector.send(receiver, arguments), receiver)
        })
    }
}

impl Send {
    #[inline(always)]
    fn take(&self, answer: Answer, receiver: &Value) -> Answer {
        let value = answer.map_err(|stop| self.failed(stop, receiver))?;
        self.selector.usage.take(value, |why| self.site.fail(why.used(&self.selector.name)))
    }

    #[cold]
    fn failed(&self, stop: Stop, receiver: &Value) -> Stop {
        let name = &*self.selector.name;
        let is_unknown =
            stop.problem().is_some_and(|it| it.place().is_none() && it.cause() == Cause::Missing)
                && !receiver.understands(name, self.arity)
                && find(messages_for(receiver.kind()), name, self.arity).is_none();
        let explain = |problem| self.surroundings(receiver).explain(problem);
        self.site.fail(if is_unknown { stop.amend(explain) } else { stop })
    }

    fn surroundings(&self, receiver: &Value) -> Misdirected<'_> {
        let (name, arity) = (&*self.selector.name, self.arity);
        let namesake = match (receiver, self.is_to_this) {
            (Value::Map(_), _) => access::get(receiver, &name.into(), true).ok(),
            (_, true) => receiver.attributes().into_iter().find(|it| it.0 == name).map(|it| it.1),
            _ => None,
        };
        let is_empty_map = matches!(receiver, Value::Map(map) if map.contents().count() == 0);
        let for_a_set =
            find(messages_for(Type::Set), if name == "add" { "push" } else { name }, arity);
        Misdirected {
            name,
            arity,
            receiver: receiver.kind(),
            namesake: namesake.map(|it| it.kind()),
            functions: self.site.unit().namespace.signatures(),
            is_taken_for_a_set: is_empty_map && for_a_set.is_some(),
        }
    }
}

/// `super.mensaje(argumentos)`. The search starts at the parent of the class where it is written.
struct Super {
    selector: Selector,
    /// By the id of the receiver's class.
    found: Cache<usize>,
    site: Site,
}

impl Caller for Super {
    #[inline(always)]
    fn call(&self, frame: &mut Frame, arguments: &impl Arguments) -> Answer {
        let answer = arguments.with(frame, |frame, arguments| self.run(frame.this, arguments));
        let value = answer.map_err(|stop| self.site.fail(stop))?;
        self.selector.usage.take(value, |why| self.site.fail(why.used(&self.selector.name)))
    }
}

impl Super {
    #[inline(always)]
    fn run(&self, this: &Value, arguments: &mut [Value]) -> Answer {
        let Value::Object(object) = this else { return Ok(Value::Nothing) };
        let (class, name) = (&object.class, &*self.selector.name);
        let search = || Some(self.parent(class)?.family.method(name, arguments.len())?.0);
        match self.found.get(class.id as usize, search) {
            Some(method) => {
                if is_watched()
                    && let Some(parent) = self.parent(class)
                {
                    tell(Event::LooksFrom(parent));
                }
                class.run(method, this, arguments)
            }
            // Every object has one, even if no ancestor writes it.
            None if name == "to_string" && arguments.is_empty() => Ok(this.to_string().into()),
            None => Err(self.not_inherited(class, arguments).into()),
        }
    }

    fn parent<'a>(&self, class: &'a Rc<Class>) -> Option<&'a Rc<Class>> {
        let written_in = self.site.section.owner.as_ref()?;
        class.lineage().find(|class| Rc::ptr_eq(&class.family.own, written_in))?.parent.as_ref()
    }

    #[cold]
    fn not_inherited(&self, class: &Rc<Class>, arguments: &[Value]) -> Problem {
        let Some(parent) = self.parent(class) else {
            return Problem::new("no hay una clase madre");
        };
        let (parent, types) =
            (Value::Class(parent.clone()), arguments.iter().map(Value::kind).collect::<Vec<_>>());
        Receiver { kind: Type::Object, ..parent.as_receiver() }
            .not_inherited(&self.selector.name, &types)
    }
}
