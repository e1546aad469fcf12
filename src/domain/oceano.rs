//! The fish game. Lengths are integers, in 1/256 px, so a seed is the same game everywhere.
//!
//! Besides the statement's rules, it has Pepita fly over and drop foods: see [`vuelo`].
//! Recordings replay these rules: a change here needs a new recording version.

mod azar;
mod burbujas;
mod crecimiento;
mod direccion;
mod enemigos;
mod partida;
mod pez;
mod reglas;
mod sensores;
mod sucesos;
mod vuelo;

use std::rc::Rc;

pub use azar::Azar;
pub use burbujas::Burbuja;
use burbujas::Burbujas;
pub use direccion::Direccion;
use enemigos::Enemigos;
pub use partida::{Jugada, Partida, Repeticion};
pub use pez::{Lado, Pez, Punto};
pub use reglas::{Alimento, Crecimiento, Reglas, Valor};
pub use sucesos::{Sonido, Suceso, Tipo};
use vuelo::Vuelo;
pub use vuelo::{Bocado, Pasada};

/// One pixel, in the units of this module.
pub const PX: i32 = 256;
pub const ANCHO: i32 = 800 * PX;
pub const ALTO: i32 = 600 * PX;
/// Where the sky ends and the waves begin.
const CIELO: i32 = 100 * PX;
/// Where the waves end.
pub const SUPERFICIE: i32 = 115 * PX;
pub const NIVEL_MAXIMO: u8 = 10;

const CENTRO: Punto = Punto { x: ANCHO / 2, y: (CIELO + ALTO) / 2 };
const ACTOS_A_SALVO: u32 = 120;
const ACTOS_DE_BOCA_ABIERTA: u32 = 12;
const ACTOS_HASTA_LO_MAS_DIFICIL: u32 = 3600;
/// Older events are forgotten, so that a very long game stays small.
const MAXIMO_DE_SUCESOS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Estado {
    Jugando,
    Ganado,
    Perdido,
    Tiempo,
}

