//! Functions, closures, objects and classes, `nuevo` and `super`.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use rhai::Dynamic;

use super::calls::with_arguments;
use super::locations::{AttributeName, Location};
use super::names::read;
use super::site::{Enclosure, Site};
use super::state::{Enclosing, Lowered, Lowering, Use, constant, failing};
use crate::runtime::classes::{
    Argument, Blueprint, Linked, OwnAttribute, complete, new_id, slot_for,
};
use crate::runtime::dispatch::run_method;
use crate::runtime::errors::not_understood;
use crate::runtime::failure::{Answer, NoAnswer, at, thrown_away};
use crate::runtime::heap::{Attribute, Class, Closure, ClosureCode, Instance, Node, Routine};
use crate::runtime::inspection::showing::error_message;
use crate::runtime::message::{Cache, Role};
use crate::runtime::namespace::Binding;
use crate::runtime::signature::Signature;
use crate::runtime::value::Value;
use crate::syntax::{self, Construction, Definition, Expr, Function, Jump, Kind, Word, foreign};
use crate::text::{Cause, Problem, Span, did_you_mean, fold, nearest};

/// A class as it is named after `nuevo`, `hereda` or `catch`.
pub struct ClassName {
    named: Rc<Binding>,
    pub site: Site,
}

impl ClassName {
    #[inline]
    pub fn find(&self) -> Answer<Rc<Class>> {
        match self.named.borrow().as_ref().map(Value::of) {
            Some(Value::Class(class)) => Ok(class),
            other => Err(self.site.fail(self.not_a_class(other.is_some()))),
        }
    }

    pub fn an_object(name: &str) -> Problem {
        Problem::new(format!("{name} es un objeto, no una clase"))
            .hint("lo que varios objetos comparten se escribe en una clase: clase Ave { … }")
    }

    fn not_a_class(&self, is_object: bool) -> Problem {
        let name = self.site.place.text();
        if is_object {
            return Self::an_object(name);
        }
        let defined = self.site.world().classes().into_iter().filter_map(|it| it.name.clone());
        let written = self.site.enclosure.unit.program.statements.iter();
        let written = written.filter(|code| matches!(code.kind, Kind::Class(_)));
        let written = written.filter_map(Expr::defined_name).map(|word| word.text.clone());
        let known = defined.chain(written).filter(|known| known != name);
        let meant = nearest(name, known, |known| known).map(did_you_mean);
        Problem::new(format!("no hay una clase con el nombre {name}"))
            .hint(format!("se define con clase {name} {{ … }}, o se importa antes su archivo"))
            .maybe_hint(meant)
            .maybe_hint(foreign::word(name))
            .caused_by(Cause::Unknown)
    }
}

impl Lowering {
    pub fn class_name(&self, name: &Word) -> ClassName {
        ClassName { named: self.unit.world.names.of(&name.text), site: self.site_of(name) }
    }

    /// A function or a method, which sees no variable from outside.
    pub fn routine(&mut self, function: &Function, class: Option<String>) -> Lowered<Routine> {
        let span = function
            .body
            .as_ref()
            .map_or(function.name.span, |body| function.name.span.to(body.span));
        self.apart(span, |lowering| lowering.code_of(function, class))
    }

    fn apart<T>(&mut self, routine: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let closures = std::mem::take(&mut self.closures);
        let lowered =
            self.within(Enclosure { routine: Some(routine), ..(*self.enclosure).clone() }, lower);
        self.closures = closures;
        lowered
    }

    fn code_of(&mut self, function: &Function, class: Option<String>) -> Lowered<Routine> {
        let parameters =
            function.parameters.iter().map(|&id| self.variable(id).name.text.clone()).collect();
        let (name, help, is_abstract) =
            (function.name.text.clone(), function.help.clone(), function.body.is_none());
        let signature = Signature { name, parameters, help, class, is_abstract, is_query: false };
        let prologue = self.share_captured(function.parameters.iter().copied());
        let uses_scope = self.uses_scope(function);
        if !uses_scope {
            self.arguments.extend(function.parameters.iter().copied().zip(0..));
        }
        let body = match &function.body {
            Some(Expr { kind: Kind::Block(statements), .. }) => self.body(prologue, statements)?,
            Some(single) => self.body(prologue, std::slice::from_ref(single))?,
            None => failing(
                Problem::new(format!("{signature} es abstracto: no tiene un cuerpo que ejecutar"))
                    .caused_by(Cause::Missing),
            ),
        };
        let body = if uses_scope {
            with_parameters_in_scope(signature.parameters.clone(), body)
        } else {
            body
        };
        Ok(Routine { signature, body })
    }

    /// A body with no loop, as most methods are, reads its arguments where they already are.
    fn uses_scope(&self, function: &Function) -> bool {
        let needs_rhai = |code: &Expr| match &code.kind {
            Kind::While { .. } | Kind::Do { .. } | Kind::For { .. } => true,
            Kind::Call(call) => call.lends_variables,
            _ => false,
        };
        function.parameters.iter().any(|&id| self.may_change(id))
            || !function.parameters.is_empty()
                && function.body.iter().flat_map(Expr::descendants).any(needs_rhai)
    }

