//! The bound on the disk that one team's builds can fill.

use std::collections::{HashMap, HashSet};

use hotbout_builds::{Snapshots, size_of};
use hotbout_referee::BuildId;
use hotbout_store::{Store, StoreError};

use crate::{Settings, regression};

/// The sizes of the builds that have been measured. A build never changes.
#[derive(Default)]
pub struct BuildSizes {
    sizes: HashMap<BuildId, u64>,
}

impl BuildSizes {
    /// Keeps a team's builds within `storage`, now that it has a new one.
    pub fn limit(
        &mut self,
        agent: &str,
        snapshots: &Snapshots,
        store: &Store,
        settings: &Settings,
    ) {
        let source = store.agent(agent).ok().flatten().and_then(|agent| agent.source);
        let is_dropped = source.is_some_and(|path| path.starts_with("watch/"));
        if is_dropped && let Err(error) = self.make_fit(agent, snapshots, store, settings) {
            tracing::warn!("cannot remove the old builds of {agent}: {error}");
        }
    }

    /// Removes an agent's oldest builds until the rest fit `storage`, but for any that is needed.
    fn make_fit(
        &mut self,
        agent: &str,
        snapshots: &Snapshots,
        store: &Store,
        settings: &Settings,
    ) -> Result<(), StoreError> {
        let mut seen = HashSet::new();
        let mut builds: Vec<BuildId> = store.history(agent)?.iter().map(|it| it.build).collect();
        builds.reverse();
        builds.retain(|&build| seen.insert(build) && snapshots.path(build).exists());
        let mut used: u64 = builds.iter().map(|&build| self.size(build, snapshots)).sum();
        if used <= settings.storage {
            return Ok(());
        }
        let needed = needed_builds(store, settings)?;
        builds.retain(|build| !needed.contains(build));
        while used > settings.storage
            && let Some(oldest) = builds.pop()
        {
            used -= self.size(oldest, snapshots);
            snapshots
                .remove(oldest)
                .map_err(|error| StoreError::File(snapshots.path(oldest), error))?;
            tracing::info!(
                "{agent}: build {} is removed, to keep its builds within `storage`; its games stay",
                oldest.short()
            );
        }
        Ok(())
    }

    fn size(&mut self, build: BuildId, snapshots: &Snapshots) -> u64 {
        *self.sizes.entry(build).or_insert_with(|| size_of(&snapshots.path(build)))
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
