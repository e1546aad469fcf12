//! The three statements for anyone who embeds Rhai.

use std::rc::Rc;

use foldhash::HashMap;
use rhai::{Dynamic, Engine, Module};

use super::console;
use super::system::System;
use crate::catalog;
use crate::domain::pepita::Etapa;
use crate::runtime::package::{self, Object, to_rhai};
use crate::runtime::{Language, Value, World, echo};

rhai::def_package! {
    /// Pepita, her foods, Tom, the mice and the fish game. Each package has objects of its own.
    ///
    /// ```
    /// use rhai::packages::Package;
    ///
    /// let mut engine = rhai::Engine::new();
    /// pepita::PepitaPackage::new().register_into_engine(&mut engine);
    ///
    /// let energia: i64 = engine.eval("pepita.comer(manzana); pepita.volar(35); pepita.energia()")?;
    /// assert_eq!(energia, 35);
    ///
    /// let game = r#"let o = nuevoOceano(1); o.jugar(|mar| "derecha"); o.estado()"#;
    /// assert_eq!(engine.eval::<String>(game)?, "perdido");
    /// # Ok::<(), Box<rhai::EvalAltResult>>(())
    /// ```
    pub PepitaPackage(module) {
        let world = World::new(Rc::new(System), catalog::DOMAIN, 1);
        world.output.replace(Some(Rc::new(|line| {
            console::say(&line);
            console::flush();
        })));
        catalog::add_characters(&world, Etapa::default(), None);
        catalog::add_ocean(&world);
        module.combine_flatten(for_scripts(&world));
    } |> |engine| {
        name_objects(engine);
    }
}

/// The domain, with what only a script in plain Rhai needs: the objects, the functions
/// with no receiver, and how to print and compare. From now on the world answers in Rhai's values.
pub fn for_scripts(world: &Rc<World>) -> Module {
    world.language.set(Language::PlainRhai);
    let mut module = package::module(world.domain);
    let objects = world
        .objects()
        .into_iter()
        .filter(|(_, it)| matches!(it, Value::Builtin(object) if world.is_in_rhai(object.kind)));
    let objects: HashMap<String, Dynamic> =
        objects.map(|(name, object)| (name, to_rhai(&object, world))).collect();
    module.set_native_fn(OBJECT_NAMED, move |name: &str| {
        Ok(objects.get(name).cloned().unwrap_or_default())
    });
    package::add_functions(&mut module, world);
    module.set_custom_type::<Object>("objeto");
    for name in ["print", "debug", "to_string", "to_debug"] {
        module.set_native_fn(name, |it: Object| Ok(echo(&it.value, usize::MAX)));
    }
    module.set_native_fn("==", |a: Object, b: Object| Ok(a.value.is_identical(&b.value)));
    module.set_native_fn("!=", |a: Object, b: Object| Ok(!a.value.is_identical(&b.value)));
    module
}

/// No script can write this name.
const OBJECT_NAMED: &str = "object$named";

/// Lets scripts name the objects. As variables of the module, no closure could.
pub fn name_objects(engine: &mut Engine) {
    #[allow(deprecated, reason = "Rhai marks it so only to say that it may change")]
    engine.on_var(|name, offset, mut script| {
        if offset > 0 || script.scope().contains(name) {
            return Ok(None);
        }
        let object: Dynamic = script.call_native_fn(OBJECT_NAMED, (name.to_owned(),))?;
        Ok((!object.is_unit()).then(|| object.into_read_only()))
    });
}
