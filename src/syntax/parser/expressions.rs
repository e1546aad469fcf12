//! Operators, with Rhai's precedences, and chains such as `casa.cosas()[0].peso()`.

use rhai::Token;

use super::cursor::{Parsed, Parser};
use crate::syntax::tree::{Expr, Kind, Literal, Operator, Unary, Word};

pub fn operator_of(token: &Token) -> Option<Operator> {
    Some(match token {
        Token::Plus => Operator::Add,
        Token::Minus => Operator::Subtract,
        Token::Multiply => Operator::Multiply,
        Token::Divide => Operator::Divide,
        Token::Modulo => Operator::Remainder,
        Token::PowerOf => Operator::Power,
        Token::LeftShift => Operator::ShiftLeft,
        Token::RightShift => Operator::ShiftRight,
        Token::Ampersand => Operator::BitAnd,
        Token::Pipe => Operator::BitOr,
        Token::XOr => Operator::Xor,
        Token::EqualsTo => Operator::Equal,
        Token::NotEqualsTo => Operator::NotEqual,
        Token::Reserved(sign) if **sign == "===" => Operator::Same,
        Token::Reserved(sign) if **sign == "!==" => Operator::NotSame,
        Token::LessThan => Operator::Less,
        Token::LessThanEqualsTo => Operator::LessOrEqual,
        Token::GreaterThan => Operator::Greater,
        Token::GreaterThanEqualsTo => Operator::GreaterOrEqual,
        Token::In => Operator::In,
        Token::NotIn => Operator::NotIn,
        Token::ExclusiveRange => Operator::Range,
        Token::InclusiveRange => Operator::RangeInclusive,
        Token::And => Operator::And,
        Token::Or => Operator::Or,
        Token::DoubleQuestion => Operator::OrElse,
        _ => return None,
    })
}

/// `===` and `!==` have none in Rhai, and bind as `==` does.
fn precedence(operator: &Token) -> u8 {
    operator.precedence().or(Token::EqualsTo.precedence()).map_or(0, u8::from)
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed {
        self.operation(0)
    }

    /// In a `switch`, `|` separates patterns.
    pub fn pattern(&mut self) -> Parsed {
        self.operation(precedence(&Token::Pipe))
    }

    /// Reads on while the operators bind more tightly than `floor`.
    fn operation(&mut self, floor: u8) -> Parsed {
        let around = std::mem::take(&mut self.deepest);
        let parsed = self.nested(|parser| {
            let mut left = parser.operand()?;
            while let Some(operator) = operator_of(parser.token())
                && precedence(parser.token()) > floor
                && !parser.line_opens_a_closure()
                && !parser.line_opens_a_negative()
            {
                // `2 ** 3 ** 2` groups to the right.
                let floor = precedence(parser.token()) - u8::from(operator == Operator::Power);
                let (start, sign) = (left.span, parser.advance());
                parser.check_depth(parser.deepest + 1)?;
                let right = match operator {
                    Operator::Range if parser.lexeme(0).closes() || parser.text(0) == "," => {
                        Expr { kind: Kind::Literal(Literal::Integer(i64::MAX)), span: sign }
                    }
                    _ => parser.operation(floor)?,
                };
                let (left_side, right) = (Box::new(left), Box::new(right));
                left =
                    parser.finish(start, Kind::Binary { operator, sign, left: left_side, right });
            }
            Ok(left)
        });
        self.deepest = self.deepest.max(around);
        parsed
    }

    /// A line that starts with an operator continues the one before, but `|x|` and `|| {` are not
    /// operators.
    fn line_opens_a_closure(&self) -> bool {
        let opens = match self.token() {
            Token::Pipe => {
                self.lexeme(1).is_name()
                    && self.gap(1).is_empty()
                    && matches!(self.text(2), "|" | ",")
            }
            Token::Or => self.text(1) == "{",
            _ => false,
        };
        opens && self.line_ended()
    }

    fn operand(&mut self) -> Parsed {
        self.join_negative_number();
        let operator = match self.token() {
            Token::Minus | Token::UnaryMinus => Unary::Minus,
            Token::Plus | Token::UnaryPlus => Unary::Plus,
            Token::Bang => Unary::Not,
            // `..3` is `0..3`.
            Token::ExclusiveRange | Token::InclusiveRange => {
                return Ok(Expr { kind: Kind::Literal(Literal::Integer(0)), span: self.span() });
            }
            _ => {
                let primary = self.primary()?;
                return self.chain(primary);
            }
        };
        let start = self.advance();
        let operand = Box::new(self.nested(Self::operand)?);
        Ok(self.finish(start, Kind::Unary { operator, operand }))
    }

    /// The messages, properties and indexes that follow a value.
    pub fn chain(&mut self, mut value: Expr) -> Parsed {
        let (start, mut optional) = (value.span, false);
        loop {
            optional |= matches!(self.token(), Token::Elvis | Token::QuestionBracket);
            let is_index = match self.token() {
                Token::Period | Token::Elvis => false,
                Token::QuestionBracket => true,
                Token::LeftBracket if !self.line_ended() => true,
                _ => return Ok(value),
            };
            self.check_depth(self.deepest + 1)?;
            self.advance();
            let receiver = Box::new(value);
            let kind = if is_index {
                Kind::Index { receiver, index: Box::new(self.index()?), optional }
            } else {
                let name = self.message_name()?;
                match self.arguments()? {
                    Some(arguments) => Kind::Send { receiver, name, arguments, optional },
                    None => Kind::Property { receiver, name, optional },
                }
            };
            value = self.finish(start, kind);
        }
    }

    fn index(&mut self) -> Parsed {
        let is_slice = |parser: &Self| *parser.token() == Token::Colon;
        let inside = self.around.in_brackets();
        let index =
            if is_slice(self) { None } else { Some(self.surrounded(inside, Self::expression)?) };
        match index {
            Some(index) if !is_slice(self) => self.expect(Token::RightBracket).map(|()| index),
            _ => Err(self
                .error("entre corchetes va una sola posición")
                .hint("para tomar una parte: lista.extract(0..2), lista.take(2) o lista.drop(2)")),
        }
    }

    pub fn message_name(&mut self) -> Parsed<Word> {
        let is_library =
            matches!(self.text(0), "call" | "curry" | "type_of" | "is_shared" | "print" | "debug");
        if is_library {
            Ok(self.word())
        } else {
            self.name("después del punto va el nombre de un mensaje")
        }
    }

    pub fn starts_arguments(&self) -> bool {
        matches!(self.token(), Token::LeftParen | Token::Unit) && !self.line_ended()
    }

    /// `None` if no parenthesis follows.
    pub fn arguments(&mut self) -> Parsed<Option<Vec<Expr>>> {
        if !self.starts_arguments() {
            return Ok(None);
        }
        let argument = |parser: &mut Self| {
            let name = parser.text(0);
            if parser.lexeme(0).is_name() && parser.text(1) == "=" && parser.text(2) != "<" {
                parser.advance();
                return Err(parser.error("= asigna, y aquí va un valor").hint(format!(
                    "los argumentos de un mensaje van en orden, sin {name} = delante; para comparar se usa =="
                )));
            }
            parser.expression()
        };
        self.parenthesized(argument).map(Some)
    }

    /// Rhai's tokenizer makes one token of `()`.
    pub fn parenthesized<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.eat(Token::Unit) || self.is_forgiven() {
            return Ok(Vec::new());
        }
        self.advance();
        self.items(Token::RightParen, item)
    }
}
