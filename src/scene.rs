//! What there is to draw at one moment, as plain data.
//!
//! The ocean and the stage each give a [`Scene`]. Pictures, letters and terminals draw scenes, and
//! know nothing of the game behind them. Lengths are pixels of the scene, with (0, 0) at its top
//! left, and a position is a centre.

mod color;
mod picture;

pub use color::{COLORS, Color, color_named, distance};
pub use picture::{Bitmap, Drawing, Picture, Pixels};

pub const ACTS_PER_SECOND: u32 = 60;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub width: f32,
    pub height: f32,
    /// The columns and rows, when the world is a board.
    pub board: Option<(u32, u32)>,
    /// Stretched over the whole scene.
    pub backdrop: Option<Picture>,
    /// Later ones go on top.
    pub sprites: Vec<Sprite>,
    /// They go above every sprite.
    pub labels: Vec<Label>,
    /// They go above the labels.
    pub balloons: Vec<Balloon>,
    /// Named numbers in a row along the top, such as the score.
    pub gauges: Vec<(&'static str, u64)>,
    pub banner: Option<Banner>,
    /// The game's time, which moves the waves.
    pub act: u64,
}

impl Scene {
    pub fn empty(width: f32, height: f32) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// An empty balloon is left out, and so is that of a speaker who is well out of sight.
    pub fn add_balloon(&mut self, balloon: Balloon) {
        let reach = balloon.height / 2.0;
        let is_near = |position, length| (-reach..=length + reach).contains(&position);
        let is_in_sight = is_near(balloon.x, self.width) && is_near(balloon.y, self.height);
        if is_in_sight && !balloon.text.trim().is_empty() {
            self.balloons.push(balloon);
        }
    }

    /// The centre of each cell of the board, row by row.
    pub fn cell_centres(&self) -> impl Iterator<Item = (f32, f32)> {
        let (columns, rows) = self.board.unwrap_or_default();
        let centre =
            |index: u32, count: u32, length: f32| (index as f32 + 0.5) * length / count as f32;
        (0..columns * rows).map(move |cell| {
            (centre(cell % columns, columns, self.width), centre(cell / columns, rows, self.height))
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub picture: Picture,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    /// The bundled pictures face right, unless they are mirrored.
    pub mirrored: bool,
    pub role: Role,
}

impl Sprite {
    /// At the picture's own size.
    pub fn new(picture: impl Into<Picture>, x: f32, y: f32) -> Self {
        let picture = picture.into();
        let (width, height) = picture.size();
        Self { picture, x, y, width, height, mirrored: false, role: Role::Plain }
    }

    /// Scaled to this width, in proportion.
    pub fn wide(self, width: f32) -> Self {
        Self { width, height: self.height * width / self.width, ..self }
    }
}

/// What a sprite means to the player. Letters are too coarse to show it by size alone.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Plain,
    Player,
    /// The player, while nothing can harm it.
    Shielded,
    Prey,
    Predator,
    /// With the name to write beside it.
    Food(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// It may have several lines, each of them centred.
    pub text: String,
    pub x: f32,
    pub y: f32,
    /// The size of the letters.
    pub height: f32,
    pub color: Color,
}

impl Label {
    const USUAL_HEIGHT: f32 = 24.0;

    /// In white.
    pub fn new(text: impl Into<String>, x: f32, y: f32) -> Self {
        Self { text: text.into(), x, y, height: Self::USUAL_HEIGHT, color: [u8::MAX; 3] }
    }
}

/// What someone is saying.
#[derive(Clone, Debug, PartialEq)]
pub struct Balloon {
    pub text: String,
    /// The speaker's centre.
    pub x: f32,
    pub y: f32,
    /// The speaker's height.
    pub height: f32,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Banner {
    pub outcome: Outcome,
    pub title: &'static str,
    pub reason: &'static str,
    pub score: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
    OutOfTime,
}
