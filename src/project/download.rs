//! The page's download: a zip with the statement, the student's files in their folders, and a
//! label that says what it is and whose.
//!
//! It is the one zip that `--solucion` takes as a student, and not as a class.

use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::stored::Stored;
use crate::host::Files;
use crate::host::delivery::Delivery;
use crate::text::decode;

pub const LABEL: &str = "proyecto-pepita.json";
const FORMAT: u32 = 1;
const MAX_LABEL_BYTES: u64 = 1 << 16;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    formato: u32,
    /// Their paths in the zip. The teacher grades with their own.
    pub enunciados: Vec<String>,
    pub estudiante: Option<String>,
    /// The files that the student made or changed. The rest are as they came with the statement.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub propios: Vec<String>,
}

impl Label {
    pub fn new(statements: Vec<String>, student: Option<String>) -> Self {
        Self { formato: FORMAT, enunciados: statements, estudiante: student, propios: Vec::new() }
    }

    /// The one among the things at the top of a zip or a folder. A damaged one names nobody.
    pub fn among(things: &[Stored]) -> Option<Self> {
        let label = things.iter().find(|thing| thing.name == LABEL)?;
        let read = || -> Option<Self> {
            let bytes = label.read(&mut { MAX_LABEL_BYTES }).ok()??;
            serde_json::from_str(&decode(LABEL.as_ref(), &bytes).ok()?.0).ok()
        };
        Some(read().unwrap_or_default())
    }

    /// The one in a student's files, at any depth.
    pub fn in_files(files: &Delivery) -> Option<Self> {
        let path = files.paths().find(|path| path.ends_with(LABEL))?;
        serde_json::from_str(&files.read_text(&path).ok()?).ok()
    }

    pub fn student(&self) -> Option<&str> {
        self.estudiante.as_deref().map(str::trim).filter(|name| !name.is_empty())
    }
}

/// `files` has the statements too.
pub fn write(label: &Label, files: &Delivery) -> Result<Vec<u8>> {
    let mut entries = vec![(LABEL.to_owned(), serde_json::to_vec_pretty(label)?)];
    for path in files.paths().filter(|path| path.as_os_str() != LABEL) {
        entries.push((path.display().to_string(), files.read(&path)?));
    }
    zipped(entries.iter().map(|(name, bytes)| (name.clone(), &bytes[..])))
}

/// The same files always give the same bytes. Texts are small and pictures are compressed already,
/// so they go as they are.
pub fn zipped<'a>(files: impl Iterator<Item = (String, &'a [u8])>) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::STORE);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(&name, options).ok().with_context(|| format!("{name} no cabe en un zip"))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish().ok().context("los archivos no caben en un zip")?.into_inner())
}
