//! What Ctrl-C and requests to end (SIGTERM, SIGHUP, closing the window) do to the process.
//!
//! Each of them raises the [`interrupt`] flag. A request to end also ends the process, but not
//! while a file is half written or a game has the screen: such work holds a [`Postponement`].

#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(windows, path = "signals/windows.rs")]
mod platform;

use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;
use std::{process, thread};

#[cfg(unix)]
pub use platform::restore_terminal_at_the_end;

use crate::host::interrupt;

pub const EXIT_CODE: u8 = 130;

static CTRL_C_ONLY_INTERRUPTS: AtomicBool = AtomicBool::new(false);
static END_REQUESTED: AtomicBool = AtomicBool::new(false);
static IS_DEAF: AtomicBool = AtomicBool::new(false);
static POSTPONEMENTS: AtomicUsize = AtomicUsize::new(0);

/// From now on Ctrl-C raises the flag and no longer ends the process.
pub fn listen() {
    CTRL_C_ONLY_INTERRUPTS.store(true, SeqCst);
    catch();
}

/// As [`listen`], for a command that Ctrl-C ends. It gets a moment to stop by itself, and is then
/// ended from another thread, because one that is waiting for input never looks at the flag.
pub fn listen_or_exit() {
    const MOMENT: Duration = Duration::from_millis(250);
    let watchman = thread::Builder::new().stack_size(64 << 10).spawn(|| {
        while !interrupt::requested() {
            thread::sleep(MOMENT);
        }
        thread::sleep(MOMENT);
        if request_end() {
            exit();
        }
    });
    if watchman.is_ok() {
        listen();
    }
}

/// While one exists, a request to end waits. The process ends when the last one is dropped.
#[must_use]
pub struct Postponement(());

pub fn postpone_end() -> Postponement {
    catch();
    if POSTPONEMENTS.fetch_add(1, SeqCst) == 0 && END_REQUESTED.load(SeqCst) {
        // Another thread is already ending the process, so it is too late to begin anything.
        exit();
    }
    Postponement(())
}

impl Drop for Postponement {
    fn drop(&mut self) {
        if POSTPONEMENTS.fetch_sub(1, SeqCst) == 1 && END_REQUESTED.load(SeqCst) {
            exit();
        }
    }
}

/// Does some work with the [`interrupt`] flag down, whatever signals come. Afterwards the flag is
/// as it was before.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _until_it_is_done = postpone_end();
    IS_DEAF.store(true, SeqCst);
    let was_interrupted = interrupt::requested();
    interrupt::clear();
    let outcome = work();
    IS_DEAF.store(false, SeqCst);
    if was_interrupted {
        interrupt::request();
    }
    outcome
}

fn catch() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| platform::catch(ends_now));
}

/// This runs inside a signal handler, where it may touch nothing but atomics.
fn ends_now(is_ctrl_c: bool) -> bool {
    if !IS_DEAF.load(SeqCst) {
        interrupt::request();
    }
    !(is_ctrl_c && CTRL_C_ONLY_INTERRUPTS.load(SeqCst)) && request_end()
}

/// Answers whether the process may end now, which it may when nothing has postponed that.
fn request_end() -> bool {
    END_REQUESTED.store(true, SeqCst);
    POSTPONEMENTS.load(SeqCst) == 0
}

fn exit() -> ! {
    process::exit(EXIT_CODE.into())
}
