//! What a script defines, mentions and imports. It is read from the tokens and not from the tree,
//! so a script with a syntax error has an outline too.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rhai::Token;

use crate::syntax::{Lexeme, scan};
use crate::text::Source;

#[derive(Default)]
pub struct Outline {
    /// The objects, classes, functions and variables of its top level.
    pub defines: BTreeSet<String>,
    /// Those of them that come from a `let`.
    pub variables: BTreeSet<String>,
    pub mentions: BTreeSet<String>,
    /// The classes that it inherits from.
    pub parents: BTreeSet<String>,
    pub imports: Vec<PathBuf>,
}

impl Outline {
    pub fn of(source: &Source) -> Self {
        let (mut outline, mut depth, mut previous) = (Self::default(), 0_usize, "");
        for lexeme in scan(&source.text).filter(|lexeme| !lexeme.is_comment()) {
            let text = source.at(lexeme.span);
            match &lexeme.token {
                Token::StringConstant(path) if previous == "import" => {
                    outline.imports.push(source.imported(path));
                }
                Token::Identifier(_) if depth == 0 && defines(previous) => {
                    outline.defines.insert(text.to_owned());
                    outline.variables.extend((previous == "let").then(|| text.to_owned()));
                }
                Token::Identifier(_) => {
                    outline.mentions.insert(text.to_owned());
                    outline.parents.extend((previous == "hereda").then(|| text.to_owned()));
                }
                _ => depth = depth_after(&lexeme, depth),
            }
            previous = text;
        }
        outline
    }
}

fn defines(keyword: &str) -> bool {
    matches!(keyword, "objeto" | "clase" | "fn" | "let" | "const")
}

fn depth_after(lexeme: &Lexeme, depth: usize) -> usize {
    (depth + usize::from(lexeme.opens())).saturating_sub(usize::from(lexeme.closes()))
}
