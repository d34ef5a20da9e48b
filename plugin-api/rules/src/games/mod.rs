//! The games, one folder each, and their registry.

pub mod ataxx;
pub mod tictactoe;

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
    ($game:ident => $body:expr) => {{
        {
            type $game = $crate::games::ataxx::Ataxx;
            $body;
        }
        {
            type $game = $crate::games::tictactoe::TicTacToe;
            $body;
        }
    }};
}
