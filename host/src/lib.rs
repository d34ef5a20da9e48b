//! Run a hotbout arena inside your own program.
//!
//! ```no_run
//! use hotbout::{Arena, Event};
//!
//! fn main() -> Result<(), hotbout::Error> {
//!     // Plugins run in copies of this program, unless `Arena::worker` names another.
//!     hotbout::serve_if_asked();
//!
//!     let arena = Arena::open("class");
//!     let running = arena.run()?;
//!     running.events().iter().find(|event| *event == Event::Idle);
//!     println!("{}", hotbout::ask(&arena, "greedy", &"tictactoe".parse().unwrap(), "XX_OO____")?);
//!     running.stop()
//! }
//! ```
//!
//! `examples/embed.rs` is a whole program.
#![forbid(unsafe_code)]

pub use hotbout_arena::{
    Arena, Error, Event, Running, Settings, Stopper,
    views::{Standings, Status},
};
use hotbout_arena::{Builds, matches};
pub use hotbout_players::worker::serve_if_asked;
pub use hotbout_referee::BuildId;
pub use hotbout_rules::GameSpec;

/// Asks an agent for one move, under the arena's limit for the game.
///
/// `agent` is a bundled name, a name in the arena, or a path. The position and the move are in the
/// game's notation. The arena need not be running.
pub fn ask(arena: &Arena, agent: &str, game: &GameSpec, position: &str) -> Result<String, Error> {
    let position = game.position(position).map_err(|error| Error::Usage(error.0))?;
    let (launcher, builds) = (arena.launcher()?, Builds::temporary(arena.folder())?);
    let agent = builds.for_game(game).resolve(agent, arena.folder(), &launcher)?;
    let (terms, seed) = (arena.read_settings()?.terms(game), hotbout_referee::seed::fresh());
    let choice = matches::choose(&agent, game, &*position, terms, seed, &launcher)?;
    choice.step.map_err(|forfeit| {
        let why = hotbout_rules::text::escape_lines(&forfeit.fault.detail);
        Error::Agent { agent: agent.given, why }
    })
}
