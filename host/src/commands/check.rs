use std::path::Path;

use anyhow::Result;
use hotbout_arena::{Conditions, Error};
use hotbout_course::{Config, League};
use hotbout_referee::Terms;
use hotbout_rules::text::escape;
use hotbout_stats::Score;
use hotbout_student::{Award, Checkup, Exercise, Qualification};
use serde_json::json;

use crate::cli::{
    Exit, Global,
    flags::{JobsFlag, LimitFlags},
    terminal,
};

/// Try an agent or a game and say what to mend, or judge an exercise; exit 1 on a fault
///
/// With --game and no agent, the game is held to the laws of all games. Where there is a course.toml, its game, limit and qualification are used.
#[derive(clap::Args)]
pub struct Args {
    /// A bundled name, a name in the arena, a path, or PROTOCOL:PATH; for an exercise, a path
    #[arg(required_unless_present_any = ["exercise", "game"])]
    agent: Option<String>,
    /// The game [default: the course's, or ataxx]
    #[arg(long, conflicts_with = "exercise")]
    game: Option<String>,
    /// ataxx-apply, ataxx-moves, match-value, or a teacher's file; alone, it prints the statement
    #[arg(long, value_name = "E", conflicts_with = "limit")]
    exercise: Option<String>,
    #[command(flatten)]
    limit: LimitFlags,
    #[command(flatten)]
    jobs: JobsFlag,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let exercise = args.exercise.as_deref().map(Exercise::find).transpose()?;
    let passed = match (&args.agent, exercise) {
        (Some(path), Some(exercise)) => judge(Path::new(path), &exercise, global),
        (Some(agent), None) => examine(agent, &args, global),
        (None, None) => examine_game(&args, global),
        (None, Some(exercise)) => {
            let statement = exercise.to_string();
            global.print(&json!({ "statement": statement }), &statement).map(|()| true)
        }
    };
    // A program that does not compile or start has failed its check; the command itself was fine.
    let passed = passed.or_else(|error| match error.downcast_ref() {
        Some(Error::Agent { agent, why }) if Some(agent) == args.agent.as_ref() => {
            let answer = json!({ "agent": agent, "league": "unqualified", "rejected": why });
            global
                .print(&answer, format_args!("{} is rejected: {why}", escape(agent)))
                .map(|()| false)
        }
        _ => Err(error),
    })?;
    Ok(if passed { Exit::Success } else { Exit::Negative })
}

fn judge(path: &Path, exercise: &Exercise, global: &Global) -> Result<bool> {
    let host = global.agent_host()?;
    let judgement = exercise.judge(path, &host.builds, &host.launcher)?;
    global.print(&judgement, &judgement).map(|()| judgement.is_accepted())
}

fn examine_game(args: &Args, global: &Global) -> Result<bool> {
    if args.limit.is_given() || args.jobs.jobs.is_some() {
        tracing::warn!("limits and --jobs have no effect, as no agent plays");
    }
    let report = global.games().examine(args.game.as_ref().expect("clap asks for it"))?;
    global.print(&report, &report).map(|()| report.has_passed())
}

fn examine(agent: &str, args: &Args, global: &Global) -> Result<bool> {
    let host = global.agent_host()?;
    let course = Config::load(&global.arena)?;
    let settings = global.open_arena().jobs(args.jobs.jobs).read_settings()?;
    let given = args.game.as_ref().map(|game| global.game(game)).transpose()?;
    let game = given.as_ref().unwrap_or(course.game());
    let usual = if Config::path(&global.arena).exists() && game == course.game() {
        course.terms()
    } else {
        Terms { memory_between_moves: false, ..settings.terms(game) }
    };
    let (opponents, games) = course.qualification();
    let mut opponents: Vec<_> =
        opponents.iter().map(|it| host.player(it, game)).collect::<Result<_>>()?;
    opponents.retain(|opponent| {
        let absence =
            |why: &_| tracing::warn!("{} is no opponent here: {why}", escape(&opponent.name));
        opponent.build.plays(game).inspect_err(absence).is_ok()
    });
    if game.seats() == 1 {
        opponents.truncate(1);
    }
    let terms = args.limit.terms(usual);
    // The course's start and seat are for its own game.
    let conditions = if game == course.game() {
        Conditions { terms, ..course.conditions() }
    } else {
        terms.into()
    };
    let award = |scores: Option<&[Score]>| {
        let league = scores.map_or(League::Unqualified, |scores| course.grading.place(scores));
        Award { key: league.key(), title: league.to_string() }
    };
    let checkup = Checkup {
        agent: &host.player(agent, game)?,
        game,
        conditions,
        settings: &settings,
        qualification: Qualification { opponents: &opponents, games, award: &award },
        seed: global.seed(),
    };
    let bar = terminal::progress_bar(opponents.len() as u64 * u64::from(games));
    let findings =
        checkup.run(&host.launcher, &mut host.pipeline(settings.jobs())?, || bar.inc(1))?;
    drop(bar);
    global.print(&findings, &findings).map(|()| !findings.has_faults())
}
