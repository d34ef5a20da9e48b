//! The way to state a law of all games.

use hotbout_rules::Game;

use crate::random_game;

pub fn for_states<G: Game>(law: fn(&str, &G)) {
    for options in G::EXAMPLES {
        for seed in 0..4 {
            random_game::<G>(options, seed).iter().for_each(|game| law(options, game));
        }
    }
}

/// Declares a test that holds every state of every game to a law.
macro_rules! law {
    (fn $name:ident<$G:ident>($options:pat, $game:ident) $body:block) => {
        #[test]
        fn $name() {
            fn law<$G: Game>($options: &str, $game: &$G) $body
            hotbout_rules::each_game!(Each => crate::law::for_states::<Each>(law));
        }
    };
}
