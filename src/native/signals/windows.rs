//! Console events on Windows, which calls the handler on a thread of its own.

#![allow(unsafe_code, reason = "a console handler cannot be installed without it")]

use std::sync::OnceLock;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

static ENDS_NOW: OnceLock<fn(bool) -> bool> = OnceLock::new();

/// `ends_now` is told whether the event is Ctrl-C.
pub fn catch(ends_now: fn(bool) -> bool) {
    let _ = ENDS_NOW.set(ends_now);
    // SAFETY: the handler is a plain function, which outlives every call to it.
    unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
}

/// Answering false lets Windows end the process.
extern "system" fn handle(event: u32) -> BOOL {
    let is_ctrl_c = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    if ENDS_NOW.get().is_some_and(|ends_now| ends_now(is_ctrl_c)) {
        return false.into();
    }
    if is_ctrl_c {
        return true.into();
    }
    // The window is closing. Windows ends the process when this returns, or after five seconds,
    // so not returning is what gives a game the time to be saved.
    loop {
        std::thread::park();
    }
}
