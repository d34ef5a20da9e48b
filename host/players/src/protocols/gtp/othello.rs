//! Keeping an Othello engine's board as the game has it.
//!
//! GTP has no command that sets up a position, so an opening is reached by moves that lead to it.

use std::collections::HashSet;

use hotbout_referee::{HostError, PlayerError};
use hotbout_rules::{GameSpec, Position, Rng, Seat, Status, text::quote};
use hotbout_sandbox::Process;

use super::{EngineBoard, colour, offer, require, send};
use crate::protocols::adapter::Question;

pub const PASS: &str = "pass";
/// The most positions that are searched for the moves to an opening.
const MAX_SEARCHED: usize = 100_000;

pub struct OthelloBoard {
    /// The seat that is to move on the engine's board.
    turn: Seat,
    /// How many of the game's moves it has.
    moves: usize,
}

impl Default for OthelloBoard {
    fn default() -> OthelloBoard {
        OthelloBoard { turn: Seat(0), moves: 0 }
    }
}

impl OthelloBoard {
    fn play(&mut self, process: &mut Process, step: &str) -> Result<(), PlayerError> {
        let command = format!("play {} {step}", colour(self.turn));
        self.turn = self.turn.other();
        // Some engines pass by themselves, and refuse the word.
        if step == PASS { offer(process, &command) } else { require(process, &command).map(drop) }
    }
}

impl EngineBoard for OthelloBoard {
    fn set_up(&mut self, process: &mut Process, question: &Question) -> Result<(), PlayerError> {
        let view = question.view;
        let start = view.history().map_or_else(|| view.text(), |history| history.start.into());
        if let Some(moves) = moves_to(question.game, &start) {
            return moves.iter().try_for_each(|step| self.play(process, step));
        }
        self.turn = Seat(start.ends_with('O').into());
        send(process, &format!("grhino-setup_board {start}"))?.map(drop).map_err(|_| {
            let start = quote(&start);
            let cause = format!("a GTP engine needs the moves to {start}, and none were found");
            HostError::Order(cause).into()
        })
    }

    fn catch_up(&mut self, process: &mut Process, question: &Question) -> Result<(), PlayerError> {
        let moves = question.view.history().map_or("", |history| history.moves);
        for step in moves.split_ascii_whitespace().skip(self.moves) {
            self.play(process, step)?;
            self.moves += 1;
        }
        Ok(())
    }

    fn note_own(&mut self, seat: Seat, _step: &str) {
        self.turn = seat.other();
        self.moves += 1;
    }
}

/// Moves from the game's own start to a position; none if a short search finds none.
fn moves_to(game: &GameSpec, goal: &str) -> Option<Vec<String>> {
    let mut moves = search(&*game.start(&mut Rng::new(0)), goal, &mut HashSet::new())?;
    moves.reverse();
    Some(moves)
}

/// The moves to the goal, last first.
fn search(position: &dyn Position, goal: &str, seen: &mut HashSet<String>) -> Option<Vec<String>> {
    let text = position.to_string();
    if text == goal {
        return Some(Vec::new());
    }
    // No disc ever leaves the board.
    let is_astray = text.bytes().zip(goal.bytes()).any(|(own, goal)| goal == b'-' && own != b'-');
    let is_over = matches!(position.status(), Status::Over(_));
    if is_astray || is_over || seen.len() >= MAX_SEARCHED || !seen.insert(text) {
        return None;
    }
    position.legal_moves().into_iter().find_map(|step| {
        let mut next = position.duplicate();
        let mut moves = next.try_play(step).then(|| search(&*next, goal, seen))??;
        moves.push(position.move_text(step));
        Some(moves)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_found_to_any_opening_of_ten_plies() {
        let game: GameSpec = "othello".parse().unwrap();
        for mut rng in (0..20).map(Rng::new) {
            let mut opening = game.start(&mut rng);
            for _ in 0..10 {
                assert!(opening.try_play(rng.pick(&opening.legal_moves()).unwrap()));
            }
            let mut reached = game.start(&mut rng);
            for step in moves_to(&game, &opening.to_string()).unwrap() {
                reached.play_text(&step).unwrap();
            }
            assert_eq!(reached.to_string(), opening.to_string());
        }
    }
}
