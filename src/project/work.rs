//! What one student has: files in folders, and perhaps a name.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::host::delivery::Delivery;

/// It is plain data, which another process can take.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Work {
    pub student: Option<String>,
    pub files: Delivery,
    /// The script that is the program, when somebody has said so. Otherwise it is worked out.
    pub script: Option<PathBuf>,
    /// That script's folder may hold transcripts that have nothing to do with it.
    pub shares_its_folder: bool,
    /// Why the files could not be read, or may not be this student's.
    pub obstacle: Option<String>,
}

impl Work {
    pub fn name(&self) -> &str {
        self.student.as_deref().unwrap_or_default()
    }
}
