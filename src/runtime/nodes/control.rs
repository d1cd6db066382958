//! Blocks and decisions.

use super::{AnyExec, AnyTest, Exec, Exit};
use crate::runtime::machine::{Frame, Machine};
use crate::tree::Site;

pub struct StatementNode {
    pub node: AnyExec,
    /// The steps that it costs, apart from its blocks and calls.
    pub weight: u32,
    pub site: Site,
}

pub struct BlockNode(pub Box<[StatementNode]>);

#[inline(always)]
pub fn run_all(
    statements: &[StatementNode],
    machine: &mut Machine,
    frame: &mut Frame,
) -> Result<(), Exit> {
    let mut statements = statements.iter();
    loop {
        // This is unrolled: a processor predicts a call best where it has a place of its own.
        for _ in 0..4 {
            let Some(statement) = statements.next() else { return Ok(()) };
            machine.step(statement.weight, &statement.site)?;
            statement.node.exec(machine, frame)?;
        }
    }
}

/// A block that is the last thing its node runs. Most have one statement, which is then reached by
/// a plain jump, and the node needs no stack frame of its own.
#[repr(u8)]
pub enum Body {
    Empty,
    One(StatementNode),
    Many(BlockNode),
}

impl From<BlockNode> for Body {
    fn from(BlockNode(statements): BlockNode) -> Self {
        match <[StatementNode; 1]>::try_from(statements.into_vec()) {
            Ok([only]) => Self::One(only),
            Err(none) if none.is_empty() => Self::Empty,
            Err(several) => Self::Many(BlockNode(several.into())),
        }
    }
}

impl Body {
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        match self {
            Self::Empty => Ok(()),
            Self::One(only) if machine.try_step(only.weight) => only.node.exec(machine, frame),
            Self::One(only) => run_apart(std::slice::from_ref(only), machine, frame),
            Self::Many(block) => run_apart(&block.0, machine, frame),
        }
    }
}

#[inline(never)]
fn run_apart(
    statements: &[StatementNode],
    machine: &mut Machine,
    frame: &mut Frame,
) -> Result<(), Exit> {
    run_all(statements, machine, frame)
}

/// `interrompa` and `retorne`, the latter after storing its value.
pub struct Leave {
    pub store: Option<AnyExec>,
    pub exit: Exit,
}

impl Exec for Leave {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        if let Some(store) = &self.store {
            store.exec(machine, frame)?;
        }
        Err(self.exit)
    }
}

pub struct If {
    pub condition: AnyTest,
    pub then: Body,
    /// A `senão se` is a decision inside this.
    pub otherwise: Body,
}

impl Exec for If {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        let holds = self.condition.test(machine, frame)?;
        self.branch(holds, machine, frame)
    }
}

impl If {
    #[inline(always)]
    pub fn branch(
        &self,
        holds: bool,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Exit> {
        if holds { self.then.run(machine, frame) } else { self.otherwise.run(machine, frame) }
    }
}

/// The later branches of a long decision. They are a list, so that they need no deep stack.
pub struct Chain {
    pub branches: Box<[(AnyTest, Body)]>,
    pub otherwise: Body,
}

impl Exec for Chain {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        for (condition, block) in &self.branches {
            if condition.test(machine, frame)? {
                return block.run(machine, frame);
            }
        }
        self.otherwise.run(machine, frame)
    }
}
