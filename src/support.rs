//! What every layer shares: files, styled text, the console, threads and Ctrl-C.

pub mod console;
pub mod files;
pub mod interrupt;
pub mod parallel;
pub mod table;
pub mod text;
