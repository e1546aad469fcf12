//! What Tab offers and what the hint says. It only looks at values, and never runs any code.

use std::path::Path;

use rhai::{Dynamic, Token};
use rustyline::completion::Pair;

use super::highlight::MAX_BYTES;
use crate::catalog;
use crate::language::{
    Lexeme, Object, Signature, World, loosely, messages_of, noun_of, nouns, position_in, scan,
};
use crate::native::files;
use crate::session::COMMANDS;
use crate::text::printable;

const MAX_CHOICES: usize = 60;
const KEYWORDS: [&str; 14] = [
    "objeto", "let", "const", "fn", "this", "if", "else", "for", "while", "return", "throw",
    "import", "true", "false",
];

/// Where the word before the cursor starts, and what it could become.
pub fn complete(world: &World, text: &str) -> (usize, Vec<Pair>) {
    let start = text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let (before, typed) = text.split_at(start);
    let command = text.strip_prefix(':').and_then(|command| command.split_once(' '));
    let code = command.map_or(before, |(name, _)| before.get(name.len() + 2..).unwrap_or_default());
    let lexemes = scan(code).lexemes;
    let mut choices: Vec<Pair> = match (command, lexemes.split_last()) {
        (Some((name, path)), _)
            if COMMANDS
                .iter()
                .any(|command| command.name == name && command.argument.starts_with("ARCHIVO")) =>
        {
            return paths(text, path.trim_start());
        }
        _ if before == ":" => COMMANDS.iter().map(|command| word(command.name)).collect(),
        (_, Some((last, _)))
            if matches!(last.token, Token::LexError(_))
                && code[last.span.clone()].starts_with('"') =>
        {
            return paths(text, &text[text.rfind('"').map_or(start, |quote| quote + 1)..]);
        }
        (_, Some((last, receiver))) if last.token == Token::Period => {
            let messages = messages(world, code, receiver);
            let calls = messages.iter().map(|message| {
                if command.is_some() { word(&message.name) } else { call(message, &messages) }
            });
            calls.chain(own_attributes(code, receiver)).collect()
        }
        _ => {
            let functions = world.function_signatures();
            let names = [world.object_names(), world.variable_names()].concat();
            let keywords =
                KEYWORDS.iter().filter(|_| !typed.is_empty()).map(|keyword| word(keyword));
            names
                .iter()
                .map(|name| word(name))
                .chain(functions.iter().map(|function| call(function, &functions)))
                .chain(keywords)
                .collect()
        }
    };

    choices.retain(|choice| loosely(&choice.replacement).starts_with(&loosely(typed)));
    (start, at_most_a_screen(choices))
}

/// The parameters that are still to be typed, inside an open call.
pub fn parameters(world: &World, text: &str) -> Option<String> {
    if text.len() > MAX_BYTES || !text.trim_end_matches(' ').ends_with(['(', ',']) {
        return None;
    }
    let lexemes = scan(text).lexemes;
    let (opening, commas) =
        enclosing(&lexemes).filter(|&(opening, _)| lexemes[opening].token == Token::LeftParen)?;
    let (name, before) = lexemes[..opening].split_last()?;
    let known = match before.split_last() {
        Some((dot, receiver)) if dot.token == Token::Period => messages(world, text, receiver),
        _ => world.function_signatures(),
    };
    let fitting = known.iter().filter(|message| {
        message.is(&text[name.span.clone()]) && message.parameters.len() > commas
    });
    let rest =
        fitting.max_by_key(|message| message.parameters.len())?.parameters[commas..].join(", ");
    Some(format!("{}{rest})", if text.ends_with(',') { " " } else { "" }))
}

/// The innermost bracket that is still open, and the commas directly inside it.
fn enclosing(lexemes: &[Lexeme]) -> Option<(usize, usize)> {
    let (mut depth, mut commas) = (0, 0);
    for (index, lexeme) in lexemes.iter().enumerate().rev() {
        depth += i32::from(lexeme.closes()) - i32::from(lexeme.opens());
        commas += usize::from(depth == 0 && lexeme.token == Token::Comma);
        if depth < 0 {
            return Some((index, commas));
        }
    }
    None
}

