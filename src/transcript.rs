//! Sessions written down in text: reading them, checking them and grading a class with them.

mod cases;
mod checking;
mod entries;
mod grading;
mod reader;
pub mod report;
mod updating;

pub use cases::{Case, find_cases, transcripts_in};
pub use checking::{Failure, check};
pub use entries::Entries;
pub use grading::{Graded, Task, WORKER_COMMAND, grade, work};
pub use updating::update;
