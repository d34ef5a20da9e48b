//! The games of one arena: from what a user types to rules.

mod archive;
mod files;
mod intake;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex},
};

use hotbout_builds::source::Source;
use hotbout_files::write_atomically;
use hotbout_os::access::is_open_to_others;
use hotbout_referee::HostError;
use hotbout_rules::{
    GameName, GameSpec, SpecError,
    text::{escape, quote, suggest},
};
use hotbout_sandbox::Launcher;

use self::{archive::Archive, intake::Intake};
pub use self::{
    archive::remove_temporary,
    files::{GAMES_FOLDER, GameFile, GameFiles},
};
use crate::{
    TrialReport, catalog,
    dropped::{LauncherSource, OPENSPIEL_SOURCE, Rules},
    trial::{self, Effort},
};

const OPENSPIEL: &str = "openspiel";
/// The most outcomes of [`ArenaGames::find`] that are kept.
const MAX_REMEMBERED: usize = 1000;

/// Why there are no rules for what a user typed. Its text is safe for a terminal.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GameError {
    /// There is no such game, or it has no such option.
    #[error(transparent)]
    Name(#[from] SpecError),
    /// The game has failed its trial.
    #[error("the game {} was rejected\n{}", escape(.game), .report.explain())]
    Refused {
        /// The game, as it was typed.
        game: String,
        /// Its trial.
        report: Box<TrialReport>,
    },
    /// The machine failed.
    #[error(transparent)]
    Host(#[from] HostError),
}

/// What a user's text stands for.
pub enum Recognised {
    /// A built-in game, or one build of a dropped one.
    Fixed(GameSpec),
    /// Whatever a file in `games/` now holds.
    Dropped(GameFile),
    /// Whatever a file elsewhere now holds.
    Path(GameFile),
    /// A game of OpenSpiel.
    OpenSpiel,
    /// A game that was in `games/`, with its last build.
    Gone(GameName),
}

/// The arenas that this process has heard of, each with the launcher for its rules if it has its own.
static ARENAS: Mutex<Vec<(PathBuf, Option<LauncherSource>)>> = Mutex::new(Vec::new());
/// What came of each text, while its files stay as they are. A game that hangs is tried only once.
type Remembered = HashMap<(Archive, String), (String, Result<GameSpec, GameError>)>;
static REMEMBERED: LazyLock<Mutex<Remembered>> = LazyLock::new(Mutex::default);

/// The games that can be named in an arena.
#[derive(Clone, Debug)]
pub struct ArenaGames {
    arena: PathBuf,
    /// Where a path starts.
    base: PathBuf,
}

impl ArenaGames {
    /// The games of the arena in a folder, as its settings name them. From now on, the catalog
    /// finds the builds that this arena keeps.
    pub fn of(arena: &Path) -> ArenaGames {
        let arena = std::path::absolute(arena).unwrap_or_else(|_| arena.into());
        let mut arenas = ARENAS.lock().expect("no holder panics");
        if arenas.iter().all(|(known, _)| *known != arena) {
            arenas.push((arena.clone(), None));
        }
        ArenaGames { base: arena.clone(), arena }
    }

    /// The same, with paths that start at the current folder.
    pub fn on_command_line(self) -> ArenaGames {
        ArenaGames { base: PathBuf::new(), ..self }
    }

    /// Says how the arena's rules are confined. While `read` fails, its last launcher serves.
    pub fn confine_with(
        &self,
        read: impl Fn() -> Result<Launcher, HostError> + Send + Sync + 'static,
    ) {
        let last = Mutex::new(None);
        let source = move || {
            let mut last = last.lock().expect("no holder panics");
            let launcher = read().or_else(|error| last.clone().ok_or(error))?;
            Ok(last.insert(launcher).clone())
        };
        let mut arenas = ARENAS.lock().expect("no holder panics");
        if let Some((_, own)) = arenas.iter_mut().find(|(known, _)| *known == self.arena) {
            *own = Some(Arc::new(source));
        }
    }

    /// A folder with no settings of its own, such as a course's, goes by the first arena's.
    fn launcher(&self) -> LauncherSource {
        let arenas = ARENAS.lock().expect("no holder panics");
        let own = arenas.iter().filter(|(known, _)| *known == self.arena);
        let source = own.chain(arenas.iter()).find_map(|(_, source)| source.clone());
        source.unwrap_or_else(|| Arc::new(|| Ok(Launcher::default())))
    }

    /// The folder into which games are dropped.
    pub fn folder(&self) -> PathBuf {
        self.arena.join(GAMES_FOLDER)
    }

    /// What that folder holds.
    pub fn files(&self) -> GameFiles {
        GameFiles::list(&self.folder())
    }

    /// The name of each built-in game, and then of each other one that has been dropped.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = GameSpec::names().into_iter().map(String::from).collect();
        for file in self.files().games {
            names.extend((!names.contains(&file.name)).then_some(file.name));
        }
        names
    }

    /// The name that stored games have under a text, with a build only if the text has one. It
    /// runs nothing, so that games can be listed whatever has become of their rules.
    pub fn stored_name(&self, text: &str) -> Result<String, SpecError> {
        Ok(match self.last_accepted(text)? {
            Some(game) if text.contains('@') => game.full_name().to_string(),
            Some(game) => game.to_string(),
            None => text.trim().to_lowercase(),
        })
    }

    /// Says what a text such as `stones:pile=9` stands for, and runs nothing. A dropped game hides
    /// a built-in one of its name.
    pub fn recognise(&self, text: &str) -> Result<Recognised, SpecError> {
        let (typed, _) = split(text);
        let name = typed.to_lowercase();
        let files = self.files().games;
        match files.iter().filter(|file| file.name == name).collect::<Vec<_>>()[..] {
            [] => {}
            [file] => return Ok(Recognised::Dropped(file.clone())),
            [one, other, ..] => {
                let [one, other] = [one, other].map(GameFile::shown);
                return Err(SpecError(format!(
                    "{one} and {other} are both called {name}: remove one"
                )));
            }
        }
        let path = self.base.join(typed);
        if GameSpec::names().contains(&&*name) {
            text.parse().map(Recognised::Fixed)
        } else if name == OPENSPIEL {
            Ok(Recognised::OpenSpiel)
        } else if !typed.is_empty() && path.exists() {
            Ok(Recognised::Path(GameFile::at(&path)))
        } else if typed.contains(['/', '.']) {
            Err(SpecError(format!("there is no file {}", quote(typed))))
        } else if typed.contains('@') {
            catalog::open(&text.trim().to_owned().into()).map(Recognised::Fixed)
        } else if let Some(last) =
            Archive::of(&self.arena).and_then(|it| it.description(&key(text)))
        {
            Ok(Recognised::Gone(last.name))
        } else {
            let names = self.names();
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            Err(SpecError(format!("there is no game {}; {}", quote(typed), suggest(typed, &names))))
        }
    }

    /// The rules as they are now. A new build is kept, and has its trial first.
    pub fn find(&self, text: &str) -> Result<GameSpec, GameError> {
        let accept = |intake: Intake| {
            let place = (intake.archive.clone(), text.to_owned());
            let signature = intake.source.signature().digest;
            let known = REMEMBERED.lock().expect("no holder panics").get(&place).cloned();
            if let Some((_, outcome)) = known.filter(|(known, _)| *known == signature) {
                return outcome;
            }
            let outcome = intake.accept().and_then(|rules| {
                intake.archive.save(&key(text), &rules.description)?;
                Ok(catalog::add(Arc::new(rules)))
            });
            let mut remembered = REMEMBERED.lock().expect("no holder panics");
            if !matches!(outcome, Err(GameError::Host(_))) && remembered.len() < MAX_REMEMBERED {
                remembered.insert(place, (signature, outcome.clone()));
            }
            outcome
        };
        self.take_in(text, Ok, accept)
    }

    /// The rules that last passed their trial under this text, if any have. It runs nothing.
    pub fn last_accepted(&self, text: &str) -> Result<Option<GameSpec>, SpecError> {
        match self.recognise(text)? {
            Recognised::Fixed(game) => Ok(Some(game)),
            _ => {
                let last = Archive::of(&self.arena).and_then(|it| it.description(&key(text)));
                last.map(|description| catalog::open(&description.name)).transpose()
            }
        }
    }

    /// The rules as they are now, or the last good ones while those are broken or gone.
    pub fn find_playable(&self, text: &str) -> Result<GameSpec, GameError> {
        self.find(text).or_else(|error| self.last_accepted(text).ok().flatten().ok_or(error))
    }

    /// Holds any game to the laws, thoroughly.
    pub fn examine(&self, text: &str) -> Result<TrialReport, GameError> {
        let of_fixed = |game| Ok(trial::run(&game, Effort::THOROUGH).0);
        match self.take_in(text, of_fixed, |intake| intake.examine()) {
            Err(GameError::Refused { report, .. }) => Ok(*report),
            examined => examined,
        }
    }

    /// Copies a dropped game's rules into this arena, which must exist.
    pub fn keep_copy(&self, game: &GameSpec) -> Result<(), GameError> {
        let Some(archive) = Archive::of(&self.arena).filter(|_| game.dropped().is_some()) else {
            return Ok(());
        };
        let (_, rules) = catalog::open_dropped(game.full_name())?;
        archive.builds().adopt(&rules.build)?;
        Ok(archive.save(game.full_name().as_str(), &rules.description)?)
    }

    fn take_in<T>(
        &self,
        text: &str,
        of_fixed: impl FnOnce(GameSpec) -> Result<T, GameError>,
        of_files: impl FnOnce(Intake) -> Result<T, GameError>,
    ) -> Result<T, GameError> {
        let (typed, options) = split(text);
        let (file, typed) = match self.recognise(text)? {
            Recognised::Fixed(game) => return of_fixed(game),
            Recognised::Dropped(_) if is_open_to_others(&self.folder()) => {
                let cause = "other users can write to it, and so could change the rules";
                return Err(SpecError(format!("{GAMES_FOLDER}/ is not used: {cause}")).into());
            }
            Recognised::Dropped(file) => (file, typed.to_lowercase()),
            Recognised::Path(file) => (file, typed.into()),
            Recognised::OpenSpiel => (openspiel_file()?, OPENSPIEL.into()),
            Recognised::Gone(last) => {
                let cause = format!("{GAMES_FOLDER}/ no longer has {}; it was {last}", last.game());
                return Err(SpecError(cause).into());
            }
        };
        of_files(Intake {
            source: &Source::named(&file.path),
            name: &file.name,
            options,
            typed: &typed,
            archive: &Archive::of(&self.arena).map_or_else(Archive::temporary, Ok)?,
            launcher: self.launcher(),
        })
    }

    /// A build in this arena's archive.
    fn kept_build(&self, name: &GameName) -> Option<GameSpec> {
        let archive = Archive::of(&self.arena)?;
        let description = archive.description(name.as_str())?;
        let build = archive.builds().open(description.build).ok()?;
        Some(catalog::add(Arc::new(Rules::new(description, build, self.launcher()))))
    }

    /// A build that a folder with no archive can make again, from a file of the game's name.
    fn loose_build(&self, name: &GameName) -> Option<GameSpec> {
        if Archive::of(&self.arena).is_some() {
            return None;
        }
        let files = GameFiles::list(&self.arena).games.into_iter();
        let paths = files.filter(|file| file.name == name.game());
        let paths = paths.map(|file| format!("{}:{}", file.path.display(), name.options()));
        let mut texts = [name.without_build().into()].into_iter().chain(paths);
        texts.find_map(|text| self.find(&text).ok().filter(|game| game.full_name() == name))
    }
}

