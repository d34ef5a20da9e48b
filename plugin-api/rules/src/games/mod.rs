//! The games, one folder each, and their registry. Each is a cargo feature of the same name.

#[cfg(feature = "ataxx")]
pub mod ataxx;
#[cfg(feature = "checkers")]
pub mod checkers;
#[cfg(feature = "chess")]
pub mod chess;
#[cfg(feature = "connect4")]
pub mod connect4;
#[cfg(feature = "hex")]
pub mod hex;
#[cfg(feature = "hoppers")]
pub mod hoppers;
#[cfg(feature = "kalah")]
pub mod kalah;
#[cfg(feature = "nim")]
pub mod nim;
#[cfg(feature = "othello")]
pub mod othello;
#[cfg(feature = "settlers")]
pub mod settlers;
#[cfg(feature = "tictactoe")]
pub mod tictactoe;
#[cfg(feature = "tsuro")]
pub mod tsuro;

mod grid;

/// Defines `each_game!` over those of the listed games whose features are on. It goes through the
/// list, and gathers them in the brackets. `$d` is a dollar sign, for the inner macro.
macro_rules! register {
    ($d:tt [$($kept:tt)*] $feature:literal => $module:ident::$name:ident, $($rest:tt)*) => {
        #[cfg(feature = $feature)]
        register!($d [$($kept)* $module::$name,] $($rest)*);
        #[cfg(not(feature = $feature))]
        register!($d [$($kept)*] $($rest)*);
    };
    ($d:tt [$($module:ident::$name:ident,)*]) => {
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
            ($d game:ident => $d body:expr) => {{
                $({
                    type $d game = $crate::games::$module::$name;
                    $d body;
                })*
            }};
        }
    };
}

register! { $ []
    "ataxx" => ataxx::Ataxx,
    "tictactoe" => tictactoe::TicTacToe,
    "nim" => nim::Nim,
    "hoppers" => hoppers::Hoppers,
    "tsuro" => tsuro::Tsuro,
    "settlers" => settlers::Settlers,
    "chess" => chess::Chess,
    "connect4" => connect4::Connect4,
    "othello" => othello::Othello,
    "hex" => hex::Hex,
    "checkers" => checkers::Checkers,
    "kalah" => kalah::Kalah,
}
