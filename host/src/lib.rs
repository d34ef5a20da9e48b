//! Run a hotbout arena inside your own program.
//!
//! ```standalone_crate
//! use hotbout::{Arena, Event, Standings};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     // Plugins run in copies of this program, unless `Arena::worker` names another.
//!     hotbout::serve_if_asked();
//!
//!     let folder = tempfile::tempdir()?;
//!     std::fs::write(folder.path().join("hotbout.toml"), "games = ['nim']\ngames_per_pair = 2")?;
//!     let arena = Arena::open(folder.path());
//!     let running = arena.run()?;
//!     running.events().iter().find(|event| *event == Event::Idle);
//!     running.stop()?;
//!
//!     let standings = Standings::read(&arena.store()?)?;
//!     assert_eq!(standings.tables[0].rows.len(), 3);
//!     Ok(())
//! }
//! ```
//!
//! `examples/embed.rs` is a whole program.
#![forbid(unsafe_code)]

mod arena;
#[doc(hidden)]
pub mod bundled;

use std::path::Path;

pub use arena::{Arena, ask};
/// Why an arena or an agent cannot do as asked.
///
/// ```
/// let nim = "nim".parse()?;
/// let error = hotbout::ask(&hotbout::Arena::open("."), "random", &nim, "no pile").unwrap_err();
/// assert!(matches!(error, hotbout::Error::Usage(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use hotbout_arena::Error;
/// ```
/// let event = hotbout::Event::Retired { agent: "ana".into() };
/// assert_eq!(serde_json::to_string(&event)?, r#"{"event":"retired","agent":"ana"}"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
pub use hotbout_arena::Event;
/// The [crate's example](crate) runs an arena, follows its events and stops it.
pub use hotbout_arena::Running;
/// ```
/// # let folder = tempfile::tempdir()?;
/// let arena = hotbout::Arena::open(folder.path());
/// let standings = hotbout::Standings::read(&arena.store()?)?;
/// assert!(standings.to_string().starts_with("No standings yet"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use hotbout_arena::views::Standings;
pub use hotbout_rules::{GameSpec, Rng};
pub use hotbout_search::csp;

/// If this process was started to host a plugin, does that and exits. Call it first in `main`.
///
/// ```
/// hotbout::serve_if_asked();
/// println!("this is no plugin's host, so it goes on");
/// ```
pub fn serve_if_asked() {
    hotbout_players::worker::serve_if_asked(&bundled::BUNDLED);
}

/// Reads a file of Sudoku puzzles, each as a model for [`csp::Solver`].
///
/// ```
/// # let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(file.path(), format!("123456789{}", ".".repeat(72)))?;
/// let models = hotbout::read_sudokus(file.path())?;
/// assert!(hotbout::csp::Solver::default().solve(&models[0]).work.nodes > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_sudokus(path: &Path) -> Result<Vec<csp::Model>, Error> {
    let file = hotbout_files::TextFile::read(path, hotbout_puzzles::MAX_FILE)?;
    let puzzles = hotbout_puzzles::sudoku::read(&file)?;
    Ok(puzzles.iter().map(|listed| listed.puzzle.model()).collect())
}
