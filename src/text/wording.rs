//! Small pieces of what the program says: safe, short and in good Spanish.

use std::borrow::Cow;

/// Spells out the characters that a terminal would obey, or that XML forbids.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unsafe_char = |c: char| match c {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    };
    if !text.contains(unsafe_char) {
        return text.into();
    }
    let spell = |c: char| if unsafe_char(c) { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}

/// Printable, and with no break or tab to push it out of its cell.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// At most `width` characters, the last an ellipsis when some were cut.
pub fn shorten(text: &str, width: usize) -> Cow<'_, str> {
    let mut starts = text.char_indices().map(|(start, _)| start).skip(width.saturating_sub(1));
    match (starts.next(), starts.next()) {
        (Some(cut), Some(_)) => format!("{}…", &text[..cut]).into(),
        _ => text.into(),
    }
}

/// `1 caso`, `2 casos`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b y c`.
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} y {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The same, cut to this many characters.
pub fn listed_within(items: &[impl AsRef<str>], width: usize) -> String {
    shorten(&listed(items), width).into_owned()
}

/// An entry behind its prompts, as a transcript holds it.
pub fn prompted(entry: &str) -> String {
    format!(">>> {}", entry.replace('\n', "\n... "))
}

/// Enough of an entry to recognise it.
pub fn title(entry: &str) -> Cow<'_, str> {
    shorten(entry.lines().next().unwrap_or_default(), 70)
}

/// What something is called.
#[derive(Clone, Copy)]
pub enum Noun {
    /// A name of its own: `pepita`.
    Proper(&'static str),
    /// What it is: `un pez`.
    Common(&'static str),
}

impl std::fmt::Display for Noun {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (Self::Proper(words) | Self::Common(words)) = self;
        formatter.write_str(words)
    }
}
