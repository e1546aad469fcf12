//! What a checker needs to know about the running program, as plain data: which objects an answer
//! holds, and which names mean something.

use super::Session;
use crate::runtime::{Value, echo, is_in_library};

/// More than fit on an answer's line.
const MAX_PARTS: usize = 1000;
const MAX_DEPTH: usize = 20;
const MAX_WIDTH: usize = 2000;

/// An answer, taken apart down to its objects.
pub enum Answered {
    /// As the prompt shows it.
    Plain(String),
    Object(Identity),
    List(Vec<Answered>),
    Set(Vec<Answered>),
    Map(Vec<(Answered, Answered)>),
}

pub struct Identity {
    /// `pepita` or `un objeto Ave`, whatever its `to_string()` says.
    pub label: String,
    /// The variables that hold this very object.
    pub variables: Vec<String>,
    /// Its class, and that class's ancestors.
    pub classes: Vec<String>,
}

impl Session {
    /// Whether there is an object, a class or a variable with this name.
    pub fn has_name(&self, name: &str) -> bool {
        self.world().value_of(name).is_some()
    }

    pub fn has_builtin_function(&self, name: &str) -> bool {
        self.world().builtin_functions().iter().any(|it| it.name == name) || is_in_library(name)
    }

    pub fn names_an_object(&self, name: &str) -> bool {
        self.world().value_of(name).is_some_and(|value| value.is_object())
    }

    /// `None` for a value with no object in it, or with too many parts. It runs no student's code.
    pub(super) fn identify(&self, answer: &Value) -> Option<Answered> {
        if !answer.is_object() && answer.references().is_empty() {
            return None;
        }
        let constants = self.world().imported_constants().into_iter();
        let constants =
            constants.filter_map(|name| Some((name.clone(), self.world().value_of(&name)?)));
        let variables = self.world().variables().into_iter().chain(constants);
        let variables = variables.map(|(name, value)| (name, value.identity()));
        Walk { variables: variables.collect(), parts_left: MAX_PARTS }.part(answer, 0)
    }
}

struct Walk {
    /// Each with the identity of what it holds.
    variables: Vec<(String, Option<usize>)>,
    parts_left: usize,
}

impl Walk {
    fn part(&mut self, value: &Value, depth: usize) -> Option<Answered> {
        self.parts_left = self.parts_left.checked_sub(1)?;
        if depth > MAX_DEPTH {
            return None;
        }
        if value.is_object() {
            return Some(Answered::Object(self.identity(value)));
        }
        let mut inner = |item: &Value| self.part(item, depth + 1);
        Some(match value {
            Value::List(list) => {
                Answered::List(list.snapshot().iter().map(inner).collect::<Option<_>>()?)
            }
            Value::Set(set) if set.contents().count() > 0 => {
                let items = set.snapshot();
                Answered::Set(items.iter().map(|entry| inner(&entry.key)).collect::<Option<_>>()?)
            }
            Value::Map(map) => {
                let entries = map.snapshot();
                let entries = entries.iter().map(|it| Some((inner(&it.key)?, inner(&it.value)?)));
                Answered::Map(entries.collect::<Option<_>>()?)
            }
            _ => Answered::Plain(echo(value, MAX_WIDTH)),
        })
    }

    fn identity(&self, object: &Value) -> Identity {
        let holders = self.variables.iter().filter(|(_, held)| *held == object.identity());
        let classes =
            object.class().into_iter().flat_map(|class| class.family.lineage()).map(|it| &it.own);
        Identity {
            label: object.to_string(),
            variables: holders.map(|(name, _)| name.clone()).collect(),
            classes: classes.filter(|it| !it.is_object).filter_map(|it| it.name.clone()).collect(),
        }
    }
}
