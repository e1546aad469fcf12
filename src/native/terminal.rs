//! A game live in a terminal: the keyboard, the screen and the speaker around a [`Game`].

mod blocks;
mod keys;
mod mixer;
mod mode;
mod screen;
mod speaker;

use std::io::{IsTerminal, stdout};

use keys::{Input, KeyListener};
pub use mode::check;
pub use screen::Look;
use screen::Screen;
use speaker::Speaker;

use super::signals;
use super::system::System;
use crate::host::{Host, interrupt};
use crate::live::{Clock, Flow, Game, StageGame};
use crate::session::Session;
use crate::text::Problem;

pub fn play_stage(session: &mut Session, sound: bool) -> Result<(), Problem> {
    play(&mut StageGame::new(session), Look::Pictures, sound)
}

/// Until the player leaves or the game fails. Ctrl-C, a signal to end or a terminal that went
/// away also stop it, and leave the [`interrupt`] flag raised.
pub fn play(game: &mut dyn Game, look: Look, sound: bool) -> Result<(), Problem> {
    let _until_the_screen_is_back = signals::postpone_end();
    let mut screen = Screen::open(look)?;
    let speaker = sound.then(Speaker::open);
    let outcome = run(game, &mut screen, speaker.as_ref());
    // A closed window can break the drawing before its signal arrives.
    if !stdout().is_terminal() {
        interrupt::request();
        return Ok(());
    }
    outcome
}

fn run(game: &mut dyn Game, screen: &mut Screen, speaker: Option<&Speaker>) -> Result<(), Problem> {
    let keyboard = KeyListener::listen();
    let mut clock = Clock::starting(System.seconds());
    while !interrupt::requested() {
        let start = System.seconds();
        while let Some(input) = keyboard.next()? {
            match input {
                Input::Quit => return Ok(()),
                Input::Interrupt => {
                    interrupt::request();
                    return Ok(());
                }
                Input::Key(event) if game.key(event) == Flow::Quit => return Ok(()),
                Input::Key(_) => {}
                Input::Redraw => screen.forget(),
                Input::OtherLook => screen.change_look(),
            }
        }
        let frame = clock.frame(game, start)?;
        if let Some(speaker) = speaker {
            frame.sounds.into_iter().for_each(|sound| speaker.play(sound));
            speaker.keep_playing(frame.music);
        }
        screen.draw(&frame.scene, &frame.help)?;
        System.sleep(start + screen.seconds_per_frame() - System.seconds());
    }
    Ok(())
}
