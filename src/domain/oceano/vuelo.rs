//! Pepita crosses the sky and drops a food, which sinks. The statement does not ask for this.

use super::{ALTO, ANCHO, Azar, Lado, PX, Pez, Punto, SUPERFICIE};

const ALTURA: i32 = 68 * PX;
const VELOCIDAD: i32 = 3 * PX;
/// How far off screen she starts and ends.
const MARGEN: i32 = 40 * PX;

/// Pepita on her way across.
#[derive(Clone, Debug, PartialEq)]
pub struct Pasada {
    pub centro: Punto,
    pub lado: Lado,
    /// The food that she still carries, with the place where she will let it go.
    carga: Option<Bocado>,
}

/// A food on its way down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bocado {
    pub centro: Punto,
    /// Its place in [`super::Reglas::comidas`].
    pub comida: usize,
}

impl Bocado {
    /// Half its contact box.
    pub const ALCANCE: Punto = Punto { x: 8 * PX, y: 8 * PX };

    pub(super) fn toca(&self, pez: &Pez) -> bool {
        pez.distancia_a(self.centro, Self::ALCANCE) < 0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vuelo {
    pub pasada: Option<Pasada>,
    pub bocados: Vec<Bocado>,
    proximo: u32,
    azar: Azar,
}

impl Vuelo {
    pub fn nuevo(mut azar: Azar) -> Self {
        Self { pasada: None, bocados: Vec::new(), proximo: espera(&mut azar), azar }
    }

    pub fn salir_si_toca(&mut self, acto: u32, comidas: usize) -> bool {
        if acto < self.proximo {
            return false;
        }
        self.proximo = acto + espera(&mut self.azar);
        let lado = if self.azar.moneda() { Lado::Derecha } else { Lado::Izquierda };
        let carga = Bocado {
            centro: Punto { x: self.azar.entre(2 * MARGEN, ANCHO - 2 * MARGEN), y: ALTURA },
            comida: self.azar.menor_que(comidas as u32) as usize,
        };
        let centro = Punto { x: ANCHO / 2 - lado.signo() * (ANCHO / 2 + MARGEN), y: ALTURA };
        self.pasada = Some(Pasada { centro, lado, carga: Some(carga) });
        true
    }

    pub fn mover(&mut self) {
        self.bocados.retain_mut(|bocado| {
            bocado.centro.y += if bocado.centro.y < SUPERFICIE { 2 * PX } else { PX };
            bocado.centro.y <= ALTO
        });
        let Some(Pasada { centro, lado, carga }) = &mut self.pasada else { return };
        centro.x += lado.signo() * VELOCIDAD;
        let mas_alla_de = |x: i32| (centro.x - x) * lado.signo();
        self.bocados.extend(carga.take_if(|bocado| mas_alla_de(bocado.centro.x) >= 0));
        if mas_alla_de(ANCHO / 2) > ANCHO / 2 + MARGEN {
            self.pasada = None;
        }
    }
}

fn espera(azar: &mut Azar) -> u32 {
    azar.entre(900, 1500) as u32
}
