//! The walk over a parsed piece that puts our nodes in.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use rhai::{
    AST, ASTFlags, Dynamic, Engine, Expr, FlowControl, FnCallExpr, FnCallHashes, FnPtr,
    ImmutableString, Position, ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock, Token,
};

use super::Routine;
use super::chain::{self, Step};
use super::node::Node;
use super::send::{KEEPERS, Root, Send};
use crate::language::library::{divide, remainder};
use crate::language::objects::{Access, Class, Signature};
use crate::language::program::Home;
use crate::language::syntax::{NEW_OBJECT, SourceMap, THIS};

pub struct Rewriting<'a> {
    engine: &'a Engine,
    home: &'a Rc<Home>,
    classes: &'a [Rc<Class>],
    map: Rc<SourceMap>,
    attributes: Rc<[String]>,
    closures: HashMap<ImmutableString, Rc<ScriptFuncDef>>,
    /// The names that the piece uses and does not declare. `None` when it may use any.
    pub free_names: Option<BTreeSet<ImmutableString>>,
    /// Each exported variable, with the name that it goes out under.
    pub exports: Vec<(ImmutableString, ImmutableString)>,
}

impl<'a> Rewriting<'a> {
    pub fn new(
        engine: &'a Engine,
        home: &'a Rc<Home>,
        classes: &'a [Rc<Class>],
        map: Rc<SourceMap>,
        attributes: Rc<[String]>,
        parsed: &AST,
    ) -> Self {
        let functions = parsed.shared_lib().iter_script_fn_info();
        let closures =
            functions.map(|(.., function)| (function.name.clone(), function.clone())).collect();
        Self {
            engine,
            home,
            classes,
            map,
            attributes,
            closures,
            free_names: Some(BTreeSet::new()),
            exports: Vec::new(),
        }
    }

    pub fn statements(&mut self, statements: &[Stmt]) -> Expr {
        let mut block = StmtBlock::new(statements.iter().cloned(), Position::NONE, Position::NONE);
        self.block(&mut block);
        Expr::Stmt(Box::new(block))
    }

    /// The routine, and the function through which Rhai calls it.
    pub fn function(
        &mut self,
        function: &ScriptFuncDef,
        signature: Signature,
    ) -> (Rc<Routine>, ScriptFuncDef) {
        let ScriptFuncPayload::Statements(body) = &function.body;
        let routine = Rc::new(Routine {
            signature,
            body: self.statements(body.statements()),
            map: self.map.clone(),
            home: Rc::downgrade(self.home),
            attributes: self.attributes.clone(),
        });
        let body = Stmt::Expr(Box::new(Node::Body(routine.clone()).at(Position::NONE)));
        let (name, params, this_type) =
            (function.name.clone(), function.params.clone(), function.this_type.clone());
        (
            routine,
            ScriptFuncDef {
                body: ScriptFuncPayload::Statements(body.into()),
                name,
                params,
                this_type,
                access: function.access,
            },
        )
    }

    fn block(&mut self, block: &mut StmtBlock) {
        block.statements_mut().iter_mut().for_each(|statement| self.statement(statement));
    }

    fn flow(&mut self, flow: &mut FlowControl) {
        self.expression(&mut flow.expr);
        self.block(&mut flow.body);
        self.block(&mut flow.branch);
    }

    fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.flow(flow),
            Stmt::For(parts, _) => self.flow(&mut parts.2),
            Stmt::Block(block) => self.block(block),
            Stmt::Expr(value)
            | Stmt::Return(Some(value), ..)
            | Stmt::BreakLoop(Some(value), ..) => self.expression(value),
            Stmt::Var(variable, flags, _) => {
                self.expression(&mut variable.1);
                if flags.contains(ASTFlags::EXPORTED) {
                    self.exports.push((variable.0.name.clone(), variable.0.name.clone()));
                }
            }
            Stmt::Export(names, _) => {
                let (name, alias) = (&names.0.name, &names.1.name);
                self.exports
                    .push((name.clone(), if alias.is_empty() { name } else { alias }.clone()));
                self.mention(name);
            }
            Stmt::Assignment(assignment) => {
                let (operator, sides) = &mut **assignment;
                let token = operator.get_op_assignment_info().map(|info| info.2);
                self.assignment(&mut sides.lhs, token, &mut sides.rhs, operator.position());
            }
            Stmt::Switch(switch, _) => {
                let (subject, cases) = &mut **switch;
                for case in &mut cases.expressions {
                    self.expression(&mut case.lhs);
                    self.expression(&mut case.rhs);
                }
                self.wrap(subject, Node::Whole);
            }
            Stmt::TryCatch(flow, position) => {
                let body = Node::Try(self.statements(flow.body.statements()), self.map.clone());
                flow.body = Stmt::Expr(Box::new(body.at(*position))).into();
                self.block(&mut flow.branch);
            }
            Stmt::Import(import, _) => {
                let folder = self.map.source.folder.clone();
                self.wrap(&mut import.0, |path| Node::Path(path, folder));
            }
            _ => {}
        }
    }

    fn assignment(
        &mut self,
        target: &mut Expr,
        operator: Option<&Token>,
        value: &mut Expr,
        position: Position,
    ) {
        let (root, path) = self.root_and_steps(target.take());
        let access = match operator {
            _ if !path.is_empty() => Access::Change,
            Some(_) => Access::Update,
            None => Access::Assign,
        };
        *target = chain::join(root.into_expression(access), path);
        self.expression(value);
        *value = match operator {
            Some(Token::DivideAssign | Token::ModuloAssign) => {
                Node::Divisor(value.take()).at(position)
            }
            Some(Token::PowerOfAssign) => Node::Exponent(value.take()).at(position),
            None if access == Access::Change => Node::Nested(value.take()).at(position),
            _ => value.take(),
        };
    }

    fn expression(&mut self, expression: &mut Expr) {
        let position = expression.position();
        match expression {
            Expr::Variable(variable, ..) if variable.0.is_none() => self.mention(&variable.1),
            Expr::Stmt(block) => self.block(block),
            Expr::InterpolatedString(parts, _) => self.each(parts.iter_mut()),
            Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => {
                self.each(parts.iter_mut())
            }
            Expr::Array(items, _) if items.iter().all(is_scalar) => {}
            Expr::Array(items, _) => {
                self.each(items.iter_mut());
                *expression = Node::Nested(expression.take()).at(position);
            }
            Expr::Map(map, _) => {
                self.each(map.0.iter_mut().map(|(_, value)| value));
                *expression = Node::Nested(expression.take()).at(position);
            }
            Expr::DynamicConstant(value, _) => {
                if let Some(closure) = self.closure(value) {
                    **value = closure;
                }
            }
            Expr::Dot(..) | Expr::Index(..) => *expression = self.chain(expression.take()),
            Expr::FnCall(call, _) => {
                if let Some(replacement) = self.call(call, position) {
                    *expression = replacement;
                }
            }
            _ => {}
        }
    }

    fn each<'e>(&mut self, expressions: impl Iterator<Item = &'e mut Expr>) {
        expressions.for_each(|expression| self.expression(expression));
    }

    fn wrap(&mut self, expression: &mut Expr, node: impl FnOnce(Expr) -> Node) {
        let position = expression.start_position();
        self.expression(expression);
        *expression = node(expression.take()).at(position);
    }

    fn mention(&mut self, name: &ImmutableString) {
        if let Some(names) = &mut self.free_names {
            names.insert(name.clone());
        }
    }

    fn call(&mut self, call: &mut FnCallExpr, position: Position) -> Option<Expr> {
        if call.capture_parent_scope || call.name == "is_def_var" {
            self.free_names = None;
        }
        if call.name == "contains"
            && call.args.len() == 2
            && !call.is_qualified()
            && is_from_this(&call.args[0])
            && self.map.place(position).text().ends_with("in")
        {
            // As a function's argument, the attribute's whole list or map would be copied.
            let (root, mut steps) = chain::split(call.args.remove(0));
            let hashes = FnCallHashes::from_native_only(call.hashes.native());
            let part = Expr::MethodCall(
                Box::new(FnCallExpr { hashes, op_token: None, ..call.clone() }),
                position,
            );
            steps.push(Step { part, indexed: false, optional: false, position });
            return Some(self.chain(chain::join(root, steps)));
        }
        self.each(call.args.iter_mut());
        match (&call.op_token, &mut call.args[..]) {
            (Some(Token::Divide), [left, right]) => {
                Some(Node::Divide(divide, left.take(), right.take()).at(position))
            }
            (Some(Token::Modulo), [left, right]) => {
                Some(Node::Divide(remainder, left.take(), right.take()).at(position))
            }
            (Some(test @ (Token::EqualsTo | Token::NotEqualsTo)), [value, Expr::Unit(_)]) => {
                Some(Node::IsNothing(value.take(), *test == Token::EqualsTo).at(position))
            }
            (Some(Token::PowerOf), [_, right]) => {
                *right = Node::Exponent(right.take()).at(position);
                None
            }
            (None, [_, .., kept]) if KEEPERS.contains(&call.name.as_str()) => {
                *kept = Node::Nested(kept.take()).at(position);
                None
            }
            (None, [Expr::StringConstant(name, _), object]) if call.name == NEW_OBJECT => {
                Some(Node::Name(name.to_string(), object.take()).at(position))
            }
            (None, [Expr::IntegerConstant(index, _)]) if call.name == NEW_OBJECT => Some(
                Node::New(self.classes.get(usize::try_from(*index).ok()?)?.clone()).at(position),
            ),
            _ => None,
        }
    }

    /// Each method call in a chain becomes a `Send`, whose answer is the root of the rest.
    fn chain(&mut self, chain: Expr) -> Expr {
        let (mut root, steps) = self.root_and_steps(chain);
        let mut path = Vec::new();
        for mut step in steps {
            if let Expr::MethodCall(..) = step.part
                && let Expr::MethodCall(call, position) = step.part.take()
            {
                let send = Send::new(root, std::mem::take(&mut path), call, &step, position);
                root = Root::Value(Node::Send(Box::new(send)).at(position));
            } else {
                path.push(step);
            }
        }
        match root {
            Root::Attribute(name, position) if path.is_empty() => {
                Node::Attribute(name).at(position)
            }
            root => chain::join(root.into_expression(Access::Read), path),
        }
    }

    fn root_and_steps(&mut self, chain: Expr) -> (Root, Vec<Step>) {
        let from_this = is_from_this(&chain);
        let (mut root, mut steps) = chain::split(chain);
        self.expression(&mut root);
        for step in &mut steps {
            match &mut step.part {
                literal if is_scalar(literal) => {}
                index if step.indexed => self.wrap(index, Node::Whole),
                Expr::MethodCall(call, _) => self.each(call.args.iter_mut()),
                _ => {}
            }
        }
        if from_this
            && let Some(Expr::Property(property, position)) = steps.first().map(|step| &step.part)
        {
            let attribute = Root::Attribute(property.2.clone(), *position);
            return (attribute, steps.split_off(1));
        }
        let root = match &root {
            Expr::Variable(variable, ..) if variable.2.is_empty() => {
                Root::Variable(variable.1.clone(), root)
            }
            Expr::ThisPtr(_) => Root::This(root),
            _ => Root::Value(root),
        };
        (root, steps)
    }

    /// A closure that carries its own rewritten code and nothing else. Left to Rhai, it would
    /// carry every function of the moment, and go on calling them after they are redefined.
    fn closure(&mut self, value: &Dynamic) -> Option<Dynamic> {
        let parsed = self.closures.get(value.read_lock::<FnPtr>()?.fn_name())?.clone();
        let (_, function) = self.function(&parsed, Signature::parse("", ""));
        let mut module = rhai::Module::new();
        module.set_script_fn(function);
        let mut global = self.engine.new_global_runtime_state();
        global.lib.push(module.into());
        Expr::DynamicConstant(Box::new(value.clone()), Position::NONE)
            .get_literal_value(Some(&global))
    }
}

fn is_from_this(chain: &Expr) -> bool {
    matches!(chain, Expr::Dot(link, ..) if matches!(&link.lhs, Expr::Variable(root, ..) if root.1 == THIS))
}

/// A literal that means the same here as in Rhai, wherever it is.
fn is_scalar(expression: &Expr) -> bool {
    matches!(expression, Expr::IntegerConstant(..) | Expr::StringConstant(..))
}
