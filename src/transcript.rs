//! Sessions written down in text: reading them, checking them and bringing them up to date.
//!
//! [`Statement::read`] finds the cases in a text, and [`check`] runs one. It all works on what is
//! already in memory.

pub mod exercises;
mod updating;

mod checking;
mod entries;
mod policy;
mod statement;

mod answers;
mod markdown;
mod objects;
mod options;
mod points;
mod reader;

pub use checking::{Failure, Reported, Rigour, Slip, check};
pub use entries::Entries;
pub use markdown::parser;
pub use options::Options;
pub use points::points_in;
pub use reader::{Line, Reader};
pub use statement::{Case, Entry, HandPart, Statement};
pub use updating::update;
