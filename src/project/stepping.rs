//! A case with the world that it is checked in, for going through it step by step.

use anyhow::{Context, Result};

use super::own_tests::{OwnTests, confined};
use super::part::with_no_work;
use super::{Assignment, Project};
use crate::session::Setup;
use crate::transcript::{Case, Rigour, check};

impl Assignment {
    /// The case at this place, when there is no student's work.
    pub fn on_builtin_objects_at(&self, base: &Setup, place: usize) -> Result<(Case, Setup)> {
        let case = self.cases.get(place).context("ese caso ya no está")?;
        Ok((case.clone(), with_no_work(case, base)))
    }
}

impl Project<'_> {
    /// The one at this place among the assignment's.
    pub fn case_at(&self, base: &Setup, place: usize) -> Result<(Case, Setup)> {
        let parts = self.parts(&OwnTests::find(self.assignment, &self.work), base)?;
        let mut all = parts.iter().flat_map(|part| part.cases.iter().map(move |it| (it, part)));
        let (case, part) = all.nth(place).context("ese caso ya no está")?;
        Ok((case.clone(), part.for_cases.clone()))
    }

    /// The one at this place among a verdict's tests, in a world where it passes if there is one.
    pub fn test_at(&self, base: &Setup, place: usize) -> Result<(Case, Setup)> {
        let tests = OwnTests::find(self.assignment, &self.work);
        let test = tests.cases.get(place).context("esa prueba ya no está, o no se puede leer")?;
        let parts = self.parts(&tests, base)?;
        let mut worlds = parts.iter().map(|part| confined(&part.for_tests, test));
        let passing =
            worlds.clone().find(|it| check(test, it.clone(), Rigour::Checking).is_empty());
        Ok((test.clone(), passing.or_else(|| worlds.next()).context("no hay ningún enunciado")?))
    }
}
