//! A grid of styled characters with a border, which cuts whatever is drawn outside it.

use unicode_width::UnicodeWidthChar;

use crate::scene::Scene;
use crate::text::{Style, Text};

pub struct Canvas {
    pub columns: i32,
    pub rows: i32,
    scene_size: (f64, f64),
    cells: Vec<(Style, char)>,
}

impl Canvas {
    /// The size counts the border. There is no canvas when that leaves nothing inside.
    pub fn new(scene: &Scene, columns: usize, rows: usize) -> Option<Self> {
        const LARGEST: usize = 1000;
        let inside = |size: usize| (size > 2).then(|| size.min(LARGEST) - 2);
        let (columns, rows) = (inside(columns)?, inside(rows)?);
        let cells = vec![(Style::Plain, ' '); columns * rows];
        let scene_size = (scene.width.into(), scene.height.into());
        Some(Self { columns: columns as i32, rows: rows as i32, scene_size, cells })
    }

    /// Lengths of the scene as columns and rows, with their fractions.
    pub fn scaled(&self, x: f32, y: f32) -> (f64, f64) {
        let (width, height) = self.scene_size;
        (
            f64::from(x) * f64::from(self.columns) / width,
            f64::from(y) * f64::from(self.rows) / height,
        )
    }

    /// The column and row of a point, which may be off the canvas.
    pub fn cell(&self, x: f32, y: f32) -> (i32, i32) {
        let (column, row) = self.scaled(x, y);
        (whole_cell(column), whole_cell(row))
    }

    pub fn write(&mut self, first_column: i32, row: i32, style: Style, text: &str) {
        for (column, glyph) in (first_column..).zip(text.chars()) {
            if (0..self.columns).contains(&column) && (0..self.rows).contains(&row) {
                self.cells[(row * self.columns + column) as usize] = (style, narrow(glyph));
            }
        }
    }

    pub fn write_centred(&mut self, column: i32, row: i32, style: Style, text: &str) {
        self.write(column - width(text) / 2, row, style, text);
    }

    pub fn lines(&self) -> Vec<Text> {
        let edge = "─".repeat(self.columns as usize);
        let mut lines = vec![Text::styled(Style::Dim, format!("┌{edge}┐"))];
        for cells in self.cells.chunks(self.columns as usize) {
            let mut line = Text::styled(Style::Dim, "│");
            for run in cells.chunk_by(|left, right| left.0 == right.0) {
                line.push(run[0].0, run.iter().map(|(_, glyph)| glyph).collect::<String>());
            }
            line.push(Style::Dim, "│");
            lines.push(line);
        }
        lines.push(Text::styled(Style::Dim, format!("└{edge}┘")));
        lines
    }
}

/// Rounded down, and near enough to add to without overflow.
pub fn whole_cell(position: f64) -> i32 {
    position.floor().clamp(-1e8, 1e8) as i32
}

/// A student writes the texts, and a wide character would push the rest of its row along.
pub fn narrow(glyph: char) -> char {
    if glyph.width() == Some(1) && !glyph.is_control() { glyph } else { '?' }
}

/// In cells, given that a frame has no wide characters.
pub fn width(text: &str) -> i32 {
    text.chars().count() as i32
}
