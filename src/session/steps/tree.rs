//! The record as a tree, for a terminal.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use super::record::{Record, What};
use super::wording::Wording;
use crate::runtime::World;
use crate::text::table::{Cell, aligned};
use crate::text::{Style, Text, counted};

const MAX_LINES: usize = 200;
const MAX_DEPTH: usize = 12;
/// Of more steps than this that are alike, in one call, only the first few and the last are shown.
const MAX_ALIKE: usize = 6;
const FIRST_FEW: usize = 3;

pub fn draw(record: &mut Record, world: &World) -> Text {
    let mut tree = Tree { wording: Wording { record, world }, rows: Vec::new(), is_cut: false };
    let branches = tree.branches(None, 0);
    tree.add_rows(branches, "", 0);
    let mut notes = tree.wording.notes();
    if tree.is_cut {
        notes.insert(0, format!("sigue, pero aquí se muestran hasta {MAX_LINES} líneas"));
    } else if tree.rows.is_empty() {
        notes.push("no se envió ningún mensaje a un objeto, y ninguno cambió".to_owned());
    }
    tree.rows.extend(notes.into_iter().map(|note| vec![(Style::Dim, format!("({note})"))]));
    aligned(&tree.rows)
}

struct Tree<'a> {
    wording: Wording<'a>,
    rows: Vec<Vec<Cell>>,
    is_cut: bool,
}

/// What steps that are alike share: their kind and, for a call, its name.
type Likeness = (Discriminant<What>, Option<String>);

enum Branch {
    Call(usize),
    Text(Style, String),
}

impl Tree<'_> {
    fn add_rows(&mut self, branches: Vec<Branch>, indent: &str, depth: usize) {
        let count = branches.len();
        for (index, branch) in branches.into_iter().enumerate() {
            self.is_cut |= self.rows.len() >= MAX_LINES;
            if self.is_cut {
                return;
            }
            let (twig, below) = match depth {
                0 => ("", ""),
                _ if index + 1 == count => ("└─ ", "   "),
                _ => ("├─ ", "│  "),
            };
            match branch {
                Branch::Text(style, text) => {
                    self.rows.push(vec![(style, format!("{indent}{twig}{text}"))]);
                }
                Branch::Call(call) => {
                    let mut inner = self.branches(Some(call), depth + 1);
                    let mut text = format!("{indent}{twig}{}", self.wording.lines(call).concat());
                    // An answer that is all there is to say goes beside its message.
                    if let [Branch::Text(Style::Good, answer)] = &inner[..] {
                        text = format!("{text} {answer}");
                        inner.clear();
                    }
                    let search = self.wording.search(call).map(|it| (Style::Dim, it.told()));
                    self.rows.push([(Style::Plain, text)].into_iter().chain(search).collect());
                    self.add_rows(inner, &format!("{indent}{below}"), depth + 1);
                }
            }
        }
    }

    /// What happens right inside a call, or outside all of them.
    fn branches(&mut self, call: Option<usize>, depth: usize) -> Vec<Branch> {
        let steps = self.steps_in(call);
        let mut totals: HashMap<&Likeness, usize> = HashMap::new();
        steps.iter().for_each(|(_, kind)| *totals.entry(kind).or_default() += 1);
        let (mut seen, mut branches, mut folded) = (HashMap::new(), Vec::new(), 0);
        for (position, kind) in &steps {
            let turn: &mut usize = seen.entry(kind).or_default();
            *turn += 1;
            let total = totals[kind];
            let is_repetition = total > MAX_ALIKE && (FIRST_FEW + 1..total).contains(turn);
            let is_call = self.wording.record.call(*position).is_some();
            if is_repetition || is_call && depth > MAX_DEPTH || branches.len() > MAX_LINES {
                folded += self.wording.record.end_of(*position) + 1 - position;
                continue;
            }
            branches.extend(fold(std::mem::take(&mut folded)));
            let style = match self.wording.record.steps[*position].what {
                What::Call(_) => {
                    branches.push(Branch::Call(*position));
                    continue;
                }
                What::End(Some(_)) => Style::Good,
                What::End(None) | What::Throw(_) => Style::Bad,
                _ => Style::Name,
            };
            let lines = self.wording.lines(*position);
            branches.extend(lines.into_iter().map(|line| Branch::Text(style, line)));
        }
        branches.extend(fold(folded));
        branches
    }

    fn steps_in(&self, call: Option<usize>) -> Vec<(usize, Likeness)> {
        let record = &*self.wording.record;
        let (mut found, mut next) = (Vec::new(), call.map_or(0, |call| call + 1));
        while let Some(step) = record.steps.get(next).filter(|step| step.inside == call) {
            let name = record.call(next).map(|inner| inner.code.name().to_owned());
            found.push((next, (discriminant(&step.what), name)));
            next = record.end_of(next) + 1;
        }
        found.retain(|(position, _)| !matches!(record.steps[*position].what, What::Line(..)));
        found
    }
}

fn fold(steps: usize) -> Option<Branch> {
    (steps > 0).then(|| Branch::Text(Style::Dim, format!("⋮ {} más", counted(steps, "paso"))))
}