/// What the value at the end of these tokens understands.
fn messages(world: &World, text: &str, receiver: &[Lexeme]) -> Vec<Signature> {
    let of_value = |value: &Dynamic| {
        Some(
            Object::of(value)
                .map_or_else(|| messages_of(noun_of(value)), |object| object.messages()),
        )
    };
    let example = |name: Option<&Lexeme>| {
        Some(catalog::example(world, &text[name?.span.clone()])?.messages())
    };
    let Some((last, before)) = receiver.split_last() else { return Vec::new() };
    let opened = enclosing(before).map(|(opening, _)| &before[..opening]);
    let known = look_at(world, receiver, &of_value).or_else(|| match &last.token {
        Token::Reserved(word) if **word == "this" => Some(
            members(text, receiver, &Token::Fn)
                .map(|written| Signature::parse(written, ""))
                .collect(),
        ),
        Token::Identifier(_) => example(Some(last)),
        Token::Unit => example(before.last()),
        Token::RightParen => example(opened?.last()),
        Token::RightBracket if !opened?.last().is_some_and(Lexeme::ends_a_value) => {
            Some(messages_of(nouns::LIST))
        }
        Token::StringConstant(_) => Some(messages_of(nouns::TEXT)),
        _ => None,
    });
    known.unwrap_or_default()
}

type Look<'a> = &'a dyn Fn(&Dynamic) -> Option<Vec<Signature>>;

/// Follows a name through literal indexes and map keys: `aves[0]`, `nidos.alto`.
fn look_at(world: &World, path: &[Lexeme], look: Look) -> Option<Vec<Signature>> {
    let tokens: Vec<&Token> = path.iter().rev().take(3).map(|lexeme| &lexeme.token).collect();
    let up = |tokens: usize, look: Look| look_at(world, &path[..path.len() - tokens], look);
    match tokens[..] {
        [Token::Identifier(key), Token::Period, _] => {
            up(2, &|map| look(map.as_map_ref().ok()?.get(key.as_str())?))
        }
        [Token::RightBracket, Token::IntegerConstant(index), Token::LeftBracket] => {
            up(3, &|list| {
                let list = list.as_array_ref().ok()?;
                look(&list[position_in(list.len(), *index)?])
            })
        }
        [Token::Identifier(name), ..] => world.look_at(name, look)?,
        _ => None,
    }
}

/// What follows each `fn` or `let` typed so far, up to the end of its name or its parameters.
fn members<'a>(
    text: &'a str,
    lexemes: &'a [Lexeme],
    keyword: &'a Token,
) -> impl Iterator<Item = &'a str> {
    let mut depth = 0;
    lexemes.windows(2).filter_map(move |pair| {
        depth += i32::from(pair[0].opens()) - i32::from(pair[0].closes());
        let rest = &text[pair[1].span.start..];
        let end = if *keyword == Token::Fn { rest.find(')')? } else { pair[1].span.len() };
        (depth == 1 && pair[0].token == *keyword).then(|| &rest[..end])
    })
}

fn own_attributes(text: &str, receiver: &[Lexeme]) -> Vec<Pair> {
    let after_this = receiver.last().is_some_and(|last| &text[last.span.clone()] == "this");
    let names = members(text, receiver, &Token::Let).chain(members(text, receiver, &Token::Const));
    names.filter(|_| after_this).map(word).collect()
}

/// `typed` is the end of the text.
fn paths(text: &str, typed: &str) -> (usize, Vec<Pair>) {
    let (folder, start) =
        typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
    let children = files::children(Path::new(if folder.is_empty() { "." } else { folder }))
        .unwrap_or_default();
    let names = children.iter().filter_map(|child| {
        Some(format!("{}{}", child.file_name()?.to_str()?, if child.is_dir() { "/" } else { "" }))
    });
    let choices = names
        .filter(|name| name.starts_with(start) && printable(name) == *name)
        .map(|name| word(&name));
    (text.len() - start.len(), at_most_a_screen(choices.collect()))
}

/// The last stays, so that the start that they all share is still right.
fn at_most_a_screen(mut choices: Vec<Pair>) -> Vec<Pair> {
    choices.sort_by(|a, b| (&a.replacement, &a.display).cmp(&(&b.replacement, &b.display)));
    choices.dedup_by(|a, b| a.display == b.display);
    if choices.len() > MAX_CHOICES {
        let display = format!("… y {} más", choices.len() - MAX_CHOICES);
        choices.drain(MAX_CHOICES..choices.len() - 1);
        choices[MAX_CHOICES].display = display;
    }
    choices
}

fn word(name: &str) -> Pair {
    Pair { display: name.to_owned(), replacement: name.to_owned() }
}

/// With its closing parenthesis, unless some form of it takes arguments.
fn call(message: &Signature, among: &[Signature]) -> Pair {
    let takes_arguments =
        among.iter().any(|other| other.name == message.name && !other.parameters.is_empty());
    Pair {
        display: message.to_string(),
        replacement: format!("{}({}", message.name, if takes_arguments { "" } else { ")" }),
    }
}
