//! The first two moves of either side, worked out in advance.

use std::collections::BTreeMap;

use hotbout_api::{
    Game, Seat,
    games::ataxx::{Ataxx, Board, Move, Rules},
    search::Budget,
};

use crate::{Algorithm, Searcher};

/// A line for each position: its FEN, a space and the move. `examples/book.rs` prints it.
const BOOK: &str = include_str!("book.txt");
const LAST_MOVE: u16 = 2;

/// The book's move, if it has one.
pub fn look_up(game: &Ataxx) -> Option<Move> {
    if game.board().fullmove() > LAST_MOVE {
        return None;
    }
    let fen = format!("{game} ");
    game.parse_move(BOOK.lines().find_map(|line| line.strip_prefix(&fen))?).ok()
}

/// The text of a book whose moves are searched to `depth`.
pub fn compute(depth: u8) -> String {
    let mut book = BTreeMap::new();
    for me in Seat::all(2) {
        explore(&Ataxx::new(Board::START, Rules::Porto), me, depth, &mut book);
    }
    book.iter().map(|(fen, step)| format!("{fen} {step}\n")).collect()
}

/// Follows the best move of `me`, and every move of the other side.
fn explore(game: &Ataxx, me: Seat, depth: u8, book: &mut BTreeMap<String, Move>) {
    if game.board().fullmove() > LAST_MOVE {
        return;
    }
    let mut moves = game.legal_moves();
    if game.board().turn() == me {
        let mut searcher = Searcher::default();
        searcher.algorithm = Algorithm::Mtdf;
        let best = searcher.deepen(game, depth, Budget::unlimited()).step;
        book.insert(game.to_string(), best);
        moves = vec![best];
    }
    for step in moves {
        explore(&game.after(step), me, depth, book);
    }
}
