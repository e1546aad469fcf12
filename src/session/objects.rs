//! The world as plain data, which `:objetos` lists and `:diagrama` draws.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use crate::catalog::Escenario;
use crate::render::diagram::{Diagram, Field, Node, Shape};
use crate::runtime::{Class, Value, World, echo};

/// Of objects, and of variables.
const MAX_SHOWN: usize = 200;

#[derive(Default)]
struct Walk {
    /// What gets a card of its own: objects, classes, and collections that are shared.
    things: Vec<Value>,
    places: HashMap<Option<usize>, usize>,
    /// How many references there are to each collection and object.
    holders: HashMap<Option<usize>, usize>,
    overflowed: bool,
}

/// With a warning, when there was more than fits.
pub fn diagram(world: &World) -> (Diagram, Option<String>) {
    diagram_with(world, &[])
}

/// `locals` go before the prompt's own variables.
pub fn diagram_with(world: &World, locals: &[(String, Value)]) -> (Diagram, Option<String>) {
    let (mut named, all_variables) = (world.objects(), [locals, &world.variables()].concat());
    named.retain(|(_, object)| !Escenario::is_unused(object));
    named.sort_by_key(|(_, object)| !matches!(object, Value::Builtin(_)));
    let variables = &all_variables[..all_variables.len().min(MAX_SHOWN)];
    let mut walk = Walk::default();
    walk.count_holders(named.iter().chain(variables).map(|(_, value)| value.clone()));
    for (_, object) in named {
        walk.place_of(object);
    }
    // The built-in class shows only when something inherits from it.
    for class in world.classes().into_iter().filter(|class| !class.family.own.is_error) {
        walk.place_of(Value::Class(class));
    }
    let variables = variables.iter().map(|(name, value)| walk.field(name, value)).collect();
    let mut objects = Vec::new();
    while let Some(thing) = walk.things.get(objects.len()).cloned() {
        let mut node = walk.node(&thing);
        if node.shape != Shape::Class
            && world.named(&node.title).and_then(|named| named.identity()) != thing.identity()
        {
            node.title = format!("{} #{}", node.title, world.number_of(&thing));
        }
        objects.push(node);
    }
    let is_cut = walk.overflowed || all_variables.len() > MAX_SHOWN;
    let warning =
        format!("… hay más: se muestran hasta {MAX_SHOWN} objetos y {MAX_SHOWN} variables");
    (Diagram { variables, objects }, is_cut.then_some(warning))
}

impl Walk {
    fn count_holders(&mut self, roots: impl Iterator<Item = Value>) {
        let (mut pending, mut objects): (VecDeque<Value>, usize) = (roots.collect(), 0);
        while let Some(value) = pending.pop_front() {
            let holders = self.holders.entry(value.identity()).or_default();
            *holders += 1;
            objects += usize::from(*holders == 1 && value.is_object());
            if *holders == 1 && objects <= MAX_SHOWN {
                pending.extend(value.attributes().into_iter().map(|(_, value)| value));
                pending.extend(value.references());
            }
        }
    }

    fn place_of(&mut self, thing: Value) -> Option<usize> {
        let identity = thing.identity();
        if !self.places.contains_key(&identity) && self.things.len() < MAX_SHOWN {
            self.places.insert(identity, self.things.len());
            self.things.push(thing);
        }
        let place = self.places.get(&identity).copied();
        self.overflowed |= place.is_none();
        place
    }

    fn node(&mut self, thing: &Value) -> Node {
        let parent = |class: &Rc<Class>| class.parent.clone().map(Value::Class);
        let (shape, attributes, parent) = match thing {
            Value::Class(class) => (Shape::Class, own_members(class), parent(class)),
            _ if thing.is_collection() => {
                let contents = Field {
                    name: String::new(),
                    value: echo(thing, 60),
                    targets: self.targets(thing.references()),
                };
                (Shape::Collection, vec![contents], None)
            }
            _ => {
                let attributes = thing.attributes();
                let fields = attributes.iter().map(|(name, value)| self.field(name, value));
                // An instance names its class in its title, so only an `objeto` needs the arrow.
                let parent =
                    thing.class().filter(|class| class.family.own.is_object).and_then(parent);
                let shape = if thing.class().is_some() { Shape::Own } else { Shape::Builtin };
                (shape, fields.collect(), parent)
            }
        };
        Node {
            title: thing.to_string(),
            shape,
            attributes,
            parent: parent.and_then(|parent| self.place_of(parent)),
        }
    }

    fn field(&mut self, name: &str, value: &Value) -> Field {
        Field {
            name: name.to_owned(),
            value: echo(value, 60),
            targets: self.targets(vec![value.clone()]),
        }
    }

    /// The cards that some values lead to, through the collections that have none.
    fn targets(&mut self, values: Vec<Value>) -> Vec<usize> {
        let (mut pending, mut targets) = (VecDeque::from(values), Vec::new());
        while let Some(value) = pending.pop_front() {
            let holders = self.holders.get(&value.identity()).copied();
            if value.is_object() || value.is_collection() && holders > Some(1) {
                targets.extend(self.place_of(value));
            } else if holders.is_some() {
                // Each is entered once, even where the count stopped short of a cycle.
                self.holders.remove(&value.identity());
                pending.extend(value.references());
            }
        }
        targets.sort_unstable();
        targets.dedup();
        targets
    }
}

/// The attributes and methods that a class adds to its parent's.
fn own_members(class: &Class) -> Vec<Field> {
    let own = &class.family.own;
    let attributes = own.attributes.iter().map(|attribute| (attribute.name.clone(), ""));
    let methods = own
        .methods
        .iter()
        .map(|method| (method.to_string(), if method.is_abstract { "abstracto" } else { "" }));
    attributes
        .chain(methods)
        .map(|(name, value)| Field { name, value: value.to_owned(), targets: Vec::new() })
        .collect()
}
