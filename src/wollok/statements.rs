//! Statements. In Wollok a method answers only with `return`, and any value may be dropped.

use super::code::{self, braced, compactly, fits_on_a_line};
use super::library::{LIST, NUMBER, SET, TEXT};
use super::survey::Meaning;
use super::tree::{Form, Node, Variable};
use super::writer::Writer;

/// What becomes of a statement's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Dropped,
    /// It ends a method in braces, which must not answer it.
    Withheld,
    /// It is what a method or a block answers.
    Answered,
    Used,
}

/// The head and the statements of each.
type Branches = Vec<(String, String)>;

impl<'a> Writer<'a, '_> {
    /// The lines of a body, and its comments up to `end`.
    pub fn body(&mut self, body: &'a Node<'a>, end: usize, fate: Fate) -> String {
        let statements = body.statements();
        let mut lines = String::new();
        for (at, statement) in statements.iter().enumerate() {
            let fate = if at + 1 == statements.len() { fate } else { Fate::Dropped };
            lines += &self.lines_of(statement, end, |writer| {
                let text = writer.statement(statement, fate);
                let would_continue = at > 0 && (text.starts_with('-') || text.starts_with("||"));
                match fate {
                    _ if !would_continue => text,
                    Fate::Used => format!("({text})"),
                    _ => format!("return {text}"),
                }
            });
        }
        (lines + self.comments_before(end).as_str()).trim_matches('\n').to_owned()
    }

    pub fn statement(&mut self, node: &'a Node<'a>, fate: Fate) -> String {
        let is_last = matches!(fate, Fate::Withheld | Fate::Answered);
        match &node.form {
            Form::Variable(it) if self.objection(node).is_none() => self.declaration(it, ""),
            Form::Assign(target, operator, value) => self.assignment(target, operator, value),
            Form::Return(Some(it)) if is_last => self.statement(it.ungrouped(), Fate::Answered),
            Form::Return(Some(value)) => format!("return {}", self.value(value)),
            Form::Return(None) => "return".to_owned(),
            Form::If(..) | Form::Try(..) => self.branches(node, fate),
            _ => match (self.code(node.ungrouped()), fate) {
                (code, Fate::Answered | Fate::Used) => code.text,
                (code, _) if code.is_query => format!("let _ = {}", code.text),
                (code, Fate::Withheld) if self.kinds.may_answer(node) => code.text + "\nreturn",
                (code, _) => code.text,
            },
        }
    }

    pub fn declaration(&mut self, variable: &'a Variable<'a>, prefix: &str) -> String {
        let keyword = if variable.is_const { "const" } else { "let" };
        let value = variable.value.as_ref().map_or("()".to_owned(), |value| self.value(value));
        format!("{keyword} {prefix}{} = {value}", code::name(variable.name))
    }

    fn assignment(&mut self, target: &'a Node<'a>, operator: &str, value: &'a Node<'a>) -> String {
        let is_fixed = match self.survey.meanings.get(&target.id) {
            Some(Meaning::Local(it) | Meaning::Attribute(it)) => {
                it.variable().is_some_and(|it| it.is_const) || self.gaps.left_out.contains(&it.id)
            }
            _ => true,
        };
        if is_fixed {
            self.mark(target, &format!("a {} no se le puede asignar aquí", self.source(target)));
            return format!("sin_traducir({})", self.value(value));
        }
        let (place, kinds) = (self.code(target), self.kinds.of(target));
        // Here `+=` would change a collection that others may hold, and Wollok makes a new one.
        let may_be_a_collection = match kinds {
            0 => !matches!(self.kinds.of(value), NUMBER | TEXT),
            _ => kinds & (LIST | SET) != 0,
        };
        if matches!(operator, "||" | "&&") || operator == "+" && may_be_a_collection {
            return format!("{} = {}", place.text, self.operation(target, operator, value).text);
        }
        let code = self.code(value.ungrouped());
        let adds_up = !operator.is_empty() && self.kinds.is_inexact(value);
        format!("{} {operator}= {}", place.text, if adds_up { code.rounded() } else { code }.text)
    }

    /// An `if` with its `else`s, or a `try` with its `catch`es.
    pub fn branches(&mut self, whole: &'a Node<'a>, fate: Fate) -> String {
        let branches = match &whole.form {
            Form::Try(body, catches) => self.attempts(body, catches, fate),
            _ => self.alternatives(whole, fate),
        };
        let is_short = self.is_on_one_line(whole.span.start, whole.span.end)
            && branches.iter().all(|(_, body)| fits_on_a_line(body));
        let wrap = if is_short { compactly } else { braced };
        let written = branches.iter().map(|(head, body)| format!("{head} {}", wrap(body)));
        written.collect::<Vec<_>>().join(" ")
    }

    fn attempts(&mut self, body: &'a Node<'a>, catches: &'a [Node<'a>], fate: Fate) -> Branches {
        let mut branches = vec![("try".to_owned(), self.body(body, body.span.end, fate))];
        // Or it would pass for the failure that Wollok's code is ready for.
        let may_meet_a_gap = branches[0].1.contains("sin_traducir") || self.loads_a_gap();
        for catch in catches {
            let Form::Catch(variable, class, body) = &catch.form else { continue };
            self.objection(catch);
            let class = class.as_ref().map_or("Error".to_owned(), |it| self.class_name(it));
            let (name, mut body) = (self.name_of(variable), self.body(body, body.span.end, fate));
            if may_meet_a_gap && class == "Error" {
                body.insert_str(
                    0,
                    &format!(
                        "if {name}.message().to_string().contains(\"sin_traducir\") {{ throw }}\n"
                    ),
                );
            }
            branches.push((format!("catch ({name}: {class})"), body));
        }
        if catches.is_empty() {
            branches.push(("catch".to_owned(), "throw".to_owned()));
        }
        branches
    }

    fn alternatives(&mut self, node: &'a Node<'a>, fate: Fate) -> Branches {
        let Form::If(condition, then, otherwise) = &node.form else {
            return vec![(String::new(), self.body(node, node.span.end, fate))];
        };
        let end = otherwise.as_ref().map_or(then.span.end, |it| it.span.start);
        let first = (format!("if {}", self.value(condition)), self.body(then, end, fate));
        let mut rest = otherwise.as_ref().map_or(Vec::new(), |it| self.alternatives(it, fate));
        if let Some((head, _)) = rest.first_mut() {
            *head = format!("else {head}").trim_end().to_owned();
        }
        [vec![first], rest].concat()
    }
}
