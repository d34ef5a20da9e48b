//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Clone and jump to take over a 7×7 board",
    rules: &[
        "A piece clones to an adjacent square or jumps to one two away, and flips the enemies \
         next to where it lands. A side with no move passes. Seat 0 is x and moves first.",
        "The game ends when the board is full, a side has no pieces, or neither can move. \
         More pieces wins. Under rules=porto the pieces are also counted when a position \
         occurs a third time, or after 1,000 plies. Under rules=uai, 100 half-moves without a \
         clone are a draw.",
    ],
    options: &[("rules", "porto or uai")],
    position: "A FEN: the ranks from the top, with - for a gap; the side to move; the half-moves \
        since a clone; the move number.",
    moves: "g2 clones to g2, a1c3 jumps, and 0000 passes.",
};
