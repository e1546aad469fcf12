//! The one scanner: Rhai's own tokenizer, with byte offsets and with comments kept.

use rhai::{InputStream, LexError, Position, Token, TokenizeState, get_next_token};

use crate::text::Span;

/// Functions whose names Rhai reserves.
pub const RESERVED_FUNCTIONS: [&str; 9] =
    ["print", "debug", "type_of", "Fn", "call", "curry", "is_def_var", "is_def_fn", "is_shared"];

#[derive(Clone, Debug)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
}

impl Lexeme {
    pub fn is_comment(&self) -> bool {
        matches!(self.token, Token::Comment(_))
    }

    pub fn is_name(&self) -> bool {
        matches!(self.token, Token::Identifier(_))
    }

    pub fn opens(&self) -> bool {
        use Token::*;
        matches!(self.token, LeftParen | LeftBracket | QuestionBracket | LeftBrace | MapStart)
    }

    pub fn closes(&self) -> bool {
        matches!(self.token, Token::RightParen | Token::RightBracket | Token::RightBrace)
    }

    pub fn ends_a_value(&self) -> bool {
        use Token::*;
        match &self.token {
            Identifier(_) | True | False | Unit => true,
            IntegerConstant(_) | FloatConstant(_) | StringConstant(_) | CharConstant(_) => true,
            Reserved(word) => word.starts_with(char::is_alphabetic),
            _ => self.closes(),
        }
    }
}

pub struct Scanner<'a> {
    stream: Stream<'a>,
    state: TokenizeState,
    /// For each open brace, whether it is the one in `${`.
    braces: Vec<bool>,
    /// The last token ended in the `$` of `${`.
    interpolating: bool,
    unclosed: bool,
}

pub fn scan(text: &str) -> Scanner<'_> {
    let shebang = if text.starts_with("#!") { line_length(text) } else { 0 };
    Scanner {
        stream: Stream { text, offset: shebang },
        state: TokenizeState { include_comments: true, ..Default::default() },
        braces: Vec::new(),
        interpolating: false,
        unclosed: false,
    }
}

impl Iterator for Scanner<'_> {
    type Item = Lexeme;

    fn next(&mut self) -> Option<Lexeme> {
        let in_template = self.interpolating || self.state.is_within_text_terminated_by.is_some();
        if !in_template {
            self.stream.skip_spaces();
        }
        let start = self.stream.offset;
        let token = if !in_template && self.stream.rest().starts_with("//") {
            self.stream.offset += line_length(self.stream.rest());
            Token::Comment(Box::default())
        } else {
            self.token()
        };
        match token {
            Token::EOF => return None,
            Token::LeftBrace | Token::MapStart => self.braces.push(self.interpolating),
            Token::RightBrace if self.braces.pop() == Some(true) => {
                self.state.is_within_text_terminated_by = Some("`".into());
            }
            _ => {}
        }
        self.interpolating = matches!(token, Token::InterpolatedString(_));
        Some(Lexeme { token, span: Span { start, end: self.stream.offset } })
    }
}

impl Scanner<'_> {
    /// Whether what was scanned ends inside a comment or a text that may span lines.
    pub fn is_cut_short(&self) -> bool {
        self.unclosed || self.braces.contains(&true)
    }

    fn token(&mut self) -> Token {
        let Self { stream, state, .. } = self;
        let (start, after_a_value) = (stream.offset, state.next_token_cannot_be_unary);
        let is_quoted =
            state.is_within_text_terminated_by.is_none() && stream.rest().starts_with('"');
        let (mut token, _) = get_next_token(stream, state, &mut Position::new(1, 0));
        if is_quoted && stream.text[start..stream.offset].contains("\\\n") {
            // A text continued with `\` skips the spaces up to its opening quote's column.
            let column =
                stream.text[..start].chars().rev().take_while(|&c| c != '\n').take(999).count();
            (stream.offset, state.is_within_text_terminated_by) = (start, None);
            (token, _) = get_next_token(stream, state, &mut Position::new(1, column as u16));
        }
        if matches!(token, Token::Comment(_)) {
            state.next_token_cannot_be_unary = after_a_value;
        }
        let open_text = state.is_within_text_terminated_by.take().is_some();
        let open_comment = std::mem::take(&mut state.comment_level) > 0;
        if open_comment || open_text && !matches!(token, Token::LexError(_)) {
            self.unclosed = true;
            return Token::LexError(LexError::UnterminatedString.into());
        }
        token
    }
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

struct Stream<'a> {
    text: &'a str,
    offset: usize,
}

impl Stream<'_> {
    fn rest(&self) -> &str {
        &self.text[self.offset..]
    }

    /// The invisible ones too, which come along when code is copied from a web page.
    fn skip_spaces(&mut self) {
        let blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
        self.offset = self.text.len() - self.rest().trim_start_matches(blank).len();
    }
}

impl InputStream for Stream<'_> {
    fn unget(&mut self, character: char) {
        self.offset -= character.len_utf8();
    }

    fn get_next(&mut self) -> Option<char> {
        self.peek_next().inspect(|character| self.offset += character.len_utf8())
    }

    fn peek_next(&mut self) -> Option<char> {
        self.rest().chars().next()
    }
}
