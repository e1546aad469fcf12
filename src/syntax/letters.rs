//! `c >= "A" && c <= "Z"`. Texts go in a dictionary's order, so it lets `"h"` through.

use super::tree::{Expr, Kind, Literal, Operator, Program};
use crate::text::{Problem, shorten};

/// The error, if the code tests a value between two texts of one letter.
pub fn letter_test(program: &Program, code: &Expr) -> Option<Problem> {
    let (subject, low, high) = match &code.kind {
        Kind::Send { receiver, name, arguments, .. } if name.text == "between" => {
            let [low, high] = &arguments[..] else { return None };
            (&**receiver, letter(low)?, letter(high)?)
        }
        Kind::Binary { operator: joint @ (Operator::And | Operator::Or), left, right, .. } => {
            // In `a && b && c`, what is beside `c` is `b`.
            let beside = match &left.kind {
                Kind::Binary { operator, right, .. } if operator == joint => right,
                _ => left,
            };
            stretch(program, *joint, [Bound::of(beside)?, Bound::of(right)?])?
        }
        _ => return None,
    };
    // A dictionary does go from "a" to "Z", with every letter in between.
    if low.is_lowercase() && high.is_uppercase() {
        return None;
    }
    let subject = shorten(program.source.at(subject.span), 60);
    let problem = Problem::new(format!(
        "entre los textos \"{low}\" y \"{high}\" hay mayúsculas y minúsculas, como en un diccionario"
    ));
    let question = match low.is_uppercase() {
        true => format!("mayúscula, {subject}.is_upper()"),
        false => format!("minúscula, {subject}.is_lower()"),
    };
    Some(problem.hint(format!(
        "los caracteres no las mezclan: {subject} >= '{low}' && {subject} <= '{high}'; para saber si es {question}"
    )))
}

/// `subject >= "A"`, whichever way round it is written.
struct Bound<'a> {
    subject: &'a Expr,
    operator: Operator,
    letter: char,
}

impl<'a> Bound<'a> {
    fn of(code: &'a Expr) -> Option<Self> {
        let Kind::Binary { operator, left, right, .. } = &code.without_parentheses().kind else {
            return None;
        };
        match letter(right) {
            _ if !operator.is_ordering() => None,
            Some(letter) => Some(Self { subject: left, operator: *operator, letter }),
            None => {
                Some(Self { subject: right, operator: operator.mirrored(), letter: letter(left)? })
            }
        }
    }
}

/// The value and the two ends, if the bounds keep it inside a stretch (`&&`) or out of it (`||`).
fn stretch<'a>(
    program: &Program,
    joint: Operator,
    mut bounds: [Bound<'a>; 2],
) -> Option<(&'a Expr, char, char)> {
    use Operator::*;
    let is_lower_end =
        |bound: &Bound| matches!(bound.operator, Greater | GreaterOrEqual) == (joint == And);
    bounds.sort_by_key(|bound| !is_lower_end(bound));
    let [low, high] = bounds;
    // `apellido >= "A" && apellido < "M"` is the right way to ask for a part of a dictionary.
    let is_for_words =
        matches!((low.operator, high.operator), (GreaterOrEqual, Less) | (Less, GreaterOrEqual))
            && !high.letter.eq_ignore_ascii_case(&'z');
    let is_same = program.source.at(low.subject.span) == program.source.at(high.subject.span);
    if is_same && is_lower_end(&low) && !is_lower_end(&high) && !is_for_words {
        Some((low.subject, low.letter, high.letter))
    } else {
        None
    }
}

fn letter(code: &Expr) -> Option<char> {
    let Kind::Literal(Literal::Text(text)) = &code.kind else { return None };
    text.parse::<char>().ok().filter(|letter| letter.is_alphabetic())
}
