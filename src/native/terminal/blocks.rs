//! Writes a mosaic's cells, in the colours that the terminal has.

use std::io;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{self, Print, ResetColor, SetBackgroundColor, SetForegroundColor};

use crate::render::mosaic::Cell;
use crate::scene::{Color, distance};

/// The values that each channel can take, among the 256 colours that every terminal has.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Only the cells that are not on the screen already, starting at column `left`.
pub fn write(
    bytes: &mut Vec<u8>,
    cells: &[Vec<Cell>],
    shown: &[Vec<Cell>],
    left: u16,
) -> io::Result<()> {
    let convert = if has_true_color() { exact } else { nearest_of_256 };
    let (mut cursor, mut ink, mut paper) = (None, None, None);
    for (row, line) in cells.iter().enumerate() {
        for (column, cell) in line.iter().enumerate() {
            if shown.get(row).and_then(|line| line.get(column)) == Some(cell) {
                continue;
            }
            if cursor.replace((column + 1, row)) != Some((column, row)) {
                queue!(bytes, MoveTo(left + column as u16, row as u16))?;
            }
            if paper.replace(cell.paper) != Some(cell.paper) {
                queue!(bytes, SetBackgroundColor(convert(cell.paper)))?;
            }
            if cell.glyph != ' ' && ink.replace(cell.ink) != Some(cell.ink) {
                queue!(bytes, SetForegroundColor(convert(cell.ink)))?;
            }
            queue!(bytes, Print(cell.glyph))?;
        }
    }
    if cursor.is_some() { queue!(bytes, ResetColor) } else { Ok(()) }
}

fn has_true_color() -> bool {
    style::available_color_count() == u16::MAX
}

fn exact([r, g, b]: Color) -> style::Color {
    style::Color::Rgb { r, g, b }
}

/// Colours 16 to 231 are every mix of the six levels, and 232 to 255 are greys.
fn nearest_of_256(color: Color) -> style::Color {
    let nearest_level = |channel: u8| (0..6).min_by_key(|&at| LEVELS[at].abs_diff(channel));
    let [red, green, blue] = color.map(|channel| nearest_level(channel).unwrap_or(0));
    let mix = (16 + 36 * red + 6 * green + blue, [red, green, blue].map(|at| LEVELS[at]));
    let greys = (0..24).map(|step| (232 + step, [8 + 10 * step as u8; 3]));
    let nearest = greys.chain([mix]).min_by_key(|&(_, other)| distance(color, other));
    style::Color::AnsiValue(nearest.unwrap_or(mix).0 as u8)
}
