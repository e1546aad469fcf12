//! The one place that rewrites source.
//!
//! A program is cut into pieces that Rhai parses one by one, because its parser slows down with
//! the square of the names that it has seen. Each method becomes a function that takes `this`
//! first, and `objeto { let peso = 5 }` becomes a block that fills in a new object:
//!
//! ```text
//! ({ let __this = __objeto(0); __this.peso = 5; __this })
//! ```

use std::ops::Range;
use std::rc::Rc;

use rhai::Token;

use super::statements::{Statements, statements};
use super::{Lexeme, Place, Source, SourceMap};
use crate::language::errors::{Problem, syntax as errors};
use crate::language::library::whole;

pub const THIS: &str = "__this";
pub const NEW_OBJECT: &str = "__objeto";

/// Plain Rhai, one token a line.
pub struct Piece {
    pub text: String,
    pub map: SourceMap,
    /// From the `///` lines above it.
    pub help: String,
    /// The index of the named object that this statement defines.
    pub defines: Option<usize>,
}

pub struct AttributeDefinition {
    pub name: String,
    pub constant: bool,
}

/// What one `objeto` says.
pub struct Definition {
    pub name: Option<String>,
    pub help: String,
    pub attributes: Vec<AttributeDefinition>,
    pub methods: Vec<Piece>,
}

#[derive(Default)]
pub struct Lowered {
    pub functions: Vec<Piece>,
    pub statements: Vec<Piece>,
    /// An object comes after those written inside it.
    pub objects: Vec<Definition>,
}

pub fn lower(source: &Rc<Source>) -> Result<Lowered, Problem> {
    let Statements { lexemes, ends, .. } = statements(source)?;
    let mut lowering = Lowering { source, lexemes: &lexemes, ends, lowered: Lowered::default() };
    for part in lowering.parts(0..lexemes.len()) {
        let mut piece = lowering.new_piece(part.start);
        lowering.copy(part.clone(), &mut piece, false)?;
        if lowering.is_function(part.start) {
            lowering.lowered.functions.push(piece);
        } else {
            piece.defines =
                lowering.is_named_object(part.start).then(|| lowering.lowered.objects.len() - 1);
            lowering.lowered.statements.push(piece);
        }
    }
    Ok(lowering.lowered)
}

struct Lowering<'a> {
    source: &'a Rc<Source>,
    lexemes: &'a [Lexeme],
    ends: Vec<usize>,
    lowered: Lowered,
}

