//! A fish in characters. Its shape says as much as its colour, which not every terminal has.

use super::canvas::Canvas;
use crate::scene::{Drawing, Role, Sprite};
use crate::text::Style;

/// How far up and down a fish bites, as a share of its height.
const REACH: f32 = 0.4;

pub fn draw(canvas: &mut Canvas, fish: &Sprite, role: &Role) {
    let (column, row) = canvas.cell(fish.x, fish.y);
    let (width, reach) = canvas.scaled(fish.width, fish.height * REACH);
    let width = (width.round() as i32).clamp(3, 3 * canvas.columns);
    // A tall fish bites beyond its own row, so it has to show there too.
    let reach = (reach.round() as i32).min(canvas.rows);
    for step in 1..=reach {
        let length = (width - 2 * step).max(1);
        for (row, outline) in [(row - step, "_"), (row + step, "¯")] {
            let flank =
                if step == reach { outline.repeat(length as usize) } else { scales(role, length) };
            canvas.write_centred(column, row, style(role), &flank);
        }
    }
    canvas.write_centred(column, row, style(role), &body(fish, role, width));
}

fn style(role: &Role) -> Style {
    match role {
        Role::Player => Style::Player,
        Role::Shielded => Style::Shielded,
        Role::Predator => Style::Bad,
        _ => Style::Good,
    }
}

fn scales(role: &Role, count: i32) -> String {
    let scale = match role {
        Role::Player | Role::Shielded => "@",
        Role::Predator => "X",
        _ => "=",
    };
    scale.repeat(count.max(0) as usize)
}

fn body(fish: &Sprite, role: &Role, width: i32) -> String {
    let mouth = if fish.picture == Drawing::PayasoAbierto.into() { '{' } else { '>' };
    let facing_right = match role {
        Role::Player | Role::Predator => format!(">{}{mouth}", scales(role, width - 2)),
        Role::Shielded => format!("(>{}{mouth})", scales(role, width - 2)),
        _ => format!("><{}{mouth}", scales(role, width - 3)),
    };
    if fish.mirrored { facing_right.chars().rev().map(mirrored).collect() } else { facing_right }
}

fn mirrored(glyph: char) -> char {
    match glyph {
        '>' => '<',
        '<' => '>',
        '(' => ')',
        ')' => '(',
        '{' => '}',
        other => other,
    }
}
