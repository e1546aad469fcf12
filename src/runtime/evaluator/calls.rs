//! `doble(3)`: a call with no receiver.
//!
//! It goes to the student's function, or else to one of ours. If there is neither, it is a message
//! to its first argument, as in Rhai: `len(lista)` is `lista.len()`.

use std::rc::Rc;

use super::compiler::{Compiled, Compiler};
use super::node::{Arguments, Caller, Node};
use super::operators::Binary;
use super::site::{Author, Site};
use crate::diagnostics::operators::both_sides;
use crate::runtime::engine::call_standard;
use crate::runtime::heap::{self, Answer, Frame, Overloads, Stop, Value, choose, find};
use crate::runtime::library::{FUNCTIONS, is_for_every_value};
use crate::runtime::operations::{echo, operate};
use crate::runtime::sending::{Cache, Selector, Use};
use crate::syntax::{Call, Effect, Expr};

struct Invocation {
    overloads: Rc<Overloads>,
    ours: Option<&'static heap::Message<Value>>,
    as_message: Selector,
    /// By the id of the class of `this`.
    own_method: Cache<()>,
    site: Site,
    /// Where its arguments end in the source.
    end: usize,
}

impl Compiler {
    pub fn call(&mut self, code: &Expr, call: &Call, usage: Use) -> Compiled {
        if !call.path.is_empty() {
            return self.imported_call(code, call, usage);
        }
        let name = &call.name.text;
        // A submission cannot replace these in the entries that grade it.
        let is_protected =
            self.unit.author == Author::Teacher && matches!(&**name, "afirmar" | "nuevoOceano");
        let functions = &self.unit.namespace.functions;
        let invocation = Invocation {
            overloads: if is_protected { Rc::default() } else { functions.of(name) },
            ours: find(FUNCTIONS, name, call.arguments.len())
                .filter(|function| function.name == name),
            as_message: Selector::new(&self.unit.world, name.clone(), usage),
            own_method: Cache::default(),
            site: self.site(call.name.span),
            end: code.span.end,
        };
        match &call.arguments[..] {
            [first, rest @ ..]
                if name == "afirmar"
                    && let Some(it) = self.comparison(first) =>
            {
                self.assertion(invocation, it, rest)
            }
            arguments => Ok(invocation.with_arguments(self.values(arguments)?)),
        }
    }

    fn comparison<'a>(&self, code: &'a Expr) -> Option<Binary<'a>> {
        let binary @ Binary { operator, left, right, .. } = Binary::of(code)?;
        // These two have nodes of their own.
        let is_special = left.is_nothing() || right.is_nothing() || right.range_ends().is_some();
        let is_plain = !operator.is_lazy() && !operator.is_arithmetic() && !is_special;
        (is_plain && self.slip(code).is_none()).then_some(binary)
    }

    /// `afirmar(a == b)` shows both values when it fails.
    fn assertion(&mut self, call: Invocation, code: Binary, rest: &[Expr]) -> Compiled {
        let (left, right) = (self.value(code.left)?, self.value(code.right)?);
        let (operator, sign, rest) = (code.operator, self.site(code.sign), self.values(rest)?);
        Ok(Node::new(move |frame| {
            let (a, b) = (left.run_apart(frame)?, right.run_apart(frame)?);
            let holds = operate(operator, &a, &b).map_err(|stop| sign.fail(stop))?;
            let explain =
                |stop: Stop| stop.hint(both_sides(operator, &echo(&a, 200), &echo(&b, 200)));
            rest.with(frame, |frame, rest| {
                let mut arguments = [&[holds], &*rest].concat();
                call.site.pass(call.run(frame.this, &mut arguments).map_err(explain))
            })
        }))
    }
}

impl Caller for Invocation {
    #[inline(always)]
    fn call(&self, frame: &mut Frame, arguments: &impl Arguments) -> Answer {
        arguments.with(frame, |frame, arguments| self.site.pass(self.run(frame.this, arguments)))
    }
}

impl Invocation {
    #[inline(always)]
    fn run(&self, this: &Value, arguments: &mut [Value]) -> Answer {
        let Selector { name, usage, .. } = &self.as_message;
        // Inside a method, the name of another one needs `this.`.
        if let Value::Object(object) = this {
            let search = || object.class.family.method(name, arguments.len()).map(drop);
            if self.own_method.get(object.class.id as usize, search).is_some() {
                return Err(self.site.mention(this).lacks_this(self.end).into());
            }
        }
        let function = choose(&self.overloads, arguments.len());
        let value = match &function {
            Some(function) => function.run(&mut Frame::outside(arguments))?,
            None => self.run_ours(this, arguments)?,
        };
        usage.take(value, |why| why.used(name).into())
    }

    #[inline(never)]
    fn run_ours(&self, this: &Value, arguments: &mut [Value]) -> Answer {
        let Selector { world, name, usage, .. } = &self.as_message;
        let taken = |effect, answer: Value| usage.check_taken(effect, name, answer);
        if let Some(function) = self.ours {
            if matches!(function.name, "print" | "debug") {
                let is_students = self.site.unit().author == Author::Student;
                world.printer.set(is_students.then_some(self.site.span.start));
            }
            let call = heap::Call::new(world, &Value::Nothing, arguments);
            return taken(function.effect, function.run(call.receiver, &call)?);
        }
        if let Some(holder) =
            world.functions.get().filter(|it| it.understands(name, arguments.len()))
        {
            return self.as_message.send(holder, arguments);
        }
        let answer = match arguments.split_first_mut() {
            None => {
                call_standard(world, name, &[]).map(|called| taken(Effect::Query, called?.answer))
            }
            Some((first, rest)) if !first.is_object() => self.as_message.try_rust(first, rest),
            Some((it, [])) if is_for_every_value(name) => Some(self.as_message.send(it, &mut [])),
            Some(_) => None,
        };
        answer.unwrap_or_else(|| {
            let types: Vec<_> = arguments.iter().map(Value::kind).collect();
            let first = arguments.first().map(Value::as_receiver);
            Err(self.site.mention(this).unknown_function(self.end, &types, first.as_ref()).into())
        })
    }
}
