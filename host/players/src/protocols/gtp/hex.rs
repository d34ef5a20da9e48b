//! Keeping a Hex engine's board as the game has it.
//!
//! Engines differ on what a swap does to the board. So none is ever told of one: its board is
//! cleared, and it is shown the stone where it now stands.

use hotbout_referee::PlayerError;
use hotbout_rules::Seat;
use hotbout_sandbox::Process;

use super::{EngineBoard, colour, require};
use crate::protocols::adapter::Question;

/// A stone's owner and cell.
type Stone = (Seat, String);

#[derive(Default)]
pub struct HexBoard {
    /// What the engine has been told, or has played. A swap of its own stands here as a cell.
    known: Vec<Stone>,
}

/// The stones of a position such as `x../.o./... x`, with the two seats' in turn.
fn stones(position: &str) -> Vec<Stone> {
    let board = position.split(' ').next().unwrap_or_default();
    let mut counts = [0, 0];
    let mut stones = Vec::new();
    for (row, marks) in (1..).zip(board.split('/')) {
        for (column, mark) in ('a'..).zip(marks.chars()) {
            let Some(seat) = "xo".find(mark) else { continue };
            counts[seat] += 1;
            stones.push((counts[seat], (Seat(seat as u8), format!("{column}{row}"))));
        }
    }
    stones.sort();
    stones.into_iter().map(|(_, stone)| stone).collect()
}

impl EngineBoard for HexBoard {
    fn catch_up(&mut self, process: &mut Process, question: &Question) -> Result<(), PlayerError> {
        let stones = stones(&question.view.text());
        if self.known.iter().any(|stone| !stones.contains(stone)) {
            require(process, "clear_board")?;
            self.known.clear();
        }
        for (seat, cell) in stones.iter().filter(|stone| !self.known.contains(stone)) {
            require(process, &format!("play {} {cell}", colour(*seat)))?;
        }
        self.known = stones;
        Ok(())
    }

    fn note_own(&mut self, seat: Seat, step: &str) {
        self.known.push((seat, step.into()));
    }
}
