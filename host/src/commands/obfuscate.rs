use std::path::PathBuf;

use anyhow::Result;
use hotbout_course::obfuscate::{MAX_PROGRAM, obfuscate};
use hotbout_files::TextFile;
use serde_json::json;

use crate::cli::{Exit, Global};

/// Print a Prolog program that behaves the same, without its comments, names or order
#[derive(clap::Args)]
pub struct Args {
    /// The program, or - for stdin; it is read, and never run
    file: PathBuf,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let (file, stage) = (TextFile::read(&args.file, MAX_PROGRAM)?, global.stage()?);
    let result = obfuscate(&file, global.seed(), &stage.builds, &stage.launcher)?;
    let warnings: Vec<String> = result.warnings.iter().map(ToString::to_string).collect();
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    global.print(&json!({ "program": result.program, "warnings": warnings }), &result.program)?;
    Ok(Exit::Success)
}
