//! The student's classes and objects.

use std::cell::{Cell, RefCell, RefMut};
use std::fmt;
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};

use super::changes::record;
use super::header::{Header, Noted, new_id};
use super::{Answer, Change, Code, Frame, Routine, Shared, Value, Weight, suspect};
use crate::host::stack;
use crate::syntax::Family;

/// What its instances share. An `objeto` has a class of its own, with a single name or none.
pub struct Class {
    /// No other class has it, so a message can remember where it found its method.
    pub id: u32,
    pub family: Rc<Family>,
    pub parent: Option<Rc<Class>>,
    /// By the numbers that its family gives them.
    pub methods: Vec<Rc<Routine>>,
    /// One for each attribute, in the order in which they are computed.
    pub first_values: Vec<FirstValue>,
    /// The first method that is still abstract.
    pub unwritten: Option<usize>,
    pub iniciar: Option<usize>,
    pub equals: Option<usize>,
    /// Another class has taken its name.
    pub(super) is_replaced: Cell<bool>,
}

#[derive(Clone)]
pub struct FirstValue {
    pub slot: usize,
    /// `None` if it has to be given.
    pub code: Option<Rc<Code>>,
}

impl Class {
    /// Where `Error`, and so each of its heirs, has its `message`.
    pub const MESSAGE_SLOT: usize = 0;

    pub fn new(
        family: Family,
        parent: Option<Rc<Self>>,
        methods: Vec<Rc<Routine>>,
        first_values: Vec<FirstValue>,
    ) -> Rc<Self> {
        let find = |name: &str, arity| family.method(name, arity).map(|(number, _)| number);
        let is_unwritten = |&number: &usize| {
            let method = &methods[number].signature;
            method.is_abstract && find(&method.name, method.arity()) == Some(number)
        };
        Rc::new(Self {
            id: new_id(),
            unwritten: (0..methods.len()).find(is_unwritten),
            iniciar: find("iniciar", 0),
            equals: find("equals", 1),
            is_replaced: false.into(),
            family: family.into(),
            parent,
            methods,
            first_values,
        })
    }

    /// Runs one of its methods on one of its objects.
    #[inline(always)]
    pub fn run(&self, method: usize, this: &Value, arguments: &mut [Value]) -> Answer {
        self.methods[method].run(&mut Frame { this, captured: &[], slots: arguments })
    }

    /// The slot of the attribute that a method answers, if that is all that it does.
    pub fn slot_answered_by(&self, method: usize) -> Option<usize> {
        Some(self.family.attribute(self.methods[method].getter_of.as_ref()?)?.0)
    }

    /// Itself, its parent, and so on.
    pub fn lineage(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |class| class.parent.as_ref())
    }

    /// Whether it is `Error`, or inherits from it.
    pub fn is_error(&self) -> bool {
        self.family.lineage().last().is_some_and(|root| root.own.is_error)
    }

    pub fn is_replaced(&self) -> bool {
        self.is_replaced.get()
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.family.own.name.as_deref().unwrap_or("un objeto");
        write!(formatter, "{name}{}", if self.is_replaced() { " (anterior)" } else { "" })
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
    slots: RefCell<Box<[Slot]>>,
    /// An `objeto` keeps it until it is built, in case an attribute is needed ahead of its turn.
    pub recipe: RefCell<Option<Rc<Recipe>>>,
}

struct Slot {
    value: Value,
    noted: Noted,
}

/// What an `objeto` needs in order to compute its first values.
pub struct Recipe {
    /// The variables around it that they use.
    pub captured: Vec<Value>,
    pub is_started: Cell<bool>,
}

