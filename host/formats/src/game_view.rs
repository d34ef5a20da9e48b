//! One stored game.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use hotbout_referee::{Forfeit, Record, SearchReport, SeatTerms};
use hotbout_rules::text::escape;
use hotbout_store::{GameId, Seated, StoredGame};
use serde::Serialize;

/// A line of `hotbout games`.
#[derive(Debug, Serialize)]
pub struct GameView<'a> {
    id: GameId,
    game: Cow<'a, str>,
    game_build: Option<&'a str>,
    start: &'a str,
    seats: &'a [Seated],
    names: Vec<String>,
    moves: Vec<&'a str>,
    scores: &'a [i32],
    ending: &'a str,
    places: &'a [u8],
    purpose: &'a str,
    round: u32,
    seed: u64,
    limit: String,
    /// Each seat's own limit and options, which odds and options make differ.
    limits: Vec<String>,
    options: Vec<&'a BTreeMap<String, String>>,
    times_us: &'a [u64],
    reports: Vec<Option<&'a SearchReport>>,
    /// The number of the move at which the scores turned, from 1.
    turned_at: Option<usize>,
    forfeits: &'a [Forfeit],
    logs: &'a [String],
    machine: Option<&'a str>,
    finished_ms: i64,
}

impl<'a> From<&'a StoredGame> for GameView<'a> {
    fn from(game: &'a StoredGame) -> GameView<'a> {
        let StoredGame { id, seats, finished, record } = game;
        let Record { order, start, times, scores, places, ending, forfeits, logs, machine, .. } =
            record;
        let limit = |own: &SeatTerms| own.limit.unwrap_or(order.terms.limit).to_string();
        GameView {
            id: *id,
            game: order.game.without_build(),
            game_build: order.game.build(),
            start,
            seats,
            names: game.seat_names(),
            moves: record.moves().collect(),
            scores,
            ending,
            places,
            purpose: &order.identity.series.purpose,
            round: order.identity.round,
            seed: order.seed,
            limit: order.terms.limit.to_string(),
            limits: order.seats.iter().map(|seat| limit(&seat.terms)).collect(),
            options: order.seats.iter().map(|seat| &seat.terms.options).collect(),
            times_us: times,
            reports: record.reports_by_move(),
            turned_at: record.turning_point().map(|ply| ply + 1),
            forfeits,
            logs,
            machine: machine.as_deref(),
            finished_ms: *finished,
        }
    }
}

impl fmt::Display for GameView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seats = self.names.iter().zip(self.scores);
        let seats: Vec<_> =
            seats.map(|(name, score)| format!("{} {score}", escape(name))).collect();
        let GameView { id, game, moves, ending, .. } = self;
        write!(f, "{id:>6}  {game}  {}  ({} moves, {ending})", seats.join(" - "), moves.len())?;
        self.forfeits.iter().try_for_each(|forfeit| {
            write!(f, "  {}: {}", escape(&self.names[forfeit.seat.index()]), forfeit.fault.kind)
        })
    }
}
