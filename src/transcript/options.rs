//! The set-up that a statement names for itself: `<!-- pepita --solucion nido.rhai --etapa 1 -->`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use crate::domain::pepita::Etapa;

#[derive(Clone, Default, PartialEq)]
pub struct Options {
    pub solucion: Option<PathBuf>,
    /// The built-in characters that stay beside a solution.
    pub con: Option<Vec<String>>,
    pub etapa: Option<Etapa>,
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
        }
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
                _ => bail!("aquí no va --{name}; las opciones son --solucion, --con y --etapa"),
            }
        }
        Ok(options)
    }
}
