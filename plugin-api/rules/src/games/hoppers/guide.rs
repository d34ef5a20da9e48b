//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Slide and hop past each other along one row",
    rules: &[
        "White, seat 0, starts and moves only right; Black moves only left. A checker moves \
         into the one empty cell, by a slide or by a hop over up to `hop` checkers of either \
         colour. A side with no move passes.",
        "The first with all its checkers on the cells at the far end wins. If neither side \
         can move, the game is a draw.",
    ],
    options: &[
        ("board", "the first row: some W, some B and one E, up to 32 cells"),
        ("hop", "the most checkers that a hop clears, 0 to 30"),
    ],
    position: "The cells, each W, B or E, and then the side to move, w or b.",
    moves: "The cells from and to, counted from 0, such as 1-2; or pass.",
};
