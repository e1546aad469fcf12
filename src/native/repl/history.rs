//! The history file. Nothing that goes wrong with it stops the prompt.
//!
//! The editor reads it, but does not write it: it would empty the file first, and a full disk
//! would then leave only a part.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use rustyline::history::{FileHistory, History as _};
use rustyline::{Editor, Helper};

use crate::native::{files, signals};

pub const MAX_ENTRIES: usize = 5000;
/// So many more may pile up before the oldest are dropped, which makes that rare.
const SPARE_ENTRIES: usize = 500;
/// Under this line the editor expects an entry a line, with `\n` and `\\` for those characters.
const HEADER: &str = "#V2\n";

pub struct History(Option<PathBuf>);

impl History {
    pub fn open(editor: &mut Editor<impl Helper, FileHistory>) -> Self {
        let folder =
            etcetera::choose_base_strategy().ok().map(|base| base.data_dir().join("pepita"));
        let file = folder
            .filter(|folder| fs::create_dir_all(folder).is_ok())
            .map(|folder| folder.join("historial"));
        if let Some(file) = &file {
            if editor.load_history(file).is_err() {
                let _ = tidy(file);
                let _ = editor.clear_history().and_then(|()| editor.load_history(file));
            } else if editor.history().len() == MAX_ENTRIES {
                let _ = tidy(file);
            }
        }
        Self(file)
    }

    pub fn add(&self, editor: &mut Editor<impl Helper, FileHistory>, entry: &str) {
        if let (Ok(true), Some(file)) = (editor.add_history_entry(entry), &self.0) {
            let _until_it_is_whole = signals::postpone_end();
            let _ = append(file, entry);
        }
    }
}

/// The whole entry or none of it. Under the lock, two prompts keep each other's entries.
fn append(path: &Path, entry: &str) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.create(true).truncate(false).write(true).open(path)?;
    file.lock()?;
    let length = file.seek(SeekFrom::End(0))?;
    let header = if length == 0 { HEADER } else { "" };
    let line = entry.replace('\\', r"\\").replace('\n', r"\n");
    file.write_all(format!("{header}{line}\n").as_bytes()).or_else(|_| file.set_len(length))
}

/// Drops the oldest entries, and replaces the bytes that are not text, at which the editor stops.
fn tidy(path: &Path) -> anyhow::Result<()> {
    let bytes = files::read_bytes(path)?;
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    let entries: Vec<&str> = text.lines().skip(1).collect();
    if entries.len() > MAX_ENTRIES + SPARE_ENTRIES {
        text = format!("{HEADER}{}\n", entries[entries.len() - MAX_ENTRIES..].join("\n"));
    }
    if text.as_bytes() != bytes {
        files::write_atomically(path, text.as_bytes())?;
    }
    Ok(())
}
