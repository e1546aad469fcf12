//! Text marked with what each part is. Only a host turns the marks into colours.

use std::fmt;

use super::wording::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    Plain,
    Dim,
    Bold,
    /// An error, or something that failed.
    Bad,
    /// An answer, or something that passed.
    Good,
    /// A piece of advice: the code runs, but could be better.
    Advice,
    /// An object, a message or a command.
    Name,
    Keyword,
    Number,
    /// In a game drawn with letters: the one who is steered.
    Player,
    /// The player, while nothing can harm it.
    Shielded,
    /// Water and bubbles.
    Scenery,
    /// Pepita and the foods.
    Bonus,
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

    pub fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let join = |mut text: Self, part| {
            text.add(separator).append(part);
            text
        };
        parts.into_iter().reduce(join).unwrap_or_default()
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

    pub fn runs(&self) -> impl Iterator<Item = (Style, &str)> {
        self.0.iter().map(|(style, run)| (*style, run.as_str()))
    }
}

/// Without colours.
impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(_, run)| formatter.write_str(run))
    }
}
