//! Pieces of code in our language, and how they are put together.

use super::tree::Node;
use crate::syntax::{RESERVED_FUNCTIONS, scan};

/// How tightly a piece holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Loose,
    Or,
    And,
    Equality,
    Order,
    Range,
    Sum,
    Product,
    Power,
    Prefix,
    Tight,
}

#[derive(Clone)]
pub struct Code {
    pub text: String,
    pub level: Level,
    /// It only gives a value, so on a line of its own it is an error here.
    pub is_query: bool,
}

impl Code {
    pub fn new(text: impl Into<String>, level: Level) -> Self {
        Self { text: text.into(), level, is_query: true }
    }

    pub fn tight(text: impl Into<String>) -> Self {
        Self::new(text, Level::Tight)
    }

    /// One that may do something.
    pub fn order(text: impl Into<String>) -> Self {
        Self { is_query: false, ..Self::tight(text) }
    }

    pub fn grouped(self) -> Self {
        Self { text: self.at(Level::Tight), level: Level::Tight, ..self }
    }

    pub fn sent(&self, message: &str) -> Self {
        Self::tight(self.at(Level::Tight) + message)
    }

    pub fn rounded(&self) -> Self {
        self.sent(".round(5)")
    }

    /// In parentheses, if it is looser than that.
    pub fn at(&self, level: Level) -> String {
        if self.level < level { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn prefixed(&self, operator: &str) -> Self {
        // Here `-5.abs()` would be `(-5).abs()`.
        let starts_with_number = self.text.starts_with(|c: char| c.is_ascii_digit());
        let text = match starts_with_number && self.text.parse::<f64>().is_err() {
            true => format!("({})", self.text),
            false => self.at(Level::Tight),
        };
        Self::new(format!("{operator}{text}"), Level::Prefix)
    }

    /// `gap` is a space or a line end.
    pub fn joined(&self, gap: &str, operator: &str, right: &Self) -> Self {
        use Level::*;
        let (level, on_the_left, on_the_right) = match operator {
            "||" => (Or, Or, And),
            "&&" => (And, And, Equality),
            "==" | "!=" | "===" | "!==" => (Equality, Order, Order),
            "<" | ">" | "<=" | ">=" => (Order, Range, Range),
            "+" | "-" => (Sum, Sum, Product),
            "**" => (Power, Tight, Prefix),
            _ => (Product, Product, Power),
        };
        let right = continued(gap, &format!("{operator} {}", right.at(on_the_right)));
        Self::new(self.at(on_the_left) + right.as_str(), level)
    }
}

/// The rest of an expression. After a line end it is indented.
pub fn continued(gap: &str, rest: &str) -> String {
    if gap == "\n" { format!("\n{}", indented(rest)) } else { format!("{gap}{rest}") }
}

pub fn indented(text: &str) -> String {
    let line = |line: &str| if line.is_empty() { String::new() } else { format!("  {line}") };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

pub fn commented(text: &str) -> String {
    text.split('\n').map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
}

/// Whether these statements read well between braces on one line.
pub fn fits_on_a_line(statements: &str) -> bool {
    statements.chars().nth(64).is_none() && !statements.contains('\n') && !statements.contains("//")
}

pub fn braced(statements: &str) -> String {
    if statements.is_empty() {
        "{ }".to_owned()
    } else {
        format!("{{\n{}\n}}", indented(statements))
    }
}

/// In braces, on one line if they fit.
pub fn compactly(statements: &str) -> String {
    let fits = !statements.is_empty() && fits_on_a_line(statements);
    if fits { format!("{{ {statements} }}") } else { braced(statements) }
}

/// With five decimals at most, as Wollok reads it.
pub fn number(value: f64) -> String {
    format!("{value:.5}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' | '\n' | '\t' | '\r' => letter.escape_default().to_string(),
        _ if letter.is_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    });
    // A plain `${` would be taken for a mistaken template.
    format!("\"{}\"", escaped.collect::<String>().replace("${", "\\u0024{"))
}

/// A word that is reserved here takes a `_`.
pub fn name(word: &str) -> String {
    let is_name = scan(word).next().is_some_and(|first| first.is_name());
    match word {
        _ if is_name && word != "Error" && !RESERVED_FUNCTIONS.contains(&word) => word.to_owned(),
        _ if word.contains(char::is_alphabetic) => format!("{word}_"),
        _ => format!("x{word}"),
    }
}

/// Any text, as a part of a name.
pub fn word(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric(), "_")
}

pub fn parameter_names(parameters: &[Node]) -> String {
    parameters.iter().filter_map(Node::declared).map(name).collect::<Vec<_>>().join(", ")
}

/// The methods that the language itself sends have other names here.
pub fn method_name(word: &str, arity: usize) -> String {
    match (word, arity) {
        ("initialize", 0) => "iniciar".to_owned(),
        ("toString", 0) => "to_string".to_owned(),
        ("==", 1) => "equals".to_owned(),
        ("iniciar" | "to_string", 0) | ("equals", 1) => format!("{word}_"),
        _ => name(word),
    }
}
