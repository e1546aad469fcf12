//! Many games summed up for each bot, in constant memory.

use std::cmp::Reverse;

use super::Row;
use crate::scene::ACTS_PER_SECOND;
use crate::text::table::{Cell, aligned};
use crate::text::{Style, Text, counted};

#[derive(Default)]
pub struct Ranking(Vec<Standing>);

#[derive(Default)]
struct Standing {
    bot: String,
    games: u64,
    wins: u64,
    score: u64,
    levels: u64,
    acts: u64,
    /// Each with its seed.
    best: Option<(Merit, u64)>,
    worst: Option<(Merit, u64)>,
    errors: usize,
    first_error: Option<String>,
}

/// Winning, then the level, then the score.
type Merit = (bool, u8, u32);

impl Ranking {
    /// `bot` is its place among the contestants.
    pub fn add(&mut self, bot: usize, row: &Row) {
        if self.0.len() <= bot {
            self.0
                .resize_with(bot + 1, || Standing { bot: row.bot.clone(), ..Standing::default() });
        }
        let standing = &mut self.0[bot];
        standing.games += 1;
        standing.wins += u64::from(row.is_won());
        standing.score += u64::from(row.marcador);
        standing.levels += u64::from(row.nivel);
        standing.acts += u64::from(row.actos);
        let game = ((row.is_won(), row.nivel, row.marcador), row.semilla);
        standing.best = standing.best.filter(|best| best.0 >= game.0).or(Some(game));
        standing.worst = standing.worst.filter(|worst| worst.0 <= game.0).or(Some(game));
        if let Some(error) = &row.error {
            standing.errors += 1;
            standing.first_error.get_or_insert_with(|| {
                format!("semilla {}, acto {}: {error}", row.semilla, row.actos)
            });
        }
    }

    pub fn table(&self) -> Text {
        let mut standings: Vec<&Standing> = self.0.iter().collect();
        standings.sort_by_key(|standing| Reverse((standing.wins, standing.score)));
        let titles = [
            "", "bot", "ganadas", "%", "IC 95 %", "marcador", "nivel", "tiempo", "mejor", "peor",
            "errores",
        ];
        let mut rows = vec![titles.map(|title| (Style::Bold, title.to_owned())).to_vec()];
        rows.extend(standings.iter().zip(1..).map(|(standing, place)| standing.cells(place)));
        let mut text = aligned(&rows);
        text.push(
            Style::Dim,
            "\nMarcador, nivel y tiempo son promedios. Mejor y peor son semillas: --semilla N",
        );
        text
    }

    /// A line for each bot that failed.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|standing| {
            let first = standing.first_error.as_ref()?;
            Some(format!(
                "{} falló en {}; la primera, {first}",
                standing.bot,
                counted(standing.errors, "partida")
            ))
        })
    }
}

impl Standing {
    fn cells(&self, place: usize) -> Vec<Cell> {
        let mean = |total: u64| total as f64 / self.games as f64;
        let (low, high) = wilson(mean(self.wins), self.games as f64);
        let seconds = self.acts / self.games / u64::from(ACTS_PER_SECOND);
        let seed =
            |game: Option<(Merit, u64)>| game.map(|(_, seed)| seed.to_string()).unwrap_or_default();
        let cells = [
            place.to_string(),
            self.bot.clone(),
            format!("{}/{}", self.wins, self.games),
            format!("{:.1}", 100.0 * mean(self.wins)),
            format!("{:.1}–{:.1}", 100.0 * low, 100.0 * high),
            format!("{:.0}", mean(self.score)),
            format!("{:.1}", mean(self.levels)),
            format!("{}:{:02}", seconds / 60, seconds % 60),
            seed(self.best),
            seed(self.worst),
            self.errors.to_string(),
        ];
        cells.map(|cell| (Style::Plain, cell)).to_vec()
    }
}

/// Wilson's 95% interval, which stays sensible at no wins and at all of them.
fn wilson(share: f64, games: f64) -> (f64, f64) {
    const Z: f64 = 1.96;
    let centre = share + Z * Z / (2.0 * games);
    let spread = Z * (share * (1.0 - share) / games + Z * Z / (4.0 * games * games)).sqrt();
    let scale = 1.0 + Z * Z / games;
    (((centre - spread) / scale).max(0.0), ((centre + spread) / scale).min(1.0))
}
