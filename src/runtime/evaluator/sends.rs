//! `receptor.mensaje(argumentos)`, `this` and `super`.

use std::rc::Rc;

use super::attribute::Attribute;
use super::compiler::{Compiled, Compiler};
use super::node::{Arguments, Caller, Node};
use super::site::Site;
use crate::diagnostics::messages::Receiver;
use crate::diagnostics::names::this_outside;
use crate::diagnostics::only_in_rhai;
use crate::runtime::heap::{
    Answer, Class, Event, Frame, Stop, Value, Values, find, is_watched, tell,
};
use crate::runtime::library::messages_for;
use crate::runtime::operations::access;
use crate::runtime::sending::{Cache, Selector, Use};
use crate::syntax::{Expr, Kind, Type, Word};
use crate::text::{Cause, Problem, Span};

impl Compiler {
    pub fn this(&mut self, span: Span) -> Node {
        self.uses_of_this += 1;
        if self.section.owner.is_none() {
            return Node::failing(
                this_outside(self.section.routine.is_some()).at(self.place(span)),
            );
        }
        Node::new(|frame| Ok(frame.this.copy()))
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
        Ok((node, previous.map(|(_, selector)| selector)))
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
        let is_to_this = matches!(receiver.kind, Kind::This) && self.section.owner.is_some();
        let (receiver, previous) = self.receiver(
            receiver,
            match receiver.kind {
                _ if is_optional => Use::Test,
                // In `a.f().g()`, if `f` answers nothing it is `g` that reports it.
                Kind::Send { .. } => Use::Answer,
                _ => Use::Value,
            },
        )?;
        let arguments = self.values(arguments)?;
        let mut selector = Selector::new(&self.unit.world, name.text.clone(), usage);
        selector.previous = previous;
        let (selector, site) = (Rc::new(selector), self.site(name.span));
        self.last_send = Some((code.span, selector.clone()));
        let receiver = if is_to_this { None } else { Some(receiver) };
        Ok(Send { receiver, is_optional, arity: arguments.len(), usage, selector, site }
            .with_arguments(arguments))
    }

    pub fn super_send(&mut self, name: &Word, arguments: &[Expr], usage: Use) -> Compiled {
        self.uses_of_this += 1;
        let selector = Selector::new(&self.unit.world, name.text.clone(), usage);
        Ok(Super { selector, found: Cache::default(), site: self.site(name.span) }
            .with_arguments(self.values(arguments)?))
    }
}

/// `receptor.mensaje(argumentos)`
struct Send {
    /// `None` for `this`.
    receiver: Option<Node>,
    is_optional: bool,
    arity: usize,
    usage: Use,
    selector: Rc<Selector>,
    site: Site,
}

impl Caller for Send {
    #[inline(always)]
    fn call(&self, frame: &mut Frame, arguments: &impl Arguments) -> Answer {
        let mut other = Values::<1>::empty();
        let receiver = match &self.receiver {
            None => frame.this,
            Some(node) => {
                other.0[0].set(node.run(frame)?);
                if self.is_optional && other.0[0].is_nothing() {
                    return Ok(Value::Nothing);
                }
                &other.0[0]
            }
        };
        arguments.with(frame, |arguments| {
            let answer = self.selector.send(receiver, arguments);
            let value = answer.map_err(|stop| self.failed(stop, receiver))?;
            self.usage.take(value, |why| self.site.fail(why.used(&self.selector.name)))
        })
    }
}

impl Send {
    #[cold]
    fn failed(&self, stop: Stop, receiver: &Value) -> Stop {
        let name = &*self.selector.name;
        let is_unknown =
            stop.problem().is_some_and(|it| it.place().is_none() && it.cause() == Cause::Missing)
                && !receiver.understands(name, self.arity)
                && find(messages_for(receiver.kind()), name, self.arity).is_none();
        self.site.fail(if is_unknown {
            stop.amend(|problem| self.explain(problem, receiver))
        } else {
            stop
        })
    }

    /// Adds what only the code around a message can tell about why it was not understood.
    fn explain(&self, problem: Problem, receiver: &Value) -> Problem {
        let name = &*self.selector.name;
        let functions = self.site.unit().namespace.signatures();
        let function = |arity| functions.iter().find(|it| it.name == name && it.arity() == arity);
        let attribute =
            receiver.attributes().into_iter().find(|(it, _)| it == name && self.receiver.is_none());
        let hint = match (receiver, attribute) {
            (_, Some((_, Value::Block(_)))) => {
                format!("{name} guarda un bloque, que se ejecuta con this.{name}.call(…)")
            }
            (_, Some(_)) => format!("{name} es un atributo, y se lee sin paréntesis: this.{name}"),
            (Value::Object(_) | Value::Builtin(_) | Value::Class(_), _) => {
                match function(self.arity) {
                    Some(outside) => format!(
                        "fn {outside} está escrita afuera del objeto: para ser un método va antes de la llave que lo cierra"
                    ),
                    None => return problem,
                }
            }
            (Value::Map(_), _)
                if let Ok(Value::Block(_)) = access::get(receiver, &name.into(), true) =>
            {
                let instead = format!("aquí se define un objeto, o se escribe mapa.{name}.call(…)");
                return only_in_rhai("un mapa que hace de objeto", &instead);
            }
            (Value::Map(map), _) if map.contents().count() == 0 && self.is_for_a_set() => {
                let for_a_map = problem.likely_fix().filter(|hint| hint.contains("values()"));
                let for_a_map =
                    for_a_map.map(|hint| format!(". En un mapa {hint}")).unwrap_or_default();
                format!(
                    "#{{}} es un mapa vacío; un conjunto vacío se escribe conjunto(){for_a_map}"
                )
            }
            _ if let Some(it) = function(self.arity + 1) => {
                format!("{it} es una función: el valor va entre sus paréntesis")
            }
            _ if function(self.arity).is_some() && !receiver.is_nothing() => {
                return only_in_rhai(
                    "enviar una función como si fuera un mensaje",
                    "aquí el valor es uno de sus parámetros",
                );
            }
            _ => return problem,
        };
        problem.hint(hint)
    }

    fn is_for_a_set(&self) -> bool {
        let name = if self.selector.name == "add" { "push" } else { &self.selector.name };
        find(messages_for(Type::Set), name, self.arity).is_some()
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
        let (this, selector) = (frame.this, &self.selector);
        let answer = arguments.with(frame, |arguments| self.run(this, arguments));
        let value = answer.map_err(|stop| self.site.fail(stop))?;
        selector.usage.take(value, |why| self.site.fail(why.used(&selector.name)))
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
