//! Code that Rhai would run, but that surely does not say what its author meant.
//!
//! A slip fails when it runs and not when it is read, so one bad method lets the others load.

use super::letters::letter_test;
use super::tree::{Expr, Jump, Kind, Literal, Name, Operator, Origin, Program, Unary, VariableId};
use crate::text::{Cause, Problem, Span, shorten};

pub struct Slip {
    pub problem: Problem,
    /// It is a slip only if this name means something when it runs.
    pub if_defined: Option<String>,
}

/// `attributes` are those of the object or class that the code is written in.
pub fn slip(program: &Program, code: &Expr, attributes: &[String]) -> Option<Slip> {
    let text = |span: Span| shorten(program.source.at(span), 60);
    let surely = |message: String, hint: String| Some((Problem::new(message).hint(hint), None));
    let mut culprit = code.focus();
    let (problem, if_defined) = match &code.kind {
        _ if let Some(problem) = letter_test(program, code) => {
            culprit = code.span;
            Some((problem, None))
        }
        Kind::Send { name, arguments, .. }
            if name.text == "for_each"
                && let Some(jump) = arguments.first().and_then(return_with_value)
                && !defines_method(program, "for_each") =>
        {
            culprit = jump.span;
            surely(
                "este return sale solo del bloque, y for_each no usa su valor".to_owned(),
                "para saber si alguno cumple: some(|x| …); para obtenerlo: find(|x| …); dentro de un for, return sí sale del método".to_owned(),
            )
        }
        Kind::Block(statements) if statements.is_empty() && follows_equals(program, code) => {
            surely(
                "{} no es un mapa ni un conjunto, y no tiene valor".to_owned(),
                "un mapa vacío se escribe #{}; un conjunto, conjunto(); una lista, []".to_owned(),
            )
        }
        Kind::Binary { operator: Operator::Power, left, right, .. }
            if is_negated(program, left) =>
        {
            let (negated, exponent) = (text(left.span), text(right.span));
            let base = negated.trim_start_matches('-');
            surely(
                "no está claro si el signo menos va antes o después de la potencia".to_owned(),
                format!("se escribe -({base} ** {exponent}), o ({negated}) ** {exponent}"),
            )
        }
        Kind::Binary { operator, left, right: last, .. }
            if let Kind::Binary { operator: inner, left: first, right: middle, .. } =
                &left.kind
                && operator.is_ordering()
                && inner.is_ordering() =>
        {
            let (first, last, value) = (text(first.span), text(last.span), text(middle.span));
            let rising = matches!(inner, Operator::Less | Operator::LessOrEqual);
            let (low, high) = if rising { (&first, &last) } else { (&last, &first) };
            let is_operation = matches!(middle.kind, Kind::Binary { .. } | Kind::Unary { .. });
            let receiver = if is_operation { format!("({value})") } else { value.to_string() };
            surely(
                "dos comparaciones no se pueden encadenar".to_owned(),
                format!(
                    "se escribe {first} {} {value} && {value} {} {last}; con los dos extremos incluidos, {receiver}.between({low}, {high})",
                    inner.symbol(),
                    operator.symbol()
                ),
            )
        }
        Kind::For { items, .. }
        | Kind::Binary { operator: Operator::In | Operator::NotIn, right: items, .. }
            if let Kind::List(elements) = &items.kind
                && let [range] = &elements[..]
                && range.range_ends().is_some() =>
        {
            surely(
                "esto es una lista con un solo elemento, que es un rango".to_owned(),
                format!("un rango se escribe sin corchetes: {}", text(range.span)),
            )
        }
        Kind::For { items, .. }
            if let Some(
                [Kind::Literal(Literal::Integer(from)), Kind::Literal(Literal::Integer(to))],
            ) = items.range_ends().map(|ends| ends.map(|end| &end.kind))
                && from > to =>
        {
            surely(
                "este rango está vacío: los rangos van de menor a mayor".to_owned(),
                format!("para contar hacia atrás: ({to}..={from}).reversed()"),
            )
        }
        Kind::Assign { target, operator: None, sign, value } => {
            let (target_text, after) = (text(target.span), &program.source.text[sign.end..]);
            if let Some(symbol) = ["-", "+"]
                .into_iter()
                .find(|symbol| after.strip_prefix(symbol).is_some_and(|rest| rest.starts_with(' ')))
            {
                let amount = text(value.span)[1..].trim_start().to_owned();
                surely(
                    format!("={symbol} no es un operador: esto asignaría {symbol}{amount}"),
                    format!(
                        "¿quisiste decir {target_text} {symbol}= {amount}? Si no, {target_text} = {symbol}{amount}"
                    ),
                )
            } else if (matches!(target.kind, Kind::Name(_)) || target.attribute().is_some())
                && program.source.at(target.span) == program.source.at(value.span)
            {
                let hint = match attributes.iter().any(|attribute| *attribute == target_text) {
                    true => format!("el atributo se asigna con this.{target_text} = {target_text}"),
                    false => "a la derecha de = va el valor nuevo".to_owned(),
                };
                surely(format!("{target_text} = {target_text} no cambia nada"), hint)
            } else {
                None
            }
        }
        Kind::Let { variable, value: Some(value), .. } => hiding(program, *variable, value),
        Kind::FalseTemplate { name, .. } => {
            let written = text(code.span);
            let problem = Problem::new("${…} solo se reemplaza en un texto entre acentos graves")
                .hint(format!("se escribe `{}`", written.trim_matches('"')));
            let exists = name.variable.is_some()
                || name.word.text == "this"
                || attributes.contains(&name.word.text);
            Some((problem, (!exists).then(|| name.word.text.clone())))
        }
        _ => None,
    }?;
    let problem = problem.caused_by(Cause::Missing).at(program.source.place(culprit));
    Some(Slip { problem, if_defined })
}

