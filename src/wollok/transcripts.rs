//! A `.wtest` as transcripts: one for each `describe`, with a case for each test.

use std::collections::HashSet;

use super::code::{self, Code, Level, braced, fits_on_a_line};
use super::definitions::CIRCULAR;
use super::expressions::{has_wollok_decimals, parameter_names, rounded};
use super::library::helpers_for;
use super::statements::Fate;
use super::tree::{Form, Method, Node, Send};
use super::writer::{Writer, in_order_of_need};
use crate::text::{loosely, one_line, prompted};
use crate::transcript::points_in;

/// A longer collection is compared, and not written under its entry.
const MAX_SHOWN: usize = 20;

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
        let order = in_order_of_need(items, &mut self.gaps.circular);
        let mut shared = vec![String::new(); items.len()];
        for (item, lines) in items.iter().zip(&mut shared) {
            match &item.form {
                Form::Test(title, body) => suites[0].cases += &self.case(title, body),
                Form::Describe(title, members) => suites.push(self.suite(item, title, members)),
                _ => *lines = self.lines_of(item, end, |writer| writer.item(item)),
            }
        }
        // Objects that name one another can only be defined together, as they are in a file.
        let shared = order.iter().map(|at| shared[*at].as_str());
        let shared: String = match names_a_later_definition(items) {
            true => as_entry(&shared.collect::<String>()),
            false => shared.map(as_entry).collect(),
        };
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
        (self.owner, self.has_block_helpers) =
            (Some(describe), self.helpers_use_variables(members));
        let mut order = in_order_of_need(members, &mut self.gaps.circular);
        let (mut cases, mut lines) = (String::new(), vec![String::new(); members.len()]);
        for (member, lines) in members.iter().zip(&mut lines) {
            match &member.form {
                Form::Test(title, body) => cases += &self.case(title, body),
                Form::Method(it) if it.is_initialize() => {
                    lines.extend(it.body.iter().map(|body| self.entries(body)))
                }
                _ => *lines = self.lines_of(member, describe.span.end, |it| it.entry(member)),
            }
        }

        order.sort_by_key(|at| match members[*at].method() {
            Some(method) if method.is_initialize() => 3,
            Some(_) if self.has_block_helpers => 2,
            Some(_) => 0,
            None => 1,
        });
        let preparation = order.iter().map(|at| lines[*at].as_str()).collect();
        cases += &fenced(&self.comments_before(describe.span.end));
        self.owner = None;
        Suite { title: title.to_owned(), preparation, cases }
    }

    /// A function sees constants, but only a block sees variables.
    fn helpers_use_variables(&self, members: &[Node]) -> bool {
        let variables = members.iter().filter_map(Node::variable).filter(|it| !it.is_const);
        let variables: HashSet<&str> = variables.map(|it| it.name).collect();
        let helpers = members.iter().filter(|it| it.method().is_some_and(|it| !it.is_initialize()));
        let mut used = helpers.flat_map(|it| it.descendants(|_| true)).filter_map(Node::name);
        used.any(|name| variables.contains(name))
    }

    /// A block is kept in a variable, so it cannot share a name with another.
    pub fn helper_name(&self, name: &str) -> String {
        code::name(name)
            + if self.has_block_helpers && self.survey.variables.contains(name) { "_" } else { "" }
    }

    fn helper(&mut self, method: &'a Method<'a>) -> String {
        let (name, parameters) =
            (self.helper_name(method.name), parameter_names(&method.parameters));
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
    fn entry(&mut self, statement: &'a Node<'a>) -> String {
        as_entry(&match &statement.form {
            Form::Send(send)
                if self.library_object(&send.receiver) == Some("assert")
                    && let Some((code, answer)) = self.check(send) =>
            {
                return format!("{}\n{answer}", as_entry(&code));
            }
            Form::Method(method) => self.helper(method),
            _ if self.gaps.circular.contains(&statement.id) => {
                self.refuse(statement, CIRCULAR).text
            }
            Form::If(..) | Form::Try(..) => self.statement(statement, Fate::Dropped),
            _ => self.statement(statement, Fate::Used),
        })
    }

    /// An entry and its answer.
    fn check(&mut self, send: &'a Send<'a>) -> Option<(String, String)> {
        Some(match (send.name, &send.arguments[..]) {
            ("that", [fact]) => (self.value(fact), "true".to_owned()),
            ("notThat", [fact]) => (self.value(fact), "false".to_owned()),
            ("equals", [one, other]) => {
                // Many write the expected value last.
                let mut ways = [(one, other), (other, one)].into_iter();
                let (answer, expected, actual) =
                    ways.find_map(|(it, actual)| Some((self.shown(it)?, it, actual)))?;
                let actual = self.code(actual.ungrouped());
                (if has_wollok_decimals(expected) { rounded(&actual) } else { actual }.text, answer)
            }
            ("throwsException", [block]) => self.expect_any_error(block),
            ("throwsExceptionWithMessage", [message, block]) => {
                self.expect_error(None, Some(message), block)
            }
            ("throwsExceptionWithType", [error @ Node { form: Form::New(..), .. }, block]) => {
                self.expect_error(Some(error), None, block)
            }
            ("throwsExceptionLike", [error @ Node { form: Form::New(..), .. }, block]) => self
                .expect_error(Some(error), Some(error.argument("message").unwrap_or(error)), block),
            _ => return None,
        })
    }

    /// An `error` line asks for a `throw`. Wollok also takes an accident, such as a wrong argument.
    fn expect_any_error(&mut self, block: &'a Node<'a>) -> (String, String) {
        let (failures, code) = (self.early_failures, self.attempt(block));
        let nodes = block.descendants(|_| true);
        let is_accident = !nodes.iter().any(|it| self.survey.may_throw(it))
            || nodes.iter().any(|it| self.survey.has_a_wrong_argument(it));
        // A `catch` would also take the error of what was not translated.
        let has_gaps =
            || self.project.loaded_by(self.at).iter().any(|it| self.gaps.files.contains(it));
        match is_accident && self.early_failures == failures && !has_gaps() {
            true => (
                format!("try {{ {code}; \"no falla\" }} catch {{ \"falla\" }}"),
                "\"falla\"".to_owned(),
            ),
            false => (code, "error".to_owned()),
        }
    }

    /// Wollok asks for that very class and the whole message. An `error:` line would also take an
    /// heir or a longer message, so it is used only if the project has neither.
    fn expect_error(
        &mut self,
        error: Option<&'a Node<'a>>,
        message: Option<&'a Node<'a>>,
        block: &'a Node<'a>,
    ) -> (String, String) {
        let class = error.map(|error| self.class_name(error));
        let heirs = error.and_then(|it| {
            self.survey.heirs.get(&self.project.class(self.at, it).map(|it| it.node.id))
        });
        let loaded = heirs.map(|_| self.project.loaded_by(self.at)).unwrap_or_default();
        let heirs = heirs
            .into_iter()
            .flatten()
            .filter(|it| loaded.contains(&it.unit) && it.node.declared().is_some());
        let catches: String =
            heirs.map(|heir| format!(" catch (e: {}) {{ }}", self.global_name(*heir))).collect();
        let code = self.attempt(block);
        let tried = |code: &str| format!("try {}{catches}", braced(code, fits_on_a_line(code)));
        let mut asked: Vec<&str> = class.iter().map(String::as_str).collect();
        match message.map(|message| (message, &message.form)) {
            None => {}
            Some((_, Form::Text(text))) if self.is_only_message_to_start(text) => asked.push(text),
            Some((message, _)) => {
                let class = class.as_deref().unwrap_or("Error");
                let caught = |test: &str| {
                    format!("{} catch (e: {class}) {{ {test} }}", tried(&format!("{code}; ()")))
                };
                if let Some(answer) = self.shown(message) {
                    return (caught("e.message()"), answer);
                }
                let asks = if matches!(message.form, Form::New(..)) { ".message()" } else { "" };
                let expected = self.code(message).at(Level::Order);
                return (caught(&format!("e.message() == {expected}{asks}")), "true".to_owned());
            }
        }
        let answer = format!("error: {}", asked.join(": "));
        (if catches.is_empty() { code } else { tried(&code) }, answer)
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
            Form::Closure(parameters, body)
                if parameters.is_empty() && !body.statements().is_empty() =>
            {
                let statements = body.statements().iter().map(|it| self.statement(it, Fate::Used));
                statements.collect::<Vec<_>>().join("; ")
            }
            _ => self.called(block).text,
        }
    }

    /// How the prompt answers this value, if that tells it from any other.
    fn shown(&mut self, node: &'a Node<'a>) -> Option<String> {
        let is_plain = |it: &&Node| match &it.form {
            Form::Number(value) => code::number(*value).len() <= 12,
            Form::Text(text) => !text.contains(char::is_control) && !text.contains("${"),
            Form::Unary("-", operand) => {
                matches!(operand.form, Form::Number(value) if value >= 0.00001)
            }
            Form::List(all) => all.len() <= MAX_SHOWN,
            Form::Set(all) => {
                let distinct: HashSet<&str> = all.iter().map(|it| self.source(it)).collect();
                all.len() <= MAX_SHOWN.min(distinct.len())
            }
            Form::Name(name) => {
                let speaks_for_itself =
                    self.survey.defines("toString", 0) || self.survey.defines("==", 1);
                self.is_an_object(it) && !speaks_for_itself && *name != "error"
            }
            form => matches!(form, Form::Boolean(_)),
        };
        let is_shown = node.ungrouped().descendants(|_| true).iter().all(is_plain);
        let text = is_shown.then(|| self.value(node))?;
        Some(text.replace(",\n", ", \n").lines().map(str::trim_start).collect())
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
            (name, _) => {
                return self.refuse(
                    node,
                    &format!("assert.{name} no tiene traducción así, o en este lugar"),
                );
            }
        };
        Code::tight(format!("afirmar({affirmed})")).acting()
    }
}

