//! What all the writing of one file shares: its comments and blank lines, and its marks.

use std::collections::{HashMap, HashSet};
use std::mem::{replace, take};

use super::code::{self, Code, commented};
use super::inference::Inference;
use super::project::{Global, Project, Unit};
use super::survey::Survey;
use super::tree::{Form, Id, Method, Node};
use crate::text::{Span, one_line, printable, shorten};

/// A line that could not be translated, or not for sure.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub file: String,
    pub line: usize,
    pub reason: String,
}

/// What the writing of a project has found that it cannot say.
#[derive(Default)]
pub struct Gaps {
    /// What was left as a comment, because it would have stopped its file from loading.
    pub left_out: HashSet<Id>,
    /// The variables whose first value needs itself, which only Wollok's laziness allows.
    pub circular: HashSet<Id>,
    /// The names of the attributes that were left out, and of the methods that are sure to fail.
    pub messages: HashSet<String>,
    /// The files with such a method.
    pub files: HashSet<usize>,
}

pub struct Writer<'a, 'w> {
    pub project: &'a Project<'a>,
    pub survey: &'a Survey<'a>,
    pub kinds: &'a Inference<'a>,
    /// The position of the file in the project.
    pub at: usize,
    pub marks: Vec<Mark>,
    pub gaps: &'w mut Gaps,
    /// The object, class or `describe` around the code, and the method.
    pub owner: Option<&'a Node<'a>>,
    pub method: Option<&'a Method<'a>>,
    /// Whether the methods of that `describe` are written as blocks, and not as functions.
    pub has_block_helpers: bool,
    /// Whether the code runs when its file loads or its object is made.
    pub is_early: bool,
    /// How many times such code has turned out to be sure to fail.
    pub early_failures: usize,
    comments: &'a [Span],
    /// The marks that go above the statement being written.
    notes: String,
    doubts: HashSet<String>,
    line_starts: Vec<usize>,
}

/// Writes a piece of code.
pub trait Write<W>: FnOnce(&mut W) -> String {}
impl<W, F: FnOnce(&mut W) -> String> Write<W> for F {}

impl<'a, 'w> Writer<'a, 'w> {
    pub fn new(
        project: &'a Project<'a>,
        survey: &'a Survey<'a>,
        kinds: &'a Inference<'a>,
        at: usize,
        gaps: &'w mut Gaps,
    ) -> Self {
        let unit = project.units[at];
        Self {
            project,
            survey,
            kinds,
            at,
            marks: Vec::new(),
            gaps,
            owner: None,
            method: None,
            has_block_helpers: false,
            is_early: true,
            early_failures: 0,
            comments: &unit.file.comments,
            notes: String::new(),
            doubts: HashSet::new(),
            line_starts: unit.text.match_indices('\n').map(|(at, _)| at + 1).collect(),
        }
    }

    pub fn unit(&self) -> &'a Unit<'a> {
        self.project.units[self.at]
    }

