//! What can be known of a text that is being typed, from its tree and from the world.

use std::path::Path;
use std::rc::Rc;

use crate::catalog;
use crate::runtime::{Value, World, element_of, messages_of};
use crate::session::vocabulary::{functions, is_rhai};
use crate::syntax::{
    Construction, Expr, Family, Kind, Literal, Members, Name, Program, Signature, Type, Unfinished,
    parse_unfinished,
};
use crate::text::Source;

/// Inheritance in a text may go round in a circle.
const MAX_ANCESTORS: usize = 50;

pub struct Typed<'a> {
    world: &'a World,
    /// `None` if not even its last line can be read.
    tree: Option<Unfinished>,
}

impl<'a> Typed<'a> {
    pub fn read(world: &'a World, text: &str) -> Self {
        let tree = |text: &str| parse_unfinished(&Source::new("", text, Path::new("")));
        Self { world, tree: tree(text).or_else(|| tree(text.rsplit('\n').next()?)) }
    }

    fn program(&self) -> Option<&Program> {
        self.tree.as_ref().map(|tree| &tree.program)
    }

    fn statements(&self) -> &[Expr] {
        self.program().map_or(&[], |program| &program.statements)
    }

    /// The expressions that are still open, from the outermost in.
    fn open(&self) -> Vec<&Expr> {
        let end = self.program().map(|program| program.source.text.len());
        let last = self.statements().last().into_iter().flat_map(Expr::descendants);
        last.filter(|code| Some(code.span.end) == end).collect()
    }

    pub fn last(&self) -> Option<&Expr> {
        self.open().pop()
    }

    pub fn names(&self) -> Vec<String> {
        let in_world =
            self.world.all_named().into_iter().chain(self.world.variables()).map(|(name, _)| name);
        let defined = self
            .statements()
            .iter()
            .filter(|code| !matches!(code.kind, Kind::Function(_)))
            .filter_map(Expr::defined_name);
        let variables = self.tree.iter().flat_map(|tree| tree.variables.clone());
        in_world.chain(defined.map(|name| name.text.clone())).chain(variables).collect()
    }

    pub fn functions(&self) -> Vec<Signature> {
        let written = self.statements().iter().filter_map(|code| match &code.kind {
            Kind::Function(function) => Some(Signature::of(self.program()?, function)),
            _ => None,
        });
        written.chain(functions(self.world)).collect()
    }

    pub fn class_names(&self) -> Vec<String> {
        // A class whose `hereda` is being typed cannot be its own parent.
        let is_heading = |code: &Expr| self.last().is_some_and(|last| std::ptr::eq(last, code));
        let written = self
            .statements()
            .iter()
            .filter(|code| matches!(code.kind, Kind::Class(_)) && !is_heading(code))
            .filter_map(Expr::defined_name);
        written
            .map(|name| name.text.clone())
            .chain(self.world.classes().iter().map(ToString::to_string))
            .collect()
    }

    /// The attributes that have yet to be given, if the name of one is being typed after `nuevo`.
    pub fn arguments_to_name(&self) -> Option<Vec<String>> {
        let Construction { class, arguments } =
            self.open().into_iter().rev().find_map(|code| match &code.kind {
                Kind::New(construction) => Some(construction),
                Kind::Object(definition) | Kind::Class(definition) => definition.parent.as_ref(),
                _ => None,
            })?;
        let ((name, _), given) = arguments.split_last()?;
        let is_at_end = name.span.end == self.program()?.source.text.len()
            && name.span.range().len() == name.text.len();
        let mut attributes = attributes_of(self.family(&class.text, 0));
        attributes.retain(|attribute| given.iter().all(|(name, _)| name.text != *attribute));
        is_at_end.then_some(attributes)
    }

    /// What the innermost open call may be, its name, and how many arguments it already has.
    pub fn open_call(&self) -> Option<(Vec<Signature>, &str, usize)> {
        let (known, name, arguments) = match &self.open().into_iter().rev().nth(1)?.kind {
            Kind::Send { receiver, name, arguments, .. } => {
                (self.messages(receiver), name, arguments)
            }
            Kind::Super { name, arguments } => (self.inherited_messages(), name, arguments),
            Kind::Call(call) => (self.functions(), &call.name, &call.arguments),
            _ => return None,
        };
        Some((known, &name.text, arguments.len().checked_sub(1)?))
    }

