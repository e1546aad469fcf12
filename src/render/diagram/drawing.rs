//! Writes the SVG. It has no style sheet and no markers, which slide editors often drop.

use super::Shape;
use super::card::{Card, Finding, LETTER_WIDTH, PADDING, ROW_HEIGHT, TITLE_HEIGHT, row_middle};
use super::layout::{Arrows, Frame, Layout, MARGIN, Point};

const FONT: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
const INK: &str = "#1f2937";
const FAINT_INK: &str = "#5b6472";
const CHANGE: &str = "#ffe98a";
const MESSAGE: &str = "#d43d0a";
/// Taken in turn, so that the eye can follow an arrow across others.
const ARROW_COLORS: [&str; 5] = ["#334155", "#be185d", "#6d28d9", "#0e7490", "#4d7c0f"];
const CORNER_RADIUS: usize = 8;
const ARROWHEAD: usize = 10;

const LEGEND: [(Shape, &str); 5] = [
    (Shape::Variable, "variable"),
    (Shape::Own, "objeto propio"),
    (Shape::Builtin, "objeto predefinido"),
    (Shape::Collection, "colección compartida"),
    (Shape::Class, "clase"),
];
const LEGEND_HEIGHT: usize = 36;

#[derive(Clone, Copy, PartialEq)]
pub enum Legend {
    Shown,
    Hidden,
}

pub fn svg(cards: &[Card], layout: &Layout, legend: Legend) -> String {
    let is_listed =
        |shape: Shape| legend == Legend::Shown && cards.iter().any(|card| card.shape == shape);
    let (mut legend, mut legend_end) = (Vec::new(), MARGIN);
    for (shape, name) in LEGEND.into_iter().filter(|(shape, _)| is_listed(*shape)) {
        legend.push(legend_entry(shape, name, legend_end, layout.height));
        legend_end += name.chars().count() * LETTER_WIDTH + 48;
    }
    let width = layout.width.max(legend_end);
    let height = layout.height + if legend.is_empty() { 0 } else { LEGEND_HEIGHT };
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT}" font-size="14">"#
        ),
        "<title>Diagrama de objetos</title>".to_owned(),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
    ];
    lines.extend(cards.iter().zip(&layout.frames).map(|(each, &frame)| card(each, frame)));
    for (each, color) in layout.arrows.iter().zip(ARROW_COLORS.into_iter().cycle()) {
        // Inheritance has a hollow tip, as in a class diagram.
        lines.push(match &cards[each.card] {
            from if from.followed == Some(each.row) => continue,
            from if from.inherits && each.row == 0 => arrows(each, colors(Shape::Class).0, "white"),
            from if from.shape == Shape::Variable => {
                arrows(each, colors(from.shape).0, colors(from.shape).0)
            }
            _ => arrows(each, color, color),
        });
    }
    // The message's way goes over all the others.
    lines
        .extend(layout.arrows.iter().filter(|it| cards[it.card].followed == Some(it.row)).map(way));
    lines.extend(cards.iter().zip(&layout.frames).filter_map(|(each, &frame)| badge(each, frame)));
    lines.extend(legend);
    lines.join("\n") + "\n</svg>\n"
}

/// For the line and for the fill.
fn colors(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Variable => ("#b45309", "#fef3c7"),
        Shape::Builtin => ("#1d4ed8", "#dbeafe"),
        Shape::Own => ("#047857", "#047857"),
        Shape::Collection => ("#0f766e", "#ccfbf1"),
        Shape::Class => ("#7e22ce", "#f3e8ff"),
        Shape::Message => (MESSAGE, MESSAGE),
    }
}

