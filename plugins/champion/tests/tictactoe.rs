//! Champion never misses a win or a block, and wins the boards that are won.

use std::collections::{HashMap, HashSet};

use hotbout_api::{
    Agent, Game, GameSpec, Limit, Rng, Seat, Status, Turn,
    games::tictactoe::{Move, TicTacToe},
};
use hotbout_champion::tictactoe::{Champion, Engine, judge::Judge};

fn blank(size: usize, options: &str) -> TicTacToe {
    let spec = GameSpec::of::<TicTacToe>(&format!("k={size},{options}")).unwrap();
    spec.typed(&"_".repeat(size * size)).unwrap()
}

fn ask(game: &TicTacToe, nodes: u64) -> Move {
    let Status::ToMove(seat) = game.status() else { panic!("{game} is over") };
    let step = Champion::default().choose(&mut Turn::new(
        game,
        seat,
        Limit::Nodes(nodes),
        &mut Rng::new(0),
    ));
    assert!(game.is_legal(step), "{step} in {game}");
    step
}

fn wins(game: &TicTacToe, seat: Seat) -> Vec<Move> {
    game.legal_moves().into_iter().filter(|&step| game.completes_line(seat, step)).collect()
}

#[test]
fn it_takes_a_win_and_blocks_a_threat_on_any_board_with_no_time_to_think() {
    let mut rng = Rng::new(5);
    let mut urgent = 0;
    for size in 3..=32 {
        let mut game = blank(size, &format!("line={}", 2 + rng.below(size.min(7) - 1)));
        while let Status::ToMove(seat) = game.status() {
            let ours = wins(&game, seat);
            let theirs = wins(&game, seat.other());
            let wanted = if ours.is_empty() { theirs } else { ours };
            if !wanted.is_empty() {
                assert!(wanted.contains(&ask(&game, 0)), "{game}");
                urgent += 1;
            }
            game.play(rng.pick(&game.legal_moves()).unwrap());
        }
    }
    assert!(urgent > 200, "only {urgent} positions were urgent");
}

#[test]
fn it_plays_legally_to_the_end_with_lines_of_any_length() {
    let mut rng = Rng::new(6);
    for (size, line, nodes) in
        [(4, 4, 500), (6, 6, 0), (7, 5, 300), (12, 6, 300), (32, 16, 20), (32, 32, 3)]
    {
        let mut game = blank(size, &format!("line={line}"));
        while let Status::ToMove(seat) = game.status() {
            let random = rng.pick(&game.legal_moves()).unwrap();
            game.play(if seat == Seat(1) { ask(&game, nodes) } else { random });
        }
        assert!(matches!(game.status(), Status::Over(outcome) if outcome.result(Seat(1)) >= 0));
    }
}

#[test]
fn it_is_perfect_in_every_3x3_position() {
    fn solve(game: &TicTacToe, known: &mut HashMap<String, i32>) -> i32 {
        if let Status::Over(outcome) = game.status() {
            return -outcome.result(Seat(0)).abs();
        } else if let Some(&value) = known.get(&game.to_string()) {
            return value;
        }
        let best =
            game.legal_moves().into_iter().map(|step| -solve(&game.after(step), known)).max();
        assert_eq!(Some(-solve(&game.after(ask(game, 10_000)), known)), best, "{game}");
        *known.entry(game.to_string()).or_insert(best.unwrap())
    }
    assert_eq!(solve(&blank(3, ""), &mut HashMap::new()), 0);
}

/// Follows champion's move for X and every reply, until X is certain to complete a line.
fn beats_every_defence(game: &TicTacToe, seen: &mut HashSet<String>) {
    assert_eq!(game.status(), Status::ToMove(Seat(0)), "X did not win {game}");
    if !seen.insert(game.to_string()) {
        return;
    }
    let next = game.after(ask(game, 50_000));
    if let Status::Over(outcome) = next.status() {
        return assert_eq!(outcome.result(Seat(0)), 1, "{next}");
    }
    assert_eq!(wins(&next, Seat(1)), [], "O wins in {next}");
    // Champion takes any win, so a reply that leaves one needs no following.
    let threats = wins(&next, Seat(0));
    for reply in next.legal_moves() {
        if threats.iter().all(|&threat| threat == reply) {
            beats_every_defence(&next.after(reply), seen);
        }
    }
}

#[test]
fn as_x_it_beats_every_defence_for_k_from_4_to_9() {
    for size in 4..=9 {
        beats_every_defence(&blank(size, ""), &mut HashSet::new());
    }
}

#[test]
fn at_five_in_a_row_what_it_learnt_beats_the_patterns_alone() {
    let mut rng = Rng::new(8);
    let mut lead = 0;
    for _ in 0..60 {
        let mut start = blank(11, "line=5");
        for row in [1, 5, 9] {
            start.play(start.cell(row, rng.below(11)));
        }
        for learner in Seat::all(2) {
            let engine = |seat| Engine::new((seat == learner).then(Judge::bundled), 64);
            let mut game = start.clone();
            let mut engines = [Seat(0), Seat(1)].map(engine);
            lead += loop {
                match game.status() {
                    Status::ToMove(seat) => {
                        game.play(engines[seat.index()].search(&game, Limit::Nodes(500)).step)
                    }
                    Status::Over(outcome) => break outcome.result(learner),
                    Status::Chance => unreachable!(),
                }
            };
        }
    }
    assert!(lead >= 12, "it led by {lead}");
}

#[test]
fn weights_of_the_wrong_size_or_range_are_refused() {
    let refusal = |bytes: &[u8]| Judge::from_bytes(bytes).err().unwrap();
    assert!(refusal(&vec![0; Judge::BYTES + 1]).contains("bytes"));
    assert!(refusal(&vec![0xff; Judge::BYTES]).contains("not a number"));
}
