//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Take matches from a pile; the last one wins",
    rules: &[
        "The seats take turns to take from 1 to `take` matches. Whoever takes the last one \
         wins.",
        "The game is solved: the seat to move loses exactly when the pile is a multiple of \
         take + 1, and otherwise wins by leaving such a pile.",
    ],
    options: &[
        ("pile", "the matches at the start, 1 to 1,000,000"),
        ("take", "the most that one move takes, 1 to 100"),
    ],
    position: "The matches left. If seat 1 is to move, a space and 1 follow.",
    moves: "The matches taken.",
};
