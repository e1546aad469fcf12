//! A first line with a checksum of the rest, which tells whether a file has been edited since
//! the program wrote it.

use crate::text::clean;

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

    pub fn is_on(&self, text: &str) -> bool {
        text.strip_prefix("<!-- ").is_some_and(|comment| comment.starts_with(self.before))
    }

    pub fn is_intact(&self, text: &str) -> bool {
        text.split_once('\n').is_some_and(|(_, body)| self.apply(body) == text)
    }
}
