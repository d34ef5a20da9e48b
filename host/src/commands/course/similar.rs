//! Ranking pairs of teams by likeness.

use std::path::PathBuf;

use anyhow::Result;
use hotbout_course::{
    Course, Freezing,
    likeness::{Comparison, LikenessRequest, Pair},
};
use hotbout_formats::{row, table};

use super::load_config;
use crate::cli::{Exit, Global, flags::JobsFlag, terminal};

/// How many pairs the table and the page show.
const SHOWN: usize = 20;

/// Rank pairs of teams by the likeness of their source and their play, as leads for staff
#[derive(clap::Args)]
pub struct Args {
    /// A folder with an earlier year's agents, or that year's arena; may be repeated
    #[arg(long, value_name = "DIR")]
    earlier: Vec<PathBuf>,
    /// Code that the whole class was given, besides that of `hotbout new`; may be repeated
    #[arg(long, value_name = "PATH")]
    starter: Vec<PathBuf>,
    /// In how many positions each agent is asked for its move; 0 compares source alone
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u16).range(..=5000))]
    positions: u16,
    /// Show only these two
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    pair: Vec<String>,
    #[command(flatten)]
    jobs: JobsFlag,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let config = load_config(global)?;
    let host = global.agent_host()?;
    let arena = global.open_arena().jobs(args.jobs.jobs).seed(None);
    let course = Course::freeze(&arena, &config, &host.launcher, global.seed, Freezing::Preview)?;
    let request = LikenessRequest {
        course: &course,
        earlier: &args.earlier,
        starters: &args.starter,
        own_starters: hotbout_student::scaffold::starter_files(),
        positions: args.positions.into(),
        jobs: arena.read_settings()?.jobs(),
    };
    let bar = terminal::progress_bar(course.manifest().teams.len() as u64);
    let tick = |agents: usize| {
        bar.set_length(agents as u64);
        bar.inc(1);
    };
    let comparison = Comparison::new(&arena, &host.launcher, request, &tick)?;
    drop(bar);
    let pairs = match &args.pair[..] {
        [a, b] => vec![comparison.pair_of(a, b)?],
        _ => comparison.pairs(),
    };
    let shown = &pairs[..pairs.len().min(SHOWN)];
    let page = comparison.write_page(shown, &config.output)?;
    let rows: Vec<_> = shown.iter().map(pair_row).collect();
    let text = format!(
        "{}\n\nA likeness is a lead to look into, and never a finding. See each pair side by side in {}",
        table::render(&["a", "b", "source", "play"], &rows),
        page.display()
    );
    global.print(&pairs, text)?;
    Ok(Exit::Success)
}

fn pair_row(pair: &Pair) -> Vec<String> {
    let figure = |it: Option<f64>| it.map_or("-".into(), |it| format!("{it:.2}"));
    row![pair.a, pair.b, figure(pair.source), figure(pair.play)]
}
