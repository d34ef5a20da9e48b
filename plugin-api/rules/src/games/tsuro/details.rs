//! A view for agents that read JSON.

use serde::Serialize;

use super::{Fate, Move, Place, Rules, Tile, View};
use crate::Seat;

#[derive(Serialize)]
pub struct Details {
    size: usize,
    rules: Rules,
    /// By row and column.
    board: Vec<Vec<Option<Face>>>,
    players: Vec<Player>,
    hand: Vec<usize>,
    /// Each tile of the hand in each rotation, whether or not the rules allow it.
    placements: Vec<Placement>,
    /// For each mark, where a stone on it enters the board.
    marks: Vec<Place>,
    /// The tiles in the pile or in other hands, in order of number.
    unseen: Vec<usize>,
    pile: usize,
    waiting: Vec<Seat>,
}

#[derive(Serialize)]
struct Face {
    tile: usize,
    rotation: usize,
    /// For each port, the port at the other end of its path.
    exits: [u8; 8],
}

#[derive(Serialize)]
struct Player {
    playing: bool,
    mark: Option<u8>,
    /// The empty cell that the stone faces, and its port on that cell.
    stone: Option<Place>,
    tiles: usize,
}

#[derive(Serialize)]
struct Placement {
    r#move: String,
    #[serde(flatten)]
    face: Face,
    safe: bool,
}

fn face(tile: Tile) -> Face {
    let exits = std::array::from_fn(|port| tile.exit(port as u8));
    Face { tile: tile.number(), rotation: tile.rotation(), exits }
}

pub fn details(view: &View) -> Details {
    let table = &view.table;
    let board = &view.table.board;
    let unseen = view.unseen();
    let players = (0..).map(Seat).zip(&table.stones).map(|(seat, stone)| {
        let playing = stone.fate == Fate::Playing;
        let mark = stone.mark;
        let stone = stone.place.filter(|_| playing);
        Player { playing, mark, stone, tiles: table.held(seat) }
    });
    let turned = view.hand.chunk_by(Tile::eq).flat_map(|alike| alike[0].rotations());
    let placements = turned.map(|tile| Placement {
        r#move: Move::Lay(tile).to_string(),
        face: face(tile),
        safe: table.is_safe(view.seat, tile),
    });
    let held: usize = table.survivors().map(|seat| table.held(seat)).sum();
    Details {
        size: board.size(),
        rules: table.rules,
        board: board.rows().map(|row| row.iter().map(|cell| cell.map(face)).collect()).collect(),
        players: players.collect(),
        hand: view.hand.iter().map(|tile| tile.number()).collect(),
        placements: placements.collect(),
        marks: (0..board.marks()).map(|mark| board.entrance(mark)).collect(),
        pile: unseen.len() + view.hand.len() - held,
        unseen: unseen.iter().map(|tile| tile.number()).collect(),
        waiting: table.waiting.clone(),
    }
}
