//! What happens to an entry's changes when it ends: they are described, and kept for undo.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use rhai::Dynamic;

use super::collector::Walk;
use super::comparing::identical;
use super::showing::echo;
use crate::host::limits;
use crate::runtime::heap::{Change, Changes, HeapValue};
use crate::runtime::value::Value;
use crate::runtime::world::World;
use crate::text::Problem;

const WIDTH: usize = 60;

/// For each object that has no name, the first variable that holds it.
struct Nicknames(HashMap<usize, String>);

impl Nicknames {
    /// From `un objeto Gaviota.energia` to `lola.energia`.
    fn apply(&self, object: Option<usize>, attribute: String) -> String {
        match (object.and_then(|object| self.0.get(&object)), attribute.rsplit_once('.')) {
            (Some(variable), Some((_, name))) => format!("{variable}.{name}"),
            _ => attribute,
        }
    }
}

impl World {
    /// Files what an entry changed, and describes up to `shown` of those changes.
    pub fn keep_changes(&self, entry: &str, mut recording: Changes, shown: usize) -> Vec<String> {
        recording.changes.retain(|change| change.is_real(identical));
        // Old values count against the journal's limit if it alone keeps them alive. That is hard
        // to tell in a cycle, so when memory is scarce they all count.
        let is_scarce = limits::memory_in_use() > (limits::Budget::OPEN.memory / 8) as isize;
        let counts: fn(&Rc<dyn HeapValue>) -> bool =
            if is_scarce { |_| true } else { |thing| Rc::strong_count(thing) <= 2 };
        let old_values = |visit: &mut dyn FnMut(&Dynamic)| {
            let mut costly = |value: &Dynamic| {
                if value.is_variant() || value.is_string() {
                    visit(value)
                }
            };
            recording.changes.iter().for_each(|change| change.each_old_value(&mut costly));
        };
        recording.bytes += Walk::default().weigh(old_values, recording.room(), counts);
        let described = match shown {
            0 => Vec::new(),
            _ if recording.is_whole() => self.describe(&mut recording, shown),
            _ => vec!["cambió más de lo que se puede deshacer".to_owned()],
        };
        self.journal.keep(entry, recording);
        described
    }

    /// Looks at what changed, goes back in time, looks again, and comes forward.
    fn describe(&self, recording: &mut Changes, shown: usize) -> Vec<String> {
        let has_collections = recording.changes.iter().any(|change| change.collection().is_some());
        let nicknames = self.nicknames();
        let owners = if has_collections {
            self.owners_of_collections(&nicknames)
        } else {
            HashMap::default()
        };
        let look = |change: &dyn Change| -> Vec<(String, Dynamic, String)> {
            let owners = change
                .collection()
                .and_then(|collection| owners.get(&Rc::as_ptr(&collection).addr()));
            let places = owners.cloned().unwrap_or_else(|| change.attributes());
            places
                .into_iter()
                .map(|(name, value)| {
                    (nicknames.apply(change.object(), name), value.clone(), echo(&value, WIDTH))
                })
                .collect()
        };
        let mut subjects = HashSet::default();
        let is_new = |change: &dyn Change, subjects: &mut HashSet<usize>| {
            change.collection().is_none_or(|it| subjects.insert(Rc::as_ptr(&it).addr()))
        };
        let changes = recording.changes.iter().enumerate();
        let picked: Vec<usize> = changes
            .filter(|(_, change)| is_new(&***change, &mut subjects))
            .map(|(index, _)| index)
            .take(8 * shown)
            .collect();
        let look_at_all = |recording: &Changes| {
            picked.iter().flat_map(|&index| look(&*recording.changes[index])).collect::<Vec<_>>()
        };
        let after = look_at_all(recording);
        recording.undo();
        let before = look_at_all(recording);
        recording.redo();
        let mut said = HashSet::default();
        let line = |((name, old, old_text), (_, new, new_text)): (
            &(String, Dynamic, String),
            &(String, Dynamic, String),
        )| {
            let collection =
                Value::inside(new).filter(|new| new.is_collection()).and_then(|new| new.identity());
            let differs = old_text != new_text
                || if collection.is_some() {
                    new_text.contains('…')
                } else {
                    !identical(old, new)
                };
            let is_repeated = collection.is_some() && !said.insert((name.clone(), collection));
            (differs && !is_repeated).then(|| format!("{name}: {old_text} → {new_text}"))
        };
        before.iter().zip(&after).filter_map(line).take(shown).collect()
    }

