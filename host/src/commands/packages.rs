use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_formats::{row, table};
use hotbout_libraries::{
    python::{Environment, Requirement, importable},
    rust::{Network, Toolchain},
};
use hotbout_rules::text::escape;
use serde_json::json;

use crate::cli::{Exit, Global};

/// Install Python packages for all of the arena's agents, and list those that they can import
#[derive(clap::Args)]
pub struct Args {
    /// Packages to add, such as numpy or 'torch>=2'
    #[arg(value_name = "PACKAGE")]
    added: Vec<String>,
    /// Add those that this file lists
    #[arg(short, long, value_name = "FILE")]
    requirements: Vec<PathBuf>,
    /// Take out a package that was added
    #[arg(long, value_name = "PACKAGE")]
    remove: Vec<String>,
    /// Instead, fetch and compile what dropped Cargo projects are built against
    #[arg(long, conflicts_with_all = ["added", "requirements", "remove"])]
    rust: bool,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    if args.rust {
        let folder = Toolchain::find()?.compile_api(Network::Online)?;
        let text = "dropped Cargo projects can now be built, with no network";
        return global.print(&json!({ "folder": folder }), text).map(|()| Exit::Success);
    }
    let arena = global.open_arena();
    let launcher = arena.launcher()?;
    let folder = arena.packages_folder();
    let environment = Environment::at(&folder);
    let wanted = wanted_after(&args, environment.requirements())?;
    if !(args.added.is_empty() && args.requirements.is_empty() && args.remove.is_empty()) {
        let private = folder.parent().expect("it is in the arena");
        hotbout_os::files::create_private_folder(private)
            .with_context(|| format!("cannot make {}", private.display()))?;
        environment.replace(&wanted)?;
    }
    let versions = importable(&launcher)?;
    let describe = |(name, version): (&String, &String)| {
        let asked = wanted.iter().find(|requirement| requirement.name() == name);
        row![escape(name), escape(version), asked.map(Requirement::to_string).unwrap_or_default()]
    };
    let rows: Vec<_> = versions.iter().map(describe).collect();
    let text = table::render(&["package", "version", "added as"], &rows);
    global.print(&versions, text).map(|()| Exit::Success)
}

/// A package that is named again is wanted only in its new form.
fn wanted_after(args: &Args, mut wanted: Vec<Requirement>) -> Result<Vec<Requirement>> {
    let mut added = Vec::new();
    for text in &args.added {
        added.push(text.parse::<Requirement>()?);
    }
    for path in &args.requirements {
        let file = TextFile::read(path, MAX_TEXT)?;
        let listed = Requirement::each_in(&file).collect::<Result<Vec<_>, _>>()?;
        if listed.is_empty() {
            return Err(file.error("it lists no package").into());
        }
        added.extend(listed);
    }
    for text in &args.remove {
        let removed: Requirement = text.parse()?;
        if wanted.iter().all(|old| old.name() != removed.name()) {
            bail!("--remove: {removed} was not added by this command");
        }
        wanted.retain(|old| old.name() != removed.name());
    }
    wanted.retain(|old| added.iter().all(|new| new.name() != old.name()));
    wanted.extend(added);
    Ok(wanted)
}
