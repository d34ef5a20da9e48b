//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Drop discs to make four in a row",
    rules: &[
        "The seats take turns to drop a disc in a column, where it falls to the lowest \
         empty cell. Seat 0 is x and moves first.",
        "Four discs in a row, across, up or aslant, win. A full board is a draw.",
    ],
    options: &[("rows", "4 to 10"), ("columns", "4 to 11")],
    position: "The columns played so far, such as 4453, with commas between them on a board of \
        over nine. Or the rows from the top, parted by /, each cell x, o or a dot.",
    moves: "A column, counted from 1 at the left.",
};
