//! `:objetos`: the diagram of the world, in words.

use super::objects::diagram;
use crate::render::diagram::{Diagram, Field, Node, Shape};
use crate::runtime::World;
use crate::text::{Style, Text, shorten};

pub fn listing(world: &World) -> Text {
    let (Diagram { variables, objects }, warning) = diagram(world);
    let mut text = Text::default();
    for (index, (node, holders)) in objects.iter().zip(holders(&variables, &objects)).enumerate() {
        text.add(if index == 0 { "" } else { "\n" });
        text.add(if node.shape == Shape::Class { "clase " } else { "" });
        text.push(Style::Name, &node.title);
        if let Some(parent) = node.parent {
            text.add(" hereda ").push(Style::Name, &objects[parent].title);
        }
        let attributes: Vec<String> = node.attributes.iter().map(written).collect();
        if !attributes.is_empty() {
            text.add(format!(" {{ {} }}", shorten(&attributes.join(", "), 400)));
        }
        if !holders.is_empty() {
            text.push(Style::Dim, format!(" ← {}", shorten(&holders.join(", "), 200)));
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

/// For each object, the variables and the attributes that lead to it.
fn holders(variables: &[Field], objects: &[Node]) -> Vec<Vec<String>> {
    let mut holders = vec![Vec::new(); objects.len()];
    let mut note = |field: &Field, holder: &str| {
        field.targets.iter().for_each(|&target| holders[target].push(holder.to_owned()));
    };
    variables.iter().for_each(|variable| note(variable, &variable.name));
    for node in objects {
        for field in &node.attributes {
            note(field, format!("{}.{}", node.title, field.name).trim_end_matches('.'));
        }
    }
    holders
}

/// A collection's contents have no name, and a class's members have no value.
fn written(Field { name, value, .. }: &Field) -> String {
    let colon = if name.is_empty() || value.is_empty() { "" } else { ": " };
    format!("{name}{colon}{value}")
}
