//! The nodes of Rhai's syntax tree whose meaning differs here, and the pass that puts them in.

mod chain;
mod node;
mod rewriting;
mod routine;
mod send;
mod variables;

pub use node::register_nodes;
pub use rewriting::Rewriting;
pub use routine::Routine;
pub use variables::resolve_variable;
