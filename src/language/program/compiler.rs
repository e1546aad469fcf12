//! From a source to a program: lower it, parse each piece, and rewrite each tree.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use rhai::{AST, Engine, Position, ScriptFuncDef};

use super::{Home, Program, Statement};
use crate::language::errors::{Problem, syntax as errors};
use crate::language::limits;
use crate::language::objects::{Class, Signature, fold};
use crate::language::syntax::{Definition, Piece, Source, SourceMap, THIS, lower};
use crate::language::tree::{Rewriting, Routine};

pub fn compile(engine: &Engine, home: &Rc<Home>, source: &Rc<Source>) -> Result<Program, Problem> {
    let lowered = lower(source)?;
    let mut compiler = Compiler { engine, home, classes: Vec::new() };
    for definition in lowered.objects {
        compiler.classes.push(compiler.class(definition)?);
    }
    let functions = compiler.functions(lowered.functions, None)?;
    let statements = lowered.statements.into_iter().map(|piece| compiler.statement(piece));
    Ok(Program { functions, statements: statements.collect::<Result<_, _>>()? })
}

struct Compiler<'a> {
    engine: &'a Engine,
    home: &'a Rc<Home>,
    classes: Vec<Rc<Class>>,
}

impl Compiler<'_> {
    fn class(&self, definition: Definition) -> Result<Rc<Class>, Problem> {
        let Definition { name, help, attributes, methods } = definition;
        let names = attributes.iter().map(|attribute| attribute.name.clone()).collect();
        let methods = self.functions(methods, Some(names))?.into_iter();
        let methods = methods
            .map(|(method, _)| (fold(&method.signature.name).into_owned(), method))
            .collect();
        Ok(Rc::new(Class { name, help, attributes, methods, waiting: RefCell::new(None) }))
    }

    /// The methods of an object with these `attributes`, or else the functions of a file.
    fn functions(
        &self,
        pieces: Vec<Piece>,
        attributes: Option<Rc<[String]>>,
    ) -> Result<Vec<(Rc<Routine>, ScriptFuncDef)>, Problem> {
        let (mut functions, mut seen) = (Vec::new(), HashSet::new());
        for Piece { text, map, help, .. } in pieces {
            let (parsed, map) = self.parse(&text, map)?;
            let mut parsed_functions =
                parsed.shared_lib().iter_script_fn_info().map(|(.., function)| function);
            let Some(function) = parsed_functions.find(|function| !function.name.contains('$'))
            else {
                continue;
            };
            let parameters =
                function.params.iter().filter(|name| *name != THIS).map(ToString::to_string);
            let signature = Signature {
                name: function.name.to_string(),
                parameters: parameters.collect(),
                help,
            };
            let name = if attributes.is_some() {
                fold(&function.name).into_owned()
            } else {
                signature.name.clone()
            };
            if !seen.insert((name, function.params.len(), function.this_type.clone())) {
                // A piece has one token a line, and the name is the second.
                let what = if attributes.is_some() { "el método" } else { "la función" };
                return Err(errors::repeated(what, &signature.to_string())
                    .at(map.place(Position::new(2, 1))));
            }
            let attributes = attributes.clone().unwrap_or_default();
            let mut rewriting =
                Rewriting::new(self.engine, self.home, &self.classes, map, attributes, &parsed);
            functions.push(rewriting.function(function, signature));
        }
        Ok(functions)
    }

    fn statement(&self, piece: Piece) -> Result<Statement, Problem> {
        let (parsed, map) = self.parse(&piece.text, piece.map)?;
        let defines = piece.defines.map(|index| self.classes[index].clone());
        let attributes = defines
            .iter()
            .flat_map(|class| &class.attributes)
            .map(|attribute| attribute.name.clone());
        let mut rewriting = Rewriting::new(
            self.engine,
            self.home,
            &self.classes,
            map.clone(),
            attributes.collect(),
            &parsed,
        );
        let code = rewriting.statements(parsed.statements());
        Ok(Statement {
            code,
            map,
            free_names: rewriting.free_names,
            exports: rewriting.exports,
            defines,
        })
    }

    fn parse(&self, text: &str, map: SourceMap) -> Result<(AST, Rc<SourceMap>), Problem> {
        limits::spend(1)?;
        let parsed = self.engine.compile(text).map_err(|error| errors::unparsable(&error, &map))?;
        Ok((parsed, Rc::new(map)))
    }
}
