//! Every object and class of the code, each with its [`Family`] and with its heirs.
//!
//! The family says what it inherits. Advice needs the heirs too, because the `this` of a class's
//! method may be an instance of any of them.

use std::ptr;
use std::rc::Rc;

use foldhash::HashMap;

use crate::syntax::{
    Attribute, Definition, Expr, Family, Function, Members, Method, Program, Signature,
};

/// Asking about a family takes a step for each relative, so a larger one counts as unknown.
const MAX_ANCESTORS: usize = 30;
const MAX_HEIRS: usize = 300;

/// A place in [`Roster::members`].
pub type MemberId = usize;

/// An object or a class.
pub struct Member<'a> {
    pub program: &'a Program,
    pub definition: &'a Definition,
    pub family: Rc<Family>,
    pub parent: Option<MemberId>,
    /// At any distance.
    pub heirs: Vec<MemberId>,
    /// False if it inherits from a class that is nowhere to be read, or has too many relatives.
    pub is_known: bool,
}

#[derive(Default)]
pub struct Roster<'a> {
    pub members: Vec<Member<'a>>,
    /// The latest definition of each name.
    names: HashMap<&'a str, MemberId>,
    by_address: HashMap<*const Expr, MemberId>,
    /// Each method that is written by hand, and who has it.
    written: HashMap<*const Signature, (MemberId, &'a Function)>,
}

impl<'a> Member<'a> {
    pub fn name(&self) -> Option<&'a str> {
        self.definition.name.as_ref().map(|name| &*name.text)
    }

    /// An attribute that it declares itself, and does not inherit.
    pub fn attribute(&self, name: &str) -> Option<&'a Attribute> {
        Some(&self.definition.attributes[self.family.own.position(name)?])
    }

    pub fn is_class(&self) -> bool {
        !self.family.own.is_object
    }
}

impl<'a> Roster<'a> {
    /// `None` if the code is not an object or a class.
    pub fn add(&mut self, program: &'a Program, code: &'a Expr) -> Option<MemberId> {
        let (definition, id) = (code.definition()?, self.members.len());
        let family = Rc::new(Family::new(Members::of(program, code).into(), None));
        for (signature, method) in family.own.methods.iter().zip(definition.all_methods()) {
            if let Method::Written(function) = method {
                self.written.insert(Rc::as_ptr(signature), (id, function));
            }
        }
        // If the program defines the parent twice, the definition above this one counts.
        let above = definition.parent.as_ref().and_then(|parent| self.class(&parent.class.text));
        let parent = above.filter(|&above| ptr::eq(self.members[above].program, program));
        let (heirs, is_known) = (Vec::new(), false);
        let member = Member { program, definition, family, parent, heirs, is_known };
        self.names.extend(member.name().map(|name| (name, id)));
        self.by_address.insert(code, id);
        self.members.push(member);
        Some(id)
    }

    /// Joins each to its parent, from the oldest down. Those in a circle are never reached.
    pub fn link(&mut self) {
        let mut children: HashMap<Option<MemberId>, Vec<MemberId>> = HashMap::default();
        for id in 0..self.members.len() {
            let written = self.members[id].definition.parent.as_ref();
            let parent = self.members[id].parent.take();
            let parent = parent.or_else(|| self.class(&written?.class.text));
            children.entry(parent).or_default().push(id);
        }
        let mut pending = vec![None];
        while let Some(parent) = pending.pop() {
            for id in children.remove(&parent).unwrap_or_default() {
                self.join(id, parent);
                pending.push(Some(id));
            }
        }
        for member in &mut self.members {
            member.is_known &= member.heirs.len() <= MAX_HEIRS;
        }
    }

    fn join(&mut self, id: MemberId, parent: Option<MemberId>) {
        let inherited = parent.map(|parent| self.members[parent].family.clone());
        let is_known = match parent {
            Some(parent) => self.members[parent].is_known,
            None => self.members[id].definition.parent.is_none(),
        };
        let member = &mut self.members[id];
        member.family = Family::new(member.family.own.clone(), inherited).into();
        (member.parent, member.is_known) = (parent, is_known);
        let ancestors: Vec<MemberId> = self.lineage(id).skip(1).take(MAX_ANCESTORS).collect();
        let is_too_deep = ancestors.len() == MAX_ANCESTORS;
        self.members[id].is_known &= !is_too_deep;
        for ancestor in ancestors {
            self.members[ancestor].heirs.push(id);
            self.members[ancestor].is_known &= !is_too_deep;
        }
    }

    pub fn named(&self, name: &str) -> Option<MemberId> {
        self.names.get(name).copied()
    }

    pub fn defined_by(&self, code: &Expr) -> Option<MemberId> {
        code.definition().and_then(|_| self.by_address.get(&ptr::from_ref(code)).copied())
    }

    pub fn class(&self, name: &str) -> Option<MemberId> {
        self.named(name).filter(|&id| self.members[id].is_class())
    }

    /// Its family, if all of that is known.
    pub fn family(&self, id: MemberId) -> Option<&Family> {
        self.members[id].is_known.then_some(&self.members[id].family)
    }

    /// Itself, and then its ancestors, nearest first.
    pub fn lineage(&self, id: MemberId) -> impl Iterator<Item = MemberId> {
        std::iter::successors(Some(id), |&id| self.members[id].parent)
    }

    /// The method that a message runs, and who has it. `None` also for that of a property.
    pub fn method(
        &self,
        id: MemberId,
        name: &str,
        arity: usize,
    ) -> Option<(MemberId, &'a Function)> {
        let (_, signature) = self.members[id].family.method(name, arity)?;
        self.written.get(&ptr::from_ref(signature)).copied()
    }

    /// Whether this holds for it or for one of its heirs, or might.
    pub fn may_hold(&self, id: MemberId, holds: impl Fn(&Family) -> bool) -> bool {
        let Member { family, heirs, is_known, .. } = &self.members[id];
        !is_known || holds(family) || heirs.iter().any(|&heir| holds(&self.members[heir].family))
    }
}
