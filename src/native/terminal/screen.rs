//! Draws scenes on the whole terminal, with a line of help under them.

use std::io::{self, Write, stdout};

use anyhow::{Result, anyhow};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};

use super::blocks;
use super::mode::GameMode;
use crate::native::console::{self, USUAL_SIZE};
use crate::native::paint::painted;
use crate::render::frame::frame;
use crate::render::mosaic::{Cell, Mosaic};
use crate::scene::Scene;
use crate::text::{Text, one_line, shorten};

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Letters,
    /// Coloured blocks. A terminal without colour gets letters instead.
    Pictures,
}

pub struct Screen {
    look: Look,
    mosaic: Mosaic,
    size: (usize, usize),
    shown: Drawn,
    _mode: GameMode,
}

/// What is on the screen: lines of text, with the coloured cells drawn over them.
#[derive(Default)]
struct Drawn {
    lines: Vec<Text>,
    cells: Vec<Vec<Cell>>,
}

impl Screen {
    pub fn open(look: Look) -> Result<Self> {
        let (mosaic, shown) = Default::default();
        Ok(Self { look, mosaic, size: USUAL_SIZE, shown, _mode: GameMode::enter()? })
    }

    /// Makes the next drawing start from a clean screen.
    pub fn forget(&mut self) {
        self.shown = Drawn::default();
    }

    pub fn change_look(&mut self) {
        self.look = if self.look == Look::Letters { Look::Pictures } else { Look::Letters };
        self.forget();
    }

    /// Pictures take many times the bytes of letters, and slow terminals would fall behind.
    pub fn seconds_per_frame(&self) -> f64 {
        if self.draws_pictures() { 1.0 / 30.0 } else { 1.0 / 60.0 }
    }

    fn draws_pictures(&self) -> bool {
        self.look == Look::Pictures && colored::control::SHOULD_COLORIZE.should_colorize()
    }

    pub fn draw(&mut self, scene: &Scene, help: &str) -> Result<()> {
        let (columns, rows) = console::size().unwrap_or(USUAL_SIZE);
        let mut drawn = Drawn::default();
        if self.draws_pictures() {
            drawn.cells = self.mosaic.draw(scene, columns, rows - 1)?;
            drawn.lines.resize(drawn.cells.len(), Text::default());
        } else {
            drawn.lines = frame(scene, columns, rows - 1);
        }
        // Some terminals scroll when their very last cell is written.
        let room = columns - 1;
        drawn.lines.push(Text::plain(format!("{:room$}", shorten(&one_line(help), room))));
        if (columns, rows) != self.size || drawn.cell_size() != self.shown.cell_size() {
            self.size = (columns, rows);
            self.forget();
        }
        self.show(drawn).map_err(|_| anyhow!("no se puede dibujar en la terminal"))
    }

    /// Only what changed, and all in one write, so that nothing flickers.
    fn show(&mut self, drawn: Drawn) -> io::Result<()> {
        let mut bytes = Vec::new();
        if self.shown.lines.is_empty() {
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (row, line) in drawn.lines.iter().enumerate() {
            if self.shown.lines.get(row) != Some(line) {
                queue!(bytes, MoveTo(0, row as u16), Print(painted(line)))?;
            }
        }
        let margin = self.size.0.saturating_sub(drawn.cell_size().0) / 2;
        blocks::write(&mut bytes, &drawn.cells, &self.shown.cells, margin as u16)?;
        self.shown = drawn;
        stdout().write_all(&bytes)?;
        stdout().flush()
    }
}

impl Drawn {
    /// In columns and rows.
    fn cell_size(&self) -> (usize, usize) {
        (self.cells.first().map_or(0, Vec::len), self.cells.len())
    }
}
