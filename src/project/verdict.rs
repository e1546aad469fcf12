//! What a project comes to: each case, the mark, and what was left out.

use serde::{Deserialize, Serialize};

use super::assignment::{Assignment, share};
use super::marks::{Mark, Typed, rounded};
use crate::host::delivery::plain_name;
use crate::text::values::split_comment;
use crate::text::{Problem, listed, title};
use crate::transcript::{Case, Entry, Failure, Reported, Slip};

#[derive(Default, Serialize, Deserialize)]
pub struct Verdict {
    pub name: String,
    /// The failures of each case. With a doubt, every case fails with it.
    pub cases: Vec<Vec<Failure>>,
    pub doubt: Option<Doubt>,
    /// That doubt, in words.
    pub(super) why_unmarked: String,
    /// For each statement, the scripts that were loaded, in order.
    pub programs: Vec<Vec<String>>,
    /// The scripts that are in none of them.
    pub unused: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// The student's own tests. They are not among the cases, and weigh nothing.
    pub tests: Vec<Tested>,
    /// For whoever writes the feedback to fill in.
    pub advice: Vec<String>,
    pub typed: Typed,
}

/// One of the student's tests, or a file of them that cannot be read.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tested {
    pub file: String,
    /// Its heading's, counted from 1.
    pub line: usize,
    pub name: String,
    /// Where it failed and how, as it is shown.
    pub failure: Option<String>,
}

/// Why there is no mark. Each number is a share of one statement's cases, from 0 to 1.
#[derive(Serialize, Deserialize)]
pub enum Doubt {
    /// There is nothing to grade, for this reason.
    Unreadable(String),
    /// A file that cannot be read may hold better work than the rest.
    Partly { why: String, rest: f64 },
    /// Each program that the scripts may make up, and what it earns.
    Versions(Vec<(String, f64)>),
    /// It does better if it is cut at this line. The lines above may be set-up, or hide a mistake.
    Patch { line: String, whole: f64, cut: f64 },
}

/// A top-level line that the program was graded without.
#[derive(Serialize, Deserialize)]
pub struct Skipped {
    pub place: String,
    pub code: String,
    pub error: Option<Reported>,
}

impl From<anyhow::Error> for Doubt {
    fn from(why: anyhow::Error) -> Self {
        Self::Unreadable(why.to_string())
    }
}

impl Doubt {
    /// `cases` are those of the statement that it is about. If there are others, its figures are
    /// points of that statement, and no mark.
    pub(super) fn explained(&self, assignment: &Assignment, cases: &[Case]) -> String {
        let is_partial = cases.len() < assignment.cases.len();
        let most = rounded(cases.iter().map(|case| case.weight).sum());
        let earns = |share: f64| match Mark::of(assignment, Some(share), &Typed::new()) {
            _ if is_partial => format!("lleva {} de {most} puntos", rounded(share * most)),
            Mark::Pending { points, out_of, .. } => format!("lleva {points} de {out_of} puntos"),
            mark => format!("tendría {}", mark.value().unwrap_or_default()),
        };
        let words = match self {
            Self::Unreadable(why) => return why.clone(),
            Self::Partly { why, rest } => format!("{why}; lo demás {}", earns(*rest)),
            Self::Versions(all) => {
                let each = all.iter().map(|(scripts, it)| format!("{scripts} {}", earns(*it)));
                format!("no se sabe cuál vale: {}", listed(&Vec::from_iter(each)))
            }
            Self::Patch { line, whole, cut } => format!(
                "no se sabe qué líneas sueltas son pruebas: lo mejor entre todas y ninguna {}, y \
                 sin las que hay desde {line} {}",
                earns(*whole),
                earns(*cut)
            ),
        };
        let by_hand: Vec<&String> = assignment.by_hand.iter().map(|part| &part.name).collect();
        match cases {
            [first, ..] if is_partial => {
                format!("{words}, contando solo los casos de {}", plain_name(&first.file))
            }
            _ if by_hand.is_empty() => words,
            _ => format!("{words}, sin contar {}", listed(&by_hand)),
        }
    }
}

impl Verdict {
    pub(super) fn new(name: &str, cases: Vec<Vec<Failure>>) -> Self {
        Self { name: name.to_owned(), cases, ..Self::default() }
    }

