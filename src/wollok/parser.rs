//! From Wollok's tokens to its tree. A line end means nothing there.

use super::tokens::{Sort, SyntaxError, Token, tokens};
use super::tree::{Definition, File, Form, Id, Keyword, Method, Node, Send, Variable};
use crate::text::{Span, one_line, shorten};

/// How deep a tree may be, so that whatever walks it has stack enough.
const MAX_DEPTH: usize = 200;

/// From the loosest to the tightest. All of them group to the left.
const OPERATORS: [&[&str]; 8] = [
    &["||", "or"],
    &["&&", "and"],
    &["==", "!=", "===", "!=="],
    &["<", ">", "<=", ">="],
    &["..", "->"],
    &["+", "-"],
    &["*", "/"],
    &["**", "%"],
];
const ASSIGNMENTS: [&str; 9] = ["=", "+=", "-=", "*=", "/=", "%=", "**=", "||=", "&&="];

/// The words that start what goes in a file, and what goes in an object or a `describe`.
const ITEMS: &str = "object class mixin const var import describe test only program package";
const MEMBERS: &str = "var const method override test only constructor fixture";

type Parsed<T> = Result<T, SyntaxError>;

type Rule<'a> = fn(&mut Parser<'a>) -> Parsed<Node<'a>>;

pub fn parse<'a>(text: &'a str, next_id: &mut Id) -> Parsed<File<'a>> {
    let (comments, tokens): (Vec<_>, _) =
        tokens(text)?.into_iter().partition(|token| token.sort == Sort::Comment);
    let mut parser = Parser { text, tokens, at: 0, depth: 0, next_id: *next_id, first_error: None };
    let items = parser.until("", |it| it.declaration(ITEMS, "object, class o test"), ITEMS);
    *next_id = parser.next_id;
    // A missing brace is noticed at the end, but it first shows where it is missing.
    let items = items.map_err(|error| parser.first_error.unwrap_or(error))?;
    Ok(File { items, comments: comments.iter().map(|comment| comment.span).collect() })
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
    next_id: Id,
    first_error: Option<SyntaxError>,
}

