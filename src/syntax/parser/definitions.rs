//! Functions, objects and classes.

use foldhash::HashSet;
use rhai::Token;

use super::cursor::{Context, Parsed, Parser};
use crate::syntax::errors::{already_defined, repeated};
use crate::syntax::foreign;
use crate::syntax::scopes::Sight;
use crate::syntax::tree::{
    Attribute, Construction, Definition, Function, Kind, Origin, Program, Variable, VariableId,
    Word,
};
use crate::text::{Cause, Problem};

const FUNCTION_FORM: &str = "una función se define así: fn nombre(parametros) { … }";
const METHOD_FORM: &str = "un método se define así: fn nombre(parametros) { … }";
const ATTRIBUTE_FORM: &str = "un atributo se declara así: let nombre = valor";

impl Parser<'_> {
    pub fn function(&mut self) -> Parsed {
        if !self.scopes.is_top_level() {
            return Err(self
                .error("una función solo se puede definir afuera de todo, o dentro de un objeto")
                .hint("¿falta cerrar una llave más arriba?"));
        }
        if *self.token() == Token::Private {
            return Err(self.only_in_rhai("private", "aquí se escribe solo fn"));
        }
        let (start, help) = (self.span(), self.help_above());
        self.expect(Token::Fn)?;
        if self.text(1) == "." {
            let written = format!("fn {}.{}()", self.text(0), self.text(2));
            return Err(
                self.only_in_rhai(&written, "aquí un método va dentro de su objeto o de su clase")
            );
        }
        let function = self.routine(FUNCTION_FORM)?;
        if function.body.is_none() && !self.is_forgiven() {
            let problem = self.no_body(&function.name);
            return Err(self.unfinished(problem));
        }
        Ok(self.finish(start, Kind::Function(Box::new(Function { help, ..function }))))
    }

    pub fn only_in_rhai(&self, what: &str, instead: &str) -> Problem {
        foreign::only_in_rhai(what, instead)
            .caused_by(Cause::Syntax)
            .at(self.source.place(self.span()))
    }

    /// From the name on.
    fn routine(&mut self, form: &str) -> Parsed<Function> {
        if matches!(self.text(0), "print" | "debug") {
            return Err(self
                .error(format!("{} ya es una función del lenguaje", self.text(0)))
                .hint("hay que elegir otro nombre, como mostrar"));
        }
        if self.text(0) == "==" {
            return Err(self
                .error("un operador no se puede definir")
                .hint("para decidir qué responde == se escribe fn equals(otro)"));
        }
        let name = self.name(form)?;
        if !matches!(self.token(), Token::LeftParen | Token::Unit) && !self.is_forgiven() {
            let hint = match self.lexeme(0).is_name() && self.text(1).starts_with('(') {
                true if self.follows_a_type() => "no se escribe el tipo de lo que responde",
                true => "un nombre no lleva espacios: se escribe como estaCansada",
                false => "los paréntesis van aunque no tenga parámetros",
            };
            return Err(self.error_at(name.span, form).hint(hint));
        }
        self.method.clone_from(&name.text);
        self.scoped(Sight::Routine, |parser| {
            let names = parser.parenthesized(Self::parameter)?;
            let parameters = parser.declare_parameters(names)?;
            if matches!(parser.text(0), "=" | "=>" | "->" | ":") {
                return Err(parser.no_body(&name));
            }
            let body = (*parser.token() == Token::LeftBrace).then(|| parser.block()).transpose()?;
            Ok(Function { name, parameters, body, ..Function::default() })
        })
    }

    fn no_body(&self, name: &Word) -> Problem {
        let extra = if self.at_end() { String::new() } else { format!(", sin {}", self.text(0)) };
        self.error(format!("a {} le falta el cuerpo, entre llaves", name.text))
            .hint(format!("se escribe fn {}(…) {{ … }}{extra}", name.text))
    }

    pub fn parameter(&mut self) -> Parsed<Word> {
        if self.text(0) == "this" {
            return Err(self.error("this no se declara como parámetro: todo método ya lo tiene"));
        }
        let name = self.variable_name()?;
        match self.token() {
            token if *token == Token::Colon || self.follows_a_type() => {
                Err(self.error("los parámetros no llevan tipo"))
            }
            Token::Equals => {
                Err(self.error("un parámetro no puede tener un valor por omisión").hint(format!(
                    "se escribe otra versión, sin {}, que llame a esta con ese valor",
                    name.text
                )))
            }
            _ => Ok(name),
        }
    }

    pub fn declare_parameters(&mut self, names: Vec<Word>) -> Parsed<Vec<VariableId>> {
        self.check_distinct(names.iter().filter(|name| name.text != "_"))?;
        Ok(names.into_iter().map(|name| self.scopes.declare(name, Origin::Parameter)).collect())
    }

    fn check_distinct<'w>(&self, mut names: impl Iterator<Item = &'w Word>) -> Parsed<()> {
        let mut seen = HashSet::default();
        let again = names.find(|name| !seen.insert(&name.text));
        again.map_or(Ok(()), |name| Err(repeated(&name.text).at(self.source.place(name.span))))
    }

    pub fn check_functions(&self, program: &Program) -> Parsed<()> {
        let mut seen = HashSet::default();
        for statement in &program.statements {
            if let Kind::Function(function) = &statement.kind
                && !seen.insert((&function.name.text, function.parameters.len()))
            {
                return Err(self.defined_twice("la función", function, &program.variables));
            }
        }
        Ok(())
    }

    fn defined_twice(&self, what: &str, function: &Function, variables: &[Variable]) -> Problem {
        let parameters: Vec<&str> =
            function.parameters.iter().map(|&id| &*variables[id].name.text).collect();
        let written = format!("{}({})", function.name.text, parameters.join(", "));
        already_defined(what, &written).at(self.source.place(function.name.span))
    }

    /// Elsewhere `objeto` is a name, as in `for objeto in cosas` or `if objeto { … }`.
    pub fn starts_object(&self) -> bool {
        self.text(0) == "objeto"
            && (self.name_follows() || self.text(1) == "{" && !self.around.before_block)
    }

    pub fn object_has_name(&self) -> bool {
        self.lexeme(1).is_name()
            && !(self.text(1) == "hereda" && self.lexeme(2).is_name() && self.text(2) != "hereda")
    }

    pub fn object(&mut self, is_statement: bool) -> Parsed {
        let (help, has_name, start) = (self.help_above(), self.object_has_name(), self.advance());
        let name = has_name.then(|| self.word());
        let definition = self.scoped(Sight::Closure, |parser| parser.definition(name, help))?;
        if is_statement
            && self.scopes.is_top_level()
            && let Some(name) = &definition.name
        {
            self.scopes.forget(&name.text);
        }
        Ok(self.finish(start, Kind::Object(definition)))
    }

    pub fn class(&mut self) -> Parsed {
        if !self.scopes.is_top_level() {
            return Err(self
                .error("una clase solo se puede definir afuera de todo")
                .hint("¿falta cerrar una llave más arriba?"));
        }
        let (help, start, name) = (self.help_above(), self.advance(), self.word());
        if self.starts_arguments() {
            let problem = self.error("una clase no lleva paréntesis después de su nombre");
            return Err(problem.hint(format!(
                "sus atributos van adentro, con let; para heredar: clase {} hereda Otra {{ … }}",
                name.text
            )));
        }
        self.scopes.forget(&name.text);
        let definition =
            self.scoped(Sight::Routine, |parser| parser.definition(Some(name), help))?;
        Ok(self.finish(start, Kind::Class(definition)))
    }

    fn definition(&mut self, name: Option<Word>, help: String) -> Parsed<Box<Definition>> {
        let mut definition = Box::new(Definition { name, help, ..Definition::default() });
        if self.text(0) == "hereda" {
            self.advance();
            if self.text(0) == "de" && self.name_follows() {
                return Err(self.error("hereda no lleva de").maybe_hint(foreign::word("extends")));
            }
            definition.parent = Some(self.construction(false)?);
        }
        if !self.eat(Token::LeftBrace) && !self.is_forgiven() {
            let problem = match self.text(0) {
                "," if definition.parent.is_some() => self.error("se hereda de una sola clase"),
                ":" | "<" if self.lexeme(1).is_name() && !self.gap(1).contains('\n') => self
                    .error(format!("no se hereda con {}", self.text(0)))
                    .maybe_hint(foreign::word("extends")),
                "(" | "()" => self
                    .error("un objeto no lleva paréntesis después de su nombre")
                    .hint("sus atributos van adentro, con let"),
                _ => self.explain_or(
                    self.error(format!("después de {} falta una llave {{", self.text(-1))),
                ),
            };
            return Err(self.unfinished(problem));
        }
        let inside = Context { has_parent: definition.parent.is_some(), ..Context::default() };
        self.surrounded(inside, |parser| parser.members(&mut definition))?;
        Ok(definition)
    }

    fn members(&mut self, definition: &mut Definition) -> Parsed<()> {
        let (mut attributes, mut methods) = (HashSet::default(), HashSet::default());
        while !self.eat(Token::RightBrace) && !self.is_forgiven() {
            let help = self.help_above();
            if self.eat(Token::Fn) {
                let method = Function { help, ..self.routine(METHOD_FORM)? };
                if !methods.insert((method.name.text.clone(), method.parameters.len())) {
                    return Err(self.defined_twice("el método", &method, &self.scopes.variables));
                }
                definition.methods.push(method);
            } else if matches!(self.token(), Token::Let | Token::Const) {
                let attribute = self.attribute(help)?;
                let Word { text, span } = &attribute.name;
                if !attributes.insert(text.clone()) {
                    return Err(already_defined("el atributo", text).at(self.source.place(*span)));
                }
                definition.attributes.push(attribute);
            } else if !self.eat(Token::SemiColon) {
                return Err(self.not_a_member());
            }
        }
        Ok(())
    }

    fn not_a_member(&self) -> Problem {
        if *self.token() == Token::Comma {
            return self
                .error("los atributos y los métodos no se separan con comas")
                .hint("alcanza con un cambio de línea o un ;");
        }
        let hint = match self.text(0) {
            "propiedad" => "se escribe let propiedad energia = 0",
            word => {
                foreign::word(word).unwrap_or("por ejemplo: let energia = 0, fn volar(km) { … }")
            }
        };
        self.error("dentro de un objeto solo van atributos, con let o const, y métodos, con fn")
            .hint(hint)
    }

    fn attribute(&mut self, help: String) -> Parsed<Attribute> {
        let is_constant = *self.token() == Token::Const;
        self.advance();
        if self.text(0) == "property" && self.name_follows() {
            return Err(self.error("property es de Wollok").maybe_hint(foreign::word("property")));
        }
        let is_property = self.text(0) == "propiedad" && self.name_follows();
        if is_property {
            self.advance();
        }
        let name = self.name(ATTRIBUTE_FORM)?;
        let value = self.eat(Token::Equals).then(|| self.expression()).transpose()?;
        match self.end_of_statement() {
            Err(_) if *self.token() == Token::Comma && !self.is_number(1) => {
                Err(self.not_a_member())
            }
            Err(_) if value.is_none() => Err(self.error_at(name.span, ATTRIBUTE_FORM)),
            ended => ended.map(|()| Attribute { name, help, is_constant, is_property, value }),
        }
    }

    /// `Ave(energia = 5)`. After `hereda` the parentheses may be left out.
    pub fn construction(&mut self, needs_parentheses: bool) -> Parsed<Construction> {
        let class = self.name("aquí falta el nombre de una clase")?;
        let name = &class.text;
        if self.text(0) == "::" {
            let problem = self.error("una clase se nombra sin ::, en cualquier archivo");
            return Err(problem.hint(format!("se escribe {} {}", self.text(-2), self.text(1))));
        }
        if !self.starts_arguments() {
            if needs_parentheses && !self.is_forgiven() {
                let problem =
                    self.error_at(class.span, format!("a {name} le faltan los paréntesis"));
                return Err(problem.hint(format!("se escribe {} {name}()", self.text(-2))));
            }
            return Ok(Construction { class, arguments: Vec::new() });
        }
        let arguments = self.parenthesized(|parser| {
            let is_last = parser.forgives_end && parser.lexeme(1).token == Token::EOF;
            if is_last {
                let word = parser.word();
                return Ok((word, parser.expression()?));
            }
            if parser.lexeme(0).is_name() && parser.text(1) == ":" {
                let hint = format!("se escribe {} = …", parser.text(0));
                return Err(parser.error("un argumento con nombre lleva =, y no :").hint(hint));
            }
            // An argument with no name fails when it runs, where the class's attributes are known.
            let mut word = Word { text: String::new(), span: parser.span() };
            if parser.lexeme(0).is_name() && parser.text(1) == "=" {
                word = parser.word();
                parser.advance();
            }
            Ok((word, parser.expression()?))
        })?;
        self.check_distinct(
            arguments.iter().map(|(name, _)| name).filter(|name| !name.text.is_empty()),
        )?;
        Ok(Construction { class, arguments })
    }

    pub fn super_send(&mut self) -> Parsed<Kind> {
        if !self.around.has_parent {
            return Err(self.error("super solo existe dentro de una clase o un objeto que hereda"));
        }
        let (keyword, has_dot) = (self.advance(), self.eat(Token::Period));
        let name = if has_dot {
            self.message_name()?
        } else {
            Word { text: self.method.clone(), span: keyword }
        };
        let (start, arguments) = (self.span(), self.arguments()?);
        match arguments {
            Some(arguments) if has_dot => Ok(Kind::Super { name, arguments }),
            _ if self.is_forgiven() => Ok(Kind::Super { name, arguments: Vec::new() }),
            None if has_dot => {
                let Word { text, span } = name;
                let hint =
                    format!("se escribe super.{text}(); un atributo heredado es this.{text}");
                let message = "a super solo se le envían mensajes, con sus paréntesis";
                Err(self.error_at(span, message).hint(hint))
            }
            _ => {
                let written =
                    arguments.map_or("(…)", |_| self.source.at(start.to(self.lexeme(-1).span)));
                let hint = (!name.text.is_empty())
                    .then(|| format!("se escribe super.{}{written}", name.text));
                let problem = self.error_at(keyword, "después de super van un punto y el mensaje");
                Err(problem.maybe_hint(hint))
            }
        }
    }

    fn help_above(&self) -> String {
        let lines = self.gap(0).lines().filter_map(|line| line.trim().strip_prefix("///"));
        lines.map(str::trim).collect::<Vec<_>>().join(" ")
    }
}
