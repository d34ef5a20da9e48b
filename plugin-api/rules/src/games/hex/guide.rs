//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Join your two sides of a rhombus of hexagons",
    rules: &[
        "The seats take turns to put a stone on an empty cell. Seat 0 is Black, or x: it \
         moves first, and wins by joining the top to the bottom. Seat 1 wins by joining the \
         left to the right. There is no draw.",
        "Under swap=true, seat 1 may answer the first stone with swap: that stone is \
         replaced by one of its own, with row and column exchanged, and seat 0 moves again.",
    ],
    options: &[("size", "the side of the board, 2 to 19"), ("swap", "true or false")],
    position: "The rows from the top, parted by /, each cell x, o or a dot; and then the side to \
        move.",
    moves: "A cell such as c5, where a1 is at the top left and the letter i is used; or swap.",
};
