//! Sessions written down in text: reading them, checking them and marking a student with them.
//!
//! [`Statement::read`] finds the cases in a text, [`check`] runs one, and [`grade`] runs them all
//! against a student's program. It all works on what is already in memory.

pub mod exercises;
pub mod feedback;
pub mod report;
mod updating;

mod advising;
mod grading;
mod trials;

mod graded;

mod checking;
mod entries;
mod statement;

mod answers;
mod markdown;
mod options;
mod reader;

pub use advising::advise;
pub use checking::{Failure, Rigour, check};
pub use entries::Entries;
pub use graded::{Graded, Note};
pub use grading::grade;
pub use options::Options;
pub use statement::{Case, Entry, Statement};
pub use updating::{Update, update};
