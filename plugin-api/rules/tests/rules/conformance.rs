//! Laws checked on every state of seeded random games, for each example of each game.

use std::collections::HashSet;

use hotbout_rules::{
    Game, GameSpec, MoveCode, Rng, Seat, Status, count_sequences, decode_view, each_game,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{config, outcome};

law! {
    fn exactly_the_listed_moves_are_legal<G>(_, game) {
        let moves = game.legal_moves();
        let codes: HashSet<_> = moves.iter().map(|&step| G::encode_move(step)).collect();
        assert_eq!(codes.len(), moves.len(), "a move is listed twice in {game}");
        assert_eq!(moves.is_empty(), outcome(game).is_some());
        assert!(moves.iter().all(|&step| game.is_legal(step)));
        for code in (0..2500).chain([65_535, 65_536, u32::MAX]).map(MoveCode) {
            let legal = G::decode_move(code).is_some_and(|step| game.is_legal(step));
            assert_eq!(legal, codes.contains(&code), "{code:?} in {game}");
        }
    }
}

law! {
    fn candidates_are_legal_and_never_run_out<G>(_, game) {
        let mut candidates = Vec::new();
        game.list_candidates(&mut candidates);
        assert_eq!(candidates.is_empty(), outcome(game).is_some());
        assert!(candidates.iter().all(|&step| game.is_legal(step)));
    }
}

law! {
    fn moves_survive_their_notation_and_their_code<G>(_, game) {
        for step in game.legal_moves() {
            let text = step.to_string();
            assert!(!text.is_empty() && !text.contains(char::is_whitespace));
            assert_eq!(game.parse_move(&text), Ok(step));
            assert_eq!(G::decode_move(G::encode_move(step)), Some(step));
        }
    }
}

law! {
    fn positions_survive_their_notation<G>(options, game) {
        let read = G::parse(&config::<G>(options), &game.to_string()).unwrap();
        assert_eq!(read.to_string(), game.to_string());
        // An ending may rest on history, which a position's notation leaves out.
        if outcome(game).is_none() {
            assert_eq!((read.status(), read.legal_moves()), (game.status(), game.legal_moves()));
        }
    }
}

law! {
    fn playing_in_place_equals_playing_on_a_copy<G>(_, game) {
        for step in game.legal_moves().into_iter().step_by(7).take(8) {
            let (mut played, copy) = (game.clone(), game.after(step));
            played.play(step);
            assert_eq!((played.to_string(), played.status()), (copy.to_string(), copy.status()));
        }
    }
}

law! {
    fn a_sample_of_a_sent_view_gives_that_view_and_its_moves<G>(options, game) {
        let sent = GameSpec::of::<G>(options).unwrap().position(&game.to_string()).unwrap();
        for seat in Seat::all(game.seats()) {
            let mut bytes = Vec::new();
            sent.encode_view(seat, &mut bytes);
            let sample = G::sample(&decode_view::<G>(&bytes).unwrap(), &mut Rng::new(7));
            assert_eq!(sample.view(seat).to_string(), game.view(seat).to_string());
            if game.status() == Status::ToMove(seat) {
                assert_eq!(sample.legal_moves(), game.legal_moves());
            }
        }
    }
}

law! {
    fn a_seat_that_forfeits_never_moves_again_and_loses<G>(_, game) {
        let Status::ToMove(seat) = game.status() else { return };
        let (mut game, mut rng) = (game.clone(), Rng::new(1));
        game.forfeit(seat);
        while outcome(&game).is_none() {
            assert_ne!(game.status(), Status::ToMove(seat));
            game.play(rng.pick(&game.legal_moves()).unwrap());
        }
        assert_eq!(outcome(&game).unwrap().result(seat), -1);
    }
}

law! {
    fn an_outcome_covers_every_seat_and_has_a_first_place<G>(_, game) {
        if let Some(outcome) = outcome(game) {
            assert_eq!(outcome.scores().len(), game.seats());
            assert!(outcome.places().contains(&0));
        }
    }
}

law! {
    fn fast_perft_equals_playing_every_move<G>(_, game) {
        let depth = if game.legal_moves().len() > 150 { 1 } else { 2 };
        // As published counts do, those of chess go on past a draw by rule.
        let is_draw = |game: &G| outcome(game).is_some_and(|end| end.result(Seat(0)) == 0);
        let nears_draw = || game.legal_moves().into_iter().any(|step| is_draw(&game.after(step)));
        if G::NAME == "chess" && (is_draw(game) || nears_draw()) {
            return;
        }
        assert_eq!(game.perft(depth), count_sequences(game, depth), "{game}");
    }
}

law! {
    fn every_state_can_be_drawn<G>(_, game) {
        assert!(!game.draw(None).to_text().trim().is_empty());
    }
}

fn reads_or_refuses<G: Game>(noise: &str, place: usize) {
    for options in G::EXAMPLES {
        let config = config::<G>(options);
        let start = G::start(&config, &mut Rng::new(0));
        let mut text: Vec<char> = start.to_string().chars().collect();
        let place = place % text.len();
        text.splice(place..=place, noise.chars());
        if let Ok(game) = G::parse(&config, &String::from_iter(text)) {
            assert_eq!(game.legal_moves().is_empty(), outcome(&game).is_some());
        }
        if let Ok(step) = start.parse_move(noise) {
            assert_eq!(start.is_legal(step), start.legal_moves().contains(&step));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damaged_notation_is_read_or_refused(noise in "[a-hkmnpqrswxoBKNPQRWXO0-9/ _é.,:?-]{0,5}", place: usize) {
        each_game!(G => reads_or_refuses::<G>(&noise, place));
    }
}
