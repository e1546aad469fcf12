//! The error for a token that the grammar did not expect, with a guess at what was meant.

use std::fmt::Display;

use rhai::Token;

use super::cursor::Parser;
use crate::syntax::errors::syntax;
use crate::syntax::foreign;
use crate::text::{Problem, Span, shorten};

impl Parser<'_> {
    /// An error at the next token, or at the last one if there is no other.
    pub fn error(&self, message: impl Into<String>) -> Problem {
        self.error_at(self.lexeme(if self.at_end() { -1 } else { 0 }).span, message)
    }

    pub fn error_at(&self, span: Span, message: impl Into<String>) -> Problem {
        syntax(message).at(self.source.place(span))
    }

    /// An error at the last token, after which `what` should have come.
    pub fn missing(&self, what: impl Display) -> Problem {
        self.error_at(self.lexeme(-1).span, format!("después de {} falta {what}", self.text(-1)))
    }

    /// An error that another line could mend, if the text ends here.
    pub fn unfinished(&mut self, problem: Problem) -> Problem {
        self.wants_more = self.at_end();
        problem
    }

    /// The next token cannot start what is needed.
    pub fn out_of_place(&self) -> Problem {
        let word = self.text(0);
        self.foreign(0).unwrap_or_else(|| match word.starts_with(char::is_alphabetic) {
            true => self.error(format!("{word} es una palabra reservada: no se puede usar aquí")),
            false => self.error(format!("no se esperaba {word} aquí")),
        })
    }

    /// The next token cannot follow a whole expression. Some such tokens have a known reason, and
    /// for the rest the error is `otherwise`.
    pub fn explain_or(&self, otherwise: Problem) -> Problem {
        let (last, next) = (self.text(-1), self.text(0));
        let after_message = self.lexeme(-1).is_name() && self.text(-2) == "." && !self.at_end();
        let names_a_parameter = self.lexeme(-1).is_name()
            && !self.around.before_block
            && self.scopes.find(last).is_none()
            && self.text(-2) != "."
            || last == ")" && self.text(-3) == "(" && !self.lexeme(-4).is_name();
        let at_last = |message: &str| self.error_at(self.lexeme(-1).span, message);
        let no_parentheses = || at_last(&format!("al mensaje {last} le faltan los paréntesis"));
        let touches = self.gap(0).is_empty();
        let is_factor = self.is_number(-1)
            && match touches {
                true => next == "(" || self.lexeme(0).is_name(),
                // Where line ends are only space, a comma or a brace is the likelier thing to lack.
                false => matches!(next, "(" | "x") && !self.around.lines_go_on,
            };
        let joins_two = !names_a_parameter
            && self.scopes.find(next).is_none()
            && !self.starts_line(0)
            && !self.starts_line(1)
            && (self.lexeme(1).is_name()
                || self.is_number(1)
                || matches!(self.text(1), "this" | "!" | "("));
        match next {
            _ if is_factor => {
                let hint = match next {
                    _ if touches && next != "(" => {
                        format!("para multiplicar se escribe {last} * {next}")
                    }
                    _ => "para multiplicar se escribe *".to_owned(),
                };
                self.error(format!("no se esperaba {next} después de {last}")).hint(hint)
            }
            _ if last == "f" && touches && next.starts_with('"') => {
                let template = next.trim_matches('"').replace("${", "{").replace('{', "${");
                at_last("f\"…\" no es parte de este lenguaje").hint(format!(
                    "un texto con valores va entre acentos graves: `{}`",
                    shorten(&template, 60)
                ))
            }
            "=>" if !names_a_parameter => {
                self.error("=> no compara").hint("«mayor o igual» se escribe >=")
            }
            "=" if self.text(1) == "<" => {
                self.error("=< no compara").hint("«menor o igual» se escribe <=")
            }
            "=" if self.around.before_block => {
                self.error("= asigna, y aquí va una comparación").hint("para comparar se usa ==")
            }
            "=" if self.around.lines_go_on => {
                self.error("= asigna, y aquí va un valor").hint("para comparar se usa ==")
            }
            "<-" => self
                .error("no se esperaba <- aquí")
                .hint("para comparar con un negativo se deja un espacio: x < -1"),
            "y" if joins_two => self.not_ours(self.span(), "aquí «y» se escribe &&"),
            "o" if joins_two => self.not_ours(self.span(), "aquí «o» se escribe ||"),
            _ if let Some(problem) = self.foreign(0) => problem,
            _ if after_message
                && self.lexeme(1).token != Token::EOF
                && next == "{"
                && !self.around.before_block =>
            {
                let ours =
                    foreign::message(last).first().map(|ours| format!("aquí se escribe {ours}"));
                let name = last.replace("forEach", "for_each");
                no_parentheses()
                    .hint(format!("un bloque se pasa así: {name}(|x| …)"))
                    .maybe_hint(ours)
            }
            _ if after_message
                && self.lexeme(0).ends_a_value()
                && !self.lexeme(0).closes()
                && !self.around.before_block =>
            {
                no_parentheses().hint(format!("se escribe {last}({next})"))
            }
            _ if self.text(-2) != "." && self.scopes.find(last).is_none() => {
                self.foreign(-1).unwrap_or(otherwise)
            }
            _ => otherwise,
        }
    }

    /// If that lexeme is a word of another language.
    pub fn foreign(&self, offset: isize) -> Option<Problem> {
        Some(self.not_ours(self.lexeme(offset).span, foreign::word(self.text(offset).trim())?))
    }

    pub fn not_ours(&self, word: Span, hint: &str) -> Problem {
        let message = format!("{} no es parte de este lenguaje", self.source.at(word).trim());
        self.error_at(word, message).hint(hint)
    }

    /// As `edad` does in `int edad`.
    pub fn follows_a_type(&self) -> bool {
        matches!(self.text(-1), "int" | "double" | "float" | "boolean" | "String" | "void")
            && self.lexeme(0).is_name()
    }
}
