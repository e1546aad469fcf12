//! The evaluator. It goes through the tree once, and turns each piece into a Rust closure that does
//! what the piece says. Running a program is then only calling those closures, which already know
//! in which slot each variable is.
//!
//! `expressions.rs` is the place to start: it has one line for each kind of expression. Each of the
//! other files gives the [`Compiler`](compiler::Compiler) its methods for one part of the language.

mod expressions;
mod imports;

mod program;

mod assignments;
mod calls;
mod catching;
mod flow;
mod loops;
mod operators;
mod sends;

mod definitions;
mod elements;

mod routines;
mod variables;

mod inputs;

mod compiler;

mod node;

mod attribute;

mod site;

pub use program::run;
pub use site::{Author, Unit};
