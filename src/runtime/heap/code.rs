//! The student's code, ready to run.
//!
//! Each call has a [`Frame`], and the frames are the call stack. They lie on Rust's own stack: the
//! caller puts the arguments in an array, and that same array is the callee's slots.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::header::Header;
use super::{
    Answer, Binding, Callee, Event, Overloads, Reason, Shared, Stop, Value, Variable, choose,
    ended, is_watched, tell,
};
use crate::diagnostics::arguments::wrong_count_for_block;
use crate::host::{limits, stack};
use crate::syntax::Signature;

pub type Code = Box<dyn Fn(&mut Frame) -> Answer>;

/// What running code has at hand.
pub struct Frame<'a> {
    /// It is `()` outside any object.
    pub this: &'a Value,
    /// What a block uses from outside: a value if that never changes, and else a shared variable.
    pub captured: &'a [Value],
    /// The arguments, and then the local variables.
    pub slots: &'a mut [Value],
}

impl<'a> Frame<'a> {
    /// For code that is in no object.
    pub fn outside(slots: &'a mut [Value]) -> Self {
        Self { this: const { &Value::Nothing }, captured: &[], slots }
    }
}

/// An array of values that takes no call to drop when it holds only numbers and the like.
pub struct Values<const N: usize>(pub ManuallyDrop<[Value; N]>);

impl<const N: usize> Values<N> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self(ManuallyDrop::new([const { Value::Nothing }; N]))
    }

    #[inline(always)]
    pub fn of(values: [Value; N]) -> Self {
        Self(ManuallyDrop::new(values))
    }
}

impl<const N: usize> Drop for Values<N> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.0.iter().all(Value::owns_nothing) {
            self.0.fill_with(Value::default);
        }
    }
}

/// A function, a method or the code of a block.
pub struct Routine {
    /// A block's has no name.
    pub signature: Rc<Signature>,
    pub code: Code,
    /// All that it reads, if it is a method that only calculates.
    pub inputs: Option<Vec<Input>>,
    /// The attribute, if answering it is all that it does.
    pub getter_of: Option<String>,
}

impl Routine {
    /// The frame has as many slots as it has parameters, and it may use them up.
    #[inline(always)]
    pub fn run(&self, frame: &mut Frame) -> Answer {
        let this = frame.this;
        let run = || if is_watched() { self.run_watched(frame) } else { (self.code)(frame) };
        let value = limits::deeper(run).map_err(|it| self.left(it, this))?;
        Ok(value)
    }

    #[cold]
    fn run_watched(&self, frame: &mut Frame) -> Answer {
        let code = Callee::Written(&self.signature);
        tell(Event::Starts { code, receiver: frame.this, arguments: frame.slots });
        ended((self.code)(frame))
    }

    /// Adds itself to the calls that an error came through.
    #[cold]
    fn left(&self, mut stop: Stop, this: &Value) -> Stop {
        let signature = &self.signature;
        if let Reason::Failed { problem, .. } = &mut *stop
            && !signature.name.is_empty()
        {
            problem.leave(signature.within(this.class().map(|class| class.family.short_name())));
        }
        stop
    }
}

pub enum Body {
    /// `|x| x + 1`
    Written(Rc<Routine>),
    /// A function that is used as a value. It is looked up each time, to follow a redefinition.
    Function(Rc<Overloads>),
}

pub struct Block {
    header: Header,
    body: Body,
    /// How many arguments it takes. A function that has several forms may take others too.
    pub arity: usize,
    this: Value,
    captured: Box<[Value]>,
}

impl Block {
    pub fn new(body: Body, this: Value, captured: Box<[Value]>) -> Rc<Self> {
        let arity = match &body {
            Body::Written(routine) => routine.signature.arity(),
            Body::Function(forms) if choose(forms, 1).is_some() => 1,
            Body::Function(forms) => forms.borrow().first().map_or(0, |it| it.signature.arity()),
        };
        variables(&captured).for_each(|it| it.blocks.update(|count| count + 1));
        Rc::new(Self { header: Header::default(), body, arity, this, captured })
    }

    #[inline(always)]
    pub fn run(&self, arguments: &mut [Value]) -> Answer {
        match &self.body {
            Body::Written(routine) if arguments.len() == self.arity => routine.run(&mut Frame {
                this: &self.this,
                captured: &self.captured,
                slots: arguments,
            }),
            _ => self.run_function(arguments),
        }
    }

    #[inline(never)]
    fn run_function(&self, arguments: &mut [Value]) -> Answer {
        if let Body::Function(forms) = &self.body
            && let Some(function) = choose(forms, arguments.len())
        {
            return function.run(&mut Frame::outside(arguments));
        }
        Err(wrong_count_for_block(self.arity, arguments.len()).into())
    }
}

impl Shared for Block {
    fn header(&self) -> &Header {
        &self.header
    }

    fn each_value(&self, visit: &mut dyn FnMut(&Value)) {
        self.captured.iter().chain([&self.this]).for_each(visit);
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        variables(&self.captured).for_each(|it| it.blocks.update(|count| count - 1));
        stack::free(std::mem::take(&mut self.captured));
    }
}

fn variables(captured: &[Value]) -> impl Iterator<Item = &Rc<Variable>> {
    captured.iter().filter_map(|it| if let Value::Variable(it) = it { Some(it) } else { None })
}

/// Something that a method reads, besides its parameters.
pub enum Input {
    /// `this.nivel`
    Attribute(String),
    /// `this.lado()`, with its number of arguments.
    Message(String, usize),
    /// `SUELO`
    Constant(Rc<Binding>),
    /// A built-in function, and the program's own that would take its place.
    Function(Rc<Overloads>),
}
