//! What was tried at the prompt, as a test.

use anyhow::{Context, Result, bail, ensure};

use super::feedback::mismatch;
use super::own_tests::confined;
use crate::session::Setup;
use crate::text::{one_line, prompted};
use crate::transcript::{Case, Options, Rigour, Statement, check, update};

/// The entries are played again as a test would be, so the case passes as it is written.
pub fn written(
    name: &str,
    entries: &[String],
    preparation: &Case,
    setup: &Setup,
) -> Result<String> {
    let entries: Vec<&str> =
        entries.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).collect();
    ensure!(!name.trim().is_empty(), "falta el nombre de la prueba");
    let heading = format!("## {}\n\n```\n", one_line(name.trim()));
    let with_answers = |entries: &[&str]| -> Result<String> {
        let prompts: String = entries.iter().map(|code| prompted(code) + "\n").collect();
        let text = format!("{heading}{prompts}```\n");
        let cases = Statement::read("pruebas.md".as_ref(), &text, Options::default())?.cases;
        let case = cases.first().context("una prueba no puede llamarse Preparación")?;
        let failures = check(case, confined(setup, case), Rigour::Updating);
        let updated = update(&text, failures.iter().map(|failure| (case, failure)))?;
        if let Some((_, failure, _)) = updated.refused.first() {
            bail!("este error no sirve como respuesta\n{}", mismatch(case, failure));
        }
        Ok(updated.text)
    };
    ensure!(!entries.is_empty(), "todavía no hay entradas para hacer una prueba");
    let before = preparation.entries.iter().map(|entry| &*entry.code);
    let prepared = with_answers(&before.chain(entries.clone()).collect::<Vec<_>>())?;
    match with_answers(&entries) {
        Ok(alone) if prepared.ends_with(&alone[heading.len()..]) => Ok(alone),
        _ => Ok(prepared),
    }
}
