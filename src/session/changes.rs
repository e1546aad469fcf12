//! The lines of `:cambios`, such as `pepita.energia: 0 → -12`.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::runtime::{Change, Value, World, echo};

const WIDTH: usize = 60;
const MAX_OWNERS: usize = 4;

/// An attribute or a variable, and its value.
type Holder = (String, Value);

pub fn describe(world: &World, changes: &mut [Box<dyn Change>], shown: usize) -> Vec<String> {
    describe_as(world, changes, shown, &[], &|value| echo(value, WIDTH))
}

/// Looks at what changed, goes back in time, looks again, and comes forward. `spell` writes each
/// value, and names the `known` objects where they own what changed.
pub fn describe_as(
    world: &World,
    changes: &mut [Box<dyn Change>],
    shown: usize,
    known: &[Value],
    spell: &dyn Fn(&Value) -> String,
) -> Vec<String> {
    let mut nicknames = Nicknames::of(world);
    nicknames.0.extend(known.iter().filter_map(|it| Some((it.identity()?, spell(it)))));
    // For each collection that changed, how many references there are to it.
    let (mut collections, mut picked) = (HashMap::default(), Vec::new());
    for (index, change) in changes.iter().enumerate() {
        let is_repeated = change.collection().is_some_and(|it| {
            collections.insert(Rc::as_ptr(&it).addr(), Rc::strong_count(&it) - 1).is_some()
        });
        if !is_repeated && picked.len() < 8 * shown {
            picked.push(index);
        }
    }
    let owners = owners_of(&collections, world, &nicknames);
    let holders = |change: &dyn Change| match change.collection() {
        Some(collection) => {
            owners.get(&Rc::as_ptr(&collection).addr()).cloned().unwrap_or_default()
        }
        None => {
            let attributes = change.attributes().into_iter();
            attributes
                .map(|(name, value)| (nicknames.apply(change.object(), name), value))
                .collect()
        }
    };
    let look = |changes: &[Box<dyn Change>]| -> Vec<(String, Holder)> {
        let all = picked.iter().flat_map(|&index| holders(&*changes[index]));
        all.map(|holder| (spell(&holder.1), holder)).collect()
    };
    let after = look(changes);
    changes.iter_mut().rev().for_each(|change| change.swap());
    let before = look(changes);
    changes.iter_mut().for_each(|change| change.swap());
    let (mut said, mut lines) = (HashSet::default(), Vec::new());
    for ((old_text, (name, old)), (new_text, (_, new))) in before.iter().zip(&after) {
        let is_news = if new.is_collection() {
            said.insert((name, new.identity())) && (old_text != new_text || new_text.contains('…'))
        } else {
            old_text != new_text || !old.is_identical(new)
        };
        if is_news && lines.len() < shown {
            lines.push(format!("{name}: {old_text} → {new_text}"));
        }
    }
    lines
}

/// For each object that has no name, the first variable that holds it.
struct Nicknames(HashMap<usize, String>);

impl Nicknames {
    fn of(world: &World) -> Self {
        let nickname = |(variable, value): Holder| match &value {
            Value::Object(object) if object.name().is_none() => Some((value.identity()?, variable)),
            _ => None,
        };
        Self(world.variables().into_iter().rev().filter_map(nickname).collect())
    }

    /// From `un objeto Gaviota.energia` to `lola.energia`.
    fn apply(&self, object: Option<usize>, attribute: String) -> String {
        match (object.and_then(|object| self.0.get(&object)), attribute.rsplit_once('.')) {
            (Some(variable), Some((_, name))) => format!("{variable}.{name}"),
            _ => attribute,
        }
    }
}

/// A collection has no owner of its own, so this finds the attributes that lead to each one. A
/// variable counts only if no attribute does.
///
/// Most collections are held directly, and then there is no need to look inside any other.
fn owners_of(
    references: &HashMap<usize, usize>,
    world: &World,
    nicknames: &Nicknames,
) -> HashMap<usize, Vec<Holder>> {
    if references.is_empty() {
        return HashMap::default();
    }
    let mut search = Search::default();
    search.run(world, nicknames);
    if references.iter().any(|(identity, count)| search.held_directly.get(identity) != Some(count))
    {
        search = Search { goes_inside: true, ..Search::default() };
        search.run(world, nicknames);
    }
    search.variables.extend(search.attributes);
    search.variables
}

#[derive(Default)]
struct Search {
    goes_inside: bool,
    /// The objects whose attributes have yet to be looked at.
    objects: VecDeque<Value>,
    /// By a collection's identity, what leads to it.
    variables: HashMap<usize, Vec<Holder>>,
    attributes: HashMap<usize, Vec<Holder>>,
    held_directly: HashMap<usize, usize>,
}

impl Search {
    fn run(&mut self, world: &World, nicknames: &Nicknames) {
        self.objects = world.objects().into_iter().map(|(_, object)| object).collect();
        for variable in world.variables() {
            // A constant is also kept where functions can see it.
            let references = if world.is_constant(&variable.0) { 2 } else { 1 };
            self.follow(&variable, references, 1, |search| &mut search.variables);
        }
        let mut seen = HashSet::default();
        while let Some(object) = self.objects.pop_front() {
            if seen.insert(object.identity()) {
                for (name, value) in object.attributes() {
                    let name = nicknames.apply(object.identity(), format!("{object}.{name}"));
                    self.follow(&(name, value), 1, MAX_OWNERS, |search| &mut search.attributes);
                }
            }
        }
    }

    /// Notes the holder as an owner of each collection that it leads to, up to `most` for each.
    fn follow(
        &mut self,
        holder: &Holder,
        references: usize,
        most: usize,
        owners: fn(&mut Self) -> &mut HashMap<usize, Vec<Holder>>,
    ) {
        *self.held_directly.entry(holder.1.identity().unwrap_or_default()).or_default() +=
            references;
        let mut pending = vec![holder.1.clone()];
        while let Some(value) = pending.pop() {
            if value.is_object() {
                self.objects.push_back(value);
            } else if value.is_collection() {
                let known = owners(self).entry(value.identity().unwrap_or_default()).or_default();
                if known.len() < most && known.iter().all(|(name, _)| *name != holder.0) {
                    known.push(holder.clone());
                    if self.goes_inside {
                        pending.extend(value.references());
                    }
                }
            }
        }
    }
}
