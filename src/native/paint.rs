//! The colour that each style has in a terminal.

use colored::Colorize;

use crate::text::{Style, Text};

pub fn paint(style: Style, text: &str) -> String {
    let colored = match style {
        Style::Plain => text.normal(),
        Style::Dim => text.dimmed(),
        Style::Bold => text.bold(),
        Style::Bad => text.bright_red(),
        Style::Good => text.green(),
        Style::Name => text.cyan(),
        Style::Keyword => text.magenta(),
        Style::Advice | Style::Number => text.yellow(),
        Style::Player => text.bright_yellow(),
        Style::Shielded => text.bright_cyan(),
        Style::Scenery => text.bright_blue(),
        Style::Bonus => text.bright_magenta(),
    };
    colored.to_string()
}

pub fn painted(text: &Text) -> String {
    text.runs().map(|(style, run)| paint(style, run)).collect()
}
