//! Standard error, silenced during a game: ALSA and JACK write their complaints straight to it.

pub use platform::Silence;

#[cfg(unix)]
mod platform {
    use std::fs::File;
    use std::io::stderr;
    use std::os::fd::{AsFd, OwnedFd};

    use rustix::stdio::dup2_stderr;

    /// It lasts until it is dropped.
    pub struct Silence {
        original: OwnedFd,
    }

    impl Silence {
        pub fn begin() -> Option<Self> {
            let original = stderr().as_fd().try_clone_to_owned().ok()?;
            dup2_stderr(File::options().write(true).open("/dev/null").ok()?).ok()?;
            Some(Self { original })
        }
    }

    impl Drop for Silence {
        fn drop(&mut self) {
            let _ = dup2_stderr(&self.original);
        }
    }
}

#[cfg(not(unix))]
mod platform {
    pub struct Silence;

    impl Silence {
        pub fn begin() -> Option<Self> {
            Some(Self)
        }
    }
}