/// Adds the build of this name to the catalog, from any arena that this process has heard of.
pub(crate) fn find_build(name: &GameName) -> Result<GameSpec, SpecError> {
    let arenas = ARENAS.lock().expect("no holder panics").clone();
    let arenas: Vec<ArenaGames> = arenas.iter().map(|(arena, _)| ArenaGames::of(arena)).collect();
    let kept = arenas.iter().find_map(|arena| arena.kept_build(name));
    kept.or_else(|| arenas.iter().find_map(|arena| arena.loose_build(name))).ok_or_else(|| {
        SpecError(format!(
            "the rules of {} are not here: use the arena that played it, or add that build of the \
             game to this one with `hotbout check --game FILE`",
            quote(name.as_str())
        ))
    })
}

/// What names the rules, and the options.
fn split(text: &str) -> (&str, &str) {
    let (typed, options) = text.split_once(':').unwrap_or((text, ""));
    (typed.trim(), options.trim())
}

/// Where an archive notes the last good build of a text.
fn key(text: &str) -> String {
    let (typed, options) = split(text);
    format!("{}:{options}", typed.to_lowercase())
}

fn openspiel_file() -> Result<GameFile, HostError> {
    let path = Archive::temporary()?.folder().join(format!("{OPENSPIEL}.py"));
    if !path.exists() {
        write_atomically(&path, OPENSPIEL_SOURCE.as_bytes()).map_err(archive::unwritable)?;
    }
    Ok(GameFile::at(&path))
}
