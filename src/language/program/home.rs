//! The functions, imports and constants of one file, or of the prompt.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::replace;
use std::rc::Rc;

use rhai::{
    Dynamic, Engine, EvalContext, GlobalRuntimeState, ImmutableString, Module, ScriptFuncDef,
};

use crate::language::objects::Signature;
use crate::language::tree::Routine;

pub struct Home {
    functions: RefCell<Rc<Module>>,
    routines: RefCell<BTreeMap<(String, usize), Rc<Routine>>>,
    imports: RefCell<BTreeMap<ImmutableString, Rc<Module>>>,
    /// What `global::NAME` reads.
    constants: Rc<RefCell<BTreeMap<ImmutableString, Dynamic>>>,
}

impl Default for Home {
    fn default() -> Self {
        // Rhai keeps constants for `global::` only when the module of functions is not empty.
        let mut functions = Module::new();
        functions.set_var("", ());
        Self {
            functions: Rc::new(functions).into(),
            routines: RefCell::default(),
            imports: RefCell::default(),
            constants: Rc::default(),
        }
    }
}

impl Home {
    pub fn define(&self, routine: &Rc<Routine>, function: &ScriptFuncDef) {
        Rc::make_mut(&mut self.functions.borrow_mut()).set_script_fn(function.clone());
        self.routines
            .borrow_mut()
            .insert((function.name.to_string(), function.params.len()), routine.clone());
    }

    pub fn routine(&self, name: &str, parameters: usize) -> Option<Rc<Routine>> {
        self.routines.borrow().get(&(name.to_owned(), parameters)).cloned()
    }

    pub fn signatures(&self) -> Vec<Signature> {
        self.routines.borrow().values().map(|routine| routine.signature.clone()).collect()
    }

    /// Rhai's state for code that starts running here.
    pub fn state(&self, engine: &Engine) -> GlobalRuntimeState {
        let mut global = engine.new_global_runtime_state();
        global.lib.push(self.functions.borrow().clone());
        global.constants = Some(self.constants.clone());
        global.extend(self.imports.borrow().clone());
        global
    }

    pub fn keep_imports(&self, global: &GlobalRuntimeState) {
        let imports =
            global.scan_imports_raw().map(|(name, module)| (name.clone(), module.clone()));
        self.imports.borrow_mut().extend(imports);
    }

    pub fn export_imports(&self, module: &mut Module) {
        for (name, import) in self.imports.borrow().iter().filter(|(name, _)| !name.is_empty()) {
            module.set_sub_module(name.as_str(), import.clone());
        }
    }

    pub fn is_current(&self, context: &EvalContext) -> bool {
        context
            .namespaces()
            .last()
            .is_some_and(|current| Rc::ptr_eq(current, &self.functions.borrow()))
    }

    /// Runs code of this file that was called from another, or through a closure.
    pub fn visit<T>(
        &self,
        context: &mut EvalContext,
        run: impl FnOnce(&mut EvalContext) -> T,
    ) -> T {
        let mut context = context.new_frame().with_new_caching_layer();
        let global = context.global_runtime_state_mut();
        let functions =
            replace(&mut global.lib, [self.functions.borrow().clone()].into_iter().collect());
        let constants = global.constants.replace(self.constants.clone());
        let imports = global.num_imports();
        global.extend(
            self.imports.borrow().iter().map(|(name, module)| (name.clone(), module.clone())),
        );
        let answer = run(&mut context);
        let global = context.global_runtime_state_mut();
        (global.lib, global.constants) = (functions, constants);
        global.truncate_imports(imports);
        answer
    }
}
