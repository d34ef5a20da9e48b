//! Backing an arena up, and freeing its space. Both are safe while it runs.

use std::{fs, io, path::Path, time::Duration};

use hotbout_players::TemporaryFolder;
use hotbout_store::{Store, StoreError, now};
use serde::Serialize;

use crate::{Builds, Error, Settings, regression};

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
    let (store, before) = (Store::read(arena)?, now() + 1 - age.as_millis() as i64);
    let builds = Builds::of_arena(arena);
    let (present, recorded) = (builds.shelf().builds(), store.builds_to_keep(usize::MAX >> 2, 0)?);
    let kept = spare.map(|spare| store.builds_to_keep(spare, before)).transpose()?;
    let (mut kept, mut removed) = (kept.unwrap_or_else(|| recorded.clone()), 0);
    kept.extend(regression::baselines(&store)?);
    for build in present.into_iter().filter(|build| !kept.contains(build)) {
        let path = builds.shelf().path(build);
        let age = path
            .metadata()
            .and_then(|folder| folder.modified())
            .ok()
            .and_then(|made| made.elapsed().ok());
        if recorded.contains(&build) || age > Some(UNRECORDED) {
            builds.shelf().remove(build).map_err(|error| StoreError::File(path, error))?;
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
    let (store, beside) =
        (Store::read(arena)?, std::path::absolute(to).map_err(unwritable)?.with_file_name(""));
    // It gets its name only when it is whole.
    fs::create_dir_all(&beside).map_err(unwritable)?;
    let workspace = TemporaryFolder::new_in(&beside).map_err(unwritable)?;
    let draft = workspace.path().join("arena");
    let state = Store::folder(&draft);
    std::os::unix::fs::DirBuilderExt::mode(&mut fs::DirBuilder::new(), 0o700)
        .recursive(true)
        .create(&state)
        .map_err(unwritable)?;
    store.back_up(&state.join("arena.db"))?;
    // Builds are copied after the database, so each one that it names is there.
    let (from, into) = (Builds::of_arena(arena), Builds::of_arena(&draft));
    for build in from.shelf().builds() {
        copy_tree(&from.shelf().path(build), &into.shelf().path(build)).map_err(unwritable)?;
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

pub(crate) fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        entry.and_then(|entry| copy_tree(&entry.path(), &to.join(entry.file_name())))
    })
}
