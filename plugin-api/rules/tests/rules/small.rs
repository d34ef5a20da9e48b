//! Nim and hoppers, which are small enough to solve.

use hotbout_rules::{
    Game, GameSpec, Seat, Status,
    games::{hoppers::Hoppers, nim::Nim},
};

use crate::{moves, outcome, played};

/// The result for seat 0 under perfect play.
fn solve<G: Game>(game: &G) -> i32 {
    let values = game.legal_moves().into_iter().map(|step| solve(&game.after(step)));
    match game.status() {
        Status::Over(outcome) => outcome.result(Seat(0)),
        Status::ToMove(Seat(0)) => values.max().unwrap(),
        _ => values.min().unwrap(),
    }
}

#[test]
fn nim_is_lost_exactly_at_multiples_of_one_more_than_the_take() {
    for (take, pile) in (1..=4).flat_map(|take| (1..=16).map(move |pile| (take, pile))) {
        let game: Nim = played(&format!("take={take}"), &pile.to_string(), "");
        assert_eq!(solve(&game), if pile % (take + 1) == 0 { -1 } else { 1 });
        assert_eq!(game.solved(Seat(0)), Some(solve(&game)));
    }
}

#[test]
fn white_wins_hoppers_with_hops_of_two_and_draws_with_hops_of_one() {
    assert_eq!(solve(&played::<Hoppers>("", "WWEBB", "")), 1);
    assert_eq!(solve(&played::<Hoppers>("hop=1", "WWEBB", "")), 0);
}

#[test]
fn a_checker_hops_either_colour_forwards_and_a_side_with_no_move_passes() {
    assert_eq!(moves(&played::<Hoppers>("", "WWBEB", "")), ["0-3", "1-3"]);
    assert_eq!(moves(&played::<Hoppers>("hop=1", "WWBEB", "")), ["1-3"]);
    assert_eq!(moves(&played::<Hoppers>("", "EWWBB", "")), ["pass"]);
    let ending = |options, row| outcome(&played::<Hoppers>(options, row, "")).unwrap().ending();
    assert_eq!((ending("hop=1", "EWWBB"), ending("", "BEBWW")), ("deadlock", "far-side"));
}

#[test]
fn a_row_that_cannot_be_played_is_refused() {
    for row in ["WWBB", "WEEB", "WWE", "WXEB", "BEW"] {
        assert!(format!("hoppers:board={row}").parse::<GameSpec>().is_err(), "{row}");
    }
}
