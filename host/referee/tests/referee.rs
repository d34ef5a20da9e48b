//! The referee, with players that follow a script.

use std::{ops::ControlFlow, time::Duration};

use hotbout_referee::*;
use hotbout_rules::{GameSpec, Limit, Rng, Seat};

/// Plays its words in turn. `slow` takes a minute, and `host` fails through no fault of its own.
struct Scripted(std::str::SplitWhitespace<'static>);

impl Player for Scripted {
    fn begin(&mut self, _: &Seating) -> Result<(), Trouble> {
        Ok(())
    }

    fn act(&mut self, view: &View, _: &Allowance) -> Result<Answer, Trouble> {
        match self.0.next().unwrap() {
            "slow" => Ok(Answer { step: view.legal_moves()[0], cpu: Duration::from_secs(60) }),
            "host" => Err(HostError::Machine("no descriptors".into()).into()),
            word => Ok(Answer { step: view.parse_move(word)?, cpu: Duration::from_micros(3) }),
        }
    }
}

struct Dice(Rng);

impl Player for Dice {
    fn begin(&mut self, seating: &Seating) -> Result<(), Trouble> {
        self.0 = Rng::new(seating.seed);
        Ok(())
    }

    fn act(&mut self, view: &View, _: &Allowance) -> Result<Answer, Trouble> {
        Ok(Answer { step: self.0.pick(&view.legal_moves()).unwrap(), cpu: Duration::ZERO })
    }
}

fn order(game: &str, seed: u64) -> Order {
    let game: GameSpec = game.parse().unwrap();
    let builds = vec![BuildId([0; 32]); game.seats()];
    Order::single(game, builds, Terms::new(Limit::MoveTime(Duration::from_secs(1))), seed)
}

fn scripted(game: &str, first: &'static str, second: &'static str) -> Result<Record, HostError> {
    let [mut first, mut second] = [first, second].map(|words| Scripted(words.split_whitespace()));
    play(order(game, 0), &mut [&mut first, &mut second], |_| ControlFlow::Continue(()))
}

#[test]
fn a_game_is_recorded_move_by_move() {
    let record = scripted("tictactoe", "0 1 2", "3 4").unwrap();
    assert_eq!((&*record.moves, &*record.ending), ("0 3 1 4 2", "line"));
    assert_eq!((record.times, record.scores, record.places), (vec![3; 5], vec![1, 0], vec![0, 1]));
}

#[test]
fn each_fault_forfeits_under_its_own_name() {
    let faults =
        [("d4", FaultKind::Illegal), ("slow", FaultKind::Timeout), ("?", FaultKind::Protocol)];
    for (word, kind) in faults {
        let record = scripted("ataxx", "g2", word).unwrap();
        let forfeit = &record.forfeits[0];
        assert_eq!((forfeit.seat, forfeit.ply, forfeit.fault.kind), (Seat(1), 1, kind));
        assert_eq!(forfeit.position, "x5o/7/7/7/7/6x/o5x o 0 1");
        assert_eq!((&*record.scores, &*record.ending), (&[49, 0][..], "forfeit"));
        assert_eq!(record.verify(), Ok(()));
    }
}

#[test]
fn a_failure_of_the_host_gives_no_result() {
    assert_eq!(scripted("ataxx", "g2", "host"), Err(HostError::Machine("no descriptors".into())));
}

#[test]
fn every_game_replays_and_a_changed_record_does_not() {
    for (game, seed) in GameSpec::names().into_iter().flat_map(|game| [(game, 1), (game, 2)]) {
        let order = order(game, seed);
        let mut dice: Vec<_> = order.builds.iter().map(|_| Dice(Rng::new(0))).collect();
        let mut players: Vec<_> = dice.iter_mut().map(|one| one as &mut dyn Player).collect();
        let record = play(order, &mut players, |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(record.verify(), Ok(()), "{game}");
        let shorter = record.moves.rsplit_once(' ').map_or("", |(start, _)| start).into();
        assert!(Record { moves: shorter, ..record.clone() }.verify().is_err(), "{game}");
        assert!(Record { scores: vec![-7, 7], ..record }.verify().is_err(), "{game}");
    }
}

#[test]
fn seeds_never_change_and_a_seat_never_gets_the_games_own() {
    assert_eq!(seed::derive(1, "game", 2), 4_226_713_183_944_644);
    let seeds = [7, seed::for_seat(7, Seat(0)), seed::for_seat(7, Seat(1))];
    assert!(seeds[0] != seeds[1] && seeds[1] != seeds[2] && seeds[0] != seeds[2]);
}
