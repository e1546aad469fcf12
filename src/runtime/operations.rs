//! What can be done with values without sending a message: operators, brackets, comparing and
//! showing.
//!
//! Collections are shared and may hold themselves, so every walk over one here knows what it has
//! already seen, answers to the limits, and does not recurse without a bound.

mod joining;

pub mod access;

mod searching;

mod arithmetic;
mod comparing;

mod showing;

use std::cmp::Ordering;

pub use arithmetic::{calculate, calculate_in_place, negate, on_integers};
pub use comparing::{
    are_lookalikes, compare, deep_hashes, equal, leaving_whole, place_of, text_cost,
};
pub use joining::{extend, push};
pub use searching::{contains, look_up, mistaken, position_of};
pub use showing::{
    append, append_text, as_message, echo, echo_asking, echo_naming, operand, text_of,
};

use super::heap::{Answer, Range, Value};
use crate::diagnostics::operators::{not_whole, refuse};
use crate::number::Number;
use crate::syntax::Operator::{self, *};

/// Any operator but `&&`, `||` and `??`.
#[inline(always)]
pub fn operate(operator: Operator, a: &Value, b: &Value) -> Answer {
    match (a.number(), b.number()) {
        (Some(a), Some(b)) if operator.is_arithmetic() => Ok(calculate(operator, a, b)?.into()),
        _ => on_others(operator, a, b),
    }
}

/// For an operator that answers true or false.
#[inline(always)]
pub fn holds(operator: Operator, a: &Value, b: &Value) -> Answer<bool> {
    let result = match operator {
        Equal | NotEqual => match equal(a, b)? {
            false if comparing::is_mistaken_comparison(a, b) => None,
            are_equal => Some(are_equal == (operator == Equal)),
        },
        Same | NotSame => Some(a.is_identical(b) == (operator == Same)),
        In | NotIn => contains(b, a)?.map(|found| found == (operator == In)),
        _ => compare(a, b)?.zip(Orders::of(operator)).map(|(order, orders)| orders.include(order)),
    };
    result.ok_or_else(|| refuse(operator, &operand(a), &operand(b)).into())
}

fn on_others(operator: Operator, a: &Value, b: &Value) -> Answer {
    let result: Option<Value> = match (operator, a, b) {
        (Same | NotSame | In | NotIn, ..) => Some(holds(operator, a, b)?.into()),
        _ if operator.is_comparison() => Some(holds(operator, a, b)?.into()),
        (Operator::Range | RangeInclusive, ..) => {
            let [start, end] = [a, b].map(|end| end.whole().ok_or_else(|| not_whole(end.kind())));
            Some(Range::dotted(start?, end?, operator == RangeInclusive).into())
        }
        (Subtract, Value::Date(a), Value::Date(b)) => Some((*a - *b).num_days().into()),
        (Subtract, Value::Moment(a), Value::Moment(b)) => Some(Number::from(a - b).into()),
        (Add, Value::Moment(at), _) if let Some(n) = b.number() => {
            Some(Value::Moment(at + n.to_f64()))
        }
        (Subtract, Value::Moment(at), _) => b.number().map(|n| Value::Moment(at - n.to_f64())),
        (Add, ..) => joining::join(a, b)?,
        _ => arithmetic::on_bits(operator, a, b)?,
    };
    result.ok_or_else(|| refuse(operator, &operand(a), &operand(b)).into())
}

/// The outcomes of comparing two values for which an operator is true, one bit for each.
#[derive(Clone, Copy)]
pub struct Orders(u8);

impl Orders {
    pub fn of(operator: Operator) -> Option<Self> {
        let [less, equal, greater] = [1, 2, 4];
        Some(Self(match operator {
            Less => less,
            LessOrEqual => less | equal,
            Equal => equal,
            NotEqual => less | greater,
            GreaterOrEqual => equal | greater,
            Greater => greater,
            _ => return None,
        }))
    }

    #[inline(always)]
    pub fn include(self, order: Ordering) -> bool {
        self.0 >> (order as i8 + 1) & 1 == 1
    }
}
