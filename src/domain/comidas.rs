//! What Pepita eats.

pub trait Comida {
    fn calorias(&self) -> f64;
}

#[derive(Clone, PartialEq)]
pub struct Alpiste;

impl Comida for Alpiste {
    fn calorias(&self) -> f64 {
        5.0
    }
}

#[derive(Clone, PartialEq)]
pub struct Manzana;

impl Comida for Manzana {
    fn calorias(&self) -> f64 {
        80.0
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Mijo {
    pub mojado: bool,
}

impl Comida for Mijo {
    fn calorias(&self) -> f64 {
        if self.mojado { 15.0 } else { 20.0 }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Canelones {
    pub salsa: bool,
    pub queso: bool,
}

impl Comida for Canelones {
    fn calorias(&self) -> f64 {
        let salsa = if self.salsa { 5.0 } else { 0.0 };
        let queso = if self.queso { 7.0 } else { 0.0 };
        20.0 + salsa + queso
    }
}

/// Food by weight, as in `pepita.comer(85)`.
pub struct Gramos(pub f64);

impl Comida for Gramos {
    fn calorias(&self) -> f64 {
        self.0 * 4.0
    }
}

/// Any other food, once it has been asked for its calories.
pub struct Calorias(pub f64);

impl Comida for Calorias {
    fn calorias(&self) -> f64 {
        self.0
    }
}
