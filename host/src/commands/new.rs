use std::{fs, path::PathBuf};

use anyhow::{Context, Result, anyhow};
use hotbout_course::scaffold::{Project, Subject};
use hotbout_rules::text::{escape, shell_word};
use serde_json::json;

use crate::cli::{Exit, Global};

/// Start an agent, or a Rush Hour heuristic: a small project that works as it is
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, whose name is the agent's
    name: PathBuf,
    /// A game, such as ataxx or tictactoe:k=10, or rush-hour
    #[arg(long, default_value = "ataxx")]
    game: Subject,
    /// rust, python, c, java, or for Ataxx prolog; for rush-hour, rust or python
    #[arg(long, default_value = "rust")]
    lang: String,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let name = args.name.file_name().unwrap_or(args.name.as_os_str()).to_string_lossy();
    let (watch, folder) = (global.open_arena().drop_folder(), args.name.to_string_lossy());
    let project =
        Project::new(&name, &args.game, &args.lang, &watch).map_err(|cause| anyhow!(cause))?;
    project.write(&args.name).with_context(|| format!("cannot write {}", escape(&folder)))?;
    if let Err(error) = fs::create_dir_all(&watch) {
        tracing::warn!("there is no drop folder {}: {error}", watch.display());
    }
    let Project { edit, test, check, drop, .. } = &project;
    let text = format!(
        "{name} is ready. After `cd {}`:\n  edit   {edit}\n  test   {test}\n  check  {check}\n  drop   {}",
        escape(&shell_word(&folder)),
        escape(drop)
    );
    let mut answer = json!(project);
    answer["folder"] = json!(folder);
    global.print(&answer, text).map(|()| Exit::Success)
}
