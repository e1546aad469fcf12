//! Each rule fires on its mistake, and not on the good code nearest to it.

mod certainties;
mod files;
mod habits;
mod names;
mod questions;
mod redefinitions;
mod rules;
mod style;

mod common;
