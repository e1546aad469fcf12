//! Seeded chance. Ranges are mapped here because `rand` changes its mapping between versions.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Debug, PartialEq)]
pub struct Azar(Pcg32);

impl Azar {
    pub fn nuevo(semilla: u64, corriente: u64) -> Self {
        // PCG streams that start from one state resemble each other, so scatter the state first.
        let estado = Pcg32::new(semilla, corriente).next_u64();
        Self(Pcg32::new(estado, corriente))
    }

    /// From 0 to `tope - 1`.
    pub fn menor_que(&mut self, tope: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(tope)) >> 32) as u32
    }

    /// From `minimo` to `maximo`, both included.
    pub fn entre(&mut self, minimo: i32, maximo: i32) -> i32 {
        minimo + self.menor_que(maximo.abs_diff(minimo) + 1) as i32
    }

    pub fn moneda(&mut self) -> bool {
        self.menor_que(2) == 0
    }
}
