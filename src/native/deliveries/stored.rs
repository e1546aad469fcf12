//! The files in a folder or in a zip, listed alike. Nothing is read until it is asked for.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use zip::{CompressionMethod, ZipArchive};

use super::names::legible;
use super::repeated;
use crate::host::delivery::REPEATED;
use crate::native::files::is_hidden;

/// How much of a zip may be read to learn what it holds: enough for about 100,000 files.
const MAX_INDEX_BYTES: u64 = 16 << 20;
const DAMAGED: &str = "está dañado, o no es un zip";

#[derive(Clone)]
pub struct StoredFile {
    /// The folders that lead to it, and its name. They are bytes, in any encoding.
    pub path: Vec<Vec<u8>>,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Folder,
    Disk(PathBuf),
    Zip(Arc<Mutex<ZipArchive<LimitedReader>>>, usize),
    /// Its zip has another file of the same name.
    Repeated,
}

impl StoredFile {
    pub fn on_disk(name: &[u8], path: &Path) -> Self {
        let origin = if path.is_dir() { Origin::Folder } else { Origin::Disk(path.to_owned()) };
        Self { path: vec![name.to_vec()], origin }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.origin, Origin::Folder)
    }

    pub fn name(&self) -> String {
        legible(&self.path.join(&b'/'))
    }

    /// Takes its size out of `allowance`. `None` if that is not enough.
    pub fn read(&self, allowance: &mut u64) -> Result<Option<Vec<u8>>> {
        let mut take = |size: u64, source: &mut dyn Read, failure: &'static str| {
            let Some(left) = allowance.checked_sub(size) else { return Ok(None) };
            *allowance = left;
            // A zip may lie about a size, so no more than that is read.
            let mut bytes = Vec::new();
            let read = source.take(size + 1).read_to_end(&mut bytes);
            ensure!(read.is_ok_and(|read| read as u64 <= size), failure);
            Ok(Some(bytes))
        };
        match &self.origin {
            Origin::Folder => bail!("es una carpeta"),
            Origin::Repeated => bail!(REPEATED),
            Origin::Disk(path) => {
                let mut file = open(path)?;
                take(file.metadata().map_or(0, |file| file.len()), &mut file, "falló el disco")
            }
            Origin::Zip(archive, index) => {
                let mut archive = archive.lock().ok().context(DAMAGED)?;
                let entry = archive.by_index_data(*index).ok().context(DAMAGED)?;
                ensure!(!entry.encrypted(), "tiene contraseña");
                ensure!(
                    [CompressionMethod::STORE, CompressionMethod::DEFLATE]
                        .contains(&entry.compression()),
                    "usa una compresión poco común; hay que volver a comprimirlo"
                );
                let mut file = archive.by_index(*index).ok().context("está dañado")?;
                take(file.size().max(file.compressed_size()), &mut file, "está dañado")
            }
        }
    }

    /// What it holds, being a zip. One inside another is read whole, out of `allowance`.
    pub fn unzip(&self, allowance: &mut u64) -> Result<Vec<Self>> {
        let source: Box<dyn Seekable> = match &self.origin {
            Origin::Disk(path) => Box::new(BufReader::new(open(path)?)),
            _ => Box::new(Cursor::new(self.read(allowance)?.context("es demasiado grande")?)),
        };
        let ration = Arc::new(AtomicU64::new(MAX_INDEX_BYTES));
        let archive = ZipArchive::new(LimitedReader { source, left: ration.clone() });
        let is_spent = ration.swap(u64::MAX, Relaxed) == 0;
        let mut archive = archive.ok().context(if is_spent {
            "está dañado, o tiene demasiados archivos"
        } else {
            DAMAGED
        })?;
        let mut repeated = HashSet::new();
        if archive.has_duplicate_names() {
            (archive, repeated) = with_repeated(archive).context(DAMAGED)?;
        }
        let names: Vec<Vec<u8>> = archive.file_names_raw().map(<[u8]>::to_vec).collect();
        let archive = Arc::new(Mutex::new(archive));
        let stored = names.iter().enumerate().map(|(index, name)| {
            let parts = name.split(|byte| b"/\\".contains(byte));
            let is_folder = name.ends_with(b"/") || name.ends_with(b"\\");
            Self {
                path: parts
                    .filter(|part| !matches!(part, [] | [b'.'] | [b'.', b'.']))
                    .map(<[u8]>::to_vec)
                    .collect(),
                origin: if is_folder {
                    Origin::Folder
                } else if repeated.contains(&index) {
                    Origin::Repeated
                } else {
                    Origin::Zip(archive.clone(), index)
                },
            }
        });
        let is_visible = |it: &Self| !it.path.is_empty() && !it.path.iter().any(|it| is_hidden(it));
        Ok(stored.filter(is_visible).collect())
    }
}

/// The same zip, and the positions of the files that hide a different one of the same name.
fn with_repeated(
    archive: ZipArchive<LimitedReader>,
) -> Option<(ZipArchive<LimitedReader>, HashSet<usize>)> {
    let (start, mut source) = (archive.central_directory_start(), archive.into_inner());
    let headers = repeated::conflicting(&mut source, start).ok()?;
    let archive = ZipArchive::new(source).ok()?;
    let is_repeated = |index: &usize| {
        archive.by_index_data(*index).is_ok_and(|it| headers.contains(&it.central_header_start()))
    };
    let repeated = (0..archive.len()).filter(is_repeated).collect();
    Some((archive, repeated))
}

/// The first `most` files and folders under a folder, the nearest first. A link counts only if it
/// leads to a file in there.
pub fn under(top: &Path, most: usize) -> Vec<StoredFile> {
    let real_top = top.canonicalize().unwrap_or_default();
    let (mut found, mut waiting) = (Vec::new(), VecDeque::from([(top.to_owned(), Vec::new())]));
    while let Some((folder, above)) = waiting.pop_front().filter(|_| found.len() < most) {
        let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (name, path) = (entry.file_name().into_encoded_bytes(), entry.path());
            let leads_inside =
                || path.is_file() && path.canonicalize().is_ok_and(|to| to.starts_with(&real_top));
            if is_hidden(&name) || path.is_symlink() && !leads_inside() {
                continue;
            }
            let mut stored = StoredFile::on_disk(&name, &path);
            stored.path.splice(..0, above.clone());
            waiting.extend(stored.is_folder().then(|| (path, stored.path.clone())));
            found.push(stored);
        }
    }
    found.truncate(most);
    found
}

/// Opening a pipe would wait for ever.
fn open(path: &Path) -> Result<File> {
    ensure!(path.is_file(), "no es un archivo");
    File::open(path).ok().context("no hay permiso")
}

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// Fails once it has given `left` bytes.
struct LimitedReader {
    source: Box<dyn Seekable>,
    left: Arc<AtomicU64>,
}

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.left.load(Relaxed);
        if left == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let read = self.source.read(buffer)?;
        self.left.store(left.saturating_sub(read as u64), Relaxed);
        Ok(read)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.source.seek(position)
    }
}
