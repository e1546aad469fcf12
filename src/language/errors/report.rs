//! A problem as the student reads it.

use unicode_width::UnicodeWidthStr;

use super::Problem;
use crate::language::syntax::Place;
use crate::native::console;
use crate::text::{Style, Text, printable, shorten};

const MAX_MESSAGE: usize = 2000;
const MAX_TRAIL: usize = 6;

impl Problem {
    pub fn report(&self) -> Text {
        let mut text = Text::styled(Style::Bad, "error: ");
        text.push(Style::Bold, shorten(self.message(), MAX_MESSAGE));
        if let Some(place) = &self.0.place {
            quote(place, &mut text);
        }
        let trail = &self.0.trail;
        for (index, visit) in trail.iter().enumerate() {
            if index < MAX_TRAIL - 1 || index == trail.len() - 1 {
                let times = if visit.times > 1 {
                    format!(" ({} veces)", visit.times)
                } else {
                    String::new()
                };
                text.push(
                    Style::Dim,
                    format!("\n  dentro de {}, desde {}{times}", visit.routine, visit.sent_from),
                );
            } else if index == MAX_TRAIL - 1 {
                text.push(Style::Dim, format!("\n  … y {} más", trail.len() - MAX_TRAIL));
            }
        }
        if let Some(hint) = &self.0.hint {
            text.push(Style::Name, "\n  ayuda: ").add(shorten(hint, MAX_MESSAGE));
        }
        text
    }

    /// On one line, for a table or a row of data.
    pub fn summary(&self) -> String {
        let message = shorten(self.message().lines().next().unwrap_or_default(), 200);
        let place = self.0.place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        printable(&format!("{message}{place}")).into_owned()
    }
}

fn quote(place: &Place, text: &mut Text) {
    // A line that wrapped would leave the caret somewhere else.
    let room = console::columns().min(120).saturating_sub(10).max(16);
    let visible = |part: &str| printable(part).replace('\t', "    ");
    let (before, from_culprit) = place.line().split_at(place.before().len());
    let kept = (room / 2).max(room.saturating_sub(from_culprit.chars().take(room).count()));
    let before = match before.char_indices().nth_back(kept) {
        Some((cut, _)) => format!("…{}", visible(&before[cut..])),
        None => visible(before),
    };
    let rest = (room + 2).saturating_sub(before.width()).max(8);
    let culprit = visible(&shorten(place.text().lines().next().unwrap_or_default(), rest));
    let number = place.line_number().to_string();
    let margin = " ".repeat(number.len());
    text.push(Style::Dim, format!("\n{margin}--> {place}\n{number} | "));
    text.add(&before).add(visible(&shorten(from_culprit.trim_end(), rest)));
    text.push(Style::Dim, format!("\n{margin} | ")).add(" ".repeat(before.width()));
    text.push(Style::Bad, "^".repeat(culprit.width().max(1)));
}
