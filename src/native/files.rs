//! Reading text as people save it, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::text::{clean, decode};

pub const MAX_FILE_MIB: u64 = 32;

/// The file's text, with one spelling for line ends and accents.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(clean(&decode(path, &read_bytes(path)?)?.0))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if read.map_err(|error| failure("leer", path, &error))? as u64 > limit {
        bail!("no se puede leer {}: ocupa más de {MAX_FILE_MIB} MiB", path.display());
    }
    Ok(bytes)
}

/// Replaces the file in one step, so that a failure leaves the old one as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|error| failure("escribir", path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, the file to replace is the one that it points to.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let mut draft = tempfile::Builder::new().make_in(folder_of(path), |at| File::create_new(at))?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Writes a file that the program generates, but never over something else.
pub fn write_generated(path: &Path, signature: &[u8], bytes: &[u8]) -> Result<()> {
    check_generated(path, signature)?;
    write_atomically(path, bytes)
}

/// An existing file must be empty or begin with `signature`, so that a slip of the name cannot
/// destroy someone's work. The folder must take a new file.
pub fn check_generated(path: &Path, signature: &[u8]) -> Result<()> {
    let mut start = Vec::new();
    let readable = match path.exists() {
        true if !path.is_file() => Err(ErrorKind::PermissionDenied.into()),
        true => File::open(path)
            .and_then(|file| file.take(signature.len() as u64).read_to_end(&mut start))
            .map(drop),
        false => tempfile::tempfile_in(folder_of(path)).map(drop),
    };
    readable.map_err(|error| failure("escribir", path, &error))?;
    if !start.is_empty() && start != signature {
        bail!("{} ya existe y tiene otra cosa: hay que elegir otro nombre", path.display());
    }
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An I/O error in Spanish.
pub fn failure(verb: &str, path: &Path, error: &io::Error) -> anyhow::Error {
    let reason = match error.kind() {
        ErrorKind::NotFound if verb == "leer" => "no existe",
        ErrorKind::NotFound | ErrorKind::NotADirectory => "la carpeta no existe",
        _ if path.is_dir() && error.kind() != ErrorKind::AlreadyExists => "es una carpeta",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "no hay permiso",
        ErrorKind::AlreadyExists => "ya existe",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "el disco está lleno",
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => "el nombre no sirve",
        _ => "el sistema no lo permite",
    };
    anyhow!("no se puede {verb} {}: {reason}", path.display())
}

/// What a folder holds, in order, without what systems and editors hide in it.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)
        .map_err(|_| anyhow!("no se puede leer la carpeta {}", folder.display()))?;
    let visible = entries.flatten().filter(|entry| {
        let name = entry.file_name();
        !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX"
    });
    let mut children: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    children.sort();
    Ok(children)
}

/// The files with these extensions, up to `depth` folders down. Links to folders are not followed.
pub fn descendants(folder: &Path, extensions: &[&str], depth: usize) -> Vec<PathBuf> {
    let found =
        children(folder).unwrap_or_default().into_iter().flat_map(|child| match child.is_dir() {
            true if depth > 0 && !child.is_symlink() => descendants(&child, extensions, depth - 1),
            false if has_extension(&child, extensions) && child.is_file() => vec![child],
            _ => Vec::new(),
        });
    found.collect()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}
