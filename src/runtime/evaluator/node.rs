//! An expression, ready to run.

use super::attribute::Attribute;
use super::site::Site;
use crate::host::stack;
use crate::runtime::heap::{Answer, Code, Frame, Value, Values};
use crate::text::Problem;

/// Most operands are one of the first three, and those take no call.
pub enum Node {
    Constant(Value),
    /// A parameter or a local variable.
    Slot(usize, Site),
    Attribute(Box<Attribute>),
    Code(Code),
}

/// Code that answers true or false.
pub type Condition = Box<dyn Fn(&mut Frame) -> Answer<bool>>;

impl Node {
    pub const NOTHING: Self = Self::Constant(Value::Nothing);

    pub fn new(code: impl Fn(&mut Frame) -> Answer + 'static) -> Self {
        Self::Code(Box::new(code))
    }

    /// Code that is known to be wrong, but that fails only if it runs.
    pub fn failing(problem: Problem) -> Self {
        Self::new(move |_| Err(problem.clone().into()))
    }

    #[inline(always)]
    pub fn run(&self, frame: &mut Frame) -> Answer {
        match self {
            Self::Code(code) => code(frame),
            Self::Constant(value) => Ok(value.copy()),
            Self::Slot(slot, site) => site.existing(&frame.slots[*slot]),
            Self::Attribute(attribute) => attribute.read(frame.this),
        }
    }

    /// The same, for where speed does not matter.
    #[inline(never)]
    pub fn run_apart(&self, frame: &mut Frame) -> Answer {
        self.run(frame)
    }

    /// Runs it in the hope of an integer. Any other value is put in `other`.
    #[inline(always)]
    pub fn integer(&self, frame: &mut Frame, other: &mut Value) -> Answer<Option<i64>> {
        let value = match self {
            Self::Code(code) => code(frame),
            Self::Constant(value) if value.integer().is_some() => return Ok(value.integer()),
            Self::Slot(slot, _) if let Some(integer) = frame.slots[*slot].integer() => {
                return Ok(Some(integer));
            }
            Self::Attribute(it) if let Some(integer) = it.integer(frame.this) => {
                return Ok(Some(integer));
            }
            _ => self.run_apart(frame),
        }?;
        let integer = value.integer();
        if integer.is_some() {
            std::mem::forget(value)
        } else {
            other.set(value)
        }
        Ok(integer)
    }

    pub fn into_code(self) -> Code {
        match self {
            Self::Code(code) => code,
            Self::Attribute(attribute) => Box::new(move |frame| attribute.read(frame.this)),
            other => Box::new(move |frame| other.run(frame)),
        }
    }

    /// For code that has local variables, and so needs more slots than its arguments fill.
    pub fn with_slots(self, arguments: usize, needed: usize) -> Code {
        let code = self.into_code();
        match needed {
            _ if needed <= arguments => code,
            ..=2 => Box::new(move |frame| widened(frame, &code, &mut *Values::<2>::empty().0)),
            3..=4 => Box::new(move |frame| widened(frame, &code, &mut *Values::<4>::empty().0)),
            5..=12 => Box::new(move |frame| widened(frame, &code, &mut *Values::<12>::empty().0)),
            _ => Box::new(move |frame| widened(frame, &code, &mut vec![Value::Nothing; needed])),
        }
    }

    /// Nodes run and drop one another by recursion. One of these every few levels keeps that from
    /// overflowing the stack.
    pub fn checking_the_stack(self) -> Self {
        struct Deep(Option<Node>);
        impl Drop for Deep {
            fn drop(&mut self) {
                stack::free(self.0.take());
            }
        }
        let deep = Deep(Some(self));
        Self::new(move |frame| {
            let Deep(node) = &deep;
            stack::with_room(|| {
                node.as_ref().map_or(Ok(Value::Nothing), |node| node.run_apart(frame))
            })
        })
    }
}

#[inline(always)]
fn widened(frame: &mut Frame, code: &Code, slots: &mut [Value]) -> Answer {
    for (slot, argument) in slots.iter_mut().zip(&*frame.slots) {
        slot.set(argument.copy());
    }
    code(&mut Frame { this: frame.this, captured: frame.captured, slots })
}

/// The code of a call's arguments.
pub trait Arguments: 'static {
    /// Runs them from left to right, and hands their values to `run`.
    fn with<T>(&self, frame: &mut Frame, run: impl FnOnce(&mut [Value]) -> Answer<T>) -> Answer<T>;
}

/// A few take no memory but the stack's.
impl<const N: usize> Arguments for [Node; N] {
    #[inline(always)]
    fn with<T>(&self, frame: &mut Frame, run: impl FnOnce(&mut [Value]) -> Answer<T>) -> Answer<T> {
        let mut values = Values::<N>::empty();
        for (value, node) in values.0.iter_mut().zip(self) {
            value.set(node.run(frame)?);
        }
        run(&mut *values.0)
    }
}

impl Arguments for Vec<Node> {
    fn with<T>(&self, frame: &mut Frame, run: impl FnOnce(&mut [Value]) -> Answer<T>) -> Answer<T> {
        let mut values = Vec::with_capacity(self.len());
        for node in self {
            values.push(node.run_apart(frame)?);
        }
        run(&mut values)
    }
}

/// Code that has [`Arguments`].
pub trait Caller: Sized + 'static {
    fn call(&self, frame: &mut Frame, arguments: &impl Arguments) -> Answer;

    /// Picks the version of `call` for this many.
    fn with_arguments(self, nodes: Vec<Node>) -> Node {
        fn node(caller: impl Caller, arguments: impl Arguments) -> Node {
            Node::new(move |frame| caller.call(frame, &arguments))
        }
        let mut each = nodes.into_iter();
        match (each.next(), each.next(), each.len()) {
            (None, ..) => node(self, [] as [Node; 0]),
            (Some(a), None, _) => node(self, [a]),
            (Some(a), Some(b), 0) => node(self, [a, b]),
            (Some(a), Some(b), _) => node(self, [a, b].into_iter().chain(each).collect::<Vec<_>>()),
        }
    }
}
