//! What the operators and the square brackets do.

pub mod access;
mod arithmetic;
mod joining;
mod refusals;

use rhai::Dynamic;

pub use arithmetic::{negate, on_numbers, too_large};
pub use joining::{append_text, extend, insert_member};
use refusals::refuse;

use super::errors::not_whole;
use super::failure::Answer;
use super::inspection::comparing::{as_text, compare, equal, identical, key_of, text_cost};
use super::inspection::showing::Asker;
use super::items::Items;
use super::numbers::{as_number, compare_numbers, integer, whole};
use super::standard;
use super::value::{Moment, Value, noun_of, nouns};
use crate::host::limits;
use crate::syntax::Operator;
use crate::text::Problem;

/// The commonest case, which needs no checks but for overflow. `None` leaves it to [`operate`].
#[inline(always)]
pub fn on_integers(operator: Operator, a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    let (a, b) = (integer(a)?, integer(b)?);
    Some(match operator {
        Operator::Add => a.checked_add(b)?.into(),
        Operator::Subtract => a.checked_sub(b)?.into(),
        Operator::Multiply => a.checked_mul(b)?.into(),
        Operator::Remainder => a.checked_rem(b)?.into(),
        Operator::Divide if a.checked_rem(b)? == 0 => (a / b).into(),
        _ => holds(operator, a.cmp(&b))?.into(),
    })
}

/// The next commonest: two numbers, one of them a decimal.
#[inline(always)]
fn on_decimals(operator: Operator, a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    let (x, y) = as_number(a).zip(as_number(b)).filter(|_| a.is_float() || b.is_float())?;
    match arithmetic::sum_or_product(operator, x, y) {
        Some(result) => (!result.is_nan()).then(|| result.into()),
        None => holds(operator, compare_numbers(a, b)?).map(Dynamic::from_bool),
    }
}

#[inline(always)]
fn holds(operator: Operator, order: std::cmp::Ordering) -> Option<bool> {
    Some(match operator {
        Operator::Equal => order.is_eq(),
        Operator::NotEqual => order.is_ne(),
        Operator::Less => order.is_lt(),
        Operator::LessOrEqual => order.is_le(),
        Operator::Greater => order.is_gt(),
        Operator::GreaterOrEqual => order.is_ge(),
        _ => return None,
    })
}

/// Any operator but `&&`, `||` and `??`.
pub fn operate(operator: Operator, a: &Dynamic, b: &Dynamic, asker: Asker) -> Answer {
    match on_decimals(operator, a, b).or_else(|| on_integers(operator, a, b)) {
        Some(result) => Ok(result),
        None => on_anything(operator, a, b, asker),
    }
}

#[inline(never)]
fn on_anything(operator: Operator, a: &Dynamic, b: &Dynamic, asker: Asker) -> Answer {
    use Operator::*;
    if operator.is_arithmetic()
        && let Some(result) = on_numbers(operator, a, b)
    {
        return Ok(result?);
    }
    let result = match operator {
        Add if let Some(joined) = joining::join(a, b, asker) => return joined,
        Equal | NotEqual if are_comparable(a, b) => {
            Some((equal(a, b)? == (operator == Equal)).into())
        }
        Same | NotSame => Some((identical(a, b) == (operator == Same)).into()),
        Less | LessOrEqual | Greater | GreaterOrEqual => {
            compare(a, b)?.and_then(|order| holds(operator, order)).map(Dynamic::from)
        }
        In | NotIn => contains(&Value::of(b), a)?.map(|found| (found == (operator == In)).into()),
        Range | RangeInclusive => {
            let [start, end] = [a, b].map(|end| whole(end).ok_or_else(|| not_whole(end)));
            Some(if operator == Range {
                Dynamic::from(start?..end?)
            } else {
                Dynamic::from(start?..=end?)
            })
        }
        Add | Subtract if let Some(moment) = a.read_lock::<Moment>() => {
            match b.read_lock::<Moment>() {
                Some(other) => (operator == Subtract).then(|| (moment.0 - other.0).into()),
                None => as_number(b).map(|seconds| {
                    Dynamic::from(Moment(if operator == Add {
                        moment.0 + seconds
                    } else {
                        moment.0 - seconds
                    }))
                }),
            }
        }
        Xor if !a.is_bool() => None,
        BitAnd | BitOr | Xor | ShiftLeft | ShiftRight => {
            standard::call(operator.symbol(), &mut [a.clone(), b.clone()]).transpose()?
        }
        Add if a.is_blob() => standard::call("+", &mut [a.clone(), b.clone()]).transpose()?,
        _ => None,
    };
    result.ok_or_else(|| refuse(operator, a, b).into())
}

/// Asking whether a number equals a text is a mistake, since it never can.
fn are_comparable(a: &Dynamic, b: &Dynamic) -> bool {
    let kind = |value: &Dynamic| match noun_of(value) {
        nouns::CHARACTER => Some(nouns::TEXT),
        noun @ (nouns::NUMBER
        | nouns::TEXT
        | nouns::BOOLEAN
        | nouns::LIST
        | nouns::SET
        | nouns::MAP
        | nouns::RANGE) => Some(noun),
        _ => None,
    };
    let is_object = |value: &Dynamic| Value::inside(value).is_some_and(|value| value.is_object());
    a.is_string() && b.is_string()
        || is_object(a)
        || kind(a).zip(kind(b)).is_none_or(|(a, b)| a == b)
}

/// `None` if nothing of that kind can be looked for in there.
pub fn contains(whole: &Value, part: &Dynamic) -> Result<Option<bool>, Problem> {
    Ok(match whole {
        Value::Set(table) | Value::Map(table) => {
            Some(key_of(part)?.is_some_and(|key| table.contents().contains_key(&key)))
        }
        Value::Plain(plain) if let Some(text) = as_text(plain) => {
            limits::spend(text_cost(plain))?;
            as_text(part).map(|part| text.contains(part.as_str()))
        }
        Value::Plain(plain) if let Some(range) = plain.read_lock::<std::ops::Range<i64>>() => {
            Some(is_between(part, &range.start.into(), &range.end.into(), false))
        }
        Value::Plain(plain)
            if let Some(range) = plain.read_lock::<std::ops::RangeInclusive<i64>>() =>
        {
            Some(is_between(part, &(*range.start()).into(), &(*range.end()).into(), true))
        }
        // A list, or a range with a step.
        _ if let Some(items) = Items::of(whole) => Some(position_of(items, part)?.is_some()),
        Value::Plain(plain) => standard::call("contains", &mut [plain.clone(), part.clone()])
            .transpose()?
            .and_then(|found| found.as_bool().ok()),
        _ => None,
    })
}

/// False unless all three are numbers.
pub fn is_between(value: &Dynamic, low: &Dynamic, high: &Dynamic, includes_high: bool) -> bool {
    compare_numbers(low, value).is_some_and(|order| order.is_le())
        && compare_numbers(value, high)
            .is_some_and(|order| order.is_lt() || includes_high && order.is_eq())
}

/// Of the first element that is equal to a value.
pub fn position_of(items: Items, wanted: &Dynamic) -> Result<Option<usize>, Problem> {
    items.position_where(|item, position| {
        limits::spend(usize::from(position % 4 == 3)).and_then(|()| equal(item, wanted))
    })
}
