//! `=`, `+=` and their like.

use rhai::ImmutableString;

use super::attribute::Attribute;
use super::compiler::{Compiled, Compiler};
use super::elements::Element;
use super::node::Node;
use super::site::{Named, Site};
use super::variables::{Global, Meaning, SharedVariable};
use crate::diagnostics::answers::NoAnswer;
use crate::diagnostics::{names, values};
use crate::runtime::heap::{Answer, Frame, List, Store, Value, Values};
use crate::runtime::operations::{
    access, append, append_text, calculate_in_place, extend, operate, text_of,
};
use crate::runtime::sending::Use;
use crate::syntax::{Expr, Kind, Operator, Type};
use crate::text::Span;

const ASSIGNED: Answer = Ok(Value::missing(NoAnswer::Assignment));

/// What can be at the left of `=`, besides an element.
trait Target: 'static {
    fn read(&self, frame: &mut Frame) -> Answer;
    fn write(&self, frame: &mut Frame, value: Value) -> Answer<()>;

    /// A shorter way, to change a number where it lies. False if it did nothing.
    fn in_place(&self, _frame: &mut Frame, _change: impl FnOnce(&mut Value) -> bool) -> bool {
        false
    }
}

/// A local variable that no block shares.
struct Slot {
    slot: usize,
    name: Named,
}

impl Target for Slot {
    #[inline(always)]
    fn read(&self, frame: &mut Frame) -> Answer {
        Ok(self.name.check(&frame.slots[self.slot])?.copy())
    }

    #[inline(always)]
    fn write(&self, frame: &mut Frame, value: Value) -> Answer<()> {
        value.put_in(|| &mut frame.slots[self.slot]);
        Ok(())
    }

    #[inline(always)]
    fn in_place(&self, frame: &mut Frame, change: impl FnOnce(&mut Value) -> bool) -> bool {
        change(&mut frame.slots[self.slot])
    }
}

struct Shared {
    variable: SharedVariable,
    name: Named,
}

impl Target for Shared {
    #[inline(always)]
    fn read(&self, frame: &mut Frame) -> Answer {
        self.variable.read(frame, &self.name)
    }

    #[inline(always)]
    fn write(&self, frame: &mut Frame, value: Value) -> Answer<()> {
        if let Some(variable) = self.variable.find(frame) {
            variable.set(value);
        }
        Ok(())
    }

    #[inline(always)]
    fn in_place(&self, frame: &mut Frame, change: impl FnOnce(&mut Value) -> bool) -> bool {
        self.variable.find(frame).is_some_and(|variable| variable.in_place(change))
    }
}

impl Target for Attribute {
    #[inline(always)]
    fn read(&self, frame: &mut Frame) -> Answer {
        self.read(frame.this)
    }

    #[inline(always)]
    fn write(&self, frame: &mut Frame, value: Value) -> Answer<()> {
        self.write(frame.this, value)
    }

    #[inline(always)]
    fn in_place(&self, frame: &mut Frame, change: impl FnOnce(&mut Value) -> bool) -> bool {
        self.in_place(frame.this, change)
    }
}

/// A name that cannot be assigned. If it holds a collection, `+=` can still make that grow.
struct Fixed {
    value: Node,
    /// `None` for a constant that is in sight.
    global: Option<Global>,
    site: Site,
}

impl Target for Fixed {
    fn read(&self, frame: &mut Frame) -> Answer {
        self.value.run_apart(frame)
    }

    fn write(&self, frame: &mut Frame, _: Value) -> Answer<()> {
        let name = self.site.text();
        let Some(Global { constant, named, imported, .. }) = &self.global else {
            return Err(self.site.fail(names::constant_assigned(name)));
        };
        Err(self.site.fail(match (&*constant.borrow(), &*named.borrow(), &*imported.borrow()) {
            (None, Some(named), _) => names::not_a_variable(name, named.kind()),
            (None, None, None) => self.site.mention(frame.this).unknown_name(true),
            _ => names::constant_assigned(name),
        }))
    }
}

/// The operator of a `+=` or its like, and where it is written.
type Sign = (Operator, Span);

/// What is at the right of the target.
enum Change {
    To(Node),
    /// `+= 1`, with the site of its sign.
    By(Operator, Node, Site),
    /// The `+ a + b` of `x = x + a + b`.
    Adding(Vec<(Node, Site)>),
}

impl Compiler {
    pub fn assignment(&mut self, target: &Expr, by: Option<Sign>, value: &Expr) -> Compiled {
        let site = self.site(target.span);
        if let Some(attribute) = self.attribute(target) {
            return Ok(assign(attribute, self.change(target, by, value)?));
        }
        Ok(match &target.kind {
            Kind::Name(name) => {
                let change = self.change(target, by, value)?;
                let (meaning, may_change) = (self.meaning(name), !self.is_constant(name));
                let global = match meaning {
                    Meaning::Slot(slot) if may_change => {
                        return Ok(assign(Slot { slot, name: Named::at(site) }, change));
                    }
                    Meaning::Shared(variable) if may_change => {
                        return Ok(assign(Shared { variable, name: Named::at(site) }, change));
                    }
                    Meaning::Global(global) => Some(global),
                    _ => None,
                };
                assign(Fixed { value: self.name(name, Use::Value), global, site }, change)
            }
            Kind::This if self.section.owner.is_none() => self.this(target.span),
            Kind::This => Node::failing(names::this_assigned().at(site.place())),
            _ => {
                let (value, element) = (self.value(value)?, self.element(target, Use::Value)?);
                assign_element(value, element, by.map(|(it, sign)| (it, self.site(sign))))
            }
        })
    }

