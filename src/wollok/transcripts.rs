//! A `.wtest` as transcripts: one for each `describe`, with a case for each test.

use std::collections::HashSet;

use super::code::{self, Code, Level, compactly, parameter_names};
use super::library::{OWN, helpers_for};
use super::objections::CIRCULAR;
use super::statements::Fate;
use super::survey::Meaning;
use super::tree::{Form, Keyword, Method, Node, Send};
use super::writer::Writer;
use crate::text::{loosely, one_line, prompted};
use crate::transcript::points_in;

/// A longer collection is compared, and not written under its entry.
const MAX_SHOWN: usize = 20;

/// An entry and its answer.
type Check = (String, String);
type Given<'a> = Option<&'a Node<'a>>;

#[derive(Default)]
struct Suite {
    title: String,
    preparation: String,
    cases: String,
}

impl<'a> Writer<'a, '_> {
    /// Each without the comment that names its program.
    pub fn transcripts(&mut self) -> Vec<String> {
        let (items, end) = (&self.unit().file.items, self.unit().text.len());
        let mut suites = vec![Suite { title: self.unit().stem(), ..Suite::default() }];
        let order = self.in_order_of_need(items);
        let mut shared = vec![String::new(); items.len()];
        for (item, lines) in items.iter().zip(&mut shared) {
            match &item.form {
                Form::Test(title, body) => suites[0].cases += &self.case(title, body),
                Form::Describe(title, members) => suites.push(self.suite(item, title, members)),
                _ => *lines = self.lines_of(item, end, |writer| writer.item(item)),
            }
        }
        // Objects that name one another can only be defined together, as they are in a file.
        let is_one = shared.iter().any(|it| it.contains("objeto ") || it.contains("clase "));
        let all = order.iter().map(|at| shared[*at].as_str());
        let shared =
            if is_one { as_entry(&all.collect::<String>()) } else { all.map(as_entry).collect() };
        suites.retain(|suite| !suite.cases.is_empty());
        if let Some(last) = suites.last_mut() {
            last.cases += &fenced(&self.comments_before(end));
        }
        let transcript = |Suite { title, preparation, cases }| {
            let helpers = helpers_for(&format!("{shared}{preparation}{cases}"));
            let helpers: String = helpers.iter().map(|it| as_entry(it) + "\n").collect();
            let preparation = fenced(&format!("{helpers}{shared}{preparation}"));
            let section = if preparation.contains("\n>>>") { "\n## Preparación\n" } else { "" };
            format!("# {}\n{section}{preparation}{cases}", heading(&title))
        };
        suites.into_iter().map(transcript).collect()
    }

    fn suite(&mut self, describe: &'a Node<'a>, title: &str, members: &'a [Node<'a>]) -> Suite {
        (self.owner, self.has_block_helpers) = (Some(describe), helpers_use_variables(members));
        let mut order = self.in_order_of_need(members);
        let (mut cases, mut lines) = (String::new(), vec![String::new(); members.len()]);
        for (member, lines) in members.iter().zip(&mut lines) {
            match &member.form {
                Form::Test(title, body) => cases += &self.case(title, body),
                Form::Method(Method { body: Some(body), .. }) if member.is_initialize() => {
                    *lines = self.entries(body)
                }
                _ => *lines = self.lines_of(member, describe.span.end, |it| it.entry(member)),
            }
        }
        order.sort_by_key(|at| match members[*at].method() {
            _ if members[*at].is_initialize() => 3,
            Some(_) if self.has_block_helpers => 2,
            Some(_) => 0,
            None => 1,
        });
        let preparation = order.iter().map(|at| lines[*at].as_str()).collect();
        cases += &fenced(&self.comments_before(describe.span.end));
        self.owner = None;
        Suite { title: title.to_owned(), preparation, cases }
    }

    /// A block is kept in a variable, so it cannot share a name with another.
    pub fn helper_name(&self, name: &str) -> String {
        let is_taken = self.has_block_helpers && self.survey.variables.contains(name);
        code::name(name) + if is_taken { "_" } else { "" }
    }

    fn helper(&mut self, method: &'a Method<'a>) -> String {
        let name = self.helper_name(method.name);
        let parameters = parameter_names(&method.parameters);
        match self.has_block_helpers {
            true => format!("const {name} = |{parameters}| {}", self.method_body(method)),
            false => format!("fn {name}({parameters}) {}", self.method_body(method)),
        }
    }

    fn case(&mut self, title: &str, body: &'a Node<'a>) -> String {
        // A heading with no entries would not be a case.
        let filler = if body.statements().is_empty() { ">>> ()" } else { "" };
        format!("\n## {}\n{}", heading(title), fenced(&(self.entries(body) + filler)))
    }

    fn entries(&mut self, body: &'a Node<'a>) -> String {
        let end = body.span.end;
        let entry = |statement| self.lines_of(statement, end, |writer| writer.entry(statement));
        let lines: String = body.statements().iter().map(entry).collect();
        lines + self.comments_before(end).as_str()
    }

    /// With its answer under it, if it is an assertion.
    fn entry(&mut self, node: &'a Node<'a>) -> String {
        as_entry(&match &node.form {
            Form::Send(send)
                if self.survey.stranger(&send.receiver) == Some("assert")
                    && let Some((code, answer)) = self.check(send) =>
            {
                return format!("{}\n{answer}", as_entry(&code));
            }
            Form::Method(method) => self.helper(method),
            _ if self.gaps.circular.contains(&node.id) => self.refuse(node, CIRCULAR).text,
            Form::If(..) | Form::Try(..) => self.statement(node, Fate::Dropped),
            _ => self.statement(node, Fate::Used),
        })
    }

    fn check(&mut self, send: &'a Send<'a>) -> Option<Check> {
        Some(match (send.name, &send.arguments[..]) {
            ("that", [fact]) => (self.value(fact), "true".to_owned()),
            ("notThat", [fact]) => (self.value(fact), "false".to_owned()),
            ("equals", [one, other]) => {
                // Many write the expected value last.
                let mut ways = [(one, other), (other, one)].into_iter();
                let (answer, expected, actual) =
                    ways.find_map(|(it, actual)| Some((self.shown(it)?, it, actual)))?;
                let code = self.code(actual.ungrouped());
                (self.as_precise_as(expected, actual, code).text, answer)
            }
            ("throwsException", [block]) => self.expect_any_error(block),
            ("throwsExceptionWithMessage", [text, block]) => self.expect(None, Some(text), block),
            (name, [error @ Node { form: Form::New(..), .. }, block]) => match name {
                "throwsExceptionWithType" => self.expect(Some(error), None, block),
                "throwsExceptionLike" => {
                    self.expect(Some(error), Some(error.argument("message")?), block)
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// An `error` line asks for a `throw`. Wollok also takes an accident, such as a wrong argument.
    fn expect_any_error(&mut self, block: &'a Node<'a>) -> Check {
        let (failures, code) = (self.early_failures, self.attempt(block));
        let loaded = self.project.loaded_by(self.at);
        let is_accident = !block.all().any(|it| self.survey.may_throw(it, &loaded))
            || block.all().any(|it| self.kinds.has_a_wrong_argument(it));
        // A `catch` would also take the error of what was not translated.
        if !is_accident || self.loads_a_gap() || self.early_failures > failures {
            return (code, "error".to_owned());
        }
        (format!("try {{ {code}; \"no falla\" }} catch {{ \"falla\" }}"), code::quoted("falla"))
    }

    /// Wollok asks for that very class and the whole message. An `error:` line would also take an
    /// heir or a longer message, so it is used only if the project has neither.
    fn expect(&mut self, error: Given<'a>, message: Given<'a>, block: &'a Node<'a>) -> Check {
        let class = error.map(|error| self.class_name(error));
        let catches = error.map_or(String::new(), |error| self.catches_for_heirs(error));
        let code = self.attempt(block);
        let tried = |code: &str| format!("try {}{catches}", compactly(code));
        let mut asked = Vec::from_iter(class.as_deref());
        match message.map(|message| (message, &message.form)) {
            None => {}
            Some((_, Form::Text(text))) if self.is_only_message_to_start(text) => asked.push(text),
            Some((message, _)) => {
                let (test, answer) = match self.shown(message) {
                    Some(answer) => (String::new(), answer),
                    None => (format!(" == {}", self.code(message).at(Level::Order)), "true".into()),
                };
                let (code, class) = (tried(&format!("{code}; ()")), asked.pop().unwrap_or("Error"));
                return (format!("{code} catch (e: {class}) {{ e.message(){test} }}"), answer);
            }
        }
        let answer = format!("error: {}", asked.join(": "));
        (if catches.is_empty() { code } else { tried(&code) }, answer)
    }

    fn catches_for_heirs(&mut self, error: &'a Node<'a>) -> String {
        let class = self.project.class(self.at, error).map(|it| it.node.id);
        let loaded = self.project.loaded_by(self.at);
        let other = if error.name() == Some("Exception") { "DomainException" } else { "Exception" };
        if class.is_none() && loaded.iter().any(|at| self.survey.thrown.contains(&(*at, other))) {
            self.mark(error, "aquí Exception y DomainException son una sola clase, Error");
            return " catch { sin_traducir() }".to_owned();
        }
        let heirs = self.survey.heirs.get(&class).into_iter().flatten();
        let heirs = heirs.filter(|it| loaded.contains(&it.unit) && it.node.declared().is_some());
        heirs.map(|heir| format!(" catch (e: {}) {{ }}", self.name_of(heir.node))).collect()
    }

    fn is_only_message_to_start(&self, text: &'a str) -> bool {
        let messages = &self.survey.messages;
        let next = messages.range((text, true)..).nth(1);
        let goes_on = |end| text.get(..end).is_some_and(|start| messages.contains(&(start, false)));
        let may_be_longer =
            next.is_some_and(|(it, _)| it.starts_with(text)) || (0..=text.len()).any(goes_on);
        let is_plain =
            one_line(text).trim() == text && text.contains(' ') && !text.contains([':', '/']);
        is_plain && messages.contains(&(text, true)) && !may_be_longer
    }

    /// The code of a block that is meant to fail, as one entry.
    fn attempt(&mut self, block: &'a Node<'a>) -> String {
        match &block.form {
            Form::Closure(each, body) if each.is_empty() && !body.statements().is_empty() => {
                let statements = body.statements().iter().map(|it| self.statement(it, Fate::Used));
                statements.collect::<Vec<_>>().join("; ")
            }
            _ => self.called(block).text,
        }
    }

    /// How the prompt answers this value, if that tells it from any other.
    fn shown(&mut self, node: &'a Node<'a>) -> Option<String> {
        let is_plain = |it: &'a Node<'a>| match &it.form {
            Form::Number(value) => code::number(*value).len() <= 12,
            Form::Text(text) => !text.contains(char::is_control) && !text.contains("${"),
            Form::Unary("-", it) => matches!(it.form, Form::Number(value) if value >= 0.00001),
            Form::List(all) => all.len() <= MAX_SHOWN,
            Form::Set(all) => {
                let distinct: HashSet<&str> = all.iter().map(|it| self.source(it)).collect();
                all.len() <= MAX_SHOWN.min(distinct.len())
            }
            Form::Name(name) => *name != "error" && self.is_shown_by_name(it),
            form => matches!(form, Form::Boolean(_)),
        };
        let text = node.ungrouped().all().all(is_plain).then(|| self.value(node))?;
        Some(text.replace(",\n", ", \n").lines().map(str::trim_start).collect())
    }

    /// A named object or an instance in a variable, unless objects may print or compare themselves.
    fn is_shown_by_name(&self, node: &Node) -> bool {
        let is_an_object = match self.survey.meanings.get(&node.id) {
            Some(Meaning::Global(it)) => it.node.is(Keyword::Object),
            _ => self.survey.first_value(node).is_some_and(|it| matches!(it.form, Form::New(..))),
        };
        let is_ordinary = !self.survey.defines("toString", 0) && !self.survey.defines("==", 1);
        is_an_object && is_ordinary && self.kinds.of(node) == OWN
    }

    /// One that is not an entry of its own, or whose expected value has to be computed.
    pub fn assertion(&mut self, node: &'a Node<'a>, send: &'a Send<'a>) -> Code {
        let affirmed = match (send.name, &send.arguments[..]) {
            ("that", [fact]) => self.value(fact),
            ("notThat", [fact]) => self.code(fact).prefixed("!").text,
            ("equals", [one, other]) => self.operation(one, "==", other).text,
            ("notEquals", [one, other]) => self.operation(one, "!=", other).text,
            ("fail", [message]) => format!("false, {}", self.value(message)),
            ("doesNotThrowException", [block]) => return self.called(block),
            _ => return self.refuse(node, "este assert no tiene traducción así, o en este lugar"),
        };
        Code::order(format!("afirmar({affirmed})"))
    }
}

/// A function sees constants, but only a block sees variables.
fn helpers_use_variables(members: &[Node]) -> bool {
    let variables = members.iter().filter_map(Node::variable).filter(|it| !it.is_const);
    let variables: HashSet<&str> = variables.map(|it| it.name).collect();
    let used = members.iter().filter(|it| it.is_helper()).flat_map(Node::all);
    used.filter_map(Node::name).any(|name| variables.contains(name))
}

/// The comments before the code stay outside the entry.
fn as_entry(lines: &str) -> String {
    let before = lines.split_inclusive('\n').take_while(|line| line.starts_with(['/', '\n']));
    let (before, rest) = lines.split_at(before.map(str::len).sum());
    let (code, after) = rest.split_at(rest.trim_end().len());
    let entry = if code.is_empty() { String::new() } else { prompted(code) };
    format!("{before}{}{after}", entry.replace("... \n", "...\n"))
}

fn fenced(lines: &str) -> String {
    if lines.trim().is_empty() { String::new() } else { format!("\n```\n{}\n```\n", lines.trim()) }
}

/// A title that Markdown shows as it is, and that sets neither points nor the preparation.
fn heading(title: &str) -> String {
    let mut title = one_line(title);
    if !matches!(points_in(&title), Ok(None)) {
        let may_be_points = |word: &str| ["pun", "pt"].iter().any(|it| loosely(word).contains(it));
        let quoted = |word: &str| word.replacen(['p', 'P'], "«p", 1) + "»";
        let words =
            title.split(' ').map(|it| if may_be_points(it) { quoted(it) } else { it.into() });
        title = words.collect::<Vec<_>>().join(" ");
    }
    if matches!(&*loosely(title.trim_end_matches([':', '.'])), "" | "preparacion") {
        title = format!("«{title}»");
    }
    "\\`*_[]<#&~".chars().fold(title, |title, sign| title.replace(sign, &format!("\\{sign}")))
}
