//! Walks over values: to compare them, show them, weigh them, free them, and say how they changed.
//!
//! Collections are shared and may hold themselves, so every walk here knows what it has already
//! seen, answers to the limits, and does not recurse without a bound.

pub mod changes;

pub mod collector;
pub mod showing;

pub mod comparing;
