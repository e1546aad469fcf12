//! The one rule for saving: a file is replaced only when nobody's work goes with it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Host;
use crate::text::Problem;

/// What the file that already has the name turns out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Earlier {
    Replaceable,
    Edited,
    OtherSession,
    OtherGame,
    NotOurs,
}

/// `judge` is given the contents of the file that has this name, if there is one.
pub fn save(
    host: &dyn Host,
    path: &Path,
    bytes: &[u8],
    judge: impl FnOnce(&[u8]) -> Earlier,
) -> Result<()> {
    check(host, path, judge)?;
    host.write(path, bytes)
}

/// Fails as [`save`] would, and writes nothing.
pub fn check(host: &dyn Host, path: &Path, judge: impl FnOnce(&[u8]) -> Earlier) -> Result<()> {
    let contents = host.about_to_replace(path)?;
    let earlier = if contents.is_empty() { Earlier::Replaceable } else { judge(&contents) };
    let reason = match earlier {
        Earlier::Replaceable => return Ok(()),
        Earlier::Edited => "fue editado",
        Earlier::OtherSession => "tiene otra sesión",
        Earlier::OtherGame => "tiene otra partida",
        Earlier::NotOurs => "tiene otra cosa",
    };
    let free = free_name(host, path);
    bail!(
        "{} ya existe y {reason}: hay que elegir otro nombre, como {}",
        path.display(),
        free.display()
    )
}

/// `clase-2.md` for `clase.md` or `clase-1.md`, or a later number if that one is taken.
pub fn free_name(host: &dyn Host, taken: &Path) -> PathBuf {
    let stem = taken.file_stem().unwrap_or_default().to_string_lossy();
    let (stem, mut number) = match stem.rsplit_once('-') {
        Some((start, end)) if let Ok(number) = end.parse::<u8>() => (start, u64::from(number)),
        _ => (&*stem, 1),
    };
    loop {
        number += 1;
        let name = taken.with_file_name(format!("{stem}-{number}"));
        let name = name.with_added_extension(taken.extension().unwrap_or_default());
        if host.locate(&name).is_none() {
            return name;
        }
    }
}

/// What a message that writes a file does.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Writing {
    #[default]
    Allowed,
    /// While a session is played again: its files were written the first time.
    Skipped,
    Forbidden,
}

impl Writing {
    pub fn run(self, write: impl FnOnce() -> Result<()>) -> Result<(), Problem> {
        match self {
            Self::Allowed => Ok(write()?),
            Self::Skipped => Ok(()),
            Self::Forbidden => Err(Problem::new("una entrega no puede escribir archivos")),
        }
    }
}
