//! What a built-in message sees while it runs: its receiver, its checked arguments and the world.

use std::cell::{Ref, RefMut};
use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::{Dynamic, EvalContext, FnPtr, ImmutableString, NativeCallContext, Position};

use super::builtin::Builtin;
use super::{Kind, Message, Object};
use crate::language::errors::messages;
use crate::language::library::{as_number, echo, noun_of, whole};
use crate::language::tree::Routine;
use crate::language::{Answer, Problem, World};

/// Beyond this, adding one to a quantity would soon make no difference.
const MAX_QUANTITY: f64 = 1e15;

/// Student code that Rust can call.
#[derive(Clone)]
pub enum Callable {
    Message(Object, &'static str),
    Closure(FnPtr),
    Function(Rc<Routine>),
}

/// Whoever is running code, and so can run some more.
pub trait Sender {
    fn invoke(&mut self, world: &World, callable: &Callable, arguments: &mut [Dynamic]) -> Answer;
}

impl Sender for EvalContext<'_, '_, '_, '_, '_, '_> {
    fn invoke(&mut self, world: &World, callable: &Callable, arguments: &mut [Dynamic]) -> Answer {
        match callable {
            Callable::Message(object, name) => object.send(self, world, name, arguments),
            Callable::Function(routine) => routine.call(self, world, None, arguments),
            Callable::Closure(closure) => {
                let global = self.global_runtime_state();
                let context = NativeCallContext::new_with_all_fields(
                    self.engine(),
                    "",
                    None,
                    global,
                    Position::NONE,
                );
                closure.call_raw(&context, None, arguments)
            }
        }
    }
}

pub struct Call<'a, S: 'static> {
    pub(super) sender: &'a mut dyn Sender,
    pub world: &'a World,
    pub(super) receiver: &'a Rc<Builtin<S>>,
    pub(super) message: &'a Message<S>,
    pub arguments: &'a [Dynamic],
}

impl<'a, S: Clone + PartialEq> Call<'a, S> {
    pub fn get(&self) -> Ref<'a, S> {
        self.receiver.get()
    }

    /// The state, to change it. Check the arguments first: a refused order changes nothing.
    pub fn change(&self) -> RefMut<'a, S> {
        self.receiver.change(&self.world.journal)
    }

    /// Changes the state and answers nothing.
    pub fn order(&self, change: impl FnOnce(&mut S)) -> Answer {
        change(&mut self.change());
        Ok(Dynamic::UNIT)
    }

    pub fn view(&self, kind: &'static Kind<S>) -> Object {
        self.receiver.view(kind)
    }

    pub fn invoke(&mut self, callable: &Callable, arguments: &mut [Dynamic]) -> Answer {
        self.sender.invoke(self.world, callable, arguments)
    }

    pub fn number(&self, index: usize) -> Result<f64, Problem> {
        match as_number(&self.arguments[index]) {
            Some(number) if number.abs() <= MAX_QUANTITY => Ok(number),
            Some(_) => Err(self.out_of_range(index, "un número de hasta 15 cifras")),
            None => Err(self.wrong(index, "un número")),
        }
    }

    /// A number that is not negative.
    pub fn amount(&self, index: usize) -> Result<f64, Problem> {
        let amount = self.number(index)?;
        if amount < 0.0 {
            Err(self.out_of_range(index, "un número mayor o igual que 0"))
        } else {
            Ok(amount)
        }
    }

    pub fn whole(&self, index: usize, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let wanted = || match *range.end() {
            i64::MAX => format!("un número entero mayor o igual que {}", range.start()),
            end => format!("un número entero de {} a {end}", range.start()),
        };
        match whole(&self.arguments[index]) {
            Some(number) if range.contains(&number) => Ok(number),
            _ if as_number(&self.arguments[index]).is_some() => {
                Err(self.out_of_range(index, &wanted()))
            }
            _ => Err(self.wrong(index, &wanted())),
        }
    }

    pub fn text(&self, index: usize) -> Result<ImmutableString, Problem> {
        let text = self.arguments[index].as_immutable_string_ref();
        text.map(|text| text.clone()).map_err(|_| self.wrong(index, "un texto entre comillas"))
    }

    /// Asks a value that plays a `role`, such as `una comida`, for a number.
    pub fn ask(&mut self, value: &Dynamic, role: &str, question: &'static str) -> Answer<f64> {
        let Some(object) = Object::of(value) else {
            let wanted = format!("{role} (un objeto que entienda {question}())");
            return Err(self.expected(&wanted, noun_of(value)).into());
        };
        let answer = self.invoke(&Callable::Message(object.clone(), question), &mut []).map_err(
            |error| {
                if object.understands(question, 0) {
                    error
                } else {
                    messages::unfit(&object, role, question).into()
                }
            },
        )?;
        as_number(&answer).filter(|number| number.abs() <= MAX_QUANTITY).ok_or_else(|| {
            let answered = if answer.is_unit() { "nada".to_owned() } else { echo(&answer, 40) };
            Problem::new(format!(
                "{object}.{question}() tiene que responder un número, y respondió {answered}"
            ))
            .hint("un método responde el valor de su última línea")
            .into()
        })
    }

    /// The argument is of another kind.
    pub fn wrong(&self, index: usize, wanted: &str) -> Problem {
        let argument = &self.arguments[index];
        let problem = self.expected(&self.naming(index, wanted), noun_of(argument));
        match argument.as_immutable_string_ref() {
            Ok(text) if text.parse::<f64>().is_ok() => {
                problem.hint(format!("un número se escribe sin comillas: {}", *text))
            }
            _ => problem,
        }
    }

    fn out_of_range(&self, index: usize, wanted: &str) -> Problem {
        self.expected(&self.naming(index, wanted), &echo(&self.arguments[index], 40))
    }

    fn naming(&self, index: usize, wanted: &str) -> String {
        match &self.message.signature().parameters[..] {
            [_] => wanted.to_owned(),
            parameters => format!("en {} {wanted}", parameters[index]),
        }
    }

    fn expected(&self, wanted: &str, got: &str) -> Problem {
        Problem::new(format!("{} esperaba {wanted}, y recibió {got}", self.message.signature()))
    }
}
