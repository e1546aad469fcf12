//! Variables and objects as an SVG diagram.
//!
//! Each becomes a card on a grid, and arrows keep to the lanes between the cards.

mod card;
mod drawing;
mod grid;
mod lanes;
mod layout;
mod lookup;

use drawing::Legend;
pub use lookup::Lookup;

use crate::host::Seal;

pub const SEAL: Seal =
    Seal { before: "Dibujado con :diagrama", after: "Si lo editas, pepita ya no lo reemplaza." };

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    pub variables: Vec<Field>,
    pub objects: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub title: String,
    pub shape: Shape,
    /// A class has the names of its attributes and methods here.
    pub attributes: Vec<Field>,
    /// The place of the class that it inherits from.
    pub parent: Option<usize>,
}

/// What a card stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Variable,
    Builtin,
    Own,
    /// A list, a set or a map that has more than one owner.
    Collection,
    Class,
    Message,
}

/// A variable or an attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    /// As the prompt echoes it.
    pub value: String,
    /// Places in [`Diagram::objects`]. A list may refer to several.
    pub targets: Vec<usize>,
}

pub fn svg(diagram: &Diagram) -> String {
    let cards = card::cards(diagram);
    let cells = grid::place(&cards, grid::columns_for(&cards));
    drawing::svg(&cards, &layout::Layout::new(&cards, &cells), Legend::Shown)
}

/// For a pane about this wide, with a mark on each row that differs from an earlier diagram.
pub fn live_svg(
    diagram: &Diagram,
    earlier: &Diagram,
    sent: Option<&Lookup>,
    width: usize,
) -> String {
    let mut cards = card::cards(diagram);
    card::mark_changes(&mut cards, card::cards(earlier));
    if let Some(sent) = sent {
        lookup::show(&mut cards, sent);
    }
    let cells = grid::place(&cards, grid::columns_within(width, &cards));
    drawing::svg(&cards, &layout::Layout::new(&cards, &cells), Legend::Hidden)
}
