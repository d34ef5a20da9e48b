//! What an agent's past tests say of its builds.

use std::collections::HashMap;

use hotbout_referee::BuildId;
use hotbout_rules::{GameName, text::quote};
use hotbout_store::{Against, Entrant, EntrantId, Store, StoreError};

use super::{Test, Verdict};
use crate::Error;

/// The builds that matter to an agent's next test in one game.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Lineage {
    /// The last that passed, or else the first.
    pub accepted: (EntrantId, BuildId),
    /// The first, until another is shown to be better in a test against it.
    pub best: (EntrantId, BuildId),
    /// The passes since a build last met the best.
    pub unchecked: u32,
}

impl Lineage {
    /// From the agent's tests, oldest first; none if it has had none in this game.
    pub fn of(tests: &[Test], game: &GameName) -> Option<Lineage> {
        let mut tests = tests.iter().filter(|test| test.contest.game == *game).peekable();
        let first = tests.peek()?.old;
        let mut lineage = Lineage { accepted: first, best: first, unchecked: 0 };
        for Test { new, old, against, summary, .. } in tests {
            if summary.verdict == Verdict::Pass && *against == Against::Accepted {
                lineage.accepted = *new;
                lineage.unchecked += u32::from(!summary.is_level());
            }
            if *old == lineage.best && *against == Against::Best && summary.reason.is_some() {
                lineage.unchecked = 0;
            }
            if *old == lineage.best && summary.better {
                lineage.best = *new;
                lineage.unchecked = 0;
            }
        }
        Some(lineage)
    }
}

/// The builds that running or later tests need: each agent's accepted and best ones.
pub fn baselines(store: &Store) -> Result<Vec<BuildId>, StoreError> {
    let mut builds = Vec::new();
    for agent in store.agents()? {
        let tests: Vec<Test> = store.tests_of_agent(&agent.name)?;
        let games: HashMap<&str, &GameName> =
            tests.iter().map(|test| (test.contest.game.as_str(), &test.contest.game)).collect();
        let lineages = games.values().filter_map(|game| Lineage::of(&tests, game));
        builds.extend(lineages.flat_map(|lineage| [lineage.accepted.1, lineage.best.1]));
    }
    Ok(builds)
}

/// An agent's builds, oldest first. A build that came twice running is listed once.
pub fn builds_of(store: &Store, agent: &str) -> Result<Vec<Entrant>, StoreError> {
    let mut builds = store.history(agent)?;
    builds.dedup_by_key(|entrant| entrant.id);
    Ok(builds)
}

/// The build that `AGENT@HASH` or `AGENT~N` names; none if the text names no agent in that way.
pub fn earlier_build(store: &Store, given: &str) -> Result<Option<BuildId>, Error> {
    let Some(at) = given.rfind(['@', '~']) else { return Ok(None) };
    let agent = &given[..at];
    let which = given[at + 1..].to_lowercase();
    let history = builds_of(store, agent)?;
    if history.is_empty() {
        return Ok(None);
    }
    let mut builds: Vec<BuildId> = history.iter().rev().map(|entrant| entrant.build).collect();
    if given[at..].starts_with('~') {
        let back = if which.is_empty() { Some(1) } else { which.parse::<usize>().ok() };
        builds = back.and_then(|back| builds.get(back).copied()).into_iter().collect();
    } else {
        builds.retain(|build| !which.is_empty() && build.to_string().starts_with(&which));
        builds.sort();
        builds.dedup();
    }
    let given = quote(given);
    let agent = quote(agent);
    match builds[..] {
        [build] => Ok(Some(build)),
        [] => Err(format!("{given} is none of the {} builds of {agent}", history.len())),
        _ => Err(format!("{given} could be any of {} builds: give more digits", builds.len())),
    }
    .map_err(|cause| Error::Usage(format!("{cause}; `hotbout history {agent}` lists them")))
}