fn names_a_later_definition(items: &[Node]) -> bool {
    let mut later = HashSet::new();
    items.iter().rev().filter(|item| item.declared().is_some()).any(|item| {
        let used = item.descendants(|it| it.method().is_none());
        let names_one = used.iter().filter_map(|it| it.name()).any(|name| later.contains(name));
        later.extend(item.declared());
        names_one
    })
}

/// The comments before the code stay outside the entry.
fn as_entry(lines: &str) -> String {
    let before = lines.split_inclusive('\n').take_while(|line| line.starts_with(['/', '\n']));
    let (before, rest) = lines.split_at(before.map(str::len).sum());
    match rest.trim_end() {
        "" => before.to_owned(),
        code => {
            format!("{before}{}{}", prompted(code).replace("... \n", "...\n"), &rest[code.len()..])
        }
    }
}

fn fenced(lines: &str) -> String {
    if lines.trim().is_empty() { String::new() } else { format!("\n```\n{}\n```\n", lines.trim()) }
}

/// A title that Markdown shows as it is, and that sets neither points nor the preparation.
fn heading(title: &str) -> String {
    let mut title = one_line(title);
    if !matches!(points_in(&title), Ok(None)) {
        let quoted =
            |word: &str| match loosely(word).contains("pun") || loosely(word).contains("pt") {
                true => word.replacen(['p', 'P'], "«p", 1) + "»",
                false => word.to_owned(),
            };
        title = title.split(' ').map(quoted).collect::<Vec<_>>().join(" ");
    }
    if matches!(&*loosely(title.trim_end_matches([':', '.'])), "" | "preparacion") {
        title = format!("«{title}»");
    }
    title
        .chars()
        .flat_map(|c| "\\`*_[]<#&~".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}
