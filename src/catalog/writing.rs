//! How a message writes a file.

use crate::host::limits;
use crate::runtime::World;
use crate::text::Problem;

/// If Ctrl-C stopped the writing, it stops the program too, and no `catch` gets it.
pub fn write_file(
    world: &World,
    write: impl FnOnce() -> anyhow::Result<()>,
) -> Result<(), Problem> {
    world.writing.get().run(write).map_err(|problem| limits::spend(0).err().unwrap_or(problem))
}
