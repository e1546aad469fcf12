//! Lines that spell a value as the prompt answers it.

use chrono::{Datelike, NaiveDate};

/// Whether it is a number, a boolean, a text, a character, a range or a collection.
pub fn is_literal(line: &str) -> bool {
    let pairs = [("\"", "\""), ("'", "'"), ("[", "]"), ("#{", "}")];
    let encloses = |(open, close): (&str, &str)| {
        line.strip_prefix(open).is_some_and(|rest| rest.ends_with(close))
    };
    let range = line.split_once("..=").or(line.split_once(".."));
    is_number(line)
        || matches!(line, "true" | "false" | "conjunto()")
        || pairs.into_iter().any(encloses)
        || range.is_some_and(|(from, to)| is_number(from) && is_number(to))
        || line.strip_prefix("un objeto").is_some_and(|class| !class.trim_start().contains(' '))
}

pub fn is_number(line: &str) -> bool {
    line.ends_with(|c: char| c.is_ascii_digit()) && line.parse::<f64>().is_ok()
}

/// `2027-03-15` or `15/3/2027`. With a short year, that could be the day just as well.
pub fn date_in(text: &str) -> Option<NaiveDate> {
    let read = |format| NaiveDate::parse_from_str(text, format).ok();
    read("%Y-%m-%d").or_else(|| read("%d/%m/%Y")).filter(|it| (1000..=9999).contains(&it.year()))
}

/// The line, and the `// comment` that ends it with the spaces before it.
pub fn split_comment(line: &str) -> (&str, &str) {
    let starts_comment =
        |at: usize| line[at..].starts_with("//") && line[..at].ends_with([' ', '\t']);
    let start = unquoted(line).map(|(at, _)| at).find(|&at| starts_comment(at));
    line.split_at(start.map_or(line.len(), |at| line[..at].trim_end().len()))
}

/// The pieces between the separators that are in no brackets or quotes, without their spaces.
pub fn split_outside_brackets(line: &str, separator: char) -> Vec<&str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, mark) in unquoted(line) {
        match mark {
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth -= 1,
            _ if mark == separator && depth == 0 => {
                pieces.push(line[start..at].trim());
                start = at + mark.len_utf8();
            }
            _ => {}
        }
    }
    pieces.push(line[start..].trim());
    pieces
}

/// Whether two lines are equal but for the order inside their sets and maps.
pub fn same_in_any_order(one: &str, other: &str) -> bool {
    one.len() == other.len()
        && one.contains("#{")
        && sorted(one).is_some_and(|one| Some(one) == sorted(other))
}

/// With the items of each set and map in order. `None` if the brackets do not pair up.
fn sorted(line: &str) -> Option<String> {
    // The items of each bracket that is open. The last item of the last is being read.
    let mut open = vec![vec![String::new()]];
    let mut copied = 0;
    for (at, mark) in unquoted(line).filter(|(_, c)| "[]{},".contains(*c)) {
        open.last_mut()?.last_mut()?.push_str(line[copied..at].trim_start());
        copied = at + 1;
        match mark {
            ',' => open.last_mut()?.push(String::new()),
            '[' | '{' => open.push(vec![String::new()]),
            _ => {
                let mut items = open.pop()?;
                if mark == '}' {
                    items.sort();
                }
                open.last_mut()?.last_mut()?.push_str(&format!("({}{mark}", items.join(",")));
            }
        }
    }
    (open.len() == 1).then(|| open[0].join(",") + &line[copied..])
}

/// The characters outside texts and character literals, each with its offset.
fn unquoted(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut escaped) = (None, false);
    line.char_indices().filter(move |&(at, c)| {
        let outside = quote.is_none();
        // An apostrophe in a sentence opens nothing.
        let opens = c == '"' || c == '\'' && line[at + 1..].chars().take(3).any(|c| c == '\'');
        match quote {
            None if opens => quote = Some(c),
            Some(closing) if c == closing && !escaped => quote = None,
            _ => {}
        }
        escaped = c == '\\' && !escaped;
        outside && quote.is_none()
    })
}
