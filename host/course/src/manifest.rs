//! All that decides a course's games and grades. With the logs, it is enough for an appeal.

use hotbout_referee::{BuildId, Terms};
use hotbout_rules::GameSpec;
use serde::{Deserialize, Serialize};

use crate::{Scheme, sheets::Roster};

/// The name of the manifest in the output folder.
pub(crate) const FILE: &str = "manifest.json";

/// The frozen course. It is stored, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The release of hotbout that played it.
    pub hotbout: String,
    /// The game and its options.
    pub game: GameSpec,
    /// The revision of the game's rules.
    pub revision: u32,
    /// The conditions of play.
    pub terms: Terms,
    /// The first position of every game, if not the standard one.
    pub start: Option<String>,
    /// The source of every game's seed.
    pub seed: u64,
    /// Whether some team could still send a build when the course was frozen.
    pub provisional: bool,
    /// The opponents in qualification.
    pub opponents: Vec<Player>,
    /// The games against each of them.
    pub qualification_games: u32,
    /// The teacher's agent.
    pub teacher: Option<Player>,
    /// The games of each pair in a league.
    pub league_games: u32,
    /// The rules of placing and grading.
    pub grading: Scheme,
    /// Every team, by name.
    pub teams: Vec<Team>,
    /// The students.
    pub roster: Roster,
}

/// A build under a name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Player {
    /// The name.
    pub name: String,
    /// The build.
    pub build: BuildId,
}

/// What a team handed in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Team {
    /// Its agent's name.
    pub name: String,
    /// Its frozen build, if it has a valid one.
    pub build: Option<BuildId>,
    /// When that build arrived.
    pub arrived: Option<String>,
    /// Its deadline.
    pub deadline: String,
    /// Why its newest file was refused.
    pub rejected: Option<String>,
    /// The other teams that handed in the same build.
    pub identical_to: Vec<String>,
    /// What else a teacher should know.
    pub notes: Vec<String>,
    /// The teacher's mark, which counts if the team does not qualify.
    pub mark: Option<f64>,
}

impl Team {
    /// The team as a player, if it has a valid build.
    pub fn player(&self) -> Option<Player> {
        self.build.map(|build| Player { name: self.name.clone(), build })
    }
}
