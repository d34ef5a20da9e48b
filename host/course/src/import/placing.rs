//! Putting a delivery in the drop folder, as a folder with its team's name.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use hotbout_arena::{Arena, Error, add_team, agent_name, is_ignored};
use hotbout_builds::{
    Snapshots,
    source::{Origin, Source, SourceError},
};
use hotbout_os::{Rights, temporary::TemporaryFolder};
use hotbout_referee::BuildId;
use hotbout_rules::text::{Cause, escape, quote};
use hotbout_store::{Store, StoreError};

use super::download::Delivery;
use crate::links::refuse_links;

/// A delivery's files, side by side in a folder that is not in the drop folder yet.
pub struct Draft {
    workspace: TemporaryFolder,
    pub build: BuildId,
}

impl Draft {
    /// `scratch` is on the same file system as the drop folder.
    pub fn new(delivery: &Delivery, scratch: &Path) -> Result<Draft, SourceError> {
        let workspace = TemporaryFolder::new_in(scratch).map_err(SourceError::Machine)?;
        let folder = workspace.path().join("files");
        for (name, path) in &delivery.files {
            if path.join("pyvenv.cfg").is_file() {
                continue;
            }
            refuse_links(path)?;
            let base = path.parent().expect("it is inside the download");
            let entry = Path::new(path.file_name().expect("it has a name"));
            Source::new(base, entry, Origin::DropFolder).walk_as_dropped(&mut |found| {
                let to = if found.alone {
                    folder.join(name)
                } else {
                    folder.join(name).join(found.name)
                };
                found.copy_to(&to, Rights::Usual).map(drop)
            })?;
        }
        fs::create_dir_all(&folder).map_err(SourceError::Machine)?;
        let snapshots = Snapshots::new(&workspace.path().join("builds"));
        let build = snapshots.stage(&Source::named(&folder), "")?.id;
        Ok(Draft { workspace, build })
    }
}

/// The drop folder, as an import writes to it.
pub struct DropFolder<'a> {
    arena: &'a Arena,
    is_shared: bool,
    house: Vec<String>,
    /// Where this import puts what it replaces.
    replaced: PathBuf,
}

impl<'a> DropFolder<'a> {
    pub fn open(arena: &'a Arena) -> Result<DropFolder<'a>, Error> {
        let settings = arena.read_settings()?;
        fs::create_dir_all(arena.drop_folder())
            .map_err(|error| failed(&arena.drop_folder(), error))?;
        let all_replaced = Store::folder(arena.folder()).join("replaced");
        let mut numbered = (1..).map(|import: u64| all_replaced.join(import.to_string()));
        let replaced = numbered.find(|it| !it.exists()).expect("numbers do not run out");
        Ok(DropFolder { arena, is_shared: settings.shared, house: settings.house, replaced })
    }

    /// Checks that a folder of this name would be an agent of this name.
    pub fn check_name(&self, team: &str) -> Result<(), Cause> {
        let is_plain = !team.contains(['/', '\\']) && escape(team) == team && team.len() <= 100;
        let fits_team_folder = !self.is_shared || hotbout_arena::check_team_name(team).is_ok();
        if team.is_empty() || !is_plain || !fits_team_folder || is_ignored(team) {
            return Err(format!(
                "{} cannot name a folder: rename the team in the roster",
                quote(team)
            )
            .into());
        }
        if self.house.iter().any(|agent| agent == team) {
            return Err(
                format!("{} is a house agent: rename the team in the roster", quote(team)).into()
            );
        }
        Ok(())
    }

    /// The entries that stand for a team now.
    pub fn entries_of(&self, team: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.parent(team)).into_iter().flatten().flatten();
        let is_agent =
            |path: &PathBuf| !is_ignored(&path.file_name().unwrap_or_default().to_string_lossy());
        let is_teams = |path: &PathBuf| self.is_shared || agent_name(path) == team;
        entries.map(|entry| entry.path()).filter(is_agent).filter(is_teams).collect()
    }

    /// Whether this build is all that stands for a team now.
    pub fn holds(&self, team: &str, build: BuildId, scratch: &Path) -> bool {
        let [only] = &self.entries_of(team)[..] else { return false };
        let source = Source::new(
            &self.parent(team),
            Path::new(only.file_name().unwrap_or_default()),
            Origin::DropFolder,
        );
        Snapshots::new(scratch).stage(&source, "").is_ok_and(|staged| staged.id == build)
    }

    /// Makes the draft the team's agent, and keeps what it replaces.
    pub fn place(&self, team: &str, draft: Draft) -> Result<(), Error> {
        if self.is_shared && !self.parent(team).exists() {
            add_team(self.arena.folder(), team, &[])?;
        }
        for entry in self.entries_of(team) {
            let kept = self.replaced.join(team).join(entry.file_name().unwrap_or_default());
            fs::create_dir_all(self.replaced.join(team))
                .and_then(|()| fs::rename(&entry, &kept))
                .map_err(|error| failed(&entry, error))?;
            tracing::info!("moved {} to {}", show(&entry), show(&kept));
        }
        let folder = self.parent(team).join(team);
        fs::rename(draft.workspace.path().join("files"), &folder)
            .map_err(|error| failed(&folder, error))
    }

    /// Where other users can write to the drop folder, each team has a private one in it.
    fn parent(&self, team: &str) -> PathBuf {
        let drop_folder = self.arena.drop_folder();
        if self.is_shared { drop_folder.join(team) } else { drop_folder }
    }
}

fn show(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

pub fn failed(path: &Path, error: io::Error) -> Error {
    StoreError::File(path.into(), error).into()
}
