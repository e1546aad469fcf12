//! `objeto`, `clase` and `nuevo`.

use std::cell::RefCell;
use std::rc::Rc;

use super::attribute::Attribute;
use super::compiler::{Compiled, Compiler, Storage};
use super::node::Node;
use super::site::{Section, Site};
use crate::diagnostics::answers::{Lost, NoAnswer};
use crate::diagnostics::classes::unknown_argument;
use crate::runtime::heap::{
    Answer, Binding, Class, Code, Frame, Input, Instance, Recipe, Routine, Value,
};
use crate::runtime::objects::{Blueprint, Declared, Given, build, build_if_waiting};
use crate::runtime::sending::{Cache, Use};
use crate::syntax::{Construction, Definition, Expr, Members, Method, Word};

/// A class as it is named after `nuevo`, `hereda` or `catch`.
pub struct ClassName {
    named: Rc<Binding>,
    pub site: Site,
}

impl ClassName {
    #[inline]
    pub fn find(&self) -> Answer<Rc<Class>> {
        if let Some(Value::Class(class)) = &*self.named.borrow() {
            return Ok(class.clone());
        }
        Err(self.site.fail(self.site.mention(&Value::Nothing).unknown_class()))
    }

    pub fn is_a_class(&self) -> bool {
        matches!(*self.named.borrow(), Some(Value::Class(_)))
    }
}

/// An `objeto` or a `clase`, compiled.
pub struct Plan {
    pub blueprint: Blueprint,
    pub parent: Option<ClassName>,
    /// The variables around an `objeto` that its first values use.
    captures: Vec<Storage>,
    /// Whether a first value may be needed ahead of its turn, which takes a `this`.
    may_look_ahead: bool,
    pub site: Site,
}

impl Plan {
    /// An object that will be built later, or when one of its attributes is needed.
    pub fn waiting_object(&self, class: &Rc<Class>, frame: &Frame) -> Value {
        let captured = self.captures.iter().map(|storage| storage.contents(frame)).collect();
        let object = Instance::new(class);
        object.recipe.replace(Some(Recipe { captured, is_started: false.into() }.into()));
        Value::Object(object)
    }

    fn built_object(&self, class: &Rc<Class>, frame: &Frame) -> Answer {
        if self.may_look_ahead && !self.captures.is_empty() {
            let object = self.waiting_object(class, frame);
            return build_if_waiting(&object).map(|()| object);
        }
        let mut captured = smallvec::SmallVec::<[Value; 4]>::new();
        for storage in &self.captures {
            captured.push(storage.contents(frame));
        }
        let object = Value::Object(Instance::new(class));
        build(&object, &captured).map(|()| object)
    }
}

impl Compiler {
    pub fn class_name(&self, name: &Word) -> ClassName {
        ClassName { named: self.unit.world.names.of(&name.text), site: self.site(name.span) }
    }

    pub fn plan(&mut self, code: &Expr, definition: &Definition) -> Compiled<Plan> {
        let members = Rc::new(Members::of(&self.unit.program, code));
        // An object's first values see the variables around it, and a class's do not.
        let routine = if members.is_object { self.section.routine } else { Some(code.span) };
        let section = Section { unit: self.unit.clone(), routine, owner: Some(members.clone()) };
        let parent = definition.parent.as_ref().map(|it| self.class_name(&it.class));
        let site = self.site(code.focus());
        let names = members.attributes.iter().map(|field| field.name.clone()).collect();
        let (outer_names, uses_before) =
            (std::mem::replace(&mut self.attributes, names), self.uses_of_this);
        let plan = self.within(section, |compiler| {
            let ((inherited, attributes), layout) =
                compiler.in_new_frame(|it| it.first_values(definition, &members))?;
            let may_look_ahead = parent.is_some() || compiler.uses_of_this > uses_before;
            let methods = compiler.methods(definition, &members)?;
            let blueprint = Blueprint { members, methods, inherited, attributes };
            Ok(Plan { blueprint, parent, captures: layout.captures, may_look_ahead, site })
        });
        // Its `this` is not that of the code around it.
        (self.attributes, self.uses_of_this) = (outer_names, uses_before);
        plan
    }

