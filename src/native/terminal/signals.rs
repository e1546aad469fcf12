//! Requests to end, as a flag, so that the terminal can be restored and the game saved.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

pub struct Signals(Arc<AtomicBool>);

impl Signals {
    /// They stay caught afterwards: a closing window can send a second one during the save.
    pub fn catch() -> io::Result<Self> {
        let arrived = Arc::default();
        for &signal in TERM_SIGNALS {
            flag::register(signal, Arc::clone(&arrived))?;
        }
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGHUP, Arc::clone(&arrived))?;
        Ok(Self(arrived))
    }

    pub fn arrived(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
