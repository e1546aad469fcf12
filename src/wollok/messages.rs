//! Messages: the project's own keep their names, and those of Wollok's library are rewritten.

use super::code::{Code, Level, continued, method_name};
use super::expressions::parameter_names;
use super::library::{self, ANY, Answer, BOOLEAN, Kinds, OWN, Rule, SET, TEXT};
use super::project::Global;
use super::survey::Meaning;
use super::tree::{Form, Node, Send};
use super::writer::Writer;
use crate::text::fold;

/// Every object of Wollok understands these, and none does here.
const REFLECTIVE: [&str; 6] =
    ["identity", "kindName", "className", "printString", "shortDescription", "checkNotNull"];

impl<'a> Writer<'a, '_> {
    pub fn send(&mut self, node: &'a Node<'a>, send: &'a Send<'a>) -> Code {
        let Send { receiver, name, name_start, arguments } = send;
        let is_own = self.survey.defines(name, arguments.len());
        if self.is_early && self.unit().is("wlk") && self.gaps.messages.contains(*name) {
            self.mark(
                *name_start,
                &format!("{name} no se tradujo entero, y aquí impediría cargar el archivo"),
            );
        }
        match (self.library_object(receiver), *name, &arguments[..]) {
            (Some("assert"), ..) => return self.assertion(node, send),
            (Some("console"), "println", [value]) => {
                return Code::tight(format!("print({})", self.value(value))).acting();
            }
            (_, "error", [message]) if !is_own => return self.refusal(message),
            _ if matches!(receiver.form, Form::This) && !self.is_in_an_object() && is_own => {
                let (name, arguments) =
                    (self.helper_name(name), self.listed(*name_start, arguments));
                let call = if self.has_block_helpers { ".call" } else { "" };
                return Code::tight(format!("{name}{call}({arguments})")).acting();
            }
            _ => {}
        }
        self.by_its_receiver(node, send, is_own)
    }

    /// Whether it is the project's message or the library's depends on what may receive it.
    fn by_its_receiver(&mut self, node: &'a Node<'a>, send: &'a Send<'a>, is_own: bool) -> Code {
        let (name, start) = (send.name, send.name_start);
        let (rules, known) = (library::rules(send), self.survey.kinds(&send.receiver));
        let possible = if known == 0 { ANY } else { known };
        let may_be_own = is_own && possible & OWN != 0;
        let understand = rules.iter().fold(0, |all, rule| all | rule.receivers());
        let of_library = understand & possible & if is_own { !OWN } else { ANY };
        let Some(likely) = rules.iter().find(|rule| of_library & rule.receivers() != 0) else {
            return match may_be_own || is_own && rules.is_empty() {
                true => self.as_written(send),
                false => self.not_understood(node, send),
            };
        };
        let sure = rules.iter().find(|rule| of_library & !rule.receivers() == 0);
        let template = sure.unwrap_or(likely).template();
        if may_be_own {
            if !template.starts_with(&format!("$0.{}(", method_name(name, send.arguments.len()))) {
                let here = template.replace("$0", "x").replace("$!", "$");
                let here = here.replace("$1", "…").replace("$2", "…");
                let whose = "es el del proyecto o el de Wollok";
                self.doubt(start, &format!("no sé si este {name} {whose}, que aquí es {here}"));
            }
            return self.as_written(send);
        }
        if sure.is_none() && known != 0 && rules.iter().any(|it| it.template() != template) {
            self.doubt(start, &format!("no sé si este {name} es de una lista o de un texto"));
        }
        self.of_the_library(node, send, sure.unwrap_or(likely))
    }

    /// Some of its messages take values that they do not take here.
    fn of_the_library(&mut self, node: &'a Node<'a>, send: &'a Send<'a>, rule: &Rule) -> Code {
        match self.compared(send) {
            TEXT => return self.refuse(node, "en Wollok Z va antes que a, y aquí, después"),
            BOOLEAN => return self.refuse(node, "Wollok no compara booleanos"),
            _ => {}
        }
        match (send.name, &send.receiver.form) {
            ("asSet", Form::List(all)) => all.iter().for_each(|member| self.check_member(member)),
            ("add", _) if self.survey.kinds(&send.receiver) == SET => {
                self.check_member(&send.arguments[0])
            }
            _ => {}
        }
        self.rewritten(send, rule)
    }

    /// `assert`, `game` and the like, unless the project has something of that name.
    pub fn library_object(&self, node: &Node<'a>) -> Option<&'a str> {
        node.name().filter(|_| {
            matches!(node.form, Form::Name(_)) && !self.survey.meanings.contains_key(&node.id)
        })
    }

    /// What a `max` or a `min` of a collection compares.
    fn compared(&self, send: &Send) -> Kinds {
        match (send.arguments.first().map(|it| &it.form), &send.receiver.form) {
            _ if !send.name.starts_with("max") && !send.name.starts_with("min") => 0,
            (Some(Form::Closure(parameters, body)), _) if !parameters.is_empty() => {
                self.survey.kinds(body)
            }
            (None, Form::List(all) | Form::Set(all)) => {
                all.first().map_or(0, |it| self.survey.kinds(it))
            }
            (None, _) => self.survey.elements(),
            _ => 0,
        }
    }

    /// `self.error(…)`.
    fn refusal(&mut self, message: &'a Node<'a>) -> Code {
        let message = self.value(message);
        let error = match self.project.look_up(self.at, "DomainException") {
            Some(class) => format!("nuevo {}(message = {message})", self.global_name(class)),
            None => message,
        };
        Code::new(format!("throw {error}"), Level::Loose).acting()
    }

    fn not_understood(&mut self, node: &'a Node<'a>, send: &'a Send<'a>) -> Code {
        let (name, kinds) = (send.name, self.survey.kinds(&send.receiver));
        let mut first = &send.receiver;
        while let Form::Send(inner) = &first.form {
            first = &inner.receiver;
        }
        if REFLECTIVE.contains(&name) || kinds != 0 && kinds & OWN == 0 {
            return self
                .refuse(node, &format!("aquí no hay un mensaje como {name} para ese valor"));
        }
        let is_misspelled = !(0..9).any(|arity| self.survey.defines(name, arity))
            && self.survey.folded_methods.contains(&*fold(name));
        if is_misspelled {
            return self.refuse(node, &format!("el proyecto no define {name}, con esas letras"));
        }
        if self.library_object(first).is_none() {
            let arguments = vec!["_"; send.arguments.len()].join(", ");
            let reason =
                format!("el proyecto no define {name}({arguments}), y no tiene traducción");
            self.doubt_once(send.name_start, reason);
        }
        self.as_written(send)
    }

    fn as_written(&mut self, send: &'a Send<'a>) -> Code {
        let receiver = self.code(&send.receiver).at(Level::Tight);
        let name = method_name(send.name, send.arguments.len());
        let message = format!(".{name}({})", self.listed(send.name_start, &send.arguments));
        let gap = self.gap(send.receiver.span.end, send.name_start, "");
        Code::tight(receiver + continued(gap, &message).as_str()).acting()
    }

    fn rewritten(&mut self, send: &'a Send<'a>, rule: &Rule) -> Code {
        let template = rule.template();
        let mut parts = vec![self.code(&send.receiver)];
        for (at, argument) in send.arguments.iter().enumerate() {
            parts.push(if template.contains(&format!("${}.call()", at + 1)) {
                self.called(argument)
            } else if template.contains("$!") {
                self.opposite(argument)
            } else {
                self.code(argument.ungrouped())
            });
        }
        let plain =
            template.replace("$!", "$").replace("$1.call()", "$1").replace("$2.call()", "$2");
        let mut pieces = plain.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        let mut receiver_end = 0;
        for piece in pieces {
            let (part, after) = (&parts[usize::from(piece.as_bytes()[0] - b'0')], &piece[1..]);
            let stands_alone = (text.ends_with(['(', '[']) || text.ends_with(", "))
                && after.starts_with([')', ']', ',']);
            text += &part.at(if stands_alone { Level::Loose } else { Level::Tight });
            receiver_end = if piece.starts_with("0.") { text.len() } else { receiver_end };
            text += after;
        }
        if template.starts_with("$0.") {
            let gap = self.gap(send.receiver.span.end, send.name_start, "");
            text = text[..receiver_end].to_owned() + continued(gap, &text[receiver_end..]).as_str();
        }
        let is_query = rule.answer() != Answer::Nothing && !template.starts_with("$0.call");
        Code { text, level: rule.level(), is_query }
    }

    /// What a block with no parameters answers.
    pub fn called(&mut self, block: &'a Node<'a>) -> Code {
        match only_expression(block) {
            Some(([], expression)) => self.code(expression),
            _ => Code::tight(self.code(block).at(Level::Tight) + ".call()").acting(),
        }
    }

    fn opposite(&mut self, block: &'a Node<'a>) -> Code {
        let (parameters, test) = match only_expression(block) {
            Some((parameters, test)) => (parameter_names(parameters), self.code(test)),
            None => (
                "cada_uno".to_owned(),
                Code::tight(self.code(block).at(Level::Tight) + ".call(cada_uno)"),
            ),
        };
        Code::new(format!("|{parameters}| {}", test.prefixed("!").text), Level::Loose)
    }

    /// `super(…)`.
    pub fn inherited(&mut self, node: &'a Node<'a>, arguments: &'a [Node<'a>]) -> Code {
        let (Some(owner), Some(method)) = (self.owner, self.method) else {
            return self.refuse(node, "fuera de un método no hay super");
        };
        let lineage = self.project.lineage(Global { unit: self.at, node: owner });
        let mut inherited = lineage[1..].iter().flat_map(|it| it.node.members());
        let is_inherited = inherited
            .any(|it| it.method().map(|it| it.name).or(it.declared()) == Some(method.name));
        match (method.name, arguments) {
            ("initialize", []) if !is_inherited => Code::tight("()").acting(),
            ("==", [other]) if !is_inherited => {
                Code::tight("this").joined(" ", "===", &self.code(other))
            }
            _ if !is_inherited => {
                self.refuse(node, &format!("aquí no se hereda un método {}", method.name))
            }
            _ => {
                let name = method_name(method.name, arguments.len());
                Code::tight(format!("super.{name}({})", self.listed(node.span.start, arguments)))
                    .acting()
            }
        }
    }

    /// The named object or the constant instance that a name is.
    pub fn is_an_object(&self, node: &Node) -> bool {
        match self.survey.meanings.get(&node.id) {
            Some(Meaning::Global(it)) => {
                it.node.variable().is_none() && !self.gaps.left_out.contains(&it.node.id)
            }
            Some(Meaning::Local(it)) => it.variable().is_some_and(|it| {
                matches!(it.value.as_deref(), Some(Node { form: Form::New(..), .. }))
                    && self.survey.kinds(node) == OWN
            }),
            _ => false,
        }
    }
}

fn only_expression<'a>(block: &'a Node<'a>) -> Option<(&'a [Node<'a>], &'a Node<'a>)> {
    let Form::Closure(parameters, body) = &block.form else { return None };
    let [only] = body.statements() else { return None };
    let is_statement =
        |it: &&Node| matches!(it.form, Form::Return(_) | Form::Assign(..) | Form::Variable(_));
    (!only.descendants(|_| true).iter().any(is_statement)).then_some((parameters, only))
}
