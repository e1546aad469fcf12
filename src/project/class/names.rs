//! What a file's name says about the student who handed it in.

use serde::{Deserialize, Serialize};

use crate::host::delivery::{has_ending, is_script};
use crate::project::scripts::ARCHIVES;

/// A name that a learning platform gave to a student's file or folder.
pub struct Given<'a> {
    pub student: &'a str,
    /// What tells them from another of the same name.
    pub full_name: String,
    /// The file's own name. It is empty for a folder, and for Blackboard's receipt.
    pub file: &'a str,
    pub platform: Platform<'a>,
}

pub enum Platform<'a> {
    Moodle { place: Moodle, is_online_text: bool },
    Blackboard { attempt: &'a str },
}

/// Where a student's mark and feedback go back to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Moodle {
    /// The participant's, which is also in the worksheet.
    pub number: String,
    /// As it came in the download.
    pub folder: String,
}

impl<'a> Given<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::by_moodle(name).or_else(|| Self::by_blackboard(name))
    }

    /// `Ana Paz_123456_assignsubmission_file`, with `_tp.rhai` after it if there are no folders.
    fn by_moodle(name: &'a str) -> Option<Self> {
        let (who, what) = name.split_once("_assignsubmission_")?;
        let (student, number) = who.rsplit_once('_').unwrap_or((who, ""));
        let (plugin, file) = match what.split_once('_') {
            Some(both) => both,
            // The student's folder, zipped.
            None if what.contains('.') => (without_extension(what), what),
            None => (what, ""),
        };
        let folder = match file {
            "" => name.to_owned(),
            _ => format!("{who}_assignsubmission_{plugin}"),
        };
        let place = Moodle { number: number.to_owned(), folder };
        Some(Self {
            student,
            full_name: format!("{student} ({number})"),
            file,
            platform: Platform::Moodle { place, is_online_text: plugin == "onlinetext" },
        })
    }

    /// `TP1_lrey_attempt_2026-10-01-10-00-00_calc.rhai`
    fn by_blackboard(name: &'a str) -> Option<Self> {
        let (who, what) = name.split_once("_attempt_").or(name.split_once("_intento_"))?;
        let (attempt, file) = what.split_at_checked("2026-10-01-10-00-00".len())?;
        if !attempt.chars().all(|c| c.is_ascii_digit() || c == '-') {
            return None;
        }
        Some(Self {
            student: who.rsplit_once('_')?.1,
            full_name: who.to_owned(),
            file: file.strip_prefix('_').unwrap_or_default(),
            platform: Platform::Blackboard { attempt },
        })
    }
}

/// What a student may hand in by mistake. It gets a row, where a teacher's notes get a line.
pub fn is_wrong_format(name: &str) -> bool {
    has_ending(name, &[".wlk", ".pdf", ".doc", ".docx", ".odt", ".rtf"])
        || has_ending(name, &ARCHIVES)
}

/// `ana`, for `ana.rhai` and for `ana.rhai.txt`.
pub fn without_extension(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    if is_script(name) && is_script(stem) { without_extension(stem) } else { stem }
}
