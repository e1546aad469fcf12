//! A student's results, and the mark that they come to.

use serde::{Deserialize, Serialize};

use super::checking::{Failure, Reported};
use super::statement::{Case, Entry};
use crate::text::{Problem, listed, title};

#[derive(Serialize, Deserialize)]
pub struct Graded {
    pub name: String,
    /// The failures of each case.
    pub cases: Vec<Vec<Failure>>,
    pub note: Option<Note>,
    /// The statements that were left out as trials, each as its place and its first line.
    pub trials: Vec<(String, String)>,
    /// An error that went away with them.
    pub error_with_trials: Option<Reported>,
    /// For whoever writes the feedback to fill in.
    pub advice: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// It could not be graded, and each case's failure says why.
    NoMark,
    /// It did better without the statements that the student wrote to try it out.
    WithoutTrials,
}

impl Graded {
    pub(super) fn new(name: &str, cases: Vec<Vec<Failure>>) -> Self {
        Self {
            name: name.to_owned(),
            cases,
            note: None,
            trials: Vec::new(),
            error_with_trials: None,
            advice: Vec::new(),
        }
    }

    pub fn unmarked(name: &str, cases: &[Case], why: &str) -> Self {
        let failure = Failure::of_whole_case(&Problem::new(why));
        let cases = vec![vec![failure]; cases.len()];
        Self { note: Some(Note::NoMark), ..Self::new(name, cases) }
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|failures| failures.is_empty()).count()
    }

    /// Whether any case got to run.
    pub fn loads(&self) -> bool {
        self.cases.iter().any(|failures| failures.iter().all(|failure| failure.entry.is_some()))
    }

    /// From 0 to 10 by weight, with two decimals.
    pub fn mark(&self, cases: &[Case]) -> Option<f64> {
        let is_weighted = cases.iter().any(|case| case.weight > 0.0);
        let (mut earned, mut total) = (0.0, 0.0);
        for (case, failures) in cases.iter().zip(&self.cases) {
            let weight = if is_weighted { case.weight } else { 1.0 };
            earned += if failures.is_empty() { weight } else { 0.0 };
            total += weight;
        }
        (self.note != Some(Note::NoMark)).then(|| (1000.0 * earned / total).round() / 100.0)
    }

    /// What a teacher should know before publishing the mark. It is empty for an ordinary one.
    pub fn reason(&self, cases: &[Case]) -> String {
        match self.note {
            Some(Note::WithoutTrials) => {
                let mut places: Vec<&str> = self.trials.iter().map(|(at, _)| &**at).collect();
                places.dedup();
                if places.len() > 3 {
                    places.splice(2.., ["otras"]);
                }
                let error = self.error_with_trials.as_ref().filter(|_| self.passed() < cases.len());
                let error = error.map(|error| format!("; con ellas: {}", error.summary));
                format!(
                    "se corrigió sin las pruebas sueltas de {}{}",
                    listed(&places),
                    error.unwrap_or_default()
                )
            }
            _ if self.passed() == 0 => self.first_failure(cases).unwrap_or_default(),
            _ => String::new(),
        }
    }

    /// On one line.
    pub fn first_failure(&self, cases: &[Case]) -> Option<String> {
        let mut results = cases.iter().zip(&self.cases);
        let (case, failure) =
            results.find_map(|(case, failures)| Some((case, failures.first()?)))?;
        let entry = failure.entry_in(case);
        let code = entry.map(|entry| title(&entry.code));
        Some(match (&failure.error, code.unwrap_or_default()) {
            (Some(error), _) if entry.is_some_and(Entry::expects_error) => {
                format!("no es el error esperado: {}", error.summary)
            }
            (Some(error), _) => error.summary.clone(),
            (None, code) if failure.only_printed => format!("{code} imprime en vez de responder"),
            (None, code) => format!("{code} no da lo esperado"),
        })
    }
}
