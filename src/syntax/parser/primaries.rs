//! What an expression starts with: a literal, a name, a call, a collection or a closure.

use foldhash::HashSet;
use rhai::Token;

use super::cursor::{Parsed, Parser};
use crate::syntax::errors::repeated;
use crate::syntax::keywords;
use crate::syntax::scanner::RESERVED_FUNCTIONS;
use crate::syntax::scopes::Sight;
use crate::syntax::tree::{Call, Expr, Function, Jump, Kind, Literal, Name, Word};
use crate::text::Problem;

impl Parser<'_> {
    pub fn primary(&mut self) -> Parsed {
        let start = self.span();
        let kind = match self.token() {
            _ if self.starts_flow() => return self.flow(),
            _ if self.starts_object() => return self.object(false),
            Token::Return => return self.jump(Jump::Return),
            Token::Throw => return self.jump(Jump::Throw),
            Token::Break => return self.jump(Jump::Break),
            Token::Continue => return self.jump(Jump::Continue),
            Token::LeftParen => self.group()?,
            Token::LeftBracket => {
                self.advance();
                Kind::List(self.items(Token::RightBracket, Self::expression)?)
            }
            Token::MapStart => self.map_or_set()?,
            Token::Pipe | Token::Or => self.closure()?,
            Token::InterpolatedString(_) => self.template()?,
            Token::Identifier(_)
                if keywords::NEW.contains(&self.text(0)) && self.name_follows() =>
            {
                self.advance();
                Kind::New(self.construction(true)?)
            }
            Token::Identifier(_) => self.named()?,
            Token::EOF if self.forgives_end => self.named()?,
            Token::Reserved(_) if self.text(0) == "this" => {
                self.advance();
                Kind::This
            }
            Token::Reserved(_) if self.text(0) == "super" => self.super_send()?,
            Token::Reserved(_) if RESERVED_FUNCTIONS.contains(&self.text(0)) => {
                self.library_call()?
            }
            _ => self.literal()?,
        };
        Ok(self.finish(start, kind))
    }

    fn literal(&mut self) -> Parsed<Kind> {
        let literal = match self.token() {
            Token::Unit => Literal::Nothing,
            Token::True => Literal::Boolean(true),
            Token::False => Literal::Boolean(false),
            Token::IntegerConstant(integer) => Literal::Integer(*integer),
            Token::FloatConstant(decimal) => Literal::Decimal(*decimal.0),
            Token::CharConstant(character) => Literal::Character(*character),
            Token::StringConstant(text) => Literal::Text(text.to_string()),
            _ => return Err(self.no_value()),
        };
        let (written, span) = (self.text(0), self.advance());
        Ok(match (literal, interpolated_name(written)) {
            (Literal::Text(text), Some(name)) => {
                let word = Word { text: name.to_owned(), span };
                Kind::FalseTemplate { text, name: Name { variable: self.scopes.find(name), word } }
            }
            (literal, _) => Kind::Literal(literal),
        })
    }

    fn no_value(&mut self) -> Problem {
        let (last, following) = (self.text(-1), self.text(1));
        let percent =
            (last == "%").then_some("% es el resto de dividir; un 10 por ciento se escribe 0.1");
        match self.token() {
            Token::EOF => {
                let problem =
                    self.error(format!("falta algo después de {last}")).maybe_hint(percent);
                self.unfinished(problem)
            }
            Token::Period if self.is_number(1) => self
                .error("un decimal lleva una cifra antes del punto")
                .hint(format!("se escribe 0.{following}")),
            Token::Period => {
                let hint = "en la consola, cada línea completa se ejecuta sola: para seguir en \
                            otra, se encierra todo entre paréntesis";
                self.error(format!("antes de .{following} falta quién recibe el mensaje"))
                    .hint(hint)
            }
            Token::Else => self.error("este else no tiene su if").hint(
                "en la consola, else va en la misma línea que la llave que cierra el if: } else {",
            ),
            Token::Catch => self
                .error("este catch no tiene su try")
                .hint("en la consola, catch va en la misma línea que la llave anterior: } catch {"),
            Token::Colon => self.out_of_place().hint(
                "los comandos, como :ayuda, solo van en la consola y al principio de la línea",
            ),
            Token::GreaterThan if last == "<" => {
                self.error("<> no compara").hint("«distinto» se escribe !=")
            }
            _ => self.out_of_place().maybe_hint(percent),
        }
    }

    fn group(&mut self) -> Parsed<Kind> {
        self.advance();
        if self.eat(Token::RightParen) {
            return Ok(Kind::Literal(Literal::Nothing));
        }
        self.surrounded(self.around.in_brackets(), |parser| {
            let inner = parser.expression()?;
            if *parser.token() == Token::Comma {
                return Err(parser.out_of_place().hint(
                    "varios valores van en una lista, [a, b]; un bloque se escribe |a, b| …",
                ));
            }
            parser.expect(Token::RightParen)?;
            Ok(Kind::Group(Box::new(inner)))
        })
    }

    fn map_or_set(&mut self) -> Parsed<Kind> {
        self.advance();
        if *self.token() != Token::RightBrace && self.text(1) != ":" {
            return self.items(Token::RightBrace, Self::expression).map(Kind::Set);
        }
        let mut seen = HashSet::default();
        let entry = |parser: &mut Self| {
            let span = parser.span();
            let key = match parser.token() {
                Token::StringConstant(text) => Literal::Text(text.to_string()),
                Token::IntegerConstant(integer) => Literal::Integer(*integer),
                _ if parser.lexeme(0).is_name() || parser.is_forgiven() => {
                    Literal::Text(parser.text(0).to_owned())
                }
                _ => return Err(parser.out_of_place()),
            };
            if !seen.insert(format!("{key:?}")) {
                return Err(repeated(parser.text(0)).at(parser.source.place(span)));
            }
            parser.advance();
            let no_value = "en un mapa, cada clave lleva su valor: #{edad: 2}";
            parser.expect(Token::Colon).map_err(|problem| problem.hint(no_value))?;
            Ok((Expr { kind: Kind::Literal(key), span }, parser.expression()?))
        };
        self.items(Token::RightBrace, entry).map(Kind::Map)
    }

    fn closure(&mut self) -> Parsed<Kind> {
        self.scoped(Sight::Closure, |parser| {
            let mut parameters = Vec::new();
            if !parser.eat(Token::Or) {
                parser.advance();
                let names = parser.items(Token::Pipe, Self::parameter)?;
                parameters = parser.declare_parameters(names)?;
            }
            let body = Some(parser.nested(Self::action)?);
            Ok(Kind::Closure(Box::new(Function { parameters, body, ..Function::default() })))
        })
    }

    /// The tokenizer gives the pieces of text, with a block between each two.
    fn template(&mut self) -> Parsed<Kind> {
        let mut parts = Vec::new();
        while let Token::InterpolatedString(text) | Token::StringConstant(text) = self.token() {
            let goes_on = matches!(self.token(), Token::InterpolatedString(_));
            parts.push(Expr {
                kind: Kind::Literal(Literal::Text(text.to_string())),
                span: self.advance(),
            });
            if !goes_on {
                break;
            }
            parts.push(self.block()?);
        }
        Ok(Kind::Template(parts))
    }

    /// A name, or a call to it.
    fn named(&mut self) -> Parsed<Kind> {
        let (mut path, mut name) = (Vec::new(), self.word());
        while self.eat(Token::DoubleColon) {
            path.push(std::mem::replace(&mut name, self.name("después de :: va un nombre")?));
        }
        if self.text(0) == "!" && self.gap(0).is_empty() && self.text(1).starts_with('(') {
            return Err(self.only_in_rhai(
                &format!("{}!(…)", name.text),
                "aquí una función recibe por parámetro lo que necesita",
            ));
        }
        if self.starts_arguments() {
            return self.call(path, name);
        }
        if !path.is_empty() {
            return Ok(Kind::Qualified { path, name });
        }
        if self.is_forgiven() {
            self.visible_at_end = self.scopes.visible_names();
        }
        let variable = self.scopes.mention(&name.text, *self.token() != Token::Equals);
        Ok(Kind::Name(Name { word: name, variable }))
    }

    fn call(&mut self, path: Vec<Word>, name: Word) -> Parsed<Kind> {
        if name.text.starts_with(char::is_uppercase)
            && self.lexeme(1).is_name()
            && self.text(2) == "="
        {
            let message = format!("para crear un objeto {} falta nuevo", name.text);
            let hint = format!("se escribe nuevo {0}(…) o nueva {0}(…)", name.text);
            return Err(self.error_at(name.span, message).hint(hint));
        }
        let (namesake, arguments) =
            (self.scopes.find(&name.text), self.arguments()?.unwrap_or_default());
        Ok(Kind::Call(Box::new(Call { path, name, arguments, namesake })))
    }

    fn library_call(&mut self) -> Parsed<Kind> {
        let name = self.text(0);
        if !self.text(1).starts_with('(') && !self.forgives_end {
            let problem = self.error(format!("a {name} le faltan los paréntesis"));
            return Err(problem.hint(format!("se escribe {name}(valor)")));
        }
        self.named()
    }
}

/// The `n` of `"… ${n} …"`.
fn interpolated_name(written: &str) -> Option<&str> {
    let (_, inside) = written.strip_prefix('"')?.split_once("${")?;
    let (code, _) = inside.split_once('}')?;
    let name = code.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    name.filter(|name| !name.is_empty())
}
