//! The bound on the disk that one team's builds can fill.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use hotbout_referee::BuildId;
use hotbout_store::{Shelf, Store, StoreError};
use walkdir::WalkDir;

use crate::{Settings, regression};

/// A file or folder takes at least this many bytes, however little it holds.
const BLOCK: u64 = 4096;

/// The bytes that a build's folder takes.
pub fn size_of(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len().max(BLOCK)).sum()
}

/// The sizes of the builds that have been measured. A build never changes.
#[derive(Default)]
pub struct Storage {
    sizes: HashMap<BuildId, u64>,
}

impl Storage {
    /// Removes an agent's oldest builds until the rest fit `storage`, but for any that is needed.
    pub fn make_fit(
        &mut self,
        agent: &str,
        shelf: &Shelf,
        store: &Store,
        settings: &Settings,
    ) -> Result<(), StoreError> {
        let mut seen = HashSet::new();
        let mut builds: Vec<BuildId> = store.history(agent)?.iter().map(|it| it.build).collect();
        builds.reverse();
        builds.retain(|&build| seen.insert(build) && shelf.path(build).exists());
        let mut used: u64 = builds.iter().map(|&build| self.size(build, shelf)).sum();
        if used <= settings.storage {
            return Ok(());
        }
        let needed = needed_builds(store, settings)?;
        builds.retain(|build| !needed.contains(build));
        while used > settings.storage
            && let Some(oldest) = builds.pop()
        {
            used -= self.size(oldest, shelf);
            shelf.remove(oldest).map_err(|error| StoreError::File(shelf.path(oldest), error))?;
            tracing::info!(
                "{agent}: build {} is removed, to keep its builds within `storage`; its games stay",
                oldest.short()
            );
        }
        Ok(())
    }

    fn size(&mut self, build: BuildId, shelf: &Shelf) -> u64 {
        *self.sizes.entry(build).or_insert_with(|| size_of(&shelf.path(build)))
    }
}

/// The builds that play, that tests compare with, and that a course would grade.
fn needed_builds(store: &Store, settings: &Settings) -> Result<HashSet<BuildId>, StoreError> {
    let mut needed = HashSet::from_iter(regression::baselines(store)?);
    for agent in store.agents()? {
        needed.extend(agent.playing.map(|entrant| entrant.build));
        if let Some(assignment) = &settings.assignment {
            let history = store.history(&agent.name)?;
            needed.extend(assignment.graded(&agent.name, &history).map(|entrant| entrant.build));
        }
    }
    Ok(needed)
}
