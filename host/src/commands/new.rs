use std::{fs, path::PathBuf};

use anyhow::{Context, Result, anyhow};
use hotbout_rules::text::{escape, shell_word};
use hotbout_student::scaffold::{Project, Subject};
use serde_json::json;

use crate::cli::{Exit, Global};

/// Start an agent, or a Rush Hour heuristic: a small project that works as it is
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, whose name is the agent's
    name: PathBuf,
    /// A game, such as ataxx or tictactoe:k=10, or rush-hour; with --board, tictactoe by default
    #[arg(long, default_value = "ataxx", default_value_if("board", "true", "tictactoe"))]
    game: Subject,
    /// rust, python, c, java, cpp, or for Ataxx prolog; for rush-hour, rust or python [default:
    /// rust, or python with --board]
    #[arg(long)]
    lang: Option<String>,
    /// Start a tic-tac-toe player that is run for each move, and reads board.txt
    #[arg(long)]
    board: bool,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let name = args.name.file_name().unwrap_or(args.name.as_os_str()).to_string_lossy();
    let arena = global.open_arena();
    let watch = arena.drop_folder();
    let folder = args.name.to_string_lossy();
    let language = args.lang.as_deref();
    let project = if args.board {
        Project::board_player(&name, &args.game, language.unwrap_or("python"), &arena)
    } else {
        Project::new(&name, &args.game, language.unwrap_or("rust"), &arena)
    };
    let project = project.map_err(|cause| anyhow!(cause))?;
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
