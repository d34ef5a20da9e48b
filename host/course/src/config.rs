//! `course.toml`.

use hotbout_games::ArenaGames;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use hotbout_files::{FileError, MAX_TEXT, TextFile, error_in_setting, parse_toml};
use hotbout_referee::Terms;
use hotbout_rules::{
    GameSpec, Limit, Rng,
    text::{Cause, quote},
};
use serde::Deserialize;

use crate::{
    Scheme, TeamSeat,
    deadline::{Deadlines, WrittenDeadline, Zone},
};

const NAME: &str = "course.toml";
const MAX_GAMES: u32 = 1000;

/// A course's settings. The file that [`Config::template`] gives describes each.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(skip)]
    pub(crate) game: GameSpec,
    /// The same as the file names it.
    #[serde(rename = "game")]
    named_game: Option<String>,
    pub(crate) deadline: Option<WrittenDeadline>,
    pub(crate) time_zone: Option<Zone>,
    pub(crate) extensions: BTreeMap<String, WrittenDeadline>,
    pub(crate) roster: Option<PathBuf>,
    pub(crate) exclude: Vec<String>,
    /// The output folder.
    pub output: PathBuf,
    /// From `clock`, `move_time` or `nodes`.
    limit: Option<Limit>,
    memory_between_moves: bool,
    pub(crate) start: Option<String>,
    seat: TeamSeat,
    pub(crate) opponents: Vec<String>,
    pub(crate) qualification_games: u32,
    pub(crate) league_games: u32,
    teacher: Option<String>,
    /// The rules of placing and grading.
    pub grading: Scheme,
    pub(crate) marks: BTreeMap<String, f64>,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            game: "ataxx".parse().expect("this game exists"),
            named_game: None,
            deadline: None,
            time_zone: None,
            extensions: BTreeMap::new(),
            roster: None,
            exclude: Vec::new(),
            output: "course".into(),
            limit: None,
            memory_between_moves: false,
            start: None,
            seat: TeamSeat::Both,
            opponents: ["random", "greedy", "level1"].map(String::from).into(),
            qualification_games: 6,
            league_games: 4,
            teacher: None,
            grading: Scheme::default(),
            marks: BTreeMap::new(),
        }
    }
}

impl Config {
    /// The file of an arena's course.
    pub fn path(arena: &Path) -> PathBuf {
        inside(arena, Path::new(NAME))
    }

    /// A file for a game in which every other setting is explained, and left at its default.
    pub fn template(game: &GameSpec) -> Result<String, Cause> {
        let config = Config { game: game.clone(), ..Config::default() };
        config.check()?;
        Ok(include_str!("course.toml")
            .replace("{{game}}", game.typed_as())
            .replace("{{start}}", &game.start(&mut Rng::new(0)).to_string())
            .replace("{{teacher}}", config.teacher().unwrap_or_default()))
    }

    /// An arena's course; the defaults if it has no file. Its paths start from the arena.
    pub fn load(arena: &Path) -> Result<Config, FileError> {
        let path = Config::path(arena);
        let mut config = match path.symlink_metadata() {
            Ok(_) => Config::parse(&TextFile::read(&path, MAX_TEXT)?, &ArenaGames::of(arena))?,
            Err(_) => Config::default(),
        };
        let usual = Some(inside(arena, Path::new("roster.csv"))).filter(|path| path.exists());
        config.roster = config.roster.map(|path| inside(arena, &path)).or(usual);
        config.output = inside(arena, &config.output);
        Ok(config)
    }

    fn parse(file: &TextFile, games: &ArenaGames) -> Result<Config, FileError> {
        let mut config: Config = parse_toml(file)?;
        if let Some(text) = &config.named_game {
            let game = games.find_playable(text);
            config.game = game.map_err(|error| error_in_setting(file, "game", error))?;
        }
        config.check().map_err(|cause| file.error(cause))?;
        Ok(config)
    }

