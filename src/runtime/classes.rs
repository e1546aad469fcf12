//! From what an `objeto` or a `clase` says to a class, and from a class to its objects.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, EvalContext};

use super::dispatch::run_method;
use super::failure::Answer;
use super::heap::{Attribute, Class, FirstValue, Frame, Instance, Node, Routine, deeper, suspect};
use super::signature::Signature;
use crate::text::{Cause, Place, Problem, did_you_mean, fold, listed, nearest};

thread_local! {
    static LAST_ID: Cell<usize> = const { Cell::new(1) };
}

/// It is odd, so that it is never taken for an address in a `Cache`.
pub fn new_id() -> usize {
    LAST_ID.set(LAST_ID.get().wrapping_add(2));
    LAST_ID.get()
}

/// A definition whose code is ready to run, but whose parent has not been looked up yet.
#[derive(Default)]
pub struct Blueprint {
    /// 0 for the built-in `Error`.
    pub id: usize,
    pub name: Option<String>,
    pub is_object: bool,
    pub help: String,
    /// The arguments after `hereda`.
    pub inherited: Vec<Argument>,
    pub attributes: Vec<OwnAttribute>,
    pub methods: Vec<Rc<Routine>>,
}

pub struct OwnAttribute {
    pub attribute: Attribute,
    pub code: Option<Rc<Node>>,
    pub place: Option<Place>,
}

/// `energia = 5`
pub struct Argument {
    pub name: String,
    pub place: Place,
    pub code: Rc<Node>,
    pub uses_this: bool,
}

/// A class, and how the attributes of an `objeto` get their first values.
///
/// An `objeto` keeps those apart from its class, because their code may hold the variables around
/// it, and so the object itself.
pub type Linked = (Rc<Class>, Vec<FirstValue>);

impl Blueprint {
    pub fn link(&self, parent: Option<&Rc<Class>>) -> Result<Linked, Problem> {
        let mut class = Class::default();
        (class.id, class.definition, class.is_object) = (new_id(), self.id, self.is_object);
        (class.name, class.help, class.parent) =
            (self.name.clone(), self.help.clone(), parent.cloned());
        if let Some(parent) = parent {
            (class.attributes, class.attributes_by_name) =
                (parent.attributes.clone(), parent.attributes_by_name.clone());
            (class.methods, class.methods_by_name) =
                (parent.methods.clone(), parent.methods_by_name.clone());
            class.first_values = self.inherited_values(parent)?;
        }
        self.attributes.iter().try_for_each(|own| add_attribute(&mut class, own))?;
        self.methods.iter().for_each(|method| add_method(&mut class, method));
        let in_force = class.methods_by_name.values().flatten().copied();
        class.unwritten =
            in_force.filter(|&method| class.methods[method].signature.is_abstract).min();
        class.iniciar = class.find_method("iniciar", 0);
        let own_values =
            if self.is_object { std::mem::take(&mut class.first_values) } else { Vec::new() };
        Ok((class.into(), own_values))
    }

    /// The parent's first values, with those that `hereda` gives in their place.
    fn inherited_values(&self, parent: &Class) -> Result<Vec<FirstValue>, Problem> {
        let (mut given, mut values) = (Vec::new(), parent.first_values.clone());
        for Argument { name, place, code, uses_this } in &self.inherited {
            let slot = slot_for(parent, name).map_err(|problem| problem.at(place.clone()))?;
            let first = FirstValue { slot, code: Some(code.clone()) };
            // Like the arguments of `nuevo`, they go first, unless they need the other attributes.
            match values.iter().position(|value| value.slot == slot) {
                Some(position) if *uses_this => values[position] = first,
                _ => given.push(first),
            }
        }
        values.retain(|value| given.iter().all(|first| first.slot != value.slot));
        Ok([given, values].concat())
    }
}

fn add_attribute(
    class: &mut Class,
    OwnAttribute { attribute, code, place }: &OwnAttribute,
) -> Result<(), Problem> {
    let (name, slot) = (&attribute.name, class.attributes.len());
    if let (Some(_), Some(parent), Some(place)) =
        (class.attributes_by_name.insert(name.clone(), slot), &class.parent, place)
    {
        return Err(Problem::new(format!(
            "el atributo {name} ya viene de {parent}: no se vuelve a declarar"
        ))
        .hint(format!("para darle otro valor inicial: hereda {parent}({name} = …)"))
        .at(place.clone()));
    }
    class.attributes.push(attribute.clone());
    class.first_values.push(FirstValue { slot, code: code.clone() });
    Ok(())
}

fn add_method(class: &mut Class, method: &Rc<Routine>) {
    let forms = class.methods_by_name.entry(fold(&method.signature.name).into_owned()).or_default();
    forms.retain(|&form| class.methods[form].arity() != method.arity());
    forms.push(class.methods.len());
    class.methods.push(method.clone());
}

