//! Statements. In Wollok a method answers only with `return`, and any value may be dropped.

use super::code::{self, Code, braced, fits_on_a_line};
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
            Form::Variable(_) if self.survey.redeclared.contains(&node.id) => {
                self.refuse(node, "Wollok no deja declarar dos veces una variable").text
            }
            Form::Variable(variable) => self.declaration(variable, &self.local_name(node)),
            Form::Assign(target, operator, value) => self.assignment(target, *operator, value),
            Form::Return(Some(value)) if is_last => {
                self.statement(value.ungrouped(), Fate::Answered)
            }
            Form::Return(Some(value)) => format!("return {}", self.value(value)),
            Form::Return(None) => "return".to_owned(),
            Form::If(..) | Form::Try(..) => self.branches(node, fate),
            _ => match (self.code(node.ungrouped()), fate) {
                (Code { text, .. }, Fate::Answered | Fate::Used) => text,
                (Code { text, is_query: true, .. }, _) => format!("let _ = {text}"),
                (Code { text, .. }, Fate::Withheld) if self.survey.may_answer(node) => {
                    text + "\nreturn"
                }
                (Code { text, .. }, _) => text,
            },
        }
    }

    pub fn declaration(&mut self, variable: &'a Variable<'a>, name: &str) -> String {
        let keyword = if variable.is_const { "const" } else { "let" };
        let value = variable.value.as_ref().map_or("()".to_owned(), |value| self.value(value));
        format!("{keyword} {name} = {value}")
    }

    fn assignment(
        &mut self,
        target: &'a Node<'a>,
        operator: Option<&str>,
        value: &'a Node<'a>,
    ) -> String {
        let is_fixed = match self.survey.meanings.get(&target.id) {
            Some(Meaning::Local(it) | Meaning::Attribute(it)) => {
                it.variable().is_some_and(|it| it.is_const) || self.gaps.left_out.contains(&it.id)
            }
            _ => true,
        };
        if is_fixed {
            let reason = format!("a {} no se le puede asignar aquí", self.source(target));
            self.mark(target.span.start, &reason);
            return format!("sin_traducir({})", self.value(value));
        }
        let (place, kinds) = (self.code(target), self.survey.kinds(target));
        // Here `+=` would change a collection that others may hold, and Wollok makes a new one.
        let may_be_a_collection = match kinds {
            0 => !matches!(self.survey.kinds(value), NUMBER | TEXT),
            _ => kinds & (LIST | SET) != 0,
        };
        match operator {
            Some(operator)
                if matches!(operator, "||" | "&&") || operator == "+" && may_be_a_collection =>
            {
                format!("{} = {}", place.text, self.operation(target, operator, value).text)
            }
            _ => format!("{} {}= {}", place.text, operator.unwrap_or_default(), self.value(value)),
        }
    }

    /// An `if` with its `else`s, or a `try` with its `catch`es.
    pub fn branches(&mut self, whole: &'a Node<'a>, fate: Fate) -> String {
        let mut branches: Vec<(String, String)> = Vec::new();
        if let Form::Try(body, catches) = &whole.form {
            branches.push(("try".to_owned(), self.body(body, body.span.end, fate)));
            for catch in catches {
                let Form::Catch(variable, class, body) = &catch.form else { continue };
                let class = class.as_ref().map_or("Error".to_owned(), |it| self.class_name(it));
                let variable = code::name(variable.declared().unwrap_or_default());
                branches.push((
                    format!("catch ({variable}: {class})"),
                    self.body(body, body.span.end, fate),
                ));
            }
            if catches.is_empty() {
                branches.push(("catch".to_owned(), "throw".to_owned()));
            }
        }
        let mut next = Some(whole).filter(|_| branches.is_empty());
        while let Some(node) = next.take() {
            let lead = if branches.is_empty() { "if" } else { "else if" };
            let Form::If(condition, then, otherwise) = &node.form else {
                branches.push(("else".to_owned(), self.body(node, node.span.end, fate)));
                break;
            };
            let head = format!("{lead} {}", self.value(condition));
            let end = otherwise.as_ref().map_or(then.span.end, |it| it.span.start);
            branches.push((head, self.body(then, end, fate)));
            next = otherwise.as_deref();
        }
        let written = |on_one_line| {
            let branch =
                |(head, body): &(String, String)| format!("{head} {}", braced(body, on_one_line));
            branches.iter().map(branch).collect::<Vec<_>>().join(" ")
        };
        let was_on_one_line = self.is_on_one_line(whole.span.start, whole.span.end);
        let is_short = |(_, body): &(String, String)| fits_on_a_line(body);
        written(branches.iter().all(is_short) && was_on_one_line)
    }
}
