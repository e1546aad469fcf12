//! How a message of ours reads its arguments, and refuses those that do not fit.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use super::errors::{not_a_condition, wrong_kinds};
use super::failure::{Answer, NoAnswer, Stop};
use super::heap::{Closure, Variable};
use super::inspection::comparing::as_text;
use super::inspection::showing::{Asker, echo};
use super::items::Items;
use super::message::Call;
use super::numbers::{as_number, boolean, whole};
use super::signature::Signature;
use super::value::{Value, noun_of};
use crate::text::{Cause, Problem, nearest};

/// Beyond this, adding one to a quantity would soon make no difference.
const MAX_QUANTITY: f64 = 1e15;

impl<R> Call<'_, R> {
    /// The message's name alone.
    pub fn name(&self) -> &'static str {
        self.written.split('(').next().unwrap_or_default()
    }

    pub fn asker(&mut self) -> Asker<'_> {
        (&mut *self.caller, self.world)
    }

    pub fn send(&mut self, receiver: &Dynamic, name: &str, arguments: &[Dynamic]) -> Answer {
        self.caller.send(self.world, receiver, name, arguments)
    }

    pub fn number(&self, index: usize) -> Result<f64, Problem> {
        match as_number(&self.arguments[index]) {
            Some(number) if number.abs() <= MAX_QUANTITY => Ok(number),
            Some(_) => Err(self.out_of_range(index, "un número de hasta 15 cifras")),
            None => Err(self.wrong(index, "un número")),
        }
    }

    /// A number that is not negative.
    pub fn amount(&self, index: usize) -> Result<f64, Problem> {
        let amount = self.number(index)?;
        if amount < 0.0 {
            Err(self.out_of_range(index, "un número mayor o igual que 0").caused_by(Cause::Refusal))
        } else {
            Ok(amount)
        }
    }

    pub fn whole(&self, index: usize, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let wanted = || match (*range.start(), *range.end()) {
            (i64::MIN, _) => "un número entero".to_owned(),
            (start, i64::MAX) => format!("un número entero mayor o igual que {start}"),
            (start, end) => format!("un número entero de {start} a {end}"),
        };
        match whole(&self.arguments[index]) {
            Some(number) if range.contains(&number) => Ok(number),
            _ if as_number(&self.arguments[index]).is_some() => {
                Err(self.out_of_range(index, &wanted()))
            }
            _ => Err(self.wrong(index, &wanted())),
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
        as_text(&self.arguments[index]).ok_or_else(|| self.wrong(index, "un texto entre comillas"))
    }

    /// The elements of a list, a set or a range, or the keys of a map.
    pub fn elements(&self, index: usize) -> Result<Items, Problem> {
        match Value::of(&self.arguments[index]) {
            Value::Map(map) => Ok(Items::keys(map.snapshot())),
            other => Items::of(&other)
                .ok_or_else(|| self.wrong(index, "una lista, un conjunto o un rango")),
        }
    }

    pub fn block(&self, index: usize) -> Result<Rc<Closure>, Problem> {
        if let Value::Block(block) = Value::of(&self.arguments[index]) {
            return Ok(block);
        }
        let example = match self.name() {
            "reduce" | "reduce_rev" => "|total, x| total + x, 0",
            _ if self.arguments[index].is_bool() => "|x| x > 0",
            _ => "|x| …",
        };
        let hint = format!("f tiene que ser un bloque, entre barras: {}({example})", self.name());
        Err(wrong_kinds(self.written, self.arguments).hint(hint))
    }

    /// Runs a block on an element, after the argument that may `lead` it.
    ///
    /// As in Rhai, a block with one more parameter also gets the position, and one with one less
    /// gets the element as `this`.
    #[inline(always)]
    pub fn visit(
        &mut self,
        block: &Rc<Closure>,
        lead: Option<&Dynamic>,
        item: &Dynamic,
        position: usize,
    ) -> Answer {
        let leading = usize::from(lead.is_some());
        match (block.arity().map_or(1, |arity| arity.wrapping_sub(leading)), lead) {
            (1, None) => self.caller.call(block, None, std::slice::from_ref(item)),
            (0, lead) => self.caller.call(
                block,
                Some(&Variable::new(item.clone())),
                lead.map_or(&[], std::slice::from_ref),
            ),
            (taken, lead) => {
                let arguments =
                    [lead.cloned().unwrap_or_default(), item.clone(), (position as i64).into()];
                self.caller.call(
                    block,
                    None,
                    &arguments[1 - leading..if taken == 2 { 3 } else { 2 }],
                )
            }
        }
    }

    /// What a block answers for an element.
    #[inline]
    pub fn measure(&mut self, block: &Rc<Closure>, item: &Dynamic, position: usize) -> Answer {
        let answer = self.visit(block, None, item, position)?;
        self.answered(answer)
    }

    /// Whether an element meets a block's condition.
    #[inline]
    pub fn test(&mut self, block: &Rc<Closure>, item: &Dynamic, position: usize) -> Answer<bool> {
        let answer = self.visit(block, None, item, position)?;
        self.verdict(answer)
    }

    /// Checks that a block answered true or false.
    #[inline]
    pub fn verdict(&self, answer: Dynamic) -> Answer<bool> {
        match boolean(answer) {
            Ok(verdict) => Ok(verdict),
            Err(other) => Err(not_a_condition(&self.answered(other)?).into()),
        }
    }

    /// Checks that a block did answer.
    #[inline]
    pub fn answered(&self, answer: Dynamic) -> Answer {
        match NoAnswer::of(&answer) {
            None => Ok(answer),
            Some(reason) => Err(self.unanswered(reason)),
        }
    }

    #[cold]
    fn unanswered(&self, reason: NoAnswer) -> Stop {
        let problem = reason.problem(&format!("el bloque de {}", self.name()));
        let only_acts = self.name() == "map"
            && matches!(reason, NoAnswer::Order | NoAnswer::Print | NoAnswer::Assignment);
        problem
            .maybe_hint(only_acts.then_some(
                "para hacer algo con cada elemento, sin juntar respuestas, se usa for_each",
            ))
            .into()
    }

    /// Asks a value that plays a `role`, such as `una comida`, for a number.
    pub fn ask(&mut self, value: &Dynamic, role: &str, question: &'static str) -> Answer<f64> {
        if !Value::inside(value).is_some_and(|value| value.is_object()) {
            return Err(self
                .expected(&format!("{role} (un objeto que entienda {question}())"), noun_of(value))
                .into());
        }
        let answer = self.send(value, question, &[]).map_err(|stop| match Value::of(value) {
            object if object.understands(question, 0) => stop,
            object => unfit(&object, role, question).into(),
        })?;
        let number = as_number(&answer).filter(|number| number.abs() <= MAX_QUANTITY);
        number.ok_or_else(|| wrong_answer(&Value::of(value), question, "un número", &answer).into())
    }

    /// The argument is of another kind.
    pub fn wrong(&self, index: usize, wanted: &str) -> Problem {
        let argument = &self.arguments[index];
        let quoted = as_text(argument)
            .filter(|text| text.parse::<f64>().is_ok() && wanted.contains("número"));
        self.expected(&self.naming(index, wanted), noun_of(argument))
            .maybe_hint(quoted.map(|text| format!("un número se escribe sin comillas: {text}")))
    }

    pub fn out_of_range(&self, index: usize, wanted: &str) -> Problem {
        self.expected(&self.naming(index, wanted), &echo(&self.arguments[index], 40))
    }

    fn naming(&self, index: usize, wanted: &str) -> String {
        match &Signature::parse(self.written, "").parameters[..] {
            [_] => wanted.to_owned(),
            parameters => format!("en {} {wanted}", parameters[index]),
        }
    }

    fn expected(&self, wanted: &str, got: &str) -> Problem {
        Problem::new(format!("{} esperaba {wanted}, y recibió {got}", self.written))
    }
}

fn unfit(object: &Value, role: &str, question: &str) -> Problem {
    let near = nearest(question, object.methods(), |message| &message.name);
    Problem::new(format!("{object} no entiende {question}(), y {role} tiene que entenderlo"))
        .maybe_hint(
            near.map(|message| format!("{object} tiene {message}, y hace falta {question}()")),
        )
        .caused_by(Cause::Missing)
}

/// An object was asked a question, and did not answer what was `wanted`.
pub fn wrong_answer(object: &Value, question: &str, wanted: &str, answer: &Dynamic) -> Problem {
    let reason = NoAnswer::of(answer);
    let answered = if answer.is_unit() { "nada".to_owned() } else { echo(answer, 40) };
    let usual_hint = "un método responde el valor de su última línea".to_owned();
    Problem::new(format!(
        "{object}.{question}() tiene que responder {wanted}, y respondió {answered}"
    ))
    .hint(reason.map_or(usual_hint, |reason| reason.explanation(question)))
    .caused_by(reason.map_or(Cause::Mistake, |_| Cause::Missing))
}
