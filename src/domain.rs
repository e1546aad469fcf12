//! The three statements as plain Rust. No Rhai and no I/O.

pub mod comidas;
pub mod contactos;
pub mod oceano;
pub mod pepita;
pub mod tecla;
pub mod tom_y_jerry;
