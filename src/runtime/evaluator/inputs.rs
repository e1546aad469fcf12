//! Tells the methods that only calculate from all the others.

use super::compiler::Compiler;
use crate::runtime::heap::{Input, find};
use crate::runtime::library::messages_for;
use crate::syntax::{Function, Jump, Kind, Type};

impl Compiler {
    /// What a method reads. `None` if it may do anything but calculate with that.
    pub fn inputs(&self, method: &Function) -> Option<Vec<Input>> {
        use Kind::*;
        let names = &self.unit.namespace;
        let calculates = |name, arity| {
            let understands = |&kind| find(messages_for(kind), name, arity).is_some();
            [Type::Number, Type::Position].iter().any(understands)
        };
        let (mut inputs, mut pending) = (Vec::new(), vec![method.body.as_ref()?]);
        while let Some(code) = pending.pop() {
            if let Some(name) = code.attribute() {
                inputs.push(Input::Attribute(name.text.clone()));
                continue;
            }
            match &code.kind {
                Send { name, arguments, .. } if code.is_sent_to_this() => {
                    inputs.push(Input::Message(name.text.clone(), arguments.len()));
                    pending.extend(arguments);
                    continue;
                }
                Send { name, arguments, .. } if calculates(&name.text, arguments.len()) => {}
                Name(name) if name.variable.is_none() => {
                    inputs.push(Input::Constant(names.constants.of(&name.word.text)));
                }
                Call(call) if call.path.is_empty() && call.name.text == "posicion" => {
                    inputs.push(Input::Function(names.functions.of("posicion")));
                }
                Literal(_) | Name(_) | Template(_) | Group(_) | Unary { .. } | Binary { .. } => {}
                Block(_) | Let { .. } | If { .. } | Switch { .. } => {}
                Jump(self::Jump::Return, _) => {}
                _ => return None,
            }
            pending.extend(code.children());
        }
        Some(inputs)
    }
}
