//! What there is to offer at the prompt. Under `--rhai` that is only what we lend to Rhai.

use crate::runtime::{Language, Value, World};
use crate::syntax::Signature;

pub fn is_rhai(world: &World) -> bool {
    world.language.get() == Language::PlainRhai
}

pub fn has_command(world: &World, name: &str) -> bool {
    // These read code, or play it again, as our language.
    !is_rhai(world) || !matches!(name, "pasos" | "revisar" | "usa" | "hereda" | "guardar" | "jugar")
}

pub fn functions(world: &World) -> Vec<Signature> {
    if is_rhai(world) {
        world.functions.get().map(Value::methods).unwrap_or_default()
    } else {
        world.function_signatures()
    }
}
