//! The three statements for anyone who embeds Rhai.

use std::rc::Rc;

use super::console;
use super::system::System;
use crate::catalog;
use crate::domain::pepita::Etapa;
use crate::runtime::{World, package};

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
        for object in catalog::characters(Etapa::default()) {
            world.bind(&object.to_string(), Some(object));
        }
        catalog::add_ocean(&world);
        module.combine_flatten(package::for_scripts(&world));
    } |> |engine| {
        package::name_objects(engine);
    }
}
