//! What a line under an entry looks like. Outside a fence, that is all that tells an answer from
//! the prose or the markup after it.

use super::reader::after_bullet;
use crate::text::values::{is_literal, split_comment};

pub fn is_comment(line: &str) -> bool {
    line.starts_with("//")
}

/// Without Wollok's `✓` in front.
pub fn unticked(line: &str) -> &str {
    line.strip_prefix('✓').unwrap_or(line).trim_start()
}

/// How the message must start, if the line asks for an error.
pub fn error_start(line: &str) -> Option<&str> {
    if line.starts_with('✗') || split_comment(line).0 == "error" {
        Some("")
    } else {
        line.strip_prefix("error:").map(str::trim)
    }
}

/// A value or an error, which is the last thing that an entry says.
pub fn is_conclusion(line: &str) -> bool {
    line.starts_with('✓') || is_literal(split_comment(line).0) || error_start(line).is_some()
}

/// A value with no words in it, a boolean, an `error`, or a `?` that stands for the answer.
pub fn cannot_be_prose(line: &str) -> bool {
    let said = split_comment(line).0.trim_start_matches(['✓', '✗', '\\']).trim_start();
    is_literal(said) && !said.contains(char::is_alphabetic)
        || matches!(said, "true" | "false" | "error")
        || said.starts_with("error:")
        || said.chars().all(|c| c == '?')
}

/// The end of a comment or of an HTML element.
pub fn closes_html(line: &str) -> bool {
    line == "-->" || line.starts_with("</") && line.ends_with('>')
}

/// A list's item, a rule, a quote, a table's row or some HTML.
pub fn is_markup(line: &str) -> bool {
    let is_rule =
        |mark: char| line.starts_with(mark) && line.chars().all(|c| c == mark || c == ' ');
    after_bullet(line).is_some()
        || ['-', '*', '_', '='].into_iter().any(is_rule)
        || line.starts_with(['<', '>'])
        || line.starts_with('|') && line.ends_with('|')
        || closes_html(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_asked_for_by_how_its_message_starts() {
        for line in ["error", "error // se niega", "✗ wollok.lang.Exception"] {
            assert_eq!(error_start(line), Some(""), "{line}");
        }
        assert_eq!(error_start("error:  no alcanza"), Some("no alcanza"));
        assert_eq!(error_start("errores"), None);
    }

    #[test]
    fn values_are_told_from_prose_and_markup() {
        for line in ["-5", "[1, 2] // dos", "✓ pepita", "error"] {
            assert!(is_conclusion(line) && !is_markup(line), "{line}");
        }
        for line in ["- uno", "---", "| a | b |", "</pre>"] {
            assert!(is_markup(line) && !is_conclusion(line), "{line}");
        }
        assert!(!is_conclusion("¡Muy bien!") && !is_markup("¡Muy bien!"));
    }
}
