//! The data of each page, which the server sends and an export writes.

pub mod agent;
pub mod games;
pub mod puzzles;
mod ratings;
pub mod replay;
pub mod tables;
pub mod tuning;

use hotbout_referee::{BuildId, Order};
use hotbout_rules::Status;
use hotbout_runner::live::{
    LiveGame, {self},
};
use serde_json::json;

use self::tables::Tables;

/// The most games in progress that are shown.
const MAX_BOARDS: usize = 8;

/// The games in progress, as JSON. Trials are no agent's games yet, and are left out.
pub fn boards(tables: &Tables) -> String {
    let board = |game: &LiveGame| {
        let Order { identity, members, .. } = &game.order;
        let name = |(&member, build): (&u8, BuildId)| {
            let entrant = identity.series.lineup.get(usize::from(member))?;
            tables.playing.get(entrant).filter(|it| it.1 == build).map(|it| it.0.as_str())
        };
        let names: Vec<Option<&str>> = members.iter().zip(game.order.builds()).map(name).collect();
        // A build that no longer plays in the league is the earlier side of its agent's test.
        let tested = names.iter().flatten().next()?;
        let seat = |name: &Option<&str>| json!({ "agent": name.unwrap_or(tested), "earlier": name.is_none() });
        Some(json!({
            "game": game.order.game.without_build(),
            "seats": names.iter().map(seat).collect::<Vec<_>>(),
            "plies": game.plies,
            "mover": if let Status::ToMove(seat) = game.status() { Some(seat) } else { None },
            "drawing": replay::rounded(&game.drawing()),
        }))
    };
    let games = live::games();
    json!(games.iter().filter_map(|game| board(game)).take(MAX_BOARDS).collect::<Vec<_>>())
        .to_string()
}
