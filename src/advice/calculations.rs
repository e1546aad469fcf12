//! Which methods and functions only calculate: they answer a value and surely do nothing else.
//!
//! A message may reach any method of its name. So each routine starts out as a calculation if its
//! own code looks like one, and stops being one when something that it sends turns out not to be.

use std::ptr;

use foldhash::{HashMap, HashSet};

use super::body::{Body, Fate};
use super::survey::{Site, Survey};
use crate::syntax::{Expr, Function, Jump, Kind, Name, Operator};
use crate::text::fold;

/// A name, as it is spelled, and a number of arguments.
type Message<'a> = (&'a str, usize);

pub struct Calculations<'a> {
    survey: &'a Survey<'a>,
    /// The methods and the functions of each name.
    routines: HashMap<Message<'a>, Vec<&'a Body<'a>>>,
    functions: HashMap<Message<'a>, &'a Body<'a>>,
    methods: HashMap<*const Function, &'a Body<'a>>,
    /// The routines that may do more than calculate.
    active: HashSet<*const Body<'a>>,
    /// The messages that may reach one of those, or set a property.
    orders: HashSet<Message<'a>>,
}

impl<'a> Calculations<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        let (routines, functions, methods, active, orders) = Default::default();
        let mut all = Self { survey, routines, functions, methods, active, orders };
        let routines = || survey.bodies.iter().filter_map(|body| Some((body, answered_by(body)?)));
        for (body, message) in routines() {
            all.routines.entry(message).or_default().push(body);
            if body.owner.is_none() {
                all.functions.insert(message, body);
            }
            all.methods.extend(body.function.map(|it| (ptr::from_ref(it), body)));
        }
        let mut pending = Vec::new();
        let attributes = survey.roster.members.iter().flat_map(|it| &it.definition.attributes);
        for property in attributes.filter(|it| it.is_property) {
            all.routines.entry((&property.name.text, 0)).or_default();
            pending.push((&*property.name.text, 1));
        }

        let mut senders: HashMap<Message, Vec<&Body>> = HashMap::default();
        // An abstract method does whatever those that redefine it do.
        for (body, message) in routines().filter(|(body, _)| !body.nodes.is_empty()) {
            match all.sent_by_a_calculation(body) {
                Some(sent) => {
                    sent.into_iter().for_each(|it| senders.entry(it).or_default().push(body))
                }
                None => {
                    all.active.insert(body);
                    pending.push(message);
                }
            }
        }
        while let Some(order) = pending.pop() {
            all.orders.insert(order);
            for sender in senders.remove(&order).unwrap_or_default() {
                all.active.insert(sender);
                pending.extend(answered_by(sender));
            }
        }
        all
    }

    /// A routine that this call or message reaches, if all that it may reach only calculate.
    pub fn reached_by(&self, site: Site<'a>, code: &'a Expr) -> Option<&'a Body<'a>> {
        let (roster, message) = (&self.survey.roster, message_of(code)?);
        let namesakes = self.routines.get(&message)?;
        let receiver = match &code.kind {
            Kind::Super { .. } => site.owner()?.parent,
            Kind::Send { receiver, .. } => match &receiver.kind {
                Kind::This => site.body.owner.filter(|&id| roster.members[id].heirs.is_empty()),
                Kind::Name(Name { word, variable: None }) => roster.named(&word.text),
                _ => None,
            },
            _ => None,
        };
        if let Some(receiver) = receiver {
            roster.family(receiver)?;
            let (_, written) = roster.method(receiver, message.0, message.1)?;
            let method = self.methods[&ptr::from_ref(written)];
            let calculates =
                !method.nodes.is_empty() && !self.active.contains(&ptr::from_ref(method));
            return calculates.then_some(method);
        }
        if self.orders.contains(&message) || (self.survey.around.is_in_library)(message.0) {
            return None;
        }
        if matches!(code.kind, Kind::Call(_)) {
            return self.functions.get(&message).copied();
        }
        let first = *namesakes.iter().find(|it| it.owner.is_some() && !it.nodes.is_empty())?;
        // Any other receiver may be built in, with an order of that name. Only a method that looks
        // like a forgotten assignment is worth that risk.
        let is_suspect = missing_assignment(Site { body: first, ..site }).is_some();
        (code.is_sent_to_this() || is_suspect).then_some(first)
    }

    /// The program's own messages that a body sends. `None` if it is no calculation, whatever they do.
    fn sent_by_a_calculation(&self, body: &'a Body<'a>) -> Option<Vec<Message<'a>>> {
        let (mut sent, mut not_lists, mut answers) = (Vec::new(), HashSet::default(), false);
        for node in &body.nodes {
            let message = message_of(node.code);
            answers |= node.fate == Fate::Answer
                && (message.is_some() || node.code.is_only_a_value())
                && !matches!(node.code.kind, Kind::This);
            match &node.code.kind {
                Kind::Let { variable, value: Some(value), .. } if value.is_plain_literal() => {
                    not_lists.insert(*variable);
                }
                Kind::Assign { target, operator, .. } => {
                    let Kind::Name(Name { variable: Some(id), .. }) = &target.kind else {
                        return None;
                    };
                    if *operator == Some(Operator::Add) && !not_lists.contains(id) {
                        return None;
                    }
                }
                Kind::Jump(Jump::Throw, _)
                | Kind::New(_)
                | Kind::Object(_)
                | Kind::Import { .. } => {
                    return None;
                }
                Kind::Call(call) if !call.path.is_empty() => return None,
                _ => {}
            }
            match message {
                _ if moved_position(Site { survey: self.survey, body }, node.code).is_some() => {}
                Some(message) if self.is_own(message) => sent.push(message),
                Some(message) if !self.is_query(node.code, message) => return None,
                _ => {}
            }
        }
        answers.then_some(sent)
    }

    /// Whether the program writes it, and no built-in order is known to have its name.
    fn is_own(&self, message: Message) -> bool {
        let around = self.survey.around;
        self.routines.contains_key(&message)
            && (!(around.is_in_library)(message.0)
                || around.queries.contains(&(message.0.to_owned(), message.1)))
    }

    fn is_query(&self, code: &Expr, (name, count): Message) -> bool {
        // `max(a, b)` is `a.max(b)`.
        let count = count.saturating_sub(usize::from(matches!(code.kind, Kind::Call(_))));
        name != "call"
            && (name == "div" || self.survey.around.queries.contains(&(name.to_owned(), count)))
            && !self.survey.messages.contains(&*fold(name))
    }
}