    fn first_values(
        &mut self,
        definition: &Definition,
        members: &Members,
    ) -> Compiled<(Vec<Given>, Vec<Declared>)> {
        let (mut inherited, mut own) = (Vec::new(), Vec::new());
        for (name, value) in definition.parent.iter().flat_map(|parent| &parent.arguments) {
            let (uses_before, code) = (self.uses_of_this, self.first_value(value)?);
            let uses_this = self.uses_of_this > uses_before;
            let (place, name) = (self.place(name.span), name.text.clone());
            inherited.push(Given { place, name, code, uses_this });
        }
        for attribute in &definition.attributes {
            let code = match &attribute.value {
                Some(value) => Some(self.first_value(value)?),
                None if members.is_object => Some(Node::NOTHING.into_code().into()),
                None => None,
            };
            own.push(Declared { place: self.place(attribute.name.span), code });
        }
        Ok((inherited, own))
    }

    fn first_value(&mut self, value: &Expr) -> Compiled<Rc<Code>> {
        let node = self.value(value)?;
        Ok(self.layout.taking_returns(node).with_slots(0, self.layout.slots_needed).into())
    }

    fn methods(&mut self, code: &Definition, members: &Members) -> Compiled<Vec<Rc<Routine>>> {
        let compile = |(method, signature): (Method, &Rc<_>)| {
            let signature = Rc::clone(signature);
            let mut getter_of = None;
            let node = match method {
                Method::Written(function) => return self.routine(function, signature),
                Method::Getter(property) => {
                    getter_of = Some(property.name.text.clone());
                    Node::Attribute(Attribute::new(self.site(property.name.span)).into())
                }
                Method::Setter(property) => {
                    let attribute = Attribute::new(self.site(property.name.span));
                    Node::new(move |frame| {
                        attribute.write(frame.this, frame.slots[0].copy())?;
                        Ok(Value::missing(NoAnswer::Order))
                    })
                }
            };
            let inputs = getter_of.clone().map(|name| vec![Input::Attribute(name)]);
            Ok(Routine { signature, code: node.into_code(), inputs, getter_of }.into())
        };
        code.all_methods().into_iter().zip(&members.methods).map(compile).collect()
    }

    /// An `objeto` that is not a statement of the top level. It makes a new object each time.
    pub fn object(&mut self, code: &Expr, definition: &Definition) -> Compiled {
        let (plan, last_class) =
            (self.plan(code, definition)?, RefCell::<Option<Rc<Class>>>::default());
        Ok(Node::new(move |frame| {
            // Its class is made again only if its parent has been redefined.
            let parent = plan.parent.as_ref().map(ClassName::find).transpose()?;
            let id = |class: &Option<Rc<Class>>| class.as_ref().map(|class| class.id);
            let known =
                last_class.borrow().clone().filter(|class| id(&class.parent) == id(&parent));
            let class = known.map_or_else(|| plan.blueprint.link(parent.as_ref()), Ok)?;
            last_class.replace(Some(class.clone()));
            let object = plan.built_object(&class, frame).map_err(|stop| plan.site.fail(stop))?;
            if let Some(name) = &plan.blueprint.members.name {
                plan.site.unit().world.bind(name, Some(object.clone()));
            }
            Ok(object)
        }))
    }

    /// `nuevo Ave(energia = 5)`
    pub fn construction(&mut self, construction: &Construction, usage: Use) -> Compiled {
        let name = self.class_name(&construction.class);
        let compile = |(name, value): &(Word, Expr)| {
            Ok((name.text.clone(), self.site(name.span), Cache::default(), self.value(value)?))
        };
        let arguments = construction.arguments.iter().map(compile).collect::<Compiled<Vec<_>>>()?;
        Ok(Node::new(move |frame| {
            let class = name.find()?;
            let object = Instance::new(&class);
            for (attribute, site, slots, value) in &arguments {
                let slot =
                    slots.get(class.id as usize, || Some(class.family.attribute(attribute)?.0));
                let slot =
                    slot.ok_or_else(|| site.fail(unknown_argument(&class.family, attribute)))?;
                object.initialize(slot, value.run(frame)?);
            }
            let object = Value::Object(object);
            build(&object, &[]).map_err(|stop| name.site.fail(stop))?;
            if usage.is_discard() && class.is_error() {
                return Err(name.site.fail(Lost::AsStatement.error(&format!("nuevo {class}"))));
            }
            Ok(object)
        }))
    }
}
