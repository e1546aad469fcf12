//! `import`: each file runs once, and its named objects join the world.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use rhai::{Engine, Module, ModuleResolver, Position};

use super::errors::{Answer, Cause, Problem, positioned};
use super::program::{Home, compile};
use super::syntax::Source;
use super::world::{Variables, World};

/// Which files a program may import.
#[derive(Clone, Default)]
pub enum Imports {
    #[default]
    Any,
    Within(PathBuf),
    None,
}

#[derive(Default)]
pub struct Modules {
    pub allowed: RefCell<Imports>,
    loaded: RefCell<HashMap<PathBuf, Rc<Module>>>,
    /// Their code refers to them weakly.
    homes: RefCell<Vec<Rc<Home>>>,
}

impl Modules {
    /// Until it has run, a file is an empty module: two files may import each other's objects.
    pub fn start(&self, source: &Source) {
        self.loaded.borrow_mut().extend(source.path.clone().map(|path| (path, Rc::default())));
    }

    pub fn forget(&self) {
        self.loaded.borrow_mut().clear();
    }
}

pub struct Resolver(pub Rc<World>);

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        _: Option<&str>,
        path: &str,
        position: Position,
    ) -> Answer<Rc<Module>> {
        let path = if path.ends_with(".rhai") { path.to_owned() } else { format!("{path}.rhai") };
        self.load(engine, Path::new(&path)).map_err(|problem| positioned(problem.into(), position))
    }
}

impl Resolver {
    fn load(&self, engine: &Engine, path: &Path) -> Result<Rc<Module>, Problem> {
        let modules = &self.0.modules;
        let real_path = path.canonicalize().ok();
        let allowed = match (&*modules.allowed.borrow(), &real_path) {
            (Imports::Any, _) => true,
            (Imports::None, _) => false,
            (Imports::Within(folder), Some(file)) => {
                folder.canonicalize().is_ok_and(|folder| file.starts_with(folder))
            }
            (Imports::Within(folder), None) => {
                path.starts_with(folder)
                    && !path.components().any(|part| part == Component::ParentDir)
            }
        };
        if !allowed {
            return Err(Problem::new("no se puede importar ese archivo")
                .hint("una entrega o un bot solo importa archivos de su propia carpeta")
                .caused_by(Cause::Missing));
        }
        if let Some(module) =
            real_path.as_ref().and_then(|file| modules.loaded.borrow().get(file).cloned())
        {
            return Ok(module);
        }
        let source = Source::read(path)
            .map_err(|error| Problem::new(error.to_string()).caused_by(Cause::Missing))?;
        let (home, variables) = (Rc::<Home>::default(), Variables::default());
        modules.homes.borrow_mut().push(home.clone());
        modules.start(&source);
        let module = compile(engine, &home, &source).and_then(|program| {
            program
                .run(engine, &self.0, &home, &variables)
                .map(|_| Rc::new(program.module(&home, &variables)))
        });
        let (mut loaded, file) = (modules.loaded.borrow_mut(), real_path.unwrap_or_default());
        match &module {
            Ok(module) => loaded.insert(file, module.clone()),
            Err(_) => loaded.remove(&file),
        };
        module
    }
}