impl<'a> Parser<'a> {
    fn declaration(&mut self, starts: &str, wanted: &str) -> Parsed<Node<'a>> {
        if !self.sees_one_of(starts) {
            return Err(self.expected(wanted));
        }
        let start = self.start();
        let form = match self.next().text {
            "var" | "const" => self.variable()?,
            "object" => self.definition(Keyword::Object, true)?,
            "class" => self.definition(Keyword::Class, true)?,
            "mixin" => self.definition(Keyword::Mixin, true)?,
            "override" => self.expect("method").and_then(|()| self.method())?,
            "method" => self.method()?,
            "only" | "test" => {
                self.eat("test");
                Form::Test(self.title()?, self.body()?)
            }
            "import" => Form::Import(self.import_path()?),
            "describe" => Form::Describe(self.title()?, self.members()?),
            "program" => Form::Program(self.word().and_then(|_| self.body())?),
            "package" => {
                return Err(self.error("un package no se traduce: cada uno va en su archivo"));
            }
            "fixture" => return Err(self.error("en lugar de fixture va method initialize()")),
            _ => return Err(self.error("no hay constructor: new nombra cada atributo")),
        };
        self.node(start, form)
    }

    /// A file's name may have hyphens, so the path is all that comes before the next space.
    fn import_path(&mut self) -> Parsed<&'a str> {
        let start = self.start();
        self.word()?;
        while self.start() == self.previous().span.end && !matches!(self.peek(0).text, "" | ";") {
            self.next();
        }
        Ok(&self.text[start..self.previous().span.end])
    }

    fn title(&mut self) -> Parsed<String> {
        match self.peek(0).sort {
            Sort::Text => self.next().unquoted(),
            _ => Err(self.expected("un nombre entre comillas")),
        }
    }

    fn definition(&mut self, keyword: Keyword, has_name: bool) -> Parsed<Form<'a>> {
        let name = has_name.then(|| self.word()).transpose()?;
        let mut parents = Vec::new();
        while self.eat("inherits") || self.eat("and") || self.eat("mixed") && self.eat("with") {
            let (start, parent) = (self.start(), self.instance()?);
            parents.push(self.node(start, parent)?);
        }
        Ok(Form::Definition(Definition { keyword, name, parents, members: self.members()? }))
    }

    fn members(&mut self) -> Parsed<Vec<Node<'a>>> {
        self.expect("{")?;
        self.until("}", |it| it.declaration(MEMBERS, "var, const, method o }"), MEMBERS)
    }

    fn variable(&mut self) -> Parsed<Form<'a>> {
        let is_const = self.previous().text == "const";
        let is_property = self.peek(1).sort == Sort::Word && self.eat("property");
        let name = self.word()?;
        let value = self.eat("=").then(|| self.expression()).transpose()?.map(Box::new);
        Ok(Form::Variable(Variable { name, is_const, is_property, value }))
    }

    fn method(&mut self) -> Parsed<Form<'a>> {
        let name = if self.operator_level().is_some() { self.next().text } else { self.word()? };
        self.expect("(")?;
        let parameters = self.separated(")", Self::parameter)?;
        let body = match self.eat("=") {
            true => Some(self.statement()?.into()),
            false => self.sees("{").then(|| self.body()).transpose()?,
        };
        Ok(Form::Method(Method { name, parameters, body }))
    }

    fn parameter(&mut self) -> Parsed<Node<'a>> {
        let (start, name) = (self.start(), self.word()?);
        let variable = Variable { name, is_const: false, is_property: false, value: None };
        self.node(start, Form::Variable(variable))
    }

    fn body(&mut self) -> Parsed<Box<Node<'a>>> {
        let start = self.start();
        self.expect("{")?;
        self.statements(start)
    }

    fn statements(&mut self, start: usize) -> Parsed<Box<Node<'a>>> {
        let statements = self.until("}", Self::statement, "")?;
        self.node(start, Form::Body(statements)).map(Box::new)
    }

    fn branch(&mut self) -> Parsed<Box<Node<'a>>> {
        let is_a_body = self.sees("{") && !self.sees_parameters(1);
        if is_a_body { self.body() } else { self.statement().map(Box::new) }
    }

    fn statement(&mut self) -> Parsed<Node<'a>> {
        let (start, first, second) = (self.start(), self.peek(0), self.peek(1));
        let form = if self.eat("var") || self.eat("const") {
            self.variable()?
        } else if self.eat("return") {
            let has_value = !matches!(self.peek(0).text, "}" | ";" | "else");
            Form::Return(has_value.then(|| self.expression()).transpose()?.map(Box::new))
        } else if first.sort == Sort::Word && ASSIGNMENTS.contains(&second.text) {
            let target = self.name()?;
            let operator = self.next().text.trim_end_matches('=');
            Form::Assign(target.into(), operator, self.expression()?.into())
        } else {
            return self.expression();
        };
        self.node(start, form)
    }

    fn expression(&mut self) -> Parsed<Node<'a>> {
        self.operation(0)
    }

    fn operation(&mut self, loosest: usize) -> Parsed<Node<'a>> {
        let (start, mut left) = (self.start(), self.operand()?);
        while let Some(level) = self.operator_level().filter(|level| *level >= loosest) {
            let operator = self.operator();
            let right = self.operation(level + 1)?;
            left = self.node(start, Form::Binary(left.into(), operator, right.into()))?;
        }
        Ok(left)
    }

    fn operator(&mut self) -> &'a str {
        match self.next().text {
            "and" => "&&",
            "or" => "||",
            "not" => "!",
            symbol => symbol,
        }
    }

    fn operator_level(&self) -> Option<usize> {
        OPERATORS.iter().position(|level| level.contains(&self.peek(0).text))
    }

    /// Every recursion of the parser passes through here.
    fn operand(&mut self) -> Parsed<Node<'a>> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.too_deep());
        }
        let start = self.start();
        let operand = if self.sees_one_of("- + ! not") {
            let form = Form::Unary(self.operator(), self.operand()?.into());
            self.node(start, form)
        } else {
            self.sends()
        };
        self.depth -= usize::from(self.depth <= MAX_DEPTH);
        operand
    }

    fn sends(&mut self) -> Parsed<Node<'a>> {
        let (start, mut receiver) = (self.start(), self.primary()?);
        while self.eat(".") {
            let (name_start, name) = (self.start(), self.word()?);
            let arguments = if self.sees("{") { vec![self.primary()?] } else { self.arguments()? };
            let send = Send { receiver: receiver.into(), name, name_start, arguments };
            receiver = self.node(start, Form::Send(send))?;
        }
        Ok(receiver)
    }

    fn arguments(&mut self) -> Parsed<Vec<Node<'a>>> {
        self.expect("(")?;
        self.separated(")", Self::expression)
    }

    fn primary(&mut self) -> Parsed<Node<'a>> {
        let (start, token) = (self.start(), self.next());
        let form = match (token.sort, token.text) {
            (Sort::Number, digits) => Form::Number(digits.parse().unwrap_or_default()),
            (Sort::Text, _) => Form::Text(token.unquoted()?),
            (_, "true" | "false") => Form::Boolean(token.text == "true"),
            (_, "null") => Form::Null,
            (_, "self") => Form::This,
            (_, "super") => Form::Super(self.arguments()?),
            (_, "object") => self.definition(Keyword::Object, false)?,
            (_, "new") => self.instance()?,
            (_, "throw") => Form::Throw(self.expression()?.into()),
            (_, "if") => self.conditional()?,
            (_, "try") => self.attempt()?,
            (_, "[") => Form::List(self.separated("]", Self::expression)?),
            (_, "#{") => Form::Set(self.separated("}", Self::expression)?),
            (_, "(") => Form::Group(self.closed()?),
            (_, "{") if self.sees_parameters(0) => {
                Form::Closure(self.separated("=>", Self::parameter)?, self.statements(start)?)
            }
            (_, "{") => Form::Closure(Vec::new(), self.statements(start)?),
            (sort, word) => {
                self.at -= 1;
                let is_name = sort == Sort::Word && !matches!(word, "else" | "method" | "return");
                return if is_name { self.name() } else { Err(self.expected("un valor")) };
            }
        };
        self.node(start, form)
    }

    /// An expression and the parenthesis after it.
    fn closed(&mut self) -> Parsed<Box<Node<'a>>> {
        let inner = self.expression()?;
        self.expect(")").map(|()| inner.into())
    }

    fn sees_parameters(&self, mut ahead: usize) -> bool {
        while self.peek(ahead).sort == Sort::Word && self.peek(ahead + 1).text == "," {
            ahead += 2;
        }
        self.peek(ahead).text == "=>"
            || self.peek(ahead).sort == Sort::Word && self.peek(ahead + 1).text == "=>"
    }

    fn conditional(&mut self) -> Parsed<Form<'a>> {
        self.expect("(")?;
        let (condition, then) = (self.closed()?, self.branch()?);
        Ok(Form::If(condition, then, self.eat("else").then(|| self.branch()).transpose()?))
    }

    fn attempt(&mut self) -> Parsed<Form<'a>> {
        let (body, mut catches) = (self.branch()?, Vec::new());
        while self.sees("catch") {
            let start = self.next().span.start;
            let variable = self.parameter()?.into();
            let class = self.eat(":").then(|| self.class()).transpose()?;
            let form = Form::Catch(variable, class, self.branch()?);
            catches.push(self.node(start, form)?);
        }
        if self.eat("then") {
            let error = self.error("aquí un try no tiene then always");
            return self
                .expect("always")
                .and_then(|()| self.branch())
                .map(|_| Form::Foreign(error));
        }
        Ok(Form::Try(body, catches))
    }

    fn instance(&mut self) -> Parsed<Form<'a>> {
        let class = self.class()?;
        let arguments = self.eat("(").then(|| self.separated(")", Self::named_argument));
        Ok(Form::New(class, arguments.transpose()?.unwrap_or_default()))
    }

    fn named_argument(&mut self) -> Parsed<Node<'a>> {
        if self.peek(1).text != "=" {
            return self.expression();
        }
        let (start, name) = (self.start(), self.word()?);
        self.next();
        let value = self.expression()?;
        self.node(start, Form::Named(name, value.into()))
    }

    fn class(&mut self) -> Parsed<Box<Node<'a>>> {
        self.dotted(|_| true).map(Box::new)
    }

    /// In `aves.pepita.volar(1)`, the name ends where a message starts.
    fn name(&mut self) -> Parsed<Node<'a>> {
        self.dotted(|after| !matches!(after, "(" | "{"))
    }

    fn dotted(&mut self, goes_on_before: fn(&str) -> bool) -> Parsed<Node<'a>> {
        let start = self.start();
        self.word()?;
        while self.sees(".") && goes_on_before(self.peek(2).text) {
            self.next();
            self.word()?;
        }
        self.node(start, Form::Name(&self.text[start..self.previous().span.end]))
    }

    /// As Wollok does, it goes on after a mistake: from the next of `restarts`, or the `}`.
    fn until(&mut self, end: &str, one: Rule<'a>, restarts: &str) -> Parsed<Vec<Node<'a>>> {
        let mut nodes = Vec::new();
        while !self.eat(end) {
            let first = self.at;
            if self.sees("") {
                return Err(self.expected(end));
            } else if !self.eat(";") {
                nodes.push(one(self).or_else(|error| self.skip(first, error, restarts))?);
            }
        }
        Ok(nodes)
    }

    fn skip(&mut self, first: usize, error: SyntaxError, restarts: &str) -> Parsed<Node<'a>> {
        let is_past = |it: &Self| it.start() >= error.span.start && it.sees_one_of(restarts);
        let mut open = 0;
        self.at = first;
        let ends = |it: &Self| it.sees("}") || it.sees("") && restarts == ITEMS;
        while self.at == first || open > 0 || !(ends(self) || is_past(self)) {
            match self.next().text {
                _ if self.depth > MAX_DEPTH => return Err(error),
                "{" | "#{" => open += 1,
                "}" if open > 0 => open -= 1,
                "}" | "" => return Err(error),
                _ => {}
            }
        }
        self.first_error.get_or_insert(error.clone());
        self.node(self.token(first).span.start, Form::Foreign(error))
    }

    fn separated(&mut self, end: &str, one: Rule<'a>) -> Parsed<Vec<Node<'a>>> {
        let mut nodes = Vec::new();
        while !self.eat(end) {
            if !nodes.is_empty() && !self.eat(",") {
                return Err(self.expected(&format!("una coma o {end}")));
            }
            nodes.push(one(self)?);
        }
        Ok(nodes)
    }

    fn node(&mut self, start: usize, form: Form<'a>) -> Parsed<Node<'a>> {
        self.next_id += 1;
        let span = Span { start, end: self.previous().span.end };
        let mut node = Node { id: self.next_id, span, form, height: 1 };
        node.height += node.children().iter().map(|child| child.height).max().unwrap_or(0);
        if node.height > MAX_DEPTH { Err(self.too_deep()) } else { Ok(node) }
    }

    fn word(&mut self) -> Parsed<&'a str> {
        match self.peek(0).sort {
            Sort::Word => Ok(self.next().text),
            _ => Err(self.expected("un nombre")),
        }
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(text)) }
    }

    fn expected(&self, what: &str) -> SyntaxError {
        self.error(&match self.peek(0).text {
            "" => format!("el archivo termina, y Wollok espera {what}"),
            found => format!("aquí Wollok espera {what}, y no {}", one_line(&shorten(found, 30))),
        })
    }

    /// It leaves the depth past the limit, which ends the parsing.
    fn too_deep(&mut self) -> SyntaxError {
        (self.depth, self.first_error) = (MAX_DEPTH + 1, None);
        self.error(&format!("aquí hay más de {MAX_DEPTH} niveles, uno dentro de otro"))
    }

    fn error(&self, message: &str) -> SyntaxError {
        SyntaxError { span: self.peek(0).span, message: message.to_owned() }
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.sees(text);
        self.at += usize::from(is_there);
        is_there
    }

    fn sees(&self, text: &str) -> bool {
        self.peek(0).text == text
    }

    fn sees_one_of(&self, words: &str) -> bool {
        words.split_whitespace().any(|word| self.sees(word))
    }

    fn next(&mut self) -> Token<'a> {
        self.at += 1;
        self.previous()
    }

    fn previous(&self) -> Token<'a> {
        self.token(self.at.saturating_sub(1))
    }

    fn peek(&self, ahead: usize) -> Token<'a> {
        self.token(self.at + ahead)
    }

    fn token(&self, at: usize) -> Token<'a> {
        self.tokens[at.min(self.tokens.len() - 1)]
    }

    /// Where the next token starts.
    fn start(&self) -> usize {
        self.peek(0).span.start
    }
}
