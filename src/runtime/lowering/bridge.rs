//! The two crossings between Rhai's tree and our nodes.

use std::any::TypeId;
use std::rc::Rc;

use rhai::packages::{BasicIteratorPackage, Package};
use rhai::{
    CustomExpr, Dynamic, Engine, Expr, Expression, Ident, Module, Position, Stmt, StmtBlock,
};

use crate::host::limits;
use crate::runtime::heap::{KeptFrame, Node};
use crate::runtime::items::Items;
use crate::runtime::world::World;

/// The name of our custom syntax. No token looks like it, so it cannot be typed.
const KEY: &str = "$";

thread_local! {
    /// What Rhai's `for` knows how to go through.
    static ITERATORS: Rc<Module> = {
        let mut module = Module::new();
        BasicIteratorPackage::init(&mut module);
        module.set_iter(TypeId::of::<Items>(), |items| Box::new(items.cast::<Items>()));
        module.into()
    };
}

/// Has an engine run our nodes.
pub fn register_nodes(engine: &mut Engine, world: Rc<World>) {
    engine.register_global_module(ITERATORS.with(Rc::clone));
    engine.register_custom_syntax_with_state_raw(
        KEY,
        |_, _, _| Ok(None),
        false,
        move |context, _, state| {
            // Every turn of every loop comes through here.
            limits::spend(2)?;
            let kept = world.frame.take();
            let answer = match state.read_lock::<Rc<Node>>() {
                Some(node) => node.run(context, &kept.frame()),
                None => Ok(Dynamic::UNIT),
            };
            world.frame.set(kept);
            answer
        },
    );
}

/// A node of ours, as an expression of Rhai's.
pub fn expression(node: Node) -> Expr {
    let custom = CustomExpr {
        inputs: Default::default(),
        tokens: [KEY.into()].into_iter().collect(),
        state: Dynamic::from(Rc::new(node)),
        scope_may_be_changed: false,
        self_terminated: false,
    };
    Expr::Custom(Box::new(custom), Position::NONE)
}

pub fn statement(node: Node) -> Stmt {
    Stmt::Expr(Box::new(expression(node)))
}

pub fn block_of(node: Node) -> StmtBlock {
    statement(node).into()
}

pub fn variable(name: &str) -> Ident {
    Ident { name: name.into(), pos: Position::NONE }
}

/// A statement of Rhai's, as a node of ours. Rhai knows nothing of frames, so the world holds this
/// one for the nodes inside it.
pub fn node(world: &Rc<World>, statement: Stmt) -> Node {
    let (world, code) = (world.clone(), Expr::Stmt(Box::new(statement.into())));
    Node::new(move |context, frame| {
        let outer = world.frame.replace(KeptFrame::of(frame));
        let answer = context.eval_expression_tree(&Expression::from(&code));
        world.frame.set(outer);
        answer
    })
}
