//! The macros that turn agents, or a game, into a plugin.

/// Makes this library a plugin. Use it once, in a crate of the type `cdylib`.
///
/// | Form | Meaning |
/// |---|---|
/// | `export_agent!(Mine: Ataxx)` | one game |
/// | `export_agent!(Mine: Ataxx, TicTacToe)` | one agent for several games |
/// | `export_agent!(One: Ataxx; Other: TicTacToe)` | an agent for each game |
/// | `export_agent!(Mine: *)` | a generic agent, for every game |
///
/// ```
/// # use hotbout_api::{Agent, Game, Turn, games::{ataxx::Ataxx, nim::Nim}};
/// # #[derive(Default)]
/// # struct Mine;
/// # impl<G: Game> Agent<G> for Mine {
/// #     fn choose(&mut self, turn: &mut Turn<G>) -> G::Move { turn.mcts() }
/// # }
/// hotbout_api::export_agent!(Mine: Ataxx, Nim);
/// ```
#[macro_export]
macro_rules! export_agent {
    ($($agents:tt)+) => {
        $crate::abi::export_table!($crate::agent_table!($($agents)+));
    };
}

/// Makes this library a game, to be dropped in an arena's `games/`. Use it once, in a crate of the
/// type `cdylib`. The library carries `random`, `greedy`, `level1`, `alphabeta` and `mcts` too.
///
/// ```
/// # use hotbout_api::games::nim::Nim as Mine;
/// hotbout_api::export_game!(Mine);
/// ```
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        $crate::abi::export_table!($crate::offer_table!($crate::session::Offer::game::<$game>()));
    };
}

/// The table that [`export_agent!`] would export, as a value: for agents linked into a host.
///
/// ```
/// # use hotbout_api::{Agent, Game, Turn, games::{ataxx::Ataxx, nim::Nim}};
/// # #[derive(Default)]
/// # struct Mine;
/// # impl<G: Game> Agent<G> for Mine {
/// #     fn choose(&mut self, turn: &mut Turn<G>) -> G::Move { turn.mcts() }
/// # }
/// let table = hotbout_api::agent_table!(Mine: Ataxx, Nim);
/// ```
#[macro_export]
macro_rules! agent_table {
    ($agent:ty: *) => {
        $crate::offer_table!({
            let mut offers = ::std::vec::Vec::new();
            $crate::each_game!(G => offers.push($crate::session::Offer::agent::<$agent, G>()));
            offers
        })
    };
    ($($agent:ty: $($game:ty),+);+ $(;)?) => {
        $crate::offer_table!(::std::vec![$($($crate::session::Offer::agent::<$agent, $game>()),+),+])
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! offer_table {
    ($offers:expr) => {{
        struct ThisPlugin;
        impl $crate::session::Offers for ThisPlugin {
            fn offers() -> ::std::vec::Vec<$crate::session::Offer> {
                $offers
            }
        }
        $crate::session::table::<ThisPlugin>()
    }};
}
