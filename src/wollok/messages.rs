//! Messages: the project's own keep their names, and those of Wollok's library are rewritten.

use super::code::{Code, Level, continued, method_name, parameter_names};
use super::library::{self, ANY, Answer, OWN, Rule};
use super::tree::{Form, Node, Send};
use super::writer::Writer;

impl<'a> Writer<'a, '_> {
    pub fn send(&mut self, node: &'a Node<'a>, send: &'a Send<'a>) -> Code {
        let Send { receiver, name, name_start, arguments } = send;
        let is_own = self.survey.defines(name, arguments.len());
        if self.is_early && self.unit().is("wlk") && self.gaps.messages.contains(*name) {
            self.mark(node, &format!("{name} no se tradujo entero, y el archivo no cargaría"));
        }
        match (self.survey.stranger(receiver), *name, &arguments[..]) {
            (Some("assert"), ..) => self.assertion(node, send),
            (Some("console"), "println", [value]) => {
                Code::order(format!("print({})", self.value(value)))
            }
            (_, "error", [message]) if !is_own => self.thrown(message),
            _ if matches!(receiver.form, Form::This) && !self.is_in_an_object() && is_own => {
                let call = if self.has_block_helpers { ".call" } else { "" };
                let arguments = self.listed(*name_start, arguments);
                Code::order(format!("{}{call}({arguments})", self.helper_name(name)))
            }
            _ => match self.rule_for(node, send, is_own) {
                Some(rule) => self.rewritten(send, rule),
                None => self.as_written(send),
            },
        }
    }

    /// Whether it is the project's message or the library's depends on what may receive it.
    fn rule_for(&mut self, node: &Node, send: &Send<'a>, is_own: bool) -> Option<&'static Rule> {
        let (name, arity) = (send.name, send.arguments.len());
        let (rules, known) = (library::rules(send), self.kinds.of(&send.receiver));
        let possible = if known == 0 { ANY } else { known };
        let understand = rules.iter().fold(0, |all, rule| all | rule.receivers);
        let of_library = understand & possible & if is_own { !OWN } else { ANY };
        let Some(likely) = rules.iter().find(|rule| of_library & rule.receivers != 0) else {
            // What is sent to an unknown object needs no mark of its own.
            let mut first = &send.receiver;
            while let Form::Send(inner) = &first.form {
                first = &inner.receiver;
            }
            if !is_own && self.survey.stranger(first).is_none() {
                let arguments = vec!["_"; arity].join(", ");
                self.doubt_once(node, format!("el proyecto no define {name}({arguments})"));
            }
            return None;
        };
        let sure = rules.iter().find(|rule| of_library & !rule.receivers == 0);
        let rule = *sure.unwrap_or(likely);
        if is_own && possible & OWN != 0 {
            if !rule.template.starts_with(&format!("$0.{}(", method_name(name, arity))) {
                let here = rule.template.replace("$0", "x").replace(['$', '!'], "");
                self.doubt(node, &format!("no sé si este {name} es el de Wollok, que es {here}"));
            }
            return None;
        }
        if sure.is_none() && known != 0 && rules.iter().any(|it| it.template != rule.template) {
            self.doubt(node, &format!("no sé si este {name} es de una lista o de un texto"));
        }
        Some(rule)
    }

    fn as_written(&mut self, send: &'a Send<'a>) -> Code {
        let receiver = self.code(&send.receiver).at(Level::Tight);
        let name = method_name(send.name, send.arguments.len());
        let message = format!(".{name}({})", self.listed(send.name_start, &send.arguments));
        Code::order(receiver + self.under_its_receiver(send, &message).as_str())
    }

    /// On a line of its own, if the author had it so.
    fn under_its_receiver(&self, send: &Send, message: &str) -> String {
        continued(self.gap(send.receiver.span.end, send.name_start, ""), message)
    }

    fn rewritten(&mut self, send: &'a Send<'a>, rule: &Rule) -> Code {
        let mut parts = vec![self.code(&send.receiver)];
        for (number, argument) in (1..).zip(&send.arguments) {
            parts.push(match rule.template {
                it if it.contains(&format!("${number}.call()")) => self.called(argument),
                it if it.contains("$!") => self.opposite(argument),
                _ => self.code(argument.ungrouped()),
            });
        }
        let plain = rule.template.replace("$!", "$");
        let plain = plain.replace("$1.call()", "$1").replace("$2.call()", "$2");
        let text = match plain.strip_prefix("$0").filter(|rest| rest.starts_with('.')) {
            Some(rest) => {
                let message = self.under_its_receiver(send, &filled(rest, &parts));
                parts[0].at(Level::Tight) + message.as_str()
            }
            None => filled(&plain, &parts),
        };
        let is_query = rule.answer != Answer::Nothing && !plain.starts_with("$0.call");
        Code { text, level: rule.level(), is_query }
    }

    /// What a block with no parameters answers.
    pub fn called(&mut self, block: &'a Node<'a>) -> Code {
        match only_expression(block) {
            Some(([], expression)) => self.code(expression),
            _ => Code::order(self.code(block).at(Level::Tight) + ".call()"),
        }
    }

    fn opposite(&mut self, block: &'a Node<'a>) -> Code {
        let (parameters, test) = match only_expression(block) {
            Some((parameters, test)) => (parameter_names(parameters), self.code(test)),
            None => ("uno_".into(), self.code(block).sent(".call(uno_)")),
        };
        Code::new(format!("|{parameters}| {}", test.prefixed("!").text), Level::Loose)
    }

    /// `super(…)`.
    pub fn inherited(&mut self, node: &'a Node<'a>, arguments: &'a [Node<'a>]) -> Code {
        let (Some(owner), Some(method)) = (self.owner, self.method) else {
            return self.refuse(node, "fuera de un método no hay super");
        };
        let lineage = self.lineage(owner);
        let mut inherited = lineage[1..].iter().flat_map(|it| it.node.members());
        match (method.name, arguments) {
            (name, _) if inherited.any(|it| it.messages().any(|it| it.0 == name)) => {
                let name = method_name(name, arguments.len());
                Code::order(format!("super.{name}({})", self.listed(node.span.start, arguments)))
            }
            ("initialize", []) => Code::order("()"),
            (name, _) => self.refuse(node, &format!("aquí no se hereda un método {name}")),
        }
    }
}

/// A template with each `$n` replaced, in parentheses where it needs them.
fn filled(template: &str, parts: &[Code]) -> String {
    let mut pieces = template.split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (part, after) = (&parts[usize::from(piece.as_bytes()[0] - b'0')], &piece[1..]);
        let opens = text.ends_with(['(', '[']) || text.ends_with(", ");
        let stands_alone = opens && after.starts_with([')', ']', ',']);
        text += &(part.at(if stands_alone { Level::Loose } else { Level::Tight }) + after);
    }
    text
}

fn only_expression<'a>(block: &'a Node<'a>) -> Option<(&'a [Node<'a>], &'a Node<'a>)> {
    let Form::Closure(parameters, body) = &block.form else { return None };
    let [only] = body.statements() else { return None };
    let is_statement =
        |it: &Node| matches!(it.form, Form::Return(_) | Form::Assign(..) | Form::Variable(_));
    (!only.all().any(is_statement)).then_some((parameters, only))
}
