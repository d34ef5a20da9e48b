//! Giving one of the daemon's finished tests more games.

use anyhow::{Context, Result, ensure};
use hotbout_arena::regression::{Evidence, Pairing, Reason, Test};
use hotbout_runner::single_move;
use hotbout_store::{Store, now};

use super::{
    Args,
    outcome::TestOutcome,
    session::{GameSink, TestSession},
};
use crate::cli::Global;

/// Plays and stores the games, and the verdict on them all.
pub fn extend(id: u32, games: u32, args: &Args, global: &Global) -> Result<TestOutcome> {
    let test: Option<Test> = global.open_arena().store()?.test(id)?;
    let mut test = test.with_context(|| {
        format!("the arena has no test {id}; `hotbout history AGENT` lists them")
    })?;
    ensure!(!test.summary.is_running(), "test {id} has not finished: `hotbout serve` plays it");
    let setup = args.play.setup_for(hotbout_games::open(&test.contest.game)?, global)?;
    let agent =
        |(_, build): (_, hotbout_referee::BuildId)| setup.agent(&format!("{}@{build}", test.agent));
    let mut agents = [agent(test.new)?, agent(test.old)?];
    agents.iter_mut().for_each(|agent| agent.name.clone_from(&test.agent));
    single_move::check_agents(&agents, &setup.game, test.contest.terms, &setup.host.launcher)?;

    let store = Store::open_to_import(&global.arena)?;
    let pairing = Pairing::of_test(&test, setup.game.clone(), setup.openings.clone());
    let evidence = Evidence::read(&store, &pairing.series, test.summary.rules_for_more(games))?;
    let session = TestSession::new(agents, pairing, evidence);
    let mut outcome = session.play(&setup, GameSink::Arena(&store), args.max_time)?;
    // The games are stored, and count the next time. Until then, the verdict stands.
    if !matches!(outcome.summary.reason, Some(Reason::Interrupted)) {
        test.summary = outcome.summary.clone();
        test.finished = Some(now());
        store.update_test(&test)?;
    }
    let lost = outcome.summary.lost_games.iter().filter_map(|&id| store.game(id).transpose());
    outcome.lost_games = lost.collect::<Result<_, _>>()?;
    Ok(outcome)
}
