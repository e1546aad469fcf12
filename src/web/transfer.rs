//! Files and zips, on their way into the page and out of it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::browser;
use super::host::{self, Page};
use super::protocol::{Bytes, Content, Cover, Parcel, Unpacked};
use crate::host::delivery::{Delivery, has_ending, is_script, is_transcript};
use crate::host::{Files, Host};
use crate::project::class::unpacked;
use crate::project::download::{self, LABEL, Label};
use crate::project::stored::Stored;
use crate::text::{clean, decode, listed, shorten};
use crate::transcript::{Options, Statement};

const MAX_TEXT_MIB: usize = 2;
const MAX_MEDIA_MIB: usize = 32;
const MAX_TOTAL_MIB: u64 = 128;

/// The open project, ready to be handed in.
pub fn download(student: Option<String>, homemade: Vec<String>) -> Result<Bytes> {
    let (listing, mut files) = (host::listing(), Delivery::default());
    for path in &listing.paths {
        files.add(path, Ok(Page.read(path.as_ref())?));
    }
    let mut label = Label::new(vec![listing.statement.clone()], student);
    label.propios = homemade;
    Ok(browser::bytes(&download::write(&label, &files)?))
}

pub fn zip() -> Result<Bytes> {
    let paths = host::listing().paths.clone();
    let contents = paths.iter().map(|path| Page.read(path.as_ref())).collect::<Result<Vec<_>>>()?;
    let files = paths.into_iter().zip(contents.iter().map(Vec::as_slice));
    Ok(browser::bytes(&download::zipped(files)?))
}

/// Each download among the chosen files is a parcel, and all the rest are one more.
pub fn unpack() -> Unpacked {
    let (mut found, mut problems) = (Vec::new(), Vec::new());
    for thing in things_in("") {
        let chosen = thing.name.clone();
        match unpacked(&[thing]) {
            Ok(files) if files.is_empty() => problems.push(format!("{chosen} está vacío")),
            Ok(files) => found.extend(files),
            Err(why) => problems.push(format!("no se puede leer {chosen}: {why}")),
        }
    }
    let labelled = |(path, file): &(String, Result<Stored, String>)| {
        let label = Label::among(&[file.clone().ok()?])?;
        Some((path.strip_suffix(LABEL)?.to_owned(), label))
    };
    let labels: BTreeMap<String, Label> = found.iter().filter_map(labelled).collect();
    let mut groups: BTreeMap<Option<&String>, Vec<(String, Content)>> = BTreeMap::new();
    let (mut allowance, mut unusable) = (MAX_TOTAL_MIB << 20, Vec::new());
    for (path, file) in found.iter().filter(|(path, _)| !path.ends_with(LABEL)) {
        let folder = labels.keys().rfind(|folder| path.starts_with(*folder));
        let is_usable = is_script(path) || is_transcript(path) || host::is_media(path);
        match file {
            Err(why) => problems.push(format!("no se puede leer {path}: {why}")),
            Ok(_) if !is_usable && folder.is_none() => unusable.push(path),
            Ok(file) => match content(path, file, &mut allowance) {
                Ok(content) => groups.entry(folder).or_default().push((path.clone(), content)),
                Err(why) => problems.push(format!("{why:#}")),
            },
        }
    }
    if !unusable.is_empty() {
        problems.push(format!(
            "no se abrió {}: sirven los archivos .rhai, .md, .txt, .zip, imágenes y sonidos",
            shorten(&listed(&unusable), 200)
        ));
    }
    let parcels = groups.into_iter().map(|(folder, mut files)| {
        match folder {
            Some(folder) => files.iter_mut().for_each(|(path, _)| drop(path.drain(..folder.len()))),
            None if is_wrapped(&files) => unwrap(&mut files),
            None => {}
        }
        let label = folder.map(|folder| &labels[folder]);
        Parcel {
            covers: covers(&files, label),
            is_download: label.is_some(),
            student: label.and_then(Label::student).map(str::to_owned),
            homemade: label.map(|label| label.propios.clone()).unwrap_or_default(),
            files,
        }
    });
    Unpacked { parcels: parcels.collect(), problems }
}

