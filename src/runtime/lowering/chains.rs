//! From a chain such as `casa.cosas()[0].peso()` to its receivers, one inside the next.

use super::names::read;
use super::sends::{Element, Receiver, Sending};
use super::state::{Lowered, Lowering, Use, constant};
use crate::runtime::heap::Node;
use crate::runtime::message::{Cache, Role};
use crate::syntax::{Expr, Kind, Word};
use crate::text::fold;

impl Lowering {
    pub fn send(&mut self, code: &Expr, usage: Use) -> Lowered {
        Ok(match self.receiver(code, usage)? {
            Receiver::Sent(sending) => Node::new(move |context, frame| sending.run(context, frame)),
            Receiver::Element(element) => {
                Node::new(move |context, frame| element.read(context, frame))
            }
            Receiver::Stored(location) => read(location),
            Receiver::Computed(node) => node,
            Receiver::This => {
                Node::new(|context, frame| Receiver::This.value(context, frame).map(Into::into))
            }
        })
    }

    pub fn receiver(&mut self, code: &Expr, usage: Use) -> Lowered<Receiver> {
        if let Some(location) = self.location(code) {
            return Ok(Receiver::Stored(location));
        }
        let (site, may_be_missing) = (self.site(code), usage == Use::Test);
        Ok(match &code.kind {
            Kind::This => Receiver::This,
            Kind::Send { receiver, name, arguments, optional } => {
                Receiver::Sent(Box::new(Sending {
                    // In `a.f().g()`, if `f` answers nothing it is `g` that reports it.
                    receiver: self.inner_receiver(
                        receiver,
                        *optional,
                        if matches!(receiver.kind, Kind::Send { .. }) {
                            Use::Answer
                        } else {
                            Use::Value
                        },
                    )?,
                    name: name.text.as_str().into(),
                    folded: fold(&name.text).into_owned(),
                    arguments: self.values(arguments)?,
                    is_optional: *optional,
                    usage,
                    cache: Cache::default(),
                    role: Role::Run.into(),
                    site,
                }))
            }
            Kind::Index { receiver, index, optional } => {
                let (receiver, index) = (
                    self.inner_receiver(receiver, *optional, Use::Value)?,
                    self.expression(index, Use::Value)?,
                );
                Receiver::Element(Box::new(Element {
                    receiver,
                    index,
                    property: None,
                    is_optional: *optional,
                    may_be_missing,
                    site,
                }))
            }
            Kind::Property { receiver, name: Word { text, .. }, optional } => {
                let (receiver, index) = (
                    self.inner_receiver(receiver, *optional, Use::Value)?,
                    constant(text.as_str().into()),
                );
                Receiver::Element(Box::new(Element {
                    receiver,
                    index,
                    property: Some(text.clone()),
                    is_optional: *optional,
                    may_be_missing,
                    site,
                }))
            }
            _ => Receiver::Computed(self.expression(code, usage)?),
        })
    }

    fn inner_receiver(&mut self, code: &Expr, is_optional: bool, usage: Use) -> Lowered<Receiver> {
        let usage = if is_optional { Use::Test } else { usage };
        if self.is_due_for_stack_check() {
            return self.expression(code, usage).map(Receiver::Computed);
        }
        self.descend(|lowering| lowering.receiver(code, usage))
    }
}
