//! Files, objects, classes and their members.

use std::collections::HashSet;

use super::code::{self, braced, fits_on_a_line, method_name};
use super::expressions::{is_initialized, parameter_names};
use super::library::helpers_for;
use super::project::{Global, MAX_ANCESTORS, relative};
use super::statements::Fate;
use super::tree::{Definition, Form, Keyword, Method, Node, Variable};
use super::writer::{Writer, in_order_of_need};

pub const CIRCULAR: &str = "su valor se necesita a sí mismo: hay que asignar una parte después";
const REPEATED: &str = "se define más de una vez, y vale la otra definición";
const NO_MIXINS: &str = "aquí no hay mixins: cada clase hereda de una sola";

impl<'a> Writer<'a, '_> {
    /// A `.wlk` or a `.wpgm`.
    pub fn script(&mut self) -> String {
        let (items, end) = (&self.unit().file.items, self.unit().text.len());
        let mut unwritten = self.project.needs[self.at].clone();
        let (mut order, mut lines) = (in_order_of_need(items, &mut self.gaps.circular), Vec::new());
        // These go even above the imports.
        order.sort_by_key(|at| {
            !(self.project.too_soon.contains_key(&items[*at].id) && is_self_contained(&items[*at]))
        });
        for item in items {
            lines.push(self.lines_of(item, end, |writer| match writer.imported(item) {
                Some(file) if unwritten.contains(&file) => {
                    unwritten.retain(|other| *other != file);
                    writer.import(file)
                }
                _ => writer.item(item),
            }));
        }
        let mut text: String = unwritten.iter().map(|file| self.import(*file) + "\n").collect();
        text += if text.is_empty() { "" } else { "\n" };
        text.extend(order.iter().map(|at| lines[*at].as_str()));
        text += &self.comments_before(end);
        let helpers: String = helpers_for(&text).iter().map(|it| format!("\n{it}\n")).collect();
        (text + helpers.as_str()).trim_start().to_owned()
    }

    fn imported(&self, item: &Node<'a>) -> Option<usize> {
        let Form::Import(path) = item.form else { return None };
        Some(self.project.locate(self.at, path)?.0)
    }

    fn import(&self, file: usize) -> String {
        let file = self.project.units[file].path.with_extension("");
        format!("import {}", code::quoted(&relative(self.unit().folder(), &file)))
    }

    /// Something at the top of a file.
    pub fn item(&mut self, item: &'a Node<'a>) -> String {
        if let Some(first) = self.project.must_load_first(Global { unit: self.at, node: item }) {
            let first = self.project.units[first].stem();
            self.doubt(
                item.span.start,
                &format!(
                    "{first} lo necesita y se importan entre sí: hay que cargar primero {first}"
                ),
            );
        }
        self.unless_it_fails(item, |writer| match &item.form {
            Form::Import(path)
                if path.starts_with("wollok.")
                    || path.starts_with("game.")
                    || writer.imported(item).is_some() =>
            {
                String::new()
            }
            Form::Import(path) => {
                writer.set_aside(item, &format!("no hay un archivo .wlk traducido para {path}"))
            }
            _ if item
                .declared()
                .and_then(|name| writer.project.look_up(writer.at, name))
                .is_some_and(|it| it.node.id != item.id) =>
            {
                writer.set_aside(item, REPEATED)
            }
            Form::Variable(it) if !it.is_const && writer.survey.assigned.contains(it.name) => {
                writer.set_aside(
                    item,
                    "aquí un método no ve las variables globales: sirve un atributo",
                )
            }
            Form::Variable(it) => writer.constant(item, it.value.as_deref()),
            Form::Definition(it @ Definition { name: Some(name), .. })
                if writer.declared_name(item) != *name =>
            {
                renaming(name) + writer.definition(item, it).as_str()
            }
            Form::Definition(definition) => writer.definition(item, definition),
            Form::Program(body) if writer.unit().is("wpgm") => {
                writer.later(|writer| writer.body(body, body.span.end, Fate::Dropped))
            }
            Form::Foreign(reason) => writer.set_aside(item, reason),
            _ => {
                writer.set_aside(item, "un test va en un archivo .wtest, y un program, en un .wpgm")
            }
        })
    }

    /// A named object can be used before its turn, so an instance that has to be becomes one.
    fn constant(&mut self, item: &'a Node<'a>, value: Option<&'a Node<'a>>) -> String {
        let (name, is_circular) = (self.declared_name(item), self.gaps.circular.contains(&item.id));
        let is_too_soon = self.project.too_soon.contains_key(&item.id) && !is_self_contained(item);
        let text = value.map_or("()".to_owned(), |value| self.value(value));
        let is_instance = value.is_some_and(|it| matches!(it.form, Form::New(..)));
        match text.strip_prefix("nuevo ").or(text.strip_prefix("nueva ")) {
            Some(class) if is_instance && (is_circular || is_too_soon) => {
                return format!("objeto {name} hereda {} {{ }}", class.trim_end_matches("()"));
            }
            _ if is_circular => self.mark(item.span.start, CIRCULAR),
            _ if is_too_soon => self.doubt(
                item.span.start,
                "otro archivo, al que este importa, puede pedirla antes de que exista",
            ),
            _ => {}
        }
        format!("const {name} = {text}")
    }

    fn declared_name(&self, node: &Node) -> String {
        self.global_name(Global { unit: self.at, node })
    }

    pub fn definition(&mut self, node: &'a Node<'a>, definition: &'a Definition<'a>) -> String {
        let mut head = match definition.keyword {
            Keyword::Mixin => return self.set_aside(node, NO_MIXINS),
            Keyword::Class => format!("clase {}", self.declared_name(node)),
            Keyword::Object if definition.name.is_none() => "objeto".to_owned(),
            Keyword::Object => format!("objeto {}", self.declared_name(node)),
        };
        let lineage = self.project.lineage(Global { unit: self.at, node });
        let is_mixin = |it: &Global| it.node.is(Keyword::Mixin);
        if lineage.len() > MAX_ANCESTORS {
            self.mark(
                node.span.start,
                &format!("hereda de sí misma, o de más de {MAX_ANCESTORS} clases"),
            );
        } else if definition.parents.len() > 1 || lineage.get(1).is_some_and(is_mixin) {
            self.mark(node.span.start, NO_MIXINS);
            head += " hereda sin_traducir";
        } else if let [parent @ Node { form: Form::New(class, arguments), .. }] =
            &definition.parents[..]
            && (parent.name() != Some("Object") || lineage.len() > 1)
        {
            head += &format!(" hereda {}", self.class_name(parent));
            if !arguments.is_empty() {
                head += &format!("({})", self.listed(class.span.end, arguments));
            }
        }
        let outer = (self.owner.replace(node), self.method.take());
        let captured = self.survey.captured.get(&node.id).into_iter().flatten();
        let mut lines: String =
            captured.map(|it| format!("const {0} = {0}\n", code::name(it))).collect();
        let inherited = lineage[1..].iter().flat_map(|it| it.node.members());
        let mut taken = inherited.filter_map(|it| Some((it.declared()?, None))).collect();
        for member in &definition.members {
            lines +=
                &self.lines_of(member, node.span.end, |writer| writer.member(member, &mut taken));
        }
        lines += &self.comments_before(node.span.end);
        if definition.keyword == Keyword::Object && definition.name.is_some() {
            lines += &self.later(|writer| writer.abstract_methods(node, &lineage));
        }
        (self.owner, self.method) = outer;
        let (lines, was_on_one_line) =
            (lines.trim_matches('\n'), self.is_on_one_line(node.span.start, node.span.end));
        format!("{head} {}", braced(lines, was_on_one_line && fits_on_a_line(lines)))
    }

    /// Wollok makes a named object that has some. Here each needs a body, if only one that fails.
    fn abstract_methods(&mut self, object: &Node, lineage: &[Global<'a>]) -> String {
        let (mut seen, mut lines) = (HashSet::new(), String::new());
        for member in lineage.iter().flat_map(|it| it.node.members()) {
            if let Some(Variable { name, is_property: true, is_const, .. }) = member.variable() {
                seen.extend([(*name, 0), (*name, usize::from(!is_const))]);
            } else if let Some(Method { name, parameters, body }) = member.method()
                && seen.insert((*name, parameters.len()))
                && body.is_none()
            {
                lines += &self.with_marks(|writer| {
                    writer.mark(
                        object.span.start,
                        &format!("a este objeto le falta el cuerpo de {name}"),
                    );
                    let name = method_name(name, parameters.len());
                    format!("fn {name}({}) {{ sin_traducir() }}\n", parameter_names(parameters))
                });
            }
        }
        lines
    }

    /// `taken` has the attributes so far, and the methods with their number of parameters.
    fn member(
        &mut self,
        member: &'a Node<'a>,
        taken: &mut HashSet<(&'a str, Option<usize>)>,
    ) -> String {
        let reason = match &member.form {
            Form::Variable(it) if !taken.insert((it.name, None)) => {
                return self
                    .set_aside(member, "un atributo se declara una sola vez, aunque sea heredado");
            }
            Form::Method(it) if !taken.insert((it.name, Some(it.parameters.len()))) => REPEATED,
            Form::Variable(it) => {
                return self.unless_it_fails(member, |writer| writer.attribute(member, it));
            }
            Form::Method(Method { body: None, .. })
                if self
                    .owner
                    .is_some_and(|it| it.is(Keyword::Object) && it.declared().is_some()) =>
            {
                return String::new();
            }
            Form::Method(it) if it.is_initialize() => return self.method_definition(it, "iniciar"),
            Form::Method(it) if it.name == "messageNotUnderstood" => {
                "aquí un mensaje que no se entiende es un error"
            }
            Form::Method(it)
                if it.name == "=="
                    || it.name.starts_with(|c: char| c.is_alphabetic() || c == '_') =>
            {
                if it.name == "==" && self.survey.methods.get(&("==", 1)) > Some(&1) {
                    self.doubt(
                        member.span.start,
                        "aquí dos objetos con distinto equals nunca son iguales",
                    );
                }
                let name = method_name(it.name, it.parameters.len());
                let remark =
                    if name == format!("{}_", it.name) { renaming(it.name) } else { String::new() };
                return remark + self.later(|writer| writer.method_definition(it, &name)).as_str();
            }
            Form::Method(_) => "aquí el único operador que se redefine es ==",
            // To Wollok a broken method is abstract, and then its class has no instances.
            Form::Foreign(reason) if self.is_a_method_of_a_class(member) => {
                return self.set_aside(member, reason);
            }
            Form::Foreign(reason) => reason,
            _ => "un test va en un describe",
        };
        self.later(|writer| writer.set_aside(member, reason))
    }

    fn is_a_method_of_a_class(&self, member: &Node) -> bool {
        let source = self.source(member);
        self.owner.is_some_and(|it| it.is(Keyword::Class))
            && (source.starts_with("method") || source.starts_with("override"))
    }

    fn attribute(&mut self, node: &Node, attribute: &'a Variable<'a>) -> String {
        let property = if attribute.is_property { "propiedad " } else { "" };
        let text =
            self.declaration(attribute, &format!("{property}{}", code::name(attribute.name)));
        if attribute.value.is_some()
            || self.owner.is_some_and(|it| is_initialized(it, attribute.name))
        {
            return text;
        }
        if self.owner.is_some_and(|it| it.is(Keyword::Object)) {
            self.doubt(
                node.span.start,
                "Wollok 1.0 no acepta un atributo sin valor en un objeto; aquí vale ()",
            );
        }
        // With no value, each `nuevo` has to give one.
        text.replace(" = ()", "")
    }

    fn method_definition(&mut self, method: &'a Method<'a>, name: &str) -> String {
        let head = format!("fn {name}({})", parameter_names(&method.parameters));
        if method.body.is_none() { head } else { format!("{head} {}", self.method_body(method)) }
    }

    pub fn method_body(&mut self, method: &'a Method<'a>) -> String {
        let Some(body) = &method.body else { return braced("", true) };
        let outer = self.method.replace(method);
        let fate = if matches!(body.form, Form::Body(_)) { Fate::Withheld } else { Fate::Answered };
        let lines = self.body(body, body.span.end, fate);
        self.method = outer;
        let lines = lines.strip_prefix("()\n").unwrap_or(&lines);
        braced(lines, fits_on_a_line(lines))
    }
}

fn renaming(name: &str) -> String {
    format!("// En Wollok se llama {name}, que aquí ya es otra cosa.\n")
}

fn is_self_contained(constant: &Node) -> bool {
    constant.variable().is_some()
        && constant.descendants(|_| true).iter().all(|it| it.name().is_none())
}
