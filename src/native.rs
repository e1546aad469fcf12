//! The program on a computer: arguments, the terminal, files, processes and threads.

#![allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

pub mod cli;

pub mod repl;
pub mod terminal;

pub mod grading;
pub mod package;
pub mod statements;
mod stock;

pub mod deliveries;

pub mod reports;
pub mod system;

pub mod console;
pub mod files;
mod paint;
pub mod parallel;
pub mod signals;
mod wrapping;
