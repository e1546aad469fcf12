//! What a teacher asks for: one statement or several, whose weights add up.

use crate::text::{UniqueNames, loosely};
use crate::transcript::{Case, Failure, HandPart, Statement};

pub struct Assignment {
    pub statements: Vec<Statement>,
    /// Those to run. Their names do not repeat, as each heads a column of marks.
    pub cases: Vec<Case>,
    pub by_hand: Vec<HandPart>,
}

impl Assignment {
    /// With a filter it has only the cases whose name has that text, and no part marked by hand.
    pub fn new(statements: Vec<Statement>, filter: Option<&str>) -> Self {
        let mut names = UniqueNames::default();
        let mut cases: Vec<Case> = statements.iter().flat_map(|it| it.cases.clone()).collect();
        let mut by_hand: Vec<HandPart> =
            statements.iter().flat_map(|it| it.by_hand.clone()).collect();
        cases.iter_mut().for_each(|case| case.name = names.claim(&case.name));
        by_hand.iter_mut().for_each(|part| part.name = names.claim(&part.name));
        if let Some(wanted) = filter.map(loosely) {
            cases.retain(|case| loosely(&case.name).contains(&wanted));
            by_hand.clear();
        }
        Self { statements, cases, by_hand }
    }

    /// Each statement that has cases to run, with those cases.
    pub fn parts(&self) -> impl Iterator<Item = (&Statement, &[Case])> {
        self.cases.chunk_by(|a, b| a.file == b.file).filter_map(|cases| {
            Some((self.statements.iter().find(|it| it.file() == cases[0].file)?, cases))
        })
    }
}

pub fn share(cases: &[Case], failures: &[Vec<Failure>]) -> f64 {
    let results = cases.iter().zip(failures).map(|(case, it)| (case.weight, it.is_empty()));
    weighted_share(&results.collect::<Vec<_>>())
}

/// From 0 to 1: how much of the weight the passing cases have. If none has any, all count alike.
pub fn weighted_share(results: &[(f64, bool)]) -> f64 {
    let is_weighted = results.iter().any(|(weight, _)| *weight > 0.0);
    let (mut earned, mut total) = (0.0, 0.0);
    for &(weight, passes) in results {
        let weight = if is_weighted { weight } else { 1.0 };
        earned += if passes { weight } else { 0.0 };
        total += weight;
    }
    // Sums of different cases that weigh the same have to come out equal.
    (1e9 * earned / total).round() / 1e9
}
