//! The statements that some paths stand for, read from the disk.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::{files, reports};
use crate::host::delivery::{TRANSCRIPTS, has_ending};
use crate::text::decode;
use crate::transcript::{Options, Statement};

/// A statement, and the file as it was when it was read.
pub struct StatementFile {
    pub path: PathBuf,
    pub statement: Statement,
    /// With its own line ends.
    pub text: String,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
}

/// A file stands for itself, `nido` for `nido.md`, and a folder for the statements under it.
pub fn find(paths: &[PathBuf]) -> Vec<PathBuf> {
    let files_of = |path: &PathBuf| {
        if !path.is_dir() {
            let named = path.with_added_extension("md");
            return vec![if !path.exists() && named.is_file() { named } else { path.clone() }];
        }
        let mut found = files::descendants(path, TRANSCRIPTS, 16);
        // A page of feedback quotes sessions too.
        let folders: HashSet<&Path> = found.iter().map(|file| files::folder_of(file)).collect();
        let pages: HashSet<PathBuf> = folders.into_iter().flat_map(reports::files_in).collect();
        found.retain(|file| !pages.contains(file));
        found
    };
    let mut seen = HashSet::new();
    let is_new = |file: &PathBuf| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone()));
    paths.iter().flat_map(files_of).filter(is_new).collect()
}

impl StatementFile {
    /// The options that are `given` win over the statement's own.
    pub fn read(path: &Path, given: Options) -> Result<Self> {
        ensure!(
            !has_ending(path, &[".zip"]),
            "{0} no es un enunciado. Un zip de entregas se corrige con: pepita probar ENUNCIADO.md \
             --solucion {0}",
            path.display()
        );
        let bytes = files::read_bytes(path)?;
        let (text, encoding) = decode(path, &bytes)?;
        let statement = Statement::read(path, &text, given)?;
        Ok(Self { path: path.to_owned(), statement, text, bytes, encoding })
    }

    /// The script that it names, unless the `solutions` that were given are something else.
    pub fn own_script(&self, solutions: &[PathBuf]) -> Option<PathBuf> {
        let named = self.statement.options.solucion.as_ref()?;
        match solutions {
            [] => Some(named.clone()),
            [only] if only.canonicalize().ok() == named.canonicalize().ok() => Some(only.clone()),
            _ => None,
        }
    }

    /// Whether its folder is named after it, as in `nido/nido.md`.
    pub fn has_its_own_folder(&self) -> bool {
        let folder = files::folder_of(&self.path).canonicalize();
        folder.is_ok_and(|folder| folder.file_name() == self.path.file_stem())
    }

    /// Saves a new text in the file's own encoding, unless someone has saved the file since.
    pub fn rewrite(&self, text: &str) -> Result<()> {
        let mark = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let bytes = [&self.bytes[..mark], &encode(text, self.encoding)].concat();
        ensure!(
            files::read_bytes(&self.path)? == self.bytes,
            "{} cambió mientras se probaba, y no se tocó: hay que repetir el comando",
            self.path.display()
        );
        files::write_atomically(&self.path, &bytes)
    }
}

/// `encoding_rs` reads UTF-16 but does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_8 {
        return text.as_bytes().to_vec();
    }
    text.encode_utf16()
        .flat_map(if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes })
        .collect()
}