    fn nicknames(&self) -> Nicknames {
        let nickname = |(variable, value): (String, Dynamic)| match Value::of(&value) {
            Value::Own(object) if !object.class.is_object || object.class.name.is_none() => {
                Some((Rc::as_ptr(&object).addr(), variable))
            }
            _ => None,
        };
        Nicknames(self.variables().into_iter().rev().filter_map(nickname).collect())
    }

    /// A collection has no owner of its own, so this finds the attributes that lead to each one,
    /// with their values. A variable counts only if no attribute does.
    fn owners_of_collections(
        &self,
        nicknames: &Nicknames,
    ) -> HashMap<usize, Vec<(String, Dynamic)>> {
        let mut owners: HashMap<usize, Vec<(String, Dynamic)>> = HashMap::default();
        let mut of_variables = HashMap::default();
        let mut objects: VecDeque<Value> =
            self.objects().into_iter().map(|(_, object)| object).collect();
        for variable in self.variables() {
            each_collection(&variable.1, &mut objects, |identity| {
                let is_new = !of_variables.contains_key(&identity);
                of_variables.entry(identity).or_insert_with(|| vec![variable.clone()]);
                is_new
            });
        }
        let mut seen = HashSet::default();
        while let Some(object) = objects.pop_front() {
            let attributes =
                if seen.insert(object.identity()) { object.attributes() } else { Vec::new() };
            for (name, value) in attributes {
                let owner = (nicknames.apply(object.identity(), format!("{object}.{name}")), value);
                each_collection(&owner.1, &mut objects, |identity| {
                    let known = owners.entry(identity).or_default();
                    let is_new = known.len() < 4 && known.iter().all(|(name, _)| *name != owner.0);
                    known.extend(is_new.then(|| owner.clone()));
                    is_new
                });
            }
        }
        of_variables.extend(owners);
        of_variables
    }

    /// After the memory ran out. Left in place, the value that ran away would grow again with
    /// each new attempt, so its change is taken back or its variable is dropped.
    pub(in crate::runtime) fn drop_what_ran_away(&self, problem: Problem) -> Problem {
        let huge = limits::budget().memory / 2 - 1;
        let (walk, mut is_culprit) = (Walk::default(), HashMap::default());
        Changes::take_back(|change| match change.collection() {
            Some(collection) => {
                *is_culprit.entry(Rc::as_ptr(&collection).addr()).or_insert_with(|| {
                    walk.weigh(|visit| collection.each_value(visit), huge, |_| true) > huge
                })
            }
            None => {
                walk.weigh(
                    |visit| change.attributes().iter().for_each(|(_, value)| visit(value)),
                    huge,
                    |_| true,
                ) > huge
            }
        });
        let walk = Walk::default();
        let names: Vec<String> = self.namespace.variables.borrow().keys().cloned().collect();
        let is_huge = |name: &&String| {
            self.namespace.variable(name).is_some_and(|top| {
                walk.weigh(|visit| visit(&top.variable.value.borrow()), huge, |_| true) > huge
            })
        };
        let Some(name) = names.iter().find(is_huge) else { return problem };
        self.namespace.variable(name).inspect(|top| top.variable.empty());
        self.namespace.forget(name);
        problem.hint(format!("la variable {name} creció demasiado y se descartó"))
    }
}

/// Shows `enter` each collection in a value, at any depth, and goes inside if it answers true.
/// The objects on the way are added to `objects`.
fn each_collection(
    value: &Dynamic,
    objects: &mut VecDeque<Value>,
    mut enter: impl FnMut(usize) -> bool,
) {
    let mut pending = vec![Value::of(value)];
    while let Some(value) = pending.pop() {
        if value.is_object() {
            objects.push_back(value);
        } else if value.is_collection() && value.identity().is_some_and(&mut enter) {
            pending.extend(value.references());
        }
    }
}
