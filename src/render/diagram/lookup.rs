//! A message on the diagram: its arrow to the receiver, and its way up the classes.

use super::card::{Card, Finding};
use super::{Field, Shape};

/// A message as it arrives. The first variable of its diagram is `this`.
#[derive(Clone, Debug, PartialEq)]
pub struct Lookup {
    /// With its arguments, as in `correr(20)`.
    pub message: String,
    /// It was looked for among the receiver's own methods, before any class.
    pub asks_the_receiver: bool,
    /// The titles of the classes where it was looked for, in order.
    pub classes: Vec<String>,
    /// The last place where it was looked for has it.
    pub is_found: bool,
}

/// The message takes the card of `this`, so nothing moves when its method starts.
pub fn show(cards: &mut [Card], lookup: &Lookup) {
    let Some(this) = cards.iter_mut().find(|card| card.shape == Shape::Variable) else { return };
    let Some(receiver) = this.targets().next() else { return };
    this.retitle(&lookup.message);
    (this.shape, this.followed) = (Shape::Message, Some(0));

    let mut last = receiver;
    cards[last].finding = lookup.asks_the_receiver.then_some(Finding::Missing);
    for title in &lookup.classes {
        // A class that has been defined again may have no card, and the way stops there.
        let Some(class) = cards.iter().position(|card| card.is_class(title)) else { return };
        follow(&mut cards[last], class, title);
        cards[class].finding = Some(Finding::Missing);
        last = class;
    }
    if lookup.is_found && cards[last].finding.is_some() {
        cards[last].finding = Some(Finding::Found);
    }
}

/// An instance has no arrow to its class, nor has `super` to where it starts, so they get one.
fn follow(card: &mut Card, class: usize, title: &str) {
    if card.inherits && card.rows[0].targets == [class] {
        card.followed = Some(0);
    } else {
        card.followed = Some(card.rows.len());
        card.add_row(Field { name: "busca en".into(), value: title.into(), targets: vec![class] });
    }
}
