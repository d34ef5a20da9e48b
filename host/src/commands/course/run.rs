//! Playing the course.

use std::time::{Duration, Instant};

use anyhow::Result;
use hotbout_course::{Course, Freezing, Manifest, StateOfPlay};
use hotbout_rules::text::escape;
use indicatif::HumanDuration;

use super::{estimate, load_config};
use crate::cli::{Exit, Global, flags::JobsFlag, lab::LabFlags, terminal};

/// How often progress is logged where it cannot be redrawn.
const LOG_EVERY: Duration = Duration::from_secs(30);

/// Freeze the builds, play, and write tables, grades and feedback; run it again to resume
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    jobs: JobsFlag,
    /// With no deadline set, take the builds as they are now, and not as at the first run
    #[arg(long)]
    refreeze: bool,
    /// Only say how long the run would take, from a sample of its games
    #[arg(long, conflicts_with = "refreeze")]
    estimate: bool,
    #[command(flatten)]
    lab: LabFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let arena = global.open_arena().jobs(args.jobs.jobs);
    let config = load_config(global)?;
    let mut host = global.agent_host()?.in_lab(&args.lab);
    // The seed is the course's, and must not replace the arena's own.
    let arena = arena.seed(None);
    let freezing = if args.estimate {
        Freezing::Preview
    } else if args.refreeze {
        Freezing::Anew
    } else {
        Freezing::Once
    };
    let mut course = Course::freeze(&arena, &config, &host.launcher, global.seed, freezing)?;
    announce(course.manifest());
    host.builds = course.builds().with_bundled(arena.bundled());
    let mut pipeline = host.pipeline(arena.read_settings()?.jobs())?;
    if args.estimate {
        return estimate::print(&course, &mut pipeline, global);
    }
    estimate::announce(&course, &mut pipeline)?;
    let summary = course.play(&mut pipeline, reporter())?;
    let folder = config.output.display();
    let footer = if summary.is_published() {
        format!("The grades in {folder}/ are published, and stay until `hotbout course publish`.")
    } else {
        format!("Grades, feedback and logs are in {folder}/")
    };
    global.print(&summary, format_args!("{summary}{footer}"))?;
    Ok(Exit::Success)
}

pub fn publish(global: &Global) -> Result<Exit> {
    let config = load_config(global)?;
    let summary = Course::publish(&global.open_arena(), &config)?;
    if summary.is_provisional() {
        tracing::warn!(
            "a deadline had not passed at the last run, so these grades are provisional"
        );
    }
    let footer = format!(
        "The grades in {}/ are published: `hotbout course run` now only lists what would change.",
        config.output.display()
    );
    global.print(&summary, format_args!("{summary}{footer}"))?;
    Ok(Exit::Success)
}

fn announce(manifest: &Manifest) {
    let playing = manifest.teams.iter().filter(|team| team.build.is_some()).count();
    tracing::info!("{playing} of {} teams have a valid build", manifest.teams.len());
    for team in manifest.teams.iter().filter(|team| team.build.is_none()) {
        tracing::warn!("{} has none: {}", escape(&team.name), escape(&team.notes.join("; ")));
    }
    for agent in &manifest.left_out {
        tracing::warn!("{} is left out: {}", escape(&agent.name), escape(&agent.why));
    }
    if manifest.provisional {
        tracing::warn!(
            "a deadline has not passed, so the results are provisional: run this again after it"
        );
    }
}

fn reporter() -> impl FnMut(&StateOfPlay) {
    let live = terminal::live_text();
    let mut logged = (String::new(), Instant::now());
    move |StateOfPlay { stage, played, games, left, .. }| {
        let left = left.map(|left| format!("; about {} left in all", HumanDuration(left)));
        let line = format!("{stage}: {played} of {games} games{}", left.unwrap_or_default());
        if terminal::is_live() {
            live.set_message(line);
        } else if logged.0 != *stage || logged.1.elapsed() >= LOG_EVERY {
            tracing::info!("{line}");
            logged = (stage.clone(), Instant::now());
        }
    }
}
