//! The engine inside a web page.
//!
//! The page, whose own code is in `web/page`, sends a request as JSON and gets an answer as JSON.
//! It runs several copies of this module: see `docs/architecture.md`.

mod requests;

mod stepping;

mod checking;
mod console;
mod games;
mod testing;
mod transfer;
mod typing;

mod bundled;
mod diagram;
mod project;
mod statement;

mod host;
mod prose;

mod browser;
mod protocol;
