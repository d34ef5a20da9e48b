//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Make a line of marks on a k×k board",
    rules: &["The seats take turns to mark a free cell. Seat 0 is X and moves first. The first \
         with `line` marks in a row, column or diagonal wins. A full board with no such line \
         is a draw."],
    options: &[
        ("k", "the rows and columns, 3 to 32"),
        ("line", "the marks that win, 2 to k; by default half of k, but 3 at k=3"),
    ],
    position: "The cells row by row, each X, O or _.",
    moves: "The index of a cell, row by row from 0.",
};
