//! The student's code, ready to run, and the things that carry it: closures, classes and objects.
//!
//! They are in one file because each is made of the next: a node runs in a frame, a frame has an
//! object, an object has a class, and a class has routines, whose bodies are nodes.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use foldhash::HashMap;
use rhai::{Dynamic, EvalAltResult, EvalContext};

use super::header::{Header, HeapValue, current_entry};
use super::variable::Variable;
use crate::host::{limits, stack};
use crate::runtime::failure::{Answer, Stop, failure_in};
use crate::runtime::numbers::copy;
use crate::runtime::signature::Signature;

const MAX_CALLS: usize = 10_000;

type Work = Box<dyn Fn(&mut EvalContext, &Frame) -> Answer>;

/// An expression, ready to run. The two simplest kinds need no call.
pub enum Node {
    Constant(Dynamic),
    /// One of the frame's arguments.
    Argument(usize),
    Work(Work),
}

impl Node {
    pub fn new(work: impl Fn(&mut EvalContext, &Frame) -> Answer + 'static) -> Self {
        Self::Work(Box::new(work))
    }

    #[inline(always)]
    pub fn run(&self, context: &mut EvalContext, frame: &Frame) -> Answer {
        match self {
            Self::Work(work) => work(context, frame),
            Self::Constant(value) => Ok(copy(value)),
            Self::Argument(position) => Ok(copy(&frame.arguments[*position])),
        }
    }

    /// Runs it without copying a value that already exists. A new one is left in `kept`.
    #[inline(always)]
    pub fn run_in_place<'a>(
        &'a self,
        context: &mut EvalContext,
        frame: &Frame<'a>,
        kept: &'a mut Option<Dynamic>,
    ) -> Answer<&'a Dynamic> {
        Ok(match self {
            Self::Work(work) => kept.insert(work(context, frame)?),
            Self::Constant(value) => value,
            Self::Argument(position) => &frame.arguments[*position],
        })
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        if let Self::Work(work) = self {
            stack::free(std::mem::replace(work, Box::new(|_, _| Ok(Dynamic::UNIT))));
        }
    }
}

/// What running code has at hand, besides the variables in Rhai's scope.
#[derive(Clone, Copy, Default)]
pub struct Frame<'a> {
    /// `this`, inside an object or a class.
    pub object: Option<&'a Rc<Instance>>,
    pub closure: Option<&'a Rc<Closure>>,
    /// The value on which a plain function or closure was called.
    pub rhai_this: Option<&'a Rc<Variable>>,
    pub arguments: &'a [Dynamic],
}

/// A frame that is kept while Rhai runs some statements. Its arguments are in Rhai's scope.
#[derive(Default)]
pub struct KeptFrame(Option<Rc<Instance>>, Option<Rc<Closure>>, Option<Rc<Variable>>);

impl KeptFrame {
    pub fn of(frame: &Frame) -> Self {
        Self(frame.object.cloned(), frame.closure.cloned(), frame.rhai_this.cloned())
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame {
            object: self.0.as_ref(),
            closure: self.1.as_ref(),
            rhai_this: self.2.as_ref(),
            arguments: &[],
        }
    }
}

/// A function, a method or the code of a closure.
pub struct Routine {
    /// A closure's has no name.
    pub signature: Signature,
    pub body: Node,
}

impl Routine {
    pub fn arity(&self) -> usize {
        self.signature.parameters.len()
    }

    #[inline(always)]
    pub fn call(&self, context: &mut EvalContext, frame: &Frame) -> Answer {
        deeper(context, |context| self.body.run(context, frame))
            .or_else(|stop| self.stopped(stop, frame))
    }

    #[inline(never)]
    fn stopped(&self, mut stop: Stop, frame: &Frame) -> Answer {
        if let EvalAltResult::Return(value, _) = &mut *stop {
            return Ok(value.take());
        }
        if let Some(failure) = failure_in(&mut stop).filter(|_| !self.signature.name.is_empty()) {
            // A class's method goes by that class's name, to tell `super.m()` from `this.m()`.
            let owner =
                self.signature.class.as_deref().or(frame.object.map(|object| object.short_name()));
            let receiver = owner.map(|owner| format!("{owner}."));
            failure.problem.leave(format!("{}{}", receiver.unwrap_or_default(), self.signature));
        }
        Err(stop)
    }
}

