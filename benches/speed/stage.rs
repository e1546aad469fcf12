//! The stage with a crowd on it: acts with no screen, and frames for a terminal and a page.

use std::rc::Rc;

use pepita::native::system::System;
use pepita::render::mosaic::Mosaic;
use pepita::render::picture::Camera;
use pepita::session::{Session, Setup};

use super::Bench;

/// Actors that move and listen for contact. A larger crowd has a larger sea, and so is as dense.
fn crowd(actors: usize) -> String {
    format!(
        r#"const ANCHO = {actors} * 4
clase Nadador {{
  let propiedad x = azar(ANCHO)
  const propiedad y = azar(600)
  const propiedad imagen = `pez${{1 + azar(5)}}`
  const propiedad ancho = 20 + azar(30)
  const velocidad = 1 + azar(20) / 10
  let choques = 0
  fn actuar() {{ this.x = (this.x + this.velocidad) % ANCHO }}
  fn chocar(otro) {{ this.choques += 1 }}
}}
escenario.fondo("oceano")
for vez in 0..{actors} {{ escenario.agregar(nuevo Nadador()) }}"#
    )
}

/// Live play takes 60 acts a second.
pub fn acts_and_frames(bench: &Bench) {
    for actors in [200, 2000] {
        bench.write("crowd.rhai", &crowd(actors));
        bench.time(&format!("stage: {actors} actors, no screen"), "acts", || {
            bench.doing(600, &["crowd.rhai", "-e", "escenario.avanzar(600)"])
        });
    }
    let mut session = Session::new(Setup::new(Rc::new(System))).unwrap();
    session.enter(&crowd(200)).reply.unwrap();
    let mut next_scene = || {
        session.play_act(Default::default()).unwrap();
        session.stage_scene().unwrap()
    };
    let (mut mosaic, mut camera) = (Mosaic::default(), Camera::new((800, 600)).unwrap());
    bench.time("stage: 200 actors, in 200 × 50 characters", "frames", || {
        mosaic.draw(&next_scene(), 200, 50).unwrap();
        1
    });
    bench.time("stage: 200 actors, in 800 × 600 pixels", "frames", || {
        camera.shoot(&next_scene());
        1
    });
}
