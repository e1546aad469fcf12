//! A first line with a checksum of the rest, which tells whether a file has been edited since
//! the program wrote it.

use std::path::Path;

use super::saving::Earlier;
use crate::text::{clean, decode};

/// The words of that line. It is a comment both in Markdown and in SVG.
pub struct Seal {
    pub before: &'static str,
    pub after: &'static str,
}

impl Seal {
    pub fn apply(&self, body: &str) -> String {
        let sum = crc32fast::hash(clean(body).as_bytes());
        format!("<!-- {} ({sum:08x}). {} -->\n{body}", self.before, self.after)
    }

    /// Other line ends or another encoding are no edit.
    pub fn judge(&self, file: &[u8]) -> Earlier {
        let Ok((text, _)) = decode(Path::new(""), file) else { return Earlier::NotOurs };
        let text = clean(&text);
        if text.split_once('\n').is_some_and(|(_, body)| self.apply(body) == text) {
            Earlier::Replaceable
        } else if text.starts_with(&format!("<!-- {}", self.before)) {
            Earlier::Edited
        } else {
            Earlier::NotOurs
        }
    }
}
