//! How much memory an entry leaves behind: in what undo keeps of it, or in a variable that ran away.

use std::rc::Rc;

use super::collector::Walk;
use super::{Changes, Shared, Value, Weight, World};
use crate::host::limits::{self, Budget};

impl Changes {
    /// Leaves only what `:deshacer` needs, and adds the weight of the old values.
    ///
    /// Those count if nothing else keeps them alive. That is hard to tell in a cycle, so when memory
    /// is scarce they all count.
    pub fn settle(&mut self) {
        const THE_CHANGE_AND_THE_WALK: usize = 2;
        self.all.retain(|change| matches!(change.weight(), Weight::Minor | Weight::Full));
        let is_scarce = limits::memory_in_use() > (Budget::OPEN.memory / 8) as isize;
        let counts =
            |it: &Rc<dyn Shared>| is_scarce || Rc::strong_count(it) <= THE_CHANGE_AND_THE_WALK;
        let old_values = |visit: &mut dyn FnMut(&Value)| {
            for change in &self.all {
                change.each_old_value(&mut |value| {
                    if value.is_reference() || matches!(value, Value::Text(_)) {
                        visit(value);
                    }
                });
            }
        };
        let room = Self::MAX_BYTES.saturating_sub(self.bytes);
        self.bytes += Walk::default().weigh(old_values, room, counts);
    }
}

impl World {
    /// Drops the variables and the objects that the last entry filled with most of the memory, since
    /// they have no earlier value to go back to. Answers their names.
    pub fn drop_runaways(&self) -> Vec<String> {
        let (limit, walk) = (Budget::OPEN.memory, Walk::default());
        let is_new = |thing: &Rc<dyn Shared>| thing.header().noted.is_of_this_entry();
        let variables = self.namespace.variables.borrow().clone().into_iter();
        let variables = variables.map(|(name, top)| (name, Value::Variable(top.variable)));
        let weigh = |(name, whole)| (name, walk.weigh(|visit| visit(&whole), limit / 2, is_new));
        let heavy = variables.chain(self.objects()).map(weigh).filter(|it| it.1 > limit / 16);
        let (names, weights): (Vec<String>, Vec<usize>) = heavy.unzip();
        if weights.iter().sum::<usize>() < limit / 2 {
            return Vec::new();
        }
        for name in &names {
            match self.namespace.variable(name) {
                Some(top) => top.variable.empty(),
                None => self.bind(name, None),
            }
            self.namespace.forget(name);
        }
        names
    }
}

impl Walk {
    /// About how many bytes some values take, with all that they reach and this walk has not seen.
    /// It stops counting soon after `enough`, and enters only what `counts` accepts.
    fn weigh(
        self,
        values: impl FnOnce(&mut dyn FnMut(&Value)),
        enough: usize,
        counts: impl Fn(&Rc<dyn Shared>) -> bool,
    ) -> usize {
        /// An object or a collection that holds nothing.
        const THING: usize = 144;
        let (mut bytes, mut pending) = (0_usize, Vec::new());
        let weigh = |value: &Value, pending: &mut Vec<Rc<dyn Shared>>| match (value, value.shared())
        {
            (Value::Text(text), _) => size_of::<Value>() + 48 + text.len() / text.strong_count(),
            (_, Some(thing)) if counts(&thing) && self.is_first_visit(&*thing) => {
                let own = THING + thing.overhead();
                pending.push(thing);
                size_of::<Value>() + own
            }
            _ => size_of::<Value>(),
        };
        values(&mut |value| bytes += weigh(value, &mut pending));
        while bytes <= enough
            && let Some(thing) = pending.pop()
        {
            thing.each_value(&mut |value| bytes += weigh(value, &mut pending));
        }
        bytes
    }
}
