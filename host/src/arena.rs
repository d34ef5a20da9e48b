//! The arena that an embedding program opens.

use std::path::{Path, PathBuf};

use hotbout_arena::{ArenaStore, Error, Running};
use hotbout_referee::seed;
use hotbout_rules::{GameSpec, text::escape_lines};
use hotbout_runner::single_move;

use crate::bundled::{BUNDLED, JUDGES};

/// A folder with `watch/`, an optional `hotbout.toml`, and all that has been played there.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// // Plugins are hosted by an installed `hotbout`, and not by copies of this program.
/// let arena = hotbout::Arena::open(folder.path()).worker("/usr/local/bin/hotbout");
/// assert!(hotbout::Standings::read(&arena.store()?)?.tables.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena(hotbout_arena::Arena);

impl Arena {
    /// The arena in a folder. Nothing is read or written yet.
    pub fn open(folder: impl AsRef<Path>) -> Arena {
        Arena(hotbout_arena::Arena::new(folder, &BUNDLED, &JUDGES))
    }

    /// Sets the program that hosts plugins. The default is this program, whose `main` must then
    /// start with [`serve_if_asked`](crate::serve_if_asked).
    pub fn worker(self, program: impl Into<PathBuf>) -> Arena {
        Arena(self.0.worker(program))
    }

    /// Takes the arena, which fails if it is already running, and starts it on its own threads.
    pub fn run(&self) -> Result<Running, Error> {
        self.0.run()
    }

    /// A connection for [`Standings::read`](crate::Standings::read), which works while the arena runs.
    pub fn store(&self) -> Result<ArenaStore, Error> {
        Ok(self.0.store()?)
    }
}

/// Asks an agent for one move, under the arena's limit for the game.
///
/// `agent` is a bundled name, a name in the arena, or a path. The position and the move are in the
/// game's notation. The arena need not be running.
///
/// ```standalone_crate
/// hotbout::serve_if_asked();
/// # let folder = tempfile::tempdir()?;
/// let arena = hotbout::Arena::open(folder.path());
/// assert_eq!(hotbout::ask(&arena, "greedy", &"tictactoe".parse()?, "XX_OO____")?, "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn ask(arena: &Arena, agent: &str, game: &GameSpec, position: &str) -> Result<String, Error> {
    let Arena(arena) = arena;
    let position = game.position(position).map_err(|error| Error::Usage(error.0))?;
    let launcher = arena.launcher()?;
    let builds = arena.builds().with_temporary()?.for_games(std::slice::from_ref(game));
    let agent = arena.find_agent(agent, &builds, &launcher)?;
    let terms = arena.read_settings()?.terms(game);
    let choice = single_move::choose(&agent, game, &*position, terms, seed::fresh(), &launcher)?;
    choice.step.map_err(|forfeit| Error::Agent {
        agent: agent.given,
        why: escape_lines(&forfeit.fault.detail),
    })
}
