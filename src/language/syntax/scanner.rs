//! The one scanner: Rhai's own tokenizer, with byte offsets and with comments kept.

use rhai::{InputStream, LexError, Position, Token, TokenizeState, get_next_token};

use super::Span;

#[derive(Clone, Debug)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
    /// Inside a `` `…${…}…` `` text, where nothing may be put before it.
    pub glued: bool,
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
        self.closes() || self.is_word_or_literal() && !matches!(self.token, InterpolatedString(_))
    }

    pub fn is_word_or_literal(&self) -> bool {
        use Token::*;
        match &self.token {
            Identifier(_) | Custom(_) | True | False | Unit | CharConstant(_) => true,
            IntegerConstant(_) | FloatConstant(_) | StringConstant(_) | InterpolatedString(_) => {
                true
            }
            Reserved(word) => word.starts_with(char::is_alphabetic),
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct Scan {
    pub lexemes: Vec<Lexeme>,
    /// The text ends inside a comment or a text that may span lines.
    pub cut_short: bool,
}

pub fn scan(text: &str) -> Scan {
    let shebang = if text.starts_with("#!") { line_length(text) } else { 0 };
    let mut stream = Stream { text, offset: shebang };
    let mut state = TokenizeState { include_comments: true, ..Default::default() };
    let mut scan = Scan::default();
    // For each open brace, whether it is the one in `${`.
    let mut braces: Vec<bool> = Vec::new();
    let mut interpolating = false;
    loop {
        let glued = interpolating || state.is_within_text_terminated_by.is_some();
        if !glued {
            stream.skip_spaces();
        }
        let start = stream.offset;
        let token = next_token(&mut stream, &mut state, glued, &mut scan.cut_short);
        match token {
            Token::EOF => break,
            Token::LeftBrace | Token::MapStart => braces.push(interpolating),
            Token::RightBrace if braces.pop() == Some(true) => {
                state.is_within_text_terminated_by = Some("`".into());
            }
            _ => {}
        }
        interpolating = matches!(token, Token::InterpolatedString(_));
        scan.lexemes.push(Lexeme { token, span: start..stream.offset, glued });
    }
    scan.cut_short |= braces.contains(&true);
    scan
}

fn next_token(
    stream: &mut Stream,
    state: &mut TokenizeState,
    glued: bool,
    cut: &mut bool,
) -> Token {
    if !glued && stream.rest().starts_with("//") {
        stream.offset += line_length(stream.rest());
        return Token::Comment(Box::default());
    }
    let after_a_value = state.next_token_cannot_be_unary;
    let (token, _) = get_next_token(stream, state, &mut Position::new(1, 0));
    if matches!(token, Token::Comment(_)) {
        state.next_token_cannot_be_unary = after_a_value;
    }
    let open_text = state.is_within_text_terminated_by.take().is_some();
    let open_comment = std::mem::take(&mut state.comment_level) > 0;
    if open_comment || open_text && !matches!(token, Token::LexError(_)) {
        *cut = true;
        return Token::LexError(LexError::UnterminatedString.into());
    }
    token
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
