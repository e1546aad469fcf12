//! `import`, `export`, and the `aves::doble(3)` that they allow.

use std::path::Path;
use std::rc::Rc;

use super::compiler::{Compiled, Compiler};
use super::node::{Arguments, Node};
use super::program::run;
use super::site::{Named, Site, Unit};
use super::variables::Meaning;
use crate::diagnostics::imports;
use crate::host::limits;
use crate::runtime::heap::{Answer, Frame, Namespace, Value, Variable, choose, on_taking_back};
use crate::runtime::sending::Use;
use crate::syntax::{Call, Expr, Name, Word, parse};
use crate::text::{Cause, Problem};

impl Compiler {
    pub fn import(&mut self, path: &Expr, alias: Option<&Word>) -> Compiled {
        let (site, path, alias) = (self.site(path.focus()), self.value(path)?, alias.cloned());
        Ok(Node::new(move |frame| {
            let (unit, path) = (site.unit(), path.run_apart(frame)?);
            let path = path.text().ok_or_else(|| site.fail(imports::not_a_path(path.kind())))?;
            let path = unit.program.source.imported(&path);
            let namespace = limits::deeper(|| load(unit, &path)).map_err(|stop| site.fail(stop))?;
            if let Some(alias) = &alias {
                unit.namespace.imports.borrow_mut().insert(alias.text.clone(), namespace);
            }
            Ok(Value::DECLARED)
        }))
    }

    pub fn export(&mut self, name: &Name, alias: Option<&Word>) -> Node {
        let (meaning, value) = (self.meaning(name), self.name(name, Use::Value));
        let (alias, namespace) =
            (alias.unwrap_or(&name.word).text.clone(), self.unit.namespace.clone());
        Node::new(move |frame| {
            let variable = match &meaning {
                Meaning::Shared(shared) if let Some(variable) = shared.find(frame) => {
                    variable.clone()
                }
                _ => Variable::new(value.run_apart(frame)?),
            };
            namespace.exports.borrow_mut().insert(alias.clone(), variable);
            Ok(Value::DECLARED)
        })
    }

    /// `aves::doble(3)`
    pub fn imported_call(&mut self, code: &Expr, call: &Call, usage: Use) -> Compiled {
        let (site, path, name) =
            (self.site(code.focus()), call.path.clone(), call.name.text.clone());
        let arguments = self.values(&call.arguments)?;
        Ok(Node::new(move |frame| {
            let answer = arguments.with(frame, |_, arguments| {
                let forms = imported(&site, &path)?.function(&name);
                let missing = || imports::no_function(&path, &name);
                let function =
                    forms.and_then(|forms| choose(&forms, arguments.len())).ok_or_else(missing)?;
                let answer = function.run(&mut Frame::outside(arguments))?;
                usage.take(answer, |why| why.used(&name).into())
            });
            answer.map_err(|stop| site.fail(stop))
        }))
    }

    /// `aves::MAXIMO`, or Rhai's `global::MAXIMO` for a constant of this file.
    pub fn imported_value(&self, code: &Expr, path: &[Word], name: &Word) -> Node {
        let (site, path, name) = (self.site(code.span), path.to_vec(), name.text.clone());
        let is_own = matches!(&path[..], [only] if only.text == "global");
        Node::new(move |_| {
            let namespace =
                imported(&site, if is_own { &[] } else { &path }).map_err(|it| site.fail(it))?;
            let exported = namespace.exports.borrow().get(&name).map(|variable| variable.get());
            let constant = || namespace.constants.find(&name)?.borrow().clone();
            let is_named = || site.unit().world.named(&name).is_some();
            let missing = || site.fail(imports::no_value(&path, &name, is_named(), is_own));
            Named::at(site.clone()).check(&exported.or_else(constant).ok_or_else(missing)?).cloned()
        })
    }
}

/// Each file runs once. It counts as loaded from the start, so two files may import each other.
fn load(importer: &Unit, path: &Path) -> Answer<Rc<Namespace>> {
    let Unit { world, files, .. } = importer;
    let key = files.locate(path).unwrap_or_default();
    if let Some(namespace) = world.imported.borrow().get(&key) {
        return Ok(namespace.clone());
    }
    let source =
        files.read_source(path).map_err(|error| Problem::from(error).caused_by(Cause::Missing))?;
    let (program, namespace) = (Rc::new(parse(&source)?), Rc::<Namespace>::default());
    world.homes.borrow_mut().push(namespace.clone());
    world.imported.borrow_mut().insert(key.clone(), namespace.clone());
    let (loaded_in, loaded) = (Rc::downgrade(world), key.clone());
    on_taking_back(move || {
        loaded_in.upgrade().inspect(|world| drop(world.imported.borrow_mut().remove(&loaded)));
    });
    let unit = Unit { namespace: namespace.clone(), program, ..importer.clone() };
    run(unit).map(|_| namespace).inspect_err(|_| drop(world.imported.borrow_mut().remove(&key)))
}

/// The file that a path of aliases leads to.
fn imported(site: &Site, path: &[Word]) -> Result<Rc<Namespace>, Problem> {
    path.iter().try_fold(site.unit().namespace.clone(), |namespace, Word { text, .. }| {
        namespace.imports.borrow().get(text).cloned().ok_or_else(|| imports::no_alias(text))
    })
}
