//! The files in a folder or in a zip, listed alike. Nothing is read until it is asked for.
//!
//! This is the one reader of zips, for the command and for the page.

mod repeated;

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use oem_cp::code_table::DECODING_TABLE_CP850;
use zip::{CompressionMethod, ZipArchive};

use crate::host::delivery::{REPEATED, has_ending, is_clutter};
use crate::text::clean;

/// How much of a zip may be read to learn what it holds: enough for about 100,000 files.
const MAX_INDEX_BYTES: u64 = 16 << 20;
/// The folders past this many become part of a file's name.
const MAX_DEPTH: usize = 50;
const DAMAGED: &str = "está dañado, o no es un zip";

/// A file or a folder. A clone shares it.
#[derive(Clone)]
pub struct Stored {
    pub name: String,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Disk(Arc<dyn Disk>),

    Folder(Arc<[Stored]>),
    Zip(Arc<Mutex<ZipArchive<LimitedReader>>>, usize),
    Unreadable(&'static str),
}

/// A file or a folder that the host has.
pub trait Disk: Send + Sync {
    fn is_folder(&self) -> bool;

    fn children(&self) -> Result<Vec<Stored>>;

    /// The file, and its size.
    fn open(&self) -> Result<(Box<dyn Seekable>, u64)>;
}

pub trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

impl Stored {
    pub fn on_disk(name: String, file: impl Disk + 'static) -> Self {
        Self { name, origin: Origin::Disk(Arc::new(file)) }
    }

    pub fn folder(name: String, children: Vec<Self>) -> Self {
        Self { name, origin: Origin::Folder(children.into()) }
    }

    pub fn unreadable(name: String, why: &'static str) -> Self {
        Self { name, origin: Origin::Unreadable(why) }
    }

    pub fn renamed(&self, name: &str) -> Self {
        Self { name: name.to_owned(), origin: self.origin.clone() }
    }

    pub fn is_folder(&self) -> bool {
        match &self.origin {
            Origin::Disk(file) => file.is_folder(),
            origin => matches!(origin, Origin::Folder(_)),
        }
    }

    pub fn is_zip(&self) -> bool {
        has_ending(&self.name, &[".zip"]) && !self.is_folder()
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
            Origin::Folder(_) => bail!("es una carpeta"),
            Origin::Unreadable(why) => bail!(*why),

            Origin::Disk(file) => {
                let (mut file, size) = file.open()?;
                take(size, &mut file, "falló el disco")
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

    /// What it holds, being a folder or a zip, without what systems and editors hide there. A zip
    /// inside another is read whole, out of `allowance`.
    pub fn inside(&self, allowance: &mut u64) -> Result<Vec<Self>> {
        let mut children = match &self.origin {
            Origin::Folder(children) => children.to_vec(),
            Origin::Disk(folder) if folder.is_folder() => folder.children()?,
            Origin::Disk(file) => unzip(file.open()?.0)?,

            _ => {
                unzip(Box::new(Cursor::new(self.read(allowance)?.context("es demasiado grande")?)))?
            }
        };
        children.retain(|child| !is_clutter(&child.name));
        Ok(children)
    }
}

/// Windows in Spanish spells a zip's names in code page 850.
pub fn legible(name: &[u8]) -> String {
    match str::from_utf8(name) {
        Ok(name) => clean(name),
        Err(_) => oem_cp::decode_string_complete_table(name, &DECODING_TABLE_CP850),
    }
}

fn unzip(source: Box<dyn Seekable>) -> Result<Vec<Stored>> {
    let ration = Arc::new(AtomicU64::new(MAX_INDEX_BYTES));
    let archive = ZipArchive::new(LimitedReader { source, left: ration.clone() });
    let is_spent = ration.swap(u64::MAX, Relaxed) == 0;
    let why = if is_spent { "está dañado, o tiene demasiados archivos" } else { DAMAGED };
    let (mut archive, mut repeated) = (archive.ok().context(why)?, HashSet::new());
    if archive.has_duplicate_names() {
        (archive, repeated) = with_repeated(archive).context(DAMAGED)?;
    }
    let names: Vec<String> = archive.file_names_raw().map(legible).collect();
    let (archive, mut top) = (Arc::new(Mutex::new(archive)), Tree::default());
    for (index, name) in names.iter().enumerate() {
        let mut parts: Vec<&str> = name.splitn(MAX_DEPTH, ['/', '\\']).collect();
        let file = parts.pop().unwrap_or_default().to_owned();
        let mut folder = &mut top;
        for part in parts.into_iter().filter(|part| !matches!(*part, "" | "." | "..")) {
            folder = folder.folders.entry(part.to_owned()).or_default();
        }
        if repeated.contains(&index) {
            folder.files.push(Stored::unreadable(file, REPEATED));
        } else if !file.is_empty() {
            folder.files.push(Stored { name: file, origin: Origin::Zip(archive.clone(), index) });
        }
    }
    Ok(top.into_children())
}

#[derive(Default)]
struct Tree {
    folders: BTreeMap<String, Tree>,
    files: Vec<Stored>,
}

impl Tree {
    fn into_children(self) -> Vec<Stored> {
        let folders = self.folders.into_iter();
        let folders = folders.map(|(name, tree)| Stored::folder(name, tree.into_children()));
        let mut children: Vec<Stored> = folders.chain(self.files).collect();
        children.sort_by(|a, b| a.name.cmp(&b.name));
        children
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
