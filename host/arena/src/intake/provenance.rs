//! Asking git which commit a dropped file was built from.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use hotbout_builds::source::Source;
use hotbout_players::Build;
use hotbout_store::Provenance;

use crate::Settings;

/// The most characters that are kept of a subject or a name.
const MAX_LENGTH: usize = 200;

/// The commit that is checked out around a source, if it is in a repository.
pub fn of_source(source: &Source, settings: &Settings) -> Provenance {
    let folder = trusted_folder(source, settings);
    let is_in_repository = |folder: &PathBuf| folder.ancestors().any(|it| it.join(".git").exists());
    folder.filter(is_in_repository).and_then(|folder| checked_out(&folder)).unwrap_or_default()
}

/// The name that an engine gives itself.
pub fn engine_name(build: &Build) -> Option<String> {
    build.recipe.introduction.as_ref()?.name.as_deref().map(shortened)
}

/// A repository's settings can make git run any command. So git is never asked about a folder that
/// was dropped, or that others can write to: only about one that the arena's owner has named.
fn trusted_folder(source: &Source, settings: &Settings) -> Option<PathBuf> {
    let path = source.full_path();
    let is_named = settings.watch.contains(&path);
    if settings.shared && !is_named {
        return None;
    }
    let folder = if is_named { path.canonicalize() } else { source.base.canonicalize() }.ok()?;
    if folder.is_dir() { Some(folder) } else { folder.parent().map(Path::to_owned) }
}

fn checked_out(folder: &Path) -> Option<Provenance> {
    let head = git(folder, &["log", "-1", "--no-show-signature", "--format=%H %s"])?;
    let (commit, subject) = head.split_once(' ')?;
    let changes = git(folder, &["status", "--porcelain", "--untracked-files=no"])?;
    Some(Provenance {
        commit: Some(commit.into()),
        subject: Some(shortened(subject)),
        modified: !changes.is_empty(),
        engine: None,
    })
}

fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    command.args(["--no-optional-locks", "-c", "safe.bareRepository=explicit"]);
    command.args(["-c", "core.fsmonitor=false"]).args(arguments);
    // A daemon that a git hook has started would otherwise be told of the hook's repository.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    let cause = match command.current_dir(folder).stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => {
            return Some(String::from_utf8_lossy(&output.stdout).into());
        }
        Ok(output) => String::from_utf8_lossy(&output.stderr).into(),
        Err(error) => error.to_string(),
    };
    let cause = hotbout_rules::text::escape(cause.lines().next().unwrap_or_default());
    tracing::info!("git names no commit for a build: {cause}");
    None
}

fn shortened(text: &str) -> String {
    text.trim().chars().take(MAX_LENGTH).collect()
}
