//! How one game ended.

use serde::Serialize;

use crate::domain::oceano::{Estado, Partida};

use crate::text::table::{csv_header, csv_row};

#[derive(Serialize)]
pub struct Row {
    pub bot: String,
    pub semilla: u64,
    pub estado: &'static str,
    pub actos: u32,
    pub marcador: u32,
    pub nivel: u8,
    pub vidas: u32,
    pub error: Option<String>,
}

impl Row {
    /// `error` is why the bot did not get to the end.
    pub fn new(bot: &str, partida: &Partida, error: Option<String>) -> Self {
        let oceano = partida.oceano();
        Self {
            bot: bot.to_owned(),
            semilla: partida.semilla(),
            estado: if error.is_some() { "error" } else { oceano.estado().nombre() },
            actos: oceano.acto(),
            marcador: oceano.marcador(),
            nivel: oceano.jugador().nivel,
            vidas: oceano.vidas(),
            error,
        }
    }

    pub fn is_won(&self) -> bool {
        self.estado == Estado::Ganado.nombre()
    }

    pub fn csv_header() -> Vec<u8> {
        csv_header(["bot", "semilla", "estado", "actos", "marcador", "nivel", "vidas", "error"])
    }

    pub fn csv(&self) -> Vec<u8> {
        let Self { bot, semilla, estado, actos, marcador, nivel, vidas, error } = self;
        let cells: [&dyn ToString; 8] = [
            bot,
            semilla,
            estado,
            actos,
            marcador,
            nivel,
            vidas,
            &error.as_deref().unwrap_or_default(),
        ];
        csv_row(cells.map(ToString::to_string))
    }

    pub fn json(&self) -> Vec<u8> {
        // Texts and integers always serialise.
        (serde_json::to_string(self).unwrap_or_default() + "\n").into_bytes()
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { bot, semilla, estado, actos, marcador, nivel, vidas, .. } = self;
        write!(
            formatter,
            "{bot}, semilla {semilla}: {estado} en el acto {actos}; marcador {marcador}, nivel {nivel}, vidas {vidas}"
        )
    }
}
