//! Zips, on their way into the page and out of it.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};

use super::browser::Bytes;
use super::host::{self, Page};
use crate::host::Files;
use crate::project::class::unpacked;
use crate::project::download::{self, LABEL, Label};
use crate::project::stored::Stored;

const MAX_UNZIPPED_MIB: u64 = 4;

/// The open project, ready to be handed in.
pub fn zip(statement: String, student: Option<String>) -> Result<Value> {
    let bytes = download::write(&Label::new(vec![statement], student), &host::files())?;
    Ok(json!(Bytes(&bytes)))
}

/// Each file's path and bytes.
pub fn unzip(file: &Path) -> Result<Value> {
    let zip = Stored::in_memory(file.display().to_string(), Page.read(file)?);
    let (mut files, mut allowance) = (Vec::new(), MAX_UNZIPPED_MIB << 20);
    for (path, found) in unpacked(&[zip])?.into_iter().filter(|(path, _)| !path.ends_with(LABEL)) {
        let bytes = found.map_err(|why| anyhow!(why)).and_then(|found| found.read(&mut allowance));
        let bytes = bytes.map_err(|why| anyhow!("no se puede leer {path}: {why}"))?;
        let too_large = || format!("{} lleva más de {MAX_UNZIPPED_MIB} MiB", file.display());
        files.push(json!([path, Bytes(&bytes.with_context(too_large)?)]));
    }
    Ok(files.into())
}
