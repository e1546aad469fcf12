//! The tree. Statements and expressions are one type, since in Rhai a statement has a value too.

use std::rc::Rc;

use crate::host::stack;
use crate::text::{Source, Span};

#[derive(Debug)]
pub struct Program {
    pub source: Rc<Source>,
    /// Functions, classes and named objects are among them, in the order written.
    pub statements: Vec<Expr>,
    pub variables: Vec<Variable>,
}

/// A place in [`Program::variables`].
pub type VariableId = usize;

#[derive(Debug)]
pub struct Variable {
    pub name: Word,
    pub origin: Origin,
    /// A number that the variables of one block share. The top level's is 0.
    pub block: usize,
    /// The offset at which its block ends.
    pub until: usize,
    pub is_read: bool,
    pub is_assigned: bool,
    /// A closure, or the first values of an `objeto`, use it from outside.
    pub is_captured: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Let,
    Const,
    Parameter,
    /// The variable of a `for` or a `catch`.
    Given,
}

#[derive(Clone, Debug, Default)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Name {
    pub word: Word,
    /// `None` for an object, a class, a function, a top-level constant seen from a function, or a
    /// variable of an earlier entry. Those are looked up by name.
    pub variable: Option<VariableId>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

impl Drop for Expr {
    fn drop(&mut self) {
        stack::free(std::mem::replace(&mut self.kind, Kind::This));
    }
}

type Child = Box<Expr>;

#[derive(Debug)]
pub enum Kind {
    Literal(Literal),
    /// `"Hola ${n}"`, which is plain text although it looks like a template that uses `name`.
    FalseTemplate {
        text: String,
        name: Name,
    },
    /// `` `Hola ${n}` ``
    Template(Vec<Expr>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    Name(Name),
    This,
    /// `aves::MAXIMO`
    Qualified {
        path: Vec<Word>,
        name: Word,
    },
    /// `(…)`
    Group(Child),
    Unary {
        operator: Unary,
        operand: Child,
    },
    /// `sign` is where the operator is written.
    Binary {
        operator: Operator,
        sign: Span,
        left: Child,
        right: Child,
    },
    /// `lista[0]`. It is `optional` after a `?[` or `?.`, here or earlier in the chain.
    Index {
        receiver: Child,
        index: Child,
        optional: bool,
    },
    /// `this.energia`, `mapa.clave`
    Property {
        receiver: Child,
        name: Word,
        optional: bool,
    },
    /// `pepita.comer(mijo)`
    Send {
        receiver: Child,
        name: Word,
        arguments: Vec<Expr>,
        optional: bool,
    },
    /// `super.gasto(km)`
    Super {
        name: Word,
        arguments: Vec<Expr>,
    },
    Call(Box<Call>),
    /// `nueva Ave(energia = 5)`
    New(Construction),
    Closure(Box<Function>),
    Function(Box<Function>),
    Object(Box<Definition>),
    Class(Box<Definition>),
    Block(Vec<Expr>),
    If {
        condition: Child,
        then: Child,
        otherwise: Option<Child>,
    },
    Switch {
        subject: Child,
        arms: Vec<Arm>,
    },
    /// `loop` has no condition.
    While {
        condition: Option<Child>,
        body: Child,
    },
    Do {
        body: Child,
        until: bool,
        condition: Child,
    },
    For {
        variable: VariableId,
        counter: Option<VariableId>,
        items: Child,
        body: Child,
    },
    Try {
        body: Child,
        handlers: Vec<Handler>,
    },
    Let {
        variable: VariableId,
        value: Option<Child>,
        exported: bool,
    },
    /// `operator` is the `+` of `+=`.
    Assign {
        target: Child,
        operator: Option<Operator>,
        sign: Span,
        value: Child,
    },
    Jump(Jump, Option<Child>),
    Import {
        path: Child,
        alias: Option<Word>,
    },
    Export {
        name: Name,
        alias: Option<Word>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Nothing,
    Boolean(bool),
    Integer(i64),
    Decimal(f64),
    Character(char),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Minus,
    Plus,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    Xor,
    Equal,
    NotEqual,
    Same,
    NotSame,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Range,
    RangeInclusive,
    And,
    Or,
    /// `??`
    OrElse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jump {
    Return,
    Throw,
    Break,
    Continue,
}

/// `doble(3)`, `aves::doble(3)`
#[derive(Debug)]
pub struct Call {
    pub path: Vec<Word>,
    pub name: Word,
    pub arguments: Vec<Expr>,
    /// The variable of that name, if there is one in sight. It is never what is called.
    pub namesake: Option<VariableId>,
}

/// A class and its named arguments, after `nuevo` or `hereda`.
#[derive(Debug)]
pub struct Construction {
    pub class: Word,
    /// The name is empty where it was left out, which is a mistake.
    pub arguments: Vec<(Word, Expr)>,
}

/// A function, a method or a closure.
#[derive(Debug, Default)]
pub struct Function {
    /// A closure's is empty.
    pub name: Word,
    /// From the `///` lines above it.
    pub help: String,
    pub parameters: Vec<VariableId>,
    /// An abstract method has none.
    pub body: Option<Expr>,
}

/// What an `objeto` or a `clase` says.
#[derive(Debug, Default)]
pub struct Definition {
    pub name: Option<Word>,
    pub help: String,
    pub parent: Option<Construction>,
    pub attributes: Vec<Attribute>,
    pub methods: Vec<Function>,
}

#[derive(Debug)]
pub struct Attribute {
    pub name: Word,
    pub help: String,
    pub is_constant: bool,
    pub is_property: bool,
    pub value: Option<Expr>,
}

#[derive(Debug)]
pub struct Arm {
    /// The `_` arm has none.
    pub patterns: Vec<Expr>,
    pub guard: Option<Expr>,
    pub body: Expr,
}

/// `catch (variable: Class) { body }`
#[derive(Debug)]
pub struct Handler {
    pub variable: Option<VariableId>,
    pub class: Option<Word>,
    pub body: Expr,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Power => "**",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::Xor => "^",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Same => "===",
            Self::NotSame => "!==",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::In => "in",
            Self::NotIn => "!in",
            Self::Range => "..",
            Self::RangeInclusive => "..=",
            Self::And => "&&",
            Self::Or => "||",
            Self::OrElse => "??",
        }
    }

    /// `<`, `<=`, `>` and `>=`.
    pub fn is_ordering(self) -> bool {
        matches!(self, Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual)
    }

    /// Those, `==` and `!=`.
    pub fn is_comparison(self) -> bool {
        self.is_ordering() || matches!(self, Self::Equal | Self::NotEqual)
    }

    /// The same comparison with its sides exchanged: `a < b` is `b > a`.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            other => other,
        }
    }

    pub fn is_arithmetic(self) -> bool {
        use Operator::*;
        matches!(self, Add | Subtract | Multiply | Divide | Remainder | Power)
    }

    /// Its right side runs only if the left one does not settle the answer.
    pub fn is_lazy(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::OrElse)
    }
}
