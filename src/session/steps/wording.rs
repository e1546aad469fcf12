//! A step in words. Values are spelt as they were at that step, and none of the student's code runs.

use std::iter::successors;
use std::rc::Rc;

use super::record::{Call, Code, Record, Step, What};
use crate::runtime::{Class, Value, World, echo_naming};
use crate::session::changes::describe_as;

const WIDTH: usize = 50;
const MAX_CHANGES: usize = 8;
const MAX_OWNERS: usize = 4;

pub struct Wording<'a> {
    pub record: &'a mut Record,
    pub world: &'a World,
}

/// The way that a message went up the classes.
pub struct Search {
    pub classes: Vec<Rc<Class>>,
    /// The last of them has the method.
    pub is_found: bool,
}

impl Wording<'_> {
    /// A line for each thing that it did.
    pub fn lines(&mut self, position: usize) -> Vec<String> {
        self.record.go_to(position);
        let Step { what, changes, .. } = &self.record.steps[position];
        vec![match what {
            &What::Change(first) => return self.changes(position, first, *changes),
            What::Call(_) => self.call(position),
            What::End(None) => "→ falla".to_owned(),
            What::End(Some(Value::Missing { .. })) | What::Line(..) => return Vec::new(),
            What::End(Some(answer)) => format!("→ {}", self.value(answer)),
            What::Print(text) => format!("imprime {text:?}"),
            What::Throw(error) => format!("lanza un error: {}", error.message),
            What::Catch(error) => format!("un catch atrapa el error: {}", error.message),
        }]
    }

    pub fn value(&self, value: &Value) -> String {
        // What it holds now is not what it held then.
        if value.is_collection() && self.record.timeline.is_none() {
            return format!("<{}>", value.kind());
        }
        spelt(value, self.world, &self.world.variables())
    }

    pub fn call(&self, position: usize) -> String {
        let Some(call) = self.record.call(position) else { return String::new() };
        let arguments: Vec<String> = call.arguments.iter().map(|it| self.value(it)).collect();
        let (receiver, name) = match &call.code {
            Code::Creation => return format!("se crea {}", self.value(&call.receiver)),
            Code::Written { signature, .. } if signature.name.is_empty() => {
                let given = signature.parameters.iter().zip(&arguments);
                let given = given.map(|(name, value)| format!(", {name} = {value}"));
                return format!("el bloque{}", given.collect::<String>().replacen(',', ", con", 1));
            }
            Code::Written { signature, .. } if call.receiver.is_nothing() => {
                return format!("{}({})", signature.name, arguments.join(", "));
            }
            Code::Written { signature, above: Some(_) } => ("super".to_owned(), &*signature.name),
            Code::Written { signature, .. } => (self.receiver(position, call), &*signature.name),
            Code::BuiltIn(name) => (self.receiver(position, call), &**name),
        };
        format!("{receiver}.{name}({})", arguments.join(", "))
    }

    fn receiver(&self, position: usize, call: &Call) -> String {
        let sender = self.record.steps[position].inside.and_then(|it| self.record.call(it));
        match &call.receiver {
            it if it.is_object() && sender.is_some_and(|from| from.receiver.is_identical(it)) => {
                "this".to_owned()
            }
            range @ Value::Range(_) => format!("({})", self.value(range)),
            other => self.value(other),
        }
    }

    /// `None` unless it is a message to one of the student's objects.
    pub fn search(&self, position: usize) -> Option<Search> {
        let call = self.record.call(position)?;
        let Value::Object(receiver) = &call.receiver else { return None };
        let has_failed = |end: usize| matches!(self.record.steps[end].what, What::End(None));
        match &call.code {
            Code::Written { signature, above } => {
                let has_it = |class: &Rc<Class>| {
                    class.family.own.methods.iter().any(|method| Rc::ptr_eq(method, signature))
                };
                let lineage = || above.as_ref().unwrap_or(&receiver.class).lineage();
                let classes = lineage().take(lineage().position(has_it)? + 1).cloned().collect();
                Some(Search { classes, is_found: true })
            }
            Code::BuiltIn(name) if call.end.is_some_and(has_failed) => {
                let classes: Vec<_> = receiver.class.lineage().cloned().collect();
                // If one has its name, what is wrong is the number of arguments.
                let mut methods = classes.iter().flat_map(|class| &class.family.own.methods);
                let is_missing = methods.all(|method| method.name != **name);
                is_missing.then_some(Search { classes, is_found: false })
            }
            _ => None,
        }
    }

    fn changes(&mut self, position: usize, first: usize, end: usize) -> Vec<String> {
        let (world, record) = (self.world, &mut *self.record);
        let outwards = |step: &usize| record.steps[*step].inside;
        let calls = successors(outwards(&position), outwards).filter_map(|it| record.call(it));
        // Only an object changes its own attributes, though it may do so from inside a block.
        let receivers = calls.map(|call| &call.receiver).filter(|it| it.is_object());
        let owners: Vec<Value> = receivers.take(MAX_OWNERS).cloned().collect();
        let Some(timeline) = &mut record.timeline else { return Vec::new() };
        let (after, changes) = (world.variables(), &mut timeline.changes[first..end]);
        let mut lines =
            describe_as(world, changes, MAX_CHANGES, &owners, &|it| spelt(it, world, &after));
        timeline.go_to(first);
        let before = self.world.variables();
        timeline.go_to(end);
        for (name, new) in after {
            let old =
                before.binary_search_by(|(other, _)| other.cmp(&name)).map(|it| &before[it].1);
            let spelt = |value| spelt(value, world, &[]);
            match old {
                Ok(old) if old.is_identical(&new) => {}
                Ok(old) => lines.push(format!("{name}: {} → {}", spelt(old), spelt(&new))),
                Err(_) => lines.push(format!("{name} = {}", spelt(&new))),
            }
        }
        lines.truncate(MAX_CHANGES);
        lines
    }

    /// What the record lacks.
    pub fn notes(&self) -> Vec<String> {
        let cut = "la entrada siguió, pero solo se anotaron sus primeros pasos".to_owned();
        let lost = "cambió demasiado como para mostrar los cambios paso a paso".to_owned();
        let notes = [(self.record.is_cut_short, cut), (self.record.timeline.is_none(), lost)];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }
}

/// An object goes by its name, or by that of one of these variables, or by its number.
fn spelt(value: &Value, world: &World, variables: &[(String, Value)]) -> String {
    echo_naming(value, WIDTH, &|part| match part {
        Value::Object(object) if object.name().is_none() => {
            Some(match variables.iter().find(|(_, held)| held.is_identical(part)) {
                Some((name, _)) => name.clone(),
                None => {
                    format!("<{} #{}>", object.class.family.short_name(), world.number_of(part))
                }
            })
        }
        Value::Block(_) => Some("|…| …".to_owned()),
        _ => None,
    })
}

impl Search {
    /// `en Gato (no está en rengo ni en Callejero)`
    pub fn told(&self) -> String {
        const MAX_NAMED: usize = 6;
        let mut names: Vec<String> = self.classes.iter().map(|it| format!("en {it}")).collect();
        let found = names.pop_if(|_| self.is_found);
        if names.len() > MAX_NAMED {
            names.splice(MAX_NAMED - 1.., [format!("en otras {}", names.len() - MAX_NAMED + 1)]);
        }
        let missing = format!("no está {}", names.join(" ni "));
        match found {
            Some(found) if names.is_empty() => found,
            Some(found) => format!("{found} ({missing})"),
            None => missing,
        }
    }
}
