//! The program to load at a prompt, which is the one that the verdict is about.

use anyhow::{Result, bail};

use super::programs::{candidates, with_set_up};
use super::scripts::Scripts;
use super::{Doubt, Needs, Project};
use crate::session::Setup;
use crate::transcript::Rigour;

impl Project<'_> {
    /// What its first statement needs. With no cases, that is nothing.
    pub fn needs(&self, base: &Setup) -> Needs {
        let Some((statement, _)) = self.assignment.parts().next() else { return Needs::default() };
        let mut needs = Needs::of(statement, base);
        needs.note_copies(self.assignment, &self.work.files, &*base.host);
        needs
    }

    /// Its scripts, in loading order. The cases are run only if there is a choice to make. With no
    /// cases, or no script that they need, it has all the scripts.
    pub fn program(&self, base: &Setup) -> Result<Vec<String>> {
        let (has_cases, mut needs) = (!self.assignment.cases.is_empty(), self.needs(base));
        let Ok(scripts) = Scripts::read(&self.work, &needs) else { return Ok(Vec::new()) };
        let found = if has_cases { candidates(&scripts, &needs)? } else { Vec::new() };
        match &found[..] {
            [] => {
                needs.names.clear();
                let mut all = Vec::new();
                for script in candidates(&scripts, &needs)?.into_iter().flat_map(|it| it.program) {
                    if !scripts.reached(&all).contains(&script) {
                        all.push(script);
                    }
                }
                Ok(scripts.names(&all))
            }
            [only] if with_set_up(&scripts, &needs, &only.program).is_empty() => {
                Ok(scripts.names(&only.program))
            }
            [first, ..] => {
                let verdict = self.verdict(base, Rigour::Checking);
                match (verdict.doubt, verdict.programs.into_iter().next()) {
                    (Some(Doubt::Versions(_)), _) => bail!(verdict.why_unmarked),
                    (_, program) => Ok(program.unwrap_or_else(|| scripts.names(&first.program))),
                }
            }
        }
    }
}
