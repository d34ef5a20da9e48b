//! What earlier iterations learnt about each position: a transposition table.

use hotbout_api::games::ataxx::{Board, Move, Squares};

const INDEX_BITS: u32 = 16;

/// The result of one search of a position.
#[derive(Clone, Copy)]
pub struct Note {
    pub depth: u8,
    /// The value is at least this.
    pub lower: i16,
    /// The value is at most this.
    pub upper: i16,
    pub best: Move,
}

/// The mover's pieces and the other side's. The gaps never change within a game.
type Key = [Squares; 2];

/// A fixed number of notes. A new note replaces whatever shares its slot.
pub struct Memory(Vec<Option<(Key, Note)>>);

impl Default for Memory {
    fn default() -> Memory {
        Memory(vec![None; 1 << INDEX_BITS])
    }
}

impl Memory {
    pub fn recall(&self, board: &Board) -> Option<Note> {
        let (key, note) = self.0[slot(board)]?;
        (key == [board.ours(), board.theirs()]).then_some(note)
    }

    pub fn keep(&mut self, board: &Board, note: Note) {
        self.0[slot(board)] = Some(([board.ours(), board.theirs()], note));
    }
}

/// Multiplying by a large odd number mixes every square into the top bits.
fn slot(board: &Board) -> usize {
    let ours = board.ours().bits().wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let theirs = board.theirs().bits().wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((ours ^ theirs) >> (64 - INDEX_BITS)) as usize
}
