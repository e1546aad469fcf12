//! Inheritance: what an object or a class has, counting all that comes from its ancestors.
//!
//! Running, completion and advice all ask here, so they agree on which method a message finds.
//! Attributes and methods are numbered from the oldest ancestor down. A number that is valid in a
//! class is therefore valid in each of its heirs.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::signature::Signature;
use super::tree::{Attribute, Definition, Expr, Function, Kind, Program};
use crate::host::stack;
use crate::text::fold;

/// The one class that every world starts with.
pub const ERROR_CLASS: &str = r#"
/// Lo que se lanza con throw y se atrapa con catch. Se hereda de ella para tener errores propios.
clase Error {
  let message = ""
  /// Qué salió mal.
  fn message() { this.message }
}"#;

/// Where one of a definition's methods comes from.
#[derive(Clone, Copy)]
pub enum Method<'a> {
    Getter(&'a Attribute),
    Setter(&'a Attribute),
    Written(&'a Function),
}

impl Definition {
    /// First those that `propiedad` gives it, unless they are written by hand, and then the rest.
    pub fn all_methods(&self) -> Vec<Method<'_>> {
        let written: HashSet<(&str, usize)> =
            self.methods.iter().map(|it| (&*it.name.text, it.parameters.len())).collect();
        let mut all = Vec::new();
        for property in self.attributes.iter().filter(|attribute| attribute.is_property) {
            if !written.contains(&(&property.name.text, 0)) {
                all.push(Method::Getter(property));
            }
            if !property.is_constant && !written.contains(&(&property.name.text, 1)) {
                all.push(Method::Setter(property));
            }
        }
        all.extend(self.methods.iter().map(Method::Written));
        all
    }
}

/// An attribute, as its class declares it.
pub struct Field {
    pub name: String,
    pub is_constant: bool,
    /// If not, `nuevo`, `hereda` or `iniciar` has to give it one.
    pub has_value: bool,
}

/// What one `objeto` or `clase` says itself.
#[derive(Default)]
pub struct Members {
    pub name: Option<String>,
    pub is_object: bool,
    /// It is the built-in `Error`.
    pub is_error: bool,
    pub help: String,
    pub attributes: Vec<Field>,
    /// In the order of [`Definition::all_methods`].
    pub methods: Vec<Rc<Signature>>,
    /// The inherited attributes that its `hereda` gives a value.
    given: Vec<String>,
    attributes_by_name: HashMap<String, usize>,
    /// By their name without accents.
    methods_by_name: HashMap<String, Vec<usize>>,
}

impl Members {
    /// They are empty if the code is not an object or a class.
    pub fn of(program: &Program, code: &Expr) -> Self {
        let Some(definition) = code.definition() else { return Self::default() };
        let name = definition.name.as_ref().map(|name| name.text.clone());
        let is_object = matches!(code.kind, Kind::Object(_));
        let class = if is_object { None } else { name.clone() };
        let mut members =
            Self { name, is_object, help: definition.help.clone(), ..Self::default() };
        members.is_error = program.source.text == ERROR_CLASS;
        for (position, attribute) in definition.attributes.iter().enumerate() {
            let name = attribute.name.text.clone();
            let has_value = attribute.value.is_some() || is_object;
            members.attributes_by_name.insert(name.clone(), position);
            members.attributes.push(Field { name, is_constant: attribute.is_constant, has_value });
        }
        let accessor = |Attribute { name, help, .. }: &Attribute, parameters: &str| Signature {
            place: Some(program.source.place(name.span)),
            ..Signature::parse(&format!("{}{parameters}", name.text), help)
        };
        for (position, method) in definition.all_methods().into_iter().enumerate() {
            let signature = match method {
                Method::Getter(it) => accessor(it, "()"),
                Method::Setter(it) => accessor(it, "(valor)"),
                Method::Written(function) => Signature::of(program, function),
            };
            let folded = fold(&signature.name).into_owned();
            members.methods_by_name.entry(folded).or_default().push(position);
            members.methods.push(Signature { class: class.clone(), ..signature }.into());
        }
        let given = definition.parent.iter().flat_map(|parent| &parent.arguments);
        members.given = given.map(|(name, _)| name.text.clone()).collect();
        members
    }

    /// Where it declares an attribute, among its own.
    pub fn position(&self, attribute: &str) -> Option<usize> {
        self.attributes_by_name.get(attribute).copied()
    }
}

/// An object or a class, with its ancestors.
pub struct Family {
    pub own: Rc<Members>,
    pub parent: Option<Rc<Family>>,
    inherited_attributes: usize,
    inherited_methods: usize,
}

impl Family {
    pub fn new(own: Rc<Members>, parent: Option<Rc<Self>>) -> Self {
        let inherited_attributes = parent.as_ref().map_or(0, |parent| parent.attribute_count());
        let inherited_methods =
            parent.as_ref().map_or(0, |it| it.inherited_methods + it.own.methods.len());
        Self { own, parent, inherited_attributes, inherited_methods }
    }

    /// Itself, its parent, and so on.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |family| family.parent.as_deref())
    }

    fn attribute_count(&self) -> usize {
        self.inherited_attributes + self.own.attributes.len()
    }

    /// In the order of their numbers.
    pub fn attributes(&self) -> Vec<&Field> {
        let youngest_first = self.lineage().flat_map(|family| family.own.attributes.iter().rev());
        let mut all: Vec<&Field> = youngest_first.collect();
        all.reverse();
        all
    }

    /// An attribute and its number.
    pub fn attribute(&self, name: &str) -> Option<(usize, &Field)> {
        self.lineage().find_map(|family| {
            let position = family.own.position(name)?;
            Some((family.inherited_attributes + position, &family.own.attributes[position]))
        })
    }

    /// The method that a message runs, and its number. The search starts here and goes up.
    ///
    /// The exact spelling wins. Accents are ignored only if no method has it.
    pub fn method(&self, name: &str, arity: usize) -> Option<(usize, &Signature)> {
        let (folded, mut is_spelt_so, mut similar) = (fold(name), false, None);
        for family in self.lineage() {
            for &position in family.own.methods_by_name.get(&*folded).into_iter().flatten() {
                let signature = &*family.own.methods[position];
                let found = (family.inherited_methods + position, signature);
                match (signature.name == name, signature.arity() == arity) {
                    (true, true) => return Some(found),
                    (true, false) => is_spelt_so = true,
                    (false, true) => similar = similar.or(Some(found)),
                    (false, false) => {}
                }
            }
        }
        if is_spelt_so { None } else { similar }
    }

    /// The methods that no heir down to here redefines, the inherited ones first.
    pub fn messages(&self) -> Vec<&Signature> {
        let mut seen = HashSet::default();
        let youngest_first = self.lineage().flat_map(|family| family.own.methods.iter().rev());
        let mut in_force: Vec<&Signature> = youngest_first
            .map(|it| &**it)
            .filter(|it| seen.insert((&it.name, it.arity())))
            .collect();
        in_force.reverse();
        in_force
    }

    /// The attributes that get no value from their declaration or from a `hereda`.
    pub fn required(&self) -> Vec<&str> {
        let given: HashSet<&String> = self.lineage().flat_map(|family| &family.own.given).collect();
        let lacking = |field: &&Field| !field.has_value && !given.contains(&field.name);
        self.attributes().into_iter().filter(lacking).map(|field| &*field.name).collect()
    }

    /// `nuevo Ave(nombre = …)`, with the arguments that it needs.
    pub fn construction(&self) -> String {
        let arguments: Vec<String> = self.required().iter().map(|it| format!("{it} = …")).collect();
        format!("nuevo {}({})", self.short_name(), arguments.join(", "))
    }

    /// Its name or, if it has none, that of its class.
    pub fn short_name(&self) -> &str {
        self.lineage().find_map(|family| family.own.name.as_deref()).unwrap_or("un objeto")
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        stack::free(self.parent.take());
    }
}
