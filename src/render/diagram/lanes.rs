//! Routes arrows along the lanes: one right of each column, and one above each row.
//!
//! The arrows of one field share their tracks, so a list looks like a tree. Those of two fields
//! may cross, but only run together where they reach the same object.

use std::collections::BTreeMap;

use super::card::{Card, row_middle};
use super::grid::Cell;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    RightOf(usize),
    Above(usize),
}

#[derive(Clone, Copy)]
pub enum Route {
    /// To the next card on the right.
    Straight,
    /// Up or down a lane, and into the side of a card of the next column.
    Sideways,
    /// Up or down a lane, along another, and into the top of the card.
    FromAbove,
}

/// The arrows that leave one row of a card.
pub struct Bundle {
    pub card: usize,
    pub row: usize,
    pub routes: Vec<(usize, Route)>,
    /// Its track in each lane that it uses.
    pub tracks: BTreeMap<Lane, usize>,
}

/// A stretch of a lane, ends included, in half cells: see [`lane_before`] and [`middle_of`].
type Span = (usize, usize);

#[derive(Default)]
pub struct Lanes {
    pub bundles: Vec<Bundle>,
    /// What is in use of each track of each lane.
    busy: BTreeMap<Lane, Vec<Vec<Span>>>,
}

impl Lanes {
    pub fn new(cards: &[Card], cells: &[Cell]) -> Self {
        let mut lanes = Self::default();
        for (index, card) in cards.iter().enumerate() {
            let references = card.rows.iter().enumerate().filter(|(_, f)| !f.targets.is_empty());
            // Most arrows go down, and they cross less when the lowest row has the nearest track.
            for (row, field) in references.rev() {
                let route = |&to: &usize| (to, route(cells[index], row, cells[to], &cards[to]));
                let routes: Vec<_> = field.targets.iter().map(route).collect();
                let spans = spans(cells[index], &routes, cells).into_iter();
                let tracks = spans.map(|(lane, span)| (lane, lanes.reserve(lane, span))).collect();
                lanes.bundles.push(Bundle { card: index, row, routes, tracks });
            }
        }
        lanes
    }

    pub fn tracks_in(&self, lane: Lane) -> usize {
        self.busy.get(&lane).map_or(0, Vec::len)
    }

    fn reserve(&mut self, lane: Lane, (start, end): Span) -> usize {
        let tracks = self.busy.entry(lane).or_default();
        let is_free = |track: &Vec<Span>| track.iter().all(|used| used.1 < start || end < used.0);
        let track = tracks.iter().position(is_free).unwrap_or_else(|| {
            tracks.push(Vec::new());
            tracks.len() - 1
        });
        tracks[track].push((start, end));
        track
    }
}

fn route(from: Cell, row: usize, to: Cell, target: &Card) -> Route {
    if to.column != from.column + 1 {
        Route::FromAbove
    } else if to.row == from.row && row_middle(row) < target.height() {
        Route::Straight
    } else {
        Route::Sideways
    }
}

fn spans(from: Cell, routes: &[(usize, Route)], cells: &[Cell]) -> BTreeMap<Lane, Span> {
    let mut spans = BTreeMap::new();
    let mut cover = |lane: Lane, start: usize, end: usize| {
        let span: &mut Span = spans.entry(lane).or_insert((start, start));
        *span = (span.0.min(end), span.1.max(end));
    };
    let exit = Lane::RightOf(from.column);
    for &(target, route) in routes {
        let to = cells[target];
        match route {
            Route::Straight => {}
            Route::Sideways => cover(exit, middle_of(from.row), middle_of(to.row)),
            Route::FromAbove => {
                cover(exit, middle_of(from.row), lane_before(to.row));
                cover(Lane::Above(to.row), lane_before(from.column + 1), middle_of(to.column));
            }
        }
    }
    spans
}

fn lane_before(row_or_column: usize) -> usize {
    2 * row_or_column
}

fn middle_of(row_or_column: usize) -> usize {
    2 * row_or_column + 1
}
