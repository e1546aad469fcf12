//! What an actor's answers depend on, so that the chart knows when to ask again.

use crate::runtime::{Class, Input};

/// The attributes from which these messages calculate their answers. While those hold the same
/// values, and none is a reference, the answers are the same. `None` if the code does not show it.
pub fn slots_behind(class: &Class, messages: &[&str]) -> Option<Vec<usize>> {
    let method = |name, arity| class.family.method(name, arity).map(|(number, _)| number);
    let mut methods: Vec<usize> = messages.iter().filter_map(|name| method(name, 0)).collect();
    let (mut slots, mut done) = (Vec::new(), 0);
    while let Some(&next) = methods.get(done) {
        done += 1;
        for input in class.methods[next].inputs.as_ref()? {
            match input {
                Input::Attribute(name) => slots.push(class.family.attribute(name)?.0),
                Input::Message(name, arity) => {
                    let sent = method(name, *arity)?;
                    if !methods.contains(&sent) {
                        methods.push(sent);
                    }
                }
                Input::Constant(it) if it.borrow().as_ref()?.is_reference() => return None,
                Input::Function(own) if !own.borrow().is_empty() => return None,
                Input::Constant(_) | Input::Function(_) => {}
            }
        }
    }
    Some(slots)
}
