//! Pictures, sounds and colours by name. A student's file is read once, and then kept.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::host::Files;
use crate::host::delivery::{PICTURES, SOUNDS, has_ending};
use crate::render::music::Track;
use crate::render::sound::{self, Samples};
use crate::render::{audio, picture_file};
use crate::runtime::World;
use crate::scene::{COLORS, Color, Drawing, Picture, color_named};
use crate::text::{Cause, Problem, did_you_mean, listed, nearest, shorten};

const MAX_FILE_MIB: usize = 32;
const PICTURE: FileKind = FileKind { noun: "la imagen", endings: PICTURES };
const SOUND: FileKind = FileKind { noun: "el sonido", endings: SOUNDS };

#[derive(Default)]
pub struct Media {
    pictures: RefCell<HashMap<String, Picture>>,
    sounds: RefCell<HashMap<String, Samples>>,
    tracks: RefCell<HashMap<String, Track>>,
}

impl Media {
    pub fn picture(&self, world: &World, name: &str) -> Result<Picture, Problem> {
        if let Some(drawing) = Drawing::named(name) {
            return Ok(drawing.into());
        }
        PICTURE.load(world, &self.pictures, name, &Drawing::NAMED.map(|(name, _)| name), |bytes| {
            let (files, path) = locate(world, name);
            Ok(Picture::File(Rc::new(picture_file::open(name, bytes, move || files.read(&path))?)))
        })
    }

    pub fn sound(&self, world: &World, name: &str) -> Result<Samples, Problem> {
        let from_file = || SOUND.load(world, &self.sounds, name, &sound::names(), audio::decode);
        sound::bundled(name).map_or_else(from_file, Ok)
    }

    pub fn track(&self, world: &World, name: &str) -> Result<Track, Problem> {
        match sound::bundled(name) {
            Some(samples) => Ok(Track::Short(samples)),
            None => SOUND.load(world, &self.tracks, name, &sound::names(), Track::open),
        }
    }
}

struct FileKind {
    noun: &'static str,
    endings: &'static [&'static str],
}

impl FileKind {
    fn load<T: Clone>(
        &self,
        world: &World,
        kept: &RefCell<HashMap<String, T>>,
        name: &str,
        bundled: &[&str],
        decode: impl FnOnce(&[u8]) -> anyhow::Result<T>,
    ) -> Result<T, Problem> {
        if let Some(known) = kept.borrow().get(name) {
            return Ok(known.clone());
        }
        let bytes = self.read(world, name, bundled)?;
        let refusal = |reason: String| {
            Problem::new(format!("{} {name} {reason}", self.noun)).caused_by(Cause::Missing)
        };
        if bytes.len() > MAX_FILE_MIB << 20 {
            return Err(refusal(format!("ocupa más de {MAX_FILE_MIB} MiB")));
        }
        let decoded = decode(&bytes).map_err(|reason| refusal(reason.to_string()))?;
        kept.borrow_mut().insert(name.to_owned(), decoded.clone());
        Ok(decoded)
    }

    fn read(&self, world: &World, name: &str, bundled: &[&str]) -> Result<Vec<u8>, Problem> {
        let Self { noun, endings } = *self;
        let kinds = listed(endings).replace(" y ", " o ");
        let (files, path) = locate(world, name);
        let is_ours = has_ending(name, endings);
        if files.locate(&path).is_some() && path.extension().is_some() {
            if is_ours {
                return Ok(files.read(&path)?);
            }
            let problem = Problem::new(format!("{noun} {name} no es un archivo {kinds}"));
            return Err(problem
                .hint(format!(
                    "hay que abrir el archivo con un editor y guardarlo como {}",
                    endings[0]
                ))
                .caused_by(Cause::Missing));
        }
        // Only a file on the host can be listed, and not one in a delivery.
        let mut own = world.host.names_in(&Path::new(".").join(path.parent().unwrap_or(&path)));
        own.retain(|file| has_ending(file, endings));
        let stem = |file: &str| Path::new(file).with_extension("").display().to_string();
        let own = own.iter().map(|file| Path::new(name).with_file_name(file).display().to_string());
        let known =
            own.chain(bundled.iter().map(|name| name.to_string())).map(|name| (stem(&name), name));
        let hint = match nearest(&stem(name), known, |(stem, _)| stem) {
            Some((_, meant)) => did_you_mean(format!("\"{meant}\"")),
            None if is_ours => format!("se buscó en {}", path.display()),
            None => {
                format!("puede ser un archivo {kinds} junto al programa, o {}", quoted(bundled))
            }
        };
        Err(unknown(noun, name).hint(hint))
    }
}

/// A name that comes from a Mac may have each accent apart from its letter.
fn locate(world: &World, name: &str) -> (Rc<dyn Files>, PathBuf) {
    let (files, folder) = world.beside_the_script();
    let (written, apart) = (folder.join(name), folder.join(name.nfd().collect::<String>()));
    let is_apart = files.locate(&written).is_none() && files.locate(&apart).is_some();
    (files, if is_apart { apart } else { written })
}

pub fn color(name: &str) -> Result<Color, Problem> {
    color_named(name).ok_or_else(|| {
        let others = "un código como \"#ff8800\"";
        unknown_among("el color", name, &COLORS.map(|(name, _)| name), others)
    })
}

/// `others` describes what is accepted besides the `known` names.
pub fn unknown_among(noun: &str, name: &str, known: &[&str], others: &str) -> Problem {
    unknown(noun, name).hint(match nearest(name, known, |known| known) {
        Some(meant) => did_you_mean(format!("\"{meant}\"")),
        None => format!("puede ser {others}, o {}", quoted(known)),
    })
}

fn unknown(noun: &str, name: &str) -> Problem {
    Problem::new(format!("no existe {noun} \"{}\"", shorten(name, 80))).caused_by(Cause::Missing)
}

fn quoted(names: &[&str]) -> String {
    let names: Vec<String> = names.iter().map(|name| format!("\"{name}\"")).collect();
    format!("alguno de estos nombres: {}", listed(&names))
}
