//! The ocean as lines of text, scaled to any size.

mod canvas;
mod fish;

use canvas::{Canvas, width};
use fish::Role;

use crate::domain::oceano::{ALTO, ANCHO, Estado, Oceano, Punto, SUPERFICIE};
use crate::text::{Style, Text};

const WATER: Style = Style::Scenery;
const PEPITA: Style = Style::Bonus;
const LONGEST_FOOD_NAME: usize = 12;

/// One text a line, all as wide as each other. Under 3 × 3 there is no room for any.
pub fn frame(oceano: &Oceano, columns: usize, rows: usize) -> Vec<Text> {
    let Some(mut canvas) = Canvas::new(columns, rows) else { return Vec::new() };
    draw_water(&mut canvas, oceano);
    draw_pepita(&mut canvas, oceano);
    draw_foods(&mut canvas, oceano);
    draw_fish(&mut canvas, oceano);
    draw_labels(&mut canvas, oceano);
    draw_banner(&mut canvas, oceano);
    canvas.lines()
}

/// A frame that leaves a line for the prompt in 80 × 24. Its border keeps a transcript from
/// reading a fish as an entry.
pub fn still(oceano: &Oceano) -> Text {
    let mut text = Text::default();
    for (row, line) in frame(oceano, 80, 23).into_iter().enumerate() {
        text.add(if row == 0 { "" } else { "\n" }).append(line);
    }
    text
}

/// The column and row of a point, which may be off the canvas.
fn cell(canvas: &Canvas, punto: Punto) -> (i32, i32) {
    ((punto.x * canvas.columns).div_euclid(ANCHO), (punto.y * canvas.rows).div_euclid(ALTO))
}

fn draw_water(canvas: &mut Canvas, oceano: &Oceano) {
    let (_, first_row) = cell(canvas, Punto { x: 0, y: SUPERFICIE });
    let drift = (oceano.acto() / 20) as usize;
    let waves = "~~~^~~-~".chars().cycle().skip(drift % 8).take(canvas.columns as usize);
    canvas.write(0, first_row - 1, WATER, &waves.collect::<String>());
    for burbuja in oceano.burbujas() {
        let (column, row) = cell(canvas, burbuja.centro);
        let glyph = match burbuja.imagen {
            1 => "°",
            2 => "o",
            _ => "O",
        };
        canvas.write(column, row, WATER, glyph);
    }
}

fn draw_pepita(canvas: &mut Canvas, oceano: &Oceano) {
    let Some(pasada) = oceano.pepita() else { return };
    let (column, row) = cell(canvas, pasada.centro);
    let wings_are_up = oceano.acto() % 24 < 12;
    canvas.write_centred(column, row, PEPITA, if wings_are_up { r"\v/" } else { "-v-" });
    canvas.write_centred(column, row - 1, Style::Dim, "Pepita");
}

fn draw_foods(canvas: &mut Canvas, oceano: &Oceano) {
    // A student names the food, and a wide character would push the border out.
    let narrow = |c: char| if matches!(c, ' '..='~' | 'À'..='ÿ') { c } else { '?' };
    for bocado in oceano.bocados() {
        let (column, row) = cell(canvas, bocado.centro);
        let name = oceano.alimento(bocado).nombre.chars().take(LONGEST_FOOD_NAME).map(narrow);
        canvas.write(column, row, PEPITA, "*");
        if bocado.centro.y >= SUPERFICIE {
            canvas.write(column + 2, row, Style::Dim, &name.collect::<String>());
        }
    }
}

/// Prey first and the player last, so that what matters most is never hidden.
fn draw_fish(canvas: &mut Canvas, oceano: &Oceano) {
    let jugador = oceano.jugador();
    for (role, is_threat) in [(Role::Prey, false), (Role::Predator, true)] {
        for pez in oceano.enemigos().iter().filter(|pez| pez.amenaza_a(&jugador) == is_threat) {
            fish::draw(canvas, pez, role);
        }
    }
    fish::draw(canvas, &jugador, if oceano.a_salvo() { Role::SafePlayer } else { Role::Player });
}

fn draw_labels(canvas: &mut Canvas, oceano: &Oceano) {
    let (nivel, faltan) = (oceano.jugador().nivel, oceano.faltan());
    let (marcador, vidas) = (oceano.marcador(), oceano.vidas());
    let left = format!(" nivel {nivel}  faltan {faltan} ");
    let right = format!(" marcador {marcador}  vidas {vidas} ");
    if width(&left) + width(&right) <= canvas.columns {
        canvas.write(0, 0, Style::Bold, &left);
        canvas.write(canvas.columns - width(&right), 0, Style::Bold, &right);
    } else {
        canvas.write(0, 0, Style::Bold, &format!("n{nivel} f{faltan} m{marcador} v{vidas}"));
    }
}

fn draw_banner(canvas: &mut Canvas, oceano: &Oceano) {
    let (style, title, reason) = match oceano.estado() {
        Estado::Jugando => return,
        Estado::Ganado => (Style::Good, "¡FELICITACIONES!", "Tu pez es el más grande del océano"),
        Estado::Perdido => (Style::Bad, "FIN DEL JUEGO", "Un pez más grande se comió al tuyo"),
        Estado::Tiempo => (Style::Name, "SE ACABÓ EL TIEMPO", "Tu pez sobrevivió hasta el final"),
    };
    let score = format!("Marcador final: {}", oceano.marcador());
    let mut messages = vec![title, reason, &score];
    if width(reason) + 4 > canvas.columns {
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

#[cfg(test)]
mod tests;
