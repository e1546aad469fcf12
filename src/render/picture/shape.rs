//! What drawings are made of. Outlines are written as SVG path data, with y growing downward.

use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::color::{Color, INK};

const INK_WIDTH: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Fill(Color, &'static str),
    /// Filled, with a dark line around it.
    Inked(Color, &'static str),
    /// With its width.
    Line(Color, u8, &'static str),
    /// With its x, y and radius.
    Dot(Color, i16, i16, u8),
    /// A dot that is only a line.
    Ring(Color, i16, i16, u8),
}

impl Shape {
    /// With room for its line.
    pub fn bounds(self) -> Option<Rect> {
        let width = if let Self::Line(_, width, _) = self { width } else { INK_WIDTH };
        self.path()?.compute_tight_bounds()?.outset(width.into(), width.into())
    }

    pub fn paint(self, pixmap: &mut Pixmap, transform: Transform) {
        let Some(path) = self.path() else { return };
        let (fill, line) = match self {
            Self::Fill(color, _) | Self::Dot(color, ..) => (Some(color), None),
            Self::Inked(color, _) => (Some(color), Some((INK, INK_WIDTH))),
            Self::Line(color, width, _) => (None, Some((color, width))),
            Self::Ring(color, ..) => (None, Some((color, INK_WIDTH))),
        };
        if let Some(color) = fill {
            pixmap.fill_path(&path, &solid(color), FillRule::Winding, transform, None);
        }
        if let Some((color, width)) = line {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: width.into(), line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(&path, &solid(color), &stroke, transform, None);
        }
    }

    fn path(self) -> Option<Path> {
        match self {
            Self::Fill(_, data) | Self::Inked(_, data) | Self::Line(_, _, data) => parse(data),
            Self::Dot(_, x, y, radius) | Self::Ring(_, x, y, radius) => {
                PathBuilder::from_circle(x.into(), y.into(), radius.into())
            }
        }
    }
}

fn solid([red, green, blue]: Color) -> Paint<'static> {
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
