//! A message's name, parameters and help: what sending, completion, help and errors all read.

use std::fmt;

use super::tree::{Function, Program};
use crate::text::{Place, fold};

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<String>,
    pub help: String,
    /// The class that a method is written in.
    pub class: Option<String>,
    pub is_abstract: bool,
    pub effect: Effect,
    /// Where the student wrote its name.
    pub place: Option<Place>,
}

/// What a message does to its receiver, and whether it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Effect {
    /// It only answers. If the answer is a collection, it is a new one.
    Query,
    /// It only answers, with something that was already there, as `first` does.
    Pick,
    /// It changes something, and has no answer.
    Order,
    /// It changes something and also answers, as `pop` does.
    OrderWithAnswer,
    /// It runs the student's code, which may do anything.
    #[default]
    Unknown,
}

impl Effect {
    /// If so, throwing its answer away is a mistake.
    pub fn only_answers(self) -> bool {
        matches!(self, Self::Query | Self::Pick)
    }
}

impl Signature {
    /// From the way that it is written: `volar(km)`.
    pub fn parse(written: &str, help: &str) -> Self {
        let mut words =
            written.split(['(', ',', ' ', ')']).filter(|word| !word.is_empty()).map(str::to_owned);
        let name = words.next().unwrap_or_default();
        Self { name, parameters: words.collect(), help: help.to_owned(), ..Self::default() }
    }

    pub fn of(program: &Program, function: &Function) -> Self {
        let parameters = function.parameters.iter().map(|&id| &program.variables[id].name.text);
        Self {
            name: function.name.text.clone(),
            parameters: parameters.cloned().collect(),
            help: function.help.clone(),
            is_abstract: function.body.is_none(),
            place: Some(program.source.place(function.name.span)),
            ..Self::default()
        }
    }

    pub fn arity(&self) -> usize {
        self.parameters.len()
    }

    /// `Ave.volar(km)`. A class's method goes by that class's name rather than by its receiver's,
    /// to tell `super.m()` from `this.m()`.
    pub fn within(&self, receiver: Option<&str>) -> String {
        match self.class.as_deref().or(receiver) {
            Some(owner) => format!("{owner}.{self}"),
            None => self.to_string(),
        }
    }

    /// Whether it has this name, accents aside.
    pub fn is(&self, name: &str) -> bool {
        fold(&self.name) == fold(name)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}({})", self.name, self.parameters.join(", "))
    }
}