impl Instance {
    /// With no attribute set.
    #[inline]
    pub fn new(class: &Rc<Class>) -> Rc<Self> {
        let unset = |_| Slot { value: Value::UNSET, noted: Noted::default() };
        let slots = RefCell::new(class.first_values.iter().map(unset).collect());
        Rc::new(Self {
            header: Header::default(),
            class: class.clone(),
            slots,
            recipe: None.into(),
        })
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Value {
        self.slots.borrow()[slot].value.copy()
    }

    #[inline(always)]
    pub fn get_if_set(&self, slot: usize) -> Option<Value> {
        let slots = self.slots.try_borrow().ok()?;
        let value = &slots.get(slot)?.value;
        (!matches!(value, Value::Unset { .. })).then(|| value.copy())
    }

    #[inline(always)]
    pub fn integer(&self, slot: usize) -> Option<i64> {
        self.slots.try_borrow().ok()?.get(slot)?.value.integer()
    }

    /// Changes a number where it lies. False if `change` does not, or if undo has yet to note it.
    #[inline(always)]
    pub fn in_place(&self, slot: usize, change: impl FnOnce(&mut Value) -> bool) -> bool {
        let Slot { value, noted } = &mut self.slots.borrow_mut()[slot];
        noted.is_current() && change(value)
    }

    #[inline(always)]
    pub fn is_unset(&self, slot: usize) -> bool {
        matches!(self.slots.borrow()[slot].value, Value::Unset { .. })
    }

    /// For an object that is being built, which undo need not know about.
    #[inline(always)]
    pub fn initialize(&self, slot: usize, value: Value) {
        value.put_in(|| RefMut::map(self.slots.borrow_mut(), |slots| &mut slots[slot].value));
    }

    #[inline(always)]
    pub fn assign(self: &Rc<Self>, slot: usize, value: Value) {
        // This keeps it in the processor's registers, as in `Value::put_in`.
        let value = ManuallyDrop::new(value);
        if value.is_reference() {
            suspect(self);
        }
        let need = self.slots.borrow()[slot].noted.first_change();
        if let Some(need) = need {
            let other = self.get(slot);
            record(need, 0, || Assigned { object: Rc::downgrade(self), slot, other });
        }
        self.initialize(slot, ManuallyDrop::into_inner(value));
    }

    /// A token by which to learn of its next assignment. `None` if it can change with none.
    pub fn track(&self, slot: usize) -> Option<usize> {
        let Slot { value, noted } = &self.slots.borrow()[slot];
        (!value.is_reference() && !matches!(value, Value::Unset { .. })).then(|| noted.track())
    }

    /// `pepona`, for an `objeto` that has a name.
    pub fn name(&self) -> Option<&str> {
        let own = &self.class.family.own;
        if own.is_object { own.name.as_deref() } else { None }
    }

    /// The text of an instance of `Error`, or of a class that inherits from it.
    pub fn error_message(&self) -> Option<String> {
        let message = self.class.is_error().then(|| self.get(Class::MESSAGE_SLOT))?;
        Some(
            message
                .text()
                .map_or_else(|| message.kind().to_string(), |text| text.as_str().to_owned()),
        )
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.name(), self.class.lineage().find(|class| !class.family.own.is_object)) {
            (Some(name), _) if self.header.is_replaced.get() => {
                write!(formatter, "{name} (anterior)")
            }
            (Some(name), _) => formatter.write_str(name),
            (None, Some(class)) => write!(formatter, "un objeto {class}"),
            (None, None) => formatter.write_str("un objeto"),
        }
    }
}

impl Shared for Instance {
    fn header(&self) -> &Header {
        &self.header
    }

    fn each_value(&self, visit: &mut dyn FnMut(&Value)) {
        if let Ok(slots) = self.slots.try_borrow() {
            slots.iter().for_each(|slot| visit(&slot.value));
        }
        if let Some(recipe) = &*self.recipe.borrow() {
            recipe.captured.iter().for_each(visit);
        }
    }

    fn empty(&self) {
        drop((self.slots.take(), self.recipe.take()));
    }
}

impl Drop for Instance {
    #[inline]
    fn drop(&mut self) {
        let slots = self.slots.get_mut();
        if slots.iter().any(|slot| slot.value.is_reference()) {
            stack::free(std::mem::take(slots));
        }
    }
}

struct Assigned {
    object: Weak<Instance>,
    slot: usize,
    other: Value,
}

impl Change for Assigned {
    fn swap(&mut self) {
        if let Some(object) = self.object.upgrade() {
            suspect(&object);
            std::mem::swap(&mut object.slots.borrow_mut()[self.slot].value, &mut self.other);
        }
    }

    fn weight(&self) -> Weight {
        match self.object.upgrade() {
            Some(object) if !object.get(self.slot).is_identical(&self.other) => Weight::Full,
            _ => Weight::None,
        }
    }

    fn attributes(&self) -> Vec<(String, Value)> {
        let Some(object) = self.object.upgrade() else { return Vec::new() };
        let name = &object.class.family.attributes()[self.slot].name;
        vec![(format!("{object}.{name}"), object.get(self.slot))]
    }

    fn object(&self) -> Option<usize> {
        Some(self.object.as_ptr().addr())
    }

    fn each_old_value(&self, visit: &mut dyn FnMut(&Value)) {
        visit(&self.other);
    }
}
