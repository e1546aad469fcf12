//! A game as small JSON that replays exactly. `docs/bots.md` describes the format.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::domain::oceano::{Direccion, Jugada, Lado, Partida, Punto, Reglas};
use crate::host::saving::Earlier;

const FORMAT: &str = "pepita";
/// It added `fin.error`. A game with no error is written as version 1, which every release reads.
const VERSION: u64 = 2;

/// A recording, played again to its end.
#[derive(Debug, PartialEq)]
pub struct Recorded {
    pub partida: Partida,
    pub player: String,
    /// Why a bot did not get to the end.
    pub error: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Recording {
    formato: String,
    version: u64,
    jugador: String,
    semilla: u64,
    reglas: Reglas,
    jugadas: Vec<Move>,
    fin: End,
    suma: String,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Move {
    /// A letter from `a` to `i` for each key held, and for how many acts if more than one.
    Keys(String),
    Fish {
        x: i32,
        y: i32,
        nivel: u8,
        lado: Lado,
    },
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct End {
    estado: String,
    actos: u32,
    marcador: u32,
    nivel: u8,
    vidas: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn write(partida: &Partida, player: &str, error: Option<&str>) -> Result<Vec<u8>> {
    let mut json = serde_json::to_vec(&Recording::of(partida, player, error)?)?;
    json.push(b'\n');
    Ok(json)
}

pub fn read(text: &str) -> Result<Recorded> {
    let json: serde_json::Value =
        serde_json::from_str(text).ok().context("está dañada o no es una grabación")?;
    ensure!(json["formato"] == FORMAT, "no es una grabación de pepita");
    if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION) {
        bail!("es de una versión más nueva del formato ({version}): hay que actualizar pepita");
    }
    let recording: Recording =
        serde_json::from_value(json).ok().context("está dañada: le faltan o le sobran datos")?;
    let partida = recording.replay().map_err(|reason| anyhow!("está dañada: {reason}"))?;
    let replayed = Recording::of(&partida, &recording.jugador, recording.fin.error.as_deref())?;
    ensure!(replayed == recording, "fue alterada: al repetirla no coincide con su suma de control");
    Ok(Recorded { partida, player: recording.jugador, error: recording.fin.error })
}

/// A recording may replace one of the same game, or of how that game began.
pub fn judge(earlier: &[u8], partida: &Partida, player: &str) -> Earlier {
    match read(&String::from_utf8_lossy(earlier)) {
        Ok(old) if old.player == player && partida.empieza_como(&old.partida) => {
            Earlier::Replaceable
        }
        Ok(_) => Earlier::OtherGame,
        Err(_) => Earlier::NotOurs,
    }
}

impl Recording {
    fn of(partida: &Partida, player: &str, error: Option<&str>) -> Result<Self> {
        let oceano = partida.oceano();
        let mut recording = Self {
            formato: FORMAT.to_owned(),
            version: if error.is_some() { VERSION } else { 1 },
            jugador: player.to_owned(),
            semilla: partida.semilla(),
            reglas: oceano.reglas().clone(),
            jugadas: moves(partida.jugadas()),
            fin: End {
                estado: if error.is_some() { "error" } else { oceano.estado().nombre() }.to_owned(),
                actos: oceano.acto(),
                marcador: oceano.marcador(),
                nivel: oceano.jugador().nivel,
                vidas: oceano.vidas(),
                error: error.map(str::to_owned),
            },
            suma: String::new(),
        };
        let player = oceano.jugador();
        let places: Vec<Punto> =
            [&player].into_iter().chain(oceano.enemigos()).map(|pez| pez.centro).collect();
        recording.suma =
            format!("{:08x}", crc32fast::hash(&serde_json::to_vec(&(&recording, places))?));
        Ok(recording)
    }

    fn replay(&self) -> Result<Partida, String> {
        self.reglas.validar()?;
        let mut partida = Partida::nueva(self.semilla, self.reglas.clone());
        for entry in &self.jugadas {
            match *entry {
                Move::Fish { x, y, nivel, lado } => {
                    partida.poner_pez(Punto { x, y }, nivel, lado)?
                }
                Move::Keys(ref keys) => {
                    press(&mut partida, keys).ok_or("hay teclas que no existen")?
                }
            }
        }
        Ok(partida)
    }
}

fn moves(jugadas: &[Jugada]) -> Vec<Move> {
    let mut moves = Vec::new();
    for jugada in jugadas {
        match *jugada {
            Jugada::Pez { centro: Punto { x, y }, nivel, lado } => {
                moves.push(Move::Fish { x, y, nivel, lado })
            }
            Jugada::Tecla { direccion, actos } => {
                let letter = char::from(b'a' + direccion.indice() as u8);
                let key = if actos == 1 { letter.to_string() } else { format!("{letter}{actos}") };
                match moves.last_mut() {
                    Some(Move::Keys(keys)) => keys.push_str(&key),
                    _ => moves.push(Move::Keys(key)),
                }
            }
        }
    }
    moves
}

fn press(partida: &mut Partida, mut keys: &str) -> Option<()> {
    while let Some(letter) = keys.bytes().next() {
        let index = (b'a'..=b'i').position(|key| key == letter)?;
        let rest = keys[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &keys[1..keys.len() - rest.len()];
        partida.avanzar(
            if digits.is_empty() { 1 } else { digits.parse().ok()? },
            Direccion::de_indice(index),
        );
        keys = rest;
    }
    Some(())
}
