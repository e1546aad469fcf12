//! What comes with the page: exercises, bots and pictures.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::browser;
use crate::arena;
use crate::render::picture::portrait;
use crate::render::sound::SAMPLE_RATE;
use crate::scene::Drawing;
use crate::transcript::exercises::{EXERCISES, Exercise};

/// Their examples are there to be tried, and are not checked. A first visit shows the first.
const LESSONS: [Exercise; 2] = [
    Exercise {
        name: "inicio",
        files: &[
            ("inicio.md", include_str!("start/inicio.md")),
            ("inicio.rhai", include_str!("start/inicio.rhai")),
            ("juego.rhai", include_str!("start/juego.rhai")),
        ],
    },
    Exercise {
        name: "guia",
        files: &[("guia.md", include_str!("../../docs/guia.md")), ("guia.rhai", "")],
    },
];

pub fn all() -> Value {
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "exercises": LESSONS.iter().chain(EXERCISES).map(described).collect::<Vec<_>>(),
        "bots": arena::BUNDLED.map(|(name, _)| name),
        "sampleRate": SAMPLE_RATE,
    })
}

fn described(exercise: &Exercise) -> Value {
    let picture = match exercise.name {
        "guia" => "nibbles",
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
        "bot" => "pez3",
        "peces" => "payaso",
        name if Drawing::named(name).is_some() => name,
        _ => "pepita",
    };
    json!({
        "name": exercise.name,
        "title": exercise.title(),
        "picture": picture,
        "files": exercise.files,
        "isLesson": LESSONS.iter().any(|lesson| lesson.name == exercise.name),
    })
}

/// `side` is its longer one, in pixels.
pub fn picture(name: &str, side: f32) -> Result<Value> {
    let drawing = Drawing::named(name).with_context(|| format!("no hay una imagen {name}"))?;
    let (width, height) = drawing.size();
    let pixmap = portrait(drawing, side / width.max(height))?;
    Ok(browser::picture((pixmap.width(), pixmap.height()), &pixmap.take_demultiplied()))
}
