//! A fish in characters. Its shape says as much as its colour, which not every terminal has.

use super::canvas::Canvas;
use super::cell;
use crate::domain::oceano::{ALTO, ANCHO, Lado, Pez};
use crate::text::Style;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Player,
    SafePlayer,
    Prey,
    Predator,
}

impl Role {
    fn style(self) -> Style {
        match self {
            Self::Player => Style::Player,
            Self::SafePlayer => Style::Shielded,
            Self::Prey => Style::Good,
            Self::Predator => Style::Bad,
        }
    }

    fn scales(self, count: i32) -> String {
        let scale = match self {
            Self::Player | Self::SafePlayer => "@",
            Self::Prey => "=",
            Self::Predator => "X",
        };
        scale.repeat(count.max(0) as usize)
    }
}

pub fn draw(canvas: &mut Canvas, pez: &Pez, role: Role) {
    let (column, row) = cell(canvas, pez.centro);
    let width = ((pez.ancho() * canvas.columns + ANCHO / 2) / ANCHO).max(3);
    // A tall fish bites beyond its own row, so it has to show there too.
    let reach = (pez.alcance().y * canvas.rows + ALTO / 2) / ALTO;
    for step in 1..=reach {
        let length = (width - 2 * step).max(1);
        for (row, outline) in [(row - step, "_"), (row + step, "¯")] {
            let flank =
                if step == reach { outline.repeat(length as usize) } else { role.scales(length) };
            canvas.write_centred(column, row, role.style(), &flank);
        }
    }
    canvas.write_centred(column, row, role.style(), &body(pez, role, width));
}

fn body(pez: &Pez, role: Role, width: i32) -> String {
    let mouth = if pez.boca_abierta { '{' } else { '>' };
    let facing_right = match role {
        Role::Prey => format!("><{}{mouth}", role.scales(width - 3)),
        Role::Player | Role::Predator => format!(">{}{mouth}", role.scales(width - 2)),
        Role::SafePlayer => format!("(>{}{mouth})", role.scales(width - 2)),
    };
    match pez.lado {
        Lado::Derecha => facing_right,
        Lado::Izquierda => facing_right.chars().rev().map(mirrored).collect(),
    }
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
