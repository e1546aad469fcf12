//! The fish game live in a terminal: played by keyboard, or watched again.

mod clock;
mod keys;
mod mixer;
mod screen;
mod show;
mod speaker;
mod steering;

use std::io::{IsTerminal, stdout};
use std::time::Instant;

use anyhow::Result;
use clock::Clock;
use keys::{Key, Keyboard};
use screen::Screen;
use show::{Live, Replay, Show};
use speaker::Speaker;

use crate::domain::oceano::Partida;
use crate::host::interrupt;
use crate::native::signals;
use crate::render::sound::samples;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Quit,
    /// By Ctrl-C, SIGTERM or SIGHUP, or because the terminal went away.
    Interrupted,
}

/// Plays by keyboard. However it ends, `partida` holds all that was played.
pub fn play(partida: &mut Partida, sound: bool) -> Result<Ending> {
    present(&mut Live::new(partida), sound)
}

/// Plays a game again from its start.
pub fn watch(partida: &Partida, sound: bool) -> Result<Ending> {
    present(&mut Replay::new(partida), sound)
}

fn present(show: &mut impl Show, sound: bool) -> Result<Ending> {
    let _until_the_screen_is_back = signals::postpone_end();
    let mut screen = Screen::open()?;
    let speaker = sound.then(Speaker::open);
    match run(show, &mut screen, speaker.as_ref()) {
        // A closed window can break the drawing before its signal arrives.
        Err(_) if !stdout().is_terminal() => Ok(Ending::Interrupted),
        ending => ending,
    }
}

fn run(show: &mut impl Show, screen: &mut Screen, speaker: Option<&Speaker>) -> Result<Ending> {
    let keyboard = Keyboard::listen();
    let mut clock = Clock::starting(Instant::now());
    let mut paused = false;
    while !interrupt::requested() {
        while let Some((key, at)) = keyboard.pressed()? {
            match key {
                Key::Interrupt => return Ok(Ending::Interrupted),
                Key::Quit => return Ok(Ending::Quit),
                Key::Redraw => screen.forget(),
                // Someone who was still steering has not read the end screen yet.
                Key::Arrow(_) | Key::Space if show.is_over() => {}
                _ if show.is_over() => return Ok(Ending::Quit),
                _ if show.pauses_with(key) => paused = !paused,
                _ => show.press(key, at),
            }
        }
        for _ in 0..clock.acts_due(Instant::now(), if paused { 0.0 } else { show.speed() }) {
            show.act();
            if let Some(speaker) = speaker {
                show.oceano()
                    .sucesos()
                    .filter_map(|s| s.sonido)
                    .for_each(|s| speaker.play(samples(s)));
            }
        }
        screen.draw(show.oceano(), &help(show, paused))?;
        clock.wait_for_next_frame();
    }
    Ok(Ending::Interrupted)
}

fn help(show: &impl Show, paused: bool) -> String {
    if show.is_over() {
        "Fin · Enter o q: salir".to_owned()
    } else if paused {
        "EN PAUSA · p: seguir · q: salir".to_owned()
    } else {
        format!("{} · p: pausa · q: salir", show.help())
    }
}
