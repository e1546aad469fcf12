//! Files, objects, classes and their members.

use std::collections::HashSet;

use super::code::{self, braced, compactly, method_name, parameter_names};
use super::library::helpers_for;
use super::objections::{CIRCULAR, REPEATED};
use super::project::Global;
use super::statements::Fate;
use super::tree::{Definition, Form, Keyword, Method, Node, Variable};
use super::writer::Writer;

impl<'a> Writer<'a, '_> {
    /// A `.wlk` or a `.wpgm`.
    pub fn script(&mut self) -> String {
        let (project, unit) = (self.project, self.unit());
        let (items, end) = (&unit.file.items, unit.text.len());
        let (order, mut lines) = (self.in_order_of_need(items), Vec::new());
        let mut unwritten = project.needs[self.at].clone();
        for item in items {
            let file = project.imported(self.at, item);
            let place = unwritten.iter().position(|it| Some(*it) == file);
            lines.push(self.lines_of(item, end, |writer| match place {
                Some(place) => project.import(unit.folder(), unwritten.remove(place)),
                None => writer.item(item),
            }));
        }
        // Wollok needs no import for a name such as `aves.pepita`.
        let mut text = project.imports(unit.folder(), &unwritten);
        text.extend(order.iter().map(|at| lines[*at].as_str()));
        text += &self.comments_before(end);
        let helpers: String = helpers_for(&text).iter().map(|it| format!("\n{it}\n")).collect();
        (text + helpers.as_str()).trim_start().to_owned()
    }

    /// Something at the top of a file.
    pub fn item(&mut self, item: &'a Node<'a>) -> String {
        let (project, at) = (self.project, self.at);
        let winner = item.declared().and_then(|name| project.look_up(at, name));
        self.unless_it_fails(item, |writer| match &item.form {
            _ if let Some(reason) = writer.objection(item) => writer.set_aside(item, &reason),
            _ if winner.is_some_and(|it| it.node.id != item.id) => writer.set_aside(item, REPEATED),
            _ if project.imported(at, item).is_some() => String::new(),
            Form::Import(path) if path.starts_with("wollok.") || *path == "game.*" => String::new(),
            Form::Import(_) => writer.set_aside(item, "no hay un archivo .wlk con ese nombre"),
            Form::Variable(it) if !it.is_const && writer.survey.assigned.contains(it.name) => {
                writer.set_aside(item, "aquí un método no ve las variables globales")
            }
            Form::Variable(it) => writer.constant(item, it.value.as_deref()),
            Form::Definition(definition) => writer.definition(item, definition),
            Form::Program(body) if writer.unit().is("wpgm") => {
                writer.later(|writer| writer.body(body, body.span.end, Fate::Dropped))
            }
            _ => writer.set_aside(item, "un test va en un .wtest, y un program, en un .wpgm"),
        })
    }

    /// A named object can be used before its turn, so an instance that has to be becomes one.
    fn constant(&mut self, item: &'a Node<'a>, value: Option<&'a Node<'a>>) -> String {
        let (name, is_circular) = (self.name_of(item), self.gaps.circular.contains(&item.id));
        let text = value.map_or("()".to_owned(), |value| self.value(value));
        if (is_circular || self.project.is_too_soon(item))
            && value.is_some_and(|it| matches!(it.form, Form::New(..)))
            && let Some(("nuevo" | "nueva", class)) = text.split_once(' ')
        {
            return format!("objeto {name} hereda {} {{ }}", class.trim_end_matches("()"));
        } else if is_circular {
            self.mark(item, CIRCULAR);
        }
        format!("const {name} = {text}")
    }

    pub fn definition(&mut self, node: &'a Node<'a>, definition: &'a Definition<'a>) -> String {
        let mut head = if node.is(Keyword::Class) { "clase" } else { "objeto" }.to_owned();
        if let Some(name) = definition.name {
            head = format!("{}{head} {}", renaming(name, &self.name_of(node)), self.name_of(node));
        }
        let lineage = self.lineage(node);
        if let [parent @ Node { form: Form::New(class, arguments), .. }] = &definition.parents[..]
            && (parent.name() != Some("Object") || lineage.len() > 1)
        {
            head += &format!(" hereda {}", self.class_name(parent));
            if !arguments.is_empty() {
                head += &format!("({})", self.listed(class.span.end, arguments));
            }
        }
        let is_named_object = node.is(Keyword::Object) && definition.name.is_some();
        if is_named_object && let Some(name) = abstract_method(&lineage) {
            self.mark(node, &format!("a este objeto le falta el cuerpo de {name}"));
        }
        let outer = (self.owner.replace(node), self.method.take());
        let captured = self.survey.captured.get(&node.id).into_iter().flatten();
        let mut lines: String =
            captured.map(|it| format!("const {0} = {0}\n", code::name(it))).collect();
        let (end, mut methods) = (node.span.end, HashSet::new());
        for member in &definition.members {
            lines += &self.lines_of(member, end, |writer| writer.member(member, &mut methods));
        }
        lines += &self.comments_before(end);
        (self.owner, self.method) = outer;
        let wrap = if self.is_on_one_line(node.span.start, end) { compactly } else { braced };
        format!("{head} {}", wrap(lines.trim_matches('\n')))
    }

    /// `methods` has those before it, with their number of parameters.
    fn member(&mut self, member: &'a Node<'a>, methods: &mut HashSet<(&'a str, usize)>) -> String {
        let reason = match &member.form {
            // Its class is abstract to Wollok, so it must not have instances here.
            Form::Foreign(error) if self.is_bodiless(member, error.span.start) => {
                return self.set_aside(member, &error.message);
            }
            _ if let Some(reason) = self.objection(member) => reason,
            Form::Variable(it) => {
                return self.unless_it_fails(member, |writer| writer.attribute(member, it));
            }
            Form::Method(it) if !methods.insert((it.name, it.parameters.len())) => REPEATED.into(),
            Form::Method(it) if member.is_initialize() => return self.method(it),
            Form::Method(it) => return self.later(|writer| writer.method(it)),
            _ => "un test va en un describe".into(),
        };
        self.later(|writer| writer.set_aside(member, &reason))
    }

    fn is_bodiless(&self, member: &Node, mistake: usize) -> bool {
        let before = self.unit().text.get(member.span.start..mistake).unwrap_or_default();
        let lacks_a_body = !before.contains(')') || before.trim_end().ends_with('=');
        let is_in_a_class = self.owner.is_some_and(|it| it.is(Keyword::Class));
        is_in_a_class && before.contains("method") && lacks_a_body
    }

    fn attribute(&mut self, node: &Node, attribute: &'a Variable<'a>) -> String {
        let property = if attribute.is_property { "propiedad " } else { "" };
        let text = self.declaration(attribute, property);
        let mut siblings = self.owner.into_iter().flat_map(Node::members);
        let sets_it = |it: &Node| it.is_initialize() && it.assigns(attribute.name);
        if attribute.value.is_some() || siblings.any(sets_it) {
            return text;
        } else if self.owner.is_some_and(|it| it.is(Keyword::Object)) {
            self.doubt(node, "Wollok 1.0 no acepta un atributo sin valor en un objeto");
        }
        // With no value, each `nuevo` has to give one.
        text.replace(" = ()", "")
    }

    fn method(&mut self, method: &'a Method<'a>) -> String {
        let name = method_name(method.name, method.parameters.len());
        let head = format!("fn {name}({})", parameter_names(&method.parameters));
        let head = renaming(method.name, &name) + head.as_str();
        if method.body.is_none() { head } else { format!("{head} {}", self.method_body(method)) }
    }

    pub fn method_body(&mut self, method: &'a Method<'a>) -> String {
        let Some(body) = &method.body else { return braced("") };
        let outer = self.method.replace(method);
        let fate = if matches!(body.form, Form::Body(_)) { Fate::Withheld } else { Fate::Answered };
        let lines = self.body(body, body.span.end, fate);
        self.method = outer;
        compactly(lines.strip_prefix("()\n").unwrap_or(&lines))
    }
}

/// One that nothing in this lineage gives a body. Wollok makes a named object all the same.
fn abstract_method<'a>(lineage: &[Global<'a>]) -> Option<&'a str> {
    let mut seen = HashSet::new();
    lineage.iter().flat_map(|it| it.node.members()).find_map(|member| {
        let is_new = member.messages().filter(|message| seen.insert(*message)).count() > 0;
        member.method().filter(|it| is_new && it.body.is_none()).map(|it| it.name)
    })
}

/// A comment, if the name had to take a suffix.
fn renaming(old: &str, new: &str) -> String {
    match new.len() > old.len() && new.starts_with(old) {
        true => format!("// En Wollok se llama {old}, que aquí ya es otra cosa.\n"),
        false => String::new(),
    }
}
