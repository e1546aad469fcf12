//! Ctrl-C as a flag, which long work checks so that it can stop at a clean point.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C raises the flag and no longer ends the process.
pub fn listen() {
    // This fails when already listening, or where Ctrl-C cannot be caught: neither needs a fix.
    let _ = ctrlc::set_handler(request);
}

pub fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub fn clear() {
    REQUESTED.store(false, Ordering::Relaxed);
}
