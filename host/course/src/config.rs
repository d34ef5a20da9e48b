//! `course.toml`.

mod checks;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use hotbout_files::{FileError, MAX_TEXT, TextFile, error_in_setting, parse_toml};
use hotbout_games::ArenaGames;
use hotbout_referee::Terms;
use hotbout_rules::{GameSpec, Limit, Rng, text::Cause};
use serde::Deserialize;

use crate::{
    Scheme, TeamSeat,
    deadline::{Deadlines, WrittenDeadline, Zone},
    pairing::LeagueFormat,
};

const NAME: &str = "course.toml";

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
    pub(crate) book: Option<PathBuf>,
    qualification_games: Option<u32>,
    league_games: Option<u32>,
    league: Option<LeagueFormat>,
    league_rounds: Option<u32>,
    pub(crate) ladder: Vec<RungSetting>,
    ladder_games: Option<u32>,
    teacher: Option<String>,
    /// The rules of placing and grading.
    pub grading: Scheme,
    pub(crate) marks: BTreeMap<String, f64>,
    /// For each part that is marked by hand, each team's mark.
    pub(crate) parts: BTreeMap<String, BTreeMap<String, f64>>,
    /// The start of the hash of each team's build, where the teacher chooses it.
    pub(crate) pins: BTreeMap<String, String>,
    pub(crate) students: BTreeMap<String, Exception>,
}

/// One agent of the ladder.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RungSetting {
    pub agent: String,
    pub points: f64,
    #[serde(default)]
    pub secret: bool,
}

/// What one student gets in place of what her team does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exception {
    pub mark: Option<f64>,
    pub deadline: Option<WrittenDeadline>,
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
            book: None,
            qualification_games: None,
            league_games: None,
            league: None,
            league_rounds: None,
            ladder: Vec::new(),
            ladder_games: None,
            teacher: None,
            grading: Scheme::default(),
            marks: BTreeMap::new(),
            parts: BTreeMap::new(),
            pins: BTreeMap::new(),
            students: BTreeMap::new(),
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
            .replace("{{series_games}}", &config.ladder_games().to_string())
            .replace("{{league_games}}", &config.league_games().to_string())
            .replace("{{league}}", if game.seats() > 2 { "sampled" } else { "all" })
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
        config.book = config.book.map(|path| inside(arena, &path));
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
        (&self.opponents, self.qualification_games.unwrap_or(self.whole_rotations(6)))
    }

    pub(crate) fn league_games(&self) -> u32 {
        self.league_games.unwrap_or(self.whole_rotations(4))
    }

    pub(crate) fn ladder_games(&self) -> u32 {
        self.ladder_games.unwrap_or(self.whole_rotations(6))
    }

    /// At least this many games, and as many from each seat.
    fn whole_rotations(&self, games: u32) -> u32 {
        games.next_multiple_of(self.game.seats() as u32)
    }

    /// With more than two seats there are soon too many lineups for all to meet.
    pub(crate) fn league_format(&self) -> LeagueFormat {
        let is_crowded = self.game.seats() > 2 && self.seat == TeamSeat::Both;
        self.league.unwrap_or(if is_crowded { LeagueFormat::Sampled } else { LeagueFormat::All })
    }

    pub(crate) fn league_rounds(&self) -> u32 {
        self.league_rounds.unwrap_or(12)
    }

    /// The first position of every game, if not the standard one.
    pub fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    /// The seat from which each team plays.
    pub fn seat(&self) -> TeamSeat {
        self.seat
    }

    /// The last millisecond that is on time.
    pub(crate) fn millis(&self, deadline: &WrittenDeadline) -> i64 {
        deadline.millis(self.time_zone.as_ref()).expect("the settings were checked")
    }

    pub(crate) fn deadlines(&self) -> Deadlines {
        let millis = |deadline| self.millis(deadline);
        let extensions = self.extensions.iter().map(|(team, until)| (team.clone(), millis(until)));
        Deadlines {
            common: self.deadline.as_ref().map(millis),
            extensions: extensions.collect(),
            last_of_a_student: self.students.values().flat_map(|it| &it.deadline).map(millis).max(),
            late_window: self.grading.late_window(),
        }
    }

    /// The same course with no teacher's agent.
    pub(crate) fn without_teacher(&self) -> Config {
        Config { teacher: Some(String::new()), ..self.clone() }
    }

    /// The same course under another build of its game.
    pub(crate) fn with_game(&self, game: GameSpec) -> Config {
        Config { game, ..self.clone() }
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

    impl Config {
        pub(crate) fn of_text(text: &str) -> Result<Config, String> {
            read(text)
        }
    }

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
            assert_eq!(shown.league_games(), usual.league_games());
            assert_eq!(shown.league_format(), usual.league_format());
            assert_eq!(shown.league_rounds(), usual.league_rounds());
            assert_eq!(shown.output, usual.output);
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
            ("game = 'tsuro:seats=3'\nleague_games = 4", "a multiple of 3"),
            ("game = 'tsuro:seats=3'\nleague = 'swiss'", "two seats"),
            ("league = 'swiss'\n[grading]\nby = 'wins'", "unlike opponents"),
            ("league = 'sampled'\nseat = 'first'", "teams never meet"),
            ("ladder = [{ agent = 'greedy', points = 5 }]", "needs a weight"),
            ("[grading]\nweights = { ladder = 1 }", "there is no `ladder`"),
            ("[parts.report]\nana = 5", "needs a weight"),
            ("[grading]\nlate_penalty = 5", "needs `late_days`"),
            ("[students]\nAna = { mark = 101 }", "from 0 to 100"),
            ("[pins]\nana = 'new'", "start of a build's hash"),
            ("[grading]\nhonor = [75, 60]", "the lowest grade and then"),
            ("[marks]\nOwl = 60", "\"Owl\" must be from 0 to below 60"),
        ] {
            assert!(read(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