impl Lowering<'_> {
    /// The statements of a program or the members of an object, without their `;`.
    fn parts(&self, all: Range<usize>) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut index) = (Vec::new(), all.start, all.start);
        while index < all.end {
            let token = &self.lexemes[index].token;
            let follows_private = index > start && self.lexemes[index - 1].token == Token::Private;
            let next = self.ends[index] + 1;
            let is_definition = self.is_function(start) || self.is_named_object(start);
            if *token == Token::SemiColon {
                parts.push(start..index);
                start = next;
            } else if *token == Token::LeftBrace && is_definition {
                parts.push(start..next);
                start = next;
            } else if self.is_function(index) && !follows_private {
                parts.push(start..index);
                start = index;
            }
            index = next;
        }
        parts.push(start..all.end);
        parts.retain(|part| !part.is_empty());
        parts
    }

    fn is_function(&self, index: usize) -> bool {
        matches!(self.lexemes[index].token, Token::Fn | Token::Private)
    }

    fn is_named_object(&self, index: usize) -> bool {
        matches!(self.lexemes[index].token, Token::Custom(_)) && self.lexemes[index + 1].is_name()
    }

    /// A value in a `switch`, where 2.0 has to match 2.
    fn is_case(&self, index: usize) -> bool {
        self.lexemes
            .get(index + 1)
            .is_some_and(|next| matches!(next.token, Token::DoubleArrow | Token::Pipe | Token::If))
    }

    fn copy(
        &mut self,
        tokens: Range<usize>,
        piece: &mut Piece,
        in_object: bool,
    ) -> Result<(), Problem> {
        let mut index = tokens.start;
        while index < tokens.end {
            let lexeme = &self.lexemes[index];
            match &lexeme.token {
                Token::Custom(_) => index = self.object(index, piece)?,
                Token::Reserved(word) if in_object && **word == "this" => piece.write(THIS, lexeme),
                Token::SemiColon => piece.write(";", lexeme),
                Token::FloatConstant(decimal)
                    if self.is_case(index)
                        && let Some(integer) = whole(&(*decimal.0).into()) =>
                {
                    piece.write(&integer.to_string(), lexeme)
                }
                // Rhai blames the dot for an unknown property, and its name is the culprit.
                Token::Period => piece.write(".", self.lexemes.get(index + 1).unwrap_or(lexeme)),
                _ => piece.write_as_is(lexeme),
            }
            index += 1;
        }
        Ok(())
    }

    /// Answers the index of the object's closing brace.
    fn object(&mut self, keyword: usize, piece: &mut Piece) -> Result<usize, Problem> {
        let named = self.is_named_object(keyword);
        let (head, brace) =
            (&self.lexemes[keyword + usize::from(named)], keyword + 1 + usize::from(named));
        let mut definition = Definition {
            name: named.then(|| head.token.to_string()),
            help: self.help_above(keyword),
            attributes: Vec::new(),
            methods: Vec::new(),
        };
        // The block is written aside: its index is known only after the objects inside it.
        let mut attributes = self.new_piece(keyword);
        for member in self.parts(brace + 1..self.ends[brace]) {
            match self.lexemes[member.start].token {
                Token::Let | Token::Const => {
                    self.attribute(member, &mut definition, &mut attributes)?
                }
                Token::Fn => definition.methods.push(self.method(member)?),
                _ => return Err(errors::not_a_member(self.place(member.start))),
            }
        }
        let starts_statement = |before: &Lexeme| {
            matches!(before.token, Token::SemiColon | Token::LeftBrace | Token::RightBrace)
        };
        let answer = definition
            .name
            .as_ref()
            .map_or(THIS.to_owned(), |name| format!("{NEW_OBJECT}(\"{name}\", {THIS})"));
        let (open, close) = if named && piece.text.is_empty() {
            // On its own, a definition has nothing to echo.
            ("{", format!("{answer}; () }}"))
        } else if named && starts_statement(&self.lexemes[keyword - 1]) {
            ("{", format!("{answer} }}"))
        } else {
            ("({", format!("{answer} }})"))
        };
        piece.write(
            &format!("{open} let {THIS} = {NEW_OBJECT}({});", self.lowered.objects.len()),
            head,
        );
        piece.append(attributes);
        piece.write(&close, &self.lexemes[self.ends[brace]]);
        self.lowered.objects.push(definition);
        Ok(self.ends[brace])
    }

    fn attribute(
        &mut self,
        member: Range<usize>,
        object: &mut Definition,
        piece: &mut Piece,
    ) -> Result<(), Problem> {
        let (keyword, name) = match &self.lexemes[member.clone()] {
            [keyword, name] if name.is_name() => (keyword, name),
            [keyword, name, equals, _, ..] if name.is_name() && equals.token == Token::Equals => {
                (keyword, name)
            }
            _ => {
                return Err(errors::bad_attribute(
                    self.place((member.start + 1).min(member.end - 1)),
                ));
            }
        };
        let word = name.token.to_string();
        if object.attributes.iter().any(|attribute| attribute.name == word) {
            return Err(errors::repeated("el atributo", &word).at(self.place(member.start + 1)));
        }
        piece
            .write(&format!("{THIS}.{word} = {}", if member.len() == 2 { "()" } else { "" }), name);
        self.copy(member.start + 3..member.end, piece, true)?;
        piece.write(";", &self.lexemes[member.end - 1]);
        object
            .attributes
            .push(AttributeDefinition { name: word, constant: keyword.token == Token::Const });
        Ok(())
    }

    fn method(&mut self, member: Range<usize>) -> Result<Piece, Problem> {
        let mut piece = self.new_piece(member.start);
        let opening = member.start + 2;
        let receiver = match self.lexemes[member.clone()].get(2).map(|lexeme| &lexeme.token) {
            Some(Token::Unit) => format!("({THIS})"),
            Some(Token::LeftParen) => format!("({THIS},"),
            _ => {
                return Err(errors::bad_method(self.place((member.start + 1).min(member.end - 1))));
            }
        };
        self.copy(member.start..opening, &mut piece, false)?;
        piece.write(&receiver, &self.lexemes[opening]);
        self.copy(opening + 1..member.end, &mut piece, true)?;
        Ok(piece)
    }

    fn new_piece(&self, first: usize) -> Piece {
        let map = SourceMap { source: self.source.clone(), lines: Vec::new() };
        let help = if self.is_function(first) { self.help_above(first) } else { String::new() };
        Piece { text: String::new(), map, help, defines: None }
    }

    fn help_above(&self, index: usize) -> String {
        let from = index.checked_sub(1).map_or(0, |before| self.lexemes[before].span.end);
        let gap = &self.source.text[from..self.lexemes[index].span.start];
        let lines = gap.lines().filter_map(|line| line.trim().strip_prefix("///"));
        lines.map(str::trim).collect::<Vec<_>>().join(" ")
    }

    fn place(&self, index: usize) -> Place {
        Place { source: self.source.clone(), span: self.lexemes[index].span.clone() }
    }
}

impl Piece {
    fn write(&mut self, text: &str, origin: &Lexeme) {
        let new_line = !origin.glued;
        if new_line && !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(text);
        let lines = usize::from(new_line) + text.matches('\n').count();
        self.map.lines.extend(std::iter::repeat_n(origin.span.clone(), lines));
    }

    fn write_as_is(&mut self, lexeme: &Lexeme) {
        let source = self.map.source.clone();
        let text = &source.text[lexeme.span.clone()];
        if text.starts_with('"') && !lexeme.glued && text.contains('\n') {
            // A text continued with `\` skips as many spaces as its opening quote had before it.
            let place = Place { source: source.clone(), span: lexeme.span.clone() };
            return self.write(&(" ".repeat(place.before().chars().count()) + text), lexeme);
        }
        self.write(text, lexeme);
    }

    fn append(&mut self, other: Self) {
        if !other.text.is_empty() {
            self.text.extend(["\n", &other.text]);
            self.map.lines.extend(other.map.lines);
        }
    }
}
