//! A program in a real pseudo-terminal, and the screen that its user would see.

// Each test file uses its own part of this.
#![allow(dead_code, clippy::unwrap_used)]

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{Parser, Screen};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const CTRL_C: &str = "\x03";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(10);

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    hung_up: bool,
}

impl Pty {
    /// Runs `pepita`. A size is columns and rows.
    pub fn spawn(args: &[&str], env: &[(&str, &str)], size: (u16, u16)) -> Self {
        let mut command = Self::command(env!("CARGO_BIN_EXE_pepita"), args);
        env.iter().for_each(|(name, value)| command.env(name, value));
        Self::run(command, size)
    }

    /// A command for [`Self::run`] that does not depend on the developer's own terminal.
    pub fn command(program: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.cwd(env!("CARGO_MANIFEST_DIR"));
        command.env("TERM", "xterm-256color");
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "RUST_BACKTRACE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(command: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() });
        let pair = pair.unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            input: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            parser: Parser::new(rows, cols, 0),
            hung_up: false,
        }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.write_all(bytes.as_ref()).unwrap();
        self.input.flush().unwrap();
    }

    pub fn resize(&mut self, (cols, rows): (u16, u16)) {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends the signal with this name, such as `TERM`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.pid());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Whether the terminal echoes and edits lines, as a shell expects to find it.
    #[cfg(unix)]
    pub fn is_cooked(&self) -> bool {
        let flags = self.master.get_termios().unwrap().local_flags;
        ["ECHO", "ICANON"].iter().all(|&wanted| flags.iter_names().any(|(name, _)| name == wanted))
    }

    /// As it was when the last wait ended.
    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait(&format!("{text:?}"), |pty| pty.screen().contents().contains(text));
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut holds: impl FnMut(&Screen) -> bool) {
        self.wait("the condition", |pty| holds(pty.screen()));
    }

    /// The exit code. By then the screen has all that the program wrote.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> u32 {
        // A Windows console stays open after its program has gone.
        self.wait("the exit", |pty| {
            (pty.hung_up || cfg!(windows)) && pty.child.try_wait().unwrap().is_some()
        });
        self.child.wait().unwrap().exit_code()
    }

    /// It ends with this code, and leaves the terminal as a shell expects to find it.
    #[cfg(unix)]
    #[track_caller]
    pub fn exits_restored(&mut self, code: u32) {
        assert_eq!(self.wait_for_exit(), code, "{}", self.screen().contents());
        assert!(
            !self.screen().alternate_screen() && !self.screen().hide_cursor() && self.is_cooked()
        );
    }

    #[track_caller]
    fn wait(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            let hopeless = self.hung_up && self.child.try_wait().unwrap().is_some() && !done(self);
            if hopeless || start.elapsed() > PATIENCE {
                panic!("gave up waiting for {what}. The screen:\n{}", self.screen().contents());
            }
            match self.output.recv_timeout(GLANCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => self.hung_up = true,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
