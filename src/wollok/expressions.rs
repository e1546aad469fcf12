//! Values, names and operators.

use super::code::{self, Code, Level, compactly, continued, indented, parameter_names};
use super::library::{DATE, Kinds, LIST, NUMBER, SET, TEXT};
use super::objections::mismatch;
use super::statements::Fate;
use super::survey::Meaning;
use super::tree::{Form, Node};
use super::writer::Writer;

/// Objects and classes of Wollok's library that have no translation.
const FOREIGN: &str = "game keyboard io calendar console assert void runtime Position \
    MutablePosition Key Sound Tick Pair Range StringPrinter ObjectMirror monday tuesday wednesday \
    thursday friday saturday sunday daysOfWeek ElementNotFoundException StackOverflowException \
    MessageNotUnderstoodException EvaluationError AssertionException OtherValueExpectedException \
    Object List Set Dictionary Collection Date";

impl<'a> Writer<'a, '_> {
    /// Where it needs no parentheses.
    pub fn value(&mut self, node: &'a Node<'a>) -> String {
        self.code(node.ungrouped()).text
    }

    pub fn code(&mut self, node: &'a Node<'a>) -> Code {
        Code::tight(match &node.form {
            _ if let Some(reason) = self.objection(node) => return self.refuse(node, &reason),
            Form::Number(value) => code::number(*value),
            Form::Text(text) => code::quoted(text),
            Form::Boolean(value) => value.to_string(),
            Form::Null => "()".to_owned(),
            Form::This => "this".to_owned(),
            Form::Name(name) => self.name(node, name),
            Form::List(all) => format!("[{}]", self.listed(node.span.start, all)),
            Form::Set(all) if all.is_empty() => self.empty_set(),
            Form::Set(all) => format!("#{{{}}}", self.listed(node.span.start, all)),
            Form::New(class, arguments) => self.instance(node, class.span.end, arguments),
            Form::Named(name, value) => format!("{} = {}", code::name(name), self.value(value)),
            Form::Definition(definition) => self.definition(node, definition),
            Form::Group(inner) => return self.code(inner).grouped(),
            Form::Send(send) => return self.send(node, send),
            Form::Super(arguments) => return self.inherited(node, arguments),
            Form::Unary("+", operand) => return self.code(operand),
            Form::Unary(operator, operand) => return self.code(operand).prefixed(operator),
            Form::Binary(left, operator, right) => return self.operation(left, operator, right),
            Form::Closure(parameters, body) => return self.closure(parameters, body),
            Form::Throw(error) => return self.thrown(error),
            Form::If(..) | Form::Try(..) => {
                return Code::new(self.branches(node, Fate::Used), Level::Loose);
            }
            _ => return self.refuse(node, "esto no puede ir aquí"),
        })
    }

    pub fn thrown(&mut self, error: &'a Node<'a>) -> Code {
        Code { level: Level::Loose, ..Code::order(format!("throw {}", self.value(error))) }
    }

    /// An object that has a method of that name cannot call the function.
    fn hides(&self, function: &str) -> bool {
        self.is_in_an_object() && self.survey.defines(function, 0)
    }

    fn empty_set(&self) -> String {
        if self.hides("conjunto") { "[].to_set()" } else { "conjunto()" }.to_owned()
    }

    /// With commas, and broken into lines where the author broke them after `opening`.
    pub fn listed(&mut self, opening: usize, nodes: &'a [Node<'a>]) -> String {
        let (mut text, mut end) = (String::new(), opening);
        let is_apart = nodes.first().is_some_and(|it| !self.is_on_one_line(end, it.span.start));
        for node in nodes {
            let (gap, value) = (self.gap(end, node.span.start, " "), self.value(node));
            text += &match text.is_empty() {
                true => value,
                false if is_apart => format!(",{gap}{value}"),
                false => format!(",{}", continued(gap, &value)),
            };
            end = node.span.end;
        }
        if is_apart { format!("\n{}\n", indented(&text)) } else { text }
    }

    fn name(&mut self, node: &Node<'a>, name: &str) -> String {
        match self.survey.meanings.get(&node.id) {
            Some(Meaning::Local(it)) => self.name_of(it),
            Some(Meaning::Global(it)) => self.reference(node, it.node),
            Some(Meaning::Attribute(it)) => format!("this.{}", self.reference(node, it)),
            Some(_) => format!("this.{}", code::name(name)),
            None if name == "message" && self.is_in_an_object() => "this.message".to_owned(),
            None => self.stranger(node),
        }
    }

    fn reference(&mut self, node: &Node, declaration: &Node) -> String {
        let name = self.name_of(declaration);
        if self.gaps.left_out.contains(&declaration.id) {
            self.mark(node, &format!("{name} quedó sin traducir"));
        }
        name
    }

    /// A name that its file neither defines nor imports.
    fn stranger(&mut self, node: &Node<'a>) -> String {
        let name = node.name().unwrap_or_default();
        if FOREIGN.split(' ').any(|foreign| foreign == name) {
            self.mark(node, &format!("{name} es de Wollok, y aquí no existe"));
        } else if self.survey.globals.contains(name) || name.contains('.') {
            // Here it would be found through the imports of another file.
            self.mark(node, &format!("{name} no está entre lo que este archivo define o importa"));
            return format!("sin_traducir_{}", code::word(name));
        } else {
            self.early_failures += usize::from(self.is_early && !self.unit().is("wtest"));
            self.doubt_once(node, format!("el proyecto no define {name}"));
        }
        code::name(name)
    }

    /// Of a `new`, an `inherits` or a `catch`.
    pub fn class_name(&mut self, node: &Node<'a>) -> String {
        match (self.project.class(self.at, node), node.name()) {
            (Some(class), _) => self.reference(node, class.node),
            (None, Some("Exception" | "DomainException")) => "Error".to_owned(),
            (None, _) => self.stranger(node),
        }
    }

    fn instance(&mut self, new: &'a Node<'a>, opening: usize, arguments: &'a [Node<'a>]) -> String {
        let date = ["year", "month", "day"].map(|part| new.argument(part));
        let of_wollok = if self.survey.instances.contains(&new.id) { None } else { new.name() };
        match (of_wollok, arguments.len(), date) {
            (Some("List"), 0, _) => "[]".to_owned(),
            (Some("Set"), 0, _) => self.empty_set(),
            (Some("Dictionary"), 0, _) => "#{}".to_owned(),
            (Some("Object"), 0, _) => "objeto { }".to_owned(),
            (Some("Date"), 0, _) if self.hides("hoy") => "fecha_de_hoy()".to_owned(),
            (Some("Date"), 0, _) => "hoy()".to_owned(),
            (Some("Date"), 3, [Some(year), Some(month), Some(day)]) => {
                format!("fecha({}, {}, {})", self.value(year), self.value(month), self.value(day))
            }
            (Some(_), ..) if new.argument("cause").is_some() => {
                self.refuse(new, "aquí un error no tiene cause").text
            }
            _ => {
                let word = if new.name().is_some_and(is_feminine) { "nueva" } else { "nuevo" };
                format!("{word} {}({})", self.class_name(new), self.listed(opening, arguments))
            }
        }
    }

    fn closure(&mut self, parameters: &[Node], body: &'a Node<'a>) -> Code {
        let lines = self.later(|writer| writer.body(body, body.span.end, Fate::Answered));
        let is_bare = matches!(body.statements(), [only] if only.variable().is_none()
            && (!lines.contains('\n') || self.is_on_one_line(body.span.start, only.span.start)));
        let lines = if is_bare && !lines.contains("//") { lines } else { compactly(&lines) };
        Code::new(format!("|{}| {lines}", parameter_names(parameters)), Level::Loose)
    }

    pub fn operation(&mut self, left: &'a Node<'a>, operator: &str, right: &'a Node<'a>) -> Code {
        let [mut one, mut other] = [left, right].map(|it| self.code(it));
        // Wollok rounds each quotient. That shows where its decimals would cancel: `1 / 3 * 3`.
        match ([left, right].map(|it| self.kinds.is_inexact(it)), operator) {
            ([true, true], "+" | "-" | "*" | "/") => {
                (one, other) = (one.rounded(), other.rounded())
            }
            ([true, _], "*") => one = one.rounded(),
            ([_, true], "*" | "/") => other = other.rounded(),
            _ => {}
        }
        let kinds = (self.kinds.of(left), self.kinds.of(right));
        let is_null_and_missing = |null: &Node, it: &Node| {
            matches!(null.form, Form::Null) && self.kinds.may_be_missing(it)
        };
        match operator {
            ".." => return range(left, &one.text, right, &other.text),
            // Beside `()`, a missing answer is no error here. In a list, it is.
            "==" | "!=" if is_null_and_missing(left, right) || is_null_and_missing(right, left) => {
                [one, other] = [one, other].map(|it| Code::tight(format!("[{}]", it.text)));
            }
            "==" | "!=" => {
                one = self.as_precise_as(right, left, one);
                other = self.as_precise_as(left, right, other);
            }
            "+" if kinds.0 == LIST && kinds.1 & SET != 0 => other = other.sent(".to_list()"),
            "+" if kinds == (NUMBER, TEXT) => {
                one = self.refuse(left, "en Wollok no se le puede sumar un texto a un número");
            }
            "<" | ">" | "<=" | ">=" if may_be_texts(kinds) => {
                one = Code::tight(format!("orden_entre({}, {})", one.text, other.text));
                other = Code::tight("0");
            }
            _ => {}
        }
        if let Some(reason) = mismatch(kinds.0, operator, kinds.1) {
            self.doubt(left, reason);
        }
        one.joined(self.gap(left.span.end, right.span.start, " "), operator, &other)
    }

    /// The code of `actual`, rounded if the number that it should be has Wollok's five decimals.
    pub fn as_precise_as(&mut self, expected: &Node, actual: &Node, code: Code) -> Code {
        let is_literal = actual.all().all(|it| !matches!(it.form, Form::Send(_) | Form::Name(_)));
        if !has_wollok_decimals(expected) || has_wollok_decimals(actual) {
            return code;
        } else if !is_literal && self.kinds.may_round_twice(actual) {
            self.doubt(actual, "Wollok redondea cada paso: aquí las últimas cifras pueden cambiar");
        }
        code.rounded()
    }
}

