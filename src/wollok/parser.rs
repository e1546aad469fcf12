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

const ITEM_STARTS: &[&str] =
    &["import", "var", "const", "object", "class", "mixin", "describe", "test", "program", ""];
const MEMBER_STARTS: &[&str] = &["var", "const", "override", "method", "test", "constructor"];

type Parsed<T> = Result<T, SyntaxError>;

type Rule<'a, P> = fn(&mut P) -> Parsed<Node<'a>>;

pub fn parse<'a>(text: &'a str, next_id: &mut Id) -> Parsed<File<'a>> {
    let (comments, tokens): (Vec<_>, _) =
        tokens(text)?.into_iter().partition(|token| token.sort == Sort::Comment);
    let mut parser = Parser { text, tokens, at: 0, depth: 0, next_id, first_error: None };
    let items = parser.until("", Parser::item, ITEM_STARTS);
    // A missing brace is noticed at the end, but it first shows where it is missing.
    let items = items.map_err(|error| parser.first_error.unwrap_or(error))?;
    Ok(File { items, comments: comments.iter().map(|comment| comment.span).collect() })
}

struct Parser<'a, 'ids> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
    next_id: &'ids mut Id,
    first_error: Option<SyntaxError>,
}

impl<'a> Parser<'a, '_> {
    fn item(&mut self) -> Parsed<Node<'a>> {
        self.skip_annotations()?;
        let start = self.start();
        let form = match self.peek(0).text {
            "var" | "const" => self.variable()?,
            "object" | "class" | "mixin" => self.definition(true)?,
            "only" | "test" => self.test()?,
            "import" => {
                self.next();
                Form::Import(self.import_path()?)
            }
            "describe" => {
                self.next();
                Form::Describe(self.title()?, self.members()?)
            }
            "program" => {
                self.next();
                self.word()?;
                Form::Program(self.body()?.into())
            }
            "package" => return Err(self.error("aquí un archivo no se divide en paquetes")),
            _ => return Err(self.expected("object, class, const, import, describe o test")),
        };
        self.node(start, form)
    }

    /// A file's name may have hyphens, so the path is all that comes before the next space.
    fn import_path(&mut self) -> Parsed<&'a str> {
        let start = self.start();
        self.word()?;
        while self.start() == self.end() && !matches!(self.peek(0).text, "" | ";") {
            self.next();
        }
        Ok(&self.text[start..self.end()])
    }

    fn test(&mut self) -> Parsed<Form<'a>> {
        self.eat("only");
        self.expect("test")?;
        Ok(Form::Test(self.title()?, self.body()?.into()))
    }

    fn title(&mut self) -> Parsed<String> {
        match self.peek(0).sort {
            Sort::Text => self.next().unquoted(),
            _ => Err(self.expected("un nombre entre comillas")),
        }
    }

    fn definition(&mut self, has_name: bool) -> Parsed<Form<'a>> {
        let keyword = match self.next().text {
            "class" => Keyword::Class,
            "mixin" => Keyword::Mixin,
            _ => Keyword::Object,
        };
        let name = has_name.then(|| self.word()).transpose()?;
        let mut parents = Vec::new();
        while self.eat("inherits") || self.eat("and") || self.eat("mixed") && self.eat("with") {
            let start = self.start();
            let parent = self.instance()?;
            parents.push(self.node(start, parent)?);
        }
        let members = self.members()?;
        Ok(Form::Definition(Definition { keyword, name, parents, members }))
    }

    fn members(&mut self) -> Parsed<Vec<Node<'a>>> {
        self.expect("{")?;
        self.until("}", Self::member, MEMBER_STARTS)
    }

    fn member(&mut self) -> Parsed<Node<'a>> {
        self.skip_annotations()?;
        let start = self.start();
        let form = match self.peek(0).text {
            "var" | "const" => self.variable()?,
            "override" | "method" => self.method()?,
            "only" | "test" => self.test()?,
            "fixture" => return Err(self.error("en lugar de fixture va method initialize()")),
            "constructor" => return Err(self.error("no hay constructor: new nombra cada atributo")),
            _ => return Err(self.expected("var, const, method o }")),
        };
        self.node(start, form)
    }

    fn variable(&mut self) -> Parsed<Form<'a>> {
        let is_const = self.next().text == "const";
        let is_property = self.peek(1).sort == Sort::Word && self.eat("property");
        let name = self.word()?;
        let value = self.eat("=").then(|| self.expression()).transpose()?.map(Box::new);
        Ok(Form::Variable(Variable { name, is_const, is_property, value }))
    }

    fn method(&mut self) -> Parsed<Form<'a>> {
        self.eat("override");
        self.expect("method")?;
        let name = if self.operator_level().is_some() { self.next().text } else { self.word()? };
        self.expect("(")?;
        let parameters = self.separated(")", Self::parameter)?;
        let body = match self.peek(0).text {
            "{" => Some(self.body()?.into()),
            "=" => {
                self.next();
                Some(self.statement()?.into())
            }
            _ => None,
        };
        Ok(Form::Method(Method { name, parameters, body }))
    }

    fn parameter(&mut self) -> Parsed<Node<'a>> {
        self.skip_annotations()?;
        let (start, name) = (self.start(), self.word()?);

        let variable = Variable { name, is_const: false, is_property: false, value: None };
        self.node(start, Form::Variable(variable))
    }

    fn body(&mut self) -> Parsed<Node<'a>> {
        let start = self.start();
        self.expect("{")?;
        let statements = self.until("}", Self::statement, &[])?;
        self.node(start, Form::Body(statements))
    }

    fn branch(&mut self) -> Parsed<Box<Node<'a>>> {
        if self.sees("{") && !self.sees_parameters(1) { self.body() } else { self.statement() }
            .map(Box::new)
    }

    fn statement(&mut self) -> Parsed<Node<'a>> {
        self.skip_annotations()?;
        let (start, first, second) = (self.start(), self.peek(0), self.peek(1));
        let form = if matches!(first.text, "var" | "const") {
            self.variable()?
        } else if self.eat("return") {
            let has_value = !matches!(self.peek(0).text, "}" | ";" | "else");
            Form::Return(has_value.then(|| self.expression()).transpose()?.map(Box::new))
        } else if first.sort == Sort::Word && ASSIGNMENTS.contains(&second.text) {
            let target = self.name()?;
            let operator = self.next().text.strip_suffix('=').filter(|rest| !rest.is_empty());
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
            let operator = match self.next().text {
                "and" => "&&",
                "or" => "||",
                symbol => symbol,
            };
            let right = self.operation(level + 1)?;
            left = self.node(start, Form::Binary(left.into(), operator, right.into()))?;
        }
        Ok(left)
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
        let operand = if matches!(self.peek(0).text, "-" | "+" | "!" | "not") {
            let operator = if self.sees("not") { "!" } else { self.peek(0).text };
            self.next();
            let inner = self.operand()?;
            self.node(start, Form::Unary(operator, inner.into()))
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
        let (start, token) = (self.start(), self.peek(0));
        if self.sees("object") {
            let form = self.definition(false)?;
            return self.node(start, form);
        }
        self.next();
        let form = match (token.sort, token.text) {
            (Sort::Number, digits) => Form::Number(digits.parse().unwrap_or_default()),
            (Sort::Text, _) => Form::Text(token.unquoted()?),
            (_, "true" | "false") => Form::Boolean(token.text == "true"),
            (_, "null") => Form::Null,
            (_, "self") => Form::This,
            (_, "super") => Form::Super(self.arguments()?),
            (_, "new") => self.instance()?,
            (_, "throw") => Form::Throw(self.expression()?.into()),
            (_, "if") => self.conditional()?,
            (_, "try") => self.attempt()?,
            (_, "[") => Form::List(self.separated("]", Self::expression)?),
            (_, "#{") => Form::Set(self.separated("}", Self::expression)?),
            (_, "(") => Form::Group(self.closed()?),
            (_, "{") => {
                let has_parameters = self.sees_parameters(0);
                let parameters = has_parameters.then(|| self.separated("=>", Self::parameter));
                let parameters = parameters.transpose()?.unwrap_or_default();
                let body = Form::Body(self.until("}", Self::statement, &[])?);
                Form::Closure(parameters, self.node(start, body)?.into())
            }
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
            self.expect("always")?;
            return self.branch().map(|_| Form::Foreign("aquí un try no tiene then always".into()));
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
        self.node(start, Form::Name(&self.text[start..self.end()]))
    }

    fn skip_annotations(&mut self) -> Parsed<()> {
        while self.eat("@") {
            self.word()?;
            if self.eat("(") {
                self.separated(")", Self::named_argument)?;
            }
        }
        Ok(())
    }

    /// As Wollok does, it goes on after a mistake: from the next of `restarts`, or the `}`.
    fn until(
        &mut self,
        end: &str,
        one: Rule<'a, Self>,
        restarts: &[&str],
    ) -> Parsed<Vec<Node<'a>>> {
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

    fn skip(&mut self, first: usize, error: SyntaxError, restarts: &[&str]) -> Parsed<Node<'a>> {
        let mut open = 0;
        self.at = first;
        while self.at == first
            || open > 0
            || !self.sees("}")
                && (self.start() < error.span.start || !restarts.contains(&self.peek(0).text))
        {
            match self.next().text {
                _ if self.depth > MAX_DEPTH => return Err(error),
                "{" | "#{" => open += 1,
                "}" if open > 0 => open -= 1,
                "}" | "" => return Err(error),
                _ => {}
            }
        }
        let form = Form::Foreign(error.message.clone());
        self.first_error.get_or_insert(error);
        self.node(self.token(first).span.start, form)
    }

    fn separated(&mut self, end: &str, one: Rule<'a, Self>) -> Parsed<Vec<Node<'a>>> {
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
        *self.next_id += 1;
        let span = Span { start, end: self.end() };
        let mut node = Node { id: *self.next_id, span, form, height: 1 };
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

    fn next(&mut self) -> Token<'a> {
        let token = self.peek(0);
        self.at += 1;
        token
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

    /// Where the last token that was read ends.
    fn end(&self) -> usize {
        self.token(self.at.saturating_sub(1)).span.end
    }
}