    /// `about` are the cases that gave rise to the doubt.
    pub fn unmarked(name: &str, assignment: &Assignment, doubt: Doubt, about: &[Case]) -> Self {
        let why_unmarked = doubt.explained(assignment, about);
        let failure = Failure::of_whole_case(&Problem::new(why_unmarked.clone()));
        let cases = vec![vec![failure]; assignment.cases.len()];
        Self { doubt: Some(doubt), why_unmarked, ..Self::new(name, cases) }
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|failures| failures.is_empty()).count()
    }

    pub fn tests_passed(&self) -> usize {
        self.tests.iter().filter(|test| test.failure.is_none()).count()
    }

    /// Whether any case got to run.
    pub fn loads(&self) -> bool {
        self.cases.iter().any(|failures| failures.iter().all(|failure| failure.entry.is_some()))
    }

    /// How much of the cases' weight it earns, from 0 to 1.
    pub fn share(&self, cases: &[Case]) -> Option<f64> {
        (self.doubt.is_none() && !cases.is_empty()).then(|| share(cases, &self.cases))
    }

    pub fn mark(&self, assignment: &Assignment) -> Mark {
        Mark::of(assignment, self.share(&assignment.cases), &self.typed)
    }

    /// What a teacher should know before publishing the mark. It is empty for an ordinary one.
    pub fn reason(&self, assignment: &Assignment) -> String {
        self.mark(assignment).reason(&self.on_the_work(&assignment.cases))
    }

    /// The part of the reason that does not depend on what the teacher types.
    pub fn on_the_work(&self, cases: &[Case]) -> String {
        if self.doubt.is_some() {
            return self.why_unmarked.clone();
        }
        let mut remarks = self.left_out();
        if self.passed() == 0 {
            remarks.splice(..0, self.first_failure(cases));
        }
        remarks.join("; ")
    }

    /// A remark on the lines that were left out, and another on the scripts.
    pub fn left_out(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if !self.skipped.is_empty() {
            let places = first_few(self.skipped.iter().map(|line| &*line.place).collect(), "otras");
            remarks.push(format!("se corrigió sin las líneas sueltas de {places}"));
        }
        // It may come from set-up that is broken, and then it is what the student has to fix.
        if let Some(error) = self.skipped.iter().find_map(|line| line.error.as_ref())
            && self.passed() < self.cases.len()
        {
            remarks.push(format!("con ellas: {}", error.summary));
        }
        if !self.unused.is_empty() && self.programs.iter().any(|scripts| !scripts.is_empty()) {
            let scripts = first_few(self.unused.iter().map(String::as_str).collect(), "otros");
            remarks.push(format!("no se usó {scripts}"));
        }
        remarks
    }

    /// On one line.
    pub fn first_failure(&self, cases: &[Case]) -> Option<String> {
        let mut results = cases.iter().zip(&self.cases);
        let (case, failure) =
            results.find_map(|(case, failures)| Some((case, failures.first()?)))?;
        let entry = failure.entry_in(case);
        let code = entry.map(|entry| title(&entry.code)).unwrap_or_default();
        Some(match (&failure.error, failure.slip, entry) {
            (Some(error), ..) if entry.is_some_and(Entry::expects_error) => {
                format!("no es el error esperado: {}", error.summary)
            }
            (Some(error), ..) => error.summary.clone(),
            (_, Some(Slip::OnlyPrinted), _) => format!("{code} imprime en vez de responder"),
            (_, Some(Slip::OtherObject), Some(entry)) => {
                format!("{code}: {}", both(entry, failure))
            }
            _ => format!("{code} no da lo esperado"),
        })
    }
}

/// `esperaba lola, respondió tito`.
pub(super) fn both(entry: &Entry, failure: &Failure) -> String {
    let expected = entry.expected.iter().find(|line| !line.starts_with("//"));
    let [expected, actual] =
        [expected, failure.actual.last()].map(|it| title(it.map_or("", |it| split_comment(it).0)));
    format!("esperaba {expected}, respondió {actual}")
}

fn first_few<'a>(mut items: Vec<&'a str>, others: &'a str) -> String {
    items.dedup();
    if items.len() > 3 {
        items.splice(2.., [others]);
    }
    listed(&items)
}
