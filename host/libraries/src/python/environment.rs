//! The folder of packages that an owner prepares, and what an agent lacks in it.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_referee::{HostError, PlayerError};
use hotbout_rules::text::{join, quote, shell_word};
use hotbout_sandbox::{ConfinedRun, Launcher, runtimes};

use super::requirements::{Requirement, normalise};

const REQUIREMENTS: &str = "requirements.txt";
const LIST: &str = "from importlib.metadata import distributions
for package in distributions(): print(package.metadata['Name'], package.version)";

/// A folder of packages, which remembers what was asked for.
pub struct Environment {
    folder: PathBuf,
}

impl Environment {
    /// The packages in a folder, which need not exist yet.
    pub fn at(folder: &Path) -> Environment {
        Environment { folder: folder.into() }
    }

    /// What its owner has asked for.
    pub fn requirements(&self) -> Vec<Requirement> {
        requirements_in(&self.folder)
    }

    /// Makes it hold these packages and those that they need. If that fails, nothing changes.
    pub fn replace(&self, requirements: &[Requirement]) -> Result<(), HostError> {
        let unwritable = |error: io::Error| HostError::machine("write the packages", error);
        let parent = self.folder.parent().expect("the folder is in an arena");
        let workspace = tempfile::tempdir_in(parent).map_err(unwritable)?;
        let fresh = workspace.path().join("fresh");
        fs::create_dir(&fresh).map_err(unwritable)?;
        if !requirements.is_empty() {
            install(requirements, &fresh)?;
        }
        fs::write(fresh.join(REQUIREMENTS), join(requirements, "\n")).map_err(unwritable)?;
        if self.folder.exists() {
            fs::rename(&self.folder, workspace.path().join("old")).map_err(unwritable)?;
        }
        fs::rename(fresh, &self.folder).map_err(unwritable)
    }
}

fn install(requirements: &[Requirement], folder: &Path) -> Result<(), HostError> {
    let mut pip = Command::new(runtimes::find("python3")?);
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    // Building a package from its source would run its code, unconfined.
    pip.args(["--only-binary", ":all:", "--target"]).arg(folder);
    pip.args(requirements.iter().map(Requirement::to_string));
    // In an empty folder, no file can stand in for pip or for a package.
    pip.current_dir(folder).stdin(Stdio::null()).stdout(io::stderr());
    let status = pip.status().map_err(|error| HostError::machine("start pip", error))?;
    if status.success() {
        Ok(())
    } else {
        Err(HostError::Order("pip has failed, so the packages are as they were".into()))
    }
}

/// The plain requirements in a folder's `requirements.txt`.
fn requirements_in(folder: &Path) -> Vec<Requirement> {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let found = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(REQUIREMENTS));
    let file = found.and_then(|entry| TextFile::read(&entry.path(), MAX_TEXT).ok());
    file.iter().flat_map(Requirement::each_in).flatten().collect()
}

/// The version of each package that an agent can import, as a confined Python sees them.
pub fn importable(launcher: &Launcher) -> Result<BTreeMap<String, String>, PlayerError> {
    let command = ["python3", "-c", LIST].map(String::from);
    let listing = ConfinedRun::new(&command, launcher.startup_time).run(launcher).output?;
    // Of two copies, Python imports the first.
    let packages = listing.lines().rev().filter_map(|line| line.split_once(' '));
    Ok(packages.map(|(name, version)| (normalise(name), version.into())).collect())
}

/// What to tell the author of the agent in a folder, if its log ends on a module that is missing.
pub fn advise(log: &str, folder: &Path, launcher: &Launcher) -> Option<String> {
    let last = log.trim_end().lines().last()?;
    let module = last.strip_prefix("ModuleNotFoundError: No module named '")?.split('\'').next()?;
    let mut missing = requirements_in(folder);
    if !missing.is_empty() {
        let present = importable(launcher).ok()?;
        missing.retain(|wanted| !present.contains_key(wanted.name()));
    }
    if missing.is_empty() {
        return Some(format!(
            "it imports {}, which is neither among its files nor installed here; the arena's \
             owner can add a package with `hotbout packages NAME`",
            quote(module)
        ));
    }
    missing.truncate(20);
    let names = join(missing.iter().map(Requirement::name), ", ");
    let words = join(missing.iter().map(|wanted| shell_word(&wanted.to_string())), " ");
    Some(format!(
        "its {REQUIREMENTS} asks for what is not installed here: {names}\n\
         the arena's owner can add that with `hotbout packages {words}`"
    ))
}