/// Runs the student's code one call further in, within the limits.
#[inline(always)]
pub fn deeper<T>(
    context: &mut EvalContext,
    work: impl FnOnce(&mut EvalContext) -> Answer<T>,
) -> Answer<T> {
    limits::spend(3)?;
    if context.call_level() >= MAX_CALLS {
        return Err(stack::too_deep().into());
    }
    context.global_runtime_state_mut().level += 1;
    let answer = stack::with_room(|| work(context));
    context.global_runtime_state_mut().level -= 1;
    answer
}

type NativeCode = Rc<dyn Fn(&mut EvalContext, &Frame) -> Answer>;

#[derive(Clone)]
pub enum ClosureCode {
    Written(Rc<Routine>),
    /// A function used as a value. It is looked up each time, so it follows a redefinition.
    Named {
        name: String,
        arity: Option<usize>,
        call: NativeCode,
    },
}

/// A block, such as `|x| x + 1`.
pub struct Closure {
    pub header: Header,
    pub code: ClosureCode,
    /// What it uses from outside: a value if that never changes, and else a shared [`Variable`].
    pub captured: Vec<Dynamic>,
    /// The first arguments, given ahead by `curry`.
    pub curried: Vec<Dynamic>,
    pub object: Option<Rc<Instance>>,
}

impl Closure {
    pub fn new(
        code: ClosureCode,
        captured: Vec<Dynamic>,
        object: Option<Rc<Instance>>,
    ) -> Rc<Self> {
        Rc::new(Self { header: Header::default(), code, captured, curried: Vec::new(), object })
    }

    /// How many arguments it takes, if that is known.
    pub fn arity(&self) -> Option<usize> {
        let all = match &self.code {
            ClosureCode::Written(routine) => routine.arity(),
            ClosureCode::Named { arity, .. } => (*arity)?,
        };
        Some(all.saturating_sub(self.curried.len()))
    }
}

impl HeapValue for Closure {
    fn header(&self) -> &Header {
        &self.header
    }

    fn each_value(&self, visit: &mut dyn FnMut(&Dynamic)) {
        self.captured.iter().chain(&self.curried).for_each(visit);
    }

    fn owner(&self) -> Option<Rc<dyn HeapValue>> {
        Some(self.object.clone()?)
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        stack::free((std::mem::take(&mut self.captured), std::mem::take(&mut self.curried)));
    }
}

/// What its instances share. An `objeto` has a class of its own, with a single name or none.
///
/// It holds everything that it inherits, with its parent's part first. So finding a method or an
/// attribute costs the same at any depth, and a position in the parent is valid in the child.
#[derive(Default)]
pub struct Class {
    /// No other class has had it. Caches remember it.
    pub id: usize,
    /// The same for all the classes made from one piece of code.
    pub definition: usize,
    pub name: Option<String>,
    /// It was written as an `objeto`.
    pub is_object: bool,
    pub help: String,
    pub parent: Option<Rc<Class>>,
    pub attributes: Vec<Attribute>,
    pub attributes_by_name: HashMap<String, usize>,
    /// Those that were redefined stay, for `super`.
    pub methods: Vec<Rc<Routine>>,
    /// The methods in force, by their name without accents.
    pub methods_by_name: HashMap<String, Vec<usize>>,
    /// In the order in which they are computed.
    pub first_values: Vec<FirstValue>,
    /// The first method that is still abstract.
    pub unwritten: Option<usize>,
    pub iniciar: Option<usize>,
    /// Another class has taken its name.
    pub is_replaced: Cell<bool>,
}

#[derive(Clone)]
pub struct Attribute {
    pub name: String,
    pub is_constant: bool,
}

#[derive(Clone)]
pub struct FirstValue {
    pub slot: usize,
    /// `None` if `nuevo` has to give it.
    pub code: Option<Rc<Node>>,
}

