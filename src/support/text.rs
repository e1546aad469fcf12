//! Text with styles as data. Only the front end turns it into colours.

use std::borrow::Cow;
use std::fmt;

use colored::{Color, ColoredString, Colorize};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    Plain,
    Dim,
    Bold,
    Color(Color),
}

impl Style {
    pub const BAD: Self = Self::Color(Color::BrightRed);
    pub const GOOD: Self = Self::Color(Color::Green);
    pub const NAME: Self = Self::Color(Color::Cyan);

    pub fn paint(self, text: &str) -> ColoredString {
        match self {
            Self::Plain => text.normal(),
            Self::Dim => text.dimmed(),
            Self::Bold => text.bold(),
            Self::Color(color) => text.color(color),
        }
    }
}

/// Runs of text, each with its style. Control characters never get in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(Vec<(Style, String)>);

impl Text {
    pub fn styled(style: Style, text: impl AsRef<str>) -> Self {
        let mut styled = Self::default();
        styled.push(style, text);
        styled
    }

    pub fn plain(text: impl AsRef<str>) -> Self {
        Self::styled(Style::Plain, text)
    }

    pub fn push(&mut self, style: Style, text: impl AsRef<str>) -> &mut Self {
        let text = printable(text.as_ref());
        match self.0.last_mut() {
            Some((last, run)) if *last == style => run.push_str(&text),
            _ => self.0.push((style, text.into_owned())),
        }
        self
    }

    pub fn add(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.push(Style::Plain, text)
    }

    pub fn append(&mut self, other: Self) -> &mut Self {
        self.0.extend(other.0);
        self
    }

    pub fn painted(&self) -> String {
        self.0.iter().map(|(style, run)| style.paint(run).to_string()).collect()
    }
}

/// Without colours.
impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(_, run)| formatter.write_str(run))
    }
}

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

/// An entry behind its prompts, as a transcript holds it.
pub fn prompted(entry: &str) -> String {
    format!(">>> {}", entry.replace('\n', "\n... "))
}

/// Enough of an entry to recognise it.
pub fn title(entry: &str) -> Cow<'_, str> {
    shorten(entry.lines().next().unwrap_or_default(), 70)
}
