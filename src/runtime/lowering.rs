//! Our tree, turned into Rhai's.
//!
//! Each statement of the top level and each loop becomes one of Rhai's statements, and variables
//! live in Rhai's scope. Whatever means something else here, or has to be fast, becomes a
//! [`Node`]: a Rust closure that Rhai runs as a piece of custom syntax, and that runs the nodes
//! inside it directly.
//!
//! Each file adds to [`Lowering`](state::Lowering) the methods for one part of the language.
//!
//! [`Node`]: super::heap::Node

mod expressions;
mod program;

mod assignments;
mod chains;
mod definitions;
mod flow;
mod operators;

mod sends;

mod fallback;
mod names;

mod calls;

mod locations;
mod state;

mod bridge;
mod site;

pub use bridge::register_nodes;
pub use program::run;
pub use site::{Author, Unit};
