//! Making a level opening: a few quiet moves, with no forced win at the end of them.

use hotbout_rules::{GameSpec, Position, Rng, Seat, Status};

use super::{
    MAX_PLIES,
    balance::{imbalance, is_decided},
};

/// The most moves that are compared for one ply.
const MAX_SAMPLE: usize = 8;

/// How hard a level opening is sought.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The candidates of which the most level is taken.
    candidates: usize,
    /// The positions that may be searched to compare a candidate with the others.
    comparing_nodes: u32,
    /// The positions that may be searched for a forced win in a short game's opening.
    checking_nodes: u32,
    /// How often new candidates are made after a forced win. Some games have nothing else.
    attempts: usize,
}

impl Effort {
    pub const FULL: Effort =
        Effort { candidates: 4, comparing_nodes: 200, checking_nodes: 2000, attempts: 8 };
    /// For rules in another process, where a position costs a thousand times as much.
    pub const LIGHT: Effort =
        Effort { candidates: 2, comparing_nodes: 16, checking_nodes: 64, attempts: 2 };
}

/// An opening of half `most_plies` or more; none if such games are always over.
pub fn generate(
    game: &GameSpec,
    most_plies: usize,
    effort: Effort,
    rng: &mut Rng,
) -> Option<String> {
    // In a long game no win is near enough for a larger search to find it, so that is spared.
    let is_short_game = most_plies < MAX_PLIES;
    let checking_nodes = if is_short_game { effort.checking_nodes } else { effort.comparing_nodes };
    let mut opening = None;
    for _ in 0..effort.attempts {
        let plies = most_plies - rng.below(most_plies / 2 + 1);
        let candidates = (0..effort.candidates).filter_map(|_| candidate(game, plies, rng));
        let most_level = candidates
            .min_by_key(|(position, seat)| imbalance(&**position, *seat, effort.comparing_nodes));
        let Some((position, seat)) = most_level else { continue };
        opening = Some(position.to_string());
        if !is_decided(&*position, seat, checking_nodes) {
            break;
        }
    }
    opening
}

/// The position after some quiet moves, and the seat to move; none if the game has ended.
fn candidate(game: &GameSpec, plies: usize, rng: &mut Rng) -> Option<(Box<dyn Position>, Seat)> {
    let mut position = game.start(rng);
    for _ in 0..plies {
        position = after_quiet_move(&*position, rng)?;
    }
    let seat = mover(&*position)?;
    Some((position, seat))
}

/// Of a few random moves, plays the one with the smallest gain. A move that gains nothing throws a
/// turn away, and one that gains much starts a fight that a small search cannot judge.
fn after_quiet_move(position: &dyn Position, rng: &mut Rng) -> Option<Box<dyn Position>> {
    let seat = mover(position)?;
    let lead = position.lead(seat);
    let moves = position.legal_moves();
    let sample_size = (moves.len() / 3).clamp(1, MAX_SAMPLE);
    let sample = (0..sample_size).filter_map(|_| {
        let mut next = position.duplicate();
        next.try_play(rng.pick(&moves)?).then_some(next)
    });
    sample.min_by_key(|next| {
        let gain = next.lead(seat) - lead;
        (gain <= 0, gain.abs())
    })
}

fn mover(position: &dyn Position) -> Option<Seat> {
    match position.status() {
        Status::ToMove(seat) => Some(seat),
        Status::Chance | Status::Over(_) => None,
    }
}
