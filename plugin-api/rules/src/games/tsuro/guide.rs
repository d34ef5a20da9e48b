//! The game in words.

use crate::Guide;

pub const GUIDE: Guide = Guide {
    summary: "Lay paths, and be the last stone on the board",
    rules: &[
        "Each seat puts its stone on a free mark at the edge, and is then dealt three tiles, \
         which the others do not see. A turn lays one of them, in any rotation, in front of \
         the seat's stone. Every stone that the tile touches moves to the end of its path. \
         The seat then draws, or waits if the pile is empty.",
        "A stone that reaches the edge is out. Its tiles go back to the pile, from which \
         seats draw in the order that they waited. A seat with no tile is skipped.",
        "The last stone wins. If one tile puts out all that remain, they tie, as do all that \
         remain when the tiles run out. A score is the number of seats outlasted. A seat that \
         forfeits leaves the board and ranks last.",
        "A set has 35 tiles, one for each way to join eight ports in pairs. The deck is the \
         fewest whole sets that could cover all cells but one: one set up to size 6, two up \
         to 8, three up to 10, four at 11 and five at 12.",
    ],
    options: &[
        ("seats", "2 to 8"),
        ("size", "the rows and columns, 3 to 12"),
        ("rules", "class, or published: no seat may put itself out while it has a safe move"),
    ],
    position: "Four fields. The rows, parted by /, of cells parted by commas: a dot, or a tile such \
        as 12r1. The seats, parted by /: a mark or -, a colon, and the tiles in hand (? if \
        hidden), or outN once out by the Nth tile, or forfeit. The seat whose turn is next. \
        The seats that wait for a tile, or -.",
    moves: "m17 starts on mark 17, counted clockwise from the left of the top side. t12r1 lays \
        tile 12 after one quarter turn clockwise. d12 is chance dealing tile 12.",
};