impl Class {
    /// Where `Error`, and so each of its heirs, has its `message`.
    pub const MESSAGE_SLOT: usize = 0;

    /// Whether it is `Error`.
    pub fn is_builtin(&self) -> bool {
        self.definition == 0
    }

    pub fn find_method(&self, name: &str, arity: usize) -> Option<usize> {
        self.methods_by_name
            .get(name)?
            .iter()
            .copied()
            .find(|&method| self.methods[method].arity() == arity)
    }

    /// The methods in force, the inherited ones first.
    pub fn messages(&self) -> Vec<Signature> {
        let mut in_force: Vec<usize> = self.methods_by_name.values().flatten().copied().collect();
        in_force.sort_unstable();
        in_force.into_iter().map(|method| self.methods[method].signature.clone()).collect()
    }

    /// `nuevo Ave(nombre = …)`, with the arguments that it needs.
    pub fn construction(&self) -> String {
        let needed = self.first_values.iter().filter(|first| first.code.is_none());
        let arguments: Vec<String> =
            needed.map(|first| format!("{} = …", self.attributes[first.slot].name)).collect();
        format!("nuevo {self}({})", arguments.join(", "))
    }

    /// Itself, its parent, and so on.
    pub fn lineage(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |class| class.parent.as_ref())
    }

    /// The `clase` that its objects belong to: itself, or the one that an `objeto` inherits from.
    pub fn family(self: &Rc<Self>) -> Option<&Rc<Self>> {
        self.lineage().find(|class| !class.is_object)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name.as_deref().unwrap_or("un objeto");
        write!(formatter, "{name}{}", if self.is_replaced.get() { " (anterior)" } else { "" })
    }
}

impl Drop for Class {
    fn drop(&mut self) {
        stack::free(self.parent.take());
    }
}

/// One of the student's objects, made by `objeto` or by `nuevo`.
pub struct Instance {
    header: Header,
    pub class: Rc<Class>,
    pub(super) slots: RefCell<Box<[Slot]>>,
}

#[derive(Clone)]
pub(super) struct Slot {
    /// `None` until its first value is computed.
    pub value: Option<Dynamic>,
    /// The last entry that made it or saved its old value. Further assignments need no record.
    pub noted_in: u32,
}

impl Instance {
    pub fn new(class: &Rc<Class>) -> Rc<Self> {
        let slots =
            class.attributes.iter().map(|_| Slot { value: None, noted_in: current_entry() });
        Rc::new(Self {
            header: Header::default(),
            class: class.clone(),
            slots: RefCell::new(slots.collect()),
        })
    }

    /// `None` if the attribute has no value yet.
    #[inline(always)]
    pub fn look<T>(&self, slot: usize, look: impl FnOnce(&Dynamic) -> T) -> Option<T> {
        self.slots.borrow()[slot].value.as_ref().map(look)
    }

    /// For an object that is being made.
    #[inline]
    pub fn initialize(&self, slot: usize, value: Dynamic) {
        self.slots.borrow_mut()[slot].value = Some(value);
    }

    /// `pepona`, or `Golondrina` for one of its instances.
    pub fn short_name(&self) -> &str {
        self.class.lineage().find_map(|class| class.name.as_deref()).unwrap_or("un objeto")
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let class = &self.class;
        match (class.name.as_ref().filter(|_| class.is_object), class.family()) {
            (Some(name), _) if self.header.is_replaced.get() => {
                write!(formatter, "{name} (anterior)")
            }
            (Some(name), _) => formatter.write_str(name),
            (None, Some(family)) => write!(formatter, "un objeto {family}"),
            (None, None) => formatter.write_str("un objeto"),
        }
    }
}

impl HeapValue for Instance {
    fn header(&self) -> &Header {
        &self.header
    }

    fn each_value(&self, visit: &mut dyn FnMut(&Dynamic)) {
        if let Ok(slots) = self.slots.try_borrow() {
            slots.iter().filter_map(|slot| slot.value.as_ref()).for_each(visit);
        }
    }

    fn empty(&self) {
        self.slots.take();
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        stack::free(std::mem::take(self.slots.get_mut()));
    }
}
