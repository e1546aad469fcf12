//! A variable or an object as a title over some rows, with its text ready to show.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::{Diagram, Field, Node, Shape};
use crate::text::{one_line, shorten};

pub const TITLE_HEIGHT: usize = 32;
pub const ROW_HEIGHT: usize = 28;
pub const PADDING: usize = 14;
/// A little over a monospaced letter's, since the viewer chooses the font.
pub const LETTER_WIDTH: usize = 9;
const MIN_LETTERS: usize = 10;
const MAX_LETTERS: usize = 32;

pub struct Card {
    pub shape: Shape,
    pub title: String,
    pub rows: Vec<Field>,
    /// Whole, as a row may show only the start of its value.
    fields: Vec<Field>,
    /// The places of the rows that have just changed.
    pub changed: Vec<usize>,
    /// Its first row points to the class that it inherits from.
    pub inherits: bool,
    /// The row by whose arrow a message leaves it.
    pub followed: Option<usize>,
    pub finding: Option<Finding>,
}

/// What a message finds when it looks for its method in a card.
#[derive(Clone, Copy)]
pub enum Finding {
    Missing,
    Found,
}

/// Objects come first, so that a field's targets are places among the cards too.
pub fn cards(diagram: &Diagram) -> Vec<Card> {
    let row = |Field { name, value, targets }: &Field| {
        let targets = targets.iter().filter(|&&target| target < diagram.objects.len());
        let targets = targets.copied().collect::<BTreeSet<_>>().into_iter().collect();
        Field { name: label(name), value: label(value), targets }
    };
    let card = |shape, title: &str, fields: Vec<Field>, inherits| {
        let (title, rows) = (label(title), fields.iter().map(row).collect());
        let (changed, followed, finding) = (Vec::new(), None, None);
        Card { shape, title, rows, fields, changed, inherits, followed, finding }
    };
    let inherits = |object: &Node| {
        let value = diagram.objects.get(object.parent?)?.title.clone();
        Some(Field { name: "hereda".to_owned(), value, targets: vec![object.parent?] })
    };
    let objects = diagram.objects.iter().map(|object| {
        let fields = inherits(object).into_iter().chain(object.attributes.clone()).collect();
        card(object.shape, &object.title, fields, inherits(object).is_some())
    });
    let variables = diagram.variables.iter().map(|variable| {
        let value = Field { name: String::new(), ..variable.clone() };
        card(Shape::Variable, &variable.name, vec![value], false)
    });
    objects.chain(variables).collect()
}

/// Cards that share a title are paired in order. Every row of a new card has changed.
pub fn mark_changes(cards: &mut [Card], mut earlier: Vec<Card>) {
    for card in cards {
        let same =
            earlier.iter().position(|old| (old.shape, &old.title) == (card.shape, &card.title));
        let Some(old) = same.map(|at| earlier.remove(at)) else {
            card.changed = (0..card.rows.len().max(1)).collect();
            continue;
        };
        let was_there = |new: &Field| {
            old.fields.iter().any(|old| (&old.name, &old.value) == (&new.name, &new.value))
        };
        card.changed = (0..card.fields.len()).filter(|&at| !was_there(&card.fields[at])).collect();
    }
}

impl Card {
    pub fn is_class(&self, title: &str) -> bool {
        self.shape == Shape::Class && self.title == label(title)
    }

    /// A variable or a message, which nothing can point to.
    pub fn is_label(&self) -> bool {
        matches!(self.shape, Shape::Variable | Shape::Message)
    }

    pub fn retitle(&mut self, title: &str) {
        self.title = label(title);
    }

    pub fn add_row(&mut self, row: Field) {
        self.rows.push(Field { value: label(&row.value), ..row });
    }

    pub fn width(&self) -> usize {
        let rows = self.rows.iter().map(|row| row.name.width() + 2 + row.value.width());
        rows.fold(self.title.width().max(MIN_LETTERS), usize::max) * LETTER_WIDTH + 2 * PADDING
    }

    /// An object without attributes keeps an empty row.
    pub fn height(&self) -> usize {
        TITLE_HEIGHT + self.rows.len().max(1) * ROW_HEIGHT
    }

    pub fn targets(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flat_map(|row| row.targets.iter().copied())
    }
}

/// From the top of a card to the middle of one of its rows.
pub fn row_middle(row: usize) -> usize {
    TITLE_HEIGHT + row * ROW_HEIGHT + ROW_HEIGHT / 2
}

fn label(text: &str) -> String {
    shorten(&one_line(text), MAX_LETTERS).into_owned()
}
