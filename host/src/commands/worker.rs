use anyhow::{Context, Result};
use hotbout_cluster::Worker;
use hotbout_store::Store;

use crate::cli::{Exit, Global, flags::JobsFlag, lab::LinkFlags, on_interrupt};

/// Play games for the arenas and commands of a lab
///
/// It keeps its files in .hotbout/worker/, and takes `jobs`, `sandbox` and `sandbox_read` from
/// hotbout.toml, if there is one.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    jobs: JobsFlag,
    /// The name to store with its games [default: the machine's]
    #[arg(long)]
    name: Option<String>,
    /// The most megabytes of builds to keep, unless those in play need more
    #[arg(long, value_name = "MB", default_value_t = 2048)]
    cache: u32,
    /// Multiply clocks by this, and not by the measured factor
    #[arg(long, value_name = "X", value_parser = parse_factor)]
    clock_factor: Option<f64>,
    #[command(flatten)]
    link: LinkFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let link = args.link.link()?.context("a worker needs its lab's server: give --nats URL")?;
    let arena = global.open_arena().jobs(args.jobs.jobs);
    let mut worker = Worker::new(link, &Store::folder(arena.folder()).join("worker"));
    worker.launcher = arena.launcher()?;
    worker.bundled = arena.bundled();
    worker.jobs = arena.read_settings()?.jobs();
    worker.name = args.name.unwrap_or(worker.name);
    worker.cache_bytes = u64::from(args.cache) << 20;
    worker.clock_factor = args.clock_factor;
    let stop = worker.launcher.stop.clone();
    on_interrupt(move || stop.raise())?;
    worker.run()?;
    tracing::info!("stopped");
    Ok(Exit::Success)
}

fn parse_factor(text: &str) -> Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|factor| (0.1..=100.0).contains(factor));
    factor.ok_or("give a number from 0.1 to 100")
}
