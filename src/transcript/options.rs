//! The set-up that a statement names for itself: `<!-- pepita --solucion nido.rhai --etapa 1 -->`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use crate::catalog;
use crate::domain::pepita::Etapa;
use crate::text::listed;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub solucion: Option<PathBuf>,
    /// The built-in characters that stay beside a solution.
    pub con: Option<Vec<String>>,
    pub etapa: Option<Etapa>,
    /// Students' feedback shows none of its entries or answers.
    pub oculto: bool,
}

impl Options {
    /// `None` for any other comment. The solution's path is relative to `folder`.
    pub fn in_comment(comment: &str, folder: &Path) -> Option<Result<Self>> {
        let options = comment.trim().strip_prefix("pepita")?;
        let is_set_up = options.starts_with(char::is_whitespace)
            && options.trim_start().strip_prefix("--")?.starts_with(char::is_alphabetic);
        is_set_up.then(|| Self::parse(options, folder))
    }

    /// These options, and the other's where these say nothing.
    pub fn or(self, other: Self) -> Self {
        Self {
            solucion: self.solucion.or(other.solucion),
            con: self.con.or(other.con),
            etapa: self.etapa.or(other.etapa),
            oculto: self.oculto || other.oculto,
        }
    }

    pub(super) fn check_characters(&self) -> Result<()> {
        let Some(kept) = &self.con else { return Ok(()) };
        let characters = catalog::characters(Etapa::default());
        let names: Vec<String> = characters.iter().map(ToString::to_string).collect();
        if let Some(unknown) = kept.iter().find(|name| !names.contains(name)) {
            bail!("--con no conoce el objeto {unknown}; los objetos son {}", listed(&names));
        }
        Ok(())
    }

    /// A value runs to the next option, so a name with spaces needs no quotes.
    fn parse(text: &str, folder: &Path) -> Result<Self> {
        let mut options = Self::default();
        for option in text.replace(['\n', '\t'], " ").split(" --").skip(1) {
            let (name, value) = option.split_once([' ', '=']).unwrap_or((option, ""));
            let value = Some(value.trim().trim_matches(['"', '\''])).filter(|it| !it.is_empty());
            let value = value.with_context(|| format!("a --{name} le falta su valor"));
            match name {
                "solucion" => options.solucion = Some(folder.join(value?)),
                "con" => {
                    options.con = Some(value?.split(',').map(|name| name.trim().into()).collect())
                }
                "etapa" => options.etapa = Some(value?.parse().map_err(|why| anyhow!("{why}"))?),
                "oculto" if value.is_ok() => bail!("--oculto no lleva ningún valor"),
                "oculto" => options.oculto = true,
                _ => bail!(
                    "aquí no va --{name}; las opciones son --solucion, --con, --etapa y --oculto"
                ),
            }
        }
        Ok(options)
    }
}
