//! Each rule fires on its mistake, and not on the good code nearest to it.

mod files;
mod questions;
mod rules;

mod common;
