//! All that the page and the engine say to each other. `tests/protocol.rs` writes it as TypeScript.
//!
//! Positions count UTF-16 units, as JavaScript's texts do.

use serde::{Deserialize, Serialize};

macro_rules! shapes {
    ($($shape:item)*) => {$(
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
        #[serde(rename_all = "camelCase")]
        $shape
    )*};
}

/// Each request, with what it takes and what it answers.
macro_rules! calls {
    ($($(#[$doc:meta])* $name:ident $fields:tt -> $answer:ty;)*) => {shapes! {
        pub enum Request { $($(#[$doc])* $name $fields),* }
        pub enum Answer { $($name($answer)),* }
    }};
}

calls! {
    // These never run the student's code, so the page's own thread can wait for them.
    Bundled {} -> Bundled;
    /// `side` is its longer one, in pixels.
    Picture { name: String, side: f32 } -> Picture;
    Statement {} -> Document;
    /// One of the bundled pages, such as `escenario.md`.
    Reference { name: String } -> Document;
    Survey {} -> Survey;
    /// Colours `text` alone. What comes `before` may have opened a comment.
    Highlight { before: String, text: String } -> Runs;
    /// The same, for a transcript.
    HighlightSessions { before: String, text: String } -> Runs;
    /// The code to complete, if this start of a transcript ends inside an entry.
    CodeAtEnd { before: String } -> Option<String>;
    NewLine { before: String, after: String } -> NewLine;
    Entries { text: String } -> Vec<String>;
    Explain { halt: Halt } -> Runs;

    // These may take long, so a worker answers them.
    Review {} -> Vec<Finding>;
    Check {} -> Verdict;
    /// The files are those that somebody has chosen to open.
    Unpack {} -> Unpacked;
    Download { student: Option<String>, homemade: Vec<String> } -> Bytes;
    Zip {} -> Bytes;
    /// A case to add to a file of tests.
    NewTest { name: String, entries: Vec<String> } -> String;
    /// Each call takes the same search a little further.
    Gaps {} -> Gaps;

    // These need the student's world. `columns` is how many letters fit in the console.
    /// A new world with the program. Except for a game, cases have a seed and a date of their own.
    /// `steps` readies it for `WalkEntry`.
    Start { seed: u32, game: bool, steps: bool, columns: usize } -> Outcome;
    Enter { entry: String, columns: usize } -> Outcome;
    Diagram { width: usize } -> Drawn;
    Complete { before: String } -> Completions;
    Parameters { before: String } -> Option<String>;
    /// Answers why a bot did not get to the end of its game.
    Play { game: Game } -> Option<Runs>;
    /// Null when the player has left. `music` asks for its next piece.
    Advance { keys: Vec<Key>, seconds: f64, music: bool } -> Option<Frame>;
    Quit {} -> ();

    // Paso a paso has a worker of its own.
    /// It uses up the world.
    WalkEntry { entry: String } -> Walk;
    WalkCase { subject: Subject, entry: Option<usize> } -> Walk;
    Step { number: usize, width: usize } -> Option<Step>;
}

/// They reach the page without being spelled out in JSON.
#[derive(Serialize, Deserialize)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(export_to = "protocol.ts", type = "Uint8Array<ArrayBuffer>")
)]
pub struct Bytes {
    pub attachment: usize,
}

shapes! {
    /// What the engine says. The last message of a call is an answer or a refusal.
    pub enum Message {
        Answer(Answer),
        Refusal(Runs),
        Panic(String),
        Print(Runs),
        Write(String, Content),
    }

    /// The project, whose files the engine reads one at a time.
    #[derive(Default)]
    pub struct Listing {
        pub statement: String,
        /// Its examples are there to be tried, and are not checked.
        pub is_lesson: bool,
        pub paths: Vec<String>,
    }

    /// Runs of text, each after the name of its style.
    pub struct Runs(pub Vec<(String, String)>);

    #[serde(untagged)]
    pub enum Content { Text(String), Bytes(Bytes) }

    /// Why a request got no answer.
    pub enum Halt { Stop, Overflow, Panic(String) }

    pub struct Bundled {
        pub version: String,
        /// A first visit shows the first.
        pub exercises: Vec<Exercise>,
        /// The file and the title of each page of reference.
        pub pages: Vec<(String, String)>,
        /// From worst to best.
        pub bots: Vec<String>,
        pub sample_rate: u32,
    }

    pub struct Exercise {
        pub name: String,
        pub title: String,
        pub picture: String,
        pub files: Vec<(String, String)>,
        pub is_lesson: bool,
    }

    pub struct Picture { pub width: u32, pub height: u32, pub rgba: Bytes }

    pub struct Document {
        /// Each begins at a heading.
        pub sections: Vec<Vec<Piece>>,
        /// The number of the section that holds each case.
        pub cases: Vec<usize>,
        /// Why its cases cannot be checked.
        pub problem: Option<Runs>,
    }

    /// Only the engine chooses tags and the names of attributes.
    pub enum Piece {
        Text(String),
        Element { tag: String, attributes: Vec<(String, String)>, children: Vec<Piece> },
        Link { target: String, children: Vec<Piece> },
        Picture { source: String, children: Vec<Piece> },
        /// `entries` are what the prompt needs to give the answers that it shows.
        Code { code: Runs, entries: Vec<String> },
    }

    /// What the project's files turn out to be.
    #[derive(Default)]
    pub struct Survey {
        /// The teacher's files, which the statement imports or names. Some may be missing.
        pub library: Vec<String>,
        pub bots: Vec<String>,
        pub has_fish: bool,
        pub has_stage: bool,
    }

    /// Whether Enter runs the entry, and how far the next line is indented if not.
    pub struct NewLine { pub runs: bool, pub indent: usize }

    pub struct Finding {
        pub file: String,
        pub from: usize,
        pub to: usize,
        pub is_error: bool,
        pub message: String,
    }

    pub struct Verdict {
        /// For each case, what went wrong, or null if it passed.
        pub failures: Vec<Option<String>>,
        /// False if the program did not load or has no mark, so that all cases have one failure.
        pub ran: bool,
        /// There is no student's code, so the cases checked the built-in objects.
        pub is_builtin: bool,
        pub mark: Option<f64>,
        /// What was left out, and what is still to be marked by hand. It may be empty.
        pub remark: String,
        /// The scripts of each program, when there is no telling which one counts.
        pub versions: Vec<Vec<String>>,
        pub tests: Vec<Test>,
    }

    /// One of the student's own. Lines count from 1.
    pub struct Test { pub file: String, pub line: usize, pub name: String, pub failure: Option<String> }

    pub struct Gaps { pub tried: usize, pub total: usize, pub found: Vec<Gap> }

    pub struct Gap { pub file: String, pub line: usize, pub finding: String }

    /// By its place among a verdict's cases or tests.
    pub enum Subject { Case(usize), Test(usize) }

    /// An entry that has run, and whose steps can be asked for.
    pub struct Walk {
        /// All those of its case, with the places of this one and of the one that fails.
        pub entries: Vec<String>,
        pub entry: usize,
        pub failing: Option<usize>,
        pub expected: String,
        pub count: usize,
        pub notes: Vec<String>,
        /// Its answer or its error.
        pub ending: Option<Runs>,
    }

    pub struct Step {
        pub lines: Vec<String>,
        pub search: Option<String>,
        pub code: Excerpt,
        pub stack: Vec<Level>,
        pub svg: Option<String>,
        /// Going over a call, and not into it.
        pub next: usize,
        pub previous: usize,
    }

    /// A file or an entry as it ran, and the part of it that a step is at.
    pub struct Excerpt { pub file: String, pub text: String, pub from: usize, pub to: usize }

    pub struct Level { pub call: String, pub variables: Vec<(String, String)> }

    pub struct Unpacked { pub parcels: Vec<Parcel>, pub problems: Vec<String> }

    /// Files that came together.
    pub struct Parcel {
        pub files: Vec<(String, Content)>,
        /// Those of its files that may be its statement.
        pub covers: Vec<Cover>,
        /// It is the page's own download, which may say whose it is.
        pub is_download: bool,
        pub student: Option<String>,
        /// The files of a download that the student made or changed.
        pub homemade: Vec<String>,
    }

    pub struct Cover {
        pub statement: String,
        pub title: String,
        /// The script that the statement says to check.
        pub solution: Option<String>,
    }

    #[derive(Default)]
    pub struct Outcome {
        pub shown: Vec<Runs>,
        pub svg: Option<String>,
        /// The scripts that a new world has loaded.
        pub program: Vec<String>,
        /// The first error.
        pub error: Option<Runs>,
        /// It ran out of memory, which only a new instance gives back.
        pub exhausted: bool,
        /// The entry asks to play the stage, or the new world has a game on it.
        pub plays: bool,
    }

    pub struct Drawn { pub svg: String, pub note: Option<String> }

    /// Each choice is its label and its text.
    pub struct Completions { pub from: usize, pub choices: Vec<(String, String)> }

    /// A bot is a bundled one, or a script.
    pub enum Game { Ocean, Stage, Bot(String) }

    /// `key` is as `KeyboardEvent.key` spells it.
    pub struct Key { pub key: String, pub is_down: bool }

    /// Sound is mono, in 32-bit floats.
    pub struct Frame {
        pub picture: Picture,
        pub sounds: Vec<Bytes>,
        /// The samples that follow the last piece. It is empty if none were asked for.
        pub music: Bytes,
        /// The earlier pieces were of a track that is no longer playing.
        pub is_another_track: bool,
        pub volume: f32,
        pub help: String,
    }
}
