//! From what an `objeto` or a `clase` says to a class, and from a class to its objects.
//!
//! First values are computed once, in the order written. One that is needed before its turn is
//! computed then, so only a real circle is an error.

use std::rc::Rc;

use super::heap::{
    Answer, Callee, Class, Code, Event, FirstValue, Frame, Instance, Routine, Value, ended,
    is_watched, suspect, tell,
};
use crate::diagnostics::classes;
use crate::host::limits;
use crate::syntax::{Family, Field, Members};
use crate::text::{Place, Problem};

/// A definition whose code is ready to run, but whose parent has not been looked up yet.
pub struct Blueprint {
    pub members: Rc<Members>,
    pub methods: Vec<Rc<Routine>>,
    /// The arguments after `hereda`.
    pub inherited: Vec<Given>,
    pub attributes: Vec<Declared>,
}

/// Where one of its own attributes is declared, and its first value if it has one.
pub struct Declared {
    pub place: Place,
    pub code: Option<Rc<Code>>,
}

/// The `energia = 5` of `hereda Ave(energia = 5)`.
pub struct Given {
    /// That of its name, which may be missing.
    pub place: Place,
    pub name: String,
    pub code: Rc<Code>,
    pub uses_this: bool,
}

impl Blueprint {
    pub fn link(&self, parent: Option<&Rc<Class>>) -> Result<Rc<Class>, Problem> {
        let (mut methods, mut first_values) = match parent {
            Some(parent) => (parent.methods.clone(), self.inherited_values(parent)?),
            None => Default::default(),
        };
        methods.extend_from_slice(&self.methods);
        let fields = self.members.attributes.iter();
        for (Field { name, .. }, Declared { place, code }) in fields.zip(&self.attributes) {
            if let Some(parent) = parent.filter(|it| it.family.attribute(name).is_some()) {
                return Err(classes::declared_again(name, &parent.to_string()).at(place.clone()));
            }
            first_values.push(FirstValue { slot: first_values.len(), code: code.clone() });
        }
        let family = Family::new(self.members.clone(), parent.map(|parent| parent.family.clone()));
        Ok(Class::new(family, parent.cloned(), methods, first_values))
    }

    /// The parent's first values, with those that `hereda` gives in their place.
    fn inherited_values(&self, parent: &Class) -> Result<Vec<FirstValue>, Problem> {
        let (mut given, mut values) = (Vec::new(), parent.first_values.clone());
        for Given { place, name, code, uses_this } in &self.inherited {
            let unknown = || classes::unknown_argument(&parent.family, name).at(place.clone());
            let (slot, _) = parent.family.attribute(name).ok_or_else(unknown)?;
            let first = FirstValue { slot, code: Some(code.clone()) };
            // Like the arguments of `nuevo`, they go first, unless they need the other attributes.
            match values.iter().position(|value| value.slot == slot) {
                Some(position) if *uses_this => values[position] = first,
                _ => given.push(first),
            }
        }
        values.retain(|value| given.iter().all(|first| first.slot != value.slot));
        Ok([given, values].concat())
    }
}

/// Gives a new object the values that it was not given, and then sends it `iniciar()`.
///
/// `captured` are the variables around an `objeto` that its first values use.
#[inline]
pub fn build(this: &Value, captured: &[Value]) -> Answer<()> {
    if !is_watched() {
        return give_values(this, captured);
    }
    tell(Event::Starts { code: Callee::Creation, receiver: this, arguments: &[] });
    ended(give_values(this, captured).map(|()| Value::DECLARED)).map(drop)
}

fn give_values(this: &Value, captured: &[Value]) -> Answer<()> {
    let Value::Object(object) = this else { return Ok(()) };
    let class = &object.class;
    if let Some(method) = class.unwritten {
        return Err(classes::still_abstract(&class.family, &class.methods[method].signature).into());
    }
    let built = limits::deeper(|| {
        if class.iniciar.is_none() {
            check_given(object)?;
        }
        for FirstValue { slot, code } in &class.first_values {
            if let Some(code) = code
                && object.is_unset(*slot)
            {
                compute(object, *slot, code, &mut Frame { this, captured, slots: &mut [] })?;
            }
        }
        if let Some(iniciar) = class.iniciar {
            class.run(iniciar, this, &mut [])?.discard();
            check_given(object)?;
        }
        Ok(())
    });
    // Only an object that something already refers to can be in a cycle.
    if Rc::strong_count(object) > 1 {
        suspect(object);
    }
    built
}

/// Builds an `objeto` from its recipe, unless that is done or under way.
pub fn build_if_waiting(this: &Value) -> Answer<()> {
    let Value::Object(object) = this else { return Ok(()) };
    let recipe = object.recipe.borrow().clone();
    let Some(recipe) = recipe.filter(|recipe| !recipe.is_started.replace(true)) else {
        return Ok(());
    };
    let built = build(this, &recipe.captured);
    recipe.is_started.set(false);
    if built.is_ok() {
        object.recipe.take();
    }
    built
}

/// The value of an attribute that is read before it has one.
#[cold]
pub fn value_ahead_of_turn(this: &Value, slot: usize) -> Answer {
    build_if_waiting(this)?;
    let Value::Object(object) = this else { return Ok(Value::Nothing) };
    let family = &object.class.family;
    let first = object.class.first_values.iter().find(|first| first.slot == slot);
    let name = || &*family.attributes()[slot].name;
    match (object.get(slot), first.and_then(|first| first.code.as_ref())) {
        (Value::Unset { is_being_computed: true }, _) => {
            Err(classes::needs_itself(&object.to_string(), name()).into())
        }
        (Value::Unset { .. }, None) => {
            Err(classes::missing_values(&object.to_string(), family, &[name()]).into())
        }
        (Value::Unset { .. }, Some(code)) => {
            let recipe = object.recipe.borrow().clone();
            let captured = recipe.as_ref().map_or(&[][..], |recipe| &recipe.captured);
            suspect(object);
            limits::deeper(|| {
                compute(object, slot, code, &mut Frame { this, captured, slots: &mut [] })
            })?;
            Ok(object.get(slot))
        }
        (value, _) => Ok(value),
    }
}

#[inline(always)]
fn compute(object: &Instance, slot: usize, code: &Code, frame: &mut Frame) -> Answer<()> {
    object.initialize(slot, Value::Unset { is_being_computed: true });
    match code(frame) {
        Ok(value) => object.initialize(slot, value),
        Err(stop) => {
            object.initialize(slot, Value::UNSET);
            return Err(stop);
        }
    }
    Ok(())
}

/// Fails if an attribute with no first value has not been given one.
#[inline(always)]
fn check_given(object: &Instance) -> Result<(), Problem> {
    let is_missing = |first: &&FirstValue| first.code.is_none() && object.is_unset(first.slot);
    let mut missing = object.class.first_values.iter().filter(is_missing).peekable();
    if missing.peek().is_none() {
        return Ok(());
    }
    let (family, attributes) = (&object.class.family, object.class.family.attributes());
    let names: Vec<&str> = missing.map(|first| &*attributes[first.slot].name).collect();
    Err(classes::missing_values(&object.to_string(), family, &names))
}
