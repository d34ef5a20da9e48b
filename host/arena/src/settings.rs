//! `hotbout.toml`.

use hotbout_games::{ArenaGames, Recognised};
use std::{
    num::{NonZeroU8, NonZeroU32, NonZeroUsize},
    path::{Path, PathBuf},
    time::Duration,
};

use hotbout_files::{FileError, MAX_TEXT, TextFile, error_in_setting, parse_toml, written_as};
use hotbout_os::Caps;
use hotbout_players::Bundled;
use hotbout_referee::{Adjudication, DrawRule, ResignRule, Terms};
use hotbout_rules::{
    GameName, GameSpec, Limit, parse_duration,
    text::{Cause, quote, suggest},
};
use hotbout_sandbox::{Launcher, Sandbox};
use serde::{Deserialize, Deserializer};

use crate::{
    Assignment, Conditions,
    league_games::{GameNote, LeagueGames, NewBuilds},
    regression::TestSettings,
};

/// An arena's settings. `docs/settings.md` describes each.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The games of the league.
    #[serde(skip)]
    pub games: Vec<GameSpec>,
    /// The same as the file names them, if it does.
    #[serde(rename = "games")]
    pub(crate) listed_games: Option<Vec<String>>,
    /// What is wrong with the games that have been dropped.
    #[serde(skip)]
    pub(crate) game_notes: Vec<GameNote>,
    /// The bundled opponents.
    pub house: Vec<String>,
    /// How often each two agents meet at each game; 0 never stops.
    pub games_per_pair: u32,
    /// The limit on thinking, from `clock`, `move_time`, `nodes` or `depth`.
    pub limit: Option<Limit>,
    /// When a game is won because the agents' scores agree.
    #[serde(deserialize_with = "crate::adjudication::rule")]
    pub resign: Option<ResignRule>,
    /// When a game is drawn because the agents' scores agree.
    #[serde(deserialize_with = "crate::adjudication::rule")]
    pub draw: Option<DrawRule>,
    /// The moves of each seat after which a game is ended.
    pub max_moves: Option<NonZeroU32>,
    /// The most cores for an engine, which gets one for each of its `Threads`.
    pub cores: Option<NonZeroU8>,
    /// Whether clocks count the time that passes, and not CPU time.
    pub wall_clock: bool,
    /// How many games run at once.
    pub jobs: Option<NonZeroUsize>,
    /// The CPU time for which a hurried trial game waits for one move.
    #[serde(deserialize_with = "time")]
    pub trial_time: Duration,
    /// The CPU time that an agent may take to start.
    #[serde(deserialize_with = "time")]
    pub startup_time: Duration,
    /// How new builds are tested against old ones.
    pub test: TestSettings,
    /// A shell command that gets each verdict as JSON on stdin.
    pub on_verdict: Option<String>,
    /// If false, each move gets a fresh process.
    pub memory_between_moves: bool,
    /// More folders and files to take builds from.
    pub watch: Vec<PathBuf>,
    /// Whether each team has a private folder in the drop folder. An arena sets it where other
    /// users can write to that folder.
    pub shared: bool,
    /// Whether agents are confined.
    pub sandbox: Sandbox,
    /// More files and folders that every agent may read and run.
    pub sandbox_read: Vec<PathBuf>,
    /// The bytes of memory that an agent may use.
    #[serde(deserialize_with = "size")]
    pub memory: u64,
    /// The bytes that an agent may keep in its scratch folder.
    #[serde(deserialize_with = "size")]
    pub scratch: u64,
    /// The bytes that one team's stored builds may take.
    #[serde(deserialize_with = "size")]
    pub storage: u64,
    /// The threads that an agent may have.
    pub threads: NonZeroUsize,
    /// The processes that an agent may have.
    pub processes: NonZeroUsize,
    /// The arena's course, if it has one.
    #[serde(skip)]
    pub(crate) assignment: Option<Assignment>,
}

