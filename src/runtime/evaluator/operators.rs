//! Operators and conditions.
//!
//! Each operator first tries two integers, which is by far the commonest case and needs no checks
//! but for overflow. Anything else goes to `operate` or to `holds`.

use super::compiler::{Compiled, Compiler};
use super::node::{Condition, Node, Pair};
use super::site::Site;
use crate::diagnostics::operators::{joined_first, no_sign, not_a_condition, not_an_end};
use crate::host::limits::BYTES_PER_LOOK;
use crate::runtime::heap::{Answer, Frame, Range, Value, Values};
use crate::runtime::operations::{Orders, holds, negate, on_integers, operand, operate};
use crate::runtime::sending::Use;
use crate::syntax::Type::{Boolean, Number, Text};
use crate::syntax::{Expr, Kind, Literal, Operator, Unary};
use crate::text::Span;

/// Code that answers a boolean, either Rust's for an `if` or as a [`Value`].
type Test<T> = Box<dyn Fn(&mut Frame) -> Answer<T>>;

/// An operator on any values, for when the quick way gives no result.
type Slow<T> = fn(&Operation, &Value, &Value) -> Answer<T>;

/// An operator and its two sides, as they are written.
#[derive(Clone, Copy)]
pub struct Binary<'a> {
    pub operator: Operator,
    pub left: &'a Expr,
    pub right: &'a Expr,
    pub sign: Span,
}

impl<'a> Binary<'a> {
    pub fn of(code: &'a Expr) -> Option<Self> {
        let Kind::Binary { operator, left, right, sign } = &code.kind else { return None };
        Some(Self { operator: *operator, left, right, sign: *sign })
    }
}

/// The same, ready to run.
struct Operation {
    operator: Operator,
    sides: Pair,
    /// It is `a + b == c`, or `!=`.
    is_sum_compared: bool,
    site: Site,
}

impl Operation {
    /// `quick` is the operator on two integers.
    fn into_code<T: 'static>(
        self,
        quick: impl Fn(i64, i64) -> Option<T> + 'static,
        slow: Slow<T>,
    ) -> Test<T> {
        if self.sides.left.is_code() || self.sides.right.is_code() {
            return Box::new(move |frame| {
                let left = self.sides.left.run_for_integer(frame)?;
                let Some(a) = left.integer() else { return self.run_right(left, frame, slow) };
                left.discard();
                let right = self.sides.right.run_for_integer(frame)?;
                match right.integer().and_then(|b| quick(a, b)) {
                    Some(result) => {
                        right.discard();
                        Ok(result)
                    }
                    None => slow(&self, &a.into(), &Values::of([right]).0[0]),
                }
            });
        }
        // With no code at either side, as in `n - 1`, trying this first can do no harm.
        Box::new(move |frame| {
            let Pair { left, right, .. } = &self.sides;
            match left.integer(frame).and_then(|a| quick(a, right.integer(frame)?)) {
                Some(result) => Ok(result),
                None => self.run_both(frame, slow),
            }
        })
    }

    #[inline(never)]
    fn run_both<T>(&self, frame: &mut Frame, slow: Slow<T>) -> Answer<T> {
        self.sides.with(frame, |a, b| slow(self, a, b))
    }

    #[inline(never)]
    fn run_right<T>(&self, left: Value, frame: &mut Frame, slow: Slow<T>) -> Answer<T> {
        let [left] = &*Values::of([left]).0;
        slow(self, left, &Values::of([self.sides.right.run(frame)?]).0[0])
    }

    fn result(&self, a: &Value, b: &Value) -> Answer {
        self.site.pass(operate(self.operator, a, b))
    }

    #[inline(never)]
    fn holds<T: From<bool>>(&self, a: &Value, b: &Value) -> Answer<T> {
        // `"Van " + n == 2` joins first and then compares a text with 2, which is never what was meant.
        if self.is_sum_compared && matches!((a.kind(), b.kind()), (Text, Number | Boolean)) {
            return Err(self.site.fail(joined_first(self.operator, &operand(a), &operand(b))));
        }
        holds(self.operator, a, b).map(T::from).map_err(|stop| self.site.fail(stop))
    }

    fn arithmetic(self, quick: impl Fn(i64, i64) -> Option<i64> + 'static) -> Node {
        Node::Code(self.into_code(move |a, b| quick(a, b).map(Value::from), Self::result))
    }
}

impl Compiler {
    pub fn unary(&mut self, code: &Expr, operator: Unary, operand: &Expr) -> Compiled {
        if let Some(test) = self.test(code)? {
            return Ok(Node::Code(test));
        }
        let (operand, site) = (self.value(operand)?, self.site(code.span));
        Ok(Node::new(move |frame| {
            let value = operand.run_apart(frame)?;
            let number =
                value.number().ok_or_else(|| site.fail(no_sign(operator, value.kind())))?;
            let result = if operator == Unary::Minus { negate(number) } else { Ok(number) };
            Ok(result.map_err(|it| site.fail(it))?.into())
        }))
    }

