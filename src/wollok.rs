//! Translates a course written in Wollok: its source to ours, and its tests to transcripts.
//!
//! `tokens` and `parser` make a `tree` of each file. `project` and `survey` find what its names
//! mean, and `inference` what its values may be. The rest is a `Writer`, which marks what it cannot
//! say.

mod code;
mod definitions;
mod expressions;
mod inference;
mod library;
mod messages;
mod objections;
mod parser;
mod project;
mod statements;
mod survey;
mod tokens;
mod transcripts;
mod tree;
mod writer;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use inference::Inference;
use project::{Project, Unit, relative};
use survey::Survey;
pub use writer::Mark;
use writer::{Gaps, Writer};

use crate::syntax;
use crate::text::{Cause, Problem, Source, UniqueNames};

pub const ENDINGS: [&str; 3] = [".wlk", ".wtest", ".wpgm"];

/// What is left out takes with it whatever needs it to load, one step in each round of writing.
const MAX_ROUNDS: usize = 10;

#[derive(Default)]
pub struct Translation {
    /// By their paths from the destination.
    pub files: Vec<(PathBuf, String)>,
    pub marks: Vec<Mark>,
    /// One for each file that does not parse.
    pub problems: Vec<Problem>,
    /// One for each script that was written, and does not parse here.
    pub refused: Vec<Problem>,
}

/// Each source comes with its path from the course's folder.
pub fn translate(sources: &[(PathBuf, Rc<Source>)]) -> Translation {
    let (mut translation, mut units, mut next_id) = (Translation::default(), Vec::new(), 0);
    for (path, source) in sources {
        match parser::parse(&source.text, &mut next_id) {
            Ok(file) => units.push(Unit { path: path.clone(), text: &source.text, file }),
            Err(error) => {
                let problem = Problem::new(error.message).caused_by(Cause::Syntax);
                translation.problems.push(problem.at(source.place(error.span)));
            }
        }
    }
    for units in projects(&units).into_values() {
        translation.add(Project::new(units));
    }
    // Our parser refuses a little that Wollok's takes, such as a repeated parameter.
    for (path, text) in &translation.files {
        if path.extension() == Some("rhai".as_ref()) {
            let script = Source::new(&path.display().to_string(), text, Path::new(""));
            translation.refused.extend(syntax::parse(&script).err());
        }
    }
    translation.marks.sort();
    translation.marks.dedup();
    translation
}

/// A course may hold many projects. Each is a folder that no import enters or leaves.
fn projects<'a>(units: &'a [Unit<'a>]) -> BTreeMap<&'a Path, Vec<&'a Unit<'a>>> {
    let course = Project::new(units.iter().collect());
    let around = |at: usize| course.folder_of(&[&[at], &course.needs[at][..]].concat());
    let folders: HashSet<&Path> = (0..units.len()).map(around).collect();
    let mut projects = BTreeMap::<_, Vec<_>>::new();
    for unit in units {
        let outermost = unit.folder().ancestors().filter(|it| folders.contains(it)).last();
        projects.entry(outermost.unwrap_or(unit.folder())).or_default().push(unit);
    }
    projects
}

impl Translation {
    fn add(&mut self, mut project: Project) {
        project.rename_clashes();
        project.find_what_is_needed_too_soon();
        let (survey, mut gaps) = (Survey::of(&project), Gaps::default());
        let kinds = Inference::new(&project, &survey);
        let size = |gaps: &Gaps| gaps.left_out.len() + gaps.messages.len();
        for round in 1..=MAX_ROUNDS {
            let (before, written) = (size(&gaps), write(&project, &survey, &kinds, &mut gaps));
            if size(&gaps) == before || round == MAX_ROUNDS {
                self.files.extend(written.files);
                return self.marks.extend(written.marks);
            }
        }
    }
}

fn write<'a>(
    project: &'a Project<'a>,
    survey: &'a Survey<'a>,
    kinds: &'a Inference<'a>,
    gaps: &mut Gaps,
) -> Translation {
    let (mut written, mut names) = (Translation::default(), UniqueNames::default());
    let mut add = |stem: PathBuf, extension: &str, text: String| {
        let wanted = format!("{}.{extension}", stem.display());
        let repeated = names.claim(&wanted).replace(&wanted, "");
        let path = PathBuf::from(format!("{}{repeated}.{extension}", stem.display()));
        written.files.push((path.clone(), text));
        path
    };
    // What is imported goes first, so that it keeps its name.
    let mut order: Vec<usize> = (0..project.units.len()).collect();
    order.sort_by_key(|at| !project.units[*at].is("wlk"));
    for at in order {
        let (unit, mut writer) = (project.units[at], Writer::new(project, survey, kinds, at, gaps));
        if !unit.is("wtest") {
            add(unit.path.with_extension(""), "rhai", writer.script());
        } else if let transcripts @ [_, ..] = &writer.transcripts()[..] {
            let program = program_of(project, at, |stem, text| add(stem, "rhai", text));
            let program = relative(unit.folder(), &program);
            for (number, transcript) in (1..).zip(transcripts) {
                let suffix = if transcripts.len() > 1 { format!("-{number}") } else { "".into() };
                let text = format!("<!-- pepita --solucion {program} -->\n\n{transcript}");
                add(unit.folder().join(unit.stem() + suffix.as_str()), "md", text);
            }
        }
        written.marks.extend(writer.marks);
    }
    written
}

/// The script that loads all that a test needs: one that it imports, or else a new one. That one
/// goes in a folder that holds them all, since a solution imports nothing outside its own.
fn program_of(
    project: &Project,
    test: usize,
    add: impl FnOnce(PathBuf, String) -> PathBuf,
) -> PathBuf {
    let (unit, needs) = (project.units[test], &project.needs[test]);
    let loaded = &project.loaded_by(test)[1..];
    let folder = if loaded.is_empty() { unit.folder() } else { project.folder_of(loaded) };
    let stem = folder.join(unit.stem() + "-programa");
    match needs.iter().find(|it| project.loaded_by(**it).len() == loaded.len()) {
        Some(&it) if project.units[it].folder() == folder => {
            project.units[it].path.with_extension("rhai")
        }
        _ if needs.is_empty() => add(stem, "// Estas pruebas no importan nada.\n()\n".to_owned()),
        _ => add(stem, project.imports(folder, needs)),
    }
}
