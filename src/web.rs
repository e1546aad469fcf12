//! The engine inside a web page.
//!
//! The page, whose own code is in `web/page`, sends a request as JSON and gets an answer as JSON.
//! It runs several copies of this module: one reads text as it is typed, one in a worker holds the
//! student's world, and one more checks an exercise. See `docs/page.md`.

mod requests;

mod bundled;
mod checking;
mod games;
mod transfer;
mod typing;

mod console;

mod statement;

mod host;
mod prose;

mod browser;
