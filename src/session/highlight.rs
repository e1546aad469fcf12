//! What each part of some code is, so that an editor can colour it.

use rhai::Token;

use crate::runtime::World;
use crate::syntax::{Lexeme, code_to_watch, keywords, scan};
use crate::text::Style;

/// The whole text, in order.
pub fn highlight<'a>(world: &World, text: &'a str) -> Vec<(Style, &'a str)> {
    if text.starts_with(':') {
        let (command, argument) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let rest = match code_to_watch(text) {
            Some(_) => highlight(world, argument),
            None => vec![(Style::Plain, argument)],
        };
        return [vec![(Style::Keyword, command)], rest].concat();
    }
    let (mut runs, mut done, mut lexemes) = (Vec::new(), 0, scan(text).peekable());
    while let Some(lexeme) = lexemes.next() {
        let word = &text[lexeme.span.range()];
        let is_message = text[..lexeme.span.start].ends_with('.') && lexeme.is_name();
        let name_follows = lexemes.peek().is_some_and(|next| {
            next.is_name() && !text[lexeme.span.end..next.span.start].contains('\n')
        });
        let style =
            if is_message { Style::Plain } else { style(world, &lexeme, word, name_follows) };
        runs.extend([(Style::Plain, &text[done..lexeme.span.start]), (style, word)]);
        done = lexeme.span.end;
    }
    runs.push((Style::Plain, &text[done..]));
    runs
}

fn style(world: &World, lexeme: &Lexeme, word: &str, name_follows: bool) -> Style {
    use Token::*;
    match lexeme.token {
        Comment(_) => Style::Dim,
        IntegerConstant(_) | FloatConstant(_) | True | False => Style::Number,
        StringConstant(_) | InterpolatedString(_) | CharConstant(_) => Style::Good,
        LexError(_) if word.starts_with(['"', '`']) => Style::Good,
        LexError(_) => Style::Bad,
        Identifier(_) if world.named(word).is_some() => Style::Name,
        Identifier(_) if name_follows && keywords::OURS.contains(&word) => Style::Keyword,
        Identifier(_) if word != "objeto" => Style::Plain,
        _ if word.starts_with(char::is_alphabetic) => Style::Keyword,
        _ => Style::Plain,
    }
}