/// `folder` is empty, or ends with a slash.
fn things_in(folder: &str) -> Vec<Stored> {
    let thing = |name: String| match name.strip_suffix('/') {
        Some(inner) => Stored::folder(inner.to_owned(), things_in(&format!("{folder}{name}"))),
        None => host::stored(&format!("{folder}{name}")).renamed(&name),
    };
    Page.names_in(folder.as_ref()).into_iter().map(thing).collect()
}

fn content(path: &str, file: &Stored, allowance: &mut u64) -> Result<Content> {
    let bytes = file.read(allowance).with_context(|| format!("no se puede leer {path}"))?;
    let bytes = bytes.with_context(|| format!("con {path} se pasa de {MAX_TOTAL_MIB} MiB"))?;
    let limit = if host::is_media(path) { MAX_MEDIA_MIB } else { MAX_TEXT_MIB };
    if bytes.len() > limit << 20 {
        bail!("no se abrió {path}: ocupa más de {limit} MiB")
    } else if host::is_media(path) {
        Ok(Content::Bytes(browser::bytes(&bytes)))
    } else {
        Ok(Content::Text(clean(&decode(path.as_ref(), &bytes)?.0)))
    }
}

/// A folder with no statement, such as `dibujos`, is a part of a project and keeps its name.
fn is_wrapped(files: &[(String, Content)]) -> bool {
    files.iter().any(|(path, _)| path.to_lowercase().contains(".zip/"))
        || !covers(files, None).is_empty()
}

/// Takes away the zips and the folders that hold nothing but one more.
fn unwrap(files: &mut [(String, Content)]) {
    let top = |(path, _): &(String, Content)| Some(path.split_once('/')?.0.to_owned());
    while let Some(wrapper) = files.iter().find_map(top)
        && files.iter().filter_map(top).all(|folder| folder == wrapper)
        && (has_ending(&wrapper, &[".zip"]) || files.iter().all(|file| top(file).is_some()))
    {
        let inside = files.iter_mut().filter(|(path, _)| path.contains('/'));
        inside.for_each(|(path, _)| drop(path.drain(..=wrapper.len())));
    }
}

/// The statements that the label names, or else the texts that look most like one.
fn covers(files: &[(String, Content)], label: Option<&Label>) -> Vec<Cover> {
    let candidates = files.iter().filter_map(|(path, content)| {
        let Content::Text(text) = content else { return None };
        if !is_transcript(path) {
            return None;
        }
        let is_named = label.is_some_and(|label| label.enunciados.contains(path));
        let statement = Statement::read(Path::new(path), text, Options::default()).ok();
        let solution = statement.as_ref().and_then(|it| it.options.solucion.as_ref());
        // Only a statement has a set-up or points that can be wrong.
        let has_set_up = statement.is_none() || solution.is_some();
        let has_cases = statement.as_ref().is_none_or(|it| !it.cases.is_empty());
        let is_prose = !has_ending(path, &[".txt"]) && (files.len() == 1 || !is_readme(path));
        let title = text.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(path);
        let cover = Cover {
            statement: path.clone(),
            title: shorten(title, 100).into(),
            solution: solution.and_then(|path| Some(path.file_name()?.to_str()?.to_owned())),
        };
        (is_named || has_cases || is_prose).then_some(((is_named, has_set_up, has_cases), cover))
    });
    let candidates: Vec<_> = candidates.collect();
    let best = candidates.iter().map(|(merit, _)| *merit).max();
    candidates.into_iter().filter(|(merit, _)| Some(*merit) == best).map(|(_, it)| it).collect()
}

fn is_readme(path: &str) -> bool {
    has_ending(path, &["readme.md", "leeme.md", "léeme.md"])
}
