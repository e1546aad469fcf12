//! `:pruebas ARCHIVO`: one of the teacher's scripts, in the place of the student's program.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::host::Files;
use crate::host::delivery::{Lent, plain_name};
use crate::project::outline::{Names, Outline};
use crate::project::scripts::is_own_script;
use crate::session::{Session, Setup, Submission};

/// Every such script loads under this name, so that a test cannot tell them apart by theirs.
const NAME: &str = "programa en prueba.rhai";

/// It replaces the `named` file, and each script that defines something that it does too. The
/// student's other scripts are helpers, and those that define a name `used` by the tests still load.
pub fn with_script(
    setup: Setup,
    script: &Path,
    named: Option<&str>,
    used: &Names,
) -> Result<Setup> {
    let own = setup.submission.as_ref().context("falta la solución")?;
    let (stand_in, outline) = read(script, &*setup.host)?;
    let (mut imported, mut waiting) = (BTreeMap::new(), outline.imports.clone());
    let mut defined: Names = outline.defined().cloned().collect();
    while let Some(path) = waiting.pop() {
        if let Entry::Vacant(place) = imported.entry(plain_name(&path)) {
            let (file, outline) = read(&path, &*setup.host)?;
            place.insert(file);
            defined.extend(outline.shared);
            waiting.extend(outline.imports);
        }
    }
    let (mut files, mut helpers) = (own.files.clone(), Vec::new());
    for path in own.files.paths().filter(|path| is_own_script(path, &own.files)) {
        let outline = own.files.read_source(&path).map(|it| Outline::of(&it)).unwrap_or_default();
        if defined.iter().any(|name| outline.defines_firmly(name)) {
            files.lend(&path, stand_in.clone());
        } else if Some(&*plain_name(&path)) != named && used.iter().any(|it| outline.defines(it)) {
            helpers.push(path);
        }
    }
    named.into_iter().chain([NAME]).for_each(|name| files.lend(name.as_ref(), stand_in.clone()));
    imported.into_iter().for_each(|(name, file)| files.lend(name.as_ref(), file));
    let loaded = own.scripts.iter().flatten().filter(|path| helpers.contains(path)).cloned();
    let with = |scripts| Setup {
        submission: Some(Submission::new("", files.clone(), scripts)),
        ..setup.clone()
    };
    // Otherwise every test would fail, and pass for having found a mistake.
    if let Err(problem) = Session::new(with(vec![NAME.into()])) {
        let name = script.display().to_string();
        bail!("no se puede cargar {name}: {}", problem.summary().replace(NAME, &name));
    }
    Ok(with([NAME.into()].into_iter().chain(loaded).collect()))
}

fn read(path: &Path, files: &dyn Files) -> Result<(Lent, Outline)> {
    let source = files.read_source(path)?;
    let path = source.path.clone().unwrap_or_else(|| path.to_owned());
    Ok((Lent { path, bytes: source.text.clone().into() }, Outline::of(&source)))
}
