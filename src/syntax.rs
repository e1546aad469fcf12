//! From source to one tree, with spans and resolved names.
//!
//! Rhai's tokenizer cuts the text into tokens, and our parser reads all of Rhai's grammar plus
//! objects and classes. Running, errors, completion and advice all read the tree that it makes.

mod draft;
mod family;
mod parser;
mod slips;

mod brackets;
mod errors;
pub mod foreign;
pub mod keywords;
mod letters;
mod scanner;
mod scopes;
mod signature;
mod walk;

mod tree;
mod types;

pub use draft::{Draft, code_to_watch};
pub use family::{ERROR_CLASS, Family, Field, Members, Method};
pub use parser::{Unfinished, parse, parse_unfinished};
pub use scanner::{Lexeme, RESERVED_FUNCTIONS, scan};
pub use signature::{Effect, Signature};
pub use slips::{Slip, slip};
pub use tree::*;
pub use types::Type;
