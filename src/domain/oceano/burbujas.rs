//! Bubbles. They touch nothing, so each is placed from its age only when someone looks.

use std::collections::VecDeque;

use super::{ALTO, ANCHO, Azar, PX, Punto, SUPERFICIE};

const SUBIDA: i32 = PX * 3 / 4;
const ACTOS_DE_VIDA: u32 = ((ALTO - SUPERFICIE) / SUBIDA) as u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burbuja {
    pub centro: Punto,
    /// From 1 to [`Burbuja::IMAGENES`].
    pub imagen: u8,
    nacida: u32,
}

impl Burbuja {
    pub const IMAGENES: u8 = 3;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Burbujas {
    sueltas: VecDeque<Burbuja>,
    proxima: u32,
    azar: Azar,
}

impl Burbujas {
    pub fn nuevas(mut azar: Azar) -> Self {
        Self { sueltas: VecDeque::new(), proxima: espera(&mut azar), azar }
    }

    pub fn soltar_si_toca(&mut self, acto: u32) -> bool {
        if acto < self.proxima {
            return false;
        }
        self.proxima = acto + espera(&mut self.azar);
        self.sueltas.retain(|burbuja| acto - burbuja.nacida <= ACTOS_DE_VIDA);
        self.sueltas.push_back(Burbuja {
            centro: Punto { x: self.azar.entre(0, ANCHO), y: ALTO },
            imagen: self.azar.entre(1, Burbuja::IMAGENES.into()) as u8,
            nacida: acto,
        });
        true
    }

    pub fn en(&self, acto: u32) -> impl Iterator<Item = Burbuja> {
        let vivas = self.sueltas.iter().filter(move |b| acto - b.nacida <= ACTOS_DE_VIDA);
        vivas.map(move |burbuja| {
            let y = ALTO - (acto - burbuja.nacida) as i32 * SUBIDA;
            Burbuja { centro: Punto { y, ..burbuja.centro }, ..*burbuja }
        })
    }
}

fn espera(azar: &mut Azar) -> u32 {
    azar.entre(90, 210) as u32
}
