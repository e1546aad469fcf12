//! Wollok's text, cut into words, numbers, texts and symbols.

use crate::text::Span;

/// Those of more than one character. A longer one comes before any that starts it.
const SYMBOLS: &str = "=== !== **= ||= &&= == != <= >= => -> .. ** || && += -= *= /= %= ++ #{";

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Word,
    Number,
    Text,
    Symbol,
    Comment,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub sort: Sort,
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
}

/// The last one is always the end.
pub fn tokens(text: &str) -> Result<Vec<Token<'_>>, SyntaxError> {
    let symbols: Vec<&str> = SYMBOLS.split(' ').collect();
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let error = |message: &str| SyntaxError {
            span: Span { start, end: start + first.len_utf8() },
            message: message.to_owned(),
        };
        let (sort, length) = if rest.starts_with("//") {
            (Sort::Comment, length_while(rest, |c| c != '\n'))
        } else if let Some(inside) = rest.strip_prefix("/*") {
            (Sort::Comment, inside.find("*/").ok_or_else(|| error("falta cerrar este /*"))? + 4)
        } else if first.is_ascii_digit() {
            (Sort::Number, number_length(rest))
        } else if first.is_alphabetic() || first == '_' {
            (Sort::Word, length_while(rest, |c| c.is_alphanumeric() || c == '_'))
        } else if matches!(first, '"' | '\'') {
            (Sort::Text, text_length(rest, first).ok_or_else(|| error("falta cerrar este texto"))?)
        } else {
            let symbol = symbols.iter().find(|symbol| rest.starts_with(**symbol));
            (Sort::Symbol, symbol.map_or(first.len_utf8(), |symbol| symbol.len()))
        };
        let span = Span { start, end: start + length };
        tokens.push(Token { sort, text: &rest[..length], span });
        rest = rest[length..].trim_start();
    }
    let end = text.trim_end().len();
    tokens.push(Token { sort: Sort::End, text: "", span: Span { start: end, end } });
    Ok(tokens)
}

fn length_while(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let digits = |text| length_while(text, |c| c.is_ascii_digit());
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        None | Some(0) => whole,
        Some(decimals) => whole + 1 + decimals,
    }
}

fn text_length(text: &str, quote: char) -> Option<usize> {
    let mut letters = text.char_indices().skip(1);
    loop {
        match letters.next()? {
            (_, '\\') => drop(letters.next()),
            (at, letter) if letter == quote => return Some(at + 1),
            _ => {}
        }
    }
}

impl Token<'_> {
    /// What a text says, without its quotes and escapes.
    pub fn unquoted(&self) -> Result<String, SyntaxError> {
        let mut letters = self.text[1..self.text.len() - 1].chars();
        let mut said = String::new();
        while let Some(letter) = letters.next() {
            let meant = if letter == '\\' { escaped(&mut letters) } else { Some(letter) };
            said.push(meant.ok_or_else(|| SyntaxError {
                span: self.span,
                message: "este texto tiene una \\ que no se entiende".to_owned(),
            })?);
        }
        Ok(said)
    }
}

fn escaped(letters: &mut std::str::Chars) -> Option<char> {
    match letters.next()? {
        'n' => Some('\n'),
        't' => Some('\t'),
        'r' => Some('\r'),
        'u' => char::from_u32(u32::from_str_radix(&String::from_iter(letters.take(4)), 16).ok()?),
        other => "\\/\"'".contains(other).then_some(other),
    }
}
