//! Text as people save it.

use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

pub const SAVE_AS_UTF8: &str = "no está en UTF-8: hay que guardarlo con la codificación UTF-8";

/// UTF-8, or UTF-16 with its byte order mark.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<(String, &'static Encoding)> {
    // `Encoding::decode` does this too, but would put the tables of every encoding in the page.
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let text = match bytes[mark..].as_chunks() {
        _ if encoding == UTF_8 => String::from_utf8(bytes[mark..].to_vec()).ok(),
        (pairs, []) => {
            char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect()
        }
        _ => None,
    };
    match text.filter(|text| !text.contains('\0')) {
        Some(text) => Ok((text, encoding)),
        // A Word document is a zip too.
        None if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"%PDF") => {
            bail!("{} no es un archivo de texto", path.display())
        }
        None => bail!("{} {SAVE_AS_UTF8}", path.display()),
    }
}

/// One spelling for line ends, spaces and accents, whichever editor wrote them.
pub fn clean(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.is_ascii() {
        return text;
    }
    text.nfc().map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c }).collect()
}
