//! A message's name, parameters and help: what completion, help and errors all read.

use std::borrow::Cow;
use std::fmt;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Debug)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<String>,
    pub help: String,
}

impl Signature {
    /// From the way that it is written: `volar(km)`.
    pub fn parse(written: &str, help: &str) -> Self {
        let mut words =
            written.split(['(', ',', ' ', ')']).filter(|word| !word.is_empty()).map(str::to_owned);
        Self {
            name: words.next().unwrap_or_default(),
            parameters: words.collect(),
            help: help.to_owned(),
        }
    }

    pub fn is(&self, name: &str) -> bool {
        fold(&self.name) == fold(name)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}({})", self.name, self.parameters.join(", "))
    }
}

/// A message's name without its accents.
pub fn fold(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    name.nfd().filter(|&c| !is_combining_mark(c)).collect::<String>().into()
}

/// Without accents or capitals, to match what someone typed in a hurry.
pub fn loosely(name: &str) -> String {
    fold(name).to_lowercase()
}