/// What a method that answers `this.saldo + n` or `this.lugar.derecha(1)` would say as an order.
pub fn missing_assignment(method: Site) -> Option<String> {
    let last = method.body.function?.body.as_ref()?.statements().last()?.without_return();
    match &last.kind {
        Kind::Binary { operator, left, right, .. }
            if operator.is_arithmetic() && left.attribute().is_some() =>
        {
            let (attribute, amount) = (method.written(left), method.written(right));
            Some(format!("{attribute} {}= {amount}", operator.symbol()))
        }
        _ => moved_position(method, last),
    }
}

/// For `this.lugar.derecha(1)`, where `lugar` starts as a position, the assignment that keeps it.
pub fn moved_position(site: Site, code: &Expr) -> Option<String> {
    let Kind::Send { receiver, name, .. } = &code.kind else { return None };
    let Kind::Call(first_value) = site.first_value(receiver)? else { return None };
    let is_a_move = matches!(&*name.text, "derecha" | "izquierda" | "arriba" | "abajo");
    (is_a_move && first_value.name.text == "posicion")
        .then(|| format!("{} = {}", site.written(receiver), site.written(code)))
}

fn answered_by<'a>(body: &Body<'a>) -> Option<Message<'a>> {
    body.function.map(|function| (&*function.name.text, function.parameters.len()))
}

fn message_of(code: &Expr) -> Option<Message<'_>> {
    match &code.kind {
        Kind::Call(call) if !call.path.is_empty() => None,
        _ => code.sent().map(|(name, arguments)| (&*name.text, arguments.len())),
    }
}
