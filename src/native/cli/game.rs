//! The options that `peces`, `jugar` and `ver` share.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::arena::Row;
use crate::catalog::partida::export::Export;
use crate::catalog::partida::ocean;
use crate::domain::oceano::{Alimento, Partida, Reglas, Valor};
use crate::native::console;
use crate::native::system::System;
use crate::render::frame;

#[derive(clap::Args)]
pub struct Rules {
    /// Cambia una regla, como vidas=1 o comidas=mijo,manzana; se puede repetir
    #[arg(long, value_name = "NOMBRE=VALOR", value_parser = setting)]
    regla: Vec<(String, Valor)>,
    /// El juego obligatorio del enunciado, sin las mejoras
    #[arg(long)]
    clasico: bool,
}

impl Rules {
    pub fn is_empty(&self) -> bool {
        self.regla.is_empty() && !self.clasico
    }

    pub fn checked(&self) -> Result<Reglas> {
        let clasico = self.clasico.then(|| ("clasico".to_owned(), Valor::Booleano(true)));
        Reglas::con(&clasico.into_iter().chain(self.regla.clone()).collect::<Vec<_>>())
            .map_err(|reason| anyhow!(reason))
    }
}

fn setting(text: &str) -> Result<(String, Valor), &'static str> {
    let (name, value) = text.split_once('=').ok_or("se escribe como vidas=1")?;
    let (name, value) = (name.trim(), value.trim().trim_matches('"'));
    let food =
        |name: &str| Alimento::del_enunciado().into_iter().find(|food| food.nombre == name.trim());
    let foods = value
        .trim_matches(['[', ']'])
        .split(',')
        .map(food)
        .collect::<Option<_>>()
        .map(Valor::Comidas);
    let parsed =
        value.parse().map(Valor::Entero).or(value.parse().map(Valor::Booleano)).ok().or(foods);
    Ok((name.to_owned(), parsed.unwrap_or_else(|| Valor::Texto(value.to_owned()))))
}

/// Any seed that `nuevoOceano` takes.
pub fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse::<i64>()
        .ok()
        .and_then(|seed| seed.try_into().ok())
        .ok_or("tiene que ser un número entero, de 0 en adelante y de hasta 18 cifras")
}

#[derive(clap::Args)]
pub struct Pictures {
    /// Guarda la imagen del final
    #[arg(long, value_name = "ARCHIVO")]
    png: Option<PathBuf>,
    /// Guarda toda la partida como animación
    #[arg(long, value_name = "ARCHIVO")]
    gif: Option<PathBuf>,
}

impl Pictures {
    pub fn wanted(&self) -> bool {
        self.png.is_some() || self.gif.is_some()
    }

    pub fn save(&self, partida: &Partida) -> Result<()> {
        export(partida, Export::Png, self.png.as_deref())?;
        export(partida, Export::Gif, self.gif.as_deref())
    }
}

/// Does nothing when there is no path, which is when the option was not given.
pub fn export(partida: &Partida, format: Export, path: Option<&Path>) -> Result<()> {
    path.map_or(Ok(()), |path| format.save(partida, &System, path))
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Texto,
    Json,
    Csv,
}

impl Format {
    pub fn show_header(self) {
        if self == Self::Csv {
            console::write(&Row::csv_header());
        }
    }

    /// Text has no rows: it sums them up at the end.
    pub fn show_row(self, row: &Row) {
        match self {
            Self::Texto => {}
            Self::Json => console::write(&row.json()),
            Self::Csv => console::write(&row.csv()),
        }
    }

    pub fn show_game(self, partida: &Partida, row: &Row) {
        self.show_header();
        self.show_row(row);
        if self == Self::Texto {
            console::say(frame::still(&ocean::scene(partida.oceano())).add(format!("\n{row}")));
        }
    }
}
