//! A Wollok file, as it was written.

use super::tokens::SyntaxError;
use crate::text::Span;

pub struct File<'a> {
    pub items: Vec<Node<'a>>,
    pub comments: Vec<Span>,
}

/// No two nodes of a course share one.
pub type Id = usize;

pub struct Node<'a> {
    pub id: Id,
    pub span: Span,
    pub form: Form<'a>,
    /// How many levels of nodes it has, itself included.
    pub height: usize,
}

type Child<'a> = Box<Node<'a>>;

pub enum Form<'a> {
    Number(f64),
    Text(String),
    Boolean(bool),
    Null,
    This,
    /// It may start with its file, as `aves.Ave` does.
    Name(&'a str),
    List(Vec<Node<'a>>),
    Set(Vec<Node<'a>>),
    Group(Child<'a>),
    Send(Send<'a>),
    Super(Vec<Node<'a>>),
    /// A class and its arguments, after `new` or `inherits`.
    New(Child<'a>, Vec<Node<'a>>),
    /// An argument such as `energia = 5`.
    Named(&'a str, Child<'a>),
    Unary(&'a str, Child<'a>),
    Binary(Child<'a>, &'a str, Child<'a>),
    /// The operator is the `+` of `+=`, or empty.
    Assign(Child<'a>, &'a str, Child<'a>),
    /// Its parameters and its body.
    Closure(Vec<Node<'a>>, Child<'a>),
    /// Statements in braces.
    Body(Vec<Node<'a>>),
    If(Child<'a>, Child<'a>, Option<Child<'a>>),
    Try(Child<'a>, Vec<Node<'a>>),
    /// Its variable, its class and its body.
    Catch(Child<'a>, Option<Child<'a>>, Child<'a>),
    Throw(Child<'a>),
    Return(Option<Child<'a>>),
    /// Also an attribute or a parameter.
    Variable(Variable<'a>),
    Method(Method<'a>),
    Definition(Definition<'a>),
    Import(&'a str),
    Test(String, Child<'a>),
    Describe(String, Vec<Node<'a>>),
    Program(Child<'a>),
    /// What has no translation or is not good Wollok, and why.
    Foreign(SyntaxError),
}

pub struct Send<'a> {
    pub receiver: Child<'a>,
    pub name: &'a str,
    pub name_start: usize,
    pub arguments: Vec<Node<'a>>,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub is_const: bool,
    pub is_property: bool,
    pub value: Option<Child<'a>>,
}

pub struct Method<'a> {
    pub name: &'a str,
    pub parameters: Vec<Node<'a>>,
    /// Anything but a `Body` came after `=`, and is the answer.
    pub body: Option<Child<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    Object,
    Class,
    Mixin,
}

pub struct Definition<'a> {
    pub keyword: Keyword,
    pub name: Option<&'a str>,
    pub parents: Vec<Node<'a>>,
    pub members: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// In the order in which they were written.
    pub fn children(&self) -> Vec<&Self> {
        use Form::*;
        match &self.form {
            List(all) | Set(all) | Super(all) | Body(all) | Describe(_, all) => Vec::from_iter(all),
            Group(one) | Named(_, one) | Unary(_, one) | Throw(one) => vec![one],
            Test(_, body) | Program(body) => vec![body],
            Binary(left, _, right) | Assign(left, _, right) => vec![left, right],
            New(first, rest) | Try(first, rest) => [&**first].into_iter().chain(rest).collect(),
            Send(it) => [&*it.receiver].into_iter().chain(&it.arguments).collect(),
            Closure(parameters, body) => parameters.iter().chain([&**body]).collect(),
            If(test, then, other) => [&**test, then].into_iter().chain(other.as_deref()).collect(),
            Catch(name, Some(class), body) => vec![name, class, body],
            Catch(name, None, body) => vec![name, body],
            Return(value) => value.as_deref().into_iter().collect(),
            Variable(it) => it.value.as_deref().into_iter().collect(),
            Method(it) => it.parameters.iter().chain(it.body.as_deref()).collect(),
            Definition(it) => it.parents.iter().chain(&it.members).collect(),
            _ => Vec::new(),
        }
    }

    /// Itself and all that it holds, going only into the nodes that pass the test.
    pub fn descendants(&self, enters: impl Fn(&Self) -> bool) -> Vec<&Self> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            found.push(node);
            if enters(node) {
                pending.extend(node.children().into_iter().rev());
            }
        }
        found
    }

    pub fn all(&self) -> impl Iterator<Item = &Self> {
        self.descendants(|_| true).into_iter()
    }

    /// The names that it uses as soon as its file loads, or its object is made.
    pub fn early_names(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        let runs_early = |node: &Self| match node.form {
            Form::Method(_) => node.is_initialize(),
            _ => !matches!(node.form, Form::Closure(..) | Form::Test(..) | Form::Describe(..)),
        };
        self.descendants(runs_early).into_iter().filter_map(Node::name)
    }

    pub fn assigns(&self, name: &str) -> bool {
        self.all().any(|it| matches!(&it.form, Form::Assign(to, ..) if to.name() == Some(name)))
    }

    /// The names and numbers of arguments that a method or a property answers to.
    pub fn messages(&self) -> impl Iterator<Item = (&'a str, usize)> {
        let (name, arities) = match &self.form {
            Form::Method(it) => (it.name, it.parameters.len()..it.parameters.len() + 1),
            Form::Variable(it) if it.is_property => (it.name, 0..if it.is_const { 1 } else { 2 }),
            _ => ("", 0..0),
        };
        arities.map(move |arity| (name, arity))
    }

    pub fn is_initialize(&self) -> bool {
        self.method().is_some_and(|it| it.name == "initialize" && it.parameters.is_empty())
    }

    pub fn is_helper(&self) -> bool {
        self.method().is_some() && !self.is_initialize()
    }

    pub fn ungrouped(&self) -> &Self {
        if let Form::Group(inner) = &self.form { inner.ungrouped() } else { self }
    }

    /// Those of a body, which may be a single one with no braces.
    pub fn statements(&self) -> &[Self] {
        if let Form::Body(all) = &self.form { all } else { std::slice::from_ref(self) }
    }

    pub fn members(&self) -> &[Self] {
        match &self.form {
            Form::Definition(Definition { members, .. }) | Form::Describe(_, members) => members,
            _ => &[],
        }
    }

    pub fn is(&self, keyword: Keyword) -> bool {
        matches!(&self.form, Form::Definition(definition) if definition.keyword == keyword)
    }

    pub fn variable(&self) -> Option<&Variable<'a>> {
        if let Form::Variable(variable) = &self.form { Some(variable) } else { None }
    }

    pub fn method(&self) -> Option<&Method<'a>> {
        if let Form::Method(method) = &self.form { Some(method) } else { None }
    }

    /// The name that it gives to a variable, an object, a class or a mixin.
    pub fn declared(&self) -> Option<&'a str> {
        match &self.form {
            Form::Variable(variable) => Some(variable.name),
            Form::Definition(definition) => definition.name,
            _ => None,
        }
    }

    /// The name that it is, or the class that it makes, without the package of Wollok's library.
    pub fn name(&self) -> Option<&'a str> {
        match &self.form {
            Form::Name(name) if name.starts_with("wollok.") => name.rsplit('.').next(),
            Form::Name(name) => Some(name),
            Form::New(class, _) => class.name(),
            _ => None,
        }
    }

    /// The value that a `new` gives to this attribute.
    pub fn argument(&self, attribute: &str) -> Option<&Self> {
        let Form::New(_, arguments) = &self.form else { return None };
        arguments.iter().find_map(|argument| match &argument.form {
            Form::Named(name, value) if *name == attribute => Some(&**value),
            _ => None,
        })
    }
}
