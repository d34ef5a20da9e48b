//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Chess, and Chess960",
    rules: &[
        "The laws of FIDE. Seat 0 is White and moves first. Under variant=960 the pieces \
         start in one of 960 orders, which the game's seed picks.",
        "The game ends by checkmate, or in a draw by stalemate, threefold repetition, fifty \
         moves with no capture or pawn move, or insufficient material; nobody has to claim \
         one. A side that runs out of time draws if the other has too little to mate with, \
         such as a bare king.",
    ],
    options: &[("variant", "standard or 960")],
    position: "A FEN, or startpos. The two counters may be left out, as in EPD. Chess960 reads \
        X-FEN and Shredder-FEN, and writes Shredder-FEN.",
    moves: "As in UCI: e2e4, e7e8q, and e1g1 to castle; in Chess960 the king takes its own \
        rook, as in e1h1. SAN such as Nf3 is read too.",
};
