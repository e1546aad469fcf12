//! Who inherits from whom.
//!
//! The `this` of a class's method may be an instance of any of its heirs, and has whatever its
//! ancestors declare. So most questions are about a whole line of descent, up and down. To answer
//! them at any depth, each definition gets a range of numbers that holds those of its heirs: two
//! are in one line exactly when their ranges overlap.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use crate::syntax::{Attribute, Definition, Expr, Kind, Program};
use crate::text::fold;

/// A rule that goes up a line of descent stops here, so that a very long one does not slow it.
pub const MAX_ANCESTORS: usize = 30;

/// A place in [`Family::members`].
pub type MemberId = usize;

/// An object or a class.
pub struct Member<'a> {
    pub program: &'a Program,
    pub definition: &'a Definition,
    pub is_class: bool,
    pub parent: Option<MemberId>,
    /// False if it inherits, at any distance, from a class that is nowhere to be read.
    pub is_known: bool,
    range: Range<usize>,
    attributes: HashMap<&'a str, &'a Attribute>,
}

/// Something that a definition does, and that its relatives may count on.
#[derive(PartialEq, Eq, Hash)]
pub enum Fact<'a> {
    Declares(&'a str),
    Reads(&'a str),
    /// A message without its accents, and its number of arguments.
    Understands(Cow<'a, str>, usize),
}

#[derive(Default)]
pub struct Family<'a> {
    pub members: Vec<Member<'a>>,
    /// The latest definition of each name.
    names: HashMap<&'a str, MemberId>,
    by_address: HashMap<*const Expr, MemberId>,
    /// For each fact, the ranges of the members that hold it, in order and none inside another.
    holders: HashMap<Fact<'a>, Vec<Range<usize>>>,
}

impl<'a> Member<'a> {
    pub fn name(&self) -> Option<&'a str> {
        self.definition.name.as_ref().map(|name| &*name.text)
    }

    /// An attribute that it declares itself, and does not inherit.
    pub fn attribute(&self, name: &str) -> Option<&'a Attribute> {
        self.attributes.get(name).copied()
    }

    pub fn has_heirs(&self) -> bool {
        self.range.len() > 1
    }

    /// Its own messages and their numbers of arguments, those of its properties too.
    pub fn messages(&self) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        let Definition { methods, attributes, .. } = self.definition;
        let methods = methods.iter().map(|method| (&*method.name.text, method.parameters.len()));
        methods.chain(attributes.iter().flat_map(|attribute| {
            attribute.accessor_arities().map(|count| (&*attribute.name.text, count))
        }))
    }
}

impl<'a> Family<'a> {
    /// `None` if the code is not an object or a class.
    pub fn add(&mut self, program: &'a Program, code: &'a Expr) -> Option<MemberId> {
        let definition = code.definition()?;
        let (id, is_class) = (self.members.len(), matches!(code.kind, Kind::Class(_)));
        let attributes = definition.attributes.iter().map(|it| (&*it.name.text, it)).collect();
        // If the program defines the parent twice, the definition above this one counts.
        let above = definition.parent.as_ref().and_then(|parent| self.class(&parent.class.text));
        let parent = above.filter(|&above| std::ptr::eq(self.members[above].program, program));
        let (is_known, range) = (false, 0..0);
        let member = Member { program, definition, is_class, parent, is_known, range, attributes };
        self.names.extend(member.name().map(|name| (name, id)));
        self.by_address.insert(code, id);
        self.members.push(member);
        Some(id)
    }

    /// Joins heirs to their parents, once all have been added. `reads` are the uses of attributes.
    pub fn link(&mut self, reads: impl IntoIterator<Item = (MemberId, &'a str)>) {
        let (mut heirs, mut roots) = (vec![Vec::new(); self.members.len()], Vec::new());
        for id in 0..self.members.len() {
            let Some(written) = &self.members[id].definition.parent else {
                roots.push(id);
                continue;
            };
            self.members[id].parent = self.members[id].parent.or(self.class(&written.class.text));
            if let Some(parent) = self.members[id].parent {
                heirs[parent].push(id);
            }
        }
        self.number(roots, &heirs);

        let own = self.members.iter().enumerate().flat_map(|(id, member)| {
            let attributes = member.definition.attributes.iter();
            let declared = attributes.map(|attribute| Fact::Declares(&attribute.name.text));
            let understood =
                member.messages().map(|(name, count)| Fact::Understands(fold(name), count));
            declared.chain(understood).map(move |fact| (id, fact))
        });
        for (id, fact) in own.chain(reads.into_iter().map(|(id, name)| (id, Fact::Reads(name)))) {
            self.holders.entry(fact).or_default().push(self.members[id].range.clone());
        }
        for ranges in self.holders.values_mut() {
            ranges.sort_by_key(|range| range.start);
            ranges.dedup_by(|inner, outer| inner.end <= outer.end);
        }
    }

    /// Gives each member its range, going down from the classes with no parent. A member that this
    /// never reaches has a missing ancestor, or inherits in a circle.
    fn number(&mut self, mut pending: Vec<MemberId>, heirs: &[Vec<MemberId>]) {
        let mut next = 0;
        while let Some(id) = pending.pop() {
            let member = &mut self.members[id];
            if member.is_known {
                member.range.end = next;
            } else {
                (member.is_known, member.range.start) = (true, next);
                next += 1;
                // It comes up again, to end its range, after its heirs.
                pending.push(id);
                pending.extend(&heirs[id]);
            }
        }
    }

    pub fn named(&self, name: &str) -> Option<MemberId> {
        self.names.get(name).copied()
    }

    pub fn defined_by(&self, code: &Expr) -> Option<MemberId> {
        code.definition().and_then(|_| self.by_address.get(&std::ptr::from_ref(code)).copied())
    }

    pub fn class(&self, name: &str) -> Option<MemberId> {
        self.named(name).filter(|&id| self.members[id].is_class)
    }

    /// Itself, and then its ancestors, nearest first.
    pub fn lineage(&self, id: MemberId) -> impl Iterator<Item = MemberId> {
        std::iter::successors(Some(id), |&id| self.members[id].parent).take(self.members.len())
    }

    /// Whether it or one of its ancestors holds the fact, or might.
    pub fn may_inherit(&self, id: MemberId, fact: &Fact<'a>) -> bool {
        let start = self.members[id].range.start;
        !self.members[id].is_known || self.is_held_within(start..start + 1, fact)
    }

    /// Whether it, one of its ancestors or one of its heirs holds the fact, or might.
    pub fn may_share(&self, id: MemberId, fact: &Fact<'a>) -> bool {
        !self.members[id].is_known || self.is_held_within(self.members[id].range.clone(), fact)
    }

    fn is_held_within(&self, range: Range<usize>, fact: &Fact<'a>) -> bool {
        self.holders.get(fact).is_some_and(|holders| {
            let started = holders.partition_point(|holder| holder.start < range.end);
            holders[..started].last().is_some_and(|holder| holder.end > range.start)
        })
    }
}
