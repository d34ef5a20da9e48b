//! Games that no arena stores, with the names under which they are shown and logged.

use hotbout_players::Named;
use hotbout_referee::{Order, Record};
use hotbout_rules::Seat;
use hotbout_runner::friendly::FriendlyGame;
use hotbout_store::{GameId, Seated, StoredGame, now};

/// A game among these agents, which its lineup indexes.
pub fn among(id: GameId, agents: &[Named], record: Record) -> StoredGame {
    let Order { identity, members, .. } = &record.order;
    let seated =
        members.iter().map(|&at| &agents[identity.series.lineup[usize::from(at)] as usize]);
    let seats =
        seated.map(|agent| Seated { agent: own_name(agent, agents), build: agent.build.id });
    StoredGame { id, seats: seats.collect(), finished: now(), record }
}

/// A rating tool knows a player by its name alone, so that must be the same in every game.
fn own_name(agent: &Named, all: &[Named]) -> String {
    let is_namesake = |other: &Named| other.name == agent.name && other.build.id != agent.build.id;
    if all.iter().any(is_namesake) {
        format!("{}@{}", agent.name, agent.build.id.short())
    } else {
        agent.name.clone()
    }
}

/// A friendly game so far.
pub fn friendly(game: &FriendlyGame) -> StoredGame {
    let names: Vec<String> =
        Seat::all(game.agents().len()).map(|seat| game.name(seat).into()).collect();
    as_written(1, &names, game.record().clone())
}

/// A game with its players' names as a file gives them. A seat that has none gets its number.
pub(crate) fn as_written(id: GameId, players: &[String], record: Record) -> StoredGame {
    let mut seats = Vec::new();
    for (seat, build) in record.order.builds().enumerate() {
        let given = players.get(seat).filter(|name| !name.is_empty());
        seats.push(Seated { agent: given.cloned().unwrap_or(format!("seat {seat}")), build });
    }
    StoredGame { id, seats, finished: 0, record }
}