    fn body(&mut self, prologue: Vec<Node>, statements: &[Expr]) -> Lowered {
        match statements {
            // With nothing else to skip, `return x` is `x`.
            [Expr { kind: Kind::Jump(Jump::Return, value), .. }] if prologue.is_empty() => {
                self.jump_value(Jump::Return, value.as_deref())
            }
            _ => self.block(prologue, statements, Use::Answer),
        }
    }

    pub fn closure(&mut self, code: &Expr, function: &Function) -> Lowered {
        self.closures.push(Enclosing {
            start: code.span.start,
            positions: HashMap::new(),
            loaders: Vec::new(),
        });
        let routine = self.code_of(function, None);
        let loaders = self.closures.pop().map(|closure| closure.loaders).unwrap_or_default();
        let (code, in_object) =
            (ClosureCode::Written(routine?.into()), self.enclosure.definition.is_some());
        Ok(Node::new(move |context, frame| {
            let captured =
                loaders.iter().map(|loader| loader.run(context, frame)).collect::<Answer<_>>()?;
            let object = frame.object.cloned().filter(|_| in_object);
            Ok(Value::Block(Closure::new(code.clone(), captured, object)).into())
        }))
    }

    pub fn blueprint(&mut self, code: &Expr, definition: &Definition) -> Lowered<Blueprint> {
        let (id, is_object) = (new_id(), matches!(code.kind, Kind::Object(_)));
        let names =
            definition.attributes.iter().map(|attribute| attribute.name.text.clone()).collect();
        // An object's first values see the variables around it, and a class's do not.
        let routine = if is_object { self.enclosure.routine } else { Some(code.span) };
        self.within(
            Enclosure { unit: self.unit.clone(), routine, definition: Some((id, names)) },
            |lowering| {
                let name = definition.name.as_ref().map(|name| name.text.clone());
                let inherited = definition
                    .parent
                    .as_ref()
                    .map_or(Ok(Vec::new()), |parent| lowering.named_arguments(parent))?;
                let attributes = definition
                    .attributes
                    .iter()
                    .map(|attribute| lowering.attribute(attribute, is_object))
                    .collect::<Lowered<_>>()?;
                let methods = lowering.methods(definition, name.clone().filter(|_| !is_object))?;
                Ok(Blueprint {
                    id,
                    name,
                    is_object,
                    help: definition.help.clone(),
                    inherited,
                    attributes,
                    methods,
                })
            },
        )
    }

    fn attribute(
        &mut self,
        attribute: &syntax::Attribute,
        is_in_object: bool,
    ) -> Lowered<OwnAttribute> {
        let code =
            attribute.value.as_ref().map(|value| self.expression(value, Use::Value)).transpose()?;
        Ok(OwnAttribute {
            attribute: Attribute {
                name: attribute.name.text.clone(),
                is_constant: attribute.is_constant,
            },
            code: code.or_else(|| is_in_object.then(|| constant(Dynamic::UNIT))).map(Rc::new),
            place: Some(self.place(attribute.name.span)),
        })
    }

    /// Those of its properties come first, unless one with their name is written by hand.
    fn methods(
        &mut self,
        definition: &Definition,
        class: Option<String>,
    ) -> Lowered<Vec<Rc<Routine>>> {
        let written: HashSet<_> = definition
            .methods
            .iter()
            .map(|method| (fold(&method.name.text), method.parameters.len()))
            .collect();
        let properties = definition.attributes.iter().filter(|attribute| attribute.is_property);
        let mut methods: Vec<Routine> =
            properties.flat_map(|property| self.accessors(property, &class)).collect();
        methods.retain(|method| {
            !written.contains(&(fold(&method.signature.name).into_owned().into(), method.arity()))
        });
        for method in &definition.methods {
            methods.push(self.routine(method, class.clone())?);
        }
        Ok(methods.into_iter().map(Rc::new).collect())
    }

    fn accessors(&self, property: &syntax::Attribute, class: &Option<String>) -> Vec<Routine> {
        let name = &property.name.text;
        let location = || {
            Location::Attribute(
                AttributeName {
                    name: name.clone(),
                    slot: Cache::default(),
                    site: self.site_of(&property.name),
                }
                .into(),
            )
        };
        let signature = |written: &str| Signature {
            class: class.clone(),
            ..Signature::parse(written, &property.help)
        };
        let (attribute, argument) = (location(), Node::Argument(0));
        let assign = Node::new(move |context, frame| {
            let value = argument.run(context, frame)?;
            attribute.write(context, frame, value).map(|()| NoAnswer::Order.value())
        });
        let setter = (!property.is_constant)
            .then(|| Routine { signature: signature(&format!("{name}(valor)")), body: assign });
        [Routine { signature: signature(name), body: read(location()) }]
            .into_iter()
            .chain(setter)
            .collect()
    }

    fn named_arguments(&mut self, construction: &Construction) -> Lowered<Vec<Argument>> {
        let lower = |(name, value): &(Word, Expr)| {
            let uses_this = value.descendants().any(|code| matches!(code.kind, Kind::This));
            Ok(Argument {
                name: name.text.clone(),
                place: self.place(name.span),
                code: self.expression(value, Use::Value)?.into(),
                uses_this,
            })
        };
        construction.arguments.iter().map(lower).collect()
    }

