//! Questions that every reader of the tree asks.

use super::tree::{Construction, Definition, Expr, Jump, Kind, Literal, Operator, Word};
use crate::text::Span;

impl Expr {
    /// What it is made of, one level down. The bodies of methods and closures count.
    pub fn children(&self) -> Vec<&Expr> {
        use Kind::*;
        match &self.kind {
            Literal(_) | FalseTemplate { .. } | Name(_) | This => Vec::new(),
            Qualified { .. } | Export { .. } => Vec::new(),
            Template(all) | List(all) | Set(all) | Block(all) | Super { arguments: all, .. } => {
                all.iter().collect()
            }
            Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
            Group(only) | Unary { operand: only, .. } => vec![only],
            Property { receiver: only, .. } | Import { path: only, .. } => vec![only],
            Binary { left: first, right: second, .. }
            | Index { receiver: first, index: second, .. }
            | Assign { target: first, value: second, .. }
            | Do { body: first, condition: second, .. }
            | For { items: first, body: second, .. } => vec![first, second],
            Send { receiver, arguments, .. } => {
                [&**receiver].into_iter().chain(arguments).collect()
            }
            Call(call) => call.arguments.iter().collect(),
            New(construction) => construction.values().collect(),
            Closure(function) | Function(function) => function.body.iter().collect(),
            Object(definition) | Class(definition) => definition.code().collect(),
            If { condition, then, otherwise } => {
                [&**condition, then].into_iter().chain(otherwise.as_deref()).collect()
            }
            Switch { subject, arms } => {
                let arms = arms.iter();
                let arms =
                    arms.flat_map(|arm| arm.patterns.iter().chain(&arm.guard).chain([&arm.body]));
                [&**subject].into_iter().chain(arms).collect()
            }
            While { condition, body } => {
                condition.as_deref().into_iter().chain([&**body]).collect()
            }
            Try { body, handlers } => {
                [&**body].into_iter().chain(handlers.iter().map(|handler| &handler.body)).collect()
            }
            Let { value, .. } | Jump(_, value) => value.as_deref().into_iter().collect(),
        }
    }

