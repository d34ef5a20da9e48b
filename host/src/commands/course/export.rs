//! Filling in a gradebook.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use hotbout_course::export::{Destination, export};
use hotbout_rules::text::escape;

use super::load_config;
use crate::cli::{Exit, Global};

/// Print a Moodle or Canvas gradebook with the grades filled in
#[derive(clap::Args)]
pub struct Args {
    /// The system that the gradebook is from
    #[arg(long)]
    to: Target,
    /// Moodle's grading worksheet, or the CSV file that Canvas exports
    #[arg(long, value_name = "FILE")]
    gradebook: PathBuf,
    /// The title or number of the assignment in Canvas, if the gradebook has several
    #[arg(long, value_name = "TITLE")]
    assignment: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Moodle,
    Canvas,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let assignment = args.assignment.as_deref();
    let destination = match args.to {
        Target::Moodle => {
            ensure!(
                assignment.is_none(),
                "a worksheet is for one assignment: leave --assignment out"
            );
            Destination::Moodle
        }
        Target::Canvas => Destination::Canvas { assignment },
    };
    let export = export(&global.arena, &load_config(global)?, &args.gradebook, destination)?;
    for unfilled in &export.unfilled {
        tracing::warn!("no grade for {}: {}", escape(&unfilled.student), unfilled.reason);
    }
    tracing::info!(
        "grades filled in: {}, of which {} replace another",
        export.filled,
        export.replaced
    );
    if let Some(zip) = &export.feedback {
        tracing::info!("the feedback files are in {}", zip.display());
    }
    if global.json {
        global.print(&export, "")?;
    } else {
        io::stdout().write_all(export.gradebook.as_bytes())?;
    }
    Ok(Exit::Success)
}
