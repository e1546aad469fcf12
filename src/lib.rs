//! Three course statements as objects behind a `>>>` prompt.
//!
//! Each module imports only from the rows below its own: see `docs/architecture.md`.

pub mod terminal;

pub mod render;

pub mod domain;
pub mod support;
