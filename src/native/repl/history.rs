//! The history file. Nothing that goes wrong with it stops the prompt.

use std::fs;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use rustyline::history::FileHistory;
use rustyline::{Editor, Helper};

use crate::native::{files, signals};

pub const MAX_ENTRIES: usize = 5000;

pub struct History(Option<PathBuf>);

impl History {
    pub fn open(editor: &mut Editor<impl Helper, FileHistory>) -> Self {
        let folder =
            etcetera::choose_base_strategy().ok().map(|base| base.data_dir().join("pepita"));
        let file = folder
            .filter(|folder| fs::create_dir_all(folder).is_ok())
            .map(|folder| folder.join("historial"));
        // The editor can neither load nor extend a file with a bad byte, so such bytes are
        // replaced.
        if let Some(file) = &file
            && editor.load_history(file).is_err()
            && let Ok(bytes) = files::read_bytes(file)
        {
            let _ = files::write_atomically(file, String::from_utf8_lossy(&bytes).as_bytes());
            let _ = editor.clear_history().and_then(|()| editor.load_history(file));
        }
        Self(file)
    }

    /// Appends at once, under the editor's lock, so two prompts keep each other's entries.
    pub fn add(&self, editor: &mut Editor<impl Helper, FileHistory>, entry: &str) {
        if editor.add_history_entry(entry).is_ok()
            && let Some(file) = &self.0
        {
            let _until_it_is_whole = signals::postpone_end();
            let _ = editor.append_history(file);
        }
    }
}
