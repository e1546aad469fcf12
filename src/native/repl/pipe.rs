//! Entries from a pipe or a file: the same answers, with no banner or prompt.

use std::io::{self, BufRead};

use anyhow::{Context, Result, ensure};

use super::{Status, enter, show};
use crate::host::interrupt;
use crate::native::files::MAX_FILE_MIB;
use crate::session::{Outcome, Session};
use crate::text::{Problem, SAVE_AS_UTF8, clean};
use crate::transcript::Entries;

/// Answers whether every entry worked.
pub fn run_piped(session: &mut Session) -> Result<bool> {
    let mut input = io::stdin().lock();
    // It follows a byte order mark, and a bad byte becomes U+FFFD.
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let (mut entries, mut text, mut all_fine) = (Entries::default(), String::new(), true);
    loop {
        let bytes = input.fill_buf().context("no se puede leer la entrada")?;
        let (length, ended, fresh) = (bytes.len(), bytes.is_empty(), text.len());
        text.reserve(3 * length + 16);
        let _ = decoder.decode_to_string(bytes, &mut text, ended);
        input.consume(length);
        ensure!(
            text.len() as u64 <= MAX_FILE_MIB << 20,
            "una línea de la entrada ocupa más de {MAX_FILE_MIB} MiB"
        );
        let whole_lines = if ended { text.len() } else { end_of_last_line(&text, fresh) };
        clean(&text[..whole_lines]).lines().for_each(|line| entries.push_line(line));
        text.drain(..whole_lines);
        match ended {
            true => entries.finish(),
            false if text.is_empty() => entries.pause(),
            false => {}
        }
        for entry in entries.by_ref() {
            let outcome = if entry.contains(['\u{fffd}', '\0']) {
                let reply = Err(Problem::new(format!("el texto {SAVE_AS_UTF8}")));
                Outcome { reply, changes: Vec::new(), advice: Vec::new() }
            } else {
                enter(session, &entry)
            };
            match show(outcome, false) {
                _ if interrupt::requested() => return Ok(false),
                Status::Quit => return Ok(all_fine),
                status => all_fine &= status == Status::Fine,
            }
        }
        if ended {
            return Ok(all_fine);
        }
    }
}

/// A `\r` at the very end may be the first half of a `\r\n`.
fn end_of_last_line(text: &str, from: usize) -> usize {
    let fresh = &text[from..];
    fresh.strip_suffix('\r').unwrap_or(fresh).rfind(['\n', '\r']).map_or(0, |at| from + at + 1)
}
