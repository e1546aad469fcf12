//! A game as a picture, drawn from vector shapes so that it is sharp at any size.

mod backdrop;
mod canvas;
pub(super) mod color;
mod endings;
mod fish;
mod labels;
mod lettering;
mod props;
mod shape;

use anyhow::{Context, Result};
use tiny_skia::Pixmap;

use crate::domain::oceano::{Estado, Oceano, PX, Pez};
use canvas::{Canvas, Pose};

const ACTS_PER_WINGBEAT: u32 = 24;

/// The game as it is now, 800 × 600.
pub fn png(oceano: &Oceano) -> Result<Vec<u8>> {
    Camera::new(100)?.shoot(oceano).encode_png().context("no se pudo crear la imagen")
}

/// Takes pictures of a game, and keeps what one picture can lend to the next.
pub(super) struct Camera {
    canvas: Canvas,
    backdrop: Pixmap,
}

impl Camera {
    /// `zoom` is a percentage of 800 × 600.
    pub fn new(zoom: u32) -> Result<Self> {
        let mut canvas = Canvas::new(zoom).context("no se pudo crear la imagen")?;
        backdrop::draw(&mut canvas);
        Ok(Self { backdrop: canvas.pixmap.clone(), canvas })
    }

    pub fn shoot(&mut self, oceano: &Oceano) -> &Pixmap {
        match oceano.estado() {
            Estado::Jugando => self.draw_game(oceano),
            Estado::Ganado => endings::congratulate(&mut self.canvas, oceano),
            Estado::Perdido => {
                self.draw_game(oceano);
                endings::game_over(&mut self.canvas, oceano);
            }
            Estado::Tiempo => {
                self.draw_game(oceano);
                endings::time_up(&mut self.canvas, oceano);
            }
        }
        &self.canvas.pixmap
    }

    fn draw_game(&mut self, oceano: &Oceano) {
        let canvas = &mut self.canvas;
        canvas.pixmap.data_mut().copy_from_slice(self.backdrop.data());
        for burbuja in oceano.burbujas() {
            canvas.draw(props::bubble(burbuja.imagen), Pose::on(burbuja.centro));
        }
        for pez in oceano.enemigos() {
            draw_fish(canvas, pez);
        }
        for bocado in oceano.bocados() {
            canvas.draw(props::food(&oceano.alimento(bocado).nombre), Pose::on(bocado.centro));
        }
        if let Some(pepita) = oceano.pepita() {
            let wings_up = oceano.acto() % ACTS_PER_WINGBEAT < ACTS_PER_WINGBEAT / 2;
            canvas.draw(&props::pepita(wings_up), Pose::on(pepita.centro).facing(pepita.lado));
        }
        if oceano.vidas() > 0 {
            draw_player(canvas, oceano);
        }
        labels::draw(canvas, oceano);
    }
}

fn draw_player(canvas: &mut Canvas, oceano: &Oceano) {
    let jugador = oceano.jugador();
    draw_fish(canvas, &jugador);
    if oceano.a_salvo() {
        canvas.draw(fish::SHIELD, pose_of(&jugador));
    }
    let mut back = jugador.centro;
    back.y -= jugador.alto() / 2;
    canvas.draw(fish::POINTER, Pose::on(back));
}

fn draw_fish(canvas: &mut Canvas, pez: &Pez) {
    canvas.draw(&fish::shapes(pez.imagen, pez.boca_abierta), pose_of(pez));
}

/// A fish's drawing is 100 wide, so its width in pixels is also its size as a percentage.
fn pose_of(pez: &Pez) -> Pose {
    Pose::on(pez.centro).facing(pez.lado).sized((pez.ancho() / PX) as u32)
}
