//! One student's files, from where they are stored into memory, within limits.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Result, ensure};

use super::names::Moodle;
use crate::host::Files;
use crate::host::delivery::{Delivery, has_ending, is_script, is_transcript, media};
use crate::project::download::LABEL;
use crate::project::scripts::ARCHIVES;
use crate::project::stored::Stored;
use crate::project::work::Work;

const MAX_FILES: usize = 10_000;
const MAX_ZIP_DEPTH: usize = 4;
/// For all the zips that are inside other zips.
pub const MAX_ZIP_BYTES: u64 = 64 << 20;
/// For all the scripts, pictures and sounds.
const MAX_BYTES: u64 = 16 << 20;
/// For all the files that may hold tests.
const MAX_TRANSCRIPT_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Student {
    pub name: String,
    /// What to call them if another has the same name.
    pub full_name: String,
    pub moodle: Option<Moodle>,
    /// The files and folders at the top of their work.
    pub(super) things: Vec<Stored>,
    pub(super) obstacle: Option<String>,
    /// For a script that was given alone: the folder that it is in, named as errors show it.
    pub(super) beside: Option<Stored>,
    pub tests: Tests,
}

/// Which transcripts are the tests of a script that was given alone.
#[derive(Clone, Copy, Default)]
pub enum Tests {
    #[default]
    None,
    /// Not those in the folders around it, where a teacher may keep the students' work.
    Beside,
    /// Of those beside it, only the ones that mention something that it defines.
    AboutIt,
    /// Its whole folder was asked for, as a project.
    InItsFolder,
}

impl Tests {
    fn include(self, path: &str) -> bool {
        match self {
            Self::None => false,
            Self::Beside | Self::AboutIt => !path.contains('/'),
            Self::InItsFolder => true,
        }
    }
}

impl Student {
    /// What goes before each file's name in errors is `folder`.
    pub fn read(&self, folder: &str) -> Work {
        let mut work = Work { student: Some(self.name.clone()), ..Work::default() };
        match (&self.beside, &self.things[..]) {
            (Some(beside), [script]) => {
                work.script = Some(Path::new(&beside.name).join(&script.name));
                work.files = with_neighbours(script, beside, self.tests);
                work.shares_its_folder = matches!(self.tests, Tests::AboutIt);
            }
            _ => match unpacked(&self.things) {
                Ok(files) => work.files = in_memory(&files, Delivery::shown_in(folder)),
                Err(why) => work.obstacle = Some(why.to_string()),
            },
        }
        Work { obstacle: self.obstacle.clone().or(work.obstacle), ..work }
    }

    /// Of the contents of all that they handed in, however it was named or zipped. An editor's
    /// backup, as `tp.rhai~`, does not count.
    pub fn checksum(&self) -> u32 {
        let mut allowance = MAX_ZIP_BYTES;
        let sum = |(_, file): Found| Some(crc32fast::hash(&file.ok()?.read(&mut allowance).ok()??));
        let mut files = walk(&self.things, MAX_ZIP_DEPTH).0;
        files.retain(|(path, _)| !path.ends_with('~'));
        files.into_iter().filter_map(sum).fold(0, u32::wrapping_add)
    }
}

/// A file and its path, or why the zip or the folder at that path cannot be opened.
pub type Found = (String, Result<Stored, String>);

/// Every file in these things, at any depth and inside zips too.
pub fn unpacked(things: &[Stored]) -> Result<Vec<Found>> {
    let (files, is_whole) = walk(things, MAX_ZIP_DEPTH);
    ensure!(is_whole, "tiene más de {MAX_FILES} archivos");
    Ok(files)
}

/// The nearest files first, and whether those are all.
fn walk(things: &[Stored], zips: usize) -> (Vec<Found>, bool) {
    let mut waiting: VecDeque<_> =
        things.iter().map(|it| (it.name.clone(), it.clone(), zips)).collect();
    let (mut files, mut seen, mut allowance) = (Vec::new(), waiting.len(), MAX_ZIP_BYTES);
    while let Some((path, thing, zips_left)) = waiting.pop_front() {
        if !thing.is_folder() && !thing.is_zip() {
            files.push((path, Ok(thing)));
        } else if thing.is_zip() && zips_left == 0 {
            files.push((path, Err(format!("hay más de {MAX_ZIP_DEPTH} zips, uno dentro de otro"))));
        } else if seen <= MAX_FILES {
            let zips_left = zips_left - usize::from(thing.is_zip());
            match thing.inside(&mut allowance) {
                Ok(inside) => {
                    seen += inside.len();
                    let placed = |it: Stored| (format!("{path}/{}", it.name), it, zips_left);
                    waiting.extend(inside.into_iter().map(placed));
                }
                Err(why) => files.push((path, Err(why.to_string()))),
            }
        }
    }
    (files, seen <= MAX_FILES)
}

/// Its folder may be a whole home, so it is looked at only if the script seems to need it.
fn with_neighbours(script: &Stored, folder: &Stored, tests: Tests) -> Delivery {
    let mut alone = Delivery::shown_in(&folder.name);
    add(&mut alone, &script.name, script, &mut { MAX_BYTES });
    if matches!(tests, Tests::None) && !mentions(&alone, &["import"]) && !mentions(&alone, &media())
    {
        return alone;
    }
    let mut neighbours = folder.inside(&mut 0).unwrap_or_default();
    neighbours.retain(|file| file.name != script.name);
    let (mut files, _) = walk(&neighbours, 0);
    files.retain(|(path, _)| !is_transcript(path) || tests.include(path));
    in_memory(&files, alone)
}

/// Scripts come first, and pictures and sounds only if a script names any. Of the rest, other than
/// transcripts and the page's label, only the names are kept.
pub fn in_memory(files: &[Found], mut delivery: Delivery) -> Delivery {
    let (mut allowance, mut for_transcripts) = (MAX_BYTES, MAX_TRANSCRIPT_BYTES);
    for (path, file) in files {
        match file {
            Ok(script) if is_script(path) => add(&mut delivery, path, script, &mut allowance),
            Ok(_) => {}
            Err(why) => delivery.add(path, Err(why.clone())),
        }
    }
    let names_media = mentions(&delivery, &media());
    for (path, file) in files.iter().filter(|(path, _)| !is_script(path)) {
        let Ok(file) = file else { continue };
        if names_media && has_ending(path, &media()) {
            add(&mut delivery, path, file, &mut allowance);
        } else if is_transcript(path) || file.name == LABEL {
            let too_large = format!("sus textos ocupan más de {} MiB", MAX_TRANSCRIPT_BYTES >> 20);
            let bytes = file.read(&mut for_transcripts).map_err(|why| why.to_string());
            delivery.add(path, bytes.and_then(|bytes| bytes.ok_or(too_large)));
        } else if has_ending(path, &ARCHIVES) {
            delivery.add(path, Err("solo se abren los archivos .zip".to_owned()));
        } else {
            delivery.add(path, Err("no es un programa, ni algo que uno use".to_owned()));
        }
    }
    delivery
}

fn mentions(scripts: &Delivery, words: &[&str]) -> bool {
    scripts.paths().any(|script| {
        let text = scripts.read_text(&script).unwrap_or_default().to_lowercase();
        words.iter().any(|word| text.contains(word))
    })
}

fn add(delivery: &mut Delivery, path: &str, file: &Stored, allowance: &mut u64) {
    let too_large = || format!("la entrega ocupa más de {} MiB", MAX_BYTES >> 20);
    let bytes = file.read(allowance).map_err(|why| why.to_string());
    delivery.add(path, bytes.and_then(|bytes| bytes.ok_or_else(too_large)));
}
