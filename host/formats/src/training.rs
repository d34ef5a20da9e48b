//! Positions with their scores and results, as the trainers of evaluations read them.

use std::fmt;

use hotbout_referee::{Record, SearchReport};
use hotbout_rules::{GameSpec, Seat, text::escape};
use serde::Serialize;

/// Whose side the score and the result are from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perspective {
    /// The first seat's, of two: White's in chess, and x's in Ataxx.
    FirstSeat,
    /// That of the seat to move.
    Mover,
}

/// A position that an agent searched. It displays as `POSITION | SCORE | RESULT`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TrainingPosition {
    /// How many moves had been played.
    pub ply: usize,
    /// The position, in the game's notation.
    pub position: String,
    /// The seat to move.
    pub seat: Seat,
    /// The move that it chose.
    #[serde(rename = "move")]
    pub step: String,
    /// Its agent's evaluation.
    pub score: i32,
    /// The plies that it searched.
    pub depth: Option<u32>,
    /// The nodes that it searched.
    pub nodes: Option<u64>,
    /// How the game ended: 1 for a win, 0.5 for a draw and 0 for a loss.
    pub result: f64,
}

impl TrainingPosition {
    /// The positions of a finished game for which the mover gave a score, and saw no forced end.
    pub fn of_game(
        record: &Record,
        game: &GameSpec,
        perspective: Perspective,
    ) -> Result<Vec<TrainingPosition>, hotbout_referee::ReplayError> {
        let mut positions = Vec::new();
        record.replay(game, |_, position| positions.push(position.to_string()))?;
        let moves: Vec<&str> = record.moves().collect();
        let mut found = Vec::new();
        for reported in &record.reports {
            let SearchReport { score: Some(score), mate: None, depth, nodes, .. } = reported.search
            else {
                continue;
            };
            let side = if perspective == Perspective::Mover { reported.seat } else { Seat(0) };
            found.push(TrainingPosition {
                ply: reported.ply,
                position: std::mem::take(&mut positions[reported.ply]),
                seat: reported.seat,
                step: moves[reported.ply].into(),
                score: if side == reported.seat { score } else { score.saturating_neg() },
                depth,
                nodes,
                result: result(&record.places, side),
            });
        }
        Ok(found)
    }
}

/// The share of the other seats that a seat finished ahead of, with a tie as a half.
fn result(places: &[u8], seat: Seat) -> f64 {
    let own = places[seat.index()];
    let half_points: usize =
        places.iter().map(|other| (other.cmp(&own) as isize + 1) as usize).sum();
    match places.len() - 1 {
        0 => 1.0,
        others => (half_points - 1) as f64 / (2 * others) as f64,
    }
}

impl fmt::Display for TrainingPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {} | {:?}", escape(&self.position), self.score, self.result)
    }
}
