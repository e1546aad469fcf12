//! Where an actor's method is written, for an error about its answer.

use std::rc::Rc;

use crate::runtime::{Class, Value, World};
use crate::syntax::{Definition, Expr, Kind, Word};
use crate::text::{Place, fold};

/// The method or the property that answers this message. `None` if that cannot be told.
pub fn where_written(world: &World, object: &Value, message: &str) -> Option<Place> {
    let mut programs: Vec<_> =
        world.definitions().into_iter().map(|(program, _)| program).collect();
    programs.sort_by_key(Rc::as_ptr);
    programs.dedup_by_key(|program| Rc::as_ptr(program));
    for class in object.class()?.lineage() {
        let mut found = Vec::new();
        for program in &programs {
            for code in program.statements.iter().flat_map(Expr::descendants) {
                if let Kind::Object(definition) | Kind::Class(definition) = &code.kind
                    && could_be(definition, class)
                {
                    found.push((&program.source, definition));
                }
            }
        }
        let [(source, definition)] = found[..] else { return None };
        if let Some(name) = messages(definition).find(|name| fold(&name.text) == message) {
            return Some(source.place(name.span));
        }
    }
    None
}

fn could_be(definition: &Definition, class: &Class) -> bool {
    let own = &class.methods[class.parent.as_ref().map_or(0, |parent| parent.methods.len())..];
    let is_written = |name: &str| messages(definition).any(|written| written.text == name);
    definition.name.as_ref().map(|name| &name.text) == class.name.as_ref()
        && !class.is_replaced.get()
        && own.iter().all(|method| is_written(&method.signature.name))
        && messages(definition).all(|name| class.methods_by_name.contains_key(&*fold(&name.text)))
}

fn messages(definition: &Definition) -> impl Iterator<Item = &Word> {
    let properties = definition.attributes.iter().filter(|attribute| attribute.is_property);
    let methods = definition.methods.iter().map(|method| &method.name);
    methods.chain(properties.map(|property| &property.name))
}
