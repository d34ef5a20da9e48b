//! Placing and grading from a table, with no games played.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use hotbout_course::{Config, GradeBasis, League, sheets};
use hotbout_files::TextFile;
use hotbout_formats::{row, table};
use serde_json::{Value, json};

use crate::cli::{Exit, Global};

/// Give each program its league, from a CSV table of qualification
#[derive(clap::Args)]
pub struct Place {
    /// A column `program`, and two for each opponent, like `greedy_w` and `greedy_l`
    file: PathBuf,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

/// Give each program its rank and grade, from a CSV table of a league
#[derive(clap::Args)]
pub struct Grade {
    /// Columns `program`, `wins` and `goal_average`
    file: PathBuf,
    /// premier or honor
    #[arg(long)]
    league: League,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

pub fn place(args: Place, global: &Global) -> Result<Exit> {
    let scheme = Config::load(&global.arena)?.grading;
    let programs = sheets::read_qualification(&TextFile::read(&args.file, sheets::MAX_SHEET)?)?;
    let lines = programs.iter().map(|(program, series)| {
        let league = scheme.place(series);
        (json!({ "program": program, "league": league }), row![program, league])
    });
    print(global, args.csv, &["program", "league"], lines.unzip())
}

pub fn grade(args: Grade, global: &Global) -> Result<Exit> {
    let scheme = Config::load(&global.arena)?.grading;
    ensure!(
        scheme.by != Some(GradeBasis::Rating),
        "course.toml grades by rating, which a table of wins cannot give"
    );
    let programs = sheets::read_league(&TextFile::read(&args.file, sheets::MAX_SHEET)?)?;
    let lines = scheme.grade(args.league, programs).into_iter().map(|line| {
        let json = json!({ "program": line.member, "rank": line.rank, "grade": line.grade });
        (json, row![line.rank, line.member, scheme.show(line.grade)])
    });
    print(global, args.csv, &["rank", "program", "grade"], lines.unzip())
}

fn print(
    global: &Global,
    csv: bool,
    header: &[&str],
    (json, rows): (Vec<Value>, Vec<Vec<String>>),
) -> Result<Exit> {
    let text = if csv { table::csv(header, rows) } else { table::render(header, &rows) };
    global.print(&json, text).map(|()| Exit::Success)
}
