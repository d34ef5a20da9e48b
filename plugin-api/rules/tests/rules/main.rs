//! The laws that every game obeys, and each game's own rules.

#[macro_use]
mod law;

mod ataxx;
mod chess;
mod claims;
mod classics;
mod conformance;
mod pictures;
mod settlers;
mod small;
mod tictactoe;
mod tsuro;
mod words;

use hotbout_rules::{Game, Options, Outcome, Rng, Status};

fn config<G: Game>(options: &str) -> G::Config {
    G::configure(&mut Options::parse(options).unwrap()).unwrap()
}

/// The state after `moves`, each checked to be legal.
fn played<G: Game>(options: &str, start: &str, moves: &str) -> G {
    let mut game = G::parse(&config::<G>(options), start).unwrap();
    for text in moves.split_whitespace() {
        let step = game.parse_move(text).unwrap();
        assert!(game.is_legal(step), "{text} in {game}");
        game.play(step);
    }
    game
}

fn outcome(game: &impl Game) -> Option<Outcome> {
    match game.status() {
        Status::Over(outcome) => Some(outcome),
        _ => None,
    }
}

/// Every state of one random game, the last included.
fn random_game<G: Game>(options: &str, seed: u64) -> Vec<G> {
    let mut rng = Rng::new(seed);
    let mut states = vec![G::start(&config::<G>(options), &mut rng)];
    loop {
        assert!(states.len() < 20_000, "{} does not end", G::NAME);
        let game = states.last().unwrap();
        let step = match game.status() {
            Status::Over(_) => return states,
            Status::Chance => game.roll(&mut rng),
            Status::ToMove(_) => rng.pick(&game.legal_moves()).expect("a mover has a move"),
        };
        assert!(game.is_legal(step), "{step} in {game}");
        states.push(game.after(step));
    }
}

fn moves(game: &impl Game) -> Vec<String> {
    game.legal_moves().iter().map(ToString::to_string).collect()
}

/// The counts of move sequences of 1 to `deepest` plies.
fn perfts(game: &impl Game, deepest: u32) -> Vec<u64> {
    (1..=deepest).map(|depth| game.perft(depth)).collect()
}

/// Why a position is refused.
fn refusal<G: Game>(options: &str, text: &str) -> String {
    G::parse(&config::<G>(options), text).err().expect("the position is refused").0
}
