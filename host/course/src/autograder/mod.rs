//! An autograder for Gradescope: a folder with hotbout itself, the course's rules, and the builds
//! of its opponents.

mod results;

use std::{
    fs,
    io::{self, Write},
    path::Path,
    sync::Arc,
    time::Duration,
};

use hotbout_arena::{Arena, Conditions, Error, Settings, Trial};
use hotbout_builds::source::Source;
use hotbout_files::{MAX_TEXT, TextFile, parse_toml};
use hotbout_games::ArenaGames;
use hotbout_libraries::python::Environment;
use hotbout_os::{Rights, cores::Core, files::create_new};
use hotbout_players::{Builds, Bundled, Refusal};
use hotbout_referee::{BuildId, Series};
use hotbout_rules::{
    Seat,
    text::{escape_lines, join},
};
use hotbout_runner::CommandPipeline;
use hotbout_sandbox::Launcher;
use hotbout_store::{Store, StoreError};
use serde_json::json;

pub use self::results::GradescopeResults;
use crate::{
    Config, Manifest, Team,
    fixtures::{Ledger, Phase},
    links::refuse_links,
    manifest,
    staff::Staff,
};

/// The folder within an autograder that has the manifest and the builds.
const COURSE: &str = "course";
/// The name of the student's agent.
const SUBMISSION: &str = "submission";
/// The stages that need no other team.
const STAGES: [Phase; 2] = [Phase::Qualification, Phase::Ladder];
const SCRIPTS: [(&str, &str); 2] =
    [("setup.sh", include_str!("setup.sh")), ("run_autograder", include_str!("run_autograder"))];
/// The settings of the arena that bear on one agent, and on no path of this machine.
const LIMITS: [&str; 7] =
    ["sandbox", "memory", "scratch", "threads", "processes", "startup_time", "trial_time"];

/// What a teacher must tell Gradescope of an autograder.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AutograderSummary {
    /// The highest score.
    pub points: f64,
    /// The games that each submission plays.
    pub games: u32,
    /// Their time on one core if every agent uses the whole of its clock; none under another limit.
    pub longest: Option<Duration>,
}

impl AutograderSummary {
    fn of(manifest: &Manifest) -> AutograderSummary {
        let games_in =
            |stage| manifest.opponents_in(stage).len() as u32 * manifest.series_length(stage);
        let games = STAGES.into_iter().map(games_in).sum();
        let longest = manifest.longest_game().map(|game| game * games);
        AutograderSummary { points: results::most_points(manifest), games, longest }
    }
}

/// Writes an autograder in a new folder. `program` is this hotbout.
///
/// It holds no roster and no team. Its seed is its own, so students learn nothing of the course's.
pub fn write(
    arena: &Arena,
    config: &Config,
    launcher: &Launcher,
    program: &Path,
    seed: u64,
    folder: &Path,
) -> Result<AutograderSummary, Error> {
    if fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some()) {
        return Err(Error::Usage(format!("{} is in the way: name a new folder", folder.display())));
    }
    if config.ladder.is_empty() && config.opponents.is_empty() {
        return Err(Error::Usage("course.toml has no `opponents` and no `ladder` to play".into()));
    }
    let course = folder.join(COURSE);
    let builds = Builds::in_folder(&Store::builds_folder(&course), &Bundled::NONE);
    let staff = Staff::gather(arena, &config.without_teacher(), &builds, launcher)?;
    let manifest = Manifest::without_teams(config, staff, seed)?;
    ArenaGames::of(&course).keep_copy(&config.game)?;
    let limits = limits_of(arena)?;
    let written = || -> io::Result<()> {
        fs::write(course.join(manifest::FILE), format!("{:#}\n", json!(manifest)))?;
        fs::write(Settings::path(&course), limits)?;
        let packages = Environment::at(&arena.packages_folder()).requirements();
        fs::write(folder.join("requirements.txt"), join(packages, "\n"))?;
        for (name, script) in SCRIPTS {
            create_new(&folder.join(name), Rights::OwnerOnly)?.write_all(script.as_bytes())?;
        }
        fs::copy(program, folder.join("hotbout")).map(drop)
    };
    written().map_err(|error| StoreError::File(folder.into(), error))?;
    Ok(AutograderSummary::of(&manifest))
}

fn limits_of(arena: &Arena) -> Result<String, Error> {
    let path = Settings::path(arena.folder());
    if !path.exists() {
        return Ok(String::new());
    }
    let mut settings: toml::Table = parse_toml(&TextFile::read(&path, MAX_TEXT)?)?;
    settings.retain(|key, _| LIMITS.contains(&key));
    Ok(settings.to_string())
}

/// Tries one submission, and plays it against the opponents. `arena` is the autograder's course.
pub fn grade(
    arena: &Arena,
    submission: &Path,
    builds: &Builds,
    launcher: &Launcher,
    pipeline: &mut CommandPipeline,
) -> Result<GradescopeResults, Error> {
    if !submission.exists() {
        return Err(Error::Usage(format!("there is no folder {}", submission.display())));
    }
    let mut manifest = Manifest::read(arena.folder())?;
    let build = match admit(arena, &manifest, submission, builds, launcher)? {
        Ok(build) => build,
        Err(cause) => return Ok(GradescopeResults::rejected(&manifest, &cause)),
    };
    manifest.teams = vec![Team { name: SUBMISSION.into(), build: Some(build), ..Team::default() }];
    let fixtures: Vec<_> = STAGES.iter().flat_map(|&it| manifest.games_against_staff(it)).collect();
    let mut orders = fixtures.iter().enumerate().map(|(number, fixture)| {
        let lineup = vec![number as u32; fixture.lineup.len()];
        fixture.order(&manifest, Series { lineup, ..Series::default() })
    });
    let mut ledger = Ledger::new();
    while let Some(record) = pipeline.next_record(&mut orders)? {
        let number = record.order.identity.series.lineup[0] as usize;
        ledger.insert(fixtures[number].clone(), record);
    }
    Ok(GradescopeResults::played(&manifest, &ledger))
}

/// The submission's build if it passes the arena's trial, and else the cause.
fn admit(
    arena: &Arena,
    manifest: &Manifest,
    submission: &Path,
    builds: &Builds,
    launcher: &Launcher,
) -> Result<Result<BuildId, String>, Error> {
    let game = &manifest.game;
    let builds = builds.for_games(std::slice::from_ref(game));
    if let Err(refusal) = refuse_links(submission) {
        return Ok(Err(escape_lines(&refusal.to_string())));
    }
    let build = match builds.import(&Source::named(submission), None, launcher) {
        Ok(build) => Arc::new(build),
        Err(Refusal::Host(error)) => return Err(error.into()),
        Err(refusal) => return Ok(Err(escape_lines(&refusal.to_string()))),
    };
    if let Err(cause) = build.plays(game) {
        return Ok(Err(escape_lines(&cause.to_string())));
    }
    let conditions = Conditions {
        terms: manifest.terms,
        start: manifest.start.clone(),
        seat: manifest.seat.fixed().map(|index| Seat(index as u8)),
    };
    let settings = arena.read_settings()?;
    let trial =
        Trial::new(&build, game, &settings, launcher, manifest.seed).admitting_to(conditions);
    let fault = Core::lend(|| trial.run())?;
    Ok(fault.map_or(Ok(build.id), |fault| Err(fault.explain(SUBMISSION, game))))
}
