//! What a script defines, uses and imports.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use rhai::Token;

use crate::syntax::{Expr, Kind, Lexeme, Program, parse, scan};
use crate::text::Source;

/// A longer script is parsed only where memory is metered.
const MAX_PARSED_BYTES: usize = 1 << 20;

pub type Names = BTreeSet<String>;

#[derive(Default)]
pub struct Outline {
    /// Its objects and classes. Every file sees them, even if this one is only imported.
    pub shared: Names,
    pub functions: Names,
    /// From a `let` or a `const` of its top level.
    pub variables: Names,
    /// Those of them that come from a `const`, which are the only ones that a method sees.
    pub constants: Names,
    /// The names that it uses and does not define. A script with a syntax error uses none.
    pub uses: Names,
    /// Those that it uses while it loads, and not only inside a method.
    pub uses_at_once: Names,
    /// Those that it calls as functions.
    pub calls: Names,
    pub imports: Vec<PathBuf>,
    /// The texts that it has between quotes, some of which may name a picture or a sound.
    pub texts: Names,
    pub has_code: bool,
}

impl Outline {
    pub fn of(source: &Rc<Source>) -> Self {
        let mut outline = Self::from_tokens(source);
        if let Some(program) = tree(source) {
            program.statements.iter().for_each(|code| outline.note_uses(code, &program));
            let own: Names = outline.defined().cloned().collect();
            for names in [&mut outline.uses, &mut outline.uses_at_once] {
                names.retain(|name| !own.contains(name));
            }
        }
        outline
    }

    /// What one top-level statement uses, even if its own file defines it.
    pub fn uses_of(statement: &Expr, program: &Program) -> Names {
        let mut outline = Self::default();
        outline.note_uses(statement, program);
        outline.uses
    }

    pub fn defined(&self) -> impl Iterator<Item = &String> {
        self.shared.iter().chain(&self.functions).chain(&self.variables)
    }

    /// As an object, a class or a function. Trials repeat a `let p` in many files, so a variable
    /// says much less about a script.
    pub fn defines_firmly(&self, name: &str) -> bool {
        self.shared.contains(name) || self.functions.contains(name)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defines_firmly(name) || self.variables.contains(name)
    }

    /// Tokens show what a script defines even if it has a syntax error.
    fn from_tokens(source: &Source) -> Self {
        let (mut outline, mut depth) = (Self::default(), 0_usize);
        let (mut keyword, mut previous): (&str, Option<Lexeme>) = ("", None);
        for lexeme in scan(&source.text).filter(|lexeme| !lexeme.is_comment()) {
            let before = previous.as_ref().map_or("", |it| source.at(it.span));
            if let Token::StringConstant(text) = &lexeme.token {
                outline.texts.insert(text.to_string());
                if before == "import" {
                    outline.imports.push(source.imported(text));
                }
            }
            // A note that says "el objeto pepita no anda" defines nothing.
            let names = match (keyword, source.at(lexeme.span)) {
                ("objeto" | "clase", "{" | "hereda") => Some(&mut outline.shared),
                ("fn", "(" | "()") if depth == 0 => Some(&mut outline.functions),
                ("let" | "const", "=") if depth == 0 => Some(&mut outline.variables),
                _ => None,
            };
            if let Some(names) = names
                && previous.as_ref().is_some_and(Lexeme::is_name)
            {
                names.insert(before.to_owned());
                if keyword == "const" {
                    outline.constants.insert(before.to_owned());
                }
            }
            depth = (depth + usize::from(lexeme.opens())).saturating_sub(lexeme.closes().into());
            (keyword, previous) = (before, Some(lexeme));
        }
        outline.has_code = previous.is_some();
        outline
    }

    fn note_uses(&mut self, statement: &Expr, program: &Program) {
        // Each piece of code, and whether it waits to be called.
        let mut pending = vec![(statement, false)];
        while let Some((code, waits)) = pending.pop() {
            let words = match &code.kind {
                Kind::Name(name) | Kind::Export { name, .. } => match name.variable {
                    Some(local) if program.variables[local].block != 0 => Vec::new(),
                    _ => vec![&name.word],
                },
                Kind::Call(call) if call.path.is_empty() => {
                    self.calls.insert(call.name.text.clone());
                    vec![&call.name]
                }
                Kind::New(construction) => vec![&construction.class],
                Kind::Object(it) | Kind::Class(it) => {
                    it.parent.iter().map(|it| &it.class).collect()
                }
                Kind::Try { handlers, .. } => handlers.iter().flat_map(|it| &it.class).collect(),
                _ => Vec::new(),
            };
            for word in words {
                self.uses.insert(word.text.clone());
                if !waits {
                    self.uses_at_once.insert(word.text.clone());
                }
            }
            // The first values of an object or a class come before its methods.
            let children = code.children();
            let methods = match &code.kind {
                Kind::Function(_) | Kind::Closure(_) => children.len(),
                Kind::Object(it) | Kind::Class(it) => {
                    it.methods.iter().flat_map(|it| &it.body).count()
                }
                _ => 0,
            };
            let (values, bodies) = children.split_at(children.len() - methods);
            pending.extend(values.iter().map(|&value| (value, waits)));
            pending.extend(bodies.iter().map(|&body| (body, true)));
        }
    }
}

pub fn tree(source: &Rc<Source>) -> Option<Program> {
    if source.text.len() > MAX_PARSED_BYTES { None } else { parse(source).ok() }
}
