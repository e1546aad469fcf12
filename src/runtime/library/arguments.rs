//! How a message of ours reads its arguments, and refuses those that do not fit.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::ImmutableString;

use crate::diagnostics::answers::NoAnswer;
use crate::diagnostics::arguments;
use crate::diagnostics::messages::wrong_types;
use crate::diagnostics::operators::not_a_condition;
use crate::number::Number;
use crate::runtime::heap::{Answer, Block, Call, Items, Stop, Value, Values};
use crate::runtime::operations::echo;
use crate::syntax::Type;
use crate::text::{Cause, Problem};

impl<'a, R> Call<'a, R> {
    #[inline]
    pub fn number(&self, index: usize) -> Result<Number, Problem> {
        match self.arguments[index].number() {
            Some(number) if number.is_a_quantity() => Ok(number),
            Some(_) => Err(self.out_of_range(index, "un número de hasta 15 cifras")),
            None => Err(self.not_a_number(index, "un número")),
        }
    }

    /// A number that is not negative.
    #[inline]
    pub fn amount(&self, index: usize) -> Result<Number, Problem> {
        let amount = self.number(index)?;
        if amount < 0 {
            let problem = self.out_of_range(index, "un número mayor o igual que 0");
            return Err(problem.caused_by(Cause::Refusal));
        }
        Ok(amount)
    }

    pub fn whole(&self, index: usize, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let wanted = || arguments::whole_number_in(&range);
        match self.arguments[index].number().map(Number::whole) {
            Some(Some(number)) if range.contains(&number) => Ok(number),
            Some(_) => Err(self.out_of_range(index, &wanted())),
            None => Err(self.not_a_number(index, &wanted())),
        }
    }

    pub fn integer(&self, index: usize) -> Result<i64, Problem> {
        self.whole(index, i64::MIN..=i64::MAX)
    }

    /// How many of something.
    pub fn count(&self, index: usize) -> Result<usize, Problem> {
        Ok(self.whole(index, 0..=i64::MAX)?.try_into().unwrap_or(usize::MAX))
    }

    pub fn text(&self, index: usize) -> Result<ImmutableString, Problem> {
        self.arguments[index].text().ok_or_else(|| self.not_a_text(index))
    }

    /// The elements of a list, a set or a range, or the keys of a map.
    pub fn elements(&self, index: usize) -> Result<Items, Problem> {
        match &self.arguments[index] {
            Value::Map(map) => Ok(Items::keys(map.snapshot())),
            other => Items::of(other)
                .ok_or_else(|| self.wrong(index, "una lista, un conjunto o un rango")),
        }
    }

    pub fn block(&self, index: usize) -> Result<&'a Rc<Block>, Problem> {
        let argument = &self.arguments[index];
        let hint = || arguments::how_to_write_a_block(self.name(), argument.kind());
        if let Value::Block(it) = argument { Ok(it) } else { Err(self.wrong_types().hint(hint())) }
    }

    /// The only argument, if there is one.
    pub fn optional_block(&self) -> Result<Option<&'a Rc<Block>>, Problem> {
        if self.arguments.is_empty() { Ok(None) } else { self.block(0).map(Some) }
    }

    /// What a block answers for an element.
    #[inline(always)]
    pub fn measure(&self, block: &Block, item: &Value, position: usize) -> Answer {
        self.answered(visit(block, item, position)?)
    }

    /// Whether an element meets a block's condition.
    #[inline(always)]
    pub fn test(&self, block: &Block, item: &Value, position: usize) -> Answer<bool> {
        self.verdict(visit(block, item, position)?)
    }

    /// Checks that a block answered true or false.
    #[inline(always)]
    pub fn verdict(&self, answer: Value) -> Answer<bool> {
        answer
            .into_boolean()
            .or_else(|other| Err(not_a_condition(self.answered(other)?.kind()).into()))
    }

    /// Checks that a block did answer.
    #[inline(always)]
    pub fn answered(&self, answer: Value) -> Answer {
        answer.unless_missing(|why| self.unanswered(why))
    }

    #[cold]
    fn unanswered(&self, why: NoAnswer) -> Stop {
        arguments::block_with_no_answer(self.name(), why).into()
    }

    pub fn wrong_types(&self) -> Problem {
        wrong_types(self.written, &self.arguments.iter().map(Value::kind).collect::<Vec<Type>>())
    }

    /// The argument is of another kind.
    #[cold]
    pub fn wrong(&self, index: usize, wanted: &str) -> Problem {
        arguments::expected_at(self.written, index, wanted, self.arguments[index].kind().noun())
    }

    /// The same, where some kind of number is wanted.
    #[cold]
    pub fn not_a_number(&self, index: usize, wanted: &str) -> Problem {
        let hint = self.arguments[index].text().and_then(|text| arguments::without_quotes(&text));
        self.wrong(index, wanted).maybe_hint(hint)
    }

    pub fn not_a_text(&self, index: usize) -> Problem {
        self.wrong(index, "un texto entre comillas")
    }

    #[cold]
    pub fn out_of_range(&self, index: usize, wanted: &str) -> Problem {
        arguments::expected_at(self.written, index, wanted, &echo(&self.arguments[index], 40))
    }
}

/// Runs a block on an element. It may also take the element's position, or nothing at all.
#[inline(always)]
pub fn visit(block: &Block, item: &Value, position: usize) -> Answer {
    match block.arity {
        0 => block.run(&mut []),
        2 => block.run(&mut [item.copy(), position.into()]),
        _ => block.run(&mut *Values::of([item.copy()]).0),
    }
}

/// The same for a block that takes something else first, such as a key or a total.
#[inline(always)]
pub fn visit_pair(block: &Block, first: Value, item: Value, position: usize) -> Answer {
    match block.arity {
        1 => block.run(&mut [first]),
        3 => block.run(&mut [first, item, position.into()]),
        _ => block.run(&mut *Values::of([first, item]).0),
    }
}
