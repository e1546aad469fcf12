//! A piece of advice, as data and as text.

use crate::text::{Place, Style, Text, quote};

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The rule's name, such as `sin-usar`.
    pub rule: &'static str,
    pub message: String,
    pub fix: String,
    pub place: Place,
}

impl Advice {
    /// Whether the code is sure to fail when it runs, and not only worse than it could be.
    pub fn is_urgent(&self) -> bool {
        matches!(self.rule, "nombre-desconocido" | "valor-perdido" | "no-termina")
    }

    pub fn report(&self) -> Text {
        self.report_within(usize::MAX)
    }

    /// With the quoted line cut to fit a screen this wide.
    pub fn report_within(&self, columns: usize) -> Text {
        let mut text = Text::styled(Style::Advice, format!("consejo [{}]: ", self.rule));
        text.push(Style::Bold, &self.message).append(quote(&self.place, Style::Advice, columns));
        text.push(Style::Name, "\n  ayuda: ").add(&self.fix);
        text
    }

    /// One after another, or a word that there are none.
    pub fn report_all(all: &[Self], columns: usize) -> Text {
        if all.is_empty() {
            return Text::styled(Style::Good, "sin consejos");
        }
        Text::joined(all.iter().map(|advice| advice.report_within(columns)), "\n\n")
    }
}
