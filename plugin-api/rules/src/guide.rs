//! What a game says about itself.

use serde::{Deserialize, Serialize};

/// A game explained to people. Each text is one paragraph, to be wrapped where it is shown.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Guide {
    /// The game in one line.
    pub summary: &'static str,
    /// The rules.
    pub rules: &'static [&'static str],
    /// Each option's key and meaning, in the order that the game reads them.
    pub options: &'static [(&'static str, &'static str)],
    /// How a position is written.
    pub position: &'static str,
    /// How a move is written.
    pub moves: &'static str,
}

/// A [`Guide`] that owns its words, as that of a game which is loaded at run time must.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manual {
    /// The game in one line.
    pub summary: String,
    /// The rules, a paragraph at a time.
    pub rules: Vec<String>,
    /// Each option's key and meaning.
    pub options: Vec<(String, String)>,
    /// How a position is written.
    pub position: String,
    /// How a move is written.
    pub moves: String,
}

impl From<Guide> for Manual {
    fn from(guide: Guide) -> Manual {
        let options = guide.options.iter().map(|&(key, meaning)| (key.into(), meaning.into()));
        Manual {
            summary: guide.summary.into(),
            rules: guide.rules.iter().map(|&paragraph| paragraph.into()).collect(),
            options: options.collect(),
            position: guide.position.into(),
            moves: guide.moves.into(),
        }
    }
}

/// The properties by which textbooks sort games. The conformance suite checks each claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Properties {
    /// There are two seats, and they take turns. A pass is a turn.
    pub two_players_alternating: bool,
    /// A state can be written down exactly.
    pub discrete_states: bool,
    /// Each seat sees the whole state.
    pub complete_information: bool,
    /// Each state has a finite list of moves.
    pub finite_moves: bool,
    /// Chance never moves.
    pub determinism: bool,
    /// No run of moves, however unlikely, goes on for ever.
    pub guaranteed_end: bool,
    /// The seats' results add up to zero, a win being 1, a draw 0 and a loss -1.
    pub zero_sum: bool,
}

impl Properties {
    /// All seven, as in chess.
    pub const ALL: Properties = Properties {
        two_players_alternating: true,
        discrete_states: true,
        complete_information: true,
        finite_moves: true,
        determinism: true,
        guaranteed_end: true,
        zero_sum: true,
    };

    /// Each property's name, and whether the game has it.
    pub fn list(&self) -> [(&'static str, bool); 7] {
        [
            ("two players alternating", self.two_players_alternating),
            ("discrete states", self.discrete_states),
            ("complete information", self.complete_information),
            ("finite moves", self.finite_moves),
            ("determinism", self.determinism),
            ("guaranteed end", self.guaranteed_end),
            ("zero sum", self.zero_sum),
        ]
    }
}
