//! What decides which code runs: blocks, `if`, `switch`, loops, `try` and jumps.

use rhai::Token;

use super::cursor::{Context, Parsed, Parser};
use crate::syntax::brackets::indentation;
use crate::syntax::errors::repeated;
use crate::syntax::scopes::Sight;
use crate::syntax::tree::{Arm, Expr, Handler, Jump, Kind, Origin, Word};
use crate::text::shorten;

impl Parser<'_> {
    pub fn starts_flow(&self) -> bool {
        use Token::*;
        matches!(self.token(), LeftBrace | If | Switch | While | Loop | Do | For | Try)
    }

    pub fn flow(&mut self) -> Parsed {
        if *self.token() == Token::LeftBrace {
            return self.block();
        }
        let (keyword, start) = (self.token().clone(), self.advance());
        let kind = match keyword {
            Token::If => self.conditional()?,
            Token::Switch => self.switch()?,
            Token::While => Kind::While { condition: Some(self.head()?), body: self.loop_body()? },
            Token::Loop => Kind::While { condition: None, body: self.loop_body()? },
            Token::Do => self.do_loop()?,
            Token::For => self.for_loop()?,
            _ => self.attempt()?,
        };
        Ok(self.finish(start, kind))
    }

    /// The expression between a keyword and its block.
    fn head(&mut self) -> Parsed<Box<Expr>> {
        if *self.token() == Token::LeftBrace {
            return Err(self.error("aquí falta la condición"));
        }
        let around = Context { lines_go_on: true, before_block: true, ..self.around };
        self.surrounded(around, |parser| {
            let head = parser.expression()?;
            match parser.token() {
                Token::LeftBrace => Ok(Box::new(head)),
                // It has the errors for a missing block.
                _ => parser.block().map(|_| Box::new(head)),
            }
        })
    }

    fn conditional(&mut self) -> Parsed<Kind> {
        let (condition, then) = (self.head()?, Box::new(self.block()?));
        let otherwise = match self.eat(Token::Else) {
            true if *self.token() == Token::If => Some(self.nested(Self::flow)?),
            true => Some(self.block()?),
            false => None,
        };
        Ok(Kind::If { condition, then, otherwise: otherwise.map(Box::new) })
    }

    fn switch(&mut self) -> Parsed<Kind> {
        let subject = self.head()?;
        self.expect(Token::LeftBrace)?;
        let mut arms: Vec<Arm> = Vec::new();
        while !self.eat(Token::RightBrace) && !self.is_forgiven() {
            if arms.last().is_some_and(|arm| arm.patterns.is_empty()) {
                return Err(self.error("este caso nunca se usaría: _ tiene que ser el último"));
            }
            let in_arms = self.around.in_brackets();
            let arm = self.surrounded(in_arms, Self::arm)?;
            if !self.eat(Token::Comma)
                && *self.token() != Token::RightBrace
                && !self.is_closed(&arm.body)
            {
                self.expect(Token::Comma)?;
            }
            arms.push(arm);
        }
        Ok(Kind::Switch { subject, arms })
    }

    fn arm(&mut self) -> Parsed<Arm> {
        let (mut patterns, mut guard) = (Vec::new(), None);
        if !self.eat(Token::Underscore) {
            patterns.push(self.pattern()?);
            while self.eat(Token::Pipe) {
                patterns.push(self.pattern()?);
            }
            guard = self.eat(Token::If).then(|| self.expression()).transpose()?;
        }
        self.expect(Token::DoubleArrow)?;
        Ok(Arm { patterns, guard, body: self.nested(Self::action)? })
    }

    fn loop_body(&mut self) -> Parsed<Box<Expr>> {
        self.surrounded(Context { in_loop: true, ..self.around }, Self::block).map(Box::new)
    }

    fn do_loop(&mut self) -> Parsed<Kind> {
        let body = self.loop_body()?;
        let until = self.eat(Token::Until);
        if !until {
            self.expect(Token::While).map_err(|problem| self.unfinished(problem))?;
        }
        Ok(Kind::Do { body, until, condition: Box::new(self.expression()?) })
    }

    fn for_loop(&mut self) -> Parsed<Kind> {
        let (variable, counter) = self.loop_variables()?;
        if !self.eat(Token::In) && !self.is_forgiven() {
            let problem = self.error(format!("después de {} falta in", self.text(-1)));
            return Err(problem.hint("un for se escribe así: for x in lista { … }"));
        }
        let items = self.head()?;
        self.scoped(Sight::Block, |parser| {
            let variable = parser.scopes.declare(variable, Origin::Given);
            let counter = counter.map(|counter| parser.scopes.declare(counter, Origin::Given));
            Ok(Kind::For { variable, counter, items, body: parser.loop_body()? })
        })
    }

    /// `x`, or `(x, posicion)`.
    fn loop_variables(&mut self) -> Parsed<(Word, Option<Word>)> {
        if !self.eat(Token::LeftParen) {
            return Ok((self.variable_name()?, None));
        }
        if self.text(1) == "=" || self.text(2) == "=" {
            return Err(self
                .error("un for recorre una lista o un rango, y no lleva tres partes")
                .hint("para contar de 0 a 9: for i in 0..10 { … }"));
        }
        if self.text(1) != "," && !self.forgives_end {
            return Err(self.error("un for se escribe sin paréntesis: for x in lista { … }"));
        }
        let variable = self.variable_name()?;
        self.expect(Token::Comma)?;
        let counter = self.variable_name()?;
        if counter.text == variable.text && counter.text != "_" {
            return Err(repeated(&counter.text).at(self.source.place(counter.span)));
        }
        self.expect(Token::RightParen)?;
        Ok((variable, Some(counter)))
    }

    fn attempt(&mut self) -> Parsed<Kind> {
        let (body, mut handlers) = (Box::new(self.block()?), Vec::<Handler>::new());
        while *self.token() == Token::Catch {
            if handlers.last().is_some_and(|handler| handler.class.is_none()) {
                return Err(self.error(
                    "este catch nunca se usaría: el anterior no dice una clase, y atrapa todo",
                ));
            }
            self.advance();
            handlers.push(self.scoped(Sight::Block, Self::handler)?);
        }
        if handlers.is_empty() {
            self.expect(Token::Catch).map_err(|problem| self.unfinished(problem))?;
        }
        Ok(Kind::Try { body, handlers })
    }

    fn handler(&mut self) -> Parsed<Handler> {
        let (mut variable, mut class) = (None, None);
        let form = "se escribe catch (e) { … }, o catch (e: Clase) { … }";
        if self.eat(Token::LeftParen) {
            let name = self.variable_name()?;
            variable = Some(self.scopes.declare(name, Origin::Given));
            class = self
                .eat(Token::Colon)
                .then(|| self.name("después de : va una clase"))
                .transpose()?;
            self.expect(Token::RightParen).map_err(|problem| problem.hint(form))?;
        }
        let has_brace = *self.token() == Token::LeftBrace;
        let body =
            self.block().map_err(|problem| if has_brace { problem } else { problem.hint(form) })?;
        Ok(Handler { variable, class, body })
    }

    pub fn jump(&mut self, jump: Jump) -> Parsed {
        if matches!(jump, Jump::Break | Jump::Continue) && !self.around.in_loop {
            return Err(self.error(format!("{} solo puede ir dentro de un ciclo", self.text(0))));
        }
        let start = self.advance();
        let indent = |span| indentation(self.source, span);
        let is_bare = jump == Jump::Continue
            || self.lexeme(0).closes()
            || matches!(self.token(), Token::SemiColon | Token::Comma)
            || self.at_end() && !self.forgives_end
            // A value on the next line belongs to it only when it is indented further.
            || self.line_ended() && indent(self.span()) <= indent(start);
        let value = if is_bare { None } else { Some(Box::new(self.expression()?)) };
        if let Some(first) = &value
            && jump == Jump::Return
            && self.is_at_second_value()
        {
            let first = shorten(self.source.at(first.span), 60);
            return Err(self
                .error("return responde un solo valor")
                .hint(format!("varios valores van en una lista: return [{first}, …]")));
        }
        Ok(self.finish(start, Kind::Jump(jump, value)))
    }

    /// At a comma that separates no arguments or cases, and is not the one in `1,5`.
    fn is_at_second_value(&self) -> bool {
        let is_decimal = self.is_number(-1) && self.is_number(1) && self.gap(1).is_empty();
        *self.token() == Token::Comma && !self.around.lines_go_on && !is_decimal
    }
}
