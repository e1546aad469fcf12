//! Unary and binary operators.

use rhai::{Dynamic, EvalContext};

use super::state::{Lowered, Lowering, Use};
use crate::runtime::errors::not_a_condition;
use crate::runtime::failure::{Answer, at};
use crate::runtime::heap::{Frame, Node};
use crate::runtime::numbers::{as_number, boolean};
use crate::runtime::operations::{is_between, negate, on_integers, operate};
use crate::runtime::value::noun_of;
use crate::syntax::{Expr, Kind, Operator, Unary};
use crate::text::{Place, Problem};

/// Code that has to answer true or false.
pub struct Condition(Node, Place);

impl Condition {
    #[inline(always)]
    pub fn holds(&self, context: &mut EvalContext, frame: &Frame) -> Answer<bool> {
        boolean(self.0.run(context, frame)?).map_err(|other| at(not_a_condition(&other), &self.1))
    }

    pub fn into_node(self) -> Node {
        Node::new(move |context, frame| self.holds(context, frame).map(Dynamic::from_bool))
    }
}

impl Lowering {
    pub fn condition(&mut self, code: &Expr) -> Lowered<Condition> {
        Ok(Condition(self.expression(code, Use::Value)?, self.place(code.span)))
    }

    pub fn unary(&mut self, code: &Expr, operator: Unary, operand: &Expr) -> Lowered {
        if operator == Unary::Not {
            let condition = self.condition(operand)?;
            return Ok(Node::new(move |context, frame| {
                condition.holds(context, frame).map(|holds| (!holds).into())
            }));
        }
        let (operand, place) = (self.expression(operand, Use::Value)?, self.place(code.span));
        Ok(Node::new(move |context, frame| {
            let value = operand.run(context, frame)?;
            match operator {
                Unary::Minus => negate(&value),
                _ if as_number(&value).is_some() => Ok(value),
                _ => Err(Problem::new(format!("no se puede usar + con {}", noun_of(&value)))),
            }
            .map_err(|problem| at(problem, &place))
        }))
    }

    pub fn binary(
        &mut self,
        code: &Expr,
        operator: Operator,
        [left, right]: [&Expr; 2],
        usage: Use,
    ) -> Lowered {
        match (operator, &right.without_parentheses().kind) {
            (Operator::And | Operator::Or, _) => {
                return self.logical(operator == Operator::Or, left, right, usage);
            }
            (Operator::OrElse, _) => {
                let (left, right) =
                    (self.expression(left, Use::Test)?, self.expression(right, usage)?);
                return Ok(Node::new(move |context, frame| {
                    let value = left.run(context, frame)?;
                    if value.is_unit() { right.run(context, frame) } else { Ok(value) }
                }));
            }
            (Operator::Equal | Operator::NotEqual, _)
                if left.is_nothing() || right.is_nothing() =>
            {
                return self.nothing_test(
                    if right.is_nothing() { left } else { right },
                    operator == Operator::Equal,
                );
            }
            (
                Operator::In | Operator::NotIn,
                Kind::Binary {
                    operator: range @ (Operator::Range | Operator::RangeInclusive),
                    left: low,
                    right: high,
                    ..
                },
            ) => {
                return self.range_test(
                    code,
                    [left, low, high],
                    *range == Operator::RangeInclusive,
                    operator == Operator::In,
                );
            }
            _ => {}
        }
        let (left, right) =
            (self.expression(left, Use::Value)?, self.expression(right, Use::Value)?);
        let site = self.site(code);
        Ok(Node::new(move |context, frame| {
            let (mut new_left, mut new_right) = (None, None);
            let (a, b) = (
                left.run_in_place(context, frame, &mut new_left)?,
                right.run_in_place(context, frame, &mut new_right)?,
            );
            // Integers own no memory, so skipping their `drop` saves two calls.
            if let Some(result) = on_integers(operator, a, b) {
                std::mem::forget((new_left, new_right));
                return Ok(result);
            }
            operate(operator, a, b, (context, site.world())).map_err(|stop| site.fail(stop))
        }))
    }

    /// `settles` is the value of the left side that makes the right one unnecessary.
    fn logical(&mut self, settles: bool, left: &Expr, right: &Expr, usage: Use) -> Lowered {
        // As a statement, `ok || avisar()` is an `if`.
        let (left, right) = (
            self.condition(left)?,
            if usage.is_discard() {
                self.expression(right, usage)?
            } else {
                self.condition(right)?.into_node()
            },
        );
        Ok(Node::new(move |context, frame| {
            if left.holds(context, frame)? == settles {
                Ok(settles.into())
            } else {
                right.run(context, frame)
            }
        }))
    }

    /// `x == ()`
    fn nothing_test(&mut self, tested: &Expr, wanted: bool) -> Lowered {
        Ok(match self.location(tested) {
            Some(location) => Node::new(move |context, frame| {
                location.look(context, frame, |value| (value.is_unit() == wanted).into())
            }),
            _ => {
                let tested = self.expression(tested, Use::Test)?;
                Node::new(move |context, frame| {
                    Ok((tested.run(context, frame)?.is_unit() == wanted).into())
                })
            }
        })
    }

    /// `x in 0.5..1.5`, where the ends need not be whole.
    fn range_test(
        &mut self,
        code: &Expr,
        parts: [&Expr; 3],
        includes_high: bool,
        wanted: bool,
    ) -> Lowered {
        let [value, low, high] = parts.map(|part| self.expression(part, Use::Value));
        let (parts, place) = ([value?, low?, high?], self.place(code.focus()));
        Ok(Node::new(move |context, frame| {
            let values = [
                parts[0].run(context, frame)?,
                parts[1].run(context, frame)?,
                parts[2].run(context, frame)?,
            ];
            if let Some(other) = values[1..].iter().find(|value| as_number(value).is_none()) {
                return Err(at(
                    Problem::new(format!(
                        "los extremos de un rango son números, y aquí hay {}",
                        noun_of(other)
                    )),
                    &place,
                ));
            }
            Ok((is_between(&values[0], &values[1], &values[2], includes_high) == wanted).into())
        }))
    }
}
