//! Text as people save it.

use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;

pub const SAVE_AS_UTF8: &str = "no está en UTF-8: hay que guardarlo con la codificación UTF-8";

/// UTF-8, or UTF-16 with its byte order mark.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<(String, &'static Encoding)> {
    let (text, encoding, malformed) = UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        bail!("{} {SAVE_AS_UTF8}", path.display());
    }
    Ok((text.into_owned(), encoding))
}

/// One spelling for line ends, spaces and accents, whichever editor wrote them.
pub fn clean(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.is_ascii() {
        return text;
    }
    text.nfc().map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c }).collect()
}