    fn change(&mut self, target: &Expr, by: Option<Sign>, value: &Expr) -> Compiled<Change> {
        if let Some((operator, sign)) = by {
            return Ok(Change::By(operator, self.value(value)?, self.site(sign)));
        }
        let (mut first, mut terms) = (value, Vec::new());
        while let Kind::Binary { operator: Operator::Add, left, right, sign } = &first.kind {
            terms.push((&**right, *sign));
            first = left;
        }
        let source = &self.unit.program.source;
        if terms.is_empty() || source.at(first.span) != source.at(target.span) {
            let usage = if matches!(target.kind, Kind::Name(_)) { Use::Kept } else { Use::Value };
            return Ok(Change::To(self.expression(value, usage)?));
        }
        let terms =
            terms.into_iter().rev().map(|(term, sign)| Ok((self.value(term)?, self.site(sign))));
        terms.collect::<Compiled<_>>().map(Change::Adding)
    }
}

fn assign(target: impl Target, change: Change) -> Node {
    match change {
        Change::To(value) => Node::new(move |frame| {
            let value = value.run(frame)?;
            target.write(frame, value)?;
            ASSIGNED
        }),
        Change::By(operator, operand, site) => Node::new(move |frame| {
            let [operand] = &*Values::of([operand.run_for_integer(frame)?]).0;
            if !target.in_place(frame, |it| calculate_in_place(operator, it, operand)) {
                let old = target.read(frame)?;
                update(operator, old, operand, |new| target.write(frame, new))
                    .map_err(|stop| site.fail(stop))?;
            }
            ASSIGNED
        }),
        Change::Adding(terms) => Node::new(move |frame| add_to(&target, &terms, frame)),
    }
}

fn assign_element(value: Node, element: Element, by: Option<(Operator, Site)>) -> Node {
    Node::new(move |frame| {
        let [value] = &*Values::of([value.run(frame)?]).0;
        let quick = |list: &Store<List>, at| {
            // Only the slow way checks that somebody keeps the answer of a message.
            if element.previous.is_some() {
                return None;
            }
            let mut list = list.open_for(value)?;
            let old = list.get_mut(at)?;
            match &by {
                Some((operator, _)) if !calculate_in_place(*operator, old, value) => return None,
                Some(_) => {}
                None => old.set(value.copy()),
            }
            Some(Value::Nothing)
        };
        let slow = |receiver: &Value, index: &Value| {
            match &by {
                Some((operator, _))
                    if element.previous.is_none()
                        && access::calculate_at(*operator, receiver, index, value) => {}
                // An object refuses an assignment from outside before it is asked for the old value.
                Some((operator, site)) if !receiver.is_object() => {
                    let old = element.get(receiver, index)?;
                    update(*operator, old, value, |new| element.set(receiver, index, &new))
                        .map_err(|stop| site.fail(stop))?;
                }
                _ => element.set(receiver, index, value)?,
            }
            ASSIGNED
        };
        element.run(frame, quick, slow)?.discard();
        ASSIGNED
    })
}

/// `old += operand`, or the like. `write` stores the result, unless a collection grew in place.
#[inline(never)]
fn update(
    operator: Operator,
    old: Value,
    operand: &Value,
    mut write: impl FnMut(Value) -> Answer<()>,
) -> Answer<()> {
    match (operator, old.kind(), operand.kind().broadly()) {
        (Operator::Add, Type::List | Type::Set | Type::Map, _) if extend(&old, operand)? => {}
        (Operator::Add, Type::Text, more) if more != Type::Nothing => {
            grow(old, &text_of(operand)?, &mut write)?
        }
        (Operator::Add, Type::Number, Type::Text) => {
            return Err(values::text_added_to_number().into());
        }
        _ => write(operate(operator, &old, operand)?)?,
    }
    Ok(())
}

/// `x = x + a + b`. It does what the operators would, but a text is not copied for each.
#[inline(always)]
fn add_to(target: &impl Target, terms: &[(Node, Site)], frame: &mut Frame) -> Answer {
    let (mut total, mut tail) = (target.read(frame)?, None::<ImmutableString>);
    for (term, site) in terms {
        let term = term.run(frame)?;
        let added = match &total {
            Value::Text(_) if !term.is_nothing() => match &mut tail {
                Some(tail) => append(tail, &term),
                None => text_of(&term).map(|first| tail = Some(first)),
            },
            _ => operate(Operator::Add, &total, &term).map(|sum| total.set(sum)),
        };
        added.map_err(|stop| site.fail(stop))?;
        term.discard();
    }
    match (tail, terms.last()) {
        (Some(tail), Some((_, site))) => grow(total, &tail, &mut |new| target.write(frame, new))
            .map_err(|stop| site.fail(stop))?,
        _ => target.write(frame, total)?,
    }
    ASSIGNED
}

/// With its other references gone, a text grows where it is and is not copied.
fn grow(old: Value, more: &str, write: &mut dyn FnMut(Value) -> Answer<()>) -> Answer<()> {
    let Value::Text(mut text) = old else { return Ok(()) };
    write(Value::Nothing)?;
    let appended = append_text(&mut text, more);
    write(text.into())?;
    Ok(appended?)
}
