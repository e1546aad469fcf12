//! An error that teaches: what went wrong, where, how the program got there, and the likely fix.

use super::quoting::quote;
use super::source::Place;
use super::styled::{Style, Text};
use super::wording::{printable, shorten};

const MAX_MESSAGE: usize = 2000;
const MAX_TRAIL: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cause {
    /// An operation cannot be done with these values.
    #[default]
    Mistake,
    /// An object refused on purpose, as with `throw` or `afirmar`.
    Refusal,
    /// A name that means nothing here.
    Unknown,
    /// A message, an attribute, a file or an answer that is not there.
    Missing,
    /// A value or a change that is thrown away.
    Lost,
    Syntax,
    Limit,
    Memory,
    Interrupted,
}

#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    message: String,
    hint: Option<String>,
    notes: Vec<String>,
    cause: Cause,
    place: Option<Place>,
    /// The messages that led here, innermost first.
    trail: Vec<Visit>,
    /// The method that it has just left. It joins the trail once `pass` says where it was sent
    /// from.
    left: Option<String>,
    thrown: Option<Thrown>,
}

/// The instance of `Error` that a `throw` threw.
#[derive(Clone, Debug)]
pub struct Thrown {
    /// Its class, and that class's ancestors.
    pub classes: Vec<String>,
    pub message: String,
}

#[derive(Clone, Debug)]
struct Visit {
    routine: String,
    sent_from: Place,
    times: usize,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// The likely fix.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    pub fn maybe_hint(mut self, hint: Option<impl Into<String>>) -> Self {
        self.0.hint = hint.map(Into::into).or(self.0.hint);
        self
    }

    /// A circumstance, such as the act of a game in which it happened.
    pub fn note(mut self, note: String) -> Self {
        self.0.notes.push(note);
        self
    }

    pub fn caused_by(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    /// An instance of `Error` with this message.
    pub fn throwing(mut self, message: String) -> Self {
        self.0.thrown = Some(Thrown { classes: Vec::new(), message });
        self
    }

    /// Listing them is slow, so it waits until nobody has caught the error.
    pub fn with_classes(mut self, classes: impl Iterator<Item = String>) -> Self {
        if let Some(thrown) = &mut self.0.thrown {
            thrown.classes.extend(classes);
        }
        self
    }

    pub fn thrown(&self) -> Option<&Thrown> {
        self.0.thrown.as_ref()
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn likely_fix(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Where it happened, and then each place that led there.
    pub fn places(&self) -> impl DoubleEndedIterator<Item = &Place> {
        self.place().into_iter().chain(self.0.trail.iter().map(|visit| &visit.sent_from))
    }

    /// Whether the run has to end: no `catch` gets it.
    pub fn is_fatal(&self) -> bool {
        matches!(self.cause(), Cause::Limit | Cause::Memory | Cause::Interrupted)
    }

    /// A lost value is a mistake in how the code is written, and a `catch` would only hide it.
    pub fn may_be_caught(&self) -> bool {
        !self.is_fatal() && self.cause() != Cause::Lost
    }

    /// Notes that it is on its way out of a method or a function.
    pub fn leave(&mut self, routine: String) {
        self.0.left = Some(routine);
    }

    /// Notes a place on its way out. The first is where it happened, and the rest are its trail.
    pub fn pass(&mut self, place: &Place) {
        let Details { trail, left, .. } = &mut *self.0;
        if let Some(routine) = left.take() {
            let same = |visit: &&mut Visit| visit.sent_from == *place && visit.routine == routine;
            match trail.iter_mut().find(same) {
                Some(visit) => visit.times += 1,
                None => trail.push(Visit { routine, sent_from: place.clone(), times: 1 }),
            }
        }
        self.0.place.get_or_insert_with(|| place.clone());
    }

    pub fn report(&self) -> Text {
        self.report_within(usize::MAX)
    }

    /// With the quoted line cut to fit a screen this wide.
    pub fn report_within(&self, columns: usize) -> Text {
        let mut text = Text::styled(Style::Bad, "error: ");
        text.push(Style::Bold, shorten(self.message(), MAX_MESSAGE));
        if let Some(place) = self.place() {
            text.append(quote(place, Style::Bad, columns));
        }
        let trail = &self.0.trail;
        for (index, Visit { routine, sent_from, times }) in trail.iter().enumerate() {
            if index < MAX_TRAIL - 1 || index == trail.len() - 1 {
                let times = if *times > 1 { format!(" ({times} veces)") } else { String::new() };
                text.push(Style::Dim, format!("\n  dentro de {routine}, desde {sent_from}{times}"));
            } else if index == MAX_TRAIL - 1 {
                text.push(Style::Dim, format!("\n  … y {} más", trail.len() - MAX_TRAIL));
            }
        }
        for note in &self.0.notes {
            text.push(Style::Dim, format!("\n  {note}"));
        }
        if let Some(hint) = self.likely_fix() {
            text.push(Style::Name, "\n  ayuda: ").add(shorten(hint, MAX_MESSAGE));
        }
        text
    }

    /// On one line, for a table or a row of data.
    pub fn summary(&self) -> String {
        let message = shorten(self.message().lines().next().unwrap_or_default(), 200);
        let place = self.place().map(|place| format!(" ({place})")).unwrap_or_default();
        printable(&format!("{message}{place}")).into_owned()
    }
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        Self::new(error.to_string())
    }
}
