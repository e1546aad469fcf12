//! The parser's state, and the small steps that every rule takes.

use std::rc::Rc;

use rhai::Token;

use crate::host::{limits, stack};
use crate::syntax::brackets::indentation;
use crate::syntax::errors::{self, MAX_DEPTH};
use crate::syntax::scanner::{Lexeme, scan};
use crate::syntax::scopes::{Scopes, Sight};
use crate::syntax::tree::{Expr, Kind, Word};
use crate::text::{Problem, Source, Span};

pub type Parsed<T = Expr> = Result<T, Problem>;

/// What kind of place the parser is in.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// Between brackets, or before the `{` of an `if`, a line end is only space.
    pub lines_go_on: bool,
    /// Between an `if` or a loop and its `{`.
    pub before_block: bool,
    pub in_loop: bool,
    /// Inside an object or a class that inherits.
    pub has_parent: bool,
    /// The first token of the statement being read.
    pub statement: Option<Span>,
}

impl Context {
    pub fn in_brackets(self) -> Self {
        Self { lines_go_on: true, before_block: false, ..self }
    }
}

pub struct Parser<'a> {
    pub source: &'a Rc<Source>,
    /// The last one marks the end.
    lexemes: Vec<Lexeme>,
    next: usize,
    pub scopes: Scopes,
    pub around: Context,
    /// The name of the method being read.
    pub method: String,
    /// How deep in the tree the expression being read will be.
    pub depth: usize,
    /// The greatest depth reached by the operand being read.
    pub deepest: usize,
    /// The error was that the text ended too soon.
    pub wants_more: bool,
    /// The end of the text stands for whatever is missing.
    pub forgives_end: bool,
    pub visible_at_end: Vec<String>,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Rc<Source>, mut lexemes: Vec<Lexeme>) -> Self {
        let end = source.text.len();
        lexemes.push(Lexeme { token: Token::EOF, span: Span { start: end, end } });
        Self {
            source,
            lexemes,
            next: 0,
            scopes: Scopes::default(),
            around: Context::default(),
            method: String::new(),
            depth: 0,
            deepest: 0,
            wants_more: false,
            forgives_end: false,
            visible_at_end: Vec::new(),
        }
    }

    /// The next lexeme is at 0, and the one just read at -1.
    pub fn lexeme(&self, offset: isize) -> &Lexeme {
        &self.lexemes[self.next.saturating_add_signed(offset).min(self.lexemes.len() - 1)]
    }

    pub fn token(&self) -> &Token {
        &self.lexeme(0).token
    }

    pub fn span(&self) -> Span {
        self.lexeme(0).span
    }

    /// A lexeme as it is written.
    pub fn text(&self, offset: isize) -> &'a str {
        self.source.at(self.lexeme(offset).span)
    }

    /// The spaces and comments before a lexeme.
    pub fn gap(&self, offset: isize) -> &'a str {
        let is_first = self.next.saturating_add_signed(offset) == 0;
        let start = if is_first { 0 } else { self.lexeme(offset - 1).span.end };
        &self.source.text[start..self.lexeme(offset).span.start.max(start)]
    }

    pub fn is_number(&self, offset: isize) -> bool {
        self.text(offset).starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn starts_line(&self, offset: isize) -> bool {
        self.gap(offset).contains('\n')
    }

    /// Whether a line end has just closed the statement.
    pub fn line_ended(&self) -> bool {
        !self.around.lines_go_on && self.starts_line(0)
    }

    /// Whether the next line starts as `-total` does, and is not indented under its statement.
    pub fn line_opens_a_negative(&self) -> bool {
        let indent = |span| indentation(self.source, span);
        *self.token() == Token::Minus
            && self.line_ended()
            && self.gap(1).is_empty()
            && self.lexeme(1).token != Token::EOF
            && self.around.statement.is_some_and(|start| indent(self.span()) <= indent(start))
    }

    /// After a value, the tokenizer takes the `-` of `-5` for a subtraction. Where it is not one,
    /// this makes one number of the two, so that `-5.abs()` means the same everywhere.
    pub fn join_negative_number(&mut self) {
        if *self.token() != Token::Minus || !self.is_number(1) {
            return;
        }
        let span = self.span().to(self.lexeme(1).span);
        let whole =
            scan(self.source.at(span)).next().filter(|it| it.span.end == span.range().len());
        if let Some(Lexeme { token, .. }) = whole {
            self.advance();
            self.lexemes[self.next] = Lexeme { token, span };
        }
    }

    /// Whether the lexeme after the next is a name on the same line, as in `clase Ave`.
    pub fn name_follows(&self) -> bool {
        self.lexeme(1).is_name() && !self.starts_line(1)
    }

    pub fn at_end(&self) -> bool {
        *self.token() == Token::EOF
    }

    pub fn is_forgiven(&self) -> bool {
        self.forgives_end && self.at_end()
    }

    pub fn advance(&mut self) -> Span {
        let span = self.span();
        self.next = (self.next + 1).min(self.lexemes.len() - 1);
        span
    }

    pub fn eat(&mut self, token: Token) -> bool {
        let found = *self.token() == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, token: Token) -> Parsed<()> {
        if self.is_forgiven() || self.eat(token.clone()) {
            return Ok(());
        }
        Err(self.explain_or(self.missing(token)))
    }

    /// The next token, whatever it is, as a word.
    pub fn word(&mut self) -> Word {
        Word { text: self.text(0).to_owned(), span: self.advance() }
    }

    /// `missing` says what the name was for.
    pub fn name(&mut self, missing: &str) -> Parsed<Word> {
        if self.lexeme(0).is_name() || self.is_forgiven() {
            return Ok(self.word());
        }
        let is_keyword = self.text(0).starts_with(char::is_alphabetic);
        Err(if is_keyword { self.out_of_place() } else { self.error(missing) })
    }

    /// An expression that began at `start` and has just ended.
    pub fn finish(&self, start: Span, kind: Kind) -> Expr {
        let last = if self.is_forgiven() { self.span() } else { self.lexeme(-1).span };
        Expr { kind, span: start.to(last) }
    }

    /// Items with commas between them, up to the closing token.
    pub fn items<T>(
        &mut self,
        closer: Token,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let inside = self.around.in_brackets();
        self.surrounded(inside, |parser| {
            let mut items = Vec::new();
            while !parser.eat(closer.clone()) {
                items.push(item(parser)?);
                if parser.is_forgiven() || *parser.token() == closer {
                    parser.advance();
                    break;
                } else if !parser.eat(Token::Comma) {
                    return Err(parser.explain_or(parser.missing("una coma")));
                }
            }
            Ok(items)
        })
    }

    pub fn surrounded<T>(&mut self, around: Context, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.around, around);
        let parsed = read(self);
        self.around = outer;
        parsed
    }

    pub fn scoped<T>(&mut self, sight: Sight, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scopes.enter(sight);
        let around =
            Context { in_loop: self.around.in_loop && sight == Sight::Block, ..self.around };
        let parsed = self.surrounded(around, read);
        self.scopes.leave(outer, self.span().start);
        parsed
    }

    /// Reads something one level down the tree.
    pub fn nested(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        limits::spend(0)?;
        self.depth += 1;
        self.check_depth(self.depth)?;
        let parsed = stack::with_room(|| read(self));
        self.depth -= 1;
        parsed
    }

    /// Keeps the tree shallow enough for whatever goes through it later.
    pub fn check_depth(&mut self, depth: usize) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH {
            Err(errors::too_nested().at(self.source.place(self.span())))
        } else {
            Ok(())
        }
    }
}
