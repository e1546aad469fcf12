//! A scene as lines of letters, scaled to any size. It needs no colour to be read.

mod canvas;
mod fish;

use canvas::{Canvas, width};
pub(super) use canvas::{narrow, whole_cell};

use super::art::WATER_TOP;
use super::balloon::{self, Side};
use crate::scene::{Balloon, Banner, Drawing, Label, Outcome, Picture, Role, Scene, Sprite};
use crate::text::{Style, Text};

const LONGEST_NAME: usize = 12;

/// One text a line, all as wide as each other. Under 3 × 3 there is no room for any.
pub fn frame(scene: &Scene, columns: usize, rows: usize) -> Vec<Text> {
    let Some(mut canvas) = Canvas::new(scene, columns, rows) else { return Vec::new() };
    // On a board a name stays within its cell, so that it does not run into its neighbours.
    let room_for_names = scene
        .board
        .map_or(LONGEST_NAME, |(cells, _)| (canvas.columns as usize / cells as usize).max(2) - 1);
    draw_backdrop(&mut canvas, scene);
    scene.sprites.iter().for_each(|sprite| draw_sprite(&mut canvas, sprite, room_for_names));
    scene.labels.iter().for_each(|label| draw_label(&mut canvas, label));
    scene.balloons.iter().for_each(|balloon| draw_balloon(&mut canvas, balloon, scene));
    draw_gauges(&mut canvas, &scene.gauges);
    if let Some(banner) = &scene.banner {
        draw_banner(&mut canvas, banner);
    }
    canvas.lines()
}

/// A frame that leaves a line for the prompt in 80 × 24. Its border keeps a transcript from
/// reading a fish as an entry.
pub fn still(scene: &Scene) -> Text {
    Text::joined(frame(scene, 80, 23), "\n")
}

fn draw_backdrop(canvas: &mut Canvas, scene: &Scene) {
    if scene.backdrop == Some(Drawing::Oceano.into()) {
        let (_, drawn_height) = Drawing::Oceano.size();
        let (_, first_row) = canvas.cell(0.0, WATER_TOP as f32 * scene.height / drawn_height);
        let drift = (scene.act / 20 % 8) as usize;
        let waves = "~~~^~~-~".chars().cycle().skip(drift).take(canvas.columns as usize);
        canvas.write(0, first_row - 1, Style::Scenery, &waves.collect::<String>());
    }
    for (x, y) in scene.cell_centres() {
        let (column, row) = canvas.cell(x, y);
        canvas.write(column, row, Style::Dim, "·");
    }
}

fn draw_sprite(canvas: &mut Canvas, sprite: &Sprite, room_for_names: usize) {
    use Drawing::{Burbuja, Payaso, PayasoAbierto, Pepita, PepitaWingsDown, Pez};
    let (column, row) = canvas.cell(sprite.x, sprite.y);
    let short = |name: &str| name.chars().take(room_for_names).collect::<String>();
    match (&sprite.picture, &sprite.role) {
        (_, Role::Food(name)) => {
            canvas.write(column, row, Style::Bonus, "*");
            canvas.write(column + 2, row, Style::Dim, &short(name));
        }
        (Picture::Drawn(Payaso | PayasoAbierto), Role::Plain) => {
            fish::draw(canvas, sprite, &Role::Player);
        }
        (Picture::Drawn(Payaso | PayasoAbierto | Pez(_)), role) => fish::draw(canvas, sprite, role),
        (Picture::Drawn(Burbuja(1)), _) => canvas.write(column, row, Style::Scenery, "°"),
        (Picture::Drawn(Burbuja(2)), _) => canvas.write(column, row, Style::Scenery, "o"),
        (Picture::Drawn(Burbuja(_)), _) => canvas.write(column, row, Style::Scenery, "O"),
        (Picture::Drawn(pose @ (Pepita | PepitaWingsDown)), _) => {
            let bird = if *pose == Pepita { r"\v/" } else { "-v-" };
            canvas.write_centred(column, row, Style::Bonus, bird);
            canvas.write_centred(column, row - 1, Style::Dim, "Pepita");
        }
        (picture, _) => canvas.write_centred(column, row, Style::Name, &short(picture.name())),
    }
}

fn draw_label(canvas: &mut Canvas, label: &Label) {
    let (column, row) = canvas.cell(label.x, label.y);
    let top = row - label.text.lines().count() as i32 / 2;
    for (row, line) in (top..).zip(label.text.lines()) {
        canvas.write_centred(column, row, Style::Bold, line);
    }
}

fn draw_balloon(canvas: &mut Canvas, balloon: &Balloon, scene: &Scene) {
    let lines = balloon::lines(balloon);
    let inside = lines.iter().map(|line| width(line) as usize).max().unwrap_or(0) + 2;
    let size = (inside as f32 + 2.0, lines.len() as f32 + 2.0);
    let at = balloon::place(balloon, scene, size, (canvas.columns as f32, canvas.rows as f32));
    let (left, top, edge) = (at.left as i32, at.top as i32, "─".repeat(inside));
    let bottom = top + lines.len() as i32 + 1;
    canvas.write(left, top, Style::Bold, &format!("┌{edge}┐"));
    for (row, line) in (top + 1..).zip(&lines) {
        canvas.write(left, row, Style::Bold, &format!("│{line:^inside$}│"));
    }
    canvas.write(left, bottom, Style::Bold, &format!("└{edge}┘"));
    let (row, tail) = if at.side == Side::Above { (bottom, "┬") } else { (top, "┴") };
    canvas.write(left + (at.tail as i32).clamp(1, inside as i32), row, Style::Bold, tail);
}

/// Half of them go on each side. A narrow frame has only their initials.
fn draw_gauges(canvas: &mut Canvas, gauges: &[(&str, u64)]) {
    let spell = |side: &[(&str, u64)]| -> String {
        side.iter().map(|(name, value)| format!(" {name} {value} ")).collect()
    };
    let (left, right) = gauges.split_at(gauges.len() / 2);
    let (left, right) = (spell(left), spell(right));
    if width(&left) + width(&right) <= canvas.columns {
        canvas.write(0, 0, Style::Bold, &left);
        canvas.write(canvas.columns - width(&right), 0, Style::Bold, &right);
    } else {
        let initials = gauges.iter().map(|(name, value)| format!("{name:.1}{value}"));
        canvas.write(0, 0, Style::Bold, &initials.collect::<Vec<_>>().join(" "));
    }
}

fn draw_banner(canvas: &mut Canvas, banner: &Banner) {
    let style = match banner.outcome {
        Outcome::Won => Style::Good,
        Outcome::Lost => Style::Bad,
        Outcome::OutOfTime => Style::Name,
    };
    let mut messages = vec![banner.title, banner.reason, &banner.score];
    if width(banner.reason) + 4 > canvas.columns {
        messages.remove(1);
    }
    let inside = messages.iter().map(|message| width(message) as usize).max().unwrap_or(0) + 2;
    let edge = "═".repeat(inside);
    let mut lines = vec![format!("╔{edge}╗")];
    lines.extend(messages.iter().map(|message| format!("║{message:^inside$}║")));
    lines.push(format!("╚{edge}╝"));
    // Above the centre, where a new fish starts.
    let top = (canvas.rows - lines.len() as i32) * 2 / 5;
    for (row, line) in (top..).zip(&lines) {
        canvas.write_centred(canvas.columns / 2, row, style, line);
    }
}
