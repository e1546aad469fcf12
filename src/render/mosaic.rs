//! A scene as coloured blocks, for a terminal.
//!
//! A character can show four pixels, though in only two colours, so each cell takes the block
//! that splits its four pixels best. Texts stay real letters, which are readable at any size.

use anyhow::Result;

use super::art::color::{INK, WHITE};
use super::balloon::{self, Side};
use super::font::{brightness, contrasting};
use super::frame::{narrow, whole_cell};
use super::picture::{Camera, flattened};
use crate::scene::{Balloon, Color, Drawing, Label, Scene, distance};

/// Each block, and which pixels it covers: top left, top right, bottom left and bottom right.
const BLOCKS: [(char, [bool; 4]); 7] = [
    ('▄', [false, false, true, true]),
    ('▐', [false, true, false, true]),
    ('▘', [true, false, false, false]),
    ('▝', [false, true, false, false]),
    ('▖', [false, false, true, false]),
    ('▗', [false, false, false, true]),
    ('▞', [false, true, true, false]),
];
/// The fonts of the Windows console have only the halves.
const USABLE_BLOCKS: usize = if cfg!(windows) { 2 } else { BLOCKS.len() };
/// The most cells across or down, whatever size a terminal claims to have.
const MAX_CELLS: f32 = 1000.0;
/// A letter whose brightness is closer than this to the picture's gets a background of its own.
const READABLE_CONTRAST: u32 = 90;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub glyph: char,
    pub ink: Color,
    pub paper: Color,
}

#[derive(Default)]
pub struct Mosaic {
    camera: Option<Camera>,
}

impl Mosaic {
    /// Rows of cells: as many as fit in this room while the scene keeps its proportions.
    pub fn draw(&mut self, scene: &Scene, columns: usize, rows: usize) -> Result<Vec<Vec<Cell>>> {
        // A cell is about twice as tall as it is wide.
        let scale = (columns as f32 / scene.width).min(2.0 * rows as f32 / scene.height);
        let scale = scale.min(MAX_CELLS / scene.width.max(scene.height));
        let cells = |length: f32| (length.round() as u32).max(1);
        let size = (2 * cells(scene.width * scale), 2 * cells(scene.height * scale / 2.0));
        let camera = Camera::reused(&mut self.camera, size)?;
        let mut scene = flattened(scene);
        // A plate would not line up with the row of letters that goes on it.
        scene.sprites.retain(|sprite| sprite.picture != Drawing::Plate.into());
        let labels = std::mem::take(&mut scene.labels);
        let balloons = std::mem::take(&mut scene.balloons);
        let pixels: &[[u8; 4]] = camera.shoot(&scene).data().as_chunks().0;
        let mut grid: Vec<Vec<Cell>> = pixels.chunks(2 * size.0 as usize).map(row).collect();
        for label in &labels {
            write(&mut grid, label, label.x / scene.width, label.y / scene.height);
        }
        for balloon in &balloons {
            write_balloon(&mut grid, balloon, &scene);
        }
        Ok(grid)
    }
}

/// One row of cells, from two lines of pixels.
fn row(pixels: &[[u8; 4]]) -> Vec<Cell> {
    let (top, bottom) = pixels.split_at(pixels.len() / 2);
    let squares = top.as_chunks().0.iter().zip(bottom.as_chunks().0);
    squares.map(|(&[a, b], &[c, d])| cell([a, b, c, d].map(|[rgb @ .., _]| rgb))).collect()
}

fn cell(pixels: [Color; 4]) -> Cell {
    let plain = Cell { glyph: ' ', ink: pixels[0], paper: pixels[0] };
    if pixels.iter().all(|&pixel| pixel == plain.paper) {
        return plain;
    }
    let tried = BLOCKS[..USABLE_BLOCKS].iter().map(|&(glyph, covered)| {
        let side = |wanted| (0..4).filter(move |&at| covered[at] == wanted).map(|at| pixels[at]);
        let (ink, paper) = (mean(side(true)), mean(side(false)));
        let errors = (0..4).map(|at| distance(pixels[at], if covered[at] { ink } else { paper }));
        (errors.sum::<u32>(), Cell { glyph, ink, paper })
    });
    tried.min_by_key(|&(error, _)| error).map_or(plain, |(_, cell)| cell)
}

fn mean(colors: impl Iterator<Item = Color>) -> Color {
    let (mut sum, mut count) = ([0; 3], 0);
    for color in colors {
        sum.iter_mut().zip(color).for_each(|(sum, channel)| *sum += u32::from(channel));
        count += 1;
    }
    sum.map(|sum| (sum / count.max(1)) as u8)
}

/// `across` and `down` place the label's centre, from 0 to 1.
fn write(grid: &mut [Vec<Cell>], label: &Label, across: f32, down: f32) {
    let middle = whole_cell(f64::from(down) * grid.len() as f64);
    let top = middle - label.text.lines().count() as i32 / 2;
    for (row, line) in (top..).zip(label.text.lines()) {
        let Some(cells) = usize::try_from(row).ok().and_then(|row| grid.get_mut(row)) else {
            continue;
        };
        let (room, length) = (cells.len() as i32, line.chars().count() as i32);
        let mut left = whole_cell(f64::from(across) * f64::from(room)) - length / 2;
        // These letters are often wider than a picture's, so a text near an edge is moved in.
        if (0.0..=1.0).contains(&across) {
            left = left.min(room - length).max(0);
        }
        let under = cells.iter_mut().skip(left.max(0) as usize);
        let mut written: Vec<_> = under.zip(line.chars().skip((-left).max(0) as usize)).collect();
        let mut paper = mean(written.iter().flat_map(|(cell, _)| [cell.ink, cell.paper]));
        if brightness(paper).abs_diff(brightness(label.color)) < READABLE_CONTRAST {
            paper = contrasting(label.color);
        }
        for (cell, glyph) in &mut written {
            **cell = Cell { glyph: narrow(*glyph), ink: label.color, paper };
        }
    }
}

/// Dark letters on white, and half a block for a tail.
fn write_balloon(grid: &mut [Vec<Cell>], balloon: &Balloon, scene: &Scene) {
    let lines = balloon::lines(balloon);
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 2;
    let room = (grid.first().map_or(0, Vec::len) as f32, grid.len() as f32);
    let at = balloon::place(balloon, scene, (width as f32, lines.len() as f32 + 1.0), room);
    let (left, top) = (at.left as usize, at.top as usize);
    let (first_row, tail_row, glyph) = match at.side {
        Side::Above => (top, top + lines.len(), '▀'),
        Side::Below => (top + 1, top, '▄'),
    };
    for (cells, line) in grid.iter_mut().skip(first_row).zip(&lines) {
        for (cell, glyph) in cells.iter_mut().skip(left).zip(format!("{line:^width$}").chars()) {
            *cell = Cell { glyph: narrow(glyph), ink: INK, paper: WHITE };
        }
    }
    let tail_column = left + (at.tail as usize).min(width - 1);
    if let Some(cell) = grid.get_mut(tail_row).and_then(|cells| cells.get_mut(tail_column)) {
        *cell = Cell { glyph, ink: WHITE, paper: cell.paper };
    }
}
