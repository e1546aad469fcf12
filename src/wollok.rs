//! Translates a course written in Wollok: its source to ours, and its tests to transcripts.
//!
//! `tokens` and `parser` make a `tree` of each file. `project` and `survey` find what its names
//! mean and what its values may be. The rest is a `Writer`, which marks what it cannot say.

mod code;
mod definitions;
mod expressions;
mod library;
mod messages;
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

use project::{Global, Project, Unit, relative};
use survey::Survey;
use tree::{Form, Id, Node, Send};
pub use writer::Mark;
use writer::{Gaps, Writer};

use crate::syntax;
use crate::text::{Cause, Problem, Source, UniqueNames};

pub const EXTENSIONS: [&str; 3] = ["wlk", "wtest", "wpgm"];

/// What is left out takes with it whatever needs it to load, one step in each round of writing.
const MAX_ROUNDS: usize = 10;

const DOMAIN_EXCEPTION: &str = "// Los errores que Wollok lanza con self.error(…).\n\
                                class DomainException inherits Exception {}";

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
    for (folder, units) in projects(&units) {
        translation.add(folder, units, &mut next_id);
    }
    // Our parser refuses a little that Wollok's takes, such as a repeated parameter.
    for (path, text) in
        translation.files.iter().filter(|it| it.0.extension() == Some("rhai".as_ref()))
    {
        let script = Source::new(&path.display().to_string(), text, Path::new(""));
        translation.refused.extend(syntax::parse(&script).err());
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
    fn add(&mut self, folder: &Path, units: Vec<&Unit>, next_id: &mut Id) {
        let users = users_of_domain_exception(&Project::new(units.clone()));
        let file = parser::parse(DOMAIN_EXCEPTION, next_id).ok().filter(|_| !users.is_empty());
        let path = folder.join("DomainException.wlk");
        let lent = file.map(|file| Unit { path, text: DOMAIN_EXCEPTION, file });
        let mut project = Project::new(units.iter().copied().chain(&lent).collect());
        users.iter().for_each(|user| project.lend(units.len(), *user));
        project.rename_clashes();
        project.find_what_is_needed_too_soon();
        let survey = Survey::of(&project);
        let mut gaps = Gaps::default();
        let size = |gaps: &Gaps| gaps.left_out.len() + gaps.messages.len();
        for round in 1..=MAX_ROUNDS {
            let (before, written) = (size(&gaps), write(&project, &survey, &mut gaps));
            if size(&gaps) == before || round == MAX_ROUNDS {
                self.files.extend(written.files);
                return self.marks.extend(written.marks);
            }
        }
    }
}

/// A `DomainException` can be a plain `Error`, except in a program that tells the two apart.
fn users_of_domain_exception(project: &Project) -> HashSet<usize> {
    let files = |test: fn(&Node) -> bool| -> HashSet<usize> {
        (0..project.units.len()).filter(|at| project.units[*at].nodes().any(test)).collect()
    };
    let (tellers, users) = (files(tells_errors_apart), files(uses_domain_exception));
    let programs =
        (0..project.units.len()).filter(|_| !tellers.is_empty()).map(|at| project.loaded_by(at));
    let loaded = programs.filter(|files| files.iter().any(|it| tellers.contains(it))).flatten();
    loaded.filter(|it| users.contains(it)).collect()
}

fn tells_errors_apart(node: &Node) -> bool {
    match &node.form {
        Form::Catch(_, Some(class), _) => class.name() == Some("DomainException"),
        Form::Send(Send {
            name: "throwsExceptionWithType" | "throwsExceptionLike",
            arguments,
            ..
        }) => {
            matches!(arguments.first().and_then(Node::name), Some("DomainException" | "Exception"))
        }
        _ => false,
    }
}

fn uses_domain_exception(node: &Node) -> bool {
    node.name() == Some("DomainException")
        || matches!(node.form, Form::Send(Send { name: "error", .. }))
}

fn write<'a>(project: &'a Project<'a>, survey: &'a Survey<'a>, gaps: &mut Gaps) -> Translation {
    let (mut written, mut names) = (Translation::default(), UniqueNames::default());
    let mut free = |folder: &Path, stem: &str, extension: &str| {
        let wanted = folder.join(format!("{stem}.{extension}")).display().to_string();
        let repeated = names.claim(&wanted).replace(&wanted, "");
        folder.join(format!("{stem}{repeated}.{extension}"))
    };
    // What is imported goes first, so that it keeps its name.
    let mut order: Vec<usize> = (0..project.units.len()).collect();
    order.sort_by_key(|at| !project.units[*at].is("wlk"));
    for at in order {
        let (unit, mut writer) = (project.units[at], Writer::new(project, survey, at, gaps));
        let transcripts = if unit.is("wtest") { writer.transcripts() } else { Vec::new() };
        if !unit.is("wtest") {
            let path = free(unit.folder(), &unit.stem(), "rhai");
            let path = if unit.is("wlk") { unit.path.with_extension("rhai") } else { path };
            written.files.push((path, writer.script()));
        }
        written.marks.extend(writer.marks);
        if transcripts.is_empty() {
            continue;
        }
        let (folder, files) = program_of(project, at);
        let program = match files[..] {
            [only] if project.units[only].folder() == folder => {
                project.units[only].path.with_extension("rhai")
            }
            _ => {
                let path = free(folder, &format!("{}-programa", unit.stem()), "rhai");
                written.files.push((path.clone(), gathering(project, folder, &files)));
                path
            }
        };
        let options = format!("<!-- pepita --solucion {} -->", relative(unit.folder(), &program));
        for (number, transcript) in (1..).zip(&transcripts) {
            let stem = if transcripts.len() == 1 {
                unit.stem()
            } else {
                format!("{}-{number}", unit.stem())
            };
            written
                .files
                .push((free(unit.folder(), &stem, "md"), format!("{options}\n\n{transcript}")));
        }
    }
    written
}

/// The folder that holds all that a test loads, since a solution imports nothing outside its own,
/// and the files to load, in order. One is enough if it imports the others.
fn program_of<'a>(project: &Project<'a>, test: usize) -> (&'a Path, Vec<usize>) {
    let (needs, loaded) = (&project.needs[test], &project.loaded_by(test)[1..]);
    let folder =
        project.folder_of(if loaded.is_empty() { std::slice::from_ref(&test) } else { loaded });
    let items = loaded.iter().flat_map(|&unit| {
        project.units[unit].file.items.iter().map(move |node| Global { unit, node })
    });
    let mut files: Vec<usize> = items.filter_map(|item| project.must_load_first(item)).collect();
    let candidates = if files.is_empty() { &needs[..] } else { &files[..1] };
    if let Some(whole) = candidates.iter().find(|it| project.loaded_by(**it).len() == loaded.len())
    {
        return (folder, vec![*whole]);
    }
    let mut seen = HashSet::new();
    files.extend(needs);
    files.retain(|file| seen.insert(*file));
    (folder, files)
}

/// A script in `folder` that loads these files.
fn gathering(project: &Project, folder: &Path, files: &[usize]) -> String {
    let import = |at: &usize| {
        let file = relative(folder, &project.units[*at].path.with_extension(""));
        format!("import {}\n", code::quoted(&file))
    };
    match files {
        [] => "// Estas pruebas no importan ningún archivo.\n()\n".to_owned(),
        _ => files.iter().map(import).collect(),
    }
}
