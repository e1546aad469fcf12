//! What the page can ask. `page/engine/protocol.ts` has the shape of each answer.

use std::cell::RefCell;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::console::{Console, Halt};
use super::games::{Key, Kind, Playing};
use super::{browser, bundled, checking, host, statement, transfer, typing};
use crate::host::Files;
use crate::text::Problem;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Highlight { text: String },
    NewLine { before: String, after: String },
    Entries { text: String },
    Review { file: PathBuf, statement: PathBuf },
    Statement { file: PathBuf },
    Decode { file: PathBuf },
    Unzip { file: PathBuf },
    Zip { statement: String, student: Option<String> },
    Explain(Halt),
    Picture { name: String, side: f32 },
    Bundled {},

    Enter { entry: String, columns: usize },
    Load { file: PathBuf, statement: PathBuf, columns: usize },
    Diagram { width: usize },
    Complete { before: String },
    Parameters { before: String },
    Check { statement: PathBuf, with_work: bool },
    Play(Kind),
    Advance { keys: Vec<Key>, seconds: f64, music: bool },
    Quit {},
}

#[derive(Default)]
struct Engine {
    console: Option<Console>,
    playing: Option<Playing>,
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
    std::panic::set_hook(Box::new(|panic| browser::tell(&json!({ "panic": panic.to_string() }))));
    host::forget_prints();
    let request = serde_json::from_slice(&unsafe { browser::take(length) });
    let answer = request
        .map_err(|error| Problem::new(error.to_string()))
        .and_then(|request| ENGINE.with_borrow_mut(|engine| engine.answer(request)));
    browser::tell(&match answer {
        Ok(answer) => json!({ "answer": answer }),
        Err(problem) => json!({ "refusal": browser::styled(&problem.report()) }),
    });
}

impl Engine {
    fn console(&mut self) -> Result<&mut Console, Problem> {
        Ok(match &mut self.console {
            Some(console) => console,
            none => none.insert(Console::new()?),
        })
    }

    fn answer(&mut self, request: Request) -> Result<Value, Problem> {
        use Request::*;
        Ok(match request {
            Highlight { text } => typing::highlight(&self.console()?.session.borrow(), &text),
            NewLine { before, after } => typing::new_line(&before, &after),
            Entries { text } => typing::entries(&text),
            Review { file, statement } => typing::review(&file, &statement)?,
            Statement { file } => statement::show(&self.console()?.session.borrow(), &file)?,
            Decode { file } => host::Page.read_text(&file)?.into(),
            Unzip { file } => transfer::unzip(&file)?,
            Zip { statement, student } => transfer::zip(statement, student)?,
            Explain(halt) => browser::styled(&halt.explain()),
            Picture { name, side } => bundled::picture(&name, side)?,
            Bundled {} => bundled::all(),

            Enter { entry, columns } => self.console()?.enter(&entry, columns),
            Load { file, statement, columns } => {
                self.console()?.load(&file, &statement, columns)?
            }
            Diagram { width } => self.console()?.diagram(width),
            Complete { before } => typing::complete(&self.console()?.session.borrow(), &before),
            Parameters { before } => typing::parameters(&self.console()?.session.borrow(), &before),
            Check { statement, with_work } => checking::check(&statement, with_work)?,
            Play(kind) => {
                self.playing = Some(Playing::start(kind, self.console()?.session)?);
                Value::Null
            }
            Advance { keys, seconds, music } => match &mut self.playing {
                Some(playing) => playing.advance(&keys, seconds, music)?,
                None => Value::Null,
            },
            Quit {} => {
                self.playing = None;
                Value::Null
            }
        })
    }
}
