//! What a sprite or a backdrop looks like: one of our drawings, or a student's file.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    Drawn(Drawing),
    File(Rc<Bitmap>),
}

impl Picture {
    /// Its own width and height, for when nothing gives it others.
    pub fn size(&self) -> (f32, f32) {
        match self {
            Self::Drawn(drawing) => drawing.size(),
            Self::File(bitmap) => (bitmap.width as f32, bitmap.height as f32),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Drawn(drawing) => drawing.name(),
            Self::File(bitmap) => &bitmap.name,
        }
    }
}

impl From<Drawing> for Picture {
    fn from(drawing: Drawing) -> Self {
        Self::Drawn(drawing)
    }
}

pub struct Bitmap {
    pub name: String,
    pub width: u32,
    pub height: u32,
    /// A large picture keeps only as many as it has been drawn with.
    pub pixels: RefCell<Pixels>,
    /// Gives the file's bytes again, for when it is drawn larger.
    pub read: Box<dyn Fn() -> anyhow::Result<Vec<u8>>>,
}

/// Red, green and blue are already multiplied by the opacity that follows them.
pub type Pixels = image::RgbaImage;

impl fmt::Debug for Bitmap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// A bitmap equals only itself, so that finding it in a cache never reads its pixels.
impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Bitmap {}

impl Hash for Bitmap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Drawing {
    Pepita,
    Alpiste,
    Manzana,
    Mijo,
    Canelones,
    Tom,
    Jerry,
    Nibbles,
    /// From 1 to 5.
    Pez(u8),
    Payaso,
    PayasoAbierto,
    /// From 1 to 3.
    Burbuja(u8),
    Nido,
    Pichon,
    Halcon,
    Montana,
    Tormenta,
    Oceano,
    Cielo,

    // The rest have no name: only the built-in game uses them.
    PepitaWingsDown,
    /// Any food that has no drawing of its own.
    Biscuit,
    Pointer,
    Shield,
    Plate,
    LostCard,
    OutOfTimeCard,
    Celebration,
}

impl Drawing {
    pub const NAMED: [(&str, Self); 25] = [
        ("pepita", Self::Pepita),
        ("alpiste", Self::Alpiste),
        ("manzana", Self::Manzana),
        ("mijo", Self::Mijo),
        ("canelones", Self::Canelones),
        ("tom", Self::Tom),
        ("jerry", Self::Jerry),
        ("nibbles", Self::Nibbles),
        ("pez1", Self::Pez(1)),
        ("pez2", Self::Pez(2)),
        ("pez3", Self::Pez(3)),
        ("pez4", Self::Pez(4)),
        ("pez5", Self::Pez(5)),
        ("payaso", Self::Payaso),
        ("payaso-abierto", Self::PayasoAbierto),
        ("burbuja1", Self::Burbuja(1)),
        ("burbuja2", Self::Burbuja(2)),
        ("burbuja3", Self::Burbuja(3)),
        ("nido", Self::Nido),
        ("pichon", Self::Pichon),
        ("halcon", Self::Halcon),
        ("montaña", Self::Montana),
        ("tormenta", Self::Tormenta),
        ("oceano", Self::Oceano),
        ("cielo", Self::Cielo),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, drawing)| drawing)
    }

    fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, known)| *known == self).map_or("", |&(name, _)| name)
    }

    pub fn size(self) -> (f32, f32) {
        match self {
            Self::Pepita | Self::PepitaWingsDown => (70.0, 50.0),
            Self::Alpiste | Self::Manzana | Self::Mijo | Self::Canelones => (40.0, 40.0),
            Self::Biscuit | Self::Pichon | Self::Nibbles => (40.0, 40.0),
            Self::Jerry => (50.0, 50.0),
            Self::Tom | Self::Nido | Self::Halcon | Self::Montana | Self::Tormenta => (80.0, 80.0),
            Self::Pez(_) | Self::Payaso | Self::PayasoAbierto => (80.0, 40.0),
            Self::Burbuja(_) => (24.0, 40.0),
            Self::Oceano | Self::Cielo | Self::Celebration => (800.0, 600.0),
            Self::Pointer => (12.0, 10.0),
            Self::Shield => (150.0, 114.0),
            Self::Plate => (180.0, 32.0),
            Self::LostCard | Self::OutOfTimeCard => (530.0, 280.0),
        }
    }
}
