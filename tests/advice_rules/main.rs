//! Each rule fires on its mistake, and not on the good code nearest to it.
#![cfg(test)]

mod certainties;
mod files;
mod habits;
mod names;
mod questions;
mod redefinitions;
mod rules;
mod style;

mod common;
