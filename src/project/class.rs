//! The students in a folder or a zip, as Moodle, Blackboard or a teacher lays them out.
//!
//! This only sorts the files by student. Each one's are read when their turn comes, so a class of
//! any size fits in memory.

mod joining;

mod student;

mod names;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use joining::Joined;
pub use names::{Given, Moodle};
use names::{Platform, is_wrong_format, without_extension};
use student::MAX_ZIP_BYTES;
pub use student::{Student, Tests, in_memory, unpacked};

use super::download::Label;
use super::needs::Needs;
use super::stored::Stored;
use crate::host::delivery::{has_ending, is_script, is_transcript, plain_name};
use crate::text::{UniqueNames, alphabetical, listed_within, shorten};

/// How many folders and zips may wrap a class.
const MAX_WRAPPERS: usize = 20;
/// In characters.
const MAX_LISTED: usize = 1000;
const ONLINE_TEXT: &str = "entregó texto en línea en Moodle, y no un archivo .rhai";

#[derive(Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// A line on whatever has no row of its own.
    pub remarks: Vec<String>,
}

impl Class {
    /// Everybody in a folder or a zip. `needs` are those of each statement.
    pub fn add(&mut self, given: Stored, needs: &[Needs]) -> Result<()> {
        let given_name = given.name.clone();
        let Unwrapped { things, mut ignored, folder } = unwrapped(given, needs)?;
        let mut by_platform: BTreeMap<String, Student> = BTreeMap::new();
        let mut others = Vec::new();
        for (thing, label) in things.into_iter().flat_map(out_of_groups) {
            match Given::parse(&thing.name) {
                Some(given) => add_given(
                    by_platform.entry(given.full_name.clone()).or_default(),
                    given,
                    &thing,
                ),
                None => others.push((thing, label)),
            }
        }
        let (others, labels): (Vec<Stored>, Vec<Option<Label>>) = others.into_iter().unzip();
        let mut students: Vec<Student> = by_platform.into_values().collect();
        let mut taken = BTreeSet::new();
        let Joined { students: joined, has_rivals } = joining::join(&others, needs);
        let is_named =
            |name: &str| needs.iter().any(|it| it.file == Some(plain_name(name.as_ref())));
        let may_be_one_student = students.is_empty()
            && !joined.is_empty()
            && (!has_rivals || others.iter().any(|thing| is_named(&thing.name)));
        for (student, members) in joined {
            let parts: Vec<&str> = members[1..].iter().map(|&at| &*others[at].name).collect();
            if !parts.is_empty() {
                self.remarks.push(format!(
                    "La entrega {} incluye {}",
                    student.name,
                    listed_within(&parts, MAX_LISTED)
                ));
            }
            taken.extend(members);
            students.push(student);
        }
        let (mut documents, mut transcripts) = (Vec::new(), Vec::new());
        for (at, (thing, label)) in others.into_iter().zip(labels).enumerate() {
            if taken.contains(&at) {
                continue;
            } else if thing.is_folder() || thing.is_zip() {
                students.push(whole(thing, label));
            } else if is_wrong_format(&thing.name) {
                documents.push(thing);
            } else if is_transcript(&thing.name) {
                transcripts.push(thing);
            } else {
                ignored.push(thing.name);
            }
        }
        add_documents(&mut students, documents);
        // The name that the statement gives to everybody's file says nothing of whose this one is.
        if let [only] = &mut students[..]
            && is_named(&only.full_name)
        {
            only.name = folder;
            only.things.append(&mut transcripts);
        }
        for transcript in transcripts {
            match students.iter_mut().find(|it| it.name == without_extension(&transcript.name)) {
                Some(student) => student.things.push(transcript),
                None => ignored.push(transcript.name),
            }
        }
        if may_be_one_student && students.len() > 1 {
            self.remarks.push(format!(
                "{given_name} se leyó como un curso, con una persona en cada fila. Si es el trabajo \
                 de una sola, dale a --solucion su archivo principal, o pon esa carpeta o ese zip \
                 junto a las demás entregas"
            ));
        }
        if !ignored.is_empty() {
            self.remarks
                .push(format!("No se tomó como entrega: {}", listed_within(&ignored, MAX_LISTED)));
        }
        students.sort_by(|a, b| alphabetical(&a.name, &b.name));
        self.students.extend(students);
        Ok(())
    }

    /// A script that is the program, with what it imports from the `folder` that it is in.
    pub fn add_script(&mut self, script: Stored, folder: Stored, full_name: String) {
        let name = without_extension(&script.name).to_owned();
        let beside = if is_wrong_format(&script.name) { None } else { Some(folder) };
        self.students.push(Student {
            name,
            full_name,
            things: vec![script],
            beside,
            ..Student::default()
        });
    }

    /// Those that share a name go by their file's or by Moodle's number, and failing that are counted.
    pub fn tell_apart(&mut self) {
        self.join_repeated();
        let mut uses: HashMap<String, usize> = HashMap::new();
        self.students.iter().for_each(|it| *uses.entry(it.name.clone()).or_default() += 1);
        let mut taken = UniqueNames::default();
        for student in &mut self.students {
            let name = if uses[&student.name] > 1 { &student.full_name } else { &student.name };
            student.name = taken.claim(name);
        }
    }

