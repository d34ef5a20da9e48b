//! What every game's rules must keep to.

use std::fmt;

/// A law of all games. A game is held to each by random play before any agent meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law {
    /// The rules load, and no call to them crashes or hangs.
    Runs,
    /// Nothing but the moves decides the position.
    Repeatable,
    /// Whoever is to move is a seat or chance, and has a move.
    HasMove,
    /// No game goes on for longer than the rules say.
    Ends,
    /// A finished game has a number for each seat.
    Scores,
    /// A move in a copy leaves the original as it was.
    Independent,
    /// A state that is dealt for a view gives that view and the same moves.
    Samples,
}

impl Law {
    /// Every law.
    pub const ALL: [Law; 7] = [
        Law::Runs,
        Law::Repeatable,
        Law::HasMove,
        Law::Ends,
        Law::Scores,
        Law::Independent,
        Law::Samples,
    ];

    /// The fault of breaking this law.
    pub fn broken(self, detail: impl Into<String>) -> RulesFault {
        RulesFault { law: self, detail: detail.into(), position: None }
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Law::Runs => "the rules run",
            Law::Repeatable => "the same moves give the same position",
            Law::HasMove => "a seat to move has a move",
            Law::Ends => "games end",
            Law::Scores => "scores fit the seats",
            Law::Independent => "a copy is independent of its original",
            Law::Samples => "a sample fits its view",
        })
    }
}

/// A failure of a game's own rules. It is no agent's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesFault {
    /// The law that they broke.
    pub law: Law,
    /// What happened, with the rules' own traceback. Escape it for display.
    pub detail: String,
    /// The position in which it happened, in the game's notation, if there was one.
    pub position: Option<String>,
}

impl RulesFault {
    /// The whole message, safe for a terminal.
    pub fn for_terminal(&self) -> String {
        format!("the rules failed: {}", crate::text::escape_lines(&self.to_string()))
    }
}

impl fmt::Display for RulesFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)?;
        self.position.iter().try_for_each(|position| write!(f, "\nin the position: {position}"))
    }
}

impl std::error::Error for RulesFault {}
