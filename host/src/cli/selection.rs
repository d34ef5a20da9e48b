//! The flags that pick among an arena's stored games.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use hotbout_arena::regression::{Summary, TEST_PURPOSE, earlier_build};
use hotbout_referee::BuildId;
use hotbout_rules::text::quote;
use hotbout_store::{GameFilter, Store, StoredGame};

use super::{Global, flags};

/// How many games are read at a time, so that a slow reader holds no transaction.
const PAGE: usize = 500;

#[derive(Args)]
pub struct SelectionFlags {
    /// Only this agent's games
    #[arg(long)]
    agent: Option<String>,
    /// Only this build's games: AGENT~N, AGENT@HASH, or the start of its hash or its commit's
    #[arg(long)]
    build: Option<String>,
    /// Only the games of the test of this number, which `hotbout history` shows
    #[arg(long, value_name = "N")]
    test: Option<u32>,
}

impl SelectionFlags {
    /// It fails if a flag names what the arena does not have.
    pub fn filter(&self, game: Option<&str>, store: &Store, global: &Global) -> Result<GameFilter> {
        self.agent.as_ref().map(|name| flags::stored_agent(store, name)).transpose()?;
        if let Some(id) = self.test {
            let is_known = store.test::<Summary>(id)?.is_some();
            ensure!(is_known, "the arena has no test {id}; `hotbout history AGENT` lists them");
        }
        let game = game.map(|text| global.games().stored_name(text));
        Ok(GameFilter {
            agent: self.agent.clone(),
            game: game.transpose().context("--game")?,
            purpose: self.test.map(|id| format!("{TEST_PURPOSE}{id}")),
            build: self.build.as_ref().map(|given| stored_build(given, store)).transpose()?,
            ..GameFilter::default()
        })
    }
}

fn stored_build(given: &str, store: &Store) -> Result<BuildId> {
    if let Some(playing) = store.agent(given)?.and_then(|agent| agent.playing) {
        return Ok(playing.build);
    }
    if let Some(build) = earlier_build(store, given)? {
        return Ok(build);
    }
    match store.builds_starting(&given.to_lowercase())?[..] {
        [build] => Ok(build),
        [] => bail!("the arena has no build {}; `hotbout history AGENT` lists them", quote(given)),
        ref builds => bail!("{} could be any of {} builds", quote(given), builds.len()),
    }
}

/// Visits the games that are stored now, oldest first. So the list ends even while the daemon plays
/// faster than they are visited.
pub fn each_game(
    store: &Store,
    mut filter: GameFilter,
    mut visit: impl FnMut(&StoredGame) -> Result<()>,
) -> Result<()> {
    filter.until = Some(store.game_count()?);
    loop {
        let page = store.games(&filter, PAGE)?;
        page.iter().try_for_each(&mut visit)?;
        let Some(last) = page.last() else { return Ok(()) };
        filter.after = Some(last.id);
    }
}