/// The attribute that a named argument is for.
pub fn slot_for(class: &Class, name: &str) -> Result<usize, Problem> {
    class
        .attributes_by_name
        .get(name)
        .copied()
        .ok_or_else(|| {
            let names: Vec<&str> =
                class.attributes.iter().map(|attribute| attribute.name.as_str()).collect();
            let has = if names.is_empty() {
                format!("{class} no tiene atributos")
            } else {
                format!("los de {class} son {}", listed(&names))
            };
            if name.is_empty() {
                let needed = class
                    .first_values
                    .iter()
                    .find(|first| first.code.is_none())
                    .map(|first| names[first.slot]);
                let example = needed
                    .or(names.first().copied())
                    .map(|name| format!("se escribe {class}({name} = …); "));
                return Problem::new("cada argumento lleva el nombre de su atributo")
                    .hint(example.unwrap_or_default() + has.as_str());
            }
            let meant = nearest(name, &names, |name| name).map(did_you_mean);
            Problem::new(format!("{class} no tiene un atributo {name}")).hint(has).maybe_hint(meant)
        })
        .map_err(|problem| problem.caused_by(Cause::Missing))
}

/// Gives a new object the values that it was not given, and then sends it `iniciar()`.
///
/// `around` is the frame of the code that makes it, whose variables an `objeto` can see.
#[inline]
pub fn complete(
    context: &mut EvalContext,
    around: &Frame,
    object: Rc<Instance>,
    first_values: &[FirstValue],
) -> Answer<Rc<Instance>> {
    let is_unset = |first: &&FirstValue| object.look(first.slot, |_| ()).is_none();
    if object.class.unwritten.is_some()
        || first_values.iter().any(|first| first.code.is_none() && is_unset(&first))
    {
        return Err(incomplete(&object, first_values.iter().filter(is_unset)).into());
    }
    let frame = Frame { object: Some(&object), rhai_this: None, ..*around };
    let completed = deeper(context, |context| {
        for first in first_values.iter().filter(is_unset) {
            if let Some(code) = &first.code {
                object.initialize(first.slot, code.run(context, &frame)?);
            }
        }
        object
            .class
            .iniciar
            .map_or(Ok(Dynamic::UNIT), |iniciar| run_method(context, &object, iniciar, &[]))
    });
    // Only an object that something already refers to can be in a cycle.
    if Rc::strong_count(&object) > 1 {
        suspect(&object);
    }
    completed.map(|_| object)
}

#[cold]
fn incomplete<'a>(object: &Instance, unset: impl Iterator<Item = &'a FirstValue>) -> Problem {
    let class = &object.class;
    let missing: Vec<&str> = unset
        .filter(|first| first.code.is_none())
        .map(|first| class.attributes[first.slot].name.as_str())
        .collect();
    let unwritten = class.unwritten.map(|method| &class.methods[method].signature);
    // A class with an abstract method of its own refuses on purpose, so a case may expect it.
    let is_on_purpose = unwritten.is_some_and(|it| it.class.is_some() && it.class == class.name);
    match (unwritten, class.parent.as_ref().filter(|_| class.is_object)) {
        (Some(method), _) if class.is_object => Problem::new(format!(
            "a {class} le falta escribir el método {method}, que es abstracto"
        ))
        .hint(format!("se escribe dentro del objeto, con su cuerpo: fn {method} {{ … }}")),
        (Some(method), _) => Problem::new(format!(
            "no se puede crear un objeto {class}: su método {method} es abstracto"
        ))
        .hint(format!(
            "se crea uno de una clase que herede de {class} y escriba fn {method} {{ … }}"
        )),
        (None, parent) => {
            let given: Vec<String> = missing.iter().map(|name| format!("{name} = …")).collect();
            let form = parent.map_or_else(
                || class.construction(),
                |parent| format!("hereda {parent}({})", given.join(", ")),
            );
            Problem::new(format!("para crear {object} falta el valor de {}", listed(&missing)))
                .hint(format!("se escribe {form}"))
        }
    }
    .caused_by(if is_on_purpose { Cause::Refusal } else { Cause::Missing })
}

/// `clase Error { let message = ""; fn message() { this.message } }`
pub fn error_class() -> Result<Rc<Class>, Problem> {
    let (name, help) = ("message", "Qué salió mal.");
    let signature = Signature { class: Some("Error".to_owned()), ..Signature::parse(name, help) };
    let body = Node::new(|_, frame| {
        Ok(frame
            .object
            .and_then(|error| error.look(Class::MESSAGE_SLOT, Dynamic::clone))
            .unwrap_or_default())
    });
    let attribute = Attribute { name: name.to_owned(), is_constant: false };
    let blueprint = Blueprint {
        name: signature.class.clone(),
        help: "Lo que se lanza con throw y se atrapa con catch. Se hereda de ella para tener \
               errores propios."
            .to_owned(),
        attributes: vec![OwnAttribute {
            attribute,
            code: Some(Node::Constant("".into()).into()),
            place: None,
        }],
        methods: vec![Routine { signature, body }.into()],
        ..Blueprint::default()
    };
    Ok(blueprint.link(None)?.0)
}
