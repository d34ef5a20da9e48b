use std::path::PathBuf;

use anyhow::Result;
use hotbout_puzzles::{
    Listed,
    rush_hour::{
        Board, {self},
    },
};
use hotbout_rules::text::escape;
use serde::Serialize;

use super::{
    LimitFlags, best,
    estimates::Estimates,
    paths::{AlgorithmFlags, Run, comparison},
    read, worse,
};
use crate::cli::{Exit, Global};

/// Get the red car out in the fewest slides
#[derive(clap::Args)]
pub struct Args {
    /// Puzzles: a board on each line, grids, or lists of cars
    file: PathBuf,
    #[command(flatten)]
    algorithms: AlgorithmFlags,
    /// zero, blocking, clearance, pattern, a name in the arena, or a path; several, parted by
    /// commas, give their maximum
    #[arg(long, value_name = "H", value_delimiter = ',', default_value = "clearance")]
    heuristic: Vec<String>,
    /// The red car's letter [default: whichever of A, X and R lies in the exit's row]
    #[arg(long, value_name = "LETTER")]
    red: Option<char>,
    /// Draw the board after each move
    #[arg(long, conflicts_with = "compare")]
    show: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Serialize)]
struct Answer<'a> {
    name: &'a str,
    moves: &'a Option<Vec<String>>,
    #[serde(flatten)]
    run: &'a Run,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let puzzles =
        rush_hour::read(&read(&args.file)?, args.red.map(|red| red.to_ascii_uppercase()))?;
    let mut estimates = Estimates::resolve(&args.heuristic, global)?;
    let mut exit = Exit::Success;
    let seed = global.seed();
    for Listed { name, puzzle } in &puzzles {
        estimates.begin(puzzle);
        let mut runs = Vec::new();
        for &algorithm in args.algorithms.chosen() {
            let estimate = &mut |board: &Board| estimates.of(board);
            let searched =
                rush_hour::solve(puzzle, algorithm, estimate, args.limits.limits(), seed);
            estimates.check()?;
            runs.push(Run::new(algorithm, &searched, |step| puzzle.move_text(step)));
        }
        if global.json {
            let answer = |run| Answer { name, run, moves: &run.steps };
            runs.iter().try_for_each(|run| global.print(&answer(run), ""))?;
        } else if args.algorithms.compare {
            global.print(&(), format_args!("{}\n{}\n\n", escape(name), comparison(&runs)))?;
        } else {
            global.print(&(), describe(name, puzzle, &runs[0], args.show))?;
        }
        exit = worse(exit, best(runs.iter().map(Run::exit)));
    }
    Ok(exit)
}

fn describe(name: &str, start: &Board, run: &Run, draws: bool) -> String {
    let steps = run.steps.as_deref().unwrap_or_default();
    let mut lines = vec![format!("{}: {}", escape(name), run.outcome("move"))];
    if draws {
        let mut board = start.clone();
        lines.extend(board.grid());
        for (number, text) in (1..).zip(steps) {
            let step = board.moves().into_iter().find(|&step| board.move_text(step) == *text);
            board = board.after(step.expect("a solution's moves are legal"));
            lines.push(format!("\n{number}. {text}"));
            lines.extend(board.grid());
        }
    } else if !steps.is_empty() {
        lines.push(steps.join(" "));
    }
    lines.push(run.work());
    lines.join("\n  ").replace("  \n", "\n")
}
