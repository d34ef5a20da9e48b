mod arithmetic;
mod autograder;
mod estimate;
mod export;
mod import;
mod run;
mod similar;

use std::{fs, io::Write, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use hotbout_arena::Settings;
use hotbout_course::Config;
use hotbout_rules::GameSpec;
use hotbout_sandbox::Launcher;
use serde_json::json;

use crate::cli::{Exit, Global};

/// Run a graded course, from the download to the gradebook
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Write course.toml, with every setting explained
    Init {
        /// The game, such as ataxx or tictactoe:k=10
        #[arg(long, default_value = "ataxx")]
        game: String,
    },
    Import(import::Args),
    Run(run::Args),
    /// Lock the grades, or make the changes that the last run listed
    Publish,
    Export(export::Args),
    Similar(similar::Args),
    /// Write an autograder for Gradescope
    Autograder {
        /// A new folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print Gradescope's results.json for one submission, as an autograder does
    #[command(hide = true)]
    Gradescope {
        submission: PathBuf,
    },
    /// Replay the logs and work out every grade again; exit 1 if anything differs
    Verify {
        /// A course's output folder [default: the arena's]
        folder: Option<PathBuf>,
    },
    Place(arithmetic::Place),
    Grade(arithmetic::Grade),
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    if matches!(args.step, Step::Run(_) | Step::Similar(_) | Step::Gradescope { .. }) {
        Launcher::require_confinement("a graded course")?;
    }
    if matches!(args.step, Step::Autograder { .. }) {
        // It carries this very program to Gradescope's machines.
        Launcher::require_confinement("an autograder")?;
    }
    match args.step {
        Step::Init { game } => init(&global.game(&game)?, global),
        Step::Import(args) => import::run(args, global),
        Step::Run(args) => run::run(args, global),
        Step::Publish => run::publish(global),
        Step::Export(args) => export::run(args, global),
        Step::Similar(args) => similar::run(args, global),
        Step::Autograder { folder } => autograder::write(&folder, global),
        Step::Gradescope { submission } => autograder::grade(&submission, global),
        Step::Verify { folder } => verify(folder, global),
        Step::Place(args) => arithmetic::place(args, global),
        Step::Grade(args) => arithmetic::grade(args, global),
    }
}

/// The course's settings, which must have been written.
fn load_config(global: &Global) -> Result<Config> {
    let path = Config::path(&global.arena);
    ensure!(path.exists(), "there is no {}: write one with `hotbout course init`", path.display());
    Ok(Config::load(&global.arena)?)
}

fn init(game: &GameSpec, global: &Global) -> Result<Exit> {
    let template = Config::template(game).map_err(|cause| anyhow!(cause))?;
    let settings = Settings::path(&global.arena);
    let path = Config::path(&global.arena);
    fs::create_dir_all(global.open_arena().drop_folder())
        .and_then(|()| fs::File::create_new(&path)?.write_all(template.as_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))?;
    if !settings.exists() {
        // Builds are then tried as they will be graded.
        fs::write(
            &settings,
            format!("games = [{:?}]\nmemory_between_moves = false\n", game.typed_as()),
        )
        .with_context(|| format!("cannot write {}", settings.display()))?;
    }
    let text = format!(
        "wrote {}\nSet the deadline there. Take in the teams' work with `hotbout course import` or \
         `hotbout serve`, and then run `hotbout course run`.",
        path.display()
    );
    global.print(&json!({ "file": path.to_string_lossy() }), text)?;
    Ok(Exit::Success)
}

fn verify(folder: Option<PathBuf>, global: &Global) -> Result<Exit> {
    let folder = folder.map_or_else(|| Config::load(&global.arena).map(|it| it.output), Ok)?;
    let audit = hotbout_course::verify(&folder)?;
    if audit.problems.is_empty() {
        let text =
            format!("{} games replayed: every table and grade agrees with them", audit.games);
        return global.print(&audit, text).map(|()| Exit::Success);
    }
    global.print(&audit, audit.problems.join("\n")).map(|()| Exit::Negative)
}