impl Estado {
    pub fn nombre(self) -> &'static str {
        match self {
            Self::Jugando => "jugando",
            Self::Ganado => "ganado",
            Self::Perdido => "perdido",
            Self::Tiempo => "tiempo",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Oceano {
    reglas: Rc<Reglas>,
    estado: Estado,
    acto: u32,
    marcador: u32,
    vidas: u32,
    jugador: Pez,
    /// How much the player has eaten toward the next level, in the units of [`Crecimiento`].
    progreso: u64,
    a_salvo_hasta: u32,
    boca_abierta_hasta: u32,
    enemigos: Enemigos,
    burbujas: Burbujas,
    vuelo: Vuelo,
    mordiscos: Azar,
    azar_del_bot: Azar,
    sucesos: std::collections::VecDeque<Suceso>,
}

impl Oceano {
    pub fn nuevo(semilla: u64, reglas: Reglas) -> Self {
        // Each part has its own random stream, so that nothing the player does changes which fish
        // come.
        let azar = |corriente| Azar::nuevo(semilla, corriente);
        Self {
            estado: Estado::Jugando,
            acto: 0,
            marcador: 0,
            vidas: reglas.vidas,
            jugador: Pez::jugador(CENTRO, reglas.nivel),
            progreso: 0,
            a_salvo_hasta: 0,
            boca_abierta_hasta: 0,
            enemigos: Enemigos::nuevos(azar(1)),
            burbujas: Burbujas::nuevas(azar(2)),
            vuelo: Vuelo::nuevo(azar(3)),
            mordiscos: azar(4),
            azar_del_bot: azar(5),
            sucesos: Default::default(),
            reglas: Rc::new(reglas),
        }
    }

    /// One act, with this key held. A finished game does not move.
    pub fn actuar(&mut self, direccion: Direccion) {
        if self.termino() {
            return;
        }
        self.acto += 1;
        self.jugador.nadar(direccion);
        let hay_contacto = self.enemigos.nadar(&self.jugador);
        self.vuelo.mover();
        if self.acto > self.a_salvo_hasta && (hay_contacto || !self.vuelo.bocados.is_empty()) {
            self.resolver_contactos();
        }
        if !self.termino() {
            self.correr_temporizadores();
        }
    }

    fn resolver_contactos(&mut self) {
        let jugador = self.jugador;
        if self.enemigos.peces.iter().any(|pez| pez.amenaza_a(&jugador) && pez.toca(&jugador)) {
            return self.ser_devorado();
        }
        let presas: Vec<Pez> = self.enemigos.peces.extract_if(.., |p| p.toca(&jugador)).collect();
        for presa in presas {
            self.marcador = self.marcador.saturating_add(10 * (u32::from(presa.nivel) + 1));
            self.morder(Tipo::Comer, self.reglas.aporte_de_pez(presa.nivel));
        }
        let bocados: Vec<Bocado> =
            self.vuelo.bocados.extract_if(.., |b| b.toca(&jugador)).collect();
        for bocado in bocados {
            let aporte = self.reglas.aporte_de_comida(self.alimento(&bocado));
            self.morder(Tipo::Atrapar, aporte);
        }
        if self.reglas.victoria && self.jugador.nivel == NIVEL_MAXIMO {
            self.estado = Estado::Ganado;
            self.anotar(Tipo::Victoria, Some(Sonido::Victoria));
        }
    }

    fn morder(&mut self, tipo: Tipo, aporte: u64) {
        let sonido = if self.mordiscos.moneda() { Sonido::Mordisco1 } else { Sonido::Mordisco2 };
        self.anotar(tipo, Some(sonido));
        self.boca_abierta_hasta = self.acto + ACTOS_DE_BOCA_ABIERTA;
        self.progreso += aporte;
        while let Some(costo) = self.costo_de_crecer().filter(|&costo| costo <= self.progreso) {
            self.progreso -= costo;
            self.jugador.crecer();
            self.anotar(Tipo::Crecer, Some(Sonido::Crecer));
        }
    }

    fn costo_de_crecer(&self) -> Option<u64> {
        let nivel = self.jugador.nivel;
        (nivel < NIVEL_MAXIMO).then(|| self.reglas.costo_de_crecer(nivel))
    }

    fn ser_devorado(&mut self) {
        self.vidas -= 1;
        if self.vidas == 0 {
            self.estado = Estado::Perdido;
            return self.anotar(Tipo::Fin, Some(Sonido::Fin));
        }
        self.anotar(Tipo::Devorado, Some(Sonido::Devorado));
        self.jugador = Pez::jugador(CENTRO, self.jugador.nivel);
        self.progreso = 0;
        self.boca_abierta_hasta = 0;
        self.a_salvo_hasta = self.acto + ACTOS_A_SALVO;
    }

    fn correr_temporizadores(&mut self) {
        if self.reglas.enemigos {
            self.enemigos.lanzar_si_toca(self.acto, self.dificultad());
        }
        if self.burbujas.soltar_si_toca(self.acto) {
            self.anotar(Tipo::Burbujas, Some(Sonido::Burbujas));
        }
        if self.reglas.pepita && self.vuelo.salir_si_toca(self.acto, self.reglas.comidas.len()) {
            self.anotar(Tipo::Pepita, None);
        }
        if self.acto >= self.reglas.limite {
            self.estado = Estado::Tiempo;
            self.anotar(Tipo::Tiempo, None);
        }
    }

    /// From 0 to [`ACTOS_HASTA_LO_MAS_DIFICIL`].
    fn dificultad(&self) -> u32 {
        let maxima = ACTOS_HASTA_LO_MAS_DIFICIL;
        if self.reglas.dificultad { self.acto.min(maxima) } else { maxima / 2 }
    }

    fn anotar(&mut self, tipo: Tipo, sonido: Option<Sonido>) {
        if self.sucesos.len() == MAXIMO_DE_SUCESOS {
            self.sucesos.pop_front();
        }
        self.sucesos.push_back(Suceso { acto: self.acto, tipo, sonido });
    }

    pub fn reglas(&self) -> &Reglas {
        &self.reglas
    }

    pub fn estado(&self) -> Estado {
        self.estado
    }

    pub fn termino(&self) -> bool {
        self.estado != Estado::Jugando
    }

    pub fn acto(&self) -> u32 {
        self.acto
    }

    pub fn marcador(&self) -> u32 {
        self.marcador
    }

    pub fn vidas(&self) -> u32 {
        self.vidas
    }

    /// How many fish of the player's size would make the next level.
    pub fn faltan(&self) -> u64 {
        let por_pez = self.reglas.aporte_de_pez(self.jugador.nivel);
        self.costo_de_crecer().map_or(0, |costo| (costo - self.progreso).div_ceil(por_pez))
    }

    pub fn jugador(&self) -> Pez {
        Pez { boca_abierta: self.acto < self.boca_abierta_hasta, ..self.jugador }
    }

    /// Whether the player is a new fish, which neither eats nor is eaten.
    pub fn a_salvo(&self) -> bool {
        self.acto < self.a_salvo_hasta
    }

    pub fn enemigos(&self) -> &[Pez] {
        &self.enemigos.peces
    }

    pub fn burbujas(&self) -> impl Iterator<Item = Burbuja> {
        self.burbujas.en(self.acto)
    }

    /// Pepita, while she is in the sky.
    pub fn pepita(&self) -> Option<&Pasada> {
        self.vuelo.pasada.as_ref()
    }

    /// The foods that she has dropped and that are still sinking.
    pub fn bocados(&self) -> &[Bocado] {
        &self.vuelo.bocados
    }

    pub fn alimento(&self, bocado: &Bocado) -> &Alimento {
        &self.reglas.comidas[bocado.comida]
    }

    /// The events since the last [`Partida::olvidar_sucesos`], oldest first.
    pub fn sucesos(&self) -> impl ExactSizeIterator<Item = &Suceso> {
        self.sucesos.iter()
    }
}
