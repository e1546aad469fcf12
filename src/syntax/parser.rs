//! A recursive-descent parser: each rule of the grammar is a method that reads its tokens and
//! answers its piece of the tree.

mod definitions;
mod expressions;
mod flow;
mod mistakes;
mod primaries;
mod statements;

mod cursor;

use std::rc::Rc;

use cursor::Parser;

use super::brackets;
use super::scanner::{Lexeme, scan};
use super::tree::Program;
use crate::host::limits;
use crate::text::{Problem, Source};

pub fn parse(source: &Rc<Source>) -> Result<Program, Problem> {
    let lexemes = lexemes(source)?;
    brackets::check(source, &lexemes)?;
    Parser::new(source, lexemes).program()
}

/// Whether the text stops where the grammar needs more, as after `1 +` or `if x`.
pub fn wants_more(source: &Rc<Source>) -> bool {
    let Ok(lexemes) = lexemes(source) else { return false };
    let mut parser = Parser::new(source, lexemes);
    parser.program().is_err() && parser.wants_more
}

/// The tree of a text that is still being typed.
pub struct Unfinished {
    /// Whatever is open has been closed. A name that has yet to be typed is empty.
    pub program: Program,
    /// The variables in sight at the end of the text.
    pub variables: Vec<String>,
}

/// `None` if the text has a mistake before its end.
pub fn parse_unfinished(source: &Rc<Source>) -> Option<Unfinished> {
    let mut parser = Parser::new(source, lexemes(source).ok()?);
    parser.forgives_end = true;
    let program = parser.program().ok()?;
    Some(Unfinished { program, variables: parser.visible_at_end })
}

fn lexemes(source: &Source) -> Result<Vec<Lexeme>, Problem> {
    let code = scan(&source.text).filter(|lexeme| !lexeme.is_comment());
    code.map(|lexeme| limits::spend(0).map(|()| lexeme)).collect()
}
