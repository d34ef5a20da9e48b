//! Freezing a course, playing it, and writing it up.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use hotbout_arena::{Arena, Error};
use hotbout_games::ArenaGames;
use hotbout_players::{Builds, Bundled};
use hotbout_referee::seed;
use hotbout_rules::GameSpec;
use hotbout_runner::CommandPipeline;
use hotbout_sandbox::Launcher;
use hotbout_store::{Store, now};

use crate::{
    Config, CourseSummary, Manifest, StateOfPlay, Workload, drops,
    fixtures::{Ledger, Phase},
    freeze::{Class, Freezer},
    import::Imports,
    manifest::{self, Seeding},
    pace::Pace,
    publication::Publication,
    published,
    report::{self, OutputFolder},
    results::Results,
    sheets::Roster,
    staff::Staff,
    stored_games::CourseGames,
};

/// How often progress is told, and the public tables are written, unless that is slow.
const REFRESH: Duration = Duration::from_millis(500);

const NO_COMPARISON: &str = "the grades cannot be compared with those of the last run";

/// What freezing does to a course whose settings give no deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freezing {
    /// The first time is the deadline.
    Once,
    /// This time is.
    Anew,
    /// It is only a look at the course, and fixes no deadline and no seed.
    Preview,
}

/// A frozen course. Its output folder is an arena of its own, so the daemon may run meanwhile.
pub struct Course {
    manifest: Manifest,
    /// The manifest that the output folder has.
    previous: Option<Manifest>,
    output: PathBuf,
    /// The output folder as it is typed in the arena's folder.
    output_from_arena: PathBuf,
    store: Store,
    games: CourseGames,
}

impl Course {
    /// Takes in any files that wait, and chooses each team's build.
    pub fn freeze(
        arena: &Arena,
        config: &Config,
        launcher: &Launcher,
        seed: Option<u64>,
        freezing: Freezing,
    ) -> Result<Course, Error> {
        config.warn_of_idle_settings();
        let mut roster =
            config.roster.as_deref().map(Roster::read).transpose()?.unwrap_or_default();
        check_apart(arena, &config.output)?;
        launcher.check_hidden("the course's output folder", &config.output)?;
        if let Some(path) = &config.roster {
            launcher.check_hidden("the roster", path)?;
        }
        let store = Store::open(&config.output)?;
        let builds = builds_in(&config.output);
        builds.snapshots().sweep();
        let mut deadlines = config.deadlines();
        let started = now();
        let refreeze = freezing == Freezing::Anew;
        if refreeze && deadlines.common.is_some() {
            let effect = if config.game.dropped().is_some() {
                "only takes the game's new rules"
            } else {
                "has no effect"
            };
            tracing::warn!("--refreeze {effect}, as course.toml sets a deadline");
        } else if refreeze {
            // The reports of the files that wait take their deadline from here.
            store.set_fact("frozen", started)?;
        }
        let first_run = store.fact("frozen")?.unwrap_or(started);
        let deadline = *deadlines.common.get_or_insert(first_run);
        // Trials follow the frozen rules too, or a later edit of the game could cost a team its build.
        let previous = previous_manifest(&config.output);
        let game = settle_rules(previous.as_ref().filter(|_| !refreeze), &config.game);
        let config = &config.with_game(game);
        drops::take_in(arena, &config.game, &deadlines, &launcher.stop)?;
        let staff = Staff::gather(arena, config, &builds, launcher)?;
        let freezer = Freezer {
            config,
            store: arena.store()?,
            arena_builds: arena.builds(),
            bundled: arena.bundled(),
            course_builds: &builds,
            imports: Imports::read(arena.folder())?,
            staff: &staff.everyone,
            deadline,
        };
        let Class { teams, left_out } = freezer.class(&mut roster)?;
        if teams.is_empty() {
            let folder = arena.drop_folder();
            return Err(Error::Usage(format!("no team has put an agent in {}", folder.display())));
        }
        ArenaGames::of(&config.output).keep_copy(&config.game)?;
        let seed = choose_seed(&store, seed)?;
        let seeding = settle_seeding(previous.as_ref());
        let manifest = Manifest {
            seeding,
            // A sheet that the first release handed out keeps its columns too.
            one_game_away: seeding == Seeding::Common,
            provisional: deadlines.last_of_all() > Some(started),
            teams,
            roster,
            left_out,
            ..Manifest::without_teams(config, staff, seed)?
        };
        manifest.check().map_err(|cause| Error::Usage(format!("course.toml: {cause}")))?;
        if freezing != Freezing::Preview {
            store.set_fact("frozen", first_run)?;
            store.set_fact("seed", seed as i64)?;
        }
        Course::new(arena, config, manifest, previous, store)
    }

