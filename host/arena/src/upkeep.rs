//! Backing an arena up, and freeing its space. Both are safe while it runs.

use std::{fs, path::Path, time::Duration};

use hotbout_builds::copy_tree;
use hotbout_os::{files::create_private_folder, temporary::TemporaryFolder};
use hotbout_store::{Store, StoreError, now};
use serde::Serialize;

use crate::{Error, Settings, arena::snapshots_of, regression};

/// A snapshot this young may belong to a file that the daemon has yet to record.
const UNRECORDED: Duration = Duration::from_secs(600);

/// What was freed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pruned {
    /// Snapshots of builds.
    pub builds: usize,
    /// Agents' logs.
    pub logs: usize,
}

/// Removes the logs older than `age`, and the builds that are too, but for each agent's playing
/// one, `spare` more, and those that its tests need. With no `spare`, every build that the
/// database knows stays. So does every game.
pub fn prune(arena: &Path, age: Duration, spare: Option<usize>) -> Result<Pruned, Error> {
    let store = Store::read(arena)?;
    let before = now() + 1 - age.as_millis() as i64;
    let builds = snapshots_of(arena);
    let present = builds.builds();
    let recorded = store.builds_to_keep(usize::MAX >> 2, 0)?;
    let kept = spare.map(|spare| store.builds_to_keep(spare, before)).transpose()?;
    let mut kept = kept.unwrap_or_else(|| recorded.clone());
    let mut removed = 0;
    kept.extend(regression::baselines(&store)?);
    for build in present.into_iter().filter(|build| !kept.contains(build)) {
        let path = builds.path(build);
        let age = path
            .metadata()
            .and_then(|folder| folder.modified())
            .ok()
            .and_then(|made| made.elapsed().ok());
        if recorded.contains(&build) || age > Some(UNRECORDED) {
            builds.remove(build).map_err(|error| StoreError::File(path, error))?;
            removed += 1;
        }
    }
    Ok(Pruned { builds: removed, logs: store.remove_logs(before)? })
}

/// Makes a new folder that is a whole arena: the database, the builds, the settings and the drop
/// folder. Gives the number of games in it.
pub fn back_up(arena: &Path, to: &Path) -> Result<u64, Error> {
    let unwritable = |error| StoreError::File(to.into(), error);
    if fs::read_dir(to).map_or(to.exists(), |mut entries| entries.next().is_some()) {
        return Err(Error::Usage(format!("{} is in the way: name a new folder", to.display())));
    }
    let store = Store::read(arena)?;
    let beside = std::path::absolute(to).map_err(unwritable)?.with_file_name("");
    // It gets its name only when it is whole.
    fs::create_dir_all(&beside).map_err(unwritable)?;
    let workspace = TemporaryFolder::new_in(&beside).map_err(unwritable)?;
    let draft = workspace.path().join("arena");
    let state = Store::folder(&draft);
    create_private_folder(&state).map_err(unwritable)?;
    store.back_up(&state.join("arena.db"))?;
    // Builds are copied after the database, so each one that it names is there.
    let from = snapshots_of(arena);
    let into = snapshots_of(&draft);
    for build in from.builds() {
        copy_tree(&from.path(build), &into.path(build)).map_err(unwritable)?;
    }
    for entry in fs::read_dir(Store::folder(arena)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if !["arena.db", "builds", "scratch", "lock"]
            .iter()
            .any(|own| name.to_string_lossy().starts_with(own))
        {
            copy_tree(&entry.path(), &state.join(name)).map_err(unwritable)?;
        }
    }
    if Settings::path(arena).exists() {
        fs::copy(Settings::path(arena), Settings::path(&draft)).map_err(unwritable)?;
    }
    crate::watcher::copy_drop_folder(arena, &draft).map_err(unwritable)?;
    let games = Store::read(&draft)?.game_count()?;
    fs::rename(&draft, to).map_err(unwritable)?;
    Ok(games)
}