/// A guess from the first word of a class's name, which changes only how `nuevo` is spelled.
fn is_feminine(class: &str) -> bool {
    let first = class.split(char::is_uppercase).find(|word| !word.is_empty()).unwrap_or_default();
    let ends_in = |endings: &str| endings.split(' ').any(|end| first.ends_with(end));
    ends_in("a ion ión dad") && !ends_in("ma ista tion mion vion eta ata")
}

fn may_be_texts((left, right): (Kinds, Kinds)) -> bool {
    left & right & TEXT != 0
        || (left == TEXT || right == TEXT) && (left | right) & (NUMBER | DATE) == 0
}

/// A number as Wollok's rounding leaves it. One whose fifth decimal was 0 is written with four.
fn has_wollok_decimals(node: &Node) -> bool {
    match &node.ungrouped().form {
        Form::Number(it) => code::number(*it).split('.').nth(1).is_some_and(|it| it.len() >= 4),
        Form::Unary("-", operand) => has_wollok_decimals(operand),
        _ => false,
    }
}

fn range(first: &Node, from: &str, last: &Node, to: &str) -> Code {
    match (&first.form, &last.form) {
        (Form::Number(a), Form::Number(b)) if a <= b => {
            Code::new(format!("{from}..={to}"), Level::Range)
        }
        _ => Code::tight(format!("rango_entre({from}, {to})")),
    }
}
