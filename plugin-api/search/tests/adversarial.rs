//! Every search against plain minimax, on positions of every game.

use std::hash::{DefaultHasher, Hash, Hasher};

use hotbout_rules::{
    Game, GameSpec, Options, Rng, Seat, Status, each_game,
    games::{nim::Nim, settlers::Settlers, tictactoe::TicTacToe, tsuro::Tsuro},
};
use hotbout_search::{Algorithm, Budget, Search, WIN, mcts};
use proptest::{prelude::*, test_runner::RngSeed};

/// A position some way into a random game, and the seat that is to move in it.
fn position<G: Game>(options: &str, seed: u64) -> (G, Seat) {
    let config = G::configure(&mut Options::parse(options).unwrap()).unwrap();
    let mut rng = Rng::new(seed);
    let mut seen = Vec::new();
    let mut game = G::start(&config, &mut rng);
    while let Some(step) = rng.pick(&game.legal_moves()) {
        if let Status::ToMove(seat) = game.status() {
            seen.push((game.clone(), seat));
        }
        game.play(step);
    }
    seen.swap_remove(rng.below(seen.len()))
}

fn given<G: Game>(spec: &str, text: &str) -> G {
    spec.parse::<GameSpec>().unwrap().typed(text).unwrap()
}

/// An evaluation with no pattern and few values, so that ties and bad move orders are common.
fn noise<G: Game>(game: &G, seat: Seat) -> i32 {
    let mut hasher = DefaultHasher::new();
    game.to_string().hash(&mut hasher);
    ((hasher.finish() % 9) as i32 - 4) * if seat == Seat(0) { 1 } else { -1 }
}

fn search<G>(me: Seat, evaluate: fn(&G, Seat) -> i32) -> Search<fn(&G, Seat) -> i32> {
    Search::new(me, evaluate, Budget::unlimited())
}

fn agrees_with_minimax<G: Game>(seed: u64, guess: i32) {
    let (game, me) = position::<G>(Rng::new(seed).pick(G::EXAMPLES).unwrap(), seed);
    let affordable =
        |&depth: &u32| Search::new(me, G::lead, Budget::nodes(1500)).minimax(&game, depth).is_ok();
    let depth = (0..12).take_while(affordable).last().unwrap();
    for evaluate in [noise, G::lead] {
        let mut plain = search(me, evaluate);
        let mut pruning = search(me, evaluate);
        let value = plain.minimax(&game, depth);
        assert_eq!(pruning.alphabeta(&game, depth), value, "{game}");
        assert!(pruning.visited() <= plain.visited());
        assert_eq!(pruning.paranoid(&game, depth), value, "{game}");
        assert_eq!(pruning.negascout(&game, depth), value, "{game}");
        assert_eq!(pruning.mtdf(&game, depth, guess), value, "{game}");
        if game.seats() == 2 {
            assert_eq!(plain.maxn(&game, depth).map(|all| all[me.index()]), value, "{game}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_pruning_search_gives_the_minimax_value(seed: u64, guess in -20..20) {
        each_game!(G => agrees_with_minimax::<G>(seed, guess));
    }

    #[test]
    fn deepening_to_the_end_picks_a_best_move(seed: u64) {
        use Algorithm::*;
        let (game, me) = position::<TicTacToe>("", seed);
        let result = |game: &TicTacToe| search(me, noise).alphabeta(game, 9).unwrap().signum();
        for algorithm in [Minimax, AlphaBeta, Negascout, Mtdf, MaxN, Paranoid] {
            let step = search(me, TicTacToe::lead).deepen(&game, algorithm);
            prop_assert_eq!(result(&game.after(step)), result(&game), "{:?}", algorithm);
        }
    }

    #[test]
    fn a_seat_gets_no_less_than_the_paranoid_fear(seed: u64) {
        let (game, me) = position::<Tsuro>("seats=3,size=3", seed);
        let mut search = search(me, Tsuro::lead);
        let feared = search.paranoid(&game, 2).unwrap();
        prop_assert!(search.maxn(&game, 2).unwrap()[me.index()] >= feared);
    }

    #[test]
    fn any_budget_gives_a_legal_move_and_is_kept(seed: u64, nodes in 0..300u64) {
        each_game!(G => {
            let (game, me) = position::<G>("", seed);
            let mut search = Search::new(me, G::lead, Budget::nodes(nodes));
            prop_assert!(game.is_legal(search.deepen(&game, Algorithm::Negascout)));
            prop_assert!(search.visited() <= nodes);
            let step = mcts::<G>(&game.view(me), &mut Rng::new(seed), Budget::nodes(nodes));
            prop_assert!(game.is_legal(step));
        });
    }
}

#[test]
fn expectimax_counts_on_a_random_rival_to_slip() {
    // From 4 the mover takes one, and a random rival leaves a winning pile two times in three.
    let game = given::<Nim>("nim", "4");
    let mut search = search(Seat(0), Nim::lead);
    assert!(search.minimax(&game, 4).unwrap() <= -WIN);
    assert!((search.expectimax(&game, 4).unwrap() - WIN / 3).abs() < 4);
    assert_eq!(search.deepen(&game, Algorithm::Expectimax).0, 1);
}

#[test]
fn dice_are_averaged_by_their_odds() {
    use hotbout_rules::games::settlers::Resource::Wood;
    let text =
        format!("{} 0011{} 0w0s/0w0s 1 -", ["w6", "s9"].repeat(10)[..19].join(","), ".".repeat(50));
    let game = given::<Settlers>("settlers", &text);
    let wood = |game: &Settlers, seat| 36 * game.stock(seat, Wood) as i32;
    assert_eq!(search(Seat(0), wood).minimax(&game, 1), Ok(5));
}

#[test]
fn mcts_finds_the_one_winning_move() {
    for (pile, take) in [("5", 1), ("6", 2), ("11", 3)] {
        let game = given::<Nim>("nim", pile);
        assert_eq!(mcts::<Nim>(&game, &mut Rng::new(1), Budget::nodes(50_000)).0, take);
    }
}
