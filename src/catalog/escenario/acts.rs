//! What happens in an act, and in which order.
//!
//! The student's code may change the stage at any moment, so nothing here keeps it borrowed while
//! that code runs. Each step works on a copy of its list, and skips what has left since.

use super::contacts::{during_an_act, tell_contacts};
use super::messenger::Messenger;
use super::questions::Ask;
use super::state::{Stage, busy};
use crate::domain::tecla::{Tecla, Teclas};
use crate::host::limits;
use crate::runtime::{Answer, State};
use crate::text::Problem;

/// No playable game needs this many. One that runs away does so in every case, so it has to fail soon.
const OPERATIONS_OF_A_GRADED_ACT: u64 = 1_000_000;

pub fn advance(
    stage: &State<Stage>,
    messenger: &Messenger,
    acts: u64,
    keys: &Teclas,
) -> Answer<()> {
    if stage.get().is_busy {
        let problem = Problem::new("avanzar no se puede usar en medio de un acto");
        return Err(problem
            .hint("para hacer algo más tarde se usa escenario.despues(actos, bloque)")
            .into());
    }
    stage.change().sounds.clear();
    stage.change().said.clear();
    let play = |index| {
        if index > 0 {
            return act(stage, messenger, &[]);
        }
        stage.change().keys = keys.todas();
        act(stage, messenger, &keys.apretadas)
    };
    let allowed = if limits::budget().for_marks { OPERATIONS_OF_A_GRADED_ACT } else { u64::MAX };
    let mut remaining = (0..acts).take_while(|_| !stage.get().is_stopped);
    let play = |index| limits::within(allowed, || during_an_act(stage, || play(index)));
    let outcome = busy(stage, || remaining.try_for_each(play));
    outcome.map_err(|stop| stop.amend(|it| it.note(format!("en el acto {}", stage.get().act))))
}

fn act(stage: &State<Stage>, messenger: &Messenger, pressed: &[Tecla]) -> Answer<()> {
    limits::spend(1 + stage.get().cast.actors.count())?;
    stage.change().begin_an_act();
    if !pressed.is_empty() {
        run_key_blocks(stage, pressed)?;
    }
    while let Some(block) = { stage.change().next_due_block() } {
        block.run(&mut [])?;
    }
    let mut actors = stage.get().cast.all_actors();
    actors.retain(|actor| actor.added_in < stage.get().act);
    for actor in
        actors.iter().filter(|actor| actor.understands(Ask::Actuar) && stage.get().cast.has(actor))
    {
        messenger.tell(actor, Ask::Actuar, &mut [])?;
    }
    tell_contacts(stage, messenger, &actors)
}

fn run_key_blocks(stage: &State<Stage>, pressed: &[Tecla]) -> Answer<()> {
    let blocks = stage.get().cast.key_blocks.clone();
    for (number, (key, block)) in &blocks {
        if pressed.contains(key) && stage.get().cast.key_blocks.contains_key(number) {
            block.run(&mut [])?;
        }
    }
    Ok(())
}
