//! The elements of a collection, as it was when someone started to go through it.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use super::heap::{List, Table};
use super::value::{Steps, Value};
use crate::text::Problem;

#[derive(Clone)]
pub enum Items {
    List {
        list: Rc<List>,
        next: usize,
    },
    /// A set's members or a map's keys. Those that are `ready` are in reverse order.
    Keys {
        table: Rc<Table>,
        taken: usize,
        ready: Vec<Dynamic>,
    },
    Numbers {
        next: i64,
        step: i64,
        left: u64,
    },
    Letters {
        text: ImmutableString,
        offset: usize,
    },
}

impl Items {
    /// For a list, a set or a range.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::List(list) => Some(Self::List { list: list.snapshot(), next: 0 }),
            Value::Set(table) => Some(Self::keys(table.snapshot())),
            Value::Plain(plain) => Self::numbers(plain),
            _ => None,
        }
    }

    pub fn keys(table: Rc<Table>) -> Self {
        Self::Keys { table, taken: 0, ready: Vec::new() }
    }

    fn numbers(range: &Dynamic) -> Option<Self> {
        let (start, end, step) = if let Some(range) = range.read_lock::<Range<i64>>() {
            (range.start, i128::from(range.end), 1)
        } else if let Some(range) = range.read_lock::<RangeInclusive<i64>>() {
            (*range.start(), i128::from(*range.end()) + 1, 1)
        } else {
            let Steps { start, end, step } = *range.read_lock()?;
            (start, end.into(), step)
        };
        let distance = (end - i128::from(start)) * i128::from(step.signum());
        let left = u128::try_from(distance).unwrap_or(0).div_ceil(step.unsigned_abs().into());
        Some(Self::Numbers { next: start, step, left: left.try_into().unwrap_or(u64::MAX) })
    }

    /// How many have yet to come.
    pub fn left(&self) -> usize {
        match self {
            Self::List { list, next } => list.len().saturating_sub(*next),
            Self::Keys { table, taken, ready } => table.len() - taken + ready.len(),
            Self::Numbers { left, .. } => (*left).try_into().unwrap_or(usize::MAX),
            Self::Letters { text, offset } => text[*offset..].chars().count(),
        }
    }

    /// Like `left`, but right for a range that has more numbers than 32 bits can count.
    pub fn length(&self) -> u64 {
        if let Self::Numbers { left, .. } = self { *left } else { self.left() as u64 }
    }

    /// Like `left`, for going to a position. It fails only where `usize` has 32 bits.
    pub fn positions(&self) -> Result<usize, Problem> {
        let too_long = |_| Problem::new("este rango es demasiado largo para usar sus posiciones");
        self.length().try_into().map_err(too_long)
    }

    /// Shows each element and its position until `look` answers true, and answers that position.
    /// Unlike `next`, it does not copy the elements of a list.
    #[inline(always)]
    pub fn position_where<E>(
        self,
        mut look: impl FnMut(&Dynamic, usize) -> Result<bool, E>,
    ) -> Result<Option<usize>, E> {
        let Self::List { list, next } = &self else {
            return self
                .enumerate()
                .find_map(|(position, item)| {
                    look(&item, position).map(|found| found.then_some(position)).transpose()
                })
                .transpose();
        };
        for (position, item) in list.range(*next..).enumerate() {
            if look(item, position)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub fn each<E>(self, mut look: impl FnMut(&Dynamic, usize) -> Result<(), E>) -> Result<(), E> {
        self.position_where(|item, position| look(item, position).map(|()| false)).map(drop)
    }

    /// Leaves some out. It takes no time for a list or a range.
    pub fn after(mut self, count: usize) -> Self {
        let count = count.min(self.left());
        match &mut self {
            Self::List { next, .. } => *next += count,
            Self::Numbers { next, step, left } => {
                *next = next.wrapping_add(step.wrapping_mul(count as i64));
                *left -= count as u64;
            }
            _ => self.by_ref().take(count).for_each(drop),
        }
        self
    }
}

impl Iterator for Items {
    type Item = Dynamic;

    #[inline]
    fn next(&mut self) -> Option<Dynamic> {
        match self {
            Self::List { list, next } => list.get(*next).inspect(|_| *next += 1).cloned(),
            Self::Numbers { next, step, left } => {
                *left = left.checked_sub(1)?;
                Some(std::mem::replace(next, next.wrapping_add(*step)).into())
            }
            Self::Keys { table, taken, ready } => {
                if ready.is_empty() && *taken < table.len() {
                    // A table cannot be entered in the middle. Taking twice as many each time keeps
                    // a whole walk linear, and a short one short.
                    ready.extend(
                        table.keys().skip(*taken).take(*taken + 4).map(|key| key.value.clone()),
                    );
                    ready.reverse();
                    *taken += ready.len();
                }
                ready.pop()
            }
            Self::Letters { text, offset } => text[*offset..]
                .chars()
                .next()
                .inspect(|letter| *offset += letter.len_utf8())
                .map(Dynamic::from_char),
        }
    }
}
