//! Freezing a course, playing it, and writing it up.

use hotbout_games::ArenaGames;
use hotbout_rules::GameSpec;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use hotbout_arena::{Arena, Error};
use hotbout_players::{Builds, Bundled};
use hotbout_referee::{Order, Series, seed};
use hotbout_runner::{CommandPipeline, single_move::check_agents};
use hotbout_sandbox::Launcher;
use hotbout_store::{ContestId, GameFilter, Store, now};

use crate::{
    Config, CourseSummary, Manifest, NamedBuild, StateOfPlay, drops,
    fixtures::{Fixture, GameKey, Ledger, Phase},
    freeze::{Class, Freezer},
    manifest::{
        Seeding, {self},
    },
    pace::Pace,
    published,
    report::{
        OutputFolder, {self},
    },
    results::Results,
    sheets::Roster,
};

/// How often progress is told, and the public tables are written.
const REFRESH: Duration = Duration::from_millis(500);

const NO_COMPARISON: &str = "the grades cannot be compared with those of the last run";

/// The games of a stage that are not stored yet.
#[derive(Default)]
struct DueGames {
    orders: Vec<Order>,
    /// The fixtures that each order settles.
    fixtures: HashMap<GameKey, Vec<Fixture>>,
}

/// A frozen course. Its output folder is an arena of its own, so the daemon may run meanwhile.
pub struct Course {
    manifest: Manifest,
    /// The manifest of the last run that finished.
    previous: Option<Manifest>,
    output: PathBuf,
    /// The output folder as it is typed in the arena's folder.
    output_from_arena: PathBuf,
    store: Store,
    contest: ContestId,
    ledger: Ledger,
}

impl Course {
    /// Takes in any files that wait, and chooses each team's build.
    ///
    /// With no deadline in the settings, the first call is the deadline, until one has `refreeze`.
    pub fn freeze(
        arena: &Arena,
        config: &Config,
        launcher: &Launcher,
        seed: Option<u64>,
        refreeze: bool,
    ) -> Result<Course, Error> {
        let mut roster =
            config.roster.as_deref().map(Roster::read).transpose()?.unwrap_or_default();
        check_apart(arena, &config.output)?;
        launcher.check_hidden("the course's output folder", &config.output)?;
        if let Some(path) = &config.roster {
            launcher.check_hidden("the roster", path)?;
        }
        let store = Store::open(&config.output)?;
        let builds = Builds::in_folder(&Store::builds_folder(&config.output), &Bundled::NONE);
        builds.snapshots().sweep();
        let mut deadlines = config.deadlines();
        let started = now();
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
        let common = *deadlines.common.get_or_insert(first_run);
        let last_deadline = deadlines.extensions.values().copied().fold(common, i64::max);
        drops::take_in(arena, &config.game, &deadlines, &launcher.stop)?;
        let staff = |given: &str| staff(given, arena, config, &builds, launcher);
        let opponents: Vec<NamedBuild> =
            config.opponents.iter().map(|given| staff(given)).collect::<Result<_, _>>()?;
        let teacher = config.teacher().map(staff).transpose()?;
        let freezer = Freezer {
            config,
            store: arena.store()?,
            arena_builds: arena.builds(),
            bundled: arena.bundled(),
            course_builds: &builds,
            staff: opponents.iter().chain(&teacher).collect(),
            first_run,
        };
        let Class { teams, left_out } = freezer.class(&mut roster)?;
        if teams.is_empty() {
            let folder = arena.drop_folder();
            return Err(Error::Usage(format!("no team has put an agent in {}", folder.display())));
        }
        let previous = previous_manifest(&config.output);
        store.set_fact("frozen", first_run)?;
        let game = settle_rules(previous.as_ref().filter(|_| !refreeze), &config.game);
        ArenaGames::of(&config.output).keep_copy(&game)?;
        let manifest = Manifest {
            format: manifest::FORMAT,
            hotbout: env!("CARGO_PKG_VERSION").into(),
            revision: game.revision(),
            game,
            terms: config.terms(),
            start: config.start.clone(),
            seat: config.seat(),
            seed: settle_seed(&store, seed)?,
            seeding: settle_seeding(previous.as_ref()),
            provisional: last_deadline > started,
            opponents,
            qualification_games: config.qualification_games,
            teacher,
            league_games: config.league_games,
            grading: config.grading.clone(),
            teams,
            roster,
            left_out,
        };
        let contest =
            store.contest(manifest.game.full_name(), manifest.game.revision(), manifest.terms)?.id;
        let output_from_arena =
            config.output.strip_prefix(arena.folder()).unwrap_or(&config.output);
        Ok(Course {
            manifest,
            previous,
            output_from_arena: output_from_arena.into(),
            output: config.output.clone(),
            store,
            contest,
            ledger: Ledger::new(),
        })
    }

    /// Who plays, and under what rules.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The frozen builds, which the runner must be given.
    pub fn builds(&self) -> Builds {
        Builds::in_folder(&Store::builds_folder(&self.output), &Bundled::NONE)
    }

