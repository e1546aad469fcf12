//! Ranges, and going through the elements of anything that has them.

use std::fmt;
use std::rc::Rc;

use super::{Answer, Contents, List, Table, Value};
use crate::number::{Number, Rounding};
use crate::text::Problem;

/// `1..4`, `1..=4` or `range(0, 1, 0.1)`.
pub struct Range {
    pub start: Number,
    pub end: Number,
    /// `None` if it was written with dots.
    pub step: Option<Number>,
    pub includes_end: bool,
}

impl Range {
    pub fn dotted(start: i64, end: i64, includes_end: bool) -> Self {
        Self { start: start.into(), end: end.into(), step: None, includes_end }
    }

    /// For one written with dots. Even a decimal can lie within it, but only a number can.
    pub fn surrounds(&self, value: &Value) -> bool {
        let is_before_end = |number| number < self.end || self.includes_end && number == self.end;
        value.number().is_some_and(|number| self.start <= number && is_before_end(number))
    }

    /// For the commonest kind, such as `0..10`.
    pub fn integers(&self) -> Option<std::ops::Range<i64>> {
        let (Number::Int(start), Number::Int(end), None) = (self.start, self.end, self.step) else {
            return None;
        };
        Some(start..end.checked_add(self.includes_end.into())?)
    }

    #[inline]
    pub fn items(&self) -> Items {
        let step = self.step.unwrap_or(Number::Int(1));
        let length = match (self.start, self.end, self.step) {
            (Number::Int(start), Number::Int(end), None) => {
                i128::from(end) - i128::from(start) + i128::from(self.includes_end)
            }
            (start, end, _) => match ((end - start) / step).rounded(Rounding::Up) {
                Number::Int(length) => length.into(),
                huge => huge.to_f64() as i128,
            },
        };
        Items::Numbers { next: self.start, step, left: length.clamp(0, u64::MAX.into()) as u64 }
    }
}

/// Two ranges are equal if they have the same numbers.
impl PartialEq for Range {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.items(), other.items());
        a.length() == b.length() && a.zip(b).take(2).all(|(a, b)| a.is_identical(&b))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { start, end, step, includes_end } = self;
        match step {
            Some(step) => write!(formatter, "range({start}, {end}, {step})"),
            None => write!(formatter, "{start}..{}{end}", if *includes_end { "=" } else { "" }),
        }
    }
}

/// The elements of a collection, as it was when someone started to go through it.
#[derive(Clone)]
pub enum Items {
    List {
        list: Rc<List>,
        next: usize,
    },
    /// A set's members or a map's keys.
    Keys {
        table: Rc<Table>,
        place: usize,
        left: usize,
    },
    Numbers {
        next: Number,
        step: Number,
        left: u64,
    },
}

impl Items {
    pub const NONE: Self = Self::Numbers { next: Number::Int(0), step: Number::Int(1), left: 0 };

    /// For a list, a set or a range.
    #[inline]
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::List(list) => Some(Self::List { list: list.snapshot(), next: 0 }),
            Value::Set(table) => Some(Self::keys(table.snapshot())),
            Value::Range(range) => Some(range.items()),
            _ => None,
        }
    }

    pub fn keys(table: Rc<Table>) -> Self {
        Self::Keys { left: table.count(), table, place: 0 }
    }

    /// How many have yet to come.
    #[inline]
    pub fn length(&self) -> u64 {
        match self {
            Self::List { list, next } => list.len().saturating_sub(*next) as u64,
            Self::Keys { left, .. } => *left as u64,
            Self::Numbers { left, .. } => *left,
        }
    }

    /// The same, for going to a position. It fails only where `usize` has 32 bits.
    pub fn positions(&self) -> Result<usize, Problem> {
        let too_long = |_| Problem::new("este rango es demasiado largo para usar sus posiciones");
        self.length().try_into().map_err(too_long)
    }

    /// Lends each to `visit`, with its position.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(&Value, usize) -> Answer<()>) -> Answer<()> {
        self.search(
            #[inline(always)]
            |item, position| visit(item, position).map(|()| false),
        )
        .map(drop)
    }

    /// The first that is wanted, after its position.
    #[inline(always)]
    pub fn search(
        mut self,
        mut is_wanted: impl FnMut(&Value, usize) -> Answer<bool>,
    ) -> Answer<Option<(usize, Value)>> {
        let mut made = Value::Nothing;
        for position in 0.. {
            let item = match &mut self {
                Self::List { list, next } => {
                    let Some(item) = list.get(*next + position) else { break };
                    item
                }
                other => {
                    let Some(next) = other.next() else { break };
                    made.set(next);
                    &made
                }
            };
            if is_wanted(item, position)? {
                return Ok(Some((position, item.copy())));
            }
        }
        Ok(None)
    }

    /// Leaves some out. It takes no time, unless it is a table with holes.
    pub fn after(mut self, count: usize) -> Self {
        let count = count.min(self.length().try_into().unwrap_or(usize::MAX));
        match &mut self {
            Self::List { next, .. } => *next += count,
            Self::Keys { table, place, left } if table.has_no_holes() => {
                (*place, *left) = (*place + count, *left - count);
            }
            Self::Numbers { next, step, left } => {
                *next += *step * count as i64;
                *left -= count as u64;
            }
            _ => self.by_ref().take(count).for_each(drop),
        }
        self
    }
}

impl Iterator for Items {
    type Item = Value;

    #[inline(always)]
    fn next(&mut self) -> Option<Value> {
        match self {
            Self::List { list, next } => {
                let item = list.get(*next)?;
                *next += 1;
                Some(item.copy())
            }
            Self::Numbers { next: Number::Int(next), step: Number::Int(step), left } => {
                *left = left.checked_sub(1)?;
                Some(std::mem::replace(next, next.wrapping_add(*step)).into())
            }
            Self::Numbers { next, step, left } => {
                *left = left.checked_sub(1)?;
                Some(std::mem::replace(next, *next + *step).into())
            }
            Self::Keys { table, place, left } => {
                let (found, entry) = table.from(*place)?;
                (*place, *left) = (found + 1, *left - 1);
                Some(entry.key.clone())
            }
        }
    }
}

/// Where a list of this length keeps an index, which counts from the end when it is negative.
#[inline]
pub fn position_in(length: usize, index: i64) -> Option<usize> {
    let from_start = if index < 0 { index.checked_add_unsigned(length as u64)? } else { index };
    usize::try_from(from_start).ok().filter(|&position| position < length)
}