    fn check(&self) -> Result<(), Cause> {
        if self.game.seats() != 2 {
            return Err(format!("teams meet in pairs, and {} has not two seats", self.game).into());
        }
        let counts = [
            ("qualification_games", self.qualification_games),
            ("league_games", self.league_games),
        ];
        for (key, games) in counts {
            if !(1..=MAX_GAMES).contains(&games) {
                return Err(format!("`{key}` must be from 1 to {MAX_GAMES}").into());
            }
            if self.seat == TeamSeat::Both && games % 2 == 1 {
                return Err(format!("`{key}` must be an even number, half for each seat").into());
            }
        }
        let repeats = |at: usize| self.opponents[..at].contains(&self.opponents[at]);
        if self.opponents.is_empty() || (0..self.opponents.len()).any(repeats) {
            return Err("`opponents` must name at least one agent, and none twice".into());
        }
        if let Some(start) = &self.start {
            self.game.position(start).map_err(|error| format!("`start`: {error}"))?;
        }
        for deadline in self.deadline.iter().chain(self.extensions.values()) {
            deadline.millis(self.time_zone.as_ref())?;
        }
        self.grading.check().map_err(|cause| format!("in [grading], {cause}"))?;
        let ceiling = self.grading.honor[0];
        match self.marks.iter().find(|(_, mark)| !(0.0..ceiling).contains(*mark)) {
            Some((team, _)) => {
                Err(format!("the mark of {} must be from 0 to below {ceiling}", quote(team)).into())
            }
            None => Ok(()),
        }
    }

    /// The game.
    pub fn game(&self) -> &GameSpec {
        &self.game
    }

    /// The conditions of play.
    pub fn terms(&self) -> Terms {
        let usual = Limit::Clock { base: Duration::from_secs(240), increment: Duration::ZERO };
        let terms = Terms::new(self.limit.unwrap_or(usual));
        Terms { memory_between_moves: self.memory_between_moves, ..terms }
    }

    /// The agents that a team qualifies against, and the games against each.
    pub fn qualification(&self) -> (&[String], u32) {
        (&self.opponents, self.qualification_games)
    }

    /// The first position of every game, if not the standard one.
    pub fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    /// The seat from which each team plays.
    pub fn seat(&self) -> TeamSeat {
        self.seat
    }

    pub(crate) fn deadlines(&self) -> Deadlines {
        let millis = |deadline: &WrittenDeadline| {
            deadline.millis(self.time_zone.as_ref()).expect("the settings were checked")
        };
        let extensions = self.extensions.iter().map(|(team, until)| (team.clone(), millis(until)));
        Deadlines { common: self.deadline.as_ref().map(millis), extensions: extensions.collect() }
    }

    pub(crate) fn teacher(&self) -> Option<&str> {
        let usual = if self.game.is_built_in("ataxx") { "harkonnen" } else { "alphabeta" };
        Some(self.teacher.as_deref().unwrap_or(usual)).filter(|name| !name.is_empty())
    }
}

fn inside(arena: &Path, path: &Path) -> PathBuf {
    if arena == Path::new(".") { path.into() } else { arena.join(path) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Config, String> {
        let file = TextFile { name: NAME.into(), text: text.into() };
        Config::parse(&file, &ArenaGames::of(Path::new("/nowhere")))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn the_template_shows_the_true_defaults_of_every_game() {
        for name in GameSpec::names() {
            let template = Config::template(&name.parse().unwrap()).unwrap();
            let all_on = template.replace("\n# ", "\n## ").replace("\n#", "\n");
            let usual = read(&template).unwrap();
            let shown = read(&all_on).unwrap();
            assert_eq!(Scheme { forfeit_goals: None, ..shown.grading.clone() }, usual.grading);
            assert_eq!((shown.terms(), shown.teacher()), (usual.terms(), usual.teacher()));
            assert_eq!(shown.qualification(), usual.qualification());
            assert_eq!(shown.seat, usual.seat);
            assert_eq!((shown.league_games, shown.output), (usual.league_games, usual.output));
        }
    }

    #[test]
    fn a_deadline_needs_no_quotes() {
        let bare = read("deadline = 2030-06-01T12:00:00Z").unwrap();
        assert_eq!(bare.deadline, read("deadline = '2030-06-01 13:00+01:00'").unwrap().deadline);
    }

    #[test]
    fn each_mistake_is_named() {
        for (text, cause) in [
            ("dedline = '2030-06-01'", "did you mean `deadline`?"),
            ("deadline = '2030-06-01'", "needs a `time_zone`"),
            ("time_zone = 'Lisbon'", ":1: \"Lisbon\" is no time zone"),
            ("league_games = 3", "an even number"),
            ("seat = 'frist'", "did you mean `first`?"),
            ("game = 'tsuro:seats=3'", "two seats"),
            ("[grading]\nhonor = [75, 60]", "the lowest grade and then"),
            ("[marks]\nOwl = 60", "\"Owl\" must be from 0 to below 60"),
        ] {
            assert!(read(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
