//! The other fish, and the timer that launches them.

use super::{ACTOS_HASTA_LO_MAS_DIFICIL, ALTO, ANCHO, Azar, Lado, Pez, Punto, SUPERFICIE};

#[derive(Clone, Debug, PartialEq)]
pub struct Enemigos {
    pub peces: Vec<Pez>,
    proximo: u32,
    azar: Azar,
}

impl Enemigos {
    pub fn nuevos(azar: Azar) -> Self {
        Self { peces: Vec::new(), proximo: 1, azar }
    }

    /// Moves them all, and answers whether any now touches the player.
    pub fn nadar(&mut self, jugador: &Pez) -> bool {
        let (mut hay_contacto, mut alguno_se_fue) = (false, false);
        for pez in &mut self.peces {
            pez.seguir_de_largo();
            hay_contacto |= pez.toca(jugador);
            alguno_se_fue |= pez.se_fue();
        }
        if alguno_se_fue {
            self.peces.retain(|pez| !pez.se_fue());
        }
        hay_contacto
    }

    pub fn lanzar_si_toca(&mut self, acto: u32, dificultad: u32) {
        if acto < self.proximo {
            return;
        }
        let segun_dificultad = |tope: u32| (tope * dificultad / ACTOS_HASTA_LO_MAS_DIFICIL) as i32;
        let azar = &mut self.azar;
        let periodo = 120 - segun_dificultad(90);
        self.proximo = acto + azar.entre((periodo + 1) / 2, periodo * 3 / 2) as u32;

        let nivel = azar.entre(0, 3 + segun_dificultad(7)) as u8;
        let porcentaje = azar.entre(60, 100 + segun_dificultad(60));
        let imagen = azar.entre(1, Pez::IMAGENES.into()) as u8;
        let lado = if azar.moneda() { Lado::Derecha } else { Lado::Izquierda };
        let ancho = Pez::ancho_de(nivel);
        let centro = Punto {
            x: ANCHO / 2 - lado.signo() * (ANCHO + ancho) / 2,
            y: azar.entre(SUPERFICIE + ancho / 4, ALTO - ancho / 4),
        };
        self.peces.push(Pez::enemigo(centro, nivel, lado, porcentaje, imagen));
    }
}
