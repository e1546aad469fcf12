//! How an answer names objects: by a variable that holds that very object, or by a class, as in
//! `un objeto Ave`.

use crate::session::{Answered, Identity};
use crate::text::values::split_outside_brackets;

const ANY_OBJECT: &str = "un objeto";

/// Whether what is written describes the answer.
pub fn describes(written: &str, answer: &Answered) -> bool {
    match answer {
        Answered::Plain(shown) => written == shown,
        Answered::Object(object) => names(written, object),
        Answered::List(items) => items_in(written, "[", "]").is_some_and(|written| {
            written.len() == items.len() && written.iter().zip(items).all(|(a, b)| describes(a, b))
        }),
        Answered::Set(items) => in_any_order(written, items, describes),
        Answered::Map(entries) => in_any_order(written, entries, |written, (key, value)| {
            matches!(split_outside_brackets(written, ':')[..],
                [first, second] if describes(first, key) && describes(second, value))
        }),
    }
}

/// What is written, taken apart through its lists, sets and maps.
pub fn parts_of(written: &str) -> Vec<&str> {
    let (mut waiting, mut parts) = (vec![written], Vec::new());
    while let Some(part) = waiting.pop() {
        match items_in(part, "[", "]").or(items_in(part, "#{", "}")) {
            Some(items) => {
                waiting.extend(items.into_iter().flat_map(|it| split_outside_brackets(it, ':')))
            }
            None => parts.push(part),
        }
    }
    parts
}

/// The answer, with each object that has no name called by the first of these variables that holds
/// it. `None` if they hold none.
pub fn by_variables(answer: &Answered, variables: &[&str]) -> Option<String> {
    let named = spelled(answer, variables);
    if named == spelled(answer, &[]) { None } else { Some(named) }
}

pub fn spelled(answer: &Answered, variables: &[&str]) -> String {
    let spell = |part: &Answered| spelled(part, variables);
    let all = |items: &[Answered]| items.iter().map(spell).collect::<Vec<_>>().join(", ");
    match answer {
        Answered::Plain(shown) => shown.clone(),
        Answered::Object(Identity { label, variables: holders, .. }) => {
            match variables.iter().find(|name| holders.iter().any(|holder| holder == *name)) {
                Some(name) if label.starts_with(ANY_OBJECT) => (*name).to_owned(),
                _ => label.clone(),
            }
        }
        Answered::List(items) => format!("[{}]", all(items)),
        Answered::Set(items) => format!("#{{{}}}", all(items)),
        Answered::Map(entries) => {
            let entry = |(key, value): &(_, _)| format!("{}: {}", spell(key), spell(value));
            format!("#{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
    }
}

fn names(written: &str, object: &Identity) -> bool {
    let class = written.strip_prefix(ANY_OBJECT).map(str::trim_start);
    written == object.label
        || object.variables.iter().any(|variable| variable == written)
        || object.classes.iter().any(|its| Some(its.as_str()) == class)
}

fn in_any_order<T>(written: &str, items: &[T], fits: impl Fn(&str, &T) -> bool) -> bool {
    let Some(written) = items_in(written, "#{", "}") else { return false };
    // An item that fits several takes the one that is left when the others have chosen.
    let mut choices: Vec<Vec<usize>> = (written.iter())
        .map(|written| (0..items.len()).filter(|&at| fits(written, &items[at])).collect())
        .collect();
    choices.sort_by_key(Vec::len);
    let mut is_taken = vec![false; items.len()];
    for choice in choices {
        let Some(free) = choice.into_iter().find(|&at| !is_taken[at]) else { return false };
        is_taken[free] = true;
    }
    written.len() == items.len()
}

fn items_in<'a>(written: &'a str, open: &str, close: &str) -> Option<Vec<&'a str>> {
    let inside = written.strip_prefix(open)?.strip_suffix(close)?;
    Some(if inside.is_empty() { Vec::new() } else { split_outside_brackets(inside, ',') })
}
