//! Programs, blocks, and the statements that are not expressions.

use rhai::Token;

use super::cursor::{Context, Parsed, Parser};
use crate::syntax::foreign;
use crate::syntax::scopes::Sight;
use crate::syntax::tree::{Expr, Kind, Name, Origin, Program, Word};

const NO_VARIABLE: &str = "aquí falta el nombre de una variable";

impl Parser<'_> {
    pub fn program(&mut self) -> Parsed<Program> {
        let statements = self.statements(&Token::EOF)?;
        let variables = std::mem::take(&mut self.scopes.variables);
        let program = Program { source: self.source.clone(), statements, variables };
        self.check_functions(&program)?;
        Ok(program)
    }

    pub fn block(&mut self) -> Parsed {
        let start = self.span();
        if !self.eat(Token::LeftBrace) && !self.is_forgiven() {
            let hint = "lo que hace un if, un else o un ciclo va siempre entre llaves";
            let problem = self.explain_or(self.missing("una llave {").hint(hint));
            return Err(self.unfinished(problem));
        }
        if self.text(1) == ":" && self.lexeme(0).ends_a_value() && !self.lexeme(0).closes() {
            let hint = format!("un mapa empieza con #{{: #{{{}: …}}", self.text(0));
            let message = "entre llaves van instrucciones, no claves con sus valores";
            return Err(self.error_at(start, message).hint(hint));
        }
        let inside = Context { lines_go_on: false, before_block: false, ..self.around };
        let statements = self.surrounded(inside, |parser| {
            parser.scoped(Sight::Block, |parser| parser.statements(&Token::RightBrace))
        })?;
        self.expect(Token::RightBrace)?;
        Ok(self.finish(start, Kind::Block(statements)))
    }

    fn statements(&mut self, closer: &Token) -> Parsed<Vec<Expr>> {
        let mut statements = Vec::new();
        loop {
            while self.eat(Token::SemiColon) {}
            if self.is_forgiven()
                && (!self.lexeme(-1).ends_a_value()
                    || self.starts_line(0)
                    || self.source.text.is_empty())
            {
                statements.push(self.expression()?);
            }
            if self.token() == closer || self.at_end() {
                return Ok(statements);
            }
            self.around.statement = Some(self.span());
            let statement = self.nested(Self::statement)?;
            self.check_negative_after(&statement)?;
            if self.is_forgiven() && !self.starts_line(0) {
                statements.push(statement);
                return Ok(statements);
            }
            if !self.is_closed(&statement) {
                self.end_of_statement()?;
            }
            statements.push(statement);
        }
    }

    /// A line `-total` starts a statement after a `let`, an assignment or a `}`. After anything
    /// else, it might as well be a subtraction.
    fn check_negative_after(&self, statement: &Expr) -> Parsed<()> {
        if !self.line_opens_a_negative()
            || matches!(statement.kind, Kind::Let { .. } | Kind::Assign { .. })
            || self.lexeme(-1).token == Token::RightBrace
        {
            return Ok(());
        }
        let operand = if self.lexeme(1).ends_a_value() { self.text(1) } else { "(…)" };
        let rest = if self.text(2) == "." { "…" } else { "" };
        Err(self.error("no está claro si este - resta de la línea anterior, o empieza otra instrucción").hint(format!(
            "para restar se deja un espacio: - {operand}{rest}; si no, la línea anterior termina con ;"
        )))
    }

    /// Whether it ends in a brace of its own, and so needs no `;`.
    pub fn is_closed(&self, statement: &Expr) -> bool {
        use Kind::*;
        matches!(
            statement.kind,
            Block(_) | If { .. } | Switch { .. } | While { .. } | For { .. } | Try { .. }
        ) || statement.defined_name().is_some()
    }

    pub fn end_of_statement(&mut self) -> Parsed<()> {
        use Token::*;
        if matches!(self.token(), SemiColon | RightBrace | EOF | Fn) || self.starts_line(0) {
            return Ok(());
        }
        let (last, next) = (self.text(-1), self.text(0));
        let start = self.around.statement.unwrap_or(self.span());
        let first = self.source.at(start);
        Err(match next {
            "," if self.is_number(-1) && self.is_number(1) => {
                self.out_of_place().hint("los decimales llevan punto: 15.2")
            }
            _ if last == "objeto" => self
                .error("un objeto se define con un nombre y su cuerpo entre llaves")
                .hint("por ejemplo: objeto pizza { … }"),
            _ if self.scopes.find(first).is_none()
                && !self.source.text.contains(&format!("fn {first}("))
                && let Some(ours) = foreign::keyword(first) =>
            {
                self.not_ours(start, &format!("aquí se escribe {ours}"))
            }
            _ if self.follows_a_type() => self
                .error("las variables no llevan tipo")
                .hint(format!("se escribe let {next} = …")),
            _ => self.explain_or(
                self.error(format!("no se esperaba {next} después de {last}"))
                    .hint("¿falta un punto, un operador, un ; o un cambio de línea?"),
            ),
        })
    }

    fn statement(&mut self) -> Parsed {
        match self.token() {
            Token::Fn | Token::Private => self.function(),
            Token::Let | Token::Const => self.variable(false),
            Token::Import => self.import(),
            Token::Export => self.export(),
            _ if self.text(0) == "clase" && self.name_follows() => self.class(),
            _ if self.starts_object() && self.object_has_name() => self.object(true),
            _ => self.action(),
        }
    }

    /// An expression or an assignment: a statement, the body of a closure or an arm of a `switch`.
    pub fn action(&mut self) -> Parsed {
        let start = self.span();
        if self.starts_flow() {
            let flow = self.flow()?;
            // After its closing brace, a `(`, a `[` or a `-` starts another statement.
            return if *self.token() == Token::Period { self.chain(flow) } else { Ok(flow) };
        }
        let target = self.expression()?;
        let base = self.token().get_base_op_from_assignment();
        let operator = base.as_ref().and_then(super::expressions::operator_of);
        if operator.is_none() && (*self.token() != Token::Equals || self.text(1) == "<") {
            return Ok(target);
        }
        self.check_target(&target)?;
        let sign = self.advance();
        let (target, value) = (Box::new(target), Box::new(self.expression()?));
        Ok(self.finish(start, Kind::Assign { target, operator, sign, value }))
    }

    fn check_target(&mut self, target: &Expr) -> Parsed<()> {
        match &target.kind {
            Kind::Name(Name { variable: Some(id), .. }) => {
                self.scopes.variables[*id].is_assigned = true
            }
            Kind::Name(_) | Kind::This | Kind::Index { .. } | Kind::Property { .. } => {}
            _ => {
                let hint = match &target.kind {
                    Kind::Send { name, .. } if target.is_sent_to_this() => {
                        format!("un atributo se cambia sin paréntesis: this.{} = …", name.text)
                    }
                    _ => "para comparar se usa ==; para cambiar un objeto, un mensaje como \
                          pepita.energia(100)"
                        .to_owned(),
                };
                return Err(self
                    .error("a la izquierda de = tiene que haber una variable o un atributo")
                    .hint(hint));
            }
        }
        Ok(())
    }

    fn variable(&mut self, exported: bool) -> Parsed {
        let origin = if *self.token() == Token::Const { Origin::Const } else { Origin::Let };
        let start = self.advance();
        let name = self.variable_name()?;
        if *self.token() == Token::Colon {
            return Err(self
                .error("las variables no llevan tipo")
                .hint(format!("se escribe let {} = …", name.text)));
        }
        if name.text == "propiedad" && self.lexeme(0).is_name() && !self.starts_line(0) {
            return Err(self
                .error("solo un atributo puede ser una propiedad")
                .hint("va directamente dentro de un objeto o una clase, fuera de sus métodos"));
        }
        let value = if self.eat(Token::Equals) { Some(Box::new(self.expression()?)) } else { None };
        let variable = self.scopes.declare(name, origin);
        self.scopes.variables[variable].is_read = exported;
        Ok(self.finish(start, Kind::Let { variable, value, exported }))
    }

    pub fn variable_name(&mut self) -> Parsed<Word> {
        if *self.token() == Token::Underscore { Ok(self.word()) } else { self.name(NO_VARIABLE) }
    }

    fn import(&mut self) -> Parsed {
        let start = self.advance();
        let (path, alias) = (Box::new(self.expression()?), self.alias()?);
        Ok(self.finish(start, Kind::Import { path, alias }))
    }

    fn export(&mut self) -> Parsed {
        if !self.scopes.is_top_level() {
            return Err(self.error("export solo puede ir afuera de todo"));
        }
        let start = self.advance();
        if matches!(self.token(), Token::Let | Token::Const) {
            return self.variable(true);
        }
        let word = self.name(NO_VARIABLE)?;
        let name = Name { variable: self.scopes.mention(&word.text, true), word };
        let alias = self.alias()?;
        Ok(self.finish(start, Kind::Export { name, alias }))
    }

    fn alias(&mut self) -> Parsed<Option<Word>> {
        self.eat(Token::As).then(|| self.name("después de as va un nombre")).transpose()
    }
}