    fn new(
        arena: &Arena,
        config: &Config,
        manifest: Manifest,
        previous: Option<Manifest>,
        store: Store,
    ) -> Result<Course, Error> {
        let output = config.output.clone();
        let output_from_arena = output.strip_prefix(arena.folder()).unwrap_or(&output).into();
        let games = CourseGames::read(&store, &manifest)?;
        Ok(Course { manifest, previous, output, output_from_arena, store, games })
    }

    /// Locks the grades. If a run since the last lock has listed changes, they are made first.
    pub fn publish(arena: &Arena, config: &Config) -> Result<CourseSummary, Error> {
        if !config.output.join(manifest::FILE).exists() {
            return Err(Error::Usage("there are no grades yet: run `hotbout course run`".into()));
        }
        let store = Store::open(&config.output)?;
        let publication = Publication::of(&config.output);
        let manifest =
            publication.proposed()?.map_or_else(|| Manifest::read(&config.output), Ok)?;
        let course =
            Course::new(arena, config, manifest, previous_manifest(&config.output), store)?;
        let results = course.results();
        if course.manifest.stages().into_iter().any(|stage| !results.unplayed(stage).is_empty()) {
            return Err(Error::Usage("some games are not stored: run `hotbout course run`".into()));
        }
        let summary = course.summary(&results);
        course.write(&results)?;
        publication.lock()?;
        Ok(summary.published())
    }

    /// Who plays, and under what rules.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The frozen builds, which the runner must be given.
    pub fn builds(&self) -> Builds {
        builds_in(&self.output)
    }

    /// The games that are not stored yet.
    pub fn workload(&self) -> Workload<'_> {
        Workload::new(&self.results(), self.games.stored_in_leagues(&self.manifest))
    }

    /// Plays every game that is not stored yet, and then writes all the output. If the grades are
    /// published, it writes none, and keeps the result for the next [`Course::publish`].
    pub fn play(
        &mut self,
        pipeline: &mut CommandPipeline,
        mut tell: impl FnMut(&StateOfPlay),
    ) -> Result<CourseSummary, Error> {
        let publication = Publication::of(&self.output);
        publication.withdraw_proposal()?;
        let mut pace = Pace::start();
        for stage in self.manifest.stages() {
            let mut next_refresh = self.refresh(stage, &pace, &mut tell)?;
            while let Some(orders) = self.games.next_orders(&self.store, &self.manifest, stage)? {
                let mut orders = orders.into_iter();
                while let Some(record) = pipeline.next_record(&mut orders)? {
                    for _ in 0..self.games.add(&self.store, &self.manifest, record)? {
                        pace.count(stage);
                    }
                    if Instant::now() >= next_refresh {
                        next_refresh = self.refresh(stage, &pace, &mut tell)?;
                    }
                }
            }
        }
        let results = self.results();
        let summary = self.summary(&results);
        if publication.is_locked() {
            publication.propose(&self.manifest)?;
            return Ok(summary.proposed());
        }
        self.write(&results).map(|()| summary)
    }

    /// The results, and how they differ from those in the output folder.
    fn summary(&self, results: &Results) -> CourseSummary {
        let mut summary = CourseSummary::new(results);
        if let Some(previous) = &self.previous {
            let mut ledger = Ledger::new();
            match published::read_logs(&self.output, previous, &mut ledger) {
                Ok(()) => summary.compare(&Results::new(previous, &ledger), results),
                Err(error) => tracing::warn!("{NO_COMPARISON}: {error}"),
            }
        }
        summary
    }

    fn write(&self, results: &Results) -> Result<(), Error> {
        report::write_public_tables(results, &self.output)?;
        let mut folder = OutputFolder::new(&self.output, &self.store);
        let written = report::write_all(results, &mut folder, &self.output_from_arena);
        folder.report_edits();
        written
    }

    fn results(&self) -> Results<'_> {
        Results::new(&self.manifest, self.games.ledger())
    }

    /// Gives the time for the next refresh. However large the class, they take a fiftieth of a core.
    fn refresh(
        &self,
        stage: Phase,
        pace: &Pace,
        tell: &mut impl FnMut(&StateOfPlay),
    ) -> Result<Instant, Error> {
        let started = Instant::now();
        let results = self.results();
        tell(&pace.progress(stage, &results));
        if !Publication::of(&self.output).is_locked() {
            report::write_public_tables(&results, &self.output)?;
        }
        Ok(Instant::now() + REFRESH.max(started.elapsed() * 50))
    }
}

