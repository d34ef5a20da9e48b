//! How champion plays Tsuro out: stay on the board, put rivals off it, and keep many ways open.

use std::sync::LazyLock;

use hotbout_api::{
    Game, Rng, Seat,
    games::tsuro::{Board, Move, Place, PublicState, Tile, Tsuro},
};

use crate::race::Habit;

/// The worth of a stone by how many of the seven ways across its cell keep it on the board.
const BY_WAYS: [i32; 8] = [0, 40, 65, 80, 90, 95, 100, 100];
/// The worth of a stone that is off the board.
const OUT: i32 = -2000;
/// The cost of stopping in front of a rival's cell, where the rival lays the next tile.
const AT_MERCY: i32 = 150;
/// This much worth is a head start of one win.
const PER_WIN: f32 = 30.0;

/// For each port, a tile that leads from it to each other port.
static WAYS: LazyLock<[Vec<Tile>; 8]> = LazyLock::new(|| {
    let joining = |port: usize, exit| {
        Tile::all().flat_map(Tile::rotations).find(|tile| tile.exit(port as u8) == exit)
    };
    std::array::from_fn(|port| (0..8).flat_map(|exit| joining(port, exit)).collect())
});

/// Judges a tile by where it leaves each stone.
pub struct Caution {
    ways: &'static [Vec<Tile>; 8],
    moves: Vec<Move>,
}

impl Habit for Caution {
    type Game = Tsuro;

    fn new(_: &Tsuro) -> Caution {
        Caution { ways: &WAYS, moves: Vec::new() }
    }

    fn head_starts(&self, game: &Tsuro, seat: Seat) -> Vec<(Move, f32)> {
        let head_start = |step| match step {
            Move::Lay(tile) => self.worth(game.table(), seat, tile) as f32 / PER_WIN,
            _ => 0.0,
        };
        game.legal_moves().into_iter().map(|step| (step, head_start(step))).collect()
    }

    fn choose(&mut self, game: &Tsuro, seat: Seat, rng: &mut Rng) -> Move {
        game.list_moves(&mut self.moves);
        let best = self.moves.iter().max_by_key(|&&step| match step {
            Move::Lay(tile) => self.worth(game.table(), seat, tile),
            _ => rng.bits() as i32,
        });
        *best.expect("a turn always offers a move")
    }
}

impl Caution {
    fn worth(&self, table: &PublicState, seat: Seat, tile: Tile) -> i32 {
        let board = &table.board;
        let place = |seat: Seat| table.stones[seat.index()].place;
        let cell = place(seat).expect("every stone has started");
        let end = board.destination(cell, cell, tile);
        // A tile with few rotations leaves few choices, so it is best laid while it is safe.
        let mut worth =
            self.room(board, end, cell, tile) + 4 * (4 - tile.rotations().count() as i32);
        for mut rival in table.survivors().filter(|&other| other != seat).filter_map(place) {
            if rival.shares_cell(cell) {
                rival = board.destination(rival, cell, tile);
                worth -= self.room(board, rival, cell, tile) / 2;
            }
            worth -= AT_MERCY * i32::from(board.contains(end) && end.shares_cell(rival));
        }
        worth
    }

    /// The worth of a stone at `end`, once `tile` is laid on `cell`.
    fn room(&self, board: &Board, end: Place, cell: Place, tile: Tile) -> i32 {
        if !board.contains(end) {
            return OUT;
        }
        let is_empty = |&(down, right): &(i8, i8)| {
            let near = Place { row: end.row + down, column: end.column + right, ..end };
            board.contains(near) && board.tile(near).is_none() && !near.shares_cell(cell)
        };
        let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter(is_empty).count();
        let corners = [(-1, -1), (1, 1), (1, -1), (-1, 1)].into_iter().filter(is_empty).count();
        let stops = self.ways[usize::from(end.port)].iter();
        let stops = stops.map(|&way| board.destination(end.across(way), cell, tile));
        let safe = stops.filter(|&stop| board.contains(stop) && !stop.shares_cell(end)).count();
        BY_WAYS[safe] + (5 * sides + 3 * corners) as i32
    }
}
