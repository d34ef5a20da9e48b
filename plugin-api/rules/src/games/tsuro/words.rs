//! Moves in words. Rows and columns count from 1 at the top left.

use super::{Move, Tsuro};
use crate::MoveWords;

const EDGES: [&str; 4] = ["top", "right", "bottom", "left"];
const ROTATIONS: [&str; 4] = ["", ", turned right,", ", upside down,", ", turned left,"];

pub fn describe(game: &Tsuro, step: Move) -> Option<MoveWords> {
    let table = &game.table;
    match step {
        Move::Start(mark) => {
            let edge = EDGES[usize::from(table.board.entrance(mark).port / 2)];
            let text = format!("starts at mark {mark} on the {edge} edge");
            Some(MoveWords { seat: table.unplaced()?, text })
        }
        Move::Lay(tile) => {
            let seat = table.mover()?;
            let place = table.stones[seat.index()].place?;
            let rotation = ROTATIONS[tile.rotation()];
            let cell = format!("row {}, column {}", place.row + 1, place.column + 1);
            let text = format!("lays tile {}{rotation} at {cell}", tile.number());
            Some(MoveWords { seat, text })
        }
        Move::Draw(tile) => {
            let text = format!("draws tile {}", tile.number());
            Some(MoveWords { seat: *table.waiting.first()?, text })
        }
    }
}
