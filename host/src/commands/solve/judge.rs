use anyhow::Result;
use hotbout_arena::views::AssessmentText;
use hotbout_puzzles::rush_hour::judge::{JUDGE, judge};

use super::estimates::Estimates;
use crate::cli::{Exit, Global};

/// Judge a Rush Hour heuristic as the daemon does; exit 1 if it is not admissible
#[derive(clap::Args)]
pub struct Args {
    /// A bundled name, a name in the arena, or a path; several give their maximum
    #[arg(required = true, value_delimiter = ',')]
    heuristic: Vec<String>,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let mut estimates = Estimates::resolve(&args.heuristic, global)?;
    let assessment = judge(|boards| {
        estimates.begin(&boards[0]);
        estimates.of_all(boards)
    })?;
    global.print(&assessment, AssessmentText(&JUDGE, &assessment))?;
    Ok(if assessment.admissible { Exit::Success } else { Exit::Negative })
}
