//! All that decides a course's games and grades. With the logs, it is enough for an appeal.

use std::path::Path;

use hotbout_files::{FileError, TextFile};
use hotbout_referee::{BuildId, Terms};
use hotbout_rules::{GameSpec, text::Cause};
use serde::{Deserialize, Serialize};

use crate::{Scheme, TeamSeat, sheets::Roster};

/// The name of the manifest in the output folder.
pub(crate) const FILE: &str = "manifest.json";
/// The format that this release writes.
pub(crate) const FORMAT: u32 = 2;
/// The most bytes in a manifest. The JSON reader stops at 128 levels of nesting.
const MAX_MANIFEST: u64 = 100_000_000;

/// The frozen course. It is stored, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The version of the output folder's layout.
    #[serde(default = "first_format")]
    pub format: u32,
    /// The release of hotbout that played it.
    pub hotbout: String,
    /// The game and its options.
    #[serde(with = "hotbout_games::with_build")]
    pub game: GameSpec,
    /// The revision of the game's rules.
    pub revision: u32,
    /// The conditions of play.
    pub terms: Terms,
    /// The first position of every game, if not the standard one.
    pub start: Option<String>,
    /// The seat from which each team plays.
    #[serde(default)]
    pub seat: TeamSeat,
    /// The source of every game's seed.
    pub seed: u64,
    #[serde(default)]
    pub(crate) seeding: Seeding,
    /// Whether some team could still send a build when the course was frozen.
    pub provisional: bool,
    /// The opponents in qualification.
    pub opponents: Vec<NamedBuild>,
    /// The games against each of them.
    pub qualification_games: u32,
    /// The teacher's agent.
    pub teacher: Option<NamedBuild>,
    /// The games of each pair in a league.
    pub league_games: u32,
    /// The rules of placing and grading.
    pub grading: Scheme,
    /// Every team, by name.
    pub teams: Vec<Team>,
    /// The students.
    pub roster: Roster,
    /// The agents that are no team, by name.
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
}

fn first_format() -> u32 {
    1
}

impl Manifest {
    /// The manifest in an output folder. It is a file like any other, and may have been edited.
    pub(crate) fn read(output: &Path) -> Result<Manifest, FileError> {
        // The folder keeps the rules of a dropped game.
        hotbout_games::ArenaGames::of(output);
        let file = TextFile::read(&output.join(FILE), MAX_MANIFEST)?;
        let manifest: Manifest =
            serde_json::from_str(&file.text).map_err(|error| file.error_at(error.line(), error))?;
        manifest.check().map_err(|cause| file.error(cause))?;
        Ok(manifest)
    }

    fn check(&self) -> Result<(), Cause> {
        let Manifest { game, hotbout, roster, .. } = self;
        if self.format > FORMAT {
            return Err(format!("a later release wrote it: use hotbout {hotbout}").into());
        }
        if self.revision != game.revision() {
            return Err(
                format!("the rules of {game} have changed since: use hotbout {hotbout}").into()
            );
        }
        let players = (self.teams.len() + self.opponents.len()) as f64;
        let games = f64::from(self.qualification_games.max(self.league_games));
        if game.seats() != 2 || players * players * games > 2e7 {
            return Err("it describes no course that hotbout plays".into());
        }
        if roster.students.iter().any(|student| student.cells.len() != roster.columns.len()) {
            return Err("a student does not fit the roster's columns".into());
        }
        self.grading.check()
    }
}

/// What a game's seed depends on, besides the course's seed and the round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Seeding {
    /// The names of both players, as in format 1.
    #[default]
    ByPair,
    /// No team's name, so every team meets the same seeds.
    Common,
}

/// An agent in the arena that does not play and gets no grade.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its name.
    pub name: String,
    /// The reason.
    pub why: String,
}

/// A build under a name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NamedBuild {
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
    /// Why its last on-time file was refused, if it was.
    #[serde(default)]
    pub rejected_on_time: Option<String>,
    /// The other teams that handed in the same build.
    pub identical_to: Vec<String>,
    /// What else a teacher should know.
    pub notes: Vec<String>,
    /// The teacher's mark, which counts if the team does not qualify.
    pub mark: Option<f64>,
}

impl Team {
    /// The team as a player, if it has a valid build.
    pub fn player(&self) -> Option<NamedBuild> {
        self.build.map(|build| NamedBuild { name: self.name.clone(), build })
    }
}
