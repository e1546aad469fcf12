//! Advice on design, from reading the code without running it.
//!
//! A survey lays the trees out flat and notes who inherits from whom. Each of the rules is
//! then a short question about one piece of code. Wrong advice costs trust, so a rule that cannot
//! be sure says nothing.

mod files;
mod questions;

mod rules;

mod calculations;
mod survey;

mod body;
mod roster;

mod report;
mod surroundings;

pub use files::review_files;
pub use questions::{inherits, uses};
pub use report::Advice;
pub use rules::review;
pub use surroundings::{Statement, Surroundings};
