//! `=`, `+=` and their like, and `let`.

use rhai::{Dynamic, EvalContext};

use super::locations::{Location, constant_assigned};
use super::names::shared_variable;
use super::sends::{Element, Receiver};
use super::site::Site;
use super::state::{Lowered, Lowering, Use, failing};
use crate::runtime::failure::{Answer, NoAnswer};
use crate::runtime::heap::{Frame, Node};
use crate::runtime::inspection::comparing::as_text;
use crate::runtime::inspection::showing::text_of;
use crate::runtime::numbers::{as_number, discard};
use crate::runtime::operations::{append_text, extend, on_integers, operate};
use crate::runtime::value::Value;
use crate::syntax::{Expr, Kind, Operator, VariableId};
use crate::text::Problem;

impl Lowering {
    pub fn assignment(
        &mut self,
        code: &Expr,
        target: &Expr,
        operator: Option<Operator>,
        value: &Expr,
    ) -> Lowered {
        let (value, site) = (self.expression(value, Use::Value)?, self.site(code));
        let refusal = match &target.kind {
            Kind::Name(name) if self.is_constant(name) => Some(
                constant_assigned(&format!("{} es una constante", name.word.text))
                    .at(self.place(target.span)),
            ),
            _ => None,
        };
        Ok(match (self.receiver(target, Use::Value)?, operator, refusal) {
            (Receiver::Stored(location), Some(Operator::Add), Some(refusal)) => {
                Node::new(move |context, frame| {
                    // A constant always holds the same collection, but that may grow.
                    let (more, old) = (
                        value.run(context, frame)?,
                        location.look(context, frame, Dynamic::clone)?,
                    );
                    update(context, &site, Operator::Add, old, &more, |_, _| {
                        Err(refusal.clone().into())
                    })
                })
            }
            (.., Some(refusal)) => failing(refusal),
            (Receiver::Stored(location), None, _) => Node::new(move |context, frame| {
                let value = value.run(context, frame)?;
                location.write(context, frame, value).map(|()| NoAnswer::Assignment.value())
            }),
            (Receiver::Stored(location), Some(operator), _) => {
                update_location(location, operator, value, site)
            }
            (Receiver::Element(element), ..) => Node::new(move |context, frame| {
                assign_element(context, frame, &element, operator, &value, &site)
            }),
            _ => failing(
                Problem::new(
                    "this siempre es el objeto que recibió el mensaje: no se puede asignar",
                )
                .at(self.place(target.span)),
            ),
        })
    }

    pub fn declaration(&mut self, id: VariableId, value: Node, is_exported: bool) -> Node {
        let (name, is_shared) = (self.variable(id).name.text.clone(), self.is_shared(id));
        if self.variable(id).block != 0 {
            return Node::new(move |context, frame| {
                let value = value.run(context, frame)?;
                context.scope_mut().push_dynamic(
                    name.as_str(),
                    if is_shared { shared_variable(value) } else { value },
                );
                Ok(NoAnswer::Declaration.value())
            });
        }
        let (top, namespace) = (self.declare_top_level(id), self.unit.namespace.clone());
        Node::new(move |context, frame| {
            top.variable.set(value.run(context, frame)?);
            namespace.declare(&name, top.clone());
            namespace
                .exports
                .borrow_mut()
                .extend(is_exported.then(|| (name.clone(), top.variable.clone())));
            Ok(NoAnswer::Declaration.value())
        })
    }
}

fn update_location(location: Location, operator: Operator, operand: Node, site: Site) -> Node {
    Node::new(move |context, frame| {
        let mut new_operand = None;
        let operand = operand.run_in_place(context, frame, &mut new_operand)?;
        if let Some(result) =
            location.look(context, frame, |old| on_integers(operator, old, operand))?
        {
            new_operand.into_iter().for_each(discard);
            return location.write(context, frame, result).map(|()| NoAnswer::Assignment.value());
        }
        let old = location.look(context, frame, Dynamic::clone)?;
        update(context, &site, operator, old, operand, |context, new| {
            location.write(context, frame, new)
        })
    })
}

fn assign_element(
    context: &mut EvalContext,
    frame: &Frame,
    element: &Element,
    operator: Option<Operator>,
    value: &Node,
    site: &Site,
) -> Answer {
    let value = value.run(context, frame)?;
    let Some((mut receiver, index)) = element.parts(context, frame)? else {
        return Ok(NoAnswer::Assignment.value());
    };
    // An object refuses an assignment from outside before it is asked for the old value.
    let Some(operator) = operator.filter(|_| !receiver.is_object()) else {
        return element
            .set(context, frame, &mut receiver, &index, value)
            .map(|()| NoAnswer::Assignment.value());
    };
    let old = element.get(context, &receiver, &index)?;
    update(context, site, operator, old, &value, |context, new| {
        element.set(context, frame, &mut receiver, &index, new)
    })
}

/// `old += operand`, or the like. `write` stores the result, unless a collection grew in place.
#[inline(never)]
fn update(
    context: &mut EvalContext,
    site: &Site,
    operator: Operator,
    old: Dynamic,
    operand: &Dynamic,
    mut write: impl FnMut(&mut EvalContext, Dynamic) -> Answer<()>,
) -> Answer {
    let work = || {
        if operator == Operator::Add {
            if old.is_variant() && extend(&Value::of(&old), operand)? {
                return Ok(());
            }
            if let Some(mut text) = as_text(&old).filter(|_| !operand.is_unit()) {
                let more = text_of(operand, (context, site.world()))?;
                // With its other references gone, the text grows where it is and is not copied.
                drop(old);
                write(context, Dynamic::UNIT)?;
                let appended = append_text(&mut text, &more);
                write(context, text.into())?;
                return Ok(appended?);
            }
            if as_number(&old).is_some() && as_text(operand).is_some() {
                let problem = Problem::new("no se le puede sumar un texto a un número");
                let hint =
                    "un número se escribe sin comillas, o se obtiene de un texto con parse_float()";
                return Err(problem.hint(hint).into());
            }
        }
        let new = operate(operator, &old, operand, (context, site.world()))?;
        write(context, new)
    };
    work().map(|()| NoAnswer::Assignment.value()).map_err(|stop| site.fail(stop))
}
