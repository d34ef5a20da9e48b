use std::path::PathBuf;

use anyhow::Result;
use hotbout_files::TextFile;
use hotbout_student::obfuscate::{MAX_PROGRAM, obfuscate};
use serde_json::json;

use crate::cli::{Exit, Global};

/// Print a Prolog program that behaves the same, without its comments, names or order
#[derive(clap::Args)]
pub struct Args {
    /// The program, or - for stdin; it is read, and never run
    file: PathBuf,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let file = TextFile::read(&args.file, MAX_PROGRAM)?;
    let host = global.agent_host()?;
    let result = obfuscate(&file, global.seed(), &host.launcher)?;
    let warnings: Vec<String> = result.warnings.iter().map(ToString::to_string).collect();
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    global.print(&json!({ "program": result.program, "warnings": warnings }), &result.program)?;
    Ok(Exit::Success)
}