impl Default for Settings {
    fn default() -> Settings {
        let Launcher { startup_time, sandbox, caps, .. } = Launcher::default();
        let games = ["ataxx", "tictactoe", "tictactoe:k=10"];
        Settings {
            games: games.map(|game| game.parse().expect("these games exist")).into(),
            listed_games: None,
            game_notes: Vec::new(),
            house: ["random", "greedy", "level1"].map(String::from).into(),
            games_per_pair: 100,
            limit: None,
            resign: None,
            draw: None,
            max_moves: None,
            cores: None,
            wall_clock: false,
            jobs: None,
            test: TestSettings::default(),
            on_verdict: None,
            trial_time: Duration::from_secs(5),
            startup_time,
            memory_between_moves: true,
            watch: Vec::new(),
            shared: false,
            sandbox,
            sandbox_read: Vec::new(),
            memory: caps.memory,
            scratch: caps.scratch,
            storage: 1 << 30,
            assignment: None,
            threads: caps.threads.try_into().expect("an agent has a thread"),
            processes: caps.processes.try_into().expect("an agent has a process"),
        }
    }
}

impl Settings {
    /// The settings file of an arena.
    pub fn path(arena: &Path) -> PathBuf {
        if arena == Path::new(".") { Path::new("") } else { arena }.join("hotbout.toml")
    }

    /// An arena's settings; the defaults if it has no file.
    pub(crate) fn load(
        arena: &Path,
        bundled: &Bundled,
        new_builds: NewBuilds,
    ) -> Result<Settings, FileError> {
        let games = ArenaGames::of(arena);
        let mut settings = Settings::read(arena, |file| Settings::parse(file, bundled, &games))?;
        let listed = settings.listed_games.as_deref();
        let mut league = LeagueGames::find(&games, listed, &settings.games, new_builds);
        league.note_absences(&settings.house, bundled);
        settings.games = league.games;
        settings.game_notes = league.notes;
        Ok(settings)
    }

    /// The launcher that an arena's settings give, whatever they say of games and agents.
    pub(crate) fn load_launcher(arena: &Path, base: &Launcher) -> Result<Launcher, FileError> {
        Ok(Settings::read(arena, parse_toml)?.launcher(base))
    }

    fn read(
        arena: &Path,
        parse: impl FnOnce(&TextFile) -> Result<Settings, FileError>,
    ) -> Result<Settings, FileError> {
        let path = Settings::path(arena);
        if path.symlink_metadata().is_err() {
            return Ok(Settings::default());
        }
        let mut settings = parse(&TextFile::read(&path, MAX_TEXT)?)?;
        for path in settings.watch.iter_mut().chain(&mut settings.sandbox_read) {
            let in_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
            *path = in_home.map_or(arena.join(&path), |(rest, home)| home.join(rest));
        }
        Ok(settings)
    }

    /// Reads a settings file.
    fn parse(
        file: &TextFile,
        bundled: &Bundled,
        games: &ArenaGames,
    ) -> Result<Settings, FileError> {
        let mut settings: Settings = parse_toml(file)?;
        for agent in &mut settings.house {
            *agent = house_agent(agent, bundled)
                .map_err(|cause| error_in_setting(file, "house", cause))?;
        }
        let mut fixed = Vec::new();
        for text in settings.listed_games.iter().flatten() {
            match games.recognise(text).map_err(|error| error_in_setting(file, "games", error))? {
                Recognised::Fixed(game) if fixed.contains(&game) => {
                    return Err(file.error(format!("`games` lists {game} twice")));
                }
                Recognised::Fixed(game) => fixed.push(game),
                _ => {}
            }
        }
        if settings.listed_games.is_some() {
            settings.games = fixed;
        }
        let check_test = || {
            settings.test.check()?;
            let mut books = settings.test.openings.keys();
            books.try_for_each(|game| {
                games.recognise(game).map(drop).map_err(|it| Cause::from(it.0))
            })
        };
        check_test().map_err(|cause| file.error(format!("in [test], {cause}")))?;
        if settings.jobs() > 4096 {
            return Err(file.error("`jobs` must be at most 4096"));
        }
        Ok(settings)
    }

    /// The league's game of this name.
    pub(crate) fn game(&self, name: &GameName) -> Option<&GameSpec> {
        self.games.iter().find(|game| game.full_name() == name)
    }

    /// The terms on which the league plays a game.
    pub fn terms(&self, game: &GameSpec) -> Terms {
        let usual = Terms::new(self.limit.unwrap_or(game.default_limit()));
        let Settings { memory_between_moves, resign, draw, max_moves, .. } = *self;
        let adjudication = Adjudication { resign, draw, max_moves };
        let cores = self.cores.map_or(1, NonZeroU8::get);
        Terms { memory_between_moves, adjudication, cores, wall_clock: self.wall_clock, ..usual }
    }

