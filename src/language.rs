//! Rhai as students meet it.
//!
//! Source goes through `syntax` (text to plain Rhai), Rhai's parser, and `tree` (the few nodes
//! whose meaning differs). Rhai then evaluates it, and every message goes through [`Object::send`].

mod errors;
mod imports;
mod interpreter;
mod library;
pub mod limits;
mod objects;
mod program;
mod syntax;
mod tree;
mod world;

pub use errors::{Answer, Cause, Problem, did_you_mean, nearest};
pub use imports::Imports;
pub use interpreter::Interpreter;
pub use library::{echo, messages_of, noun_of, nouns, number, position_in, whole};
pub use limits::Budget;
pub use objects::{Call, Callable, Kind, Message, Object, Sender, Signature, fold, loosely};
pub use syntax::{Draft, Lexeme, Source, scan};
pub use world::{Output, World, Writing};
