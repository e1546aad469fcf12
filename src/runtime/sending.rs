//! The one path by which a message reaches its receiver: find the method, and run it.

mod asking;
mod selector;

mod cache;
mod usage;

pub use cache::Cache;
pub use selector::Selector;
pub use usage::Use;