fn is_negated(program: &Program, value: &Expr) -> bool {
    matches!(value.kind, Kind::Unary { operator: Unary::Minus, .. } | Kind::Literal(_))
        && program.source.at(value.span).starts_with('-')
}

fn follows_equals(program: &Program, code: &Expr) -> bool {
    program.source.text[..code.span.start].trim_end_matches(' ').ends_with('=')
}

/// The first `return valor` that leaves this very block.
fn return_with_value(block: &Expr) -> Option<&Expr> {
    let Kind::Closure(function) = &block.kind else { return None };
    let mut pending: Vec<&Expr> = function.body.iter().collect();
    while let Some(code) = pending.pop() {
        match &code.kind {
            Kind::Jump(Jump::Return, Some(value)) if !value.is_nothing() => return Some(code),
            Kind::Closure(_) | Kind::Object(_) => {}
            _ => pending.extend(code.children().into_iter().rev()),
        }
    }
    None
}

fn defines_method(program: &Program, name: &str) -> bool {
    let definitions = program.statements.iter().filter_map(Expr::definition);
    definitions.flat_map(|it| &it.methods).any(|method| method.name.text == name)
}

/// `let t = t + x`, where the outer `t` was meant to grow.
fn hiding(program: &Program, new: VariableId, value: &Expr) -> Option<(Problem, Option<String>)> {
    let new = &program.variables[new];
    let name = &new.name.text;
    let Kind::Binary { operator, left, right, .. } = &value.kind else { return None };
    let is_hidden = |operand: &Expr| matches!(&operand.kind, Kind::Name(Name { word, .. }) if word.text == *name);
    let mut first = left;
    while let Kind::Binary { left, .. } = &first.kind {
        first = left;
    }
    let Kind::Name(hidden) = &[first, right].into_iter().find(|operand| is_hidden(operand))?.kind
    else {
        return None;
    };
    let is_outer = |id: VariableId| {
        program.variables[id].origin == Origin::Let && program.variables[id].block != new.block
    };
    if !operator.is_arithmetic() || new.block == 0 || !hidden.variable.is_none_or(is_outer) {
        return None;
    }
    let source = |span: Span| shorten(program.source.at(span), 60);
    let meant = match is_hidden(left) {
        true => format!("{name} {}= {}", operator.symbol(), source(right.span)),
        false => format!("{name} = {}", source(value.span)),
    };
    let problem =
        Problem::new(format!("este let crea otra variable {name}, y la de afuera no cambia"))
            .hint(format!("para cambiarla se escribe, sin let, {meant}"));
    Some((problem, hidden.variable.is_none().then(|| name.clone())))
}
