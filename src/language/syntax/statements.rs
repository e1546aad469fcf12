//! Where statements end: matches the brackets, and supplies the `;` that a line end stands for.

use std::rc::Rc;

use rhai::Token;

use super::{Lexeme, Place, Source, scan};
use crate::language::errors::{Problem, syntax as errors};
use crate::language::limits::MAX_BRACKETS;

/// Tokens without comments. The keyword `objeto` is a `Token::Custom`.
pub struct Statements {
    pub lexemes: Vec<Lexeme>,
    /// For an opening bracket, the index of the closing one. For any other token, its own.
    pub ends: Vec<usize>,
    /// A keyword such as `if` or `fn` is still waiting for its `{`.
    pub awaits_block: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Statements,
    DoBody,
    /// Arguments, a list, a map or the cases of a `switch`, where a line end is only space.
    Items,
}

struct Level {
    inside: Inside,
    opened_at: usize,
    /// What each keyword that awaits its `{` will open.
    awaited: Vec<Inside>,
}

pub fn statements(source: &Rc<Source>) -> Result<Statements, Problem> {
    let mut scanned = scan(&source.text).lexemes;
    scanned.retain(|lexeme| !lexeme.is_comment());
    let mut reader = Reader {
        source,
        lexemes: Vec::with_capacity(scanned.len()),
        ends: Vec::with_capacity(scanned.len()),
        level: Level { inside: Inside::Statements, opened_at: 0, awaited: Vec::new() },
        outer: Vec::new(),
        after_do: false,
        suspect: None,
    };
    for (index, lexeme) in scanned.iter().enumerate() {
        reader.read(lexeme.clone(), &scanned[index + 1..])?;
    }
    if !reader.outer.is_empty() {
        return Err(errors::unclosed(
            reader.suspect.take().unwrap_or_else(|| reader.opening()),
            None,
        ));
    }
    let awaits_block = !reader.level.awaited.is_empty();
    Ok(Statements { lexemes: reader.lexemes, ends: reader.ends, awaits_block })
}

struct Reader<'a> {
    source: &'a Rc<Source>,
    lexemes: Vec<Lexeme>,
    ends: Vec<usize>,
    level: Level,
    outer: Vec<Level>,
    after_do: bool,
    /// The first bracket closed further left than its line starts: likely the one left open.
    suspect: Option<Place>,
}

impl Reader<'_> {
    fn read(&mut self, mut lexeme: Lexeme, following: &[Lexeme]) -> Result<(), Problem> {
        let after_do = std::mem::take(&mut self.after_do);
        if !after_do
            && let Some(last) = self.lexemes.last()
            && self.separates(last, &lexeme)
        {
            self.push(Lexeme { token: Token::SemiColon, span: last.span.clone(), glued: false });
        }
        match &lexeme.token {
            Token::LexError(error) => return Err(errors::bad_token(error, self.place(&lexeme))),
            _ if lexeme.opens() => self.open(&lexeme)?,
            _ if lexeme.closes() => self.close(&lexeme)?,
            Token::While if after_do => {}
            Token::If | Token::While | Token::For | Token::Fn | Token::Catch => {
                self.level.awaited.push(Inside::Statements);
            }
            Token::Switch => self.level.awaited.push(Inside::Items),
            Token::SemiColon | Token::DoubleArrow => self.level.awaited.clear(),
            Token::Identifier(word) if **word == "objeto" && self.defines_object(following) => {
                lexeme.token = Token::Custom(word.clone());
                self.level.awaited.push(Inside::Statements);
            }
            _ => {}
        }
        self.push(lexeme);
        Ok(())
    }

    fn push(&mut self, lexeme: Lexeme) {
        self.ends.push(self.lexemes.len());
        self.lexemes.push(lexeme);
    }

    fn separates(&self, last: &Lexeme, next: &Lexeme) -> bool {
        use Token::*;

        if self.level.inside == Inside::Items
            || !self.level.awaited.is_empty()
            || !self.on_separate_lines(last, next)
        {
            return false;
        }
        let ends = match last.token {
            // A value on the next line belongs to these only when it is indented under them.
            Return | Throw | Break => self.indentation(next) <= self.indentation(last),
            _ => last.token == Continue || last.ends_a_value(),
        };
        let starts = next.is_word_or_literal()
            || matches!(next.token, LeftParen | LeftBracket | LeftBrace | MapStart | Bang)
            || matches!(
                next.token,
                Let | Const | Fn | Private | Import | Export | If | Switch | Try
            )
            || matches!(next.token, Do | While | Loop | For | Continue | Break | Return | Throw);
        ends && starts
    }

    fn on_separate_lines(&self, last: &Lexeme, next: &Lexeme) -> bool {
        self.source.text[last.span.end..next.span.start].contains('\n')
    }

    fn indentation(&self, lexeme: &Lexeme) -> usize {
        let line = &self.source.text[self.source.line_at(lexeme.span.start)];
        line.len() - line.trim_start().len()
    }

    /// `objeto` is an ordinary name anywhere else, as in `for objeto in cosas` or `if objeto {`.
    fn defines_object(&self, following: &[Lexeme]) -> bool {
        match following {
            [next, ..] if next.token == Token::LeftBrace => self.level.awaited.is_empty(),
            [name, next, ..] => name.is_name() && next.token == Token::LeftBrace,
            _ => false,
        }
    }

    fn open(&mut self, bracket: &Lexeme) -> Result<(), Problem> {
        if self.outer.len() == MAX_BRACKETS {
            return Err(errors::too_nested().at(self.place(bracket)));
        }
        let inside = match self.lexemes.last() {
            _ if bracket.token != Token::LeftBrace => Inside::Items,
            Some(last) if last.token == Token::Do => Inside::DoBody,
            Some(last) if last.ends_a_value() || last.token == Token::Catch => {
                self.level.awaited.pop().unwrap_or(Inside::Statements)
            }
            _ => Inside::Statements,
        };
        let level = Level { inside, opened_at: self.lexemes.len(), awaited: Vec::new() };
        self.outer.push(std::mem::replace(&mut self.level, level));
        Ok(())
    }

    fn close(&mut self, bracket: &Lexeme) -> Result<(), Problem> {
        let closing = self.place(bracket);
        let Some(outer) = self.outer.pop() else { return Err(errors::unopened(closing)) };
        let opening = self.opening();
        if errors::closer_of(opening.text()) != closing.text() {
            return Err(errors::unclosed(opening, Some(closing)));
        }
        let starts_line =
            self.lexemes.last().is_some_and(|last| self.on_separate_lines(last, bracket));
        if starts_line
            && self.suspect.is_none()
            && self.indentation(bracket) < self.indentation(&self.lexemes[self.level.opened_at])
        {
            self.suspect = Some(opening);
        }
        self.ends[self.level.opened_at] = self.lexemes.len();
        self.after_do = self.level.inside == Inside::DoBody;
        self.level = outer;
        Ok(())
    }

    fn opening(&self) -> Place {
        self.place(&self.lexemes[self.level.opened_at])
    }

    fn place(&self, lexeme: &Lexeme) -> Place {
        Place { source: self.source.clone(), span: lexeme.span.clone() }
    }
}
