//! An expression, ready to run.

use std::rc::Rc;

use super::attribute::Attribute;
use super::site::Named;
use crate::host::stack;
use crate::runtime::heap::{Answer, Code, Frame, Value, Values, Variable};
use crate::text::Problem;

/// Most operands are not `Code`, and take no call.
pub enum Node {
    Constant(Value),
    This,
    /// A parameter or a local variable.
    Slot(usize, Named),
    /// A variable that a block took with it.
    Captured(usize, Named),
    TopLevel(Rc<Variable>, Named),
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
            Self::Attribute(attribute) => attribute.read(frame.this),
            Self::TopLevel(variable, name) => name.read(variable),
            _ => Ok(self.lend(frame)?.copy()),
        }
    }

    /// The same, for where speed does not matter.
    #[inline(never)]
    pub fn run_apart(&self, frame: &mut Frame) -> Answer {
        self.run(frame)
    }

    /// The value of a constant, a local variable or `this`, where it lies. Other nodes lend `()`.
    #[inline(always)]
    pub fn lend<'a>(&'a self, frame: &'a Frame) -> Answer<&'a Value> {
        match self {
            Self::Constant(value) => Ok(value),
            Self::Slot(slot, name) => name.check(&frame.slots[*slot]),
            Self::Captured(position, name) => name.check(&frame.captured[*position]),
            Self::This => Ok(frame.this),
            _ => Ok(const { &Value::Nothing }),
        }
    }

    /// Lends the value of any node, by way of `held` if need be. For `Code`, the caller has
    /// already put its answer there.
    #[inline(always)]
    fn look<'a>(&'a self, frame: &'a Frame, held: &'a mut Value) -> Answer<&'a Value> {
        if let Self::Slot(..) = self {
            return self.lend(frame);
        }
        // Without this hint, the commonest case is the last to be tried.
        std::hint::cold_path();
        match self {
            Self::Code(_) => {}
            Self::Attribute(attribute) => held.fill(attribute.read(frame.this)?),
            Self::TopLevel(variable, name) => held.fill(name.read(variable)?),
            _ => return self.lend(frame),
        }
        Ok(held)
    }

    /// Its value, if that is an integer that can be had with no call.
    #[inline(always)]
    pub fn integer(&self, frame: &Frame) -> Option<i64> {
        match self {
            Self::Constant(value) => value.integer(),
            Self::Slot(slot, _) => frame.slots.get(*slot)?.integer(),
            Self::Captured(position, _) => frame.captured.get(*position)?.integer(),
            Self::TopLevel(variable, _) => variable.value().integer(),
            Self::Attribute(attribute) => attribute.integer(frame.this),
            Self::This | Self::Code(_) => None,
        }
    }

    /// `run`, for where an integer is likely.
    #[inline(always)]
    pub fn run_for_integer(&self, frame: &mut Frame) -> Answer {
        match self {
            Self::Code(code) => code(frame),
            _ if let Some(integer) = self.integer(frame) => Ok(integer.into()),
            _ => self.run_apart(frame),
        }
    }

    pub fn is_code(&self) -> bool {
        matches!(self, Self::Code(_))
    }

    /// Whether `lend` gives its value, even after some code has run.
    pub fn can_lend(&self, after_code: bool) -> bool {
        match self {
            Self::Constant(_) | Self::This | Self::Captured(..) => true,
            Self::Slot(_, name) => !(after_code && name.may_be_assigned),
            Self::TopLevel(..) | Self::Attribute(_) | Self::Code(_) => false,
        }
    }

    pub fn into_code(self) -> Code {
        match self {
            Self::Code(code) => code,
            Self::Attribute(attribute) => Box::new(move |frame| attribute.read(frame.this)),
            Self::TopLevel(variable, name) => Box::new(move |_| name.read(&variable)),
            Self::Constant(value) => Box::new(move |_| Ok(value.copy())),
            other => Box::new(move |frame| Ok(other.lend(frame)?.copy())),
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
        slot.fill(argument.copy());
    }
    code(&mut Frame { this: frame.this, captured: frame.captured, slots })
}

/// The two sides of an operator, or a collection and an index or an argument.
pub struct Pair {
    pub left: Node,
    pub right: Node,
}

impl Pair {
    pub fn new(left: Node, right: Node) -> Self {
        // What the right side could change is read before it runs.
        let goes_first = right.is_code() && !left.can_lend(true);
        Self { left: if goes_first { Node::Code(left.into_code()) } else { left }, right }
    }

    /// Runs them from left to right, and lends their values to `run`.
    #[inline(always)]
    pub fn with<T>(
        &self,
        frame: &mut Frame,
        run: impl FnOnce(&Value, &Value) -> Answer<T>,
    ) -> Answer<T> {
        let mut held = Values::<2>::empty();
        let [a, b] = &mut *held.0;
        if let Node::Code(code) = &self.left {
            a.fill(code(frame)?);
        }
        if let Node::Code(code) = &self.right {
            // If the left side has no value, that is the first thing to go wrong.
            self.left.lend(frame)?;
            b.fill(code(frame)?);
        }
        run(self.left.look(frame, a)?, self.right.look(frame, b)?)
    }
}

/// The code of a call's arguments.
pub trait Arguments: 'static {
    /// Runs them from left to right, and hands their values to `run`.
    fn with(&self, frame: &mut Frame, run: impl FnOnce(&Frame, &mut [Value]) -> Answer) -> Answer;
}

/// A few take no memory but the stack's.
impl<const N: usize> Arguments for [Node; N] {
    #[inline(always)]
    fn with(&self, frame: &mut Frame, run: impl FnOnce(&Frame, &mut [Value]) -> Answer) -> Answer {
        let mut values = Values::<N>::empty();
        for (value, node) in values.0.iter_mut().zip(self) {
            value.fill(node.run(frame)?);
        }
        run(frame, &mut *values.0)
    }
}

impl Arguments for Vec<Node> {
    fn with(&self, frame: &mut Frame, run: impl FnOnce(&Frame, &mut [Value]) -> Answer) -> Answer {
        let (mut few, mut many) = (Values::<4>::empty(), Vec::new());
        let values = few.0.get_mut(..self.len()).unwrap_or_else(|| {
            many.resize(self.len(), Value::Nothing);
            &mut many
        });
        for (value, node) in values.iter_mut().zip(self) {
            value.fill(node.run(frame)?);
        }
        run(frame, values)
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
