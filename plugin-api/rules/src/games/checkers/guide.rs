//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "English draughts, or American checkers, on 8×8",
    rules: &[
        "Seat 0 is Black, starts on squares 1 to 12, and moves first. A man steps one \
         square diagonally forwards, and a king also backwards. A capture jumps an enemy in \
         the same directions. A side that can capture must, and goes on while that piece \
         can; it need not choose the longest capture. A man that reaches the far row \
         becomes a king, and its move ends.",
        "A side with no move loses. The game is drawn when a position occurs a third time, \
         or after 40 moves by each side with no capture and no move of a man.",
    ],
    options: &[],
    position: "A FEN as in PDN: the side to move, White's squares and Black's, with K for a king: \
        B:W18,24,K10:B12,16,K22.",
    moves: "11-15 is a step. A whole capture is one move, such as 22x15x8; its ends alone will \
        do where they are clear.",
};
