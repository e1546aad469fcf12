//! Turns cells and tracks into pixels. A lane is as wide as its tracks need.

use super::card::{Card, TITLE_HEIGHT, row_middle};
use super::grid::{Cell, extent};
use super::lanes::{Bundle, Lane, Lanes, Route};

pub const MARGIN: usize = 28;
const TRACK_WIDTH: usize = 10;
/// From a card to the first track after it.
const CLEARANCE: usize = 16;
/// What a lane takes besides its tracks, with room for an arrowhead.
const COLUMN_GAP: usize = 44;
const ROW_GAP: usize = 28;

pub type Point = (usize, usize);

#[derive(Clone, Copy)]
pub struct Frame {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// The arrows of one field, each as its corners.
pub struct Arrows {
    pub card: usize,
    pub row: usize,
    pub start: Point,
    pub paths: Vec<Vec<Point>>,
}

pub struct Layout {
    pub width: usize,
    pub height: usize,
    /// One for each card, in their order.
    pub frames: Vec<Frame>,
    pub arrows: Vec<Arrows>,
}

impl Layout {
    pub fn new(cards: &[Card], cells: &[Cell]) -> Self {
        let lanes = Lanes::new(cards, cells);
        let size = extent(cells.iter().copied());
        let (mut widths, mut heights) = (vec![0; size.column], vec![0; size.row]);
        for (card, cell) in cards.iter().zip(cells) {
            widths[cell.column] = card.width().max(widths[cell.column]);
            heights[cell.row] = card.height().max(heights[cell.row]);
        }

        let tracks = |lane| lanes.tracks_in(lane) * TRACK_WIDTH;
        let (mut lefts, mut width) = (Vec::new(), MARGIN);
        for (column, column_width) in widths.iter().enumerate() {
            lefts.push(width);
            width += column_width + tracks(Lane::RightOf(column)) + COLUMN_GAP;
        }
        let (mut tops, mut height) = (Vec::new(), MARGIN);
        for (row, row_height) in heights.iter().enumerate() {
            tops.push(height + tracks(Lane::Above(row)));
            height = tops[row] + row_height + ROW_GAP;
        }

        let frame = |(card, cell): (&Card, &Cell)| Frame {
            x: lefts[cell.column],
            y: tops[cell.row],
            width: widths[cell.column],
            height: card.height(),
        };
        let frames: Vec<Frame> = cards.iter().zip(cells).map(frame).collect();
        let arrows = lanes.bundles.iter().map(|bundle| arrows(bundle, cells, &frames)).collect();
        Self { width, height, frames, arrows }
    }
}

fn arrows(bundle: &Bundle, cells: &[Cell], frames: &[Frame]) -> Arrows {
    let offset = |lane| CLEARANCE + bundle.tracks.get(&lane).unwrap_or(&0) * TRACK_WIDTH;
    let from = frames[bundle.card];
    let (x, y) = (from.x + from.width, from.y + row_middle(bundle.row));
    let lane_x = x + offset(Lane::RightOf(cells[bundle.card].column));
    let path = |&(target, route): &(usize, Route)| {
        let to = frames[target];
        match route {
            Route::Straight => vec![(x, y), (to.x, y)],
            Route::Sideways => {
                let title_y = to.y + TITLE_HEIGHT / 2;
                vec![(x, y), (lane_x, y), (lane_x, title_y), (to.x, title_y)]
            }
            Route::FromAbove => {
                let lane_y = to.y - offset(Lane::Above(cells[target].row)) - TRACK_WIDTH / 2;
                let middle = to.x + to.width / 2;
                vec![(x, y), (lane_x, y), (lane_x, lane_y), (middle, lane_y), (middle, to.y)]
            }
        }
    };
    Arrows {
        card: bundle.card,
        row: bundle.row,
        start: (x, y),
        paths: bundle.routes.iter().map(path).collect(),
    }
}
