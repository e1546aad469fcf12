//! What drawings are made of. Outlines are written as SVG path data, with y growing downward.

use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::color::{Color, INK};

const INK_WIDTH: u8 = 2;
/// In pixels. A thinner dark line would only muddy the colours, and is left out.
const THINNEST_INK: f32 = 0.3;

#[derive(Clone, Copy)]
pub enum Shape {
    Fill(Color, &'static str),
    /// Filled, with a dark line around it.
    Inked(Color, &'static str),
    /// With its width.
    Line(Color, u8, &'static str),
    /// With its x, y and radius.
    Dot(Color, i16, i16, u8),
    /// A dot with a dark line around it.
    Ball(Color, i16, i16, u8),
    /// A dot that is only a line.
    Ring(Color, i16, i16, u8),
}

/// Shapes that are moved and scaled together, within a drawing.
pub struct Part {
    shapes: Vec<Shape>,
    place: Transform,
}

impl Part {
    pub fn at(x: i32, y: i32, shapes: &[Shape]) -> Self {
        Self { shapes: shapes.to_vec(), place: Transform::from_translate(x as f32, y as f32) }
    }

    pub fn sized(self, percent: u16) -> Self {
        let scale = f32::from(percent) / 100.0;
        Self { place: self.place.pre_scale(scale, scale), ..self }
    }

    /// Clockwise.
    pub fn turned(self, degrees: i16) -> Self {
        Self { place: self.place.pre_rotate(degrees.into()), ..self }
    }

    pub fn mirrored(self) -> Self {
        Self { place: self.place.pre_scale(-1.0, 1.0), ..self }
    }

    pub fn paint(&self, pixmap: &mut Pixmap, transform: Transform) {
        for shape in &self.shapes {
            shape.paint(pixmap, transform.pre_concat(self.place));
        }
    }
}

impl Shape {
    fn paint(self, pixmap: &mut Pixmap, transform: Transform) {
        let Some(path) = self.path() else { return };
        let (fill, line) = match self {
            Self::Fill(color, _) | Self::Dot(color, ..) => (Some(color), None),
            Self::Inked(color, _) | Self::Ball(color, ..) => (Some(color), Some((INK, INK_WIDTH))),
            Self::Line(color, width, _) => (None, Some((color, width))),
            Self::Ring(color, ..) => (None, Some((color, INK_WIDTH))),
        };
        if let Some(color) = fill {
            pixmap.fill_path(&path, &solid(color), FillRule::Winding, transform, None);
        }
        let is_smudge = |color, width| {
            color == INK && f32::from(width) * transform.get_scale().1 < THINNEST_INK
        };
        if let Some((color, width)) = line.filter(|&(color, width)| !is_smudge(color, width)) {
            pixmap.stroke_path(&path, &solid(color), &outline(width.into()), transform, None);
        }
    }

    fn path(self) -> Option<Path> {
        match self {
            Self::Fill(_, data) | Self::Inked(_, data) | Self::Line(_, _, data) => parse(data),
            Self::Dot(_, x, y, radius)
            | Self::Ball(_, x, y, radius)
            | Self::Ring(_, x, y, radius) => {
                PathBuilder::from_circle(x.into(), y.into(), radius.into())
            }
        }
    }
}

/// A line with round ends and corners.
pub fn outline(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

pub fn solid([red, green, blue]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn parse(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.ok()? {
            Segment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            Segment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            Segment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
            }
            Segment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            Segment::ClosePath => path.close(),
        }
    }
    path.finish()
}
