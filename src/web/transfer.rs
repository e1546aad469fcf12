//! Files and zips, on their way into the page and out of it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::browser;
use super::host::{self, Page};
use super::protocol::{Bytes, Content, Parcel, Unpacked};
use crate::host::Files;
use crate::host::delivery::{Delivery, has_ending, is_script};
use crate::project::class::unpacked;
use crate::project::download::{self, LABEL, Label};
use crate::project::stored::Stored;
use crate::text::{clean, decode, listed, shorten};
use crate::transcript::{Options, Statement};

const MAX_TEXT_MIB: usize = 2;
const MAX_MEDIA_MIB: usize = 32;
const MAX_TOTAL_MIB: u64 = 128;
const PROSE: [&str; 3] = [".md", ".markdown", ".txt"];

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
    for chosen in &host::listing().paths {
        match unpacked(&[host::stored(chosen)]) {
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
        let is_usable = is_script(path) || has_ending(path, &PROSE) || host::is_media(path);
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
            None => unwrap(&mut files),
        }
        parcel(files, folder.map(|folder| &labels[folder]))
    });
    Unpacked { parcels: parcels.collect(), problems }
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

/// Its statement is the one that the label names, or else the text that looks most like one.
fn parcel(files: Vec<(String, Content)>, label: Option<&Label>) -> Parcel {
    let is_alone = files.len() == 1;
    let candidates = files.iter().filter_map(|(path, content)| {
        let Content::Text(text) = content else { return None };
        if is_script(path) || !has_ending(path, &PROSE) {
            return None;
        }
        let statement = Statement::read(Path::new(path), text, Options::default());
        let is_named = label.is_some_and(|label| label.enunciados.contains(path));
        // Only a statement has a set-up or points that can be wrong.
        let (has_set_up, cases) = statement
            .as_ref()
            .map_or((true, 1), |it| (it.options.solucion.is_some(), it.cases.len()));
        let is_markdown = !has_ending(path, &[".txt"]);
        let is_likely = is_named || cases > 0 || is_markdown && (is_alone || !is_readme(path));
        is_likely.then(|| ((is_named, has_set_up, cases), path, text, statement.ok()))
    });
    let best = candidates.max_by_key(|(merit, ..)| *merit);
    let title = best.as_ref().map(|(_, path, text, _)| {
        shorten(text.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(path), 100).into()
    });
    let solution = best.as_ref().and_then(|(.., it)| it.as_ref()?.options.solucion.as_ref());
    Parcel {
        title: title.unwrap_or_default(),
        solution: solution.and_then(|path| Some(path.file_name()?.to_str()?.to_owned())),
        statement: best.map(|(_, path, ..)| path.clone()),
        is_download: label.is_some(),
        student: label.and_then(Label::student).map(str::to_owned),
        homemade: label.map(|label| label.propios.clone()).unwrap_or_default(),
        files,
    }
}

fn is_readme(path: &str) -> bool {
    has_ending(path, &["readme.md", "leeme.md", "léeme.md"])
}
