//! Taking in a download of submissions.

use std::path::PathBuf;

use anyhow::Result;
use hotbout_course::import::{ImportReport, ImportedTeam, import};
use hotbout_formats::{row, table};

use super::load_config;
use crate::cli::{Exit, Global};

/// The most files of one team that the table names.
const NAMED_FILES: usize = 4;

/// Put each team's work from a Moodle or Canvas download in watch/
#[derive(clap::Args)]
pub struct Args {
    /// The download, zipped or not
    path: PathBuf,
    /// Moodle's grading worksheet, which says what was late [default: the roster, if it is one]
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let config = load_config(global)?;
    let host = global.agent_host()?;
    let arena = global.open_arena().seed(None);
    let report =
        import(&arena, &config, &args.path, args.gradebook.as_deref(), &host.launcher.stop)?;
    global.print(&report, describe(&report))?;
    Ok(Exit::Success)
}

fn describe(report: &ImportReport) -> String {
    let teams: Vec<_> = report.teams.iter().map(team_row).collect();
    let mut parts = vec![table::render(&["team", "handed in", "files"], &teams)];
    let skipped: Vec<_> = report.skipped.iter().map(|it| row![it.path, it.reason]).collect();
    if !skipped.is_empty() {
        parts.push(table::render(&["skipped", "why"], &skipped));
    }
    parts.push(format!("Teams in watch/: {}. Skipped: {}.", teams.len(), skipped.len()));
    parts.join("\n\n")
}

fn team_row(team: &ImportedTeam) -> Vec<String> {
    let mut files: Vec<String> = team.files.iter().take(NAMED_FILES).cloned().collect();
    if team.files.len() > NAMED_FILES {
        files.push(format!("and {} more", team.files.len() - NAMED_FILES));
    }
    row![team.team, if team.late { "late" } else { "on time" }, files.join(", ")]
}
