//! The games, one folder each, and their registry.

pub mod ataxx;
pub mod hoppers;
pub mod nim;
pub mod settlers;
pub mod tictactoe;
pub mod tsuro;

/// Runs a statement once for each game, with the given name standing for the game's type.
///
/// ```
/// use hotbout_rules::{Game, each_game};
///
/// let mut names = Vec::new();
/// each_game!(G => names.push(G::NAME));
/// assert!(names.contains(&"ataxx"));
/// ```
#[macro_export]
macro_rules! each_game {
    ($game:ident => $body:expr) => {
        $crate::each_game!($game => $body;
            ataxx::Ataxx,
            tictactoe::TicTacToe,
            nim::Nim,
            hoppers::Hoppers,
            tsuro::Tsuro,
            settlers::Settlers,
        )
    };
    ($game:ident => $body:expr; $($module:ident::$name:ident,)+) => {{
        $({
            type $game = $crate::games::$module::$name;
            $body;
        })+
    }};
}
