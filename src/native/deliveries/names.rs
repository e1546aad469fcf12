//! What a file's name says about the student who handed it in.

use crate::host::delivery::{has_ending, is_script};
use crate::text::clean;

/// A name in any encoding, as text. Windows zips spell accents as DOS did, and `unzip` may leave
/// them so or in Latin-1.
pub fn legible(name: &[u8]) -> String {
    const DOS: &[u8] = b"\x81\x82\x90\x9a\xa0\xa1\xa2\xa3\xa4\xa5\xb5\xd6\xe0";
    let letter = |byte: &u8| {
        let in_dos = DOS.iter().zip("üéÉÜáíóúñÑÁÍÓ".chars()).find(|(code, _)| *code == byte);
        in_dos.map_or(char::from(*byte), |(_, letter)| letter)
    };
    str::from_utf8(name).map_or_else(|_| name.iter().map(letter).collect(), clean)
}

/// `Ana Paz_123456_assignsubmission_file`, with `_tp.rhai` after it in a download with no folders.
pub struct Moodle<'a> {
    pub student: &'a str,
    pub number: &'a str,
    pub file: &'a str,
}

impl<'a> Moodle<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (who, what) = name.split_once("_assignsubmission_")?;
        let (student, number) = who.rsplit_once('_').unwrap_or((who, ""));
        let file = what.split_once('_').map_or(what, |(_, file)| file);
        Some(Self { student, number, file })
    }
}

pub fn is_zip(name: &str) -> bool {
    has_ending(name, &[".zip"])
}

/// What a student may hand in by mistake. It gets a row, where a teacher's notes do not.
pub fn is_wrong_format(name: &str) -> bool {
    has_ending(name, &[".wlk", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".rar", ".7z", ".gz"])
}

/// `ana`, for `ana.rhai` and for `ana.rhai.txt`.
pub fn without_extension(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    if is_script(name) && is_script(stem) { without_extension(stem) } else { stem }
}
