//! One student's files, from where they are stored into memory, within limits.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::names::{is_zip, legible};
use super::stored::{self, StoredFile};
use crate::host::Files;
use crate::host::delivery::{Delivery, has_ending, is_script};
use crate::native::files;
use crate::session::Submission;

pub const MAX_FILES: usize = 10_000;
const MAX_ZIP_DEPTH: usize = 4;
/// For all the zips that are inside other zips.
const MAX_ZIP_BYTES: u64 = 64 << 20;
/// For all the scripts, pictures and sounds.
const MAX_BYTES: u64 = 16 << 20;
const MEDIA: [&str; 6] = [".png", ".jpg", ".jpeg", ".gif", ".wav", ".mp3"];

pub struct Student {
    pub name: String,
    /// What to call them if another has the same name.
    pub(super) full_name: String,
    pub(super) files: Vec<StoredFile>,
    /// A script that was named alone, and may use the files beside it.
    pub(super) alone: Option<PathBuf>,
}

/// What a student handed in, as plain data that another process can take.
#[derive(Serialize, Deserialize)]
pub struct Handover {
    name: String,
    files: Result<Delivery, String>,
    main: Option<PathBuf>,
}

impl Handover {
    pub fn submission(self) -> Submission {
        match self.files {
            Ok(files) => Submission::new(&self.name, files, self.main.as_deref()),
            Err(why) => Submission::unreadable(&self.name, why),
        }
    }
}

impl Student {
    pub fn read(&self) -> Handover {
        let (files, main) = match &self.alone {
            Some(script) => {
                let (files, main) = with_neighbours(script, &self.files[0]);
                (Ok(files), Some(main))
            }
            None => (self.unpacked().map_err(|why| why.to_string()), None),
        };
        Handover { name: self.name.clone(), files, main }
    }

    fn unpacked(&self) -> Result<Delivery> {
        let mut waiting: Vec<(StoredFile, usize)> =
            self.files.iter().map(|file| (file.clone(), 0)).collect();
        let (mut files, mut seen, mut allowance) = (Vec::new(), waiting.len(), MAX_ZIP_BYTES);
        while let Some((file, depth)) = waiting.pop() {
            ensure!(seen <= MAX_FILES, "tiene más de {MAX_FILES} archivos");
            if file.is_folder() || !is_zip(&file.name()) {
                files.push(file);
                continue;
            }
            ensure!(depth < MAX_ZIP_DEPTH, "tiene más de {MAX_ZIP_DEPTH} zips, uno dentro de otro");
            // Any other script could be an older version, so a zip out of reach leaves no mark.
            let inside = file.unzip(&mut allowance);
            for mut inner in inside.map_err(|why| anyhow!("{}: {why}", file.name()))? {
                inner.path.splice(..0, file.path.clone());
                waiting.push((inner, depth + 1));
                seen += 1;
            }
        }
        Ok(in_memory(&files, Delivery::default()))
    }
}

/// Its folder may be a whole home, so it is looked at only if the script seems to need it.
fn with_neighbours(script: &Path, itself: &StoredFile) -> (Delivery, PathBuf) {
    let folder = legible(script.parent().unwrap_or(script).as_os_str().as_encoded_bytes());
    let mut alone = Delivery::shown_in(&folder);
    let mut allowance = MAX_BYTES;
    let main = Path::new(&folder).join(itself.name());
    add(&mut alone, itself, &mut allowance);
    if !mentions(&alone, &["import"]) && !mentions(&alone, &MEDIA) {
        return (alone, main);
    }
    let mut neighbours = stored::under(files::folder_of(script), MAX_FILES);
    neighbours.retain(|file| file.path != itself.path);
    (in_memory(&neighbours, alone), main)
}

/// Scripts come first, and pictures and sounds only if a script names any. Of the rest, only the
/// names are kept.
fn in_memory(files: &[StoredFile], mut delivery: Delivery) -> Delivery {
    let files = files.iter().filter(|file| !file.is_folder());
    let (scripts, others): (Vec<_>, Vec<_>) = files.partition(|file| is_script(&file.name()));
    let mut allowance = MAX_BYTES;
    scripts.iter().for_each(|script| add(&mut delivery, script, &mut allowance));
    let names_media = mentions(&delivery, &MEDIA);
    for file in others {
        if names_media && has_ending(&file.name(), &MEDIA) {
            add(&mut delivery, file, &mut allowance);
        } else {
            delivery.add(&file.name(), Err("no es un programa, ni algo que uno use".to_owned()));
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

fn add(delivery: &mut Delivery, file: &StoredFile, allowance: &mut u64) {
    let too_large = || format!("la entrega ocupa más de {} MiB", MAX_BYTES >> 20);
    let bytes = file.read(allowance).map_err(|why| why.to_string());
    delivery.add(&file.name(), bytes.and_then(|bytes| bytes.ok_or_else(too_large)));
}
