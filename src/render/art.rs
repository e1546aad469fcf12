//! The bundled drawings. They are vector shapes, so each is sharp at any size.

mod animals;
mod backdrop;
mod cards;
pub mod color;
mod fish;
mod foods;
mod props;
mod shape;

use tiny_skia::{Pixmap, Transform};

use crate::scene::Drawing;
pub use backdrop::WATER_TOP;
use shape::{Part, Shape};
pub use shape::{outline, solid};

/// `transform` places a box of 1 × 1 around the origin, and the drawing fills that box.
pub fn paint(drawing: Drawing, pixmap: &mut Pixmap, transform: Transform) {
    let (drawn_width, parts) = parts_of(drawing);
    let (width, height) = drawing.size();
    let transform = transform.pre_scale(1.0 / drawn_width, width / height / drawn_width);
    for part in parts {
        part.paint(pixmap, transform);
    }
}

/// The drawing's width, in the units that its shapes are written in, and its parts.
fn parts_of(drawing: Drawing) -> (f32, Vec<Part>) {
    let single = |shapes: &[Shape]| vec![Part::at(0, 0, shapes)];
    match drawing {
        Drawing::Pepita => (70.0, vec![Part::at(3, 0, &animals::pepita(true))]),
        Drawing::PepitaWingsDown => (70.0, vec![Part::at(3, 0, &animals::pepita(false))]),
        Drawing::Tom => (100.0, single(animals::CAT)),
        Drawing::Jerry => (80.0, single(&animals::mouse(color::TAN))),
        Drawing::Nibbles => (80.0, single(&animals::little_mouse())),
        Drawing::Pichon => (60.0, single(animals::CHICK)),
        Drawing::Halcon => (100.0, single(animals::HAWK)),
        Drawing::Alpiste => (60.0, foods::seeds()),
        Drawing::Manzana => (60.0, single(foods::APPLE)),
        Drawing::Mijo => (60.0, foods::millet()),
        Drawing::Canelones => (60.0, single(foods::CANNELLONI)),
        Drawing::Biscuit => (60.0, single(foods::BISCUIT)),
        Drawing::Pez(number) => (100.0, single(fish::enemy(number))),
        Drawing::Payaso => (100.0, single(&fish::player(false))),
        Drawing::PayasoAbierto => (100.0, single(&fish::player(true))),
        Drawing::Pointer => (12.0, single(fish::POINTER)),
        Drawing::Shield => (150.0, single(fish::SHIELD)),
        Drawing::Burbuja(number) => (24.0, single(props::bubble(number))),
        Drawing::Nido => (100.0, single(props::NEST)),
        Drawing::Montana => (100.0, single(props::MOUNTAIN)),
        Drawing::Tormenta => (100.0, single(props::STORM)),
        Drawing::Oceano => (800.0, backdrop::ocean()),
        Drawing::Cielo => (800.0, backdrop::sky()),
        Drawing::Plate => (180.0, single(cards::PLATE)),
        Drawing::LostCard => (530.0, cards::card(cards::FISHBONE)),
        Drawing::OutOfTimeCard => (530.0, cards::card(cards::CLOCK)),
        Drawing::Celebration => (800.0, cards::celebration()),
    }
}