    /// An `objeto` that is not a statement of the top level. It makes a new object each time.
    pub fn object(&mut self, code: &Expr, definition: &Definition) -> Lowered {
        let (site, parent) = (
            self.site(code),
            definition.parent.as_ref().map(|parent| self.class_name(&parent.class)),
        );
        let (blueprint, last) =
            (self.blueprint(code, definition)?, RefCell::<Option<Rc<Linked>>>::default());
        Ok(Node::new(move |context, frame| {
            // Its class is made again only if its parent has been redefined.
            let parent = parent.as_ref().map(ClassName::find).transpose()?;
            let id = |class: &Option<Rc<Class>>| class.as_ref().map(|class| class.id);
            let known = last.borrow().clone().filter(|linked| id(&linked.0.parent) == id(&parent));
            let linked = match known {
                Some(linked) => linked,
                None => last.borrow_mut().insert(blueprint.link(parent.as_ref())?.into()).clone(),
            };
            let object = Value::Own(
                complete(context, frame, Instance::new(&linked.0), &linked.1)
                    .map_err(|stop| site.fail(stop))?,
            );
            blueprint.name.iter().for_each(|name| site.world().bind(name, Some(object.clone())));
            Ok(object.into())
        }))
    }

    pub fn construction(&mut self, construction: &Construction, usage: Use) -> Lowered {
        let name = self.class_name(&construction.class);
        let arguments: Vec<(Argument, Cache)> = self
            .named_arguments(construction)?
            .into_iter()
            .map(|it| (it, Cache::default()))
            .collect();
        Ok(Node::new(move |context, frame| {
            let class = name.find()?;
            let object = Instance::new(&class);
            for (Argument { name, place, code, .. }, cache) in &arguments {
                let slot = cache.get(class.id, || slot_for(&class, name).ok());
                let slot = slot.map_or_else(
                    || slot_for(&class, name).map_err(|problem| at(problem, place)),
                    Ok,
                )?;
                object.initialize(slot, code.run(context, frame)?);
            }
            let object = complete(context, frame, object, &class.first_values)
                .map_err(|stop| name.site.fail(stop))?;
            if usage.is_discard() && error_message(&object).is_some() {
                return Err(name.site.fail(
                    thrown_away(&format!("nuevo {class}"))
                        .hint("para lanzar el error falta throw delante"),
                ));
            }
            Ok(Value::Own(object).into())
        }))
    }

    /// The search starts at the parent of the class where it is written.
    pub fn super_send(
        &mut self,
        code: &Expr,
        name: &Word,
        arguments: &[Expr],
        usage: Use,
    ) -> Lowered {
        let written_in = self.enclosure.definition.as_ref().map(|(id, _)| *id);
        let (site, name, arguments, cache) =
            (self.site(code), name.text.clone(), self.values(arguments)?, Cache::default());
        Ok(Node::new(move |context, frame| {
            let Some(object) = frame.object else { return Ok(Dynamic::UNIT) };
            let parent = || {
                object
                    .class
                    .lineage()
                    .find(|class| Some(class.definition) == written_in)?
                    .parent
                    .as_ref()
            };
            with_arguments(context, frame, &arguments, |context, arguments| {
                let answer = match cache
                    .get(object.class.id, || parent()?.find_method(&fold(&name), arguments.len()))
                {
                    Some(method) => run_method(context, object, method, arguments),
                    // Every object has one, even if no ancestor writes it.
                    None if name == "to_string" && arguments.is_empty() => {
                        Ok(object.to_string().into())
                    }
                    None => Err(parent()
                        .map_or_else(
                            || Problem::new("no hay una clase madre"),
                            |parent| not_inherited(parent, &name, arguments),
                        )
                        .into()),
                };
                answer
                    .and_then(|answer| usage.check(answer, Role::Run, &name))
                    .map_err(|stop| site.fail(stop))
            })
        }))
    }
}

/// They go on top of the caller's variables. The body cannot see those, since the parser has
/// already decided what each name means.
fn with_parameters_in_scope(parameters: Vec<String>, body: Node) -> Node {
    Node::new(move |context, frame| {
        let outer = context.scope().len();
        for (name, argument) in parameters.iter().zip(frame.arguments) {
            context.scope_mut().push_dynamic(name.as_str(), argument.clone());
        }
        let answer = body.run(context, frame);
        context.scope_mut().rewind(outer);
        answer
    })
}

fn not_inherited(parent: &Rc<Class>, name: &str, arguments: &[Dynamic]) -> Problem {
    let stand_in =
        not_understood(&Value::Own(Instance::new(parent)), &parent.messages(), name, arguments);
    if parent.methods_by_name.contains_key(&*fold(name)) {
        return stand_in;
    }
    Problem::new(format!("super busca el método {name} en {parent}, que no lo tiene"))
        .maybe_hint(stand_in.likely_fix())
        .caused_by(Cause::Missing)
}
