//! What Pepita eats.

use crate::number::Number;

pub trait Comida {
    fn calorias(&self) -> Number;
}

#[derive(Clone, PartialEq)]
pub struct Alpiste;

impl Comida for Alpiste {
    fn calorias(&self) -> Number {
        5.into()
    }
}

#[derive(Clone, PartialEq)]
pub struct Manzana;

impl Comida for Manzana {
    fn calorias(&self) -> Number {
        80.into()
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Mijo {
    pub mojado: bool,
}

impl Comida for Mijo {
    fn calorias(&self) -> Number {
        if self.mojado { 15.into() } else { 20.into() }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Canelones {
    pub salsa: bool,
    pub queso: bool,
}

impl Comida for Canelones {
    fn calorias(&self) -> Number {
        let salsa = if self.salsa { 5 } else { 0 };
        let queso = if self.queso { 7 } else { 0 };
        Number::Int(20 + salsa + queso)
    }
}

/// Food by weight, as in `pepita.comer(85)`.
pub struct Gramos(pub Number);

impl Comida for Gramos {
    fn calorias(&self) -> Number {
        self.0 * 4
    }
}

/// Any other food, once it has been asked for its calories.
pub struct Calorias(pub Number);

impl Comida for Calorias {
    fn calorias(&self) -> Number {
        self.0
    }
}