    pub fn binary(&mut self, code: Binary, usage: Use) -> Compiled {
        let Binary { operator, left, right, .. } = code;
        if operator == Operator::OrElse {
            let (left, right) = (self.expression(left, Use::Test)?, self.expression(right, usage)?);
            return Ok(Node::new(move |frame| {
                let value = left.run_apart(frame)?;
                if value.is_nothing() { right.run(frame) } else { Ok(value) }
            }));
        }
        // As a statement, `ok || avisar()` is an `if`.
        if operator.is_lazy() && usage.is_discard() {
            let (settles, left, right) =
                (operator == Operator::Or, self.condition(left)?, self.expression(right, usage)?);
            return Ok(Node::new(move |frame| {
                if left(frame)? == settles { Ok(settles.into()) } else { right.run_apart(frame) }
            }));
        }
        if let Some(test) = self.binary_test(code)? {
            return Ok(Node::Code(test));
        }
        let operation = self.operation(code)?;
        Ok(match operator {
            Operator::Add => operation.arithmetic(i64::checked_add),
            Operator::Subtract => operation.arithmetic(i64::checked_sub),
            Operator::Multiply => operation.arithmetic(i64::checked_mul),
            Operator::Remainder => operation.arithmetic(i64::checked_rem),
            _ => operation.arithmetic(move |a, b| on_integers(operator, a, b)),
        })
    }

    fn operation(&mut self, Binary { operator, left, right, sign }: Binary) -> Compiled<Operation> {
        let is_sum_compared = matches!(operator, Operator::Equal | Operator::NotEqual)
            && matches!(left.kind, Kind::Binary { operator: Operator::Add, .. });
        let sides = Pair::new(self.value(left)?, self.value(right)?);
        Ok(Operation { operator, sides, is_sum_compared, site: self.site(sign) })
    }

    /// Code that has to answer true or false.
    pub fn condition(&mut self, code: &Expr) -> Compiled<Condition> {
        self.checking(code, true)
    }

    /// Whether some code, which has to answer true or false, answers `wanted`.
    fn checking<T: From<bool> + 'static>(
        &mut self,
        code: &Expr,
        wanted: bool,
    ) -> Compiled<Test<T>> {
        let inner = code.without_parentheses();
        if wanted
            && !self.is_due_for_stack_check()
            && self.slip(inner).is_none()
            && let Some(test) = self.descend(|compiler| compiler.test(inner))?
        {
            return Ok(test);
        }
        let (site, code) = (self.site(code.span), self.value(code)?.into_code());
        Ok(Box::new(move |frame| match code(frame)?.into_boolean() {
            Ok(answer) => Ok((answer == wanted).into()),
            Err(other) => Err(site.fail(not_a_condition(other.kind()))),
        }))
    }

    /// `None` unless it is an operator that answers a boolean.
    fn test<T: From<bool> + 'static>(&mut self, code: &Expr) -> Compiled<Option<Test<T>>> {
        match &code.kind {
            Kind::Unary { operator: Unary::Not, operand } => {
                self.checking(operand, false).map(Some)
            }
            _ => Binary::of(code).map_or(Ok(None), |binary| self.binary_test(binary)),
        }
    }

    fn binary_test<T: From<bool> + 'static>(&mut self, code: Binary) -> Compiled<Option<Test<T>>> {
        use Operator::{And, Equal, In, NotEqual, NotIn, Or};
        let Binary { operator, left, right, .. } = code;
        Ok(Some(match operator {
            And | Or => {
                let (settles, left, right) =
                    (operator == Or, self.condition(left)?, self.condition(right)?);
                Box::new(move |frame| {
                    Ok(if left(frame)? == settles { settles } else { right(frame)? }.into())
                })
            }
            Equal | NotEqual if left.is_nothing() || right.is_nothing() => {
                let tested =
                    self.expression(if right.is_nothing() { left } else { right }, Use::Test)?;
                let sides = Pair::new(tested, Node::NOTHING);
                Box::new(move |frame| {
                    sides.with(frame, |it, _| Ok((it.is_nothing() == (operator == Equal)).into()))
                })
            }
            Equal | NotEqual if is_short_text(right) => {
                let operation = self.operation(code)?;
                Box::new(move |frame| {
                    operation.sides.with(frame, |a, b| match (a, b) {
                        (Value::Text(_), Value::Text(_)) => {
                            Ok((a.is_identical(b) == (operator == Equal)).into())
                        }
                        _ => operation.holds(a, b),
                    })
                })
            }
            In | NotIn
                if let Some(range) = Binary::of(right.without_parentheses())
                    && right.range_ends().is_some() =>
            {
                self.range_test(code, range)?
            }
            _ if operator.is_comparison() || matches!(operator, In | NotIn) => {
                let orders = Orders::of(operator);
                let quick = move |a: i64, b: i64| Some(orders?.include(a.cmp(&b)).into());
                self.operation(code)?.into_code(quick, Operation::holds)
            }
            _ => return Ok(None),
        }))
    }

    /// `x in 0.5..1.5`. Nobody will go through this range, so its ends need not be whole.
    fn range_test<T: From<bool>>(&mut self, code: Binary, range: Binary) -> Compiled<Test<T>> {
        let (tested, site) = (self.value(code.left)?, self.site(code.sign));
        let (start, end) = (self.value(range.left)?, self.value(range.right)?);
        let is_in = code.operator == Operator::In;
        let includes_end = range.operator == Operator::RangeInclusive;
        Ok(Box::new(move |frame| {
            let tested = tested.run_apart(frame)?;
            let mut number = |node: &Node| {
                let value = node.run_apart(frame)?;
                value.number().ok_or_else(|| site.fail(not_an_end(value.kind())))
            };
            let range =
                Range { start: number(&start)?, end: number(&end)?, step: None, includes_end };
            Ok((range.surrounds(&tested) == is_in).into())
        }))
    }
}

/// Such as `"rojo"`. Comparing with it costs no operations.
fn is_short_text(code: &Expr) -> bool {
    matches!(&code.kind, Kind::Literal(Literal::Text(text)) if text.len() < BYTES_PER_LOOK)
}
