//! Deciding whether one file becomes its agent's build.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use hotbout_builds::{Staged, source::Origin};
use hotbout_players::{Build, Builds, Refusal};
use hotbout_puzzles::assessment::{Assessment, HeuristicJudge};
use hotbout_referee::{BuildId, HostError};
use hotbout_rules::{
    GameSpec, format_duration,
    text::{escape_lines, join},
};
use hotbout_sandbox::Launcher;
use hotbout_store::{Entrant, Entry, Provenance};

use super::{activity::Activity, provenance, trial::Trial};
use crate::{Receipt, Settings, heuristics, watcher::Candidate};

/// How long a file that looks cut short is given to grow.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Examination {
    pub name: String,
    pub file: Candidate,
    /// What the file, and the settings that bear on it, look like.
    pub stamp: String,
    /// When the file arrived, in milliseconds since 1970.
    pub arrived: i64,
    pub playing: Option<Entrant>,
    pub settings: Arc<Settings>,
    pub builds: Builds,
    pub judges: &'static [HeuristicJudge],
    pub launcher: Launcher,
    pub seed: u64,
    pub activity: Activity,
}

pub struct Finding {
    /// The build that is to play, with its entry for each game: the new one, or the last good.
    pub keeper: Option<(BuildId, Vec<Entry>)>,
    /// Why the file was refused.
    pub rejected: Option<String>,
    /// Where the new build came from.
    pub provenance: Provenance,
    /// How the new build did, if it is a heuristic.
    pub assessment: Option<Box<(HeuristicJudge, Assessment)>>,
    pub receipt: Receipt,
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
        let mut receipt = Receipt::unread(&self.file.shown, self.arrived);
        let why = match self.take(&mut receipt) {
            Ok(finding) => return Ok(finding),
            Err(Failure::Host(error)) => return Err(error),
            Err(Failure::Refused(why)) => why,
        };
        let mut rejected = format!("{} was rejected", self.file.shown);
        let mut keeper = None;
        if let Some(old) = &self.playing {
            rejected += &format!("; build {} keeps playing", old.build.short());
            let entries = match self.builds.open(old.build) {
                Ok(build) => self.enter(&Arc::new(build))?,
                Err(_) => old.entries.clone(),
            };
            keeper = Some((old.build, entries));
        }
        let rejected = Some(format!("{rejected}\n{why}"));
        Ok(Finding {
            keeper,
            rejected,
            provenance: Provenance::default(),
            assessment: None,
            receipt,
        })
    }

    fn take(&self, receipt: &mut Receipt) -> Result<Finding, Failure> {
        let staged = self.builds.stage(&self.file.source, None);
        self.check_unchanged()?;
        let staged = staged.map_err(|refusal| self.failure(refusal))?;
        receipt.hash = Some(staged.id);
        receipt.left_out = staged.left_out.iter().map(|it| it.display().to_string()).collect();
        // The author may go on to the next commit while the trial runs.
        let mut provenance = provenance::of_source(&self.file.source, &self.settings);
        let build = Arc::new(self.prepare(&staged)?);
        provenance.engine = provenance::engine_name(&build);
        let mut assessment = None;
        let entries = if let Some(judge) = heuristics::judge_of(&build, self.judges) {
            let _step = self.activity.begin("it is being judged on the bundled puzzles".into());
            let judged = heuristics::assess(build, judge, &self.launcher);
            let judged = judged.map_err(|failure| self.failure(failure.into()))?;
            assessment = Some(Box::new((judge, judged)));
            vec![Entry { game: judge.puzzle.into(), refusal: None }]
        } else {
            let entries = self.enter(&build)?;
            if let Some(why) = self.reason_to_reject(&build, &entries) {
                return Err(Failure::Refused(why));
            }
            entries
        };
        let keeper = Some((self.builds.keep(staged)?.id, entries));
        let receipt = Receipt { accepted: true, ..receipt.clone() };
        Ok(Finding { keeper, rejected: None, provenance, assessment, receipt })
    }

    /// Makes a snapshot ready to run, unless that has been done before.
    fn prepare(&self, staged: &Staged) -> Result<Build, Failure> {
        if let Ok(build) = self.builds.open(staged.id) {
            return Ok(build);
        }
        let _step = self.activity.begin(format!(
            "it is being built and started; a build may take 2 minutes of CPU, and a start {}",
            format_duration(self.settings.startup_time)
        ));
        let games = self.settings.trial_games();
        let build = self
            .builds
            .for_games(&games)
            .prepare(staged, None, &self.launcher)
            .map_err(|refusal| self.failure(refusal))?;
        let size = hotbout_builds::size_of(staged.folder());
        if size > self.settings.storage && self.file.source.origin != Origin::Owner {
            return Err(Failure::Refused(cause_line(&format!(
                "it takes {} KiB, and `storage` allows a team's builds {} KiB in all",
                size >> 10,
                self.settings.storage >> 10
            ))));
        }
        Ok(build)
    }

    /// A new build must pass a game, and each one that it offers and that it is needed for.
    fn reason_to_reject(&self, build: &Build, entries: &[Entry]) -> Option<String> {
        if self.playing.as_ref().is_some_and(|old| old.build == build.id) {
            return None;
        }
        let none_passed = entries.iter().all(|entry| entry.refusal.is_some());
        let graded = self.settings.assignment.as_ref().map(|assignment| &assignment.game);
        let is_needed = |game: &GameSpec| match graded.filter(|it| build.plays(it).is_ok()) {
            // No other game may cost a team its grade.
            Some(graded) => game == graded,
            None => {
                none_passed || self.playing.as_ref().is_some_and(|old| old.plays(game.full_name()))
            }
        };
        for (game, entry) in self.settings.trial_games().iter().zip(entries) {
            if entry.refusal.is_some() && build.plays(game).is_ok() && is_needed(game) {
                return entry.refusal.clone();
            }
        }
        none_passed.then(|| self.no_game(build))
    }

    /// The build's entry for each game, with trials side by side for those that it lacks.
    fn enter(&self, build: &Arc<Build>) -> Result<Vec<Entry>, HostError> {
        let games = self.settings.trial_games();
        thread::scope(|scope| {
            let start = |game| scope.spawn(move || self.enter_game(build, game));
            let trials: Vec<_> = games.iter().map(start).collect();
            trials.into_iter().map(|trial| trial.join().expect("a trial does not panic")).collect()
        })
    }

    fn enter_game(&self, build: &Arc<Build>, game: &GameSpec) -> Result<Entry, HostError> {
        let has_passed = |old: &Entrant| old.build == build.id && old.plays(game.full_name());
        let refusal = if let Err(cause) = build.plays(game) {
            Some(cause_line(&cause.to_string()))
        } else if self.playing.as_ref().is_some_and(has_passed) {
            None
        } else {
            let trial = Trial::new(build, game, &self.settings, &self.launcher, self.seed);
            let fault = match trial.telling(&self.activity).run() {
                Err(error @ HostError::Rules(_)) => {
                    tracing::error!("{} is let in untried at {game}, as {error}", self.file.shown);
                    None
                }
                tried => tried?,
            };
            fault.map(|fault| fault.explain(&self.file.shown, game))
        };
        Ok(Entry { game: game.to_string(), refusal })
    }

    fn no_game(&self, build: &Build) -> String {
        let games = self.settings.trial_games();
        let cause = games.iter().find_map(|game| build.plays(game).err());
        let cause = cause.unwrap_or("it is fine".into());
        cause_line(&format!("{cause}, and this arena's games are [{}]", join(games, ", ")))
    }

    fn failure(&self, refusal: Refusal) -> Failure {
        match refusal {
            Refusal::Host(error) => error.into(),
            Refusal::Unfit(cause) => Failure::Refused(cause_line(&cause)),
            Refusal::Incomplete(cause) => {
                let _step = self.activity.begin("it looks cut short, and may yet grow".into());
                let started = Instant::now();
                while started.elapsed() < PATIENCE && !self.launcher.stop.is_raised() {
                    thread::sleep(Duration::from_millis(10));
                }
                match self.check_unchanged() {
                    Ok(()) => Failure::Refused(cause_line(&cause)),
                    Err(error) => Failure::Host(error),
                }
            }
        }
    }

    fn check_unchanged(&self) -> Result<(), HostError> {
        match self.file.source.signature() {
            now if now.digest == self.file.signature.digest => Ok(()),
            now if now.unknown => Err(HostError::Machine(
                "cannot look at a build: too many open files, or no memory".into(),
            )),
            _ => Err(HostError::Stopped),
        }
    }
}
