//! Acts of a live game in which no key changed, which make one `avanzar` entry.

use std::fmt;

use crate::domain::tecla::{Tecla, Teclas};

pub struct Stretch {
    pub acts: u64,
    /// Those of its first act.
    pub keys: Teclas,
}

impl Stretch {
    /// Whether an act with these keys is one more of the same.
    pub fn goes_on_with(&self, next: &Teclas) -> bool {
        let (down, held) = (self.keys.todas(), &next.sostenidas);
        next.apretadas.is_empty()
            && held.len() == down.len()
            && held.iter().all(|key| down.contains(key))
    }
}

impl fmt::Display for Stretch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { acts, keys: Teclas { apretadas, sostenidas } } = self;
        let keys = match (apretadas.is_empty(), sostenidas.is_empty()) {
            (true, true) => String::new(),
            (false, true) => format!(", {}", written(apretadas)),
            (_, false) => format!(", {}, {}", written(apretadas), written(sostenidas)),
        };
        write!(formatter, "escenario.avanzar({acts}{keys})")
    }
}

/// One key needs no list.
fn written(keys: &[Tecla]) -> String {
    let names: Vec<String> = keys.iter().map(|key| format!("\"{key}\"")).collect();
    if names.len() == 1 { names.concat() } else { format!("[{}]", names.join(", ")) }
}
