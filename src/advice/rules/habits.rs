//! Code that runs, but means here something other than in Python, Kotlin or C#.

use rhai::Token;

use super::finding::Finding;
use crate::advice::body::Node;
use crate::advice::survey::Site;
use crate::syntax::{Expr, Kind, Literal, Name, Operator, scan};
use crate::text::{Span, shorten};

/// `n // 2`, where the comment holds nothing but the rest of a calculation.
pub fn floor_division<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (code, source) = (node.code, &site.body.program.source);
    let after = &source.text[code.span.end..];
    // A comment that is set further apart is meant as one.
    let comment = after.strip_prefix(" //").or(after.strip_prefix("//"))?.lines().next()?;
    let divisor = comment.split_whitespace().next()?.trim_end_matches(';');
    // A lone number may also be a note of the result, or of an earlier value.
    let is_division = match (&code.kind, divisor.parse::<i64>()) {
        (Kind::Literal(Literal::Integer(dividend)), Ok(divisor)) => {
            (2..=10).contains(&divisor) && divisor < *dividend
        }
        _ if !is_quantity(code) || divisor == source.at(code.span) => false,
        (_, Ok(divisor)) if site.body.function.is_some() => divisor >= 2,
        (_, Ok(divisor)) => divisor == 2 || divisor == 10,
        (_, Err(_)) => true,
    };
    if !is_division || !is_calculation(site, comment, code.span.end) {
        return None;
    }
    let is_last_factor = source.text[..code.span.start].trim_end().ends_with(['*', '/', '%']);
    let dividend =
        if is_last_factor { "…".into() } else { site.written(code.without_parentheses()) };
    let divisor = if divisor.starts_with('(') { "…".into() } else { shorten(divisor, 60) };
    let start = code.span.end + usize::from(after.starts_with(' '));
    Some(Finding::new(
        site,
        Span { start, end: start + "//".len() },
        "// no divide: empieza un comentario",
        format!("la división entera se escribe div({dividend}, {divisor})"),
    ))
}

fn is_quantity(code: &Expr) -> bool {
    match &code.kind {
        Kind::Send { name, .. } => {
            matches!(&*name.text, "len" | "sum" | "count") || code.is_sent_to_this()
        }
        Kind::Name(_) | Kind::Property { .. } | Kind::Index { .. } | Kind::Group(_) => true,
        _ => false,
    }
}

/// Whether a text has only numbers and names that exist, with operators between them.
fn is_calculation(site: Site, text: &str, offset: usize) -> bool {
    use Token::*;
    let (mut after_value, mut after_dot) = (false, false);
    for lexeme in scan(text) {
        let word = &text[lexeme.span.range()];
        let fits = match lexeme.token {
            IntegerConstant(_) | LeftParen => !after_value,
            Identifier(_) | Reserved(_) => {
                !after_value && (after_dot || exists(site, word, offset))
            }
            Plus | Minus | Multiply | Divide | Modulo | EqualsTo | Period => after_value,
            Unit | RightParen | SemiColon => after_value,
            _ => false,
        };
        if !fits {
            return false;
        }
        (after_value, after_dot) = (lexeme.ends_a_value() || word == ";", word == ".");
    }
    after_value
}

fn exists(site: Site, name: &str, offset: usize) -> bool {
    site.sees_variable(name, offset)
        || name == "this" && site.body.owner.is_some()
        || site.sees_top_level(name)
}

/// `"Hola {n}"` and `` `Hola $n` ``
pub fn placeholder<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let Kind::Literal(Literal::Text(text)) = &node.code.kind else { return None };
    let (span, written) = (node.code.span, site.body.program.source.at(node.code.span));
    if site.survey.fills_placeholders || written.starts_with('#') {
        return None;
    }
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let (hole, meant) = text.match_indices(['{', '$']).find_map(|(at, sign)| {
        let rest = &text[at + 1..];
        let is_inside = |c| is_in_name(c) || sign == "{" && ".()".contains(c);
        let inside = rest.split(|c| !is_inside(c)).next()?;
        let hole = match sign {
            "{" if rest[inside.len()..].starts_with('}') => format!("{{{inside}}}"),
            "$" => format!("${inside}"),
            _ => return None,
        };
        let name = inside.split('.').next()?;
        if exists(site, name, span.start) {
            Some((hole, format!("${{{inside}}}")))
        } else {
            site.owner()?.attribute(name).map(|_| (hole, format!("${{this.{inside}}}")))
        }
    })?;
    let fix =
        format!("un valor se pone con {meant}, en un texto entre acentos graves: `… {meant} …`");
    Some(Finding::new(site, span, format!("{hole} no se reemplaza: queda escrito tal cual"), fix))
}

/// `m[k] ?? 0 + 1`. Nobody means to add to a 0 that they have just written.
pub fn default_in_a_sum<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let Kind::Binary { operator: Operator::OrElse, sign, left, right } = &node.code.kind else {
        return None;
    };
    let (mut default, mut applied) = (right, None);
    while let Kind::Binary { operator, left, .. } = &default.kind
        && operator.is_arithmetic()
    {
        (default, applied) = (left, Some(*operator));
    }
    match (&*site.written(default), applied?) {
        ("0" | "0.0" | "\"\"" | "[]", _) | ("1", Operator::Multiply) => {}
        _ => return None,
    }
    let rest = site.body.program.source.at(Span { start: default.span.end, end: right.span.end });
    let (value, default, rest) =
        (site.written(left), site.written(default), shorten(rest.trim(), 60));
    let message = format!("?? se resuelve al final, así que {rest} se aplica solo al {default}");
    Some(Finding::new(site, *sign, message, format!("se escribe ({value} ?? {default}) {rest}")))
}