    /// Plays every game that is not stored yet, and then writes all the output.
    pub fn play(
        &mut self,
        pipeline: &mut CommandPipeline,
        mut tell: impl FnMut(&StateOfPlay),
    ) -> Result<CourseSummary, Error> {
        let mut pace = Pace::start();
        for stage in Phase::ALL {
            let mut due = self.recall(stage)?;
            let mut orders = due.orders.into_iter();
            let mut refreshed = self.refresh(stage, &pace, &mut tell)?;
            while let Some(record) = pipeline.next_record(&mut orders)? {
                self.store.add_games(std::slice::from_ref(&record))?;
                let key = GameKey::of(&record.order, self.manifest.seeding);
                for fixture in due.fixtures.remove(&key).expect("each order has its fixtures") {
                    self.ledger.insert(fixture, record.clone());
                    pace.count(stage);
                }
                if refreshed.elapsed() >= REFRESH {
                    refreshed = self.refresh(stage, &pace, &mut tell)?;
                }
            }
        }
        self.publish()
    }

    fn publish(&self) -> Result<CourseSummary, Error> {
        let results = self.results();
        let mut summary = CourseSummary::new(&results);
        if let Some(previous) = &self.previous {
            let mut ledger = Ledger::new();
            match published::read_logs(&self.output, previous, &mut ledger) {
                Ok(()) => summary.compare(&Results::new(previous, &ledger), &results),
                Err(error) => tracing::warn!("{NO_COMPARISON}: {error}"),
            }
        }
        report::write_public_tables(&results, &self.output)?;
        let mut folder = OutputFolder::new(&self.output, &self.store);
        let written = report::publish(&results, &mut folder, &self.output_from_arena);
        folder.report_edits();
        written.map(|()| summary)
    }

    fn results(&self) -> Results<'_> {
        Results::new(&self.manifest, &self.ledger)
    }

    /// Reads a stage's stored games into the ledger, and gives the rest.
    fn recall(&mut self, stage: Phase) -> Result<DueGames, Error> {
        let seeding = self.manifest.seeding;
        let purpose = self.manifest.purpose(stage);
        let mut stored = HashMap::new();
        for game in self.store.games(&GameFilter::default(), u32::MAX as usize)? {
            let series = &game.record.order.identity.series;
            if series.contest == self.contest && series.purpose == purpose {
                stored.insert(GameKey::of(&game.record.order, seeding), game.record);
            }
        }
        let mut due = DueGames::default();
        let fixtures = self.results().fixtures(stage);
        for pairing in fixtures.chunk_by(|one, next| one.pair == next.pair) {
            let series = self.series(&pairing[0])?;
            for fixture in pairing.iter().cloned() {
                let order = fixture.order(&self.manifest, series.clone());
                let key = GameKey::of(&order, seeding);
                if let Some(record) = stored.get(&key) {
                    self.ledger.insert(fixture, record.clone());
                    continue;
                }
                let sharers = due.fixtures.entry(key).or_default();
                if sharers.is_empty() {
                    due.orders.push(order);
                }
                sharers.push(fixture);
            }
        }
        Ok(due)
    }

    fn series(&self, fixture: &Fixture) -> Result<Series, Error> {
        let entrant = |player: &NamedBuild| self.store.entrant(&player.name, player.build);
        Ok(Series {
            contest: self.contest,
            purpose: self.manifest.purpose(fixture.stage),
            lineup: fixture.pair.iter().map(entrant).collect::<Result<_, _>>()?,
        })
    }

    fn refresh(
        &self,
        stage: Phase,
        pace: &Pace,
        tell: &mut impl FnMut(&StateOfPlay),
    ) -> Result<Instant, Error> {
        let results = self.results();
        tell(&pace.progress(stage, &results));
        report::write_public_tables(&results, &self.output)?;
        Ok(Instant::now())
    }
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

/// One of the teacher's agents, which must start: its forfeits would be wins for every team.
fn staff(
    given: &str,
    arena: &Arena,
    config: &Config,
    builds: &Builds,
    launcher: &Launcher,
) -> Result<NamedBuild, Error> {
    let path = arena.folder().join(given);
    let passing = arena.builds().with_temporary()?;
    let given =
        if given.contains(['/', '.']) && path.exists() { &*path.to_string_lossy() } else { given };
    let agent = arena.find_agent(
        given,
        &passing.for_games(std::slice::from_ref(&config.game)),
        launcher,
    )?;
    if !agent.terms.options.is_empty() {
        let why = "in a course, its options go in its agent.toml".into();
        return Err(Error::Agent { agent: agent.given, why });
    }
    check_agents(std::slice::from_ref(&agent), &config.game, config.terms(), launcher)?;
    builds.adopt(&agent.build)?;
    Ok(NamedBuild { name: agent.name, build: agent.build.id })
}

fn settle_seed(store: &Store, given: Option<u64>) -> Result<u64, Error> {
    let stored = store.fact::<i64>("seed")?.map(|seed| seed as u64);
    if let Some(stored) = stored.filter(|&stored| given.is_some_and(|given| given != stored)) {
        return Err(Error::Usage(format!(
            "this course began with --seed {stored}; for another, give it another `output` folder"
        )));
    }
    let seed = stored.or(given).unwrap_or_else(seed::fresh);
    store.set_fact("seed", seed as i64)?;
    Ok(seed)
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
