//! Harkonnen searches correctly, knows its openings and heeds the rules that end a game.

use hotbout_api::{
    Agent, Game, Limit, Rng, Seat, Status, Turn,
    games::ataxx::{Ataxx, Board, Rules},
    search::Budget,
};
use hotbout_harkonnen::{Algorithm, Harkonnen, Searcher, book};

fn negamax(board: &Board, depth: u8) -> i16 {
    let lead = board.ours().len() as i16 - board.theirs().len() as i16;
    if board.is_settled() {
        return lead + 100 * lead.signum();
    } else if depth == 0 {
        return lead;
    }
    let mut best = i16::MIN;
    board.for_each_move(|step| best = best.max(-negamax(&board.after(step), depth - 1)));
    best
}

#[test]
fn every_algorithm_finds_the_value_and_a_move_of_plain_negamax() {
    let mut rng = Rng::new(1);
    let mut game = Ataxx::parse(&Rules::Uai, "x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1").unwrap();
    while let Status::ToMove(_) = game.status() {
        let value = negamax(game.board(), 3);
        for algorithm in [Algorithm::AlphaBeta, Algorithm::Negascout, Algorithm::Mtdf] {
            let mut searcher = Searcher::default();
            searcher.algorithm = algorithm;
            let found = searcher.deepen(&game, 3, Budget::unlimited());
            let reached = -negamax(&game.board().after(found.step), 2);
            // A search stops at the first win that it sees, whatever its margin.
            let seen = [found.value / 100, reached, value].map(|value| value.clamp(-100, 100));
            assert_eq!(seen, [seen[2]; 3], "{algorithm:?} in {game}");
        }
        let mut moves = Vec::new();
        game.list_candidates(&mut moves);
        game.play(moves[rng.below(moves.len().min(4))]);
    }
}

#[test]
fn the_book_has_the_first_two_moves_of_either_side_against_any_play() {
    fn follow(game: &Ataxx, me: Seat) {
        let moves = match game.board() {
            board if board.fullmove() > 2 => return assert_eq!(book::look_up(game), None),
            board if board.turn() == me => vec![book::look_up(game).expect("a book move")],
            _ => game.legal_moves(),
        };
        for step in moves {
            assert!(game.is_legal(step), "{step} in {game}");
            follow(&game.after(step), me);
        }
    }
    Seat::all(2).for_each(|me| follow(&Ataxx::new(Board::START, Rules::Uai), me));
}

#[test]
fn it_clones_rather_than_let_the_half_move_rule_draw_a_won_game() {
    let game = Ataxx::parse(&Rules::Uai, "xxxxxxx/xxxxxxx/7/7/2oo3/7/6o x 99 80").unwrap();
    let step = Harkonnen::default().choose(&mut Turn::new(
        &game,
        Seat(0),
        Limit::Nodes(200),
        &mut Rng::new(0),
    ));
    assert_eq!(game.after(step).board().halfmove(), 0, "{step}");
}

#[test]
fn a_wrong_option_is_refused_with_the_right_ones() {
    let refusal = |key, value| Harkonnen::default().set_option(key, value).unwrap_err();
    assert!(refusal("search", "mcts").contains("alphabeta, negascout or mtdf"));
    assert!(refusal("depth", "0").contains("from 1 to 40"));
    assert!(refusal("think", "1s").contains("`search` and `depth`"));
    assert_eq!(Harkonnen::default().set_option("search", "MTD(f)"), Ok(()));
}
