//! Whether some conditions leave no case out, as `n > 0`, `n == 0` and `n < 0` do.
//!
//! A comparison can only change its answer around the number that it names. So it is enough to try
//! each such number, and a little to either side of it.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::syntax::{Expr, Kind, Literal, Operator, Unary};
use crate::text::Source;

const MAX_CONDITIONS: usize = 50;
/// In bytes. It keeps the recursion shallow.
const MAX_LENGTH: usize = 200;

/// Whether one of them is always true, judging by what the last one asks about.
pub fn cover_everything(source: &Source, conditions: &[&Expr]) -> bool {
    let short = conditions.iter().rev().filter(|it| it.span.range().len() <= MAX_LENGTH);
    let conditions: Vec<Condition> =
        short.take(MAX_CONDITIONS).map(|it| Condition::of(source, it)).collect();
    let tests: Vec<&Test> = conditions.iter().flat_map(Condition::tests).collect();
    let Some(subject) = tests.first().map(|test| test.subject) else { return false };
    let limits = || tests.iter().filter(|test| test.subject == subject).map(|test| test.limit);
    // Between `n <= 3` and `n >= 4` there is nothing, if `n` is whole.
    let step = if limits().all(|limit| limit.fract() == 0.0) { 1.0 } else { 1e-6 };
    let mut values = limits().flat_map(|limit| [limit - step, limit, limit + step]);
    values.all(|value| conditions.iter().any(|it| it.is(true, subject, value)))
}

/// The answer that a condition gives whatever its subject is worth, if there is one.
pub fn fixed_answer(source: &Source, code: &Expr) -> Option<bool> {
    // A message may answer something else each time, as a die does.
    let may_vary = |code: &Expr| code.sent().is_some();
    if code.span.range().len() > MAX_LENGTH || code.descendants().any(may_vary) {
        return None;
    }
    let condition = Condition::of(source, code);
    let tests = condition.tests();
    let subject = tests.last()?.subject;
    let values =
        || tests.iter().flat_map(|it| [it.limit.next_down(), it.limit, it.limit.next_up()]);
    [true, false]
        .into_iter()
        .find(|&answer| values().all(|value| condition.is(answer, subject, value)))
}

/// What is compared with a number. `a < b` compares the pair with 0, as `a - b < 0` would.
type Subject<'a> = (&'a str, &'a str);

struct Test<'a> {
    subject: Subject<'a>,
    operator: Operator,
    limit: f64,
}

enum Condition<'a> {
    Test(Test<'a>),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
}

impl<'a> Condition<'a> {
    fn of(source: &'a Source, code: &Expr) -> Self {
        use Operator::*;
        let text = |code: &Expr| source.at(code.without_parentheses().span);
        let number = |code: &Expr| text(code).parse::<f64>().ok().filter(|it| it.is_finite());
        let both = |left, right| Box::new([Self::of(source, left), Self::of(source, right)]);
        let (subject, operator, limit) = match &code.without_parentheses().kind {
            Kind::Unary { operator: Unary::Not, operand } => {
                return Self::Not(Box::new(Self::of(source, operand)));
            }
            Kind::Binary { operator: And, left, right, .. } => return Self::And(both(left, right)),
            Kind::Binary { operator: Or, left, right, .. } => return Self::Or(both(left, right)),
            Kind::Binary { operator, left, right, .. } if operator.is_comparison() => {
                match (number(left), number(right)) {
                    // Each text stands for a number of its own, as all that matters is that they differ.
                    _ if let Kind::Literal(Literal::Text(word)) = &right.kind
                        && !operator.is_ordering() =>
                    {
                        let number = (FixedState::default().hash_one(word) >> 16) as f64;
                        ((text(left), "\"\""), *operator, number)
                    }
                    (_, Some(limit)) => ((text(left), ""), *operator, limit),
                    (Some(limit), _) => ((text(right), ""), operator.mirrored(), limit),
                    _ if text(left) < text(right) => ((text(left), text(right)), *operator, 0.0),
                    _ => ((text(right), text(left)), operator.mirrored(), 0.0),
                }
            }
            // A boolean counts as a number that is not 0.
            _ => ((text(code), ""), NotEqual, 0.0),
        };
        Self::Test(Test { subject, operator, limit })
    }

    fn tests(&self) -> Vec<&Test<'a>> {
        match self {
            Self::Test(test) => vec![test],
            Self::Not(inner) => inner.tests(),
            Self::And(both) | Self::Or(both) => both.iter().flat_map(Self::tests).collect(),
        }
    }

    /// Whether it surely gives this answer, when the subject has this value.
    fn is(&self, answer: bool, subject: Subject, value: f64) -> bool {
        match (self, answer) {
            (Self::Test(test), _) => test.subject == subject && test.holds(value) == answer,
            (Self::Not(inner), _) => inner.is(!answer, subject, value),
            (Self::And(both), true) | (Self::Or(both), false) => {
                both.iter().all(|it| it.is(answer, subject, value))
            }
            (Self::And(both), false) | (Self::Or(both), true) => {
                both.iter().any(|it| it.is(answer, subject, value))
            }
        }
    }
}

impl Test<'_> {
    fn holds(&self, value: f64) -> bool {
        match self.operator {
            Operator::Less => value < self.limit,
            Operator::LessOrEqual => value <= self.limit,
            Operator::Greater => value > self.limit,
            Operator::GreaterOrEqual => value >= self.limit,
            Operator::Equal => value == self.limit,
            _ => value != self.limit,
        }
    }
}
