//! Reading files within a limit, and writing them whole or not at all.
//!
//! New contents go to a draft beside the file, which then takes the file's name in one step.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use tempfile::NamedTempFile;

use super::signals;
use crate::host::delivery::{has_ending, is_clutter};

pub const MAX_FILE_MIB: u64 = 32;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    let read = open_to_read(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if read.map_err(|error| failure("leer", path, &error))? as u64 > limit {
        bail!("no se puede leer {}: ocupa más de {MAX_FILE_MIB} MiB", path.display());
    }
    Ok(bytes)
}

fn open_to_read(path: &Path) -> io::Result<File> {
    // A shell names its pipes so, as in `pepita <(echo 1)`. Those have a writer already.
    let from_a_shell =
        ["/dev/fd", "/proc/self/fd", "/dev/stdin"].iter().any(|at| path.starts_with(at));
    if !from_a_shell {
        ordinary_file(path)?;
    }
    File::open(path)
}

/// `None` if nothing has that name. A named pipe or a device is refused, as it may never answer.
fn ordinary_file(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => Ok(Some(found)),
        Ok(_) => Err(ErrorKind::NotSeekable.into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Makes a new file. Answers false, and touches nothing, if the name is taken.
pub fn create(path: &Path, bytes: &[u8]) -> Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let _until_it_is_whole = signals::postpone_end();
    let created = draft_beside(path).and_then(|mut draft| {
        fill(&mut draft, bytes)?;
        Ok(draft.persist_noclobber(path)?)
    });
    created.map(|_| true).map_err(|error| failure("escribir", path, &error))
}

/// Gives a file new contents, or makes it. A failure leaves the old contents as they were.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let _until_it_is_whole = signals::postpone_end();
    replace(&behind_links(path), bytes).map_err(|error| failure("escribir", path, &error))
}

/// The file that a symbolic link points to, even if it does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MAX_LINKS).last().unwrap_or_default()
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = match ordinary_file(path)? {
        None => draft_beside(path)?,
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        Some(old) => match draft_beside(path) {
            Ok(draft) if can_pass_for(&draft.as_file().metadata()?, &old) => {
                draft.as_file().set_permissions(old.permissions())?;
                draft
            }
            _ => return overwrite(path, bytes),
        },
    };
    fill(&mut draft, bytes)?;
    draft.persist(path)?;
    Ok(())
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Unlike `tempfile`'s own files, one made like this gets the usual permissions.
    tempfile::Builder::new().make_in(folder_of(path), |at| File::create_new(at))
}

fn fill(draft: &mut NamedTempFile, bytes: &[u8]) -> io::Result<()> {
    draft.write_all(bytes)?;
    draft.as_file().sync_all()
}

/// Whether the draft can take the old file's name without changing its owner or splitting a link.
#[cfg(unix)]
fn can_pass_for(draft: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (draft.uid(), draft.gid()) == (old.uid(), old.gid()) && old.nlink() == 1
}

/// The standard library tells neither a file's owner nor its links here.
#[cfg(not(unix))]
fn can_pass_for(_: &Metadata, _: &Metadata) -> bool {
    false
}

/// Writes into the file itself. What goes past its old end is written first, so that a full disk
/// is found out before any of the old contents is lost.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (start, rest) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    if let Err(error) = file.write_all(rest).and_then(|()| file.sync_all()) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// The contents that writing here would erase. With no such file, the folder must take a new one.
pub fn about_to_replace(path: &Path) -> Result<Vec<u8>> {
    let refusal = |error| failure("escribir", path, &error);
    if ordinary_file(path).map_err(refusal)?.is_some() {
        return read_bytes(path);
    }
    let _until_it_is_gone = signals::postpone_end();
    draft_beside(&behind_links(path)).map_err(refusal)?;
    Ok(Vec::new())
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
        ErrorKind::NotSeekable => "no es un archivo común, sino una tubería o un dispositivo",
        ErrorKind::FileTooLarge => "el disco no admite un archivo tan grande",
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
    let visible =
        entries.flatten().filter(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
    let mut children: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    children.sort();
    Ok(children)
}

/// The files with these endings, up to `depth` folders down. Links to folders are not followed.
pub fn descendants(folder: &Path, endings: &[&str], depth: usize) -> Vec<PathBuf> {
    let found =
        children(folder).unwrap_or_default().into_iter().flat_map(|child| match child.is_dir() {
            true if depth > 0 && !child.is_symlink() => descendants(&child, endings, depth - 1),
            false if has_ending(&child, endings) && child.is_file() => vec![child],
            _ => Vec::new(),
        });
    found.collect()
}
