//! Values, names and operators.

use super::code::{self, Code, Level, braced, continued, fits_on_a_line, indented};
use super::library::{DATE, Kinds, LIST, MAP, NUMBER, SET, TEXT};
use super::project::Global;
use super::statements::Fate;
use super::survey::Meaning;
use super::tree::{Form, Keyword, Node};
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
        match &node.form {
            Form::Number(value) => Code::tight(code::number(*value)),
            Form::Text(text) => Code::tight(code::quoted(text)),
            Form::Boolean(value) => Code::tight(value.to_string()),
            Form::Null => Code::tight("()"),
            Form::This if self.is_in_an_object() => Code::tight("this"),
            Form::This => self.refuse(node, "fuera de un objeto no hay self"),
            Form::Name(name) => self.name(node, name),
            Form::List(all) => Code::tight(format!("[{}]", self.listed(node.span.start, all))),
            Form::Set(all) if all.is_empty() => {
                Code::tight(self.built_in("conjunto", "[].to_set()"))
            }
            Form::Set(all) => {
                all.iter().for_each(|member| self.check_member(member));
                Code::tight(format!("#{{{}}}", self.listed(node.span.start, all)))
            }
            Form::Group(inner) => match self.code(inner) {
                inner if inner.level == Level::Tight => inner,
                inner => Code { text: format!("({})", inner.text), level: Level::Tight, ..inner },
            },
            Form::Send(send) => self.send(node, send),
            Form::Super(arguments) => self.inherited(node, arguments),
            Form::New(..) => self.instance(node),
            Form::Named(name, value) => {
                Code::tight(format!("{} = {}", code::name(name), self.value(value)))
            }
            Form::Unary("+", operand) => self.code(operand),
            Form::Unary(operator, operand) => self.code(operand).prefixed(operator),
            Form::Binary(_, "->", _) => {
                self.refuse(node, "aquí no hay pares: sirve una lista o un objeto")
            }
            Form::Binary(left, operator, right) => self.operation(left, operator, right),
            Form::Closure(parameters, body) => self.closure(parameters, body),
            Form::If(..) | Form::Try(..) => {
                Code::new(self.branches(node, Fate::Used), Level::Loose)
            }
            Form::Throw(error) => {
                Code::new(format!("throw {}", self.value(error)), Level::Loose).acting()
            }
            Form::Definition(definition) => Code::tight(self.definition(node, definition)),
            Form::Foreign(reason) => self.refuse(node, reason),
            _ => self.refuse(node, "esto no puede ir aquí"),
        }
    }

    /// An object that has a method of that name cannot call the function.
    fn built_in(&self, function: &str, otherwise: &str) -> String {
        let is_hidden = self.is_in_an_object() && self.survey.defines(function, 0);
        if is_hidden { otherwise.to_owned() } else { format!("{function}()") }
    }

    /// Of a set.
    pub fn check_member(&mut self, member: &Node) {
        if matches!(self.survey.kinds(member), LIST | SET | MAP)
            || matches!(member.form, Form::Null)
        {
            self.doubt(member.span.start, "aquí en un conjunto no va una colección, ni ()");
        }
    }

    pub fn is_in_an_object(&self) -> bool {
        matches!(self.owner, Some(Node { form: Form::Definition(_), .. }))
    }

    /// With commas, and broken into lines where the author broke them after `opening`.
    pub fn listed(&mut self, opening: usize, nodes: &'a [Node<'a>]) -> String {
        let (mut text, mut end) = (String::new(), opening);
        let is_apart =
            nodes.first().is_some_and(|first| !self.is_on_one_line(end, first.span.start));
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

    fn name(&mut self, node: &Node<'a>, name: &str) -> Code {
        match self.survey.meanings.get(&node.id) {
            Some(Meaning::Local(it)) => Code::tight(self.local_name(it)),
            Some(Meaning::Attribute(it)) if self.gaps.left_out.contains(&it.id) => {
                self.refuse(node, &format!("{name} quedó sin traducir"))
            }
            Some(Meaning::Attribute(_) | Meaning::Captured) => {
                Code::tight(format!("this.{}", code::name(name)))
            }
            Some(Meaning::Global(it)) if it.node.is(Keyword::Class) => {
                self.refuse(node, &format!("{name} no es un objeto"))
            }
            Some(Meaning::Global(global)) => Code::tight(self.use_global(node, *global)),
            Some(Meaning::OutOfReach) => self
                .refuse(node, &format!("aquí un objeto sin nombre no ve {name}, que es de afuera")),
            None if name == "message" && self.is_in_an_object() => Code::tight("this.message"),
            None => Code::tight(self.stranger(node)),
        }
    }

    fn use_global(&mut self, node: &Node, global: Global) -> String {
        let name = self.global_name(global);
        if self.gaps.left_out.contains(&global.node.id) {
            self.mark(node.span.start, &format!("{name} quedó sin traducir"));
        }
        name
    }

    /// A name that its file neither defines nor imports.
    fn stranger(&mut self, node: &Node<'a>) -> String {
        let (start, name) = (node.span.start, node.name().unwrap_or_default());
        if FOREIGN.split(' ').any(|foreign| foreign == name) {
            self.mark(start, &format!("{name} es de Wollok, y aquí no existe"));
        } else if self.survey.globals.contains(name) || name.contains('.') {
            // Here it would be found through the imports of another file.
            self.mark(start, &format!("{name} no está entre lo que este archivo define o importa"));
            return format!("sin_traducir_{}", name.replace(|c: char| !c.is_alphanumeric(), "_"));
        } else {
            self.early_failures += usize::from(self.is_early && !self.unit().is("wtest"));
            self.doubt_once(start, format!("el proyecto no define {name}"));
        }
        code::name(name)
    }

    /// Of a `new`, an `inherits` or a `catch`.
    pub fn class_name(&mut self, node: &Node<'a>) -> String {
        match (self.project.class(self.at, node), node.name()) {
            (Some(class), _) => self.use_global(node, class),
            (None, Some("Exception" | "DomainException")) => "Error".to_owned(),
            (None, _) => self.stranger(node),
        }
    }

    fn instance(&mut self, node: &'a Node<'a>) -> Code {
        let Form::New(class, arguments) = &node.form else { return self.code(node) };
        let date = ["year", "month", "day"].map(|part| node.argument(part));
        let of_wollok = node.name().filter(|_| self.project.class(self.at, node).is_none());
        Code::tight(match (of_wollok, arguments.len(), date) {
            _ if arguments.iter().any(|it| !matches!(it.form, Form::Named(..))) => {
                return self.refuse(node, "cada argumento de new tiene que nombrar su atributo");
            }
            _ if let Some(name) = self.missing_attribute(node) => {
                return self
                    .refuse(node, &format!("Wollok exige que este new le dé un valor a {name}"));
            }
            (Some(_), ..) if node.argument("cause").is_some() => {
                return self.refuse(node, "aquí un error no tiene cause");
            }
            (Some("List"), 0, _) => "[]".to_owned(),
            (Some("Set"), 0, _) => self.built_in("conjunto", "[].to_set()"),
            (Some("Dictionary"), 0, _) => "#{}".to_owned(),
            (Some("Object"), 0, _) => "objeto { }".to_owned(),
            (Some("Date"), 0, _) => self.built_in("hoy", "fecha_de_hoy()"),
            (Some("Date"), 3, [Some(year), Some(month), Some(day)]) => {
                format!("fecha({}, {}, {})", self.value(year), self.value(month), self.value(day))
            }
            _ => {
                let name = self.class_name(node);
                let word =
                    if is_feminine(node.name().unwrap_or_default()) { "nueva" } else { "nuevo" };
                format!("{word} {name}({})", self.listed(class.span.end, arguments))
            }
        })
    }

    /// One that `iniciar()` might set here. For Wollok, only an assignment in its own body counts.
    fn missing_attribute(&self, new: &Node<'a>) -> Option<&'a str> {
        let lineage = self.project.lineage(self.project.class(self.at, new)?);
        let members = || lineage.iter().flat_map(|class| class.node.members());
        members().find(|it| it.method().is_some_and(|it| it.is_initialize()))?;
        let is_set = |name: &&str| {
            let mut parents = lineage.iter().flat_map(|class| class.node.children()).chain([new]);
            parents.any(|it| it.argument(name).is_some())
                || lineage.iter().any(|it| is_initialized(it.node, name))
        };
        let empty = members().filter_map(Node::variable).filter(|it| it.value.is_none());
        empty.map(|it| it.name).find(|name| !is_set(name))
    }

    fn closure(&mut self, parameters: &[Node], body: &'a Node<'a>) -> Code {
        let lines = self.later(|writer| writer.body(body, body.span.end, Fate::Answered));
        let is_bare = matches!(body.statements(), [only] if only.variable().is_none())
            && !lines.contains("//")
            && (!lines.contains('\n')
                || self.is_on_one_line(body.span.start, body.statements()[0].span.start));
        let lines = if is_bare { lines } else { braced(&lines, fits_on_a_line(&lines)) };
        Code::new(format!("|{}| {lines}", parameter_names(parameters)), Level::Loose)
    }

    pub fn operation(&mut self, left: &'a Node<'a>, operator: &str, right: &'a Node<'a>) -> Code {
        let gap = self.gap(left.span.end, right.span.start, " ");
        let (mut one, mut other) = (self.code(left), self.code(right));
        let kinds = (self.survey.kinds(left), self.survey.kinds(right));
        match operator {
            ".." => return range(left, &one, right, &other),
            // Beside `()`, a missing answer is no error here. In a list, it is.
            "==" | "!="
                if [(left, right), (right, left)].iter().any(|(it, other)| {
                    matches!(it.form, Form::Null) && self.survey.may_be_missing(other)
                }) =>
            {
                [one, other] = [one, other].map(|it| Code::tight(format!("[{}]", it.text)));
            }
            "==" | "!=" if has_wollok_decimals(right) => one = rounded(&one),
            "==" | "!=" if has_wollok_decimals(left) => other = rounded(&other),
            "==" | "!=" if matches!(kinds, (LIST, SET) | (SET, LIST)) => {
                self.doubt(left.span.start, "aquí comparar una lista con un conjunto es un error");
            }
            "===" | "!==" if kinds.0 == DATE => {
                self.doubt(left.span.start, "aquí dos fechas iguales son la misma");
            }
            "+" if kinds.0 == LIST && kinds.1 & SET != 0 => {
                other = Code::tight(other.at(Level::Tight) + ".to_list()");
            }
            "+" if kinds == (NUMBER, TEXT) => {
                self.mark(left.span.start, "en Wollok no se le puede sumar un texto a un número");
                one = Code::tight(format!("sin_traducir({})", one.text));
            }
            "+" if kinds == (TEXT, DATE) => {
                self.doubt(right.span.start, "aquí una fecha se escribe con el día primero")
            }
            "<" | ">" | "<=" | ">=" if may_be_texts(kinds) => {
                one = Code::tight(format!("orden_entre({}, {})", one.text, other.text));
                other = Code::tight("0");
            }
            _ => {}
        }
        one.joined(gap, operator, &other)
    }
}

/// Whether the `initialize()` of this object or class assigns that attribute.
pub fn is_initialized(definition: &Node, attribute: &str) -> bool {
    let mut members = definition.members().iter();
    members.any(|it| it.method().is_some_and(|it| it.is_initialize()) && it.assigns(attribute))
}

pub fn parameter_names(parameters: &[Node]) -> String {
    parameters.iter().filter_map(Node::declared).map(code::name).collect::<Vec<_>>().join(", ")
}

/// A guess from the first word of a class's name, which changes only how `nuevo` is spelled.
fn is_feminine(class: &str) -> bool {
    let first = class.split(char::is_uppercase).find(|word| !word.is_empty()).unwrap_or_default();
    ["a", "ion", "ión", "dad"].iter().any(|end| first.ends_with(end))
        && !["ma", "ista", "tion", "mion", "vion", "eta", "ata"]
            .iter()
            .any(|end| first.ends_with(end))
}

fn may_be_texts((left, right): (Kinds, Kinds)) -> bool {
    left & right & TEXT != 0
        || (left == TEXT || right == TEXT) && (left | right) & (NUMBER | DATE) == 0
}

/// A number as Wollok's rounding leaves it. One whose fifth decimal was 0 is written with four.
pub fn has_wollok_decimals(node: &Node) -> bool {
    match &node.ungrouped().form {
        Form::Number(value) => {
            code::number(*value).split('.').nth(1).is_some_and(|it| it.len() >= 4)
        }
        Form::Unary("-", operand) => has_wollok_decimals(operand),
        _ => false,
    }
}

pub fn rounded(number: &Code) -> Code {
    Code::tight(number.at(Level::Tight) + ".round(5)")
}

fn range(first: &Node, from: &Code, last: &Node, to: &Code) -> Code {
    match (&first.form, &last.form) {
        (Form::Number(a), Form::Number(b)) if a <= b => {
            Code::new(format!("{}..={}", from.text, to.text), Level::Range)
        }
        (Form::Number(_), Form::Number(_)) => {
            Code::tight(format!("({}..={}).reversed()", to.text, from.text))
        }
        _ => Code::tight(format!("rango_entre({}, {})", from.text, to.text)),
    }
}
