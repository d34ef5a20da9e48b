//! Freezing a course, playing it, and writing it up.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use hotbout_arena::{Arena, Builds, Error, matches, runner::Pipeline};
use hotbout_players::Launcher;
use hotbout_referee::{Order, Series, seed};
use hotbout_store::{ContestId, Store, now};

use crate::{
    Config, Manifest, Player, Progress, Summary,
    fixtures::{Fixture, Ledger, Stage},
    freeze::{self, Freezer},
    pace::Pace,
    report,
    results::Results,
    sheets::Roster,
};

/// How often progress is told, and the public tables are written.
const REFRESH: Duration = Duration::from_millis(500);

/// A frozen course. Its output folder is an arena of its own, so the daemon may run meanwhile.
pub struct Course {
    manifest: Manifest,
    output: PathBuf,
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
        let (store, builds) = (Store::open(&config.output)?, Builds::of_arena(&config.output));
        builds.shelf().sweep();
        freeze::take_in(arena, config, &launcher.stop)?;
        let staff = |given: &str| staff(given, arena, config, &builds, launcher);
        let opponents: Vec<Player> =
            config.opponents.iter().map(|given| staff(given)).collect::<Result<_, _>>()?;
        let teacher = config.teacher().map(staff).transpose()?;
        let freezer = Freezer {
            config,
            store: arena.store()?,
            arena_builds: Builds::of_arena(arena.folder()),
            course_builds: &builds,
            first_run: store.fact("frozen")?.filter(|_| !refreeze).unwrap_or_else(now),
        };
        let (teams, provisional) =
            freezer.teams(&mut roster, &opponents.iter().chain(&teacher).collect::<Vec<_>>())?;
        if teams.is_empty() {
            let folder = arena.drop_folder();
            return Err(Error::Usage(format!("no team has put an agent in {}", folder.display())));
        }
        store.set_fact("frozen", freezer.first_run)?;
        let manifest = Manifest {
            hotbout: env!("CARGO_PKG_VERSION").into(),
            game: config.game.clone(),
            revision: config.game.revision(),
            terms: config.terms(),
            start: config.start.clone(),
            seed: settle_seed(&store, seed)?,
            provisional,
            opponents,
            qualification_games: config.qualification_games,
            teacher,
            league_games: config.league_games,
            grading: config.grading.clone(),
            teams,
            roster,
        };
        let contest = store.contest(&manifest.game, manifest.terms)?.id;
        Ok(Course {
            manifest,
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
        Builds::of_arena(&self.output)
    }

    /// Plays every game that is not stored yet, and then writes all the output.
    pub fn play(
        &mut self,
        pipeline: &mut Pipeline<(Order, u32)>,
        mut tell: impl FnMut(&Progress),
    ) -> Result<Summary, Error> {
        let mut pace = Pace::start();
        for stage in Stage::ALL {
            let due = self.recall(stage)?;
            let mut orders = due.iter().map(|(order, _)| order.clone());
            let fixtures: HashMap<_, _> =
                due.iter().map(|(order, fixture)| (&order.identity, fixture)).collect();
            let mut refreshed = self.refresh(stage, &pace, &mut tell)?;
            while let Some(record) = pipeline.next_record(&mut orders)? {
                self.store.add_games(std::slice::from_ref(&record))?;
                self.ledger.insert(fixtures[&record.order.identity].clone(), record);
                pace.count(stage);
                if refreshed.elapsed() >= REFRESH {
                    refreshed = self.refresh(stage, &pace, &mut tell)?;
                }
            }
        }
        report::publish(&self.results(), &self.output)
    }

    fn results(&self) -> Results<'_> {
        Results::new(&self.manifest, &self.ledger)
    }

    /// Reads a stage's stored games into the ledger, and gives the orders for the rest.
    fn recall(&mut self, stage: Stage) -> Result<Vec<(Order, Fixture)>, Error> {
        let (fixtures, mut due) = (self.results().fixtures(stage), Vec::new());
        for pairing in fixtures.chunk_by(|one, next| one.pair == next.pair) {
            let series = self.series(&pairing[0])?;
            let stored = self.store.games_of(&series, 0, pairing.len())?;
            let mut stored: HashMap<_, _> =
                stored.into_iter().map(|it| (it.record.order.identity.round, it.record)).collect();
            for fixture in pairing.iter().cloned() {
                match stored.remove(&fixture.round) {
                    Some(record) => drop(self.ledger.insert(fixture, record)),
                    None => due.push((fixture.order(&self.manifest, series.clone()), fixture)),
                }
            }
        }
        Ok(due)
    }

    /// The purpose holds the start, so that games from another one are never counted.
    fn series(&self, fixture: &Fixture) -> Result<Series, Error> {
        let entrant = |player: &Player| self.store.entrant(&player.name, player.build);
        let start = self.manifest.start.as_ref().map(|start| format!(" from {start}"));
        Ok(Series {
            contest: self.contest,
            purpose: format!("course:{}{}", fixture.stage.key(), start.unwrap_or_default()),
            lineup: fixture.pair.iter().map(entrant).collect::<Result<_, _>>()?,
        })
    }

    fn refresh(
        &self,
        stage: Stage,
        pace: &Pace,
        tell: &mut impl FnMut(&Progress),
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
) -> Result<Player, Error> {
    let (path, passing) = (arena.folder().join(given), Builds::temporary(arena.folder())?);
    let given =
        if given.contains(['/', '.']) && path.exists() { &*path.to_string_lossy() } else { given };
    let agent = passing.for_game(&config.game).resolve(given, arena.folder(), launcher)?;
    matches::check_agents(std::slice::from_ref(&agent), &config.game, config.terms(), launcher)?;
    builds.adopt(&agent.build)?;
    Ok(Player { name: agent.name, build: agent.build.id })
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
