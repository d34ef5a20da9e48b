use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use hotbout_rules::text::{escape, shell_word};
use hotbout_student::scaffold::{Project, Subject};
use serde_json::json;

use crate::cli::{Exit, Global};

/// Start an agent, a Rush Hour heuristic or a game: a small project that works as it is
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, whose name is the agent's or the game's
    name: PathBuf,
    /// What to start
    #[arg(long, value_enum, default_value = "agent", ignore_case = true)]
    kind: ProjectKind,
    /// The agent's game, such as tictactoe:k=10, or rush-hour [default: ataxx, or with --board tictactoe]
    #[arg(long)]
    game: Option<String>,
    /// rust, python, c, java, cpp, or for Ataxx prolog; for rush-hour, rust or python; for a new
    /// game, python, rust or c [default: rust where it fits, except with --board or --kind game]
    #[arg(long)]
    lang: Option<String>,
    /// Start a tic-tac-toe player that is run for each move, and reads board.txt
    #[arg(long)]
    board: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ProjectKind {
    Agent,
    Game,
}

fn agent_project(name: &str, args: &Args, global: &Global) -> Result<Project> {
    let usual = if args.board { "tictactoe" } else { "ataxx" };
    let subject = match args.game.as_deref().unwrap_or(usual) {
        text if Subject::is_rush_hour(text) => Subject::RushHour,
        text => Subject::Game(global.game(text)?),
    };
    let language = args.lang.as_deref();
    let arena = global.open_arena();
    Ok(if args.board {
        Project::board_player(name, &subject, language.unwrap_or("python"), &arena)?
    } else {
        Project::new(name, &subject, language.unwrap_or(subject.languages()[0]), &arena)?
    })
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let name = args.name.file_name().unwrap_or(args.name.as_os_str()).to_string_lossy();
    let arena = global.open_arena();
    let folder = args.name.to_string_lossy();
    let (project, watch) = match args.kind {
        ProjectKind::Agent => (agent_project(&name, &args, global)?, arena.drop_folder()),
        ProjectKind::Game => {
            ensure!(args.game.is_none() && !args.board, "--game and --board are for an agent");
            let language = args.lang.as_deref().unwrap_or("python");
            (Project::game(&name, language, &arena)?, arena.games().folder())
        }
    };
    project.write(&args.name).with_context(|| format!("cannot write {}", escape(&folder)))?;
    if let Err(error) = fs::create_dir_all(&watch) {
        tracing::warn!("there is no drop folder {}: {error}", watch.display());
    }
    let Project { edit, test, check, drop, .. } = &project;
    let mut text = format!(
        "{name} is ready. After `cd {}`:\n  edit   {edit}\n  test   {test}\n  check  {check}\n  drop   {}",
        escape(&shell_word(&folder)),
        escape(drop)
    );
    if !hotbout_os::CAN_CONFINE {
        text += "\nThis system has no sandbox. To run your own code without one, see hotbout.toml there.";
    }
    let mut answer = json!(project);
    answer["folder"] = json!(folder);
    global.print(&answer, text).map(|()| Exit::Success)
}