fn card(card: &Card, frame: Frame) -> String {
    let (strong, fill) = colors(card.shape);
    let Frame { x, y, width, .. } = frame;
    let (left, middle, right) = (x + PADDING, x + width / 2, x + width - PADDING);
    let (class, boxes, title_color) = match card.shape {
        Shape::Variable => {
            let slot = Frame { y: y + TITLE_HEIGHT, height: ROW_HEIGHT, ..frame };
            ("variable", rounded_box(slot, ROW_HEIGHT / 2, fill, strong), strong)
        }
        Shape::Builtin => ("predefinido", object_box(frame, fill, strong), strong),
        Shape::Collection => ("coleccion", object_box(frame, fill, strong), strong),
        Shape::Class => ("clase", object_box(frame, fill, strong), strong),
        Shape::Own => ("propio", object_box(frame, fill, strong), "white"),
        Shape::Message => ("mensaje", object_box(frame, fill, strong), "white"),
    };
    let title = text(&card.title, (middle, y + TITLE_HEIGHT / 2), "middle", title_color);
    let mut svg = format!(r#"<g class="{class}">{boxes}<g font-weight="bold">{title}</g>"#);
    for &row in &card.changed {
        let (x, y) = (x + 4, y + TITLE_HEIGHT + row * ROW_HEIGHT + 3);
        let (width, height) = (width - 8, ROW_HEIGHT - 6);
        svg += &format!(
            r#"<rect class="cambio" x="{x}" y="{y}" width="{width}" height="{height}" rx="9" fill="{CHANGE}"/>"#
        );
    }
    for (index, row) in card.rows.iter().enumerate() {
        let y = y + row_middle(index);
        if row.name.is_empty() {
            svg += &text(&row.value, (middle, y), "middle", INK);
        } else {
            svg += &text(&row.name, (left, y), "start", FAINT_INK);
            svg += &text(&row.value, (right, y), "end", INK);
        }
    }
    svg + "</g>"
}

/// On the top edge of a card in which a message has looked for its method.
fn badge(card: &Card, frame: Frame) -> Option<String> {
    let (words, fill) = match card.finding? {
        Finding::Missing => ("no está", FAINT_INK),
        Finding::Found => ("está aquí", MESSAGE),
    };
    let width = words.chars().count() * LETTER_WIDTH + PADDING;
    // It keeps clear of the middle, where an arrow may come in.
    let x = (frame.x + frame.width / 2).saturating_sub(width + ARROWHEAD).min(frame.x + PADDING);
    let pill = Frame { x, y: frame.y - 16, width, height: 22 };
    let words = text(words, (x + width / 2, pill.y + 11), "middle", "white");
    Some(format!(r#"<g class="busqueda">{}{words}</g>"#, rounded_box(pill, 11, fill, fill)))
}

fn object_box(frame: Frame, title_fill: &str, stroke: &str) -> String {
    let Frame { x, y, width, .. } = frame;
    let (r, bottom) = (CORNER_RADIUS, y + TITLE_HEIGHT);
    let (side, top) = (TITLE_HEIGHT - r, width - 2 * r);
    let outline = format!("M{x} {bottom}v-{side}q0-{r} {r}-{r}h{top}q{r} 0 {r} {r}v{side}Z");
    rounded_box(frame, r, "white", stroke)
        + format!(r#"<path d="{outline}" fill="{title_fill}" stroke="{stroke}"/>"#).as_str()
}

fn rounded_box(frame: Frame, radius: usize, fill: &str, stroke: &str) -> String {
    let Frame { x, y, width, height } = frame;
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#
    )
}

/// The point is level with the middle of the letters.
fn text(text: &str, (x, y): Point, anchor: &str, color: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let baseline = y + 5;
    format!(
        r#"<text x="{x}" y="{baseline}" text-anchor="{anchor}" fill="{color}" xml:space="preserve">{text}</text>"#
    )
}

fn arrows(arrows: &Arrows, color: &str, tip: &str) -> String {
    let dot = format!(r#"<circle cx="{}" cy="{}" r="3.5"/>"#, arrows.start.0, arrows.start.1);
    let arrows: String = arrows.paths.iter().map(|corners| arrow(corners, tip, 1.8)).collect();
    format!(r#"<g class="referencia" fill="{color}" stroke="{color}">{dot}{arrows}</g>"#)
}

/// The thick arrow that a message follows.
fn way(arrows: &Arrows) -> String {
    let all: String = arrows.paths.iter().map(|corners| arrow(corners, MESSAGE, 4.0)).collect();
    format!(r#"<g class="camino" stroke="{MESSAGE}" stroke-width="4">{all}</g>"#)
}

fn arrow(corners: &[Point], tip_color: &str, thickness: f32) -> String {
    let (Some(&(x, y)), &[.., last_corner, tip]) = (corners.first(), corners) else {
        return String::new();
    };
    let mut line = format!("M{x} {y}");
    // Round corners tell a turn from a crossing.
    for &[before, corner, after] in corners.array_windows() {
        let (start, end) =
            (toward(corner, before, CORNER_RADIUS), toward(corner, after, CORNER_RADIUS));
        line += &format!("L{} {}Q{} {} {} {}", start.0, start.1, corner.0, corner.1, end.0, end.1);
    }
    let (neck_x, neck_y) = toward(tip, last_corner, ARROWHEAD);
    let (dx, dy) = if neck_y == tip.1 { (0, 4) } else { (4, 0) };
    let wings = format!("{},{} {},{}", neck_x - dx, neck_y - dy, neck_x + dx, neck_y + dy);
    format!(
        r#"<path d="{line}L{neck_x} {neck_y}" fill="none" stroke-width="{thickness}"/><polygon points="{},{} {wings}" fill="{tip_color}"/>"#,
        tip.0, tip.1
    )
}

/// A step along a level or upright line, never past its middle.
fn toward(from: Point, to: Point, length: usize) -> Point {
    let step = |from: usize, to: usize| {
        let length = length.min(from.abs_diff(to) / 2);
        if to < from { from - length } else { from + length }
    };
    (step(from.0, to.0), step(from.1, to.1))
}

fn legend_entry(shape: Shape, name: &str, x: usize, y: usize) -> String {
    let (strong, fill) = colors(shape);
    rounded_box(Frame { x, y, width: 18, height: 14 }, 4, fill, strong)
        + text(name, (x + 26, y + 7), "start", FAINT_INK).as_str()
}
