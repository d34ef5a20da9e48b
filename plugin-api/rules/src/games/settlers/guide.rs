//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Place villages where the dice will pay",
    rules: &[
        "There are 19 hexagonal fields, each wood or stone with a number from 2 to 12, laid \
         out from the seed. Their 54 corners are sites, and a village may take any free one. \
         Each seat places two free villages: in seat order, and then in reverse.",
        "The seats take turns to roll two dice. Every village next to a field with that sum \
         earns one unit of its resource. Whenever a seat holds two wood and two stone, it \
         buys a village and places it; the seat that rolled goes first.",
        "The first to `goal` villages wins. On a full board, or when no seat can ever buy \
         again, the most villages win. A seat that forfeits scores 0, and its villages stay. \
         The game ends with probability 1, but no number of rolls is sure to end it.",
    ],
    options: &[("seats", "2 to 8"), ("goal", "the villages that win, 3 to 54")],
    position: "Five fields. The 19 fields row by row, such as w8 or s11, parted by commas. The 54 \
        sites from the top, each a dot or its owner's seat. Each seat's stock, such as 1w0s, \
        or forfeit, parted by /. The seat that rolled last. Its roll, or -.",
    moves: "A site from 0 to 53. d8 is chance rolling 8.",
};
