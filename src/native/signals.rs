//! What Ctrl-C does to the process.

use crate::host::interrupt::request;

pub const EXIT_CODE: u8 = 130;

/// From now on Ctrl-C raises the flag and no longer ends the process.
pub fn listen() {
    // This fails only where Ctrl-C cannot be caught, and then it keeps its usual meaning.
    let _ = ctrlc::set_handler(request);
}

/// As [`listen`], for a command that Ctrl-C ends: one that is waiting for input never looks.
pub fn listen_or_exit() {
    let _ = ctrlc::set_handler(|| {
        request();
        std::thread::sleep(std::time::Duration::from_millis(250));
        std::process::exit(EXIT_CODE.into());
    });
}
