//! The world as plain data, which `:objetos` lists and `:diagrama` draws.

use std::collections::HashMap;

use rhai::Dynamic;

use crate::language::{Object, World, echo};
use crate::render::diagram::{Diagram, Field, Node};
use crate::text::{Style, Text, shorten};

/// Of objects, and of variables.
const MAX_SHOWN: usize = 200;

#[derive(Default)]
struct Walk {
    objects: Vec<Object>,
    places: HashMap<usize, usize>,
    overflowed: bool,
}

/// With a warning, when there was more than fits.
pub fn diagram(world: &World) -> (Diagram, Option<String>) {
    let mut walk = Walk::default();
    let mut named: Vec<Object> =
        world.object_names().iter().filter_map(|name| world.object_named(name)).collect();
    named.sort_by_key(|object| !object.is_builtin());
    for object in named {
        walk.place_of(object);
    }
    let names = world.variable_names();
    let variables = names
        .iter()
        .take(MAX_SHOWN)
        .filter_map(|name| world.look_at(name, |value| walk.field(name, value)))
        .collect();
    let (mut objects, mut unnamed) = (Vec::new(), 0);
    while let Some(object) = walk.objects.get(objects.len()).cloned() {
        let mut attributes = Vec::new();
        object.each_attribute(&mut |name, value| attributes.push(walk.field(name, value)));
        let mut title = object.to_string();
        if world.object_named(&title).as_ref() != Some(&object) {
            unnamed += 1;
            title = format!("{title} #{unnamed}");
        }
        objects.push(Node { title, builtin: object.is_builtin(), attributes });
    }
    let cut = walk.overflowed || names.len() > MAX_SHOWN;
    (
        Diagram { variables, objects },
        cut.then(|| {
            format!("… hay más: se muestran hasta {MAX_SHOWN} objetos y {MAX_SHOWN} variables")
        }),
    )
}

impl Walk {
    fn place_of(&mut self, object: Object) -> Option<usize> {
        if !self.places.contains_key(&object.identity()) && self.objects.len() < MAX_SHOWN {
            self.places.insert(object.identity(), self.objects.len());
            self.objects.push(object.clone());
        }
        let place = self.places.get(&object.identity()).copied();
        self.overflowed |= place.is_none();
        place
    }

    fn field(&mut self, name: &str, value: &Dynamic) -> Field {
        let mut targets = Vec::new();
        Object::each_in(value, &mut |object| targets.extend(self.place_of(object)));
        targets.sort_unstable();
        targets.dedup();
        Field { name: name.to_owned(), value: echo(value, 60), targets }
    }
}

pub fn listing(world: &World) -> Text {
    let (Diagram { variables, objects }, warning) = diagram(world);
    let mut known_by: Vec<Vec<String>> = vec![Vec::new(); objects.len()];
    let attributes = objects.iter().flat_map(|node| {
        node.attributes.iter().map(|field| (format!("{}.{}", node.title, field.name), field))
    });
    for (holder, field) in
        variables.iter().map(|field| (field.name.clone(), field)).chain(attributes)
    {
        field.targets.iter().for_each(|&target| known_by[target].push(holder.clone()));
    }
    let mut text = Text::default();
    for (index, (node, known_by)) in objects.iter().zip(known_by).enumerate() {
        let attributes: Vec<String> = node
            .attributes
            .iter()
            .map(|field| format!("{}: {}", field.name, field.value))
            .collect();
        text.add(if index == 0 { "" } else { "\n" }).push(Style::Name, &node.title);
        if !attributes.is_empty() {
            text.add(format!(" {{ {} }}", shorten(&attributes.join(", "), 400)));
        }
        if !known_by.is_empty() {
            text.push(Style::Dim, format!(" ← {}", shorten(&known_by.join(", "), 200)));
        }
    }
    for Field { name, value, .. } in &variables {
        text.add(format!("\nlet {name} = {value}"));
    }
    if let Some(warning) = warning {
        text.push(Style::Dim, format!("\n{warning}"));
    }
    text
}