    /// Itself and all that is in it, from the outside in. It does not recurse.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children().into_iter().rev());
            Some(next)
        })
    }

    /// What an error about it points at: a message's name, an operator, or else all of it.
    pub fn focus(&self) -> Span {
        use Kind::*;
        match &self.kind {
            Send { name, .. } | Super { name, .. } | Property { name, .. } => name.span,
            Call(call) => call.name.span,
            New(construction) => construction.class.span,
            Binary { sign, .. } | Assign { sign, .. } => *sign,
            Index { index, .. } => index.span,
            Object(definition) | Class(definition) => {
                definition.name.as_ref().map_or(self.span, |name| name.span)
            }
            _ => self.span,
        }
    }

    pub fn without_parentheses(&self) -> &Expr {
        let mut inner = self;
        while let Kind::Group(grouped) = &inner.kind {
            inner = grouped;
        }
        inner
    }

    /// The `energia` of `this.energia`.
    pub fn attribute(&self) -> Option<&Word> {
        match &self.kind {
            Kind::Property { receiver, name, .. } if matches!(receiver.kind, Kind::This) => {
                Some(name)
            }
            _ => None,
        }
    }

    /// The name and the arguments, if it is a message or a call.
    pub fn sent(&self) -> Option<(&Word, &[Expr])> {
        match &self.kind {
            Kind::Send { name, arguments, .. } | Kind::Super { name, arguments } => {
                Some((name, arguments))
            }
            Kind::Call(call) => Some((&call.name, &call.arguments)),
            _ => None,
        }
    }

    /// `this.volar(1)`
    pub fn is_sent_to_this(&self) -> bool {
        matches!(&self.kind, Kind::Send { receiver, .. } if matches!(receiver.kind, Kind::This))
    }

    /// `()`
    pub fn is_nothing(&self) -> bool {
        matches!(self.kind, Kind::Literal(Literal::Nothing))
    }

    /// The two sides of `a..b` or `a..=b`.
    pub fn range_ends(&self) -> Option<[&Expr; 2]> {
        match &self.without_parentheses().kind {
            Kind::Binary {
                operator: Operator::Range | Operator::RangeInclusive,
                left,
                right,
                ..
            } => Some([left, right]),
            _ => None,
        }
    }

    /// The two sides of `a == b` or `a != b`.
    pub fn equality(&self) -> Option<(&Expr, &Expr)> {
        match &self.kind {
            Kind::Binary {
                operator: Operator::Equal | Operator::NotEqual, left, right, ..
            } => Some((left, right)),
            _ => None,
        }
    }

    /// A block's first `return`, `throw`, `break` or `continue`, and the statement after it.
    pub fn unreachable(&self) -> Option<(&Expr, &Expr)> {
        let pair = self.statements().windows(2).find(|it| matches!(it[0].kind, Kind::Jump(..)))?;
        Some((&pair[0], &pair[1]))
    }

    /// A number, a text or a boolean, written out.
    pub fn is_plain_literal(&self) -> bool {
        matches!(&self.kind, Kind::Literal(literal) if *literal != Literal::Nothing)
    }

    /// A block's statements. Anything else is one statement.
    pub fn statements(&self) -> &[Expr] {
        match &self.kind {
            Kind::Block(statements) => statements,
            _ => std::slice::from_ref(self),
        }
    }

    /// The value of a statement, whether or not it says `return`.
    pub fn without_return(&self) -> &Expr {
        match &self.kind {
            Kind::Jump(Jump::Return, Some(value)) => value.without_parentheses(),
            _ => self.without_parentheses(),
        }
    }

    /// What it says, if it is an object or a class.
    pub fn definition(&self) -> Option<&Definition> {
        match &self.kind {
            Kind::Object(definition) | Kind::Class(definition) => Some(definition),
            _ => None,
        }
    }

    /// The name that it defines, if it is a function, a class or a named object.
    pub fn defined_name(&self) -> Option<&Word> {
        match &self.kind {
            Kind::Function(function) => Some(&function.name),
            Kind::Object(definition) | Kind::Class(definition) => definition.name.as_ref(),
            _ => None,
        }
    }

    /// Whether it is of a kind that gives no value, always or on some of its paths.
    pub fn may_have_no_answer(&self) -> bool {
        use Kind::*;
        match &self.kind {
            Block(statements) => statements.is_empty(),
            If { otherwise, .. } => otherwise.is_none(),
            Switch { .. } | While { .. } | Do { .. } | For { .. } | Try { .. } => true,
            Let { .. } | Assign { .. } | Import { .. } => true,
            _ => false,
        }
    }

    /// Inside a `try`, code such as `texto.parse_int()` may be there only to see whether it fails.
    pub fn may_be_a_trial(&self) -> bool {
        const MAY_FAIL: [&str; 8] =
            ["first", "last", "any_one", "max", "min", "sum", "average", "sqrt"];
        match &self.without_parentheses().kind {
            Kind::Send { name, .. } => {
                name.text.starts_with("parse_") || MAY_FAIL.contains(&&*name.text)
            }
            // Unlike `texto.trim()`, `fecha(a, m, d)` does not look as if it changed something.
            Kind::Call(_) => true,
            Kind::Binary { operator, .. } => {
                matches!(operator, Operator::Divide | Operator::Remainder)
            }
            Kind::Index { .. } | Kind::Property { .. } => true,
            _ => false,
        }
    }

    /// Whether the code alone shows that it gives a value and does nothing else, so that it is
    /// pointless as a statement. `()` is not: it is how one writes "do nothing".
    pub fn is_only_a_value(&self) -> bool {
        use Kind::*;
        let mut last = self.without_parentheses();
        while let Binary { operator, right, .. } = &last.kind
            && operator.is_lazy()
        {
            last = right.without_parentheses();
        }
        match &last.kind {
            Literal(literal) => *literal != self::Literal::Nothing,
            FalseTemplate { .. } | Template(_) | List(_) | Set(_) | Map(_) | Closure(_) => true,
            Name(_) | This | Qualified { .. } | Index { .. } | Property { .. } => true,
            Unary { .. } | Binary { .. } => true,
            _ => false,
        }
    }
}

impl Construction {
    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        self.arguments.iter().map(|(_, value)| value)
    }
}

impl Definition {
    /// The first values, and then the bodies of the methods.
    pub fn code(&self) -> impl Iterator<Item = &Expr> {
        let inherited = self.parent.iter().flat_map(Construction::values);
        let values = self.attributes.iter().filter_map(|attribute| attribute.value.as_ref());
        inherited.chain(values).chain(self.methods.iter().filter_map(|method| method.body.as_ref()))
    }
}
