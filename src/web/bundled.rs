//! What comes with the page: lessons, exercises, the reference, bots and pictures.

use anyhow::{Context, Result};

use super::browser;
use super::protocol::{self, Bundled, Picture};
use crate::arena;
use crate::render::picture::portrait;
use crate::render::sound::SAMPLE_RATE;
use crate::scene::Drawing;
use crate::transcript::exercises::{EXERCISES, Exercise};

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        [$(($name, include_str!(concat!($folder, $name)))),+]
    };
}

/// Their examples are there to be tried, and are not checked.
const LESSONS: [Exercise; 3] = [
    Exercise { name: "inicio", files: &files!("start/": "inicio.md", "inicio.rhai") },
    Exercise { name: "guia", files: &[files!("../../docs/": "guia.md")[0], ("guia.rhai", "")] },
    Exercise { name: "juego", files: &files!("start/": "juego.md", "juego.rhai") },
];

const REFERENCE: &[(&str, &str)] = &files!("../../docs/":
    "pagina.md", "lenguaje.md", "colecciones-y-textos.md", "objetos.md", "escenario.md",
    "oceano.md", "bots.md", "consejos.md", "consola.md", "enunciados.md", "docentes.md",
    "correccion.md"
);

pub fn all() -> Bundled {
    let titled = |&(name, text): &(&str, &str)| {
        (name.to_owned(), text.lines().next().unwrap_or(name).trim_start_matches("# ").to_owned())
    };
    Bundled {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        exercises: LESSONS.iter().chain(EXERCISES).map(described).collect(),
        pages: REFERENCE.iter().map(titled).collect(),
        bots: arena::BUNDLED.map(|(name, _)| name.to_owned()).into(),
        sample_rate: SAMPLE_RATE,
    }
}

pub fn reference(name: &str) -> Result<&'static str> {
    let page = REFERENCE.iter().find(|(file, _)| *file == name);
    Ok(page.with_context(|| format!("no hay una página {name}"))?.1)
}

fn described(exercise: &Exercise) -> protocol::Exercise {
    let picture = match exercise.name {
        "guia" => "nibbles",
        "juego" => "pez5",
        "pepita-1" => "alpiste",
        "pepita-2" => "manzana",
        "pepita-3" => "canelones",
        "tom-y-jerry" => "tom",
        "referencias" => "jerry",
        "colecciones" => "mijo",
        "errores" => "tormenta",
        "clases" => "pichon",
        "herencia" => "halcon",
        "parcial" => "montaña",
        "pruebas" => "pez4",
        "bot" => "pez3",
        "peces" => "payaso",
        name if Drawing::named(name).is_some() => name,
        _ => "pepita",
    };
    protocol::Exercise {
        name: exercise.name.to_owned(),
        title: exercise.title().to_owned(),
        picture: picture.to_owned(),
        files: exercise
            .files
            .iter()
            .map(|&(name, text)| (name.into(), reworded(name, text)))
            .collect(),
        is_lesson: LESSONS.iter().any(|lesson| lesson.name == exercise.name),
    }
}

/// With what to press in place of what to type in a terminal.
fn reworded(file: &str, text: &str) -> String {
    let mut text = text.to_owned();
    for change in include_str!("start/rewording.txt").split("\n== ").skip(1) {
        if let Some(change) = change.strip_prefix(file).and_then(|it| it.strip_prefix(": "))
            && let Some((passage, new)) = change.split_once('\n')
            && let Some((first, last)) = passage.split_once(" … ")
            && let Some(start) = text.find(first)
            && let Some(length) = text[start..].find(last)
        {
            text.replace_range(start..start + length + last.len(), new.trim());
        }
    }
    text
}

/// `side` is its longer one, in pixels.
pub fn picture(name: &str, side: f32) -> Result<Picture> {
    let drawing = Drawing::named(name).with_context(|| format!("no hay una imagen {name}"))?;
    let (width, height) = drawing.size();
    let pixmap = portrait(drawing, side / width.max(height))?;
    Ok(browser::picture((pixmap.width(), pixmap.height()), &pixmap.take_demultiplied()))
}
