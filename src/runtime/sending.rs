//! The one path by which a message reaches its receiver: find the method, and run it.

mod asking;
mod selector;

mod cache;

pub use asking::{send, wrong_answer};
pub use cache::Cache;
pub use selector::{Selector, Use};
