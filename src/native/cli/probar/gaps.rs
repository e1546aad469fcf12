//! `pepita probar --huecos`.

use anyhow::Result;

use crate::host::interrupt;
use crate::native::console;
use crate::native::system::System;
use crate::project::class::Student;
use crate::project::{Assignment, Project};
use crate::text::{Style, Text, counted};

/// Answers whether the cases notice every change.
pub fn search(assignment: &Assignment, student: &Student) -> Result<bool> {
    let mut search = Project { assignment, work: student.read("") }.gaps(&System::setup())?;
    let bar = console::progress(search.total as u64, "cambios");
    while !interrupt::requested() && search.advance() {
        bar.inc(1);
    }
    bar.finish_and_clear();
    let was_cut = interrupt::requested();
    if !search.found.is_empty() {
        console::note_failure();
    }
    search.found.iter().for_each(|gap| console::explain(&gap.report()));
    let among = format!("entre {} en {}", counted(search.total, "cambio"), student.name);
    console::explain(&match search.found.len() {
        _ if was_cut => Text::styled(Style::Bad, "la búsqueda se interrumpió"),
        0 => Text::styled(Style::Good, format!("ningún hueco, {among}")),
        found => Text::styled(Style::Bad, format!("{}, {among}", counted(found, "hueco"))),
    });
    Ok(search.found.is_empty() && !was_cut)
}
