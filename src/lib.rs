//! Three course statements as objects behind a `>>>` prompt.
//!
//! Each module imports only from the rows below its own: see `docs/architecture.md`.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

#[cfg(not(target_family = "wasm"))]
pub mod native;
#[cfg(target_family = "wasm")]
mod web;

pub mod project;
pub mod wollok;

pub mod arena;
pub mod live;
pub mod transcript;

pub mod session;

pub mod catalog;

pub mod render;
pub mod runtime;

pub mod advice;

pub mod diagnostics;

pub mod syntax;

pub mod domain;
pub mod host;
pub mod scene;

mod graph;
pub mod number;
pub mod text;

#[cfg(not(target_family = "wasm"))]
pub use native::package::PepitaPackage;
