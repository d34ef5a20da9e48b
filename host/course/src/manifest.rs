//! All that decides a course's games and grades. With the logs, it is enough for an appeal.

use std::{collections::BTreeMap, fs, path::Path};

use hotbout_files::{FileError, TextFile};
use hotbout_formats::book;
use hotbout_referee::{BuildId, Terms};
use hotbout_rules::{GameSpec, text::Cause};
use serde::{Deserialize, Serialize};

use crate::{
    Config, GradeBasis, Scheme, TeamSeat, pairing::LeagueFormat, sheets::Roster, staff::Staff,
};

/// The name of the manifest in the output folder.
pub(crate) const FILE: &str = "manifest.json";
/// The format that this release writes.
pub(crate) const FORMAT: u32 = 2;
/// The most bytes in a manifest. The JSON reader stops at 128 levels of nesting.
const MAX_MANIFEST: u64 = 100_000_000;
/// The most games in one stage.
const MAX_STAGE: f64 = 1e7;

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
    /// The openings that games start from.
    #[serde(default)]
    pub(crate) book: Option<CourseBook>,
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
    #[serde(default)]
    pub(crate) league_format: LeagueFormat,
    /// The meetings of each member in a league that is not all against all.
    #[serde(default)]
    pub(crate) league_rounds: u32,
    /// Who takes the seats that a small league cannot fill.
    #[serde(default)]
    pub(crate) filler: Option<NamedBuild>,
    #[serde(default)]
    pub(crate) ladder: Vec<Rung>,
    /// The games against each rung.
    #[serde(default)]
    pub(crate) ladder_games: u32,
    /// Whether the grade sheet says what one game would have changed.
    #[serde(default)]
    pub(crate) one_game_away: bool,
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
    /// The rules of a course that has no teams yet.
    pub(crate) fn without_teams(
        config: &Config,
        staff: Staff,
        seed: u64,
    ) -> Result<Manifest, FileError> {
        let game = &config.game;
        Ok(Manifest {
            format: FORMAT,
            hotbout: env!("CARGO_PKG_VERSION").into(),
            game: game.clone(),
            revision: game.revision(),
            terms: config.terms(),
            start: config.start.clone(),
            book: CourseBook::read(config, seed)?,
            seat: config.seat(),
            seed,
            seeding: Seeding::Common,
            provisional: false,
            opponents: staff.opponents,
            qualification_games: config.qualification().1,
            teacher: staff.teacher,
            league_games: config.league_games(),
            league_format: config.league_format(),
            league_rounds: config.league_rounds(),
            filler: staff.filler,
            ladder: staff.ladder,
            ladder_games: config.ladder_games(),
            one_game_away: true,
            grading: config.grading.clone(),
            teams: Vec::new(),
            roster: Roster::default(),
            left_out: Vec::new(),
        })
    }

    /// The team of exactly this name.
    pub(crate) fn team(&self, name: &str) -> Option<&Team> {
        self.teams.iter().find(|team| team.name == name)
    }

    /// The members of a Swiss league meet unlike opponents, so their wins do not compare.
    pub(crate) fn is_ranked_by_rating(&self) -> bool {
        self.grading.by == Some(GradeBasis::Rating) || self.league_format == LeagueFormat::Swiss
    }

    /// The manifest in an output folder. It is a file like any other, and may have been edited.
    pub(crate) fn read(output: &Path) -> Result<Manifest, FileError> {
        Manifest::read_file(output, &output.join(FILE))
    }

    /// The same for another manifest of that folder.
    pub(crate) fn read_file(output: &Path, path: &Path) -> Result<Manifest, FileError> {
        // The folder keeps the rules of a dropped game.
        hotbout_games::ArenaGames::of(output);
        let file = TextFile::read(path, MAX_MANIFEST)?;
        let manifest: Manifest =
            serde_json::from_str(&file.text).map_err(|error| file.error_at(error.line(), error))?;
        manifest.check().map_err(|cause| file.error(cause))?;
        Ok(manifest)
    }

    pub(crate) fn check(&self) -> Result<(), Cause> {
        let Manifest { game, hotbout, roster, .. } = self;
        if self.format > FORMAT {
            return Err(format!("a later release wrote it: use hotbout {hotbout}").into());
        }
        if self.revision != game.revision() {
            return Err(
                format!("the rules of {game} have changed since: use hotbout {hotbout}").into()
            );
        }
        let games = f64::from(self.qualification_games.max(self.ladder_games));
        let series = (self.teams.len() + 1) * (self.opponents.len() + self.ladder.len());
        let lacks_filler = game.seats() > 2 && self.grading.has_leagues() && self.filler.is_none();
        let lacks_seat = self.seat.fixed().is_some_and(|seat| seat >= game.seats());
        let lacks_opening = self.book.as_ref().is_some_and(|book| book.openings.is_empty());
        let is_crowded_swiss = self.league_format == LeagueFormat::Swiss && game.seats() != 2;
        if series as f64 * games > MAX_STAGE
            || lacks_filler
            || lacks_seat
            || lacks_opening
            || is_crowded_swiss
        {
            return Err("it describes no course that hotbout plays".into());
        }
        let league_games = self.league_length(self.league_format, self.teams.len() + 1);
        if self.grading.has_leagues() && league_games > MAX_STAGE {
            return Err(format!(
                "a league could have {league_games} games, and the limit is {MAX_STAGE}: set \
                 league = \"sampled\""
            )
            .into());
        }
        if roster.students.iter().any(|student| student.cells.len() != roster.columns.len()) {
            return Err("a student does not fit the roster's columns".into());
        }
        self.grading.check()
    }
}

/// The part of a book that a course plays. Every lineup meets the same openings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CourseBook {
    /// The start of the hash of the whole file.
    pub hash: String,
    /// One for each deal.
    pub openings: Vec<String>,
}

impl CourseBook {
    fn read(config: &Config, seed: u64) -> Result<Option<CourseBook>, FileError> {
        let Some(path) = &config.book else { return Ok(None) };
        let book = book::read(path, &config.game)?.shuffled();
        let bytes = fs::read(path).map_err(|error| FileError {
            name: path.display().to_string(),
            line: None,
            cause: format!("cannot be read: {error}"),
        })?;
        let league = config.league_games() * config.league_rounds();
        let deals = league.max(config.qualification().1).max(config.ladder_games());
        let openings = (0..deals).filter_map(|deal| book.get(seed, deal)).collect();
        Ok(Some(CourseBook { hash: blake3::hash(&bytes).to_hex()[..16].into(), openings }))
    }
}

/// One of the ladder's agents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rung {
    /// A secret one has a number for its name.
    pub player: NamedBuild,
    /// What beating it earns.
    pub points: f64,
    pub secret: bool,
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
    /// The teacher's mark for each other part of its grade.
    #[serde(default)]
    pub parts: BTreeMap<String, f64>,
    /// By how many days, whole or begun, its build was late.
    #[serde(default)]
    pub days_late: u32,
    /// Whether the teacher chose its build.
    #[serde(default)]
    pub pinned: bool,
    /// The agent that it comes from, if it stands for a student with a deadline of her own.
    #[serde(default)]
    pub split_from: Option<String>,
}

impl Team {
    /// The team as a player, if it has a valid build.
    pub fn player(&self) -> Option<NamedBuild> {
        self.build.map(|build| NamedBuild { name: self.name.clone(), build })
    }
}
