//! Prose that fits the terminal, which left to itself would break a line inside a word.

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::paint::painted;
use crate::text::Text;

/// In colour, with its long lines broken between words.
pub fn wrapped(text: &Text, columns: usize) -> String {
    let (plain, coloured) = (text.to_string(), painted(text));
    let lines = plain.split('\n').zip(coloured.split('\n')).map(|(plain, coloured)| {
        if plain.width() <= columns || is_quoted_code(plain) {
            return coloured.to_owned();
        }
        let indent = " ".repeat(hanging_indent(plain, columns));
        let options = Options::new(columns)
            .subsequent_indent(&indent)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        textwrap::fill(coloured, options)
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A line such as `12 | pepita.volr()`, or the carets under it, which must stay lined up.
fn is_quoted_code(line: &str) -> bool {
    line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with("| ")
}

/// A table's row goes on under its last column if that leaves room, and any other line a little
/// further in than it began.
fn hanging_indent(line: &str, columns: usize) -> usize {
    let margin = line.len() - line.trim_start_matches(' ').len();
    let last_column =
        line.rfind("  ").filter(|&gap| gap > margin).map(|gap| line[..gap].width() + 2);
    last_column.filter(|&start| start <= columns / 2).unwrap_or(margin + 2).min(columns / 2)
}
