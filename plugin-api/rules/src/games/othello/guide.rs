//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Outflank and turn the other side's discs",
    rules: &[
        "A disc is placed so that it closes one or more straight lines of the other side's \
         discs, which are all turned over. A side with no such move passes. Seat 0 is \
         Black, or X, and moves first.",
        "The game ends when neither side can move. More discs wins.",
    ],
    options: &[("size", "the side of the board: 4, 6, 8 or 10")],
    position: "As in OBF: the cells row by row from a1 at the top left, each X, O or -, and then \
        the side to move.",
    moves: "A cell such as d3, or pass.",
};