fn builds_in(output: &Path) -> Builds {
    Builds::in_folder(&Store::builds_folder(output), &Bundled::NONE)
}

/// Output in the drop folder would be taken for agents, and in the arena it would share a database.
fn check_apart(arena: &Arena, output: &Path) -> Result<(), Error> {
    let real = |path: &Path| path.canonicalize().or(std::path::absolute(path)).unwrap_or_default();
    if real(output) == real(arena.folder()) || real(output).starts_with(real(&arena.drop_folder()))
    {
        let cause = "course.toml: `output` must be a folder of its own, outside watch/";
        return Err(Error::Usage(cause.into()));
    }
    Ok(())
}

fn choose_seed(store: &Store, given: Option<u64>) -> Result<u64, Error> {
    let stored = store.fact::<i64>("seed")?.map(|seed| seed as u64);
    if let Some(stored) = stored.filter(|&stored| given.is_some_and(|given| given != stored)) {
        return Err(Error::Usage(format!(
            "this course began with --seed {stored}; for another, give it another `output` folder"
        )));
    }
    Ok(stored.or(given).unwrap_or_else(seed::fresh))
}

fn previous_manifest(output: &Path) -> Option<Manifest> {
    if !output.join(manifest::FILE).exists() {
        return None;
    }
    Manifest::read(output).inspect_err(|error| tracing::warn!("{NO_COMPARISON}: {error}")).ok()
}

/// A course that is past its deadline keeps the build of a dropped game that it was graded with.
fn settle_rules(previous: Option<&Manifest>, game: &GameSpec) -> GameSpec {
    let is_frozen =
        |manifest: &&Manifest| !manifest.provisional && manifest.game.as_str() == game.as_str();
    let frozen = previous.filter(is_frozen).map_or(game, |manifest| &manifest.game);
    if frozen != game {
        tracing::warn!(
            "{game} has changed since the course was frozen, which keeps its own copy; give \
             --refreeze to play again under the new rules"
        );
    }
    frozen.clone()
}

/// Final grades from seeds by pair may have been handed out, so such a course keeps those seeds.
fn settle_seeding(previous: Option<&Manifest>) -> Seeding {
    let is_rehearsal = |manifest: &&Manifest| manifest.format == 1 && manifest.provisional;
    let seeding = previous.filter(|it| !is_rehearsal(it)).map_or(Seeding::Common, |it| it.seeding);
    if seeding == Seeding::ByPair {
        tracing::warn!(
            "this course was graded with other seeds for each team, and keeps them so that its \
             grades stay; to give all teams the same seeds, choose a new `output` in course.toml"
        );
    }
    seeding
}