/// `for i in n..0` and `(n..0).map(…)`
pub fn countdown<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let (Kind::For { items: range, .. } | Kind::Send { receiver: range, .. }) = &node.code.kind
    else {
        return None;
    };
    let range = range.without_parentheses();
    let (from, to, last) = match &range.kind {
        Kind::Binary { operator: Operator::Range, left, right, .. } => (&**left, &**right, 1),
        Kind::Binary { operator: Operator::RangeInclusive, left, right, .. } => {
            (&**left, &**right, 0)
        }
        Kind::Call(call) if let ("range", [from, to]) = (&*call.name.text, &call.arguments[..]) => {
            (from, to, 1)
        }
        _ => return None,
    };
    if !matches!(to.kind, Kind::Literal(Literal::Integer(0))) || !is_a_count(site, from) {
        return None;
    }
    let fix = format!("para contar hacia atrás: ({last}..={}).reversed()", site.written(from));
    Some(Finding::new(site, range.span, "un rango no cuenta hacia atrás: va de menor a mayor", fix))
}

/// `n` or `l.len() - 1`, with nothing to show that it may be negative.
fn is_a_count(site: Site, code: &Expr) -> bool {
    let source = &site.body.program.source;
    let starts_negative =
        |name: Span| source.text[name.end..].trim_start_matches([' ', '=']).starts_with('-');
    let code = match &code.without_parentheses().kind {
        Kind::Binary { operator: Operator::Subtract, left, right, .. }
            if right.is_plain_literal() =>
        {
            left
        }
        _ => code.without_parentheses(),
    };
    match &code.kind {
        Kind::Literal(Literal::Integer(number)) => *number > 0,
        Kind::Send { name, .. } => name.text == "len",
        Kind::Name(Name { variable: Some(id), .. }) => {
            !starts_negative(site.body.program.variables[*id].name.span)
        }
        _ => site.declaration(code).is_some_and(|attribute| !starts_negative(attribute.name.span)),
    }
}

/// `15/3/2027` and `2027-03-15`
pub fn written_date<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let Kind::Binary { operator, .. } = node.code.kind else { return None };
    let written = site.body.program.source.at(node.code.span);
    let parts = (written.len() <= "2027-03-15".len()).then(|| written.split(operator.symbol()))?;
    let numbers: Vec<u32> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let ((Operator::Divide, &[day @ 1..=31, month @ 1..=12, year @ 1900..=2100])
    | (Operator::Subtract, &[year @ 1900..=2100, month @ 1..=12, day @ 1..=31])) =
        (operator, &numbers[..])
    else {
        return None;
    };
    let fix = format!("una fecha se escribe fecha({year}, {month}, {day})");
    Some(Finding::new(site, node.code.span, format!("{written} es una cuenta"), fix))
}

/// `150.000`
pub fn thousands<'a>(site: Site<'a>, node: &Node<'a>) -> Option<Finding> {
    let Kind::Literal(_) = node.code.kind else { return None };
    let written = site.body.program.source.at(node.code.span);
    let count =
        written.strip_suffix(".000")?.parse::<u16>().ok().filter(|it| (1..1000).contains(it))?;
    let message = format!("{written} vale {count}: el punto separa los decimales");
    Some(Finding::new(
        site,
        node.code.span,
        message,
        format!("los miles van sin punto: {count}000"),
    ))
}

/// `l[l.index_of(x)]`, in code that never asks whether `x` is there.
pub fn unchecked_position(site: Site) -> Option<Finding> {
    let all = || site.body.nodes.iter().map(|node| node.code);
    let text = |code: &Expr| site.body.program.source.at(code.span);
    let (index, list, sought) = all().find_map(|code| {
        let Kind::Index { receiver: list, index, .. } = &code.kind else { return None };
        let Kind::Send { receiver, name, arguments, .. } = &index.kind else { return None };
        if name.text == "index_of" && text(receiver) == text(list) {
            Some((index, list, arguments.first()?))
        } else {
            None
        }
    })?;
    let may_check = |code: &Expr| match &code.kind {
        Kind::Binary { operator: Operator::In | Operator::NotIn, .. } => true,
        Kind::If { .. } | Kind::For { .. } => code.span.start < index.span.start,
        Kind::Send { name, .. } => {
            code.span.end <= list.span.start && (code.is_sent_to_this() || name.text == "contains")
        }
        _ => false,
    };
    if all().any(may_check) {
        return None;
    }
    let message = "si no lo encuentra, index_of responde -1, que es la posición del último";
    let fix = format!(
        "antes se pregunta si está: if {} in {} {{ … }}",
        site.written(sought),
        site.written(list)
    );
    Some(Finding::new(site, index.focus(), message, fix))
}