    /// One whom Moodle names in two downloads is one student, with two versions.
    fn join_repeated(&mut self) {
        let (mut downloads, mut places) = (Vec::<Vec<Student>>::new(), HashMap::new());
        for student in std::mem::take(&mut self.students) {
            let mut place = downloads.len();
            if student.moodle.is_some() {
                place = *places.entry(student.full_name.clone()).or_insert(place);
            }
            downloads.resize_with(downloads.len().max(place + 1), Vec::new);
            downloads[place].push(student);
        }
        for mut all in downloads {
            if all.len() > 1 {
                let version = |(student, number): (&Student, usize)| {
                    Stored::folder(format!("descarga {number}"), student.things.clone())
                };
                all[0].things = all.iter().zip(1..).map(version).collect();
                if all.iter().any(|student| student.obstacle.is_none()) {
                    all[0].obstacle = None;
                }
            }
            self.students.push(all.swap_remove(0));
        }
    }
}

struct Unwrapped {
    things: Vec<Stored>,
    /// The names of the files on the way down that are nobody's work.
    ignored: Vec<String>,
    /// The name of the outermost folder inside what was given, or else of that itself.
    folder: String,
}

/// Goes down through the folders and zips that hold nothing but one more.
fn unwrapped(given: Stored, needs: &[Needs]) -> Result<Unwrapped> {
    let (mut things, mut ignored, mut folder) = (vec![given], Vec::new(), String::new());
    let is_teachers = |it: &Stored| needs.iter().any(|needs| needs.is_in_library(it.name.as_ref()));
    for depth in 0..MAX_WRAPPERS {
        ignored.extend(things.extract_if(.., |thing| is_teachers(thing)).map(|thing| thing.name));
        let (work, rest): (Vec<&Stored>, Vec<&Stored>) =
            things.iter().partition(|it| may_be_work(it));
        let [only] = work[..] else { break };
        if !only.is_folder() && !only.is_zip() || Given::parse(&only.name).is_some() {
            break;
        }
        let inside = match only.inside(&mut { MAX_ZIP_BYTES }) {
            Err(why) if depth == 0 => return Err(why),
            Ok(inside) if Label::among(&inside).is_some() => break,
            Ok(inside) if depth == 0 || inside.iter().any(may_be_work) => inside,
            _ => break,
        };
        ignored.extend(rest.iter().map(|thing| thing.name.clone()));
        if depth <= 1 {
            folder = own_name(only).to_owned();
        }
        things = inside;
    }
    Ok(Unwrapped { things, ignored, folder })
}

fn may_be_work(thing: &Stored) -> bool {
    let name = &thing.name;
    thing.is_folder() || is_script(name) || is_wrong_format(name) || Given::parse(name).is_some()
}

/// The thing, with its label if it is the page's download. For a folder or a zip that holds
/// students whom a platform named, as Moodle's groups do, it is those students.
fn out_of_groups(thing: Stored) -> Vec<(Stored, Option<Label>)> {
    if !thing.is_folder() && !thing.is_zip() || Given::parse(&thing.name).is_some() {
        return vec![(thing, None)];
    }
    let inside = thing.inside(&mut { MAX_ZIP_BYTES }).unwrap_or_default();
    if inside.iter().any(|inner| Given::parse(&inner.name).is_some()) {
        return inside.into_iter().map(|inner| (inner, None)).collect();
    }
    vec![(thing, Label::among(&inside))]
}

fn add_given(student: &mut Student, given: Given, thing: &Stored) {
    (student.name, student.full_name) = (given.student.to_owned(), given.full_name);
    let own = match (thing.is_folder(), given.file) {
        (true, _) => thing.inside(&mut 0).unwrap_or_default(),
        (false, "") => Vec::new(),
        (false, name) => vec![thing.renamed(name)],
    };
    match given.platform {
        Platform::Blackboard { attempt } => {
            student.things.push(Stored::folder(attempt.to_owned(), own))
        }
        Platform::Moodle { place, is_online_text: false } => {
            (student.moodle, student.obstacle) = (Some(place), None);
            student.things.extend(own);
        }
        Platform::Moodle { place, is_online_text: true } if student.moodle.is_none() => {
            (student.moodle, student.obstacle) = (Some(place), Some(ONLINE_TEXT.to_owned()));
        }
        Platform::Moodle { .. } => {}
    }
}

/// The translation of `ana.zip` is a folder of that name.
fn own_name(thing: &Stored) -> &str {
    if has_ending(&thing.name, &[".zip"]) { without_extension(&thing.name) } else { &thing.name }
}

/// A folder or a zip that is one student's.
fn whole(thing: Stored, label: Option<Label>) -> Student {
    let own_name = own_name(&thing);
    let (name, full_name) = match label.as_ref().and_then(Label::student) {
        Some(name) => {
            (shorten(name, 100).into_owned(), format!("{} ({own_name})", shorten(name, 100)))
        }
        None => (own_name.to_owned(), thing.name.clone()),
    };
    let mut student = Student { name, full_name, ..Student::default() };
    if !thing.is_folder() {
        student.things.push(thing);
        return student;
    }
    match thing.inside(&mut 0) {
        Ok(inside) => student.things = inside,
        Err(why) => student.obstacle = Some(why.to_string()),
    }
    student
}

/// `ana.pdf` beside `ana.rhai` is not another student.
fn add_documents(students: &mut Vec<Student>, documents: Vec<Stored>) {
    let mut places: HashMap<String, usize> =
        students.iter().map(|it| it.name.clone()).zip(0..).collect();
    for document in documents {
        let name = without_extension(&document.name).to_owned();
        let place = *places.entry(name.clone()).or_insert(students.len());
        if place == students.len() {
            students.push(Student { name, full_name: document.name.clone(), ..Student::default() });
        }
        students[place].things.push(document);
    }
}
