//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Sow seeds round the pits, and gather the most",
    rules: &[
        "Each side has a row of pits and a store at its right. A move takes all the seeds \
         of one of the mover's pits, and sows them one by one anticlockwise, in every pit \
         and in the mover's own store. Seat 0 has the lower row and moves first.",
        "If the last seed falls in the mover's store, it moves again. If it falls in an \
         empty pit of the mover's and the pit opposite has seeds, both pits go to the \
         mover's store.",
        "When either row is empty, each side stores what is left in its own. More seeds \
         wins.",
    ],
    options: &[("pits", "on each side, 2 to 12"), ("seeds", "in each pit at the start, 1 to 12")],
    position: "Each seat's pits from 1 and then its store, with a / between the seats; then the \
        seat to move: 4,4,4,4,4,4,0/4,4,4,4,4,4,0 0.",
    moves: "One of the mover's pits, counted from 1 in the direction of sowing.",
};
