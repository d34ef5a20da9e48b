//! Going on with the test whose games are in a log.

use std::path::Path;

use anyhow::{Result, ensure};
use hotbout_arena::regression::{Evidence, Reason, Rules};
use hotbout_formats::{logs::Format, named};
use hotbout_referee::Order;
use hotbout_rules::text::escape;
use hotbout_store::StoredGame;

use super::session::TestSession;
use crate::cli::logs;

/// Weighs the log's games, under rules that allow so many more.
pub fn resume(session: &mut TestSession, path: &Path, more: u32) -> Result<()> {
    let name = escape(&path.to_string_lossy());
    let mut games = logs::read(path, None)?;
    games.retain(|game| !game.record.scores.is_empty());
    let count = games.len();
    for game in &mut games {
        let identified = identify(game, session, count, Format::of_path(path));
        identified.map_err(|error| error.context(format!("{name}: game {}", game.id)))?;
    }
    // The test may have been given more games before, so none of them ends it.
    let rules = session.evidence.summary().rules;
    let mut so_far = Evidence::new(Rules { min_games: u32::MAX, max_games: u32::MAX, ..rules });
    for game in &games {
        so_far.add(&game.record, game.id);
    }
    let mut summary = so_far.summary().clone();
    summary.end(summary.decision().unwrap_or(Reason::MaxGames));
    session.evidence = Evidence::new(summary.rules_for_more(more));
    for game in games {
        let order = &game.record.order;
        session
            .half_played
            .insert(order.identity.round / 2, (game.record.start.clone(), order.seed));
        session.weigh(game);
    }
    Ok(())
}

/// Gives a game its place in the test, if it is one of the test's games.
fn identify(
    game: &mut StoredGame,
    session: &TestSession,
    count: usize,
    format: Format,
) -> Result<()> {
    // Games that were still in play at the verdict leave gaps, but none that are far.
    let round = game.id.checked_sub(1).filter(|&round| round < 2 * count as u64 + 100_000);
    let Some(round) = round else { anyhow::bail!("no test gives a game this number") };
    let wanted = session.pairing.order(round as u32, None);
    let logged = game.record.order.clone();
    ensure!(logged.game == wanted.game, "it is a game of {}, not {}", logged.game, wanted.game);
    let [was, is] = [logged.terms.limit, wanted.terms.limit];
    let seat = hotbout_rules::Seat(0);
    let has_limit = logged.terms_of(seat).limit == wanted.terms_of(seat).limit;
    ensure!(has_limit || format == Format::Pgn, "it was played at {was}, not {is}");
    game.record.order = Order { seed: logged.seed, start: logged.start, ..wanted };
    let seated = named::among(game.id, &session.agents, game.record.clone());
    let [was, is] =
        [game.seat_names(), seated.seat_names()].map(|names| escape(&names.join(" - ")));
    ensure!(was == is, "it is {was}, where this test has {is}");
    Ok(())
}