    /// The games at which a new build is tried: the league's, and the course's.
    pub(crate) fn trial_games(&self) -> Vec<GameSpec> {
        let graded = self.assignment.iter().map(|assignment| &assignment.game);
        let graded =
            graded.filter(|game| self.games.iter().all(|listed| listed.as_str() != game.as_str()));
        self.games.iter().chain(graded).cloned().collect()
    }

    /// The conditions under which a build that passes its trial at a game goes on to play it.
    pub(crate) fn conditions(&self, game: &GameSpec) -> Vec<Conditions> {
        let assignment = self.assignment.iter().filter(|assignment| assignment.game == *game);
        let graded = assignment.map(|assignment| assignment.conditions.clone());
        graded.chain([self.terms(game).into()]).collect()
    }

    /// How many of the league's games run at once.
    pub fn jobs(&self) -> usize {
        self.jobs_of(self.cores.map_or(1, NonZeroU8::get))
    }

    /// How many games of `cores` each run at once: as set, or as many as the machine holds.
    pub fn jobs_of(&self, cores: u8) -> usize {
        let machine = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.map_or((machine / usize::from(cores)).max(1), NonZeroUsize::get)
    }

    /// A launcher with these settings' limits.
    pub fn launcher(&self, base: &Launcher) -> Launcher {
        let Settings { startup_time, sandbox, memory, scratch, threads, processes, .. } = *self;
        let caps = Caps { memory, scratch, threads: threads.get(), processes: processes.get() };
        Launcher {
            startup_time,
            sandbox,
            caps,
            readable: self.sandbox_read.clone(),
            ..base.clone()
        }
    }
}

fn time<'de, D: Deserializer<'de>>(input: D) -> Result<Duration, D::Error> {
    written_as(input, parse_duration)
}

fn size<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    written_as(input, |text| {
        let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
        // A bare number could be meant as bytes or as megabytes.
        let has_unit = text.contains(char::is_alphabetic);
        let bytes = bytes.filter(|bytes| has_unit && (1 << 10..1 << 50).contains(bytes));
        bytes.ok_or(format!("{} is no size: write it like \"512MiB\" or \"2GiB\"", quote(text)))
    })
}

/// A house agent as it was given, with its name spelt as the binary has it.
fn house_agent(given: &str, bundled: &Bundled) -> Result<String, Cause> {
    let (name, options) = given.split_at(given.find(':').unwrap_or(given.len()));
    match bundled.find(name.trim()) {
        Some(agent) => Ok(format!("{}{options}", agent.name)),
        None => {
            Err(format!("{} is no bundled agent; {}", quote(name), suggest(name, &bundled.names()))
                .into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Settings, String> {
        let file = TextFile { name: "hotbout.toml".into(), text: text.into() };
        Settings::parse(&file, &crate::fixtures::BUNDLED, &ArenaGames::of(Path::new("/nowhere")))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_limit_applies_to_every_game() {
        let settings = read("Clock = '2s+20ms'\nhouse = ['Greedy']").unwrap();
        assert_eq!(settings.terms(&settings.games[1]).limit.to_string(), "2s+20ms");
        assert_eq!(settings.house, ["greedy"]);
    }

    #[test]
    fn a_size_counts_in_powers_of_two() {
        for size in ["1.5GiB", "1536 MB", "1.5g"] {
            assert_eq!(read(&format!("memory = '{size}'")).unwrap().memory, 3 << 29, "{size}");
        }
    }

    #[test]
    fn each_mistake_is_named() {
        for (text, cause) in [
            ("\njob = 2", ":2: there is no setting \"job\"; did you mean `jobs`?"),
            ("games = ['atax']", ":1: there is no game \"atax\"; did you mean `ataxx`?"),
            ("house = ['gredy']", ":1: \"gredy\" is no bundled agent; did you mean `greedy`?"),
            ("clock = 'fast'", ":1: \"fast\" is no time"),
            ("memory = 512", ":1: \"512\" is no size"),
            ("sandbox = 'requird'", ":1: \"requird\" is no choice here; did you mean `required`?"),
            ("jobs = 0", ":1: invalid value"),
            ("games = ['ataxx', 'ataxx:rules=porto']", ": `games` lists ataxx twice"),
            ("clock = '1s'\nnodes = 5", ":2: give only one of"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.starts_with(&format!("hotbout.toml{cause}")), "{error}");
        }
    }
}
