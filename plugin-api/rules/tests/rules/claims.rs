//! What each game says of itself, against what seeded random games show.

use std::collections::HashSet;

use hotbout_rules::{Game, GameSpec, Properties, Rng, Seat, Status, drawing::Shape, each_game};

use crate::{config, outcome, random_game};

/// Whether a game still ends when the mover, chance included, does its best to drag it out: if it
/// can, it goes back to a picture that has been seen, and as chance it gives no seat a move.
fn ends_in_spite_of_stalling<G: Game>(mut game: G) -> bool {
    let picture = |game: &G| -> Vec<u32> {
        game.draw(None)
            .shapes
            .iter()
            .filter_map(Shape::centre)
            .flatten()
            .map(f32::to_bits)
            .collect()
    };
    let mut seen = HashSet::new();
    (0..2000).any(|_| {
        let moves = game.legal_moves();
        let Some(&last) = moves.last() else { return true };
        seen.insert(picture(&game));
        let stalls = |&&step: &&G::Move| {
            let next = game.after(step);
            let stirs = game.status() == Status::Chance && next.status() != Status::Chance;
            !stirs && outcome(&next).is_none() && seen.contains(&picture(&next))
        };
        game.play(*moves.iter().rev().take(12).find(stalls).unwrap_or(&last));
        false
    })
}

fn observed<G: Game>(options: &str) -> Properties {
    let games: Vec<Vec<G>> = (0..12).map(|seed| random_game(options, seed)).collect();
    let states = || games.iter().flatten();
    let alternate = |game: &Vec<G>| {
        let movers = game.iter().filter_map(|state| match state.status() {
            Status::ToMove(seat) => Some(seat),
            _ => None,
        });
        movers.enumerate().all(|(turn, seat)| seat.index() == turn % 2)
    };
    let written_exactly = |state: &G| {
        G::parse(&config::<G>(options), &state.to_string())
            .is_ok_and(|read| read.to_string() == state.to_string())
    };
    let seen_whole = |state: &G| {
        let sample = |seat| G::sample(&state.view(seat), &mut Rng::new(1));
        Seat::all(state.seats()).all(|seat| sample(seat).to_string() == state.to_string())
    };
    let sums_to_zero = |state: &G| {
        outcome(state).is_none_or(|end| {
            Seat::all(state.seats()).map(|seat| end.result(seat)).sum::<i32>() == 0
        })
    };
    Properties {
        two_players_alternating: games[0][0].seats() == 2 && games.iter().all(alternate),
        discrete_states: states().all(written_exactly),
        complete_information: states().all(seen_whole),
        finite_moves: states().all(|state| state.legal_moves().len() <= 1 << 16),
        determinism: states().all(|state| state.status() != Status::Chance),
        guaranteed_end: games
            .iter()
            .take(3)
            .all(|game| ends_in_spite_of_stalling(game[game.len() / 3].clone())),
        zero_sum: states().all(sums_to_zero),
    }
}

#[test]
fn each_property_is_claimed_exactly_where_play_shows_it() {
    each_game!(G => for options in G::EXAMPLES {
        let spec = GameSpec::of::<G>(options).unwrap();
        assert_eq!(spec.properties(), observed::<G>(options), "{spec}");
    });
}

#[test]
fn each_guide_explains_exactly_the_options_that_its_game_reads() {
    for name in GameSpec::names() {
        let spec: GameSpec = name.parse().unwrap();
        let explained = spec.guide().options.iter().map(|(key, _)| key);
        assert!(explained.eq(spec.options().iter().map(|(key, _)| key)), "{name}");
    }
}

law! {
    fn a_roll_takes_one_number_whatever_was_played<G>(_, game) {
        if game.status() == Status::Chance {
            let (mut dice, mut counted) = (Rng::new(5), Rng::new(5));
            assert!(game.weight(game.roll(&mut dice)) > 0);
            counted.bits();
            assert_eq!(dice.bits(), counted.bits());
        }
    }
}

law! {
    fn a_random_move_is_legal<G>(_, game) {
        if let Status::ToMove(_) = game.status() {
            let mut rng = Rng::new(game.legal_moves().len() as u64);
            assert!((0..5).all(|_| game.is_legal(game.random_move(&mut rng, &mut Vec::new()))));
        }
    }
}
