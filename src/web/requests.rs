//! Takes each request of the page to the part that answers it.

use std::cell::RefCell;

use super::console::{self, Console};
use super::games::Playing;
use super::host::{self, Page};
use super::project::Open;
use super::protocol::{Answer, Message, Request, Walk};
use super::stepping::Stepping;
use super::{browser, bundled, checking, statement, testing, transfer, typing};
use crate::host::Files;
use crate::project::GapSearch;
use crate::session::completion;
use crate::text::Problem;

#[derive(Default)]
struct Engine {
    console: Option<Console>,
    playing: Option<Playing>,
    stepping: Option<Stepping>,
    gaps: Option<GapSearch>,
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

/// # Safety
///
/// `length` is that of the request that the page has ready.
#[allow(unsafe_code, reason = "the page finds this function by its name")]
#[unsafe(no_mangle)]
unsafe extern "C" fn call(length: usize) {
    // A panic is a trap, which says nothing by itself.
    std::panic::set_hook(Box::new(|panic| browser::tell(&Message::Panic(panic.to_string()))));
    host::forget_prints();
    let request = serde_json::from_slice(&unsafe { browser::take(length) });
    let answer = request
        .map_err(|error| Problem::new(error.to_string()))
        .and_then(|request| ENGINE.with_borrow_mut(|engine| engine.answer(request)));
    browser::tell(&match answer {
        Ok(answer) => Message::Answer(answer),
        Err(problem) => Message::Refusal(browser::styled(&problem.report())),
    });
}

impl Engine {
    fn console(&mut self) -> Result<&mut Console, Problem> {
        Ok(match &mut self.console {
            Some(console) => console,
            none => none.insert(Console::new()?),
        })
    }

    fn walk(&mut self, (stepping, walk): (Stepping, Walk)) -> Walk {
        self.stepping = Some(stepping);
        walk
    }

    fn answer(&mut self, request: Request) -> Result<Answer, Problem> {
        use Request::*;
        let session = self.console()?.session;
        Ok(match request {
            Bundled {} => Answer::Bundled(bundled::all()),
            Picture { name, side } => Answer::Picture(bundled::picture(&name, side)?),
            Statement {} => {
                let listing = host::listing();
                let (file, is_checked) = (listing.statement.as_ref(), !listing.is_lesson);
                let text = Page.read_text(file)?;
                Answer::Statement(statement::show(&session.borrow(), file, &text, is_checked))
            }
            Reference { name } => {
                let text = bundled::reference(&name)?;
                Answer::Reference(statement::show(&session.borrow(), name.as_ref(), text, false))
            }
            Survey {} => Answer::Survey(Open::read_anyway().survey()),
            Highlight { before, text } => {
                Answer::Highlight(typing::highlight(&session.borrow(), &before, &text))
            }
            HighlightSessions { before, text } => {
                Answer::HighlightSessions(testing::colours(&session.borrow(), &before, &text))
            }
            CodeAtEnd { before } => Answer::CodeAtEnd(testing::code_at_end(&before)),
            NewLine { before, after } => Answer::NewLine(typing::new_line(&before, &after)),
            Entries { text } => Answer::Entries(typing::entries(&text)),
            Explain { halt } => Answer::Explain(console::explain(halt)),

            Review {} => Answer::Review(typing::review()?),
            Check {} => Answer::Check(checking::check()?),
            Unpack {} => Answer::Unpack(transfer::unpack()),
            Download { student, homemade } => {
                Answer::Download(transfer::download(student, homemade)?)
            }
            Zip {} => Answer::Zip(transfer::zip()?),
            NewTest { name, entries } => Answer::NewTest(testing::new_test(&name, &entries)?),
            Gaps {} => Answer::Gaps(testing::look_for_gaps(&mut self.gaps)?),

            Start { seed, game, steps, columns } => {
                Answer::Start(self.console()?.start(seed, game, steps, columns)?)
            }
            Enter { entry, columns } => Answer::Enter(self.console()?.enter(&entry, columns)),
            Diagram { width } => Answer::Diagram(self.console()?.diagram(width)),
            Complete { before } => Answer::Complete(typing::complete(&session.borrow(), &before)),
            Parameters { before } => {
                Answer::Parameters(completion::parameters(session.borrow().world(), &before))
            }
            Play { game } => {
                let (playing, error) = Playing::start(game, session)?;
                self.playing = Some(playing);
                Answer::Play(error)
            }
            Advance { keys, seconds, music } => Answer::Advance(match &mut self.playing {
                Some(playing) => playing.advance(&keys, seconds, music)?,
                None => None,
            }),
            Quit {} => {
                self.playing = None;
                Answer::Quit(())
            }

            WalkEntry { entry } => {
                let console = std::mem::replace(self.console()?, Console::new()?);
                Answer::WalkEntry(self.walk(Stepping::after(console, &entry)?))
            }
            WalkCase { subject, entry } => {
                Answer::WalkCase(self.walk(Stepping::of_case(subject, entry)?))
            }
            Step { number, width } => {
                Answer::Step(self.stepping.as_mut().and_then(|it| it.step(number, width)))
            }
        })
    }
}
