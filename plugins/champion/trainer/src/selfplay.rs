//! Games of the engine against itself, as samples to learn from.

use std::sync::Arc;

use hotbout_api::{
    Game, Limit, Rng, Status,
    games::ataxx::{Ataxx, Move, Rules},
};
use hotbout_champion::{
    ataxx::{Engine, Found, Network, Tuning, features::Planes, network::LOGIT},
    score,
};

use crate::{
    learning::{Hindsight, sigmoid},
    sample::Sample,
};

/// How much of a position's target comes from the rest of its game, and not from its own search.
const HINDSIGHT: f32 = 0.75;
/// One position in this many also gives a sample after a poor move, as a search meets so many.
const DETOUR_ODDS: usize = 4;
/// A game ends early once a score passes this, which is odds of 400 to 1.
const DECIDED: i32 = 6 * LOGIT;

/// Plays games at `nodes` a move until they have given `count` samples.
pub fn generate(network: &Arc<Network>, nodes: u64, count: usize, rng: &mut Rng) -> Vec<Sample> {
    let mut samples = Vec::with_capacity(count + 1000);
    while samples.len() < count {
        let engine = Engine::new(network.clone(), Tuning::default(), nodes as usize / 16 + 64);
        let gaps = if rng.below(8) == 0 { 1 + rng.below(3) } else { 0 };
        play(opening(gaps, rng), engine, nodes, rng, &mut samples);
    }
    samples
}

/// A board with up to `gaps` gaps mirrored into each quarter, after a few random moves.
pub fn opening(gaps: usize, rng: &mut Rng) -> Ataxx {
    let mut rows = ["x11111o", "1111111", "1111111", "1111111", "1111111", "1111111", "o11111x"]
        .map(|row| row.chars().collect::<Vec<_>>());
    for _ in 0..gaps {
        let square = 1 + rng.below(15);
        let file = square % 4;
        let rank = square / 4;
        for (file, rank) in [(file, rank), (6 - file, rank), (file, 6 - rank), (6 - file, 6 - rank)]
        {
            rows[rank][file] = '-';
        }
    }
    let fen = (2..=7).rev().fold(rows.map(String::from_iter).join("/"), |fen, run| {
        fen.replace(&"1".repeat(run), &run.to_string())
    });
    let mut game = Ataxx::parse(&Rules::Uai, &format!("{fen} x 0 1")).expect("the board is valid");
    for _ in 0..2 + rng.below(7) {
        // Most random moves are jumps that lose a tempo, so the better of two is played.
        game = after_random(&game, 2, rng).unwrap_or(game);
    }
    game
}

/// The game after the greediest of `draws` random moves, unless that ends it.
fn after_random(game: &Ataxx, draws: usize, rng: &mut Rng) -> Option<Ataxx> {
    let moves: Vec<Move> = game.legal_moves();
    let step =
        (0..draws).filter_map(|_| rng.pick(&moves)).max_by_key(|&step| game.board().gain(step))?;
    Some(game.after(step)).filter(|next| matches!(next.status(), Status::ToMove(_)))
}

fn play(mut game: Ataxx, mut engine: Engine, nodes: u64, rng: &mut Rng, samples: &mut Vec<Sample>) {
    let mut search = |game: &Ataxx, nodes| -> Found { engine.search(game, Limit::Nodes(nodes)) };
    // Some games are played out, or the network would never see how a won game is finished.
    let decided = if rng.below(4) == 0 { score::PROVEN } else { DECIDED };
    let mut line = Vec::new();
    while matches!(game.status(), Status::ToMove(_)) && game.board().halfmove() < 30 {
        let found = search(&game, nodes);
        line.push((Planes::of(game.board()), chance(found.score), found.step));
        if rng.below(DETOUR_ODDS) == 0
            && let Some(detour) = after_random(&game, 1 + rng.below(6), rng)
        {
            let Found { score, step, .. } = search(&detour, nodes / 2);
            samples.push(Sample::new(Planes::of(detour.board()), chance(score), step));
        }
        if found.score.abs() > decided {
            break;
        }
        game.play(found.step);
    }
    let mut hindsight = Hindsight::new(HINDSIGHT);
    for (planes, searched, best) in line.into_iter().rev() {
        samples.push(Sample::new(planes, hindsight.target(Some(searched)), best));
    }
}

fn chance(score: i32) -> f32 {
    sigmoid(score as f32 / LOGIT as f32)
}
