//! Writing an autograder for Gradescope, and being one.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result};
use hotbout_course::autograder::{self, AutograderSummary};
use hotbout_rules::text::shell_word;
use indicatif::HumanDuration;
use serde_json::json;

use super::load_config;
use crate::cli::{Exit, Global};

/// The CPU time that Gradescope gives an autograder by default: ten minutes on half a core.
const USUAL_ALLOWANCE: Duration = Duration::from_secs(300);

pub fn write(folder: &Path, global: &Global) -> Result<Exit> {
    let config = load_config(global)?;
    let host = global.agent_host()?;
    let program = std::env::current_exe().context("cannot find this program, to copy it")?;
    let AutograderSummary { points, games, longest, .. } = autograder::write(
        &global.open_arena(),
        &config,
        &host.launcher,
        &program,
        global.seed(),
        folder,
    )?;
    if let Some(longest) = longest.filter(|longest| *longest > USUAL_ALLOWANCE) {
        tracing::warn!(
            "a submission's games take {} of CPU if every agent uses all its time, and Gradescope \
             gives {} by default: raise its timeout and CPU, or shorten `clock` in course.toml",
            HumanDuration(longest),
            HumanDuration(USUAL_ALLOWANCE)
        );
    }
    let shown = folder.to_string_lossy();
    let text = format!(
        "wrote {shown}/, which plays {games} games for {points} points\n\
         Pack it, and upload the zip file under Configure Autograder:\n  \
         (cd {} && zip -r ../autograder.zip .)\n\
         Then try it with Test Autograder: no agent runs on a kernel that cannot confine it.",
        shell_word(&shown)
    );
    global.print(&json!({ "folder": shown, "games": games, "points": points }), text)?;
    Ok(Exit::Success)
}

pub fn grade(submission: &Path, global: &Global) -> Result<Exit> {
    let arena = global.open_arena();
    let host = global.agent_host()?;
    let mut pipeline = host.pipeline(arena.read_settings()?.jobs())?;
    let results =
        autograder::grade(&arena, submission, &host.builds, &host.launcher, &mut pipeline)?;
    global.print(&results, format_args!("{:#}", json!(results)))?;
    Ok(Exit::Success)
}
