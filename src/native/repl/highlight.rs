//! Colours for the entry being typed.

use rhai::Token;

use crate::language::{Lexeme, World, scan};
use crate::native::paint::paint;
use crate::text::Style;

/// A paste longer than this is left plain: each key would colour it all again.
pub const MAX_BYTES: usize = 16 << 10;

pub fn highlight(world: &World, text: &str) -> String {
    if text.len() > MAX_BYTES {
        return text.to_owned();
    }
    if text.starts_with(':') {
        let (command, argument) = text.split_at(text.find(' ').unwrap_or(text.len()));
        return format!("{}{argument}", paint(Style::Keyword, command));
    }
    let (mut painted, mut done) = (String::new(), 0);
    for lexeme in scan(text).lexemes {
        let word = &text[lexeme.span.clone()];
        let style = if text[..lexeme.span.start].ends_with('.') && lexeme.is_name() {
            Style::Plain
        } else {
            style(world, &lexeme, word)
        };
        painted.extend([&text[done..lexeme.span.start], &paint(style, word)]);
        done = lexeme.span.end;
    }
    painted + &text[done..]
}

fn style(world: &World, lexeme: &Lexeme, word: &str) -> Style {
    use Token::*;
    match lexeme.token {
        Comment(_) => Style::Dim,
        IntegerConstant(_) | FloatConstant(_) | True | False => Style::Number,
        StringConstant(_) | InterpolatedString(_) | CharConstant(_) => Style::Good,
        LexError(_) if word.starts_with(['"', '`']) => Style::Good,
        LexError(_) => Style::Bad,
        Identifier(_) if world.object_named(word).is_some() => Style::Name,
        Identifier(_) if word != "objeto" => Style::Plain,
        _ if word.starts_with(char::is_alphabetic) => Style::Keyword,
        _ => Style::Plain,
    }
}
