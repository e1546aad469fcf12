//! A `.wtest` as transcripts: one for each `describe`, with a case for each test.

use super::code::{self, Code, Level, braced, fits_on_a_line};
use super::expressions::{has_wollok_decimals, rounded};
use super::library::helpers_for;
use super::statements::Fate;
use super::tree::{Form, Node, Send};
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
        let mut shared = vec![String::new(); items.len()];
        for (item, lines) in items.iter().zip(&mut shared) {
            match &item.form {
                Form::Test(title, body) => suites[0].cases += &self.case(title, body),
                Form::Describe(title, members) => suites.push(self.suite(item, title, members)),
                _ => *lines = self.lines_of(item, end, |writer| as_entry(&writer.item(item))),
            }
        }
        let shared: String =
            in_order_of_need(items).iter().map(|at| shared[*at].as_str()).collect();
        suites.retain(|suite| !suite.cases.is_empty());
        if let Some(last) = suites.last_mut() {
            last.cases += &fenced(&self.comments_before(end));
        }
        let transcript = |Suite { title, preparation, cases }| {
            let helpers = helpers_for(&format!("{shared}{preparation}{cases}")).join("\n");
            let helpers = helpers
                .replace("\nfn ", "\n>>> fn ")
                .replace("\n ", "\n...  ")
                .replace("\n}", "\n... }");
            let helpers =
                if helpers.starts_with("fn ") { format!(">>> {helpers}") } else { helpers };
            let preparation = fenced(&format!("{helpers}\n{shared}{preparation}"));
            let section = if preparation.contains("\n>>>") { "\n## Preparación\n" } else { "" };
            format!("# {}\n{section}{preparation}{cases}", heading(&title))
        };
        suites.into_iter().map(transcript).collect()
    }

    fn suite(&mut self, describe: &'a Node<'a>, title: &str, members: &'a [Node<'a>]) -> Suite {
        self.owner = Some(describe);
        let (mut cases, mut lines) = (String::new(), vec![String::new(); members.len()]);
        for (member, lines) in members.iter().zip(&mut lines) {
            let end = describe.span.end;
            match &member.form {
                Form::Test(title, body) => cases += &self.case(title, body),
                Form::Method(it) if it.is_initialize() => {
                    *lines = it.body.iter().map(|body| self.entries(body)).collect()
                }
                Form::Method(it) => {
                    *lines = self.lines_of(member, end, |writer| as_entry(&writer.helper(it)))
                }
                Form::Variable(_) => {
                    *lines =
                        self.lines_of(member, end, |writer| {
                            as_entry(&writer.unless_it_fails(member, |writer| {
                                writer.statement(member, Fate::Used)
                            }))
                        });
                }
                _ => *lines = self.lines_of(member, end, |writer| writer.entry(member)),
            }
        }
        let (mut order, has_blocks) = (in_order_of_need(members), self.has_block_helpers());
        order.sort_by_key(|at| match members[*at].method() {
            Some(method) if method.is_initialize() => 3,
            Some(_) if has_blocks => 2,
            Some(_) => 0,
            None => 1,
        });
        cases += &fenced(&self.comments_before(describe.span.end));
        self.owner = None;
        Suite {
            title: title.to_owned(),
            preparation: order.iter().map(|at| lines[*at].as_str()).collect(),
            cases,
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
        let failures = self.early_failures;
        let checked = match &statement.form {
            Form::Send(send) if self.library_object(&send.receiver) == Some("assert") => {
                self.check(send)
            }
            _ => None,
        };
        match checked {
            // An error that is ours must not pass for the one that the test expects.
            Some((code, answer))
                if self.early_failures > failures
                    && !answer.starts_with(['t', 'f'])
                    && code.starts_with("try") =>
            {
                as_entry("sin_traducir()")
                    + "\n"
                    + code::commented(&code).as_str()
                    + "// "
                    + answer.as_str()
            }
            Some((code, answer)) => format!("{}\n{answer}", as_entry(&code)),
            None if matches!(statement.form, Form::If(..) | Form::Try(..)) => {
                as_entry(&self.statement(statement, Fate::Dropped))
            }
            None => as_entry(&self.statement(statement, Fate::Used)),
        }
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
            ("throwsException", [block]) => (self.attempt(block), "error".to_owned()),
            ("throwsExceptionWithMessage", [message, block]) => {
                self.expect_error(None, Some(message), block)
            }
            ("throwsExceptionWithType", [error @ Node { form: Form::New(..), .. }, block]) => {
                self.expect_error(Some(error), None, block)
            }
            ("throwsExceptionLike", [error, block]) => {
                self.expect_error(Some(error), Some(error.argument("message")?), block)
            }
            _ => return None,
        })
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
                let caught = format!(
                    "{} catch (e: {class}) {{ e.message() }}",
                    tried(&format!("{code}; ()"))
                );
                return match self.shown(message) {
                    Some(answer) => (caught, answer),
                    None => (
                        format!("({caught}) == {}", self.code(message).at(Level::Order)),
                        "true".to_owned(),
                    ),
                };
            }
        }
        let answer = format!("error: {}", asked.join(": "));
        (if catches.is_empty() { code } else { tried(&code) }, answer)
    }

    fn is_only_message_to_start(&self, text: &str) -> bool {
        let may_be_longer = |&(start, is_whole): &(&str, bool)| match is_whole {
            true => start.starts_with(text) && start != text,
            false => start.starts_with(text) || text.starts_with(start),
        };
        let is_plain = one_line(text) == text && text.contains(' ') && !text.contains([':', '/']);
        is_plain
            && self.survey.messages.contains(&(text, true))
            && !self.survey.messages.iter().any(may_be_longer)
    }

    /// The code of a block that is meant to fail, as one entry.
    fn attempt(&mut self, block: &'a Node<'a>) -> String {
        match &block.form {
            Form::Closure(parameters, body)
                if parameters.is_empty() && !body.statements().is_empty() =>
            {
                let last = body.statements().len() - 1;
                let fate = |at| if at == last { Fate::Used } else { Fate::Dropped };
                let statements = body.statements().iter().enumerate();
                statements
                    .map(|(at, it)| self.statement(it, fate(at)))
                    .collect::<Vec<_>>()
                    .join("; ")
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
            Form::List(all) | Form::Set(all) => all.len() <= MAX_SHOWN,
            Form::Name(name) => {
                let speaks_for_itself =
                    self.survey.defines("toString", 0) || self.survey.defines("==", 1);
                self.is_an_object(it) && !speaks_for_itself && *name != "error"
            }
            form => matches!(form, Form::Boolean(_)),
        };
        let is_shown = node.ungrouped().descendants(|_| true).iter().all(is_plain);
        let on_one_line = |text: String| {
            text.split('\n')
                .map(str::trim_start)
                .collect::<Vec<_>>()
                .join("\n")
                .replace(",\n", ", ")
                .replace('\n', "")
        };
        is_shown.then(|| on_one_line(self.value(node)))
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

fn as_entry(code: &str) -> String {
    match code.lines().all(|line| line.starts_with("//")) {
        true => code.to_owned(),
        false => prompted(code).replace("... \n", "...\n"),
    }
}

fn fenced(lines: &str) -> String {
    if lines.trim().is_empty() { String::new() } else { format!("\n```\n{}\n```\n", lines.trim()) }
}

/// A title that Markdown shows as it is, and that sets neither points nor the preparation.
fn heading(title: &str) -> String {
    let mut title = one_line(title);
    if !matches!(points_in(&title), Ok(None)) {
        let is_unit = |word: &str| loosely(word).contains("punto") || loosely(word).contains("pt");
        let words = title.split(' ').map(|word| {
            if is_unit(word) {
                word.replace('p', "«p").replace('P', "«P") + "»"
            } else {
                word.to_owned()
            }
        });
        title = words.collect::<Vec<_>>().join(" ");
    }
    if matches!(&*loosely(title.trim_end_matches([':', '.'])), "" | "preparacion") {
        title = format!("«{title}»");
    }
    title
        .chars()
        .flat_map(|c| "\\`*_[]<#&~".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}
