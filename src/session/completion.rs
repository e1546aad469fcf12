//! What Tab offers and what the hint says. It reads the tree of the text before the cursor, looks
//! at values, and never runs any code.

mod typed;

use std::path::Path;

use rhai::Token;
use typed::Typed;

use super::commands::usable_commands;
use super::vocabulary::is_rhai;
use crate::runtime::World;
use crate::syntax::{Kind, Signature, code_to_watch, keywords, scan};
use crate::text::{loosely, printable};

#[derive(Debug, PartialEq)]
pub struct Choice {
    pub display: String,
    pub replacement: String,
}

/// Where the word at the end of the text starts, and what it could become.
pub fn complete(world: &World, text: &str) -> (usize, Vec<Choice>) {
    let start = text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let (before, word_so_far) = text.split_at(start);
    let takes_a_file = |name: &str| {
        usable_commands(world).any(|it| it.name == name && it.argument.starts_with("ARCHIVO"))
    };
    let open_text = scan(text).last().filter(|last| {
        matches!(last.token, Token::LexError(_)) && text[last.span.range()].starts_with('"')
    });
    let mut choices =
        match (text.strip_prefix(':').and_then(|command| command.split_once(' ')), open_text) {
            (Some((name, path)), _) if takes_a_file(name) => {
                return paths(world, text, path.trim_start());
            }
            (_, Some(open)) => return paths(world, text, &text[open.span.start + 1..]),
            _ if let Some(code) = code_to_watch(text) => {
                in_code(world, code, !word_so_far.is_empty())
            }
            _ if before == ":" => {
                usable_commands(world).map(|command| word(command.name)).collect()
            }
            // A command names a message without sending it.
            (Some((_, topic)), _) => {
                let choices = in_code(world, topic.rsplit(' ').next().unwrap_or(topic), false);
                choices.iter().map(|it| word(it.replacement.trim_end_matches(['(', ')']))).collect()
            }
            _ => in_code(world, text, !word_so_far.is_empty()),
        };
    choices.retain(|choice| loosely(&choice.replacement).starts_with(&loosely(word_so_far)));
    (start, in_order(choices))
}

fn in_code(world: &World, text: &str, with_keywords: bool) -> Vec<Choice> {
    let typed = Typed::read(world, text);
    let calls =
        |all: Vec<Signature>| all.iter().map(|message| call(message, &all)).collect::<Vec<_>>();
    let previous_word =
        text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').strip_suffix(' ');
    let previous_word =
        previous_word.and_then(|before| before.rsplit(|c: char| !c.is_alphanumeric()).next());
    if previous_word.is_some_and(keywords::precedes_a_class) {
        return words(typed.class_names()).collect();
    }
    if let Some(attributes) = typed.arguments_to_name() {
        return attributes
            .iter()
            .map(|name| Choice { display: name.clone(), replacement: format!("{name} = ") })
            .collect();
    }
    match typed.last().map(|code| &code.kind) {
        Some(Kind::Property { receiver, .. }) => {
            let mut choices = calls(typed.messages(receiver));
            if matches!(receiver.kind, Kind::This) {
                choices.extend(words(typed.own_attributes()));
            }
            choices
        }
        Some(Kind::Super { .. }) => calls(typed.inherited_messages()),
        _ if text.ends_with('.') => Vec::new(),
        _ => {
            let mut names = typed.names();
            if with_keywords && !is_rhai(world) {
                names.extend(keywords::common().map(str::to_owned));
            }
            words(names).chain(calls(typed.functions())).collect()
        }
    }
}

/// The parameters that are still to be typed, inside an open call.
pub fn parameters(world: &World, text: &str) -> Option<String> {
    if !text.trim_end_matches(' ').ends_with(['(', ',']) {
        return None;
    }
    let typed = Typed::read(world, text);
    let rest = match typed.arguments_to_name() {
        Some(attributes) => attributes.iter().map(|name| format!("{name} = …")).collect(),
        None => {
            let (known, name, given) = typed.open_call()?;
            let fitting = known
                .into_iter()
                .filter(|message| message.is(name) && message.parameters.len() > given);
            fitting.max_by_key(|message| message.parameters.len())?.parameters.split_off(given)
        }
    };
    Some(format!("{}{})", if text.ends_with(',') { " " } else { "" }, rest.join(", ")))
}

/// `typed` is the end of the text.
fn paths(world: &World, text: &str, typed: &str) -> (usize, Vec<Choice>) {
    let (folder, start) =
        typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
    let mut names = world.host.names_in(Path::new(if folder.is_empty() { "." } else { folder }));
    names.retain(|name| name.starts_with(start) && printable(name) == **name);
    (text.len() - start.len(), in_order(words(names).collect()))
}

fn in_order(mut choices: Vec<Choice>) -> Vec<Choice> {
    choices.sort_by(|a, b| (&a.replacement, &a.display).cmp(&(&b.replacement, &b.display)));
    choices.dedup_by(|a, b| a.display == b.display);
    choices
}

fn words(names: Vec<String>) -> impl Iterator<Item = Choice> {
    names.into_iter().map(|name| word(&name))
}

fn word(name: &str) -> Choice {
    Choice { display: name.to_owned(), replacement: name.to_owned() }
}

/// With its closing parenthesis, unless some form of it takes arguments.
fn call(message: &Signature, among: &[Signature]) -> Choice {
    let takes_arguments =
        among.iter().any(|other| other.name == message.name && !other.parameters.is_empty());
    Choice {
        display: message.to_string(),
        replacement: format!("{}({}", message.name, if takes_arguments { "" } else { ")" }),
    }
}
