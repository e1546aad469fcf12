//! A comment in each picture that pepita saves, with a checksum of all the rest. While that
//! matches, the picture is pepita's own, and another may replace it.

use std::path::Path;

use anyhow::Result;

use crate::host::Host;
use crate::host::saving::{self, Earlier};

#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Gif,
}

impl Format {
    /// Signs a picture of this format, and saves it.
    pub fn save(self, host: &dyn Host, path: &Path, picture: &[u8]) -> Result<()> {
        saving::save(host, path, &self.signed(picture), |earlier| self.judge(earlier))
    }

    /// The comment goes just before the mark that ends the file.
    fn signed(self, picture: &[u8]) -> Vec<u8> {
        let (body, end) = picture.split_at(picture.len() - self.length_of_the_end());
        [body, &self.comment(crc32fast::hash(picture)), end].concat()
    }

    fn judge(self, file: &[u8]) -> Earlier {
        let (comment, end) = (self.comment(0).len(), self.length_of_the_end());
        let Some(body) = file.len().checked_sub(comment + end) else { return Earlier::NotOurs };
        let unsigned = [&file[..body], &file[body + comment..]].concat();
        if self.signed(&unsigned) == file { Earlier::Replaceable } else { Earlier::NotOurs }
    }

    /// A PNG's `IEND` chunk, or a GIF's trailer.
    fn length_of_the_end(self) -> usize {
        match self {
            Self::Png => 12,
            Self::Gif => 1,
        }
    }

    /// A PNG's `tEXt` chunk, or a GIF's comment extension.
    fn comment(self, sum: u32) -> Vec<u8> {
        let text = format!("pepita {sum:08x}");
        match self {
            Self::Png => {
                let data = format!("Software\0{text}");
                let chunk = [b"tEXt", data.as_bytes()].concat();
                let length = (data.len() as u32).to_be_bytes();
                [&length[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
            Self::Gif => [&[0x21, 0xfe, text.len() as u8], text.as_bytes(), &[0]].concat(),
        }
    }
}
