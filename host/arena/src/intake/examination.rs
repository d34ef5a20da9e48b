//! Deciding whether one file becomes its agent's build.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use hotbout_players::{Build, Launcher, Refusal};
use hotbout_puzzles::rush_hour::judge::Verdict;
use hotbout_referee::{BuildId, HostError};
use hotbout_rules::{GameSpec, text::escape_lines};
use hotbout_store::{
    Entrant, Entry,
    source::{Signature, Source},
};

use super::trial::Trial;
use crate::{Builds, Settings, heuristics};

/// How long a file that looks cut short is given to grow.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Examination {
    pub name: String,
    pub source: Source,
    /// The source's path, as people are shown it.
    pub shown: String,
    pub signature: Signature,
    /// When the file was seen whole, in milliseconds since 1970.
    pub arrived: i64,
    pub playing: Option<Entrant>,
    pub settings: Arc<Settings>,
    pub builds: Builds,
    pub launcher: Launcher,
    pub seed: u64,
}

pub struct Finding {
    /// The build that is to play, with its entry for each game: the new one, or the last good.
    pub keeper: Option<(BuildId, Vec<Entry>)>,
    /// Why the file was refused.
    pub rejected: Option<String>,
    /// How the new build did, if it is a heuristic.
    pub verdict: Option<Box<Verdict>>,
}

/// Why a file is not taken.
enum Failure {
    /// In lines that are ready to show.
    Refused(String),
    Host(HostError),
}

impl From<HostError> for Failure {
    fn from(error: HostError) -> Failure {
        match error {
            HostError::Build(_, cause) => Failure::Refused(cause_line(&cause)),
            error => Failure::Host(error),
        }
    }
}

fn cause_line(cause: &str) -> String {
    format!("  cause: {}", escape_lines(cause).replace('\n', "\n         "))
}

impl Examination {
    /// Fails with [`HostError::Stopped`] if the file changes meanwhile, as the watcher then reports
    /// it again.
    pub fn run(&self) -> Result<Finding, HostError> {
        let why = match self.take() {
            Ok(finding) => return Ok(finding),
            Err(Failure::Host(error)) => return Err(error),
            Err(Failure::Refused(why)) => why,
        };
        self.check_unchanged()?;
        let keeper = self.playing.as_ref().map(|entrant| match self.builds.open(entrant.build) {
            Ok(build) => Ok((build.id, self.enter(&Arc::new(build))?)),
            Err(_) => Ok::<_, HostError>((entrant.build, entrant.entries.clone())),
        });
        let fate =
            self.playing.as_ref().map(|old| format!("; build {} keeps playing", old.build.short()));
        let rejected = format!("{} was rejected{}\n{why}", self.shown, fate.unwrap_or_default());
        Ok(Finding { keeper: keeper.transpose()?, rejected: Some(rejected), verdict: None })
    }

    fn take(&self) -> Result<Finding, Failure> {
        let staged =
            self.builds.stage(&self.source, None).map_err(|refusal| self.failure(refusal))?;
        self.check_unchanged()?;
        let build = (self.builds.open(staged.id))
            .or_else(|_| {
                Build::prepare(
                    staged.id,
                    staged.folder(),
                    None,
                    &self.settings.games,
                    &self.launcher,
                )
            })
            .map_err(|refusal| self.failure(refusal))?;
        let build = Arc::new(build);
        if heuristics::is_heuristic(&build) {
            let verdict = heuristics::judge(build, &self.launcher);
            let verdict = Some(Box::new(verdict.map_err(|trouble| self.failure(trouble.into()))?));
            let entries = vec![Entry { game: heuristics::EXAM.0.into(), refusal: None }];
            let keeper = Some((self.builds.keep(staged)?.id, entries));
            return Ok(Finding { keeper, rejected: None, verdict });
        }
        let entries = self.enter(&build)?;
        let old = self.playing.as_ref();
        if old.is_none_or(|old| old.build != build.id) {
            // Losing a game that the last build played is a fault, unless it is no longer offered.
            let offered = |(game, _): &(&GameSpec, &Entry)| build.plays(game).is_ok();
            let mut tried = self.settings.games.iter().zip(&entries).filter(offered);
            let none_passed = entries.iter().all(|entry| entry.refusal.is_some());
            let failed = tried.find_map(|(game, entry)| {
                entry
                    .refusal
                    .clone()
                    .filter(|_| none_passed || old.is_some_and(|old| old.plays(game)))
            });
            if let Some(why) = failed {
                return Err(Failure::Refused(why));
            }
            if none_passed {
                return Err(Failure::Refused(self.no_game(&build)));
            }
        }
        let keeper = Some((self.builds.keep(staged)?.id, entries));
        Ok(Finding { keeper, rejected: None, verdict: None })
    }

    /// The build's entry for each game, with trials side by side for those that it lacks.
    fn enter(&self, build: &Arc<Build>) -> Result<Vec<Entry>, HostError> {
        let known = self.playing.as_ref().filter(|old| old.build == build.id);
        let enter = |game: &GameSpec| {
            if let Some(entry) =
                known.and_then(|known| known.entry(game)).filter(|entry| entry.refusal.is_none())
            {
                return Ok(entry.clone());
            }
            let (launcher, seed) = (&self.launcher, self.seed);
            let trial =
                Trial { build, game, launcher, settings: &self.settings, seed, shown: &self.shown };
            let refusal = match build.plays(game) {
                Ok(()) => trial.run()?,
                Err(cause) => Some(cause_line(&cause)),
            };
            Ok(Entry { game: game.to_string(), refusal })
        };
        thread::scope(|scope| {
            let trials: Vec<_> =
                self.settings.games.iter().map(|game| scope.spawn(|| enter(game))).collect();
            trials.into_iter().map(|trial| trial.join().expect("a trial does not panic")).collect()
        })
    }

    fn no_game(&self, build: &Build) -> String {
        let games: Vec<&str> = self.settings.games.iter().map(GameSpec::as_str).collect();
        let cause = self.settings.games.iter().find_map(|game| build.plays(game).err());
        cause_line(&format!(
            "{}, and this arena's games are [{}]",
            cause.unwrap_or("it is fine".into()),
            games.join(", ")
        ))
    }

    fn failure(&self, refusal: Refusal) -> Failure {
        match refusal {
            Refusal::Host(error) => error.into(),
            Refusal::Unfit(cause) => Failure::Refused(cause_line(&cause)),
            Refusal::Incomplete(cause) => {
                let started = Instant::now();
                while started.elapsed() < PATIENCE && !self.launcher.stop.is_raised() {
                    thread::sleep(Duration::from_millis(10));
                }
                Failure::Refused(cause_line(&cause))
            }
        }
    }

    fn check_unchanged(&self) -> Result<(), HostError> {
        match self.source.signature() {
            now if now == self.signature => Ok(()),
            now if now.unknown => Err(HostError::Machine(
                "cannot look at a build: too many open files, or no memory".into(),
            )),
            _ => Err(HostError::Stopped),
        }
    }
}
