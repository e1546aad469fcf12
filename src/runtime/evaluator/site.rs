//! Where a piece of code is written, which is what its errors need to know.

use std::rc::Rc;

use crate::diagnostics::names::{Imported, Known, Mention, not_yet_declared};
use crate::host::{Files, limits};
use crate::runtime::heap::{Answer, Namespace, Stop, Value, Variable, World};
use crate::runtime::library::messages_of;
use crate::syntax::{Family, Members, Program, Signature, Type};
use crate::text::{Place, Span};

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Student,
    /// The entries that grade a submission. Its functions cannot replace the product's there.
    Teacher,
}

/// A program, and what it runs in.
#[derive(Clone)]
pub struct Unit {
    pub world: Rc<World>,
    pub namespace: Rc<Namespace>,
    pub program: Rc<Program>,
    /// Where its imports come from.
    pub files: Rc<dyn Files>,
    pub author: Author,
}

/// The part of a program that some code is in.
#[derive(Clone)]
pub struct Section {
    pub unit: Rc<Unit>,
    /// The function, method or class, which sees no variable from outside. `None` at the top level.
    pub routine: Option<Span>,
    /// The object or the class.
    pub owner: Option<Rc<Members>>,
}

#[derive(Clone)]
pub struct Site {
    pub section: Rc<Section>,
    /// What an error points at.
    pub span: Span,
}

impl Site {
    pub fn unit(&self) -> &Rc<Unit> {
        &self.section.unit
    }

    pub fn text(&self) -> &str {
        self.unit().program.source.at(self.span)
    }

    pub fn place(&self) -> Place {
        self.unit().program.source.place(self.span)
    }

    #[cold]
    pub fn fail(&self, stop: impl Into<Stop>) -> Stop {
        stop.into().at(&self.place())
    }

    /// Hands an answer on. If it is an error, it came through here.
    #[inline(always)]
    pub fn pass(&self, answer: Answer) -> Answer {
        let value = answer.map_err(|stop| self.fail(stop))?;
        Ok(value)
    }

    /// For an error about the name that is written here.
    pub fn mention<'a>(&'a self, this: &'a Value) -> Mention<'a> {
        let Section { unit, routine, .. } = &*self.section;
        // Looking for what was meant is work, which a program that catches the error could repeat.
        let _ = limits::spend(unit.program.variables.len() / 4);
        let this = this.class().map(|class| &*class.family);
        Mention { program: &unit.program, span: self.span, routine: *routine, this, known: &**unit }
    }
}

/// A place where a variable is named.
pub struct Named {
    pub site: Site,
    /// Only a `let` can keep a missing answer. It is an error once it is needed as a value.
    pub may_be_missing: bool,
    /// Some part of the program may give it another value.
    pub may_be_assigned: bool,
}

impl Named {
    /// For one whose value is needed.
    pub fn at(site: Site) -> Self {
        Self { site, may_be_missing: false, may_be_assigned: true }
    }

    /// Hands on what the variable holds, unless that is no value.
    #[inline(always)]
    pub fn check<'a>(&self, value: &'a Value) -> Answer<&'a Value> {
        match value {
            Value::Missing { .. } if self.may_be_missing => Ok(value),
            Value::Missing { .. } | Value::Unset { .. } => Err(self.has_no_value(value)),
            _ => Ok(value),
        }
    }

    #[inline(always)]
    pub fn read(&self, variable: &Variable) -> Answer {
        Ok(self.check(&variable.value())?.copy())
    }

    #[cold]
    fn has_no_value(&self, value: &Value) -> Stop {
        let name = self.site.text();
        let why = value.no_answer();
        self.site.fail(why.map_or_else(|| not_yet_declared(name), |why| why.used_from(name)))
    }
}

impl Known for Unit {
    fn variables(&self) -> Vec<(String, bool)> {
        let own = self.namespace.variables.borrow();
        let own = own.iter().map(|(name, top)| (name.clone(), top.is_constant));
        own.chain(self.world.imported_constants().into_iter().map(|name| (name, true))).collect()
    }

    fn objects(&self) -> Vec<String> {
        self.world.objects().into_iter().map(|(name, _)| name).collect()
    }

    fn classes(&self) -> Vec<Rc<Family>> {
        self.world.classes().iter().map(|class| class.family.clone()).collect()
    }

    fn functions(&self) -> Vec<Signature> {
        [self.namespace.signatures(), self.world.builtin_functions()].concat()
    }

    fn understanding(&self, message: &str) -> Vec<(String, Signature)> {
        let understood = |(name, object): (String, Value)| {
            Some((name, object.methods().into_iter().find(|known| known.is(message))?))
        };
        self.world.objects().into_iter().filter_map(understood).take(3).collect()
    }

    fn takes_a_block(&self, message: &str) -> bool {
        let known = messages_of(Type::List);
        known.iter().any(|known| known.name == message && known.parameters == ["f"])
    }

    fn imported(&self, name: &str) -> Option<Imported> {
        let aliases = self.namespace.imports.borrow();
        if aliases.contains_key(name) {
            return Some(Imported::Alias);
        }
        let files = self.world.imported.borrow();
        let mut others = files.values().filter(|file| !Rc::ptr_eq(file, &self.namespace));
        let file =
            others.find(|file| file.function(name).is_some() || file.variable(name).is_some())?;
        let alias =
            aliases.iter().filter(|(_, it)| Rc::ptr_eq(it, file)).map(|(alias, _)| alias).min();
        Some(Imported::Inside(alias.cloned()))
    }
}
