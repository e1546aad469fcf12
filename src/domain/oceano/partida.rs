//! A game together with everything that was done to it, which is enough to play it again.

use std::collections::VecDeque;

use super::{ALTO, ANCHO, Direccion, Lado, NIVEL_MAXIMO, Oceano, Pez, Punto, Reglas};

const MAXIMO_DE_PECES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jugada {
    Tecla { direccion: Direccion, actos: u32 },
    Pez { centro: Punto, nivel: u8, lado: Lado },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Partida {
    semilla: u64,
    jugadas: Vec<Jugada>,
    oceano: Oceano,
}

impl Partida {
    pub fn nueva(semilla: u64, reglas: Reglas) -> Self {
        Self { semilla, jugadas: Vec::new(), oceano: Oceano::nuevo(semilla, reglas) }
    }

    pub fn semilla(&self) -> u64 {
        self.semilla
    }

    pub fn jugadas(&self) -> &[Jugada] {
        &self.jugadas
    }

    pub fn oceano(&self) -> &Oceano {
        &self.oceano
    }

    /// Whether it is that other game, or goes on from where that one was left.
    pub fn empieza_como(&self, otra: &Self) -> bool {
        let mismo_mar =
            self.semilla == otra.semilla && self.oceano.reglas() == otra.oceano.reglas();
        let Some((ultima, anteriores)) = otra.jugadas.split_last() else { return mismo_mar };
        let mismas_jugadas = match (self.jugadas.strip_prefix(anteriores), ultima) {
            (
                Some([Jugada::Tecla { direccion, actos }, ..]),
                Jugada::Tecla { direccion: suya, actos: suyos },
            ) => direccion == suya && actos >= suyos,
            (Some([siguiente, ..]), _) => siguiente == ultima,
            _ => false,
        };
        mismo_mar && mismas_jugadas
    }

    /// Holds a key for some acts, or until the game ends.
    pub fn avanzar(&mut self, actos: u32, tecla: Direccion) {
        let antes = self.oceano.acto;
        while self.oceano.acto - antes < actos && !self.oceano.termino() {
            self.oceano.actuar(tecla);
        }
        let jugados = self.oceano.acto - antes;
        match self.jugadas.last_mut() {
            _ if jugados == 0 => {}
            Some(Jugada::Tecla { direccion, actos }) if *direccion == tecla => *actos += jugados,
            _ => self.jugadas.push(Jugada::Tecla { direccion: tecla, actos: jugados }),
        }
    }

    pub fn poner_pez(&mut self, centro: Punto, nivel: u8, lado: Lado) -> Result<(), String> {
        if self.oceano.termino() {
            return Err("la partida ya terminó: no se le pueden poner peces".to_owned());
        }
        let margen = Pez::ancho_de(NIVEL_MAXIMO);
        if !(-margen..=ANCHO + margen).contains(&centro.x) || !(0..=ALTO).contains(&centro.y) {
            return Err("el pez queda fuera del océano, que mide 800 × 600".to_owned());
        }
        if nivel > NIVEL_MAXIMO {
            return Err(format!("el nivel de un pez va de 0 a {NIVEL_MAXIMO}"));
        }
        if self.oceano.enemigos().len() >= MAXIMO_DE_PECES {
            return Err(format!("en el océano no entran más de {MAXIMO_DE_PECES} peces"));
        }
        self.oceano.poner_pez(centro, nivel, lado);
        self.jugadas.push(Jugada::Pez { centro, nivel, lado });
        Ok(())
    }

    /// From 0 to `tope - 1`, out of a stream that the game itself never uses.
    pub fn azar(&mut self, tope: u32) -> u32 {
        self.oceano.azar_del_bot.menor_que(tope)
    }

    pub fn olvidar_sucesos(&mut self) {
        self.oceano.sucesos.clear();
    }

    pub fn repetir(&self) -> Repeticion {
        let oceano = Oceano::nuevo(self.semilla, self.oceano.reglas().clone());
        Repeticion { pendientes: self.jugadas.clone().into(), actos_de_la_tecla: 0, oceano }
    }
}

impl Oceano {
    fn poner_pez(&mut self, centro: Punto, nivel: u8, lado: Lado) {
        let imagen = 1 + nivel % Pez::IMAGENES;
        self.enemigos.peces.push(Pez::enemigo(centro, nivel, lado, 100, imagen));
    }
}

/// A game played again from its start, an act at a time.
pub struct Repeticion {
    pendientes: VecDeque<Jugada>,
    actos_de_la_tecla: u32,
    oceano: Oceano,
}

impl Repeticion {
    /// Its events are those of the last act.
    pub fn oceano(&self) -> &Oceano {
        &self.oceano
    }

    /// Plays the next act, and answers false when there was none left.
    pub fn actuar(&mut self) -> bool {
        self.oceano.sucesos.clear();
        while let Some(jugada) = self.pendientes.front() {
            match *jugada {
                Jugada::Tecla { direccion, actos } if self.actos_de_la_tecla < actos => {
                    self.actos_de_la_tecla += 1;
                    self.oceano.actuar(direccion);
                    return true;
                }
                Jugada::Tecla { .. } => self.actos_de_la_tecla = 0,
                Jugada::Pez { centro, nivel, lado } => self.oceano.poner_pez(centro, nivel, lado),
            }
            self.pendientes.pop_front();
        }
        false
    }
}
