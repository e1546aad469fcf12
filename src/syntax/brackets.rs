//! Brackets are matched before parsing, so that a forgotten one is blamed where it opens.

use std::rc::Rc;

use rhai::Token;

use super::errors::{self, MAX_BRACKETS, syntax};
use super::scanner::Lexeme;
use crate::text::{Place, Problem, Source, Span};

pub fn check(source: &Rc<Source>, lexemes: &[Lexeme]) -> Result<(), Problem> {
    let mut open: Vec<Span> = Vec::new();
    // The first bracket that is closed further left than its line starts: likely the one left open.
    let mut suspect = None;
    for (index, lexeme) in lexemes.iter().enumerate() {
        let here = || source.place(lexeme.span);
        if let Token::LexError(error) = &lexeme.token {
            return Err(errors::bad_token(error, here()));
        } else if lexeme.opens() {
            open.push(lexeme.span);
            if open.len() > MAX_BRACKETS {
                return Err(errors::too_nested().at(here()));
            }
        } else if lexeme.closes() {
            let unopened = || syntax(format!("este {} cierra algo que no se abrió", here().text()));
            let opening = open.pop().ok_or_else(|| unopened().at(here()))?;
            if closer_of(source.at(opening)) != source.at(lexeme.span) {
                return Err(unclosed(source.place(opening), Some(here())));
            }
            let starts_line =
                source.text[lexemes[index - 1].span.end..lexeme.span.start].contains('\n');
            if starts_line && indentation(source, lexeme.span) < indentation(source, opening) {
                suspect.get_or_insert(opening);
            }
        } else if source.at(lexeme.span) == "*)" {
            return Err(syntax("falta algo después de *").at(here()));
        }
    }
    open.pop().map_or(Ok(()), |last| Err(unclosed(source.place(suspect.unwrap_or(last)), None)))
}

/// The spaces before the line on which something starts.
pub fn indentation(source: &Source, span: Span) -> usize {
    let line = source.at(source.line_at(span.start));
    line.len() - line.trim_start().len()
}

fn closer_of(opening: &str) -> &'static str {
    match opening {
        "(" => ")",
        "[" | "?[" => "]",
        _ => "}",
    }
}

fn unclosed(opening: Place, found: Option<Place>) -> Problem {
    let closer = closer_of(opening.text());
    let hint = match found {
        Some(found) => format!("en {found} hay un {} donde se esperaba {closer}", found.text()),
        None => format!("falta {closer}"),
    };
    syntax(format!("este {} se abre y no se cierra", opening.text())).hint(hint).at(opening)
}
