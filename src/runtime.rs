//! Running a program. Rhai's engine runs it, and holds its values and its variables.
//!
//! `lowering` turns our tree into Rhai's, with nodes of ours wherever the language differs from
//! Rhai. The rest is what those nodes work with, from the top row down.

mod interpreter;

mod lowering;

mod classes;
mod dispatch;

mod library;

mod arguments;
mod operations;

mod errors;
mod standard;

mod inspection;

mod items;

mod value;

mod builtin;

mod message;

mod world;

mod namespace;

mod heap;

mod failure;
mod numbers;
mod signature;

pub use arguments::wrong_answer;
pub use builtin::{Kind, State, Undoable};
pub use failure::{Answer, NoAnswer, with_note};
pub use heap::{Changes, Class, Closure};
pub use inspection::comparing::as_text;
pub use inspection::showing::{echo, echo_with};
pub use interpreter::{Author, Interpreter};
pub use items::Items;
pub use library::{is_for_every_value, is_in_library, messages_of};
pub use message::{Call, Caller, Message, Role};
pub use numbers::{as_number, number, whole};
pub use operations::access::get as element_of;
pub use signature::Signature;
pub use value::{Value, noun_of, nouns};
pub use world::{Defined, Output, World, Writing};

#[cfg(test)]
mod tests;
