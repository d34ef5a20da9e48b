//! Playing the course.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hotbout_course::{Config, Course, Manifest, StateOfPlay};
use hotbout_rules::text::escape;
use indicatif::HumanDuration;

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
    #[command(flatten)]
    lab: LabFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let arena = global.open_arena().jobs(args.jobs.jobs);
    let path = Config::path(&global.arena);
    ensure!(path.exists(), "there is no {}: write one with `hotbout course init`", path.display());
    let config = Config::load(&global.arena)?;
    let mut host = global.agent_host()?.in_lab(&args.lab);
    // The seed is the course's, and must not replace the arena's own.
    let arena = arena.seed(None);
    let mut course = Course::freeze(&arena, &config, &host.launcher, global.seed, args.refreeze)?;
    announce(course.manifest());
    host.builds = course.builds().with_bundled(arena.bundled());
    let mut pipeline = host.pipeline(arena.read_settings()?.jobs())?;
    let summary = course.play(&mut pipeline, reporter())?;
    let folder = config.output.display();
    global.print(&summary, format_args!("{summary}Grades, feedback and logs are in {folder}/"))?;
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
