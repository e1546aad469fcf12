//! What every layer shares: files, styled text and Ctrl-C.

pub mod files;
pub mod interrupt;
pub mod text;
