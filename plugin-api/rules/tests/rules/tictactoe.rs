use hotbout_rules::{Game, Rng, Seat, Status, games::tictactoe::TicTacToe};

use crate::{config, outcome, played, random_game};

fn has_line(game: &TicTacToe, seat: Seat) -> bool {
    let size = game.size();
    (0..size * size).any(|cell| {
        [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|&(down, right)| {
            (0..game.line() as isize).all(|step| {
                let row = (cell / size).wrapping_add_signed(step * down);
                game.mark(row, (cell % size).wrapping_add_signed(step * right)) == Some(seat)
            })
        })
    })
}

#[test]
fn the_line_is_half_the_board_from_four_up() {
    let line =
        |k| TicTacToe::start(&config::<TicTacToe>(&format!("k={k}")), &mut Rng::new(0)).line();
    assert_eq!([3, 4, 5, 6, 11, 32].map(line), [3, 2, 2, 3, 5, 16]);
}

#[test]
fn there_are_255168_games_of_three_by_three() {
    fn games(game: &TicTacToe) -> u32 {
        game.legal_moves().into_iter().map(|step| games(&game.after(step))).sum::<u32>().max(1)
    }
    assert_eq!(games(&played("", "_________", "")), 255_168);
}

#[test]
fn a_seat_wins_exactly_when_a_scan_finds_its_line() {
    for options in ["k=4,line=4", "k=6", "k=10", "k=32,line=4"] {
        for game in (0..5).flat_map(|seed| random_game::<TicTacToe>(options, seed)) {
            for seat in Seat::all(2) {
                let won = outcome(&game).is_some_and(|outcome| outcome.result(seat) == 1);
                assert_eq!(won, has_line(&game, seat), "{game}");
            }
        }
    }
}

#[test]
fn the_evaluation_sees_every_win_in_one() {
    for options in ["", "k=6", "k=10", "k=32,line=4"] {
        for game in random_game::<TicTacToe>(options, 9) {
            let Status::ToMove(me) = game.status() else { continue };
            let wins = game.legal_moves().into_iter().any(|step| game.completes_line(me, step));
            assert_eq!(game.lead(me) == 500_000, wins, "{game}");
            assert_eq!(game.lead(me), -game.lead(me.other()));
        }
    }
}

#[test]
fn the_side_with_fewer_marks_moves_and_x_when_level() {
    let mover = |board| played::<TicTacToe>("", board, "").status();
    assert_eq!(mover("X________"), Status::ToMove(Seat(1)));
    assert_eq!(mover("X___O____"), Status::ToMove(Seat(0)));
    assert_eq!(mover("____O____"), Status::ToMove(Seat(0)));
}
