//! Signals on Unix. They are answered inside the handler, because a thread would never get its
//! turn in a job that is killed while Ctrl-Z has it stopped.

#![allow(unsafe_code, reason = "a signal handler cannot be installed without it")]

use std::ffi::c_int;
use std::sync::OnceLock;

use rustix::process::getpgrp;
use rustix::stdio::{stdin, stdout};
use rustix::termios::{OptionalActions, Termios, isatty, tcgetattr, tcgetpgrp, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::low_level::{emulate_default_handler, register};

/// The terminal's settings before the line editor changed them.
static TERMINAL: OnceLock<Termios> = OnceLock::new();

/// `ends_now` is told whether the signal is Ctrl-C. One that cannot be caught keeps its meaning.
pub fn catch(ends_now: fn(bool) -> bool) {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        let handler = move || {
            if ends_now(signal == SIGINT) {
                restore_terminal();
                let _ = emulate_default_handler(signal);
            }
        };
        if signal == SIGINT || !is_ignored(signal) {
            // SAFETY: the handler uses only atomics and system calls that are async-signal-safe.
            let _ = unsafe { register(signal, handler) };
        }
    }
    // A write past `ulimit -f` then fails as on a full disk, instead of killing the process.
    // SAFETY: the handler does nothing.
    let _ = unsafe { register(SIGXFSZ, || ()) };
}

/// Whether the process was started with the signal ignored, as SIGHUP is under `nohup`.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only reads the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// If a signal ends the process, the terminal is left as it is now.
pub fn restore_terminal_at_the_end() {
    if let Ok(settings) = tcgetattr(stdin()) {
        let _ = TERMINAL.set(settings);
    }
}

fn restore_terminal() {
    const STOP_BRACKETING_PASTES: &[u8] = b"\x1b[?2004l\n";
    let Some(settings) = TERMINAL.get() else { return };
    // After Ctrl-Z the terminal is the shell's again.
    if tcgetpgrp(stdin()).is_ok_and(|owner| owner != getpgrp()) {
        return;
    }
    let _ = tcsetattr(stdin(), OptionalActions::Now, settings);
    if isatty(stdout()) {
        let _ = rustix::io::write(stdout(), STOP_BRACKETING_PASTES);
    }
}