    pub fn source(&self, node: &Node) -> &'a str {
        &self.unit().text[node.span.range()]
    }

    pub fn is_in_an_object(&self) -> bool {
        matches!(self.owner, Some(Node { form: Form::Definition(_), .. }))
    }

    pub fn lineage(&self, node: &'a Node<'a>) -> Vec<Global<'a>> {
        self.project.lineage(Global { unit: self.at, node })
    }

    fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset) + 1
    }

    pub fn is_on_one_line(&self, start: usize, end: usize) -> bool {
        self.line(start) == self.line(end)
    }

    /// A line end if the author broke the line between these two places, or else `otherwise`.
    pub fn gap(&self, start: usize, end: usize, otherwise: &'static str) -> &'static str {
        if self.is_on_one_line(start, end) { otherwise } else { "\n" }
    }

    fn note(&mut self, node: &Node, heading: &str, reason: &str) {
        let offset = match &node.form {
            Form::Send(send) => send.name_start,
            Form::Foreign(error) => error.span.start,
            _ => node.span.start,
        };
        let (file, line) = (self.unit().path.display().to_string(), self.line(offset));
        let note = commented(&format!("{heading}: {reason}"));
        if !self.notes.ends_with(&note) {
            self.notes += &note;
            self.marks.push(Mark { file, line, reason: reason.to_owned() });
        }
    }

    /// Notes any doubt about it, and answers why it has no translation, if so.
    pub fn objection(&mut self, node: &'a Node<'a>) -> Option<String> {
        if let Some(reason) = self.doubtful(node) {
            self.doubt(node, reason);
        }
        let name = if let Form::Send(send) = &node.form { send.name } else { "{}" };
        Some(self.impossible(node)?.replace("{}", name))
    }

    /// For code that is kept although it may not mean the same.
    pub fn doubt(&mut self, node: &Node, reason: &str) {
        self.note(node, "REVISAR", reason);
    }

    /// For a name that nobody defines. A course that students complete has many.
    pub fn doubt_once(&mut self, node: &Node, reason: String) {
        if self.doubts.insert(reason.clone()) {
            self.doubt(node, &reason);
        }
    }

    /// For code that is sure to fail here.
    pub fn mark(&mut self, node: &Node, reason: &str) {
        self.early_failures += usize::from(self.is_early);
        if let Some(method) = self.method {
            self.gaps.messages.insert(method.name.to_owned());
            self.gaps.files.insert(self.at);
        }
        self.note(node, "SIN TRADUCIR", reason);
    }

    /// Whether this file, or one that it imports, has a method that is sure to fail.
    pub fn loads_a_gap(&self) -> bool {
        self.project.loaded_by(self.at).iter().any(|it| self.gaps.files.contains(it))
    }

    /// Marks it, and calls in its place a function that does not exist.
    pub fn refuse(&mut self, node: &Node, reason: &str) -> Code {
        self.mark(node, reason);
        let written = one_line(self.source(node));
        Code::order(format!("sin_traducir({})", code::quoted(&shorten(&written, 200))))
    }

    /// Marks it, and leaves what Wollok had as a comment.
    pub fn set_aside(&mut self, node: &Node, reason: &str) -> String {
        self.mark(node, reason);
        self.comments_before(node.span.end);
        commented(&self.source(node).replace('\t', "  ")).trim_end().to_owned()
    }

    /// Writes a definition, as a comment if making it would fail.
    pub fn unless_it_fails(&mut self, node: &Node, write: impl Write<Self>) -> String {
        let outer = (replace(&mut self.is_early, true), self.early_failures);
        let mut text = write(self);
        if self.early_failures > outer.1 {
            self.gaps.left_out.insert(node.id);
            self.gaps.messages.extend(node.variable().map(|it| it.name.to_owned()));
            if !text.lines().all(|line| line.starts_with("//")) {
                text = commented(&text).trim_end().to_owned();
            }
        }
        (self.is_early, self.early_failures) = outer;
        text
    }

    /// Writes code that does not run as its file loads.
    pub fn later(&mut self, write: impl Write<Self>) -> String {
        let was_early = replace(&mut self.is_early, false);
        let written = write(self);
        self.is_early = was_early;
        written
    }

    /// The name that a variable, an object or a class has here.
    pub fn name_of(&self, declaration: &Node) -> String {
        let renamed = self.project.renamed.get(&declaration.id).cloned();
        renamed.unwrap_or_else(|| code::name(declaration.declared().unwrap_or_default()))
    }

    /// The whole lines of a statement or a member, with the comments and marks that go with it.
    /// What holds it ends at `limit`.
    pub fn lines_of(&mut self, node: &Node, limit: usize, write: impl Write<Self>) -> String {
        let mut lines = self.comments_before(node.span.start) + self.blank_before(node.span.start);
        let (outer_notes, code) = (take(&mut self.notes), write(self));
        let code = replace(&mut self.notes, outer_notes) + code.as_str();
        lines += self.comments_before(node.span.end).trim_start();
        lines += &code;
        if let Some(next) = self.comments.first().filter(|next| next.start < limit)
            && self.is_on_one_line(node.span.end, next.end)
            && self.unit().text[node.span.end..next.start].trim_matches([' ', '\t', ';']).is_empty()
        {
            lines += if code.is_empty() { "" } else { " " };
            lines += &self.comments_before(next.end);
        } else if !code.is_empty() {
            lines += "\n";
        }
        lines
    }

    /// As `//` lines, which are right both in a script and in a transcript.
    pub fn comments_before(&mut self, end: usize) -> String {
        let (passed, rest) =
            self.comments.split_at(self.comments.partition_point(|it| it.start < end));
        self.comments = rest;
        let mut lines = String::new();
        for span in passed {
            let comment = self.unit().text[span.range()].replace('\t', "  ");
            lines += self.blank_before(span.start);
            if comment.starts_with("//") {
                lines = lines + printable(comment.trim_end()).as_ref() + "\n";
            } else {
                let inside = comment[2..comment.len() - 2].trim_matches('*').trim().lines();
                let inside = inside.map(|line| line.trim_start().trim_start_matches('*').trim());
                lines.extend(inside.map(|line| commented(&printable(line))));
            }
        }
        lines
    }

    fn blank_before(&self, offset: usize) -> &'static str {
        let last_written = self.unit().text[..offset].trim_end().len();
        if self.line(offset) > self.line(last_written) + 1 { "\n" } else { "" }
    }

    /// Wollok gives a variable its first value when it is needed, and here it has to come before its
    /// use. These are the positions of the nodes, with as few of them moved up as that takes.
    pub fn in_order_of_need(&mut self, nodes: &[Node]) -> Vec<usize> {
        let variables = (0..nodes.len()).filter_map(|at| Some((nodes[at].variable()?.name, at)));
        let variables: HashMap<&str, usize> = variables.collect();
        let (mut order, mut started, mut placed) = (Vec::new(), HashSet::new(), HashSet::new());
        let mut pending: Vec<_> = (0..nodes.len()).rev().map(|at| (at, false)).collect();
        while let Some((at, is_ready)) = pending.pop() {
            if is_ready {
                placed.insert(at);
                order.push(at);
            } else if started.insert(at) {
                pending.push((at, true));
                let used = nodes[at].early_names().rev().filter_map(|name| variables.get(name));
                pending.extend(used.map(|at| (*at, false)));
            } else if !placed.contains(&at) {
                self.gaps.circular.insert(nodes[at].id);
            }
        }
        order
    }
}
