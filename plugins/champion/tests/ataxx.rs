//! The Ataxx engine is repeatable, exact where it claims a result, and heeds both rule sets.

use hotbout_api::{
    Agent, Game, Limit, Rng, Status,
    games::ataxx::{Ataxx, Rules},
};
use hotbout_champion::{
    ataxx::{Champion, Engine, Found, Network, Path, Tuning, signature},
    score::{WIN, is_proven},
};

/// Any change to the engine's play changes this. Such a change must first pass `hotbout test`,
/// and raises champion's revision among the bundled agents.
const SIGNATURE: u32 = 1_997_653_250;

fn search(game: &Ataxx, nodes: u64) -> Found {
    let found =
        Engine::new(Network::bundled(), Tuning::default(), 64).search(game, Limit::Nodes(nodes));
    assert!(game.is_legal(found.step) && found.nodes <= nodes, "{found:?} in {game}");
    found
}

/// By trying every move: 1 if the mover forces a win within `plies`, -1 if the other side does.
fn solve(game: &Ataxx, plies: i32) -> i32 {
    match game.status() {
        Status::Over(outcome) => outcome.result(game.board().turn()),
        _ if plies == 0 => 0,
        _ => game
            .legal_moves()
            .iter()
            .map(|&step| -solve(&game.after(step), plies - 1))
            .max()
            .unwrap(),
    }
}

/// The positions of a game of fairly greedy moves.
fn positions(rules: Rules, rng: &mut Rng) -> Vec<Ataxx> {
    let start = Ataxx::parse(&rules, "x5o/7/2-1-2/3-3/2-1-2/7/o5x x 0 1").unwrap();
    let line = std::iter::successors(Some(start), |game| {
        let mut moves = Vec::new();
        game.list_candidates(&mut moves);
        Some(game.after(rng.pick(&moves[..moves.len().min(2)])?))
    });
    line.filter(|game| !game.legal_moves().is_empty()).collect()
}

#[test]
fn every_path_gives_the_bench_signature() {
    for path in Path::available() {
        assert_eq!(signature(path).0, SIGNATURE, "{}", path.name());
    }
}

#[test]
fn endings_are_solved_as_by_trying_every_move() {
    let mut rng = Rng::new(1);
    let mut solved = 0;
    for rules in [Rules::Porto, Rules::Uai].repeat(15) {
        for game in positions(rules, &mut rng).iter().filter(|game| game.board().empty().len() <= 3)
        {
            let found = search(game, 20_000);
            let truth = solve(game, 4);
            let is_near = is_proven(found.score) && WIN - found.score.abs() <= 4;
            if is_near || truth != 0 {
                assert!(
                    is_proven(found.score) && found.score.signum() == truth,
                    "{found:?} in {game}"
                );
                solved += 1;
            }
        }
    }
    assert!(solved > 50, "only {solved} positions were near their end");
}

#[test]
fn it_has_a_legal_move_however_few_the_nodes() {
    let mut rng = Rng::new(2);
    for game in positions(Rules::Porto, &mut rng) {
        search(&game, rng.below(4).pow(3) as u64);
    }
}

#[test]
fn the_half_move_rule_is_sought_when_behind_and_avoided_when_ahead() {
    for (side, halfmove) in [('x', 0), ('o', 100)] {
        let fen = format!("xxxxxxx/xxxxxxx/xxxxxxx/7/7/2oo3/6o {side} 99 80");
        let game = Ataxx::parse(&Rules::Uai, &fen).unwrap();
        assert_eq!(game.after(search(&game, 5000).step).board().halfmove(), halfmove);
    }
}

#[test]
fn under_porto_rules_it_repeats_a_position_to_win_on_pieces() {
    let mut game = Ataxx::parse(&Rules::Porto, "x5o/7/7/7/7/7/o4oo x 0 1").unwrap();
    for text in "a7c7 a1a3 c7a7 a3a1 a7c7 a1a3 c7a7".split(' ') {
        game.play(game.parse_move(text).unwrap());
    }
    let found = search(&game, 5000);
    assert_eq!((found.step.to_string().as_str(), found.score), ("a3a1", WIN - 1));
}

#[test]
fn a_wrong_option_is_refused_with_the_right_ones() {
    let refusal = |key, value| Champion::default().set_option(key, value).unwrap_err();
    assert!(refusal("depth", "3").contains("think, hash, aspiration"));
    assert!(refusal("hash", "0").contains("from 1 to 1024"));
    assert!(refusal("slack", "-1").contains("from 0 to 10000"));
    assert!(refusal("think", "soon").contains("is no time"));
}
