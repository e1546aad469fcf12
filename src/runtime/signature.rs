//! A message's name, parameters and help: what completion, help and errors all read.

use std::fmt;

use crate::text::fold;

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<String>,
    pub help: String,
    /// The class that a method is written in.
    pub class: Option<String>,
    pub is_abstract: bool,
    /// It is one of ours that only answers.
    pub is_query: bool,
}

impl Signature {
    /// From the way that it is written: `volar(km)`.
    pub fn parse(written: &str, help: &str) -> Self {
        let mut words =
            written.split(['(', ',', ' ', ')']).filter(|word| !word.is_empty()).map(str::to_owned);
        let name = words.next().unwrap_or_default();
        Self { name, parameters: words.collect(), help: help.to_owned(), ..Self::default() }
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