    /// What a receiver understands, as far as that can be told without running it.
    pub fn messages(&self, receiver: &Expr) -> Vec<Signature> {
        let of_example = |word: &str| {
            catalog::example(word).map(|example| example.messages()).unwrap_or_default()
        };
        match &receiver.without_parentheses().kind {
            Kind::Name(name) if self.definition(&name.word.text).is_some() => {
                methods_of(self.family(&name.word.text, 0))
            }
            _ if let Some(value) = self.value(receiver) => value.messages(),
            Kind::Name(name)
                if let Some(first) = self
                    .first_value(name.variable)
                    .filter(|first| !matches!(first.without_parentheses().kind, Kind::Name(_))) =>
            {
                self.messages(first)
            }
            Kind::Name(name) => of_example(&name.word.text),
            Kind::Send { name, .. } => of_example(&name.text),
            _ if let Some(kind) = evident_type(receiver)
                && !is_rhai(self.world) =>
            {
                messages_of(kind)
            }
            Kind::Call(call) => of_example(&call.name.text),
            Kind::This => methods_of(self.enclosing()),
            Kind::New(construction) => methods_of(self.family(&construction.class.text, 0)),
            Kind::Object(_) => methods_of(self.family_of(receiver.without_parentheses(), 0)),

            _ => Vec::new(),
        }
    }

    pub fn own_attributes(&self) -> Vec<String> {
        attributes_of(self.enclosing())
    }

    pub fn inherited_messages(&self) -> Vec<Signature> {
        methods_of(self.enclosing().and_then(|family| family.parent.clone()))
    }

    /// Follows a name through literal indexes and keys: `aves[0]`, `nidos.alto`.
    fn value(&self, code: &Expr) -> Option<Value> {
        let (mut keys, mut root) = (Vec::<Value>::new(), code.without_parentheses());
        while let Kind::Index { receiver, .. } | Kind::Property { receiver, .. } = &root.kind {
            keys.push(match &root.kind {
                Kind::Property { name, .. } => name.text.as_str().into(),
                Kind::Index { index, .. }
                    if let Kind::Literal(Literal::Integer(position)) = index.kind =>
                {
                    position.into()
                }
                Kind::Index { index, .. }
                    if let Kind::Literal(Literal::Text(key)) = &index.kind =>
                {
                    key.as_str().into()
                }
                _ => return None,
            });
            root = receiver;
        }
        let Kind::Name(Name { word, variable: None }) = &root.kind else { return None };
        let start = self.world.value_of(&word.text)?;
        keys.iter().rev().try_fold(start, |value, key| element_of(&value, key, false).ok())
    }

    /// What a `let` of this text gives to its variable.
    fn first_value(&self, wanted: Option<usize>) -> Option<&Expr> {
        self.statements().iter().flat_map(Expr::descendants).find_map(|code| match &code.kind {
            Kind::Let { variable, value, .. } if Some(*variable) == wanted => value.as_deref(),
            _ => None,
        })
    }

    fn enclosing(&self) -> Option<Rc<Family>> {
        self.family_of(self.open().into_iter().rfind(|code| code.definition().is_some())?, 0)
    }

    fn definition(&self, name: &str) -> Option<&Expr> {
        let is_it = |code: &&Expr| {
            code.definition().is_some() && code.defined_name().is_some_and(|it| it.text == name)
        };
        self.statements().iter().rfind(is_it)
    }

    /// Of an object or a class of this text, or else of the world.
    fn family(&self, name: &str, ancestors: usize) -> Option<Rc<Family>> {
        match self.definition(name) {
            Some(code) if ancestors < MAX_ANCESTORS => self.family_of(code, ancestors),
            _ => Some(self.world.named(name)?.class()?.family.clone()),
        }
    }

    fn family_of(&self, code: &Expr, ancestors: usize) -> Option<Rc<Family>> {
        let parent = code.definition()?.parent.as_ref();
        let parent = parent.and_then(|it| self.family(&it.class.text, ancestors + 1));
        Some(Family::new(Members::of(self.program()?, code).into(), parent).into())
    }
}

/// What a value is, by the way that it is written.
fn evident_type(code: &Expr) -> Option<Type> {
    Some(match &code.without_parentheses().kind {
        Kind::Call(call) if call.name.text == "conjunto" => Type::Set,
        Kind::Call(call) if matches!(&*call.name.text, "fecha" | "hoy") => Type::Date,
        Kind::Call(call) if call.name.text == "posicion" => Type::Position,
        Kind::List(_) => Type::List,
        Kind::Set(_) => Type::Set,
        Kind::Map(_) => Type::Map,
        Kind::Template(_) | Kind::Literal(Literal::Text(_)) => Type::Text,
        Kind::Literal(Literal::Integer(_) | Literal::Decimal(_)) => Type::Number,
        _ if code.range_ends().is_some() => Type::Range,
        _ => return None,
    })
}

fn methods_of(family: Option<Rc<Family>>) -> Vec<Signature> {
    family.iter().flat_map(|it| it.messages()).cloned().collect()
}

fn attributes_of(family: Option<Rc<Family>>) -> Vec<String> {
    family.iter().flat_map(|it| it.attributes()).map(|field| field.name.clone()).collect()
}
