//! Which of many boxes touch, without trying every pair.
//!
//! The world is cut into squares about the size of a usual box, and each box is listed in the
//! squares that it reaches. Only boxes that share a square can touch.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use smallvec::SmallVec;

/// A box that reaches more squares than this is quicker to try against every other.
const MAXIMO_DE_CUADROS: f64 = 64.0;
/// Boxes that only meet may seem to overlap by this much, since decimals are not exact.
const ROCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caja {
    /// Its centre.
    pub x: f64,
    pub y: f64,
    pub ancho: f64,
    pub alto: f64,
}

impl Caja {
    pub fn toca(&self, otra: &Self) -> bool {
        2.0 * (self.x - otra.x).abs() + ROCE < self.ancho + otra.ancho
            && 2.0 * (self.y - otra.y).abs() + ROCE < self.alto + otra.alto
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cuerpo {
    pub caja: Caja,
    /// A contact matters only if one of its two sides wants to be told.
    pub escucha: bool,
}

#[derive(Default)]
pub struct Contactos {
    cuerpos: Vec<Cuerpo>,
    lado_del_cuadro: f64,
    /// The bodies in each square, by its column and row. Those that listen are listed apart, so
    /// that a heap of bodies that do not listen are never tried against each other.
    cuadros: HashMap<(i32, i32, bool), SmallVec<[u32; 4]>>,
    enormes: Vec<usize>,
}

impl Contactos {
    pub fn entre(cuerpos: Vec<Cuerpo>) -> Self {
        let cuadros = HashMap::with_capacity_and_hasher(2 * cuerpos.len(), Default::default());
        let lado_del_cuadro = lado_del_cuadro(&cuerpos);
        let mut contactos = Self { lado_del_cuadro, cuerpos, cuadros, enormes: Vec::new() };
        (0..contactos.cuerpos.len()).for_each(|indice| contactos.anotar(indice));
        contactos
    }

    pub fn agregar(&mut self, cuerpo: Cuerpo) {
        self.cuerpos.push(cuerpo);
        self.anotar(self.cuerpos.len() - 1);
    }

    fn anotar(&mut self, indice: usize) {
        let Cuerpo { caja, escucha } = self.cuerpos[indice];
        let Some(cuadros) = cuadros_de(&caja, self.lado_del_cuadro) else {
            return self.enormes.push(indice);
        };
        for (columna, fila) in cuadros {
            self.cuadros.entry((columna, fila, escucha)).or_default().push(indice as u32);
        }
    }

    /// Fills `otros` with the later bodies that this one has a contact with, in their order.
    /// Answers how many it tried, which is what the search cost.
    pub fn de(&self, indice: usize, otros: &mut Vec<usize>) -> usize {
        self.con(self.cuerpos[indice], indice + 1, otros)
    }

    /// The same for any body, among those from the index `desde` on.
    pub fn con(&self, cuerpo: Cuerpo, desde: usize, otros: &mut Vec<usize>) -> usize {
        otros.clear();
        if let Some(cuadros) = cuadros_de(&cuerpo.caja, self.lado_del_cuadro) {
            for (columna, fila) in cuadros {
                let cuadro = |escucha| self.cuadros.get(&(columna, fila, escucha));
                let sordos = if cuerpo.escucha { cuadro(false) } else { None };
                otros.extend(cuadro(true).into_iter().chain(sordos).flatten().map(|&i| i as usize));
            }
            otros.extend(&self.enormes);
        } else {
            otros.extend(desde..self.cuerpos.len());
        }
        let probados = otros.len();
        otros.retain(|&otro| {
            let Cuerpo { caja, escucha } = &self.cuerpos[otro];
            otro >= desde && (cuerpo.escucha || *escucha) && cuerpo.caja.toca(caja)
        });
        otros.sort_unstable();
        otros.dedup();
        probados
    }
}

/// Twice the size of the median box. Unlike the mean, a few huge or tiny boxes do not change it.
fn lado_del_cuadro(cuerpos: &[Cuerpo]) -> f64 {
    let mut lados: Vec<f64> = cuerpos.iter().map(|c| c.caja.ancho.max(c.caja.alto)).collect();
    if lados.is_empty() {
        return 1.0;
    }
    2.0 * lados.select_nth_unstable_by(cuerpos.len() / 2, f64::total_cmp).1.max(0.5)
}

/// The column and row of each square that the box reaches. `None` if they are too many.
fn cuadros_de(caja: &Caja, lado_del_cuadro: f64) -> Option<impl Iterator<Item = (i32, i32)>> {
    let tramo = |centro: f64, largo: f64| -> RangeInclusive<i32> {
        let cuadro = |borde: f64| (borde / lado_del_cuadro).floor() as i32;
        cuadro(centro - largo / 2.0)..=cuadro(centro + largo / 2.0)
    };
    let son_pocos = (caja.ancho / lado_del_cuadro + 2.0) * (caja.alto / lado_del_cuadro + 2.0)
        <= MAXIMO_DE_CUADROS;
    let (columnas, filas) = (tramo(caja.x, caja.ancho), tramo(caja.y, caja.alto));
    son_pocos
        .then(|| columnas.flat_map(move |columna| filas.clone().map(move |fila| (columna, fila))))
}
