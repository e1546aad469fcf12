//! The students in a folder or a zip, as Moodle, GitHub Classroom or a teacher lays them out.
//!
//! This only sorts the files by student. Each one's are read when their turn comes, so a class of
//! any size fits in memory.

mod student;

mod stored;

mod names;
mod repeated;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Result, anyhow, ensure};
use names::{Moodle, is_wrong_format, is_zip, legible, without_extension};
use stored::StoredFile;
use student::MAX_FILES;
pub use student::{Handover, Student};

use super::{files, reports};
use crate::host::delivery::is_script;
use crate::text::{UniqueNames, alphabetical};

/// A script is one student, and so is a folder or a zip that holds one program in several files.
/// Any other is a class, and comes in alphabetical order.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Student>> {
    let mut students = Vec::new();
    let given_under = given_under(paths);
    for path in paths {
        path.metadata().map_err(|error| files::failure("leer", path, &error))?;
        let file = StoredFile::on_disk(name_of(path), path);
        let class = if file.is_folder() {
            in_folder(path)?
        } else if is_zip(&file.name()) {
            let inside = file.unzip(&mut 0);
            without_wrapper_folders(
                inside.map_err(|why| anyhow!("no se puede leer {}: {why}", path.display()))?,
            )
        } else {
            // A folder that holds other submissions too is the class's, not this student's.
            let is_alone = given_under[&real_folder(path)] == 1 && !is_wrong_format(&file.name());
            students.push(Student {
                name: without_extension(&file.name()).to_owned(),
                full_name: path.display().to_string(),
                files: vec![file],
                alone: is_alone.then(|| path.clone()),
            });
            continue;
        };
        if let Some(student) = as_one_student(path, &class) {
            students.push(student);
            continue;
        }
        let mut class = by_student(class);
        ensure!(!class.is_empty(), "en {} no hay archivos .rhai", path.display());
        class.sort_by(|a, b| alphabetical(&a.name, &b.name));
        students.extend(class);
    }
    tell_apart(&mut students);
    Ok(students)
}

fn as_one_student(path: &Path, files: &[StoredFile]) -> Option<Student> {
    /// More than this is surely a class, and is not worth reading twice.
    const MAX_PARTS: usize = 40;
    let scripts = files.iter().filter(|file| is_script(&file.name()));
    let parts: HashSet<&Vec<u8>> = scripts.map(|script| &script.path[0]).collect();
    let is_of_a_class = |file: &StoredFile| {
        is_moodle(&file.path[0]) || file.path.len() == 1 && is_zip(&file.name())
    };
    if !(2..=MAX_PARTS).contains(&parts.len()) || files.iter().any(is_of_a_class) {
        return None;
    }
    let label = legible(name_of(&path.canonicalize().ok()?));
    let name = if path.is_dir() { &label } else { without_extension(&label) };
    let student = Student {
        name: Moodle::parse(name).map_or(name, |moodle| moodle.student).to_owned(),
        full_name: path.display().to_string(),
        files: files.to_vec(),
        alone: None,
    };
    student.read().submission().is_one_program().then_some(student)
}

/// Each subfolder has its own limit, so that a huge one does not crowd out the others.
fn in_folder(class: &Path) -> Result<Vec<StoredFile>> {
    let mut found = Vec::new();
    for child in files::children(class)?.iter().filter(|child| !reports::holds_reports(child)) {
        let inside = files::children(child).unwrap_or_default();
        let is_group = inside.iter().any(|inner| is_group(name_of(child), name_of(inner)));
        for student in if is_group { &inside } else { slice::from_ref(child) } {
            found.push(StoredFile::on_disk(name_of(student), student));
            for mut file in stored::under(student, MAX_FILES + 1) {
                file.path.insert(0, name_of(student).to_vec());
                found.push(file);
            }
        }
    }
    Ok(found)
}

/// Takes the students out of Moodle's groups, or out of the one folder that was zipped.
fn without_wrapper_folders(mut files: Vec<StoredFile>) -> Vec<StoredFile> {
    let nested = files.iter().filter(|file| file.path.len() > 1);
    let groups = nested.clone().filter(|file| is_group(&file.path[0], &file.path[1]));
    let mut wrappers: HashSet<Vec<u8>> = groups.map(|file| file.path[0].clone()).collect();
    let work = nested.filter(|file| is_script(&file.name()) || is_zip(&file.name()));
    let authors: HashSet<String> = work.map(|file| legible(&file.path[1]).to_lowercase()).collect();
    if authors.len() > 1 && !authors.contains("main.rhai") {
        let top = &files[0].path[0];
        let is_only_one = files.iter().all(|file| file.path[0] == *top);
        wrappers.extend((is_only_one && !is_moodle(top)).then(|| top.clone()));
    }
    for file in files.iter_mut().filter(|file| wrappers.contains(&file.path[0])) {
        file.path.remove(0);
    }
    files.retain(|file| !file.path.is_empty());
    files
}

/// Whether a folder holds Moodle's students, going by its name and one child's.
fn is_group(folder: &[u8], child: &[u8]) -> bool {
    is_moodle(child) && !is_moodle(folder)
}

fn by_student(files: Vec<StoredFile>) -> Vec<Student> {
    let mut students: BTreeMap<Vec<u8>, Student> = BTreeMap::new();
    for mut file in files {
        let is_loose = file.path.len() == 1 && !file.is_folder();
        let part = file.path.remove(0);
        let label = legible(&part);
        let (key, name, full_name, own_name) = match Moodle::parse(&label) {
            Some(Moodle { student, number, file }) => {
                let full_name = format!("{student} ({number})");
                (full_name.clone().into_bytes(), student, full_name, file)
            }
            None if !is_loose => (part, &*label, label.clone(), ""),
            None if is_script(&label) || is_zip(&label) || is_wrong_format(&label) => {
                (part, without_extension(&label), label.clone(), &*label)
            }
            None => continue,
        };
        file.path.extend(is_loose.then(|| own_name.into()));
        let student = students.entry(key).or_insert_with(|| Student {
            name: name.to_owned(),
            full_name,
            files: Vec::new(),
            alone: None,
        });
        student.files.extend(Some(file).filter(|file| !file.path.is_empty()));
    }
    // `ana.pdf` beside `ana.rhai` is not another student.
    let (documents, mut students): (Vec<_>, Vec<_>) =
        students.into_values().partition(|student| is_wrong_format(&student.full_name));
    let names: HashSet<String> = students.iter().map(|student| student.name.clone()).collect();
    students.extend(documents.into_iter().filter(|student| !names.contains(&student.name)));
    students
}

/// Those that share a name go by their file's or by Moodle's number, and failing that are counted.
fn tell_apart(students: &mut [Student]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    students.iter().for_each(|student| *uses.entry(student.name.clone()).or_default() += 1);
    let mut taken = UniqueNames::default();
    for student in students {
        let name = if uses[&student.name] > 1 { &student.full_name } else { &student.name };
        student.name = taken.claim(name);
    }
}

fn is_moodle(name: &[u8]) -> bool {
    Moodle::parse(&legible(name)).is_some()
}

fn name_of(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}

/// For each folder, how many of the paths are somewhere inside it.
fn given_under(paths: &[PathBuf]) -> HashMap<PathBuf, usize> {
    let mut counts = HashMap::new();
    for folder in paths.iter().map(|path| real_folder(path)) {
        folder.ancestors().for_each(|folder| *counts.entry(folder.to_owned()).or_default() += 1);
    }
    counts
}

fn real_folder(path: &Path) -> PathBuf {
    if path.is_dir() { path } else { files::folder_of(path) }.canonicalize().unwrap_or_default()
}
