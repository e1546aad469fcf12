//! All that is known of the code before any rule looks at it.

use std::borrow::Cow;
use std::ptr;

use foldhash::{HashMap, HashSet};

use super::body::{Body, Fate, Node, flatten};
use super::roster::{Member, MemberId, Roster};
use super::surroundings::{Statement, Surroundings, code_of};
use crate::diagnostics::answers::Lost;
use crate::syntax::{
    Attribute, Expr, Family, Function, Kind, Literal, Name, Origin, Program, Variable, Word,
};
use crate::text::{Place, Span, fold, shorten};

pub struct Survey<'a> {
    pub around: &'a Surroundings,
    /// The bodies of the surrounding code first, and then those under review.
    pub bodies: Vec<Body<'a>>,
    pub roster: Roster<'a>,
    pub functions: HashSet<&'a str>,
    /// The constants of the top level.
    pub constants: HashSet<&'a str>,
    /// What some object or class understands, without accents.
    pub messages: HashSet<String>,
    /// The attributes that each object or class reads from `this`.
    pub reads: HashSet<(MemberId, &'a str)>,
    /// Attributes that are read from something other than `this`, as in `otro.energia`.
    pub loose_reads: HashSet<&'a str>,
    /// The words inside texts such as `"Hola ${n}"`, where the student meant to read a variable.
    pub quoted_words: HashSet<&'a str>,
    /// Every message or call, as it is spelled, with its number of arguments.
    pub sent: HashSet<(&'a str, usize)>,
    /// What each object or class sends to `this`.
    pub sent_to_this: HashSet<(MemberId, &'a str)>,
    /// Some code does as `carta.replace("{nombre}", nombre)`.
    pub fills_placeholders: bool,
    /// The variables of each name in each program, in the order written.
    variables: HashMap<(*const Program, &'a str), Vec<&'a Variable>>,
    /// The first object or class of each name, among those under review that are in a file.
    first_in_a_file: HashMap<&'a str, Place>,
    /// The first top-level definition of each name in each program.
    first_definitions: HashMap<(*const Program, &'a str), Span>,
    /// Names may exist, or be read, where the code does not show it.
    pub is_unsure: bool,
}

impl<'a> Survey<'a> {
    pub fn new(reviewed: &'a [Statement], around: &'a Surroundings) -> Self {
        let mut survey = Self {
            around,
            bodies: Vec::new(),
            roster: Roster::default(),
            functions: HashSet::default(),
            constants: HashSet::default(),
            messages: HashSet::default(),
            reads: HashSet::default(),
            loose_reads: HashSet::default(),
            quoted_words: HashSet::default(),
            sent: HashSet::default(),
            sent_to_this: HashSet::default(),
            fills_placeholders: false,
            variables: HashMap::default(),
            first_in_a_file: HashMap::default(),
            first_definitions: HashMap::default(),
            is_unsure: around.is_incomplete,
        };
        let address = |statement| ptr::from_ref(code_of(statement));
        let chosen: HashSet<_> = reviewed.iter().map(address).collect();
        let others = around.definitions.iter().filter(|other| !chosen.contains(&address(other)));
        let mut answers = HashMap::default();
        for statement in others.chain(reviewed) {
            let (program, position) = (&*statement.0, statement.1);
            let answer = *answers.entry(ptr::from_ref(program)).or_insert_with(|| {
                survey.note_names(program);
                program.statements.iter().rposition(|code| code.defined_name().is_none())
            });
            let fate = if answer == Some(position) {
                Fate::Used
            } else {
                Fate::Discarded(Lost::AsStatement)
            };
            survey.add(Body {
                program,
                owner: None,
                function: None,
                routine: None,
                is_reviewed: chosen.contains(&address(statement)),
                nodes: flatten(code_of(statement), fate),
            });
        }
        for statement in reviewed.iter().filter(|(program, _)| program.source.path.is_some()) {
            if let Some(name) = code_of(statement).definition().and_then(|it| it.name.as_ref()) {
                survey
                    .first_in_a_file
                    .entry(&name.text)
                    .or_insert(statement.0.source.place(name.span));
            }
        }
        survey.roster.link();
        survey.note_reads();
        survey.note_sends();
        survey
    }

    fn note_names(&mut self, program: &'a Program) {
        let constants = program.variables.iter();
        let constants = constants.filter(|it| it.block == 0 && it.origin == Origin::Const);
        self.constants.extend(constants.map(|constant| &*constant.name.text));
        for variable in &program.variables {
            self.variables.entry((program, &variable.name.text)).or_default().push(variable);
        }
        for code in &program.statements {
            if let Some(name) = lasting_name(program, code) {
                self.first_definitions.entry((program, &name.text)).or_insert(name.span);
            }
        }
    }

    /// Adds a top-level statement, and then the bodies of whatever it defines, at any depth.
    fn add(&mut self, statement: Body<'a>) {
        let mut pending = vec![statement];
        while let Some(body) = pending.pop() {
            let defined: Vec<Body> =
                body.nodes.iter().flat_map(|node| self.bodies_of(node.code, &body)).collect();
            pending.extend(defined.into_iter().rev());
            self.bodies.push(body);
        }
    }

    fn bodies_of(&mut self, code: &'a Expr, outer: &Body<'a>) -> Vec<Body<'a>> {
        let routine = |function: &'a Function, owner| {
            let nodes = function.body.iter().flat_map(|body| flatten(body, Fate::Answer)).collect();
            let name = function.name.span;
            let routine = function.body.as_ref().map_or(name, |body| name.to(body.span));
            Body { owner, function: Some(function), routine: Some(routine), nodes, ..*outer }
        };
        if let Kind::Function(function) = &code.kind {
            self.functions.insert(&function.name.text);
            return vec![routine(function, None)];
        }
        let Some(id) = self.roster.add(outer.program, code) else { return Vec::new() };
        let member = &self.roster.members[id];
        let (definition, class) = (member.definition, member.is_class().then_some(code.span));
        self.messages
            .extend(member.family.own.methods.iter().map(|it| fold(&it.name).into_owned()));
        let given = definition.parent.iter().flat_map(|parent| parent.values());
        let own = definition.attributes.iter().filter_map(|attribute| attribute.value.as_ref());
        let values = given.chain(own).map(|value| {
            let nodes = flatten(value, Fate::Used);
            Body {
                owner: Some(id),
                function: None,
                routine: class.or(outer.routine),
                nodes,
                ..*outer
            }
        });
        values.chain(definition.methods.iter().map(|method| routine(method, Some(id)))).collect()
    }

    /// Notes which attributes are read. A bare `energia` counts as a read of `this.energia`, so
    /// that it gets advice for the missing `this` and not also for an unused attribute.
    fn note_reads(&mut self) {
        for body in &self.bodies {
            let is_no_list = |name: &str| {
                let attribute = body.owner.and_then(|id| self.roster.members[id].attribute(name));
                attribute.and_then(|it| it.value.as_ref()).is_some_and(Expr::is_plain_literal)
            };
            for Node { code, fate, .. } in &body.nodes {
                match (&code.kind, body.owner) {
                    (Kind::Property { name, .. }, Some(id)) if code.attribute().is_some() => {
                        let only_changes = *fate == Fate::Assigned
                            || *fate == Fate::Extended && is_no_list(&name.text);
                        if !only_changes {
                            self.reads.insert((id, &name.text));
                        }
                    }
                    (Kind::Property { name, .. }, _) => drop(self.loose_reads.insert(&name.text)),
                    (Kind::Name(Name { word, variable: None }), Some(id)) => {
                        self.reads.insert((id, &word.text));
                    }
                    (Kind::Send { name, .. }, Some(id))
                        if code.is_sent_to_this()
                            && !self.messages.contains(&*fold(&name.text)) =>
                    {
                        self.reads.insert((id, &name.text));
                    }
                    (Kind::FalseTemplate { text, .. } | Kind::Literal(Literal::Text(text)), _)
                        if text.contains(['{', '$']) =>
                    {
                        self.quoted_words
                            .extend(text.split(|c: char| !c.is_alphanumeric() && c != '_'))
                    }
                    _ => {}
                }
            }
        }
    }

    fn note_sends(&mut self) {
        for body in &self.bodies {
            for Node { code, .. } in &body.nodes {
                let Some((name, arguments)) = code.sent() else { continue };
                self.sent.insert((&name.text, arguments.len()));
                if let Some(owner) = body.owner
                    && code.is_sent_to_this()
                {
                    self.sent_to_this.insert((owner, &name.text));
                }
                if let ("replace", [old, _]) = (&*name.text, arguments) {
                    self.fills_placeholders |=
                        body.program.source.at(old.span).contains(['{', '$']);
                }
            }
        }
    }

    /// Where another file under review has already given this name to an object or a class.
    pub fn in_another_file(&self, program: &Program, name: &str) -> Option<&Place> {
        let path = program.source.path.as_ref()?;
        self.first_in_a_file.get(name).filter(|place| place.source.path.as_ref() != Some(path))
    }

    /// Where its program first gave this name to an object, a class or a constant.
    pub fn first_definition(&self, program: &Program, name: &'a str) -> Option<Span> {
        self.first_definitions.get(&(ptr::from_ref(program), name)).copied()
    }

    pub fn sites(&'a self) -> impl Iterator<Item = Site<'a>> {
        self.bodies.iter().map(|body| Site { survey: self, body })
    }
}

/// The name that a statement gives to an object, a class or a constant. A function is left out,
/// since it may share its name with any of those.
pub fn lasting_name<'a>(program: &'a Program, code: &'a Expr) -> Option<&'a Word> {
    match &code.kind {
        Kind::Let { variable, .. } => Some(&program.variables[*variable])
            .filter(|it| it.origin == Origin::Const)
            .map(|it| &it.name),
        Kind::Function(_) => None,
        _ => code.defined_name(),
    }
}

/// A body, and all that a rule may ask about what is around it.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub survey: &'a Survey<'a>,
    pub body: &'a Body<'a>,
}

impl<'a> Site<'a> {
    pub fn owner(self) -> Option<&'a Member<'a>> {
        self.body.owner.map(|id| &self.survey.roster.members[id])
    }

    /// What `this` has, if all of that is known.
    pub fn family(self) -> Option<&'a Family> {
        self.survey.roster.family(self.body.owner?)
    }

    /// Whether a variable or a constant of the top level, in any entry or file, is in sight.
    pub fn sees_top_level(self, name: &str) -> bool {
        let around = self.survey.around;
        self.survey.constants.contains(name)
            || around.constants.contains(name)
            || around.variables.contains(name) && self.body.routine.is_none()
    }

    /// The body's function, if it is a method.
    pub fn method(self) -> Option<&'a Function> {
        if self.body.owner.is_some() { self.body.function } else { None }
    }

    /// Inside `equals(otro)`, what an `==` compares with `otro`, and then that `otro`.
    pub fn compared_in_equals(self, code: &'a Expr) -> Option<(&'a Expr, &'a Expr)> {
        let (method, (left, right)) = (self.method()?, code.equality()?);
        let ("equals", &[parameter]) = (&*method.name.text, &method.parameters[..]) else {
            return None;
        };
        let is_it =
            |code: &Expr| matches!(&code.kind, Kind::Name(it) if it.variable == Some(parameter));
        [(left, right), (right, left)].into_iter().find(|(_, other)| is_it(other))
    }

    /// `nuevo Error(…)`, or the same with one of its heirs.
    pub fn makes_an_error(self, code: &Expr) -> bool {
        let (roster, Kind::New(made)) = (&self.survey.roster, &code.kind) else { return false };
        let family = roster.class(&made.class.text).and_then(|id| roster.family(id));
        family.is_some_and(|family| family.lineage().any(|it| it.own.is_error))
    }

    /// The declaration behind `this.energia`, if it is in the same object or class.
    pub fn declaration(self, code: &Expr) -> Option<&'a Attribute> {
        self.owner()?.attribute(&code.attribute()?.text)
    }

    pub fn first_value(self, attribute: &Expr) -> Option<&'a Kind> {
        Some(&self.declaration(attribute)?.value.as_ref()?.kind)
    }

    /// For a name in a text or a comment, which the parser has not looked up.
    pub fn sees_variable(self, name: &str, offset: usize) -> bool {
        const MAX_NAMESAKES: usize = 30;
        let Some(namesakes) = self.survey.variables.get(&(ptr::from_ref(self.body.program), name))
        else {
            return false;
        };
        let start = self.body.function.map_or(0, |function| function.name.span.start);
        let earlier = &namesakes[..namesakes.partition_point(|it| it.name.span.start < offset)];
        earlier
            .iter()
            .rev()
            .take(MAX_NAMESAKES)
            .any(|it| it.name.span.start >= start && it.until >= offset)
    }

    /// The code as it is written, cut to fit in a sentence.
    pub fn written(self, code: &Expr) -> Cow<'a, str> {
        let text = self.body.program.source.at(code.span);
        if text.contains('\n') { "…".into() } else { shorten(text, 60) }
    }
}
