//! How a message of ours reads its arguments, and refuses those that do not fit.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::ImmutableString;

use crate::diagnostics::answers::NoAnswer;
use crate::diagnostics::messages::wrong_types;
use crate::diagnostics::operators::not_a_condition;
use crate::number::Number;
use crate::runtime::heap::{Answer, Block, Call, Items, Stop, Value, Values};
use crate::runtime::operations::showing::echo;
use crate::syntax::{Signature, Type};
use crate::text::{Cause, Problem};

impl<'a, R> Call<'a, R> {
    #[inline]
    pub fn number(&self, index: usize) -> Result<Number, Problem> {
        match self.arguments[index].number() {
            Some(number) if number.is_a_quantity() => Ok(number),
            Some(_) => Err(self.out_of_range(index, "un número de hasta 15 cifras")),
            None => Err(self.wrong(index, "un número")),
        }
    }

    /// A number that is not negative.
    #[inline]
    pub fn amount(&self, index: usize) -> Result<Number, Problem> {
        let amount = self.number(index)?;
        if amount < 0 {
            return Err(self
                .out_of_range(index, "un número mayor o igual que 0")
                .caused_by(Cause::Refusal));
        }
        Ok(amount)
    }

    pub fn whole(&self, index: usize, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let wanted = || match (*range.start(), *range.end()) {
            (i64::MIN, _) => "un número entero".to_owned(),
            (start, i64::MAX) => format!("un número entero mayor o igual que {start}"),
            (start, end) => format!("un número entero de {start} a {end}"),
        };
        match self.arguments[index].number().map(Number::whole) {
            Some(Some(number)) if range.contains(&number) => Ok(number),
            Some(_) => Err(self.out_of_range(index, &wanted())),
            None => Err(self.wrong(index, &wanted())),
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
        self.arguments[index].text().ok_or_else(|| self.wrong(index, "un texto entre comillas"))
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
        let example = match (&self.arguments[index], self.name()) {
            (Value::Block(block), _) => return Ok(block),
            (_, "reduce" | "reduce_rev") => "|total, x| total + x, 0",
            (Value::Bool(_), _) => "|x| x > 0",
            _ => "|x| …",
        };
        Err(self
            .wrong_types()
            .hint(format!("f tiene que ser un bloque, entre barras: {}({example})", self.name())))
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
        let problem = why.used(&format!("el bloque de {}", self.name()));
        if self.name() == "map"
            && matches!(why, NoAnswer::Order | NoAnswer::Print | NoAnswer::Assignment)
        {
            return problem
                .hint("para hacer algo con cada elemento, sin juntar respuestas, se usa for_each")
                .into();
        }
        problem.into()
    }

    pub fn wrong_types(&self) -> Problem {
        wrong_types(self.written, &self.arguments.iter().map(Value::kind).collect::<Vec<Type>>())
    }

    /// The argument is of another kind.
    #[cold]
    pub fn wrong(&self, index: usize, wanted: &str) -> Problem {
        let argument = &self.arguments[index];
        let quoted =
            argument.text().filter(|text| text.parse::<f64>().is_ok() && wanted.contains("número"));
        self.expected(&self.naming(index, wanted), argument.kind().noun())
            .maybe_hint(quoted.map(|text| format!("un número se escribe sin comillas: {text}")))
    }

    #[cold]
    pub fn out_of_range(&self, index: usize, wanted: &str) -> Problem {
        self.expected(&self.naming(index, wanted), &echo(&self.arguments[index], 40))
    }

    fn naming(&self, index: usize, wanted: &str) -> String {
        match &Signature::parse(self.written, "").parameters[..] {
            [_] => wanted.to_owned(),
            parameters => format!("en {} {wanted}", parameters[index]),
        }
    }

    pub fn expected(&self, wanted: &str, got: &str) -> Problem {
        Problem::new(format!("{} esperaba {wanted}, y recibió {got}", self.written))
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
