//! What a trial found.

use std::fmt;

use hotbout_rules::{
    Law, RulesFault,
    text::{escape, escape_lines},
};
use serde::Serialize;

use super::Breach;

/// The most moves that the text shows, half from each end.
const MOVES_SHOWN: usize = 200;

/// The answer of `hotbout check --game`. Its text is safe for a terminal.
#[derive(Clone, Debug, Serialize)]
pub struct TrialReport {
    game: String,
    laws: Vec<LawResult>,
    games: usize,
    plies: usize,
    /// The end of what the rules printed, if they kept every law.
    printed: String,
}

#[derive(Clone, Debug, Serialize)]
struct LawResult {
    name: String,
    /// None if the trial ended before it came to this law.
    held: Option<bool>,
    /// The moves that break it.
    moves: Vec<String>,
    cause: Option<String>,
}

impl TrialReport {
    pub(super) fn new(game: &str, tried: &[Law], breach: Option<Breach>) -> TrialReport {
        let result = |law: Law| {
            let breach = breach.as_ref().filter(|breach| breach.fault.law == law);
            LawResult {
                name: law.to_string(),
                held: if breach.is_some() {
                    Some(false)
                } else {
                    tried.contains(&law).then_some(true)
                },
                moves: breach.map(|breach| breach.moves.clone()).unwrap_or_default(),
                cause: breach.map(|breach| breach.fault.detail.clone()),
            }
        };
        let laws = Law::ALL.map(result).into();
        TrialReport { game: game.into(), laws, games: 0, plies: 0, printed: String::new() }
    }

    /// The report of a game that cannot even begin.
    pub(crate) fn of_false_start(game: &str, fault: RulesFault) -> TrialReport {
        TrialReport::new(game, &[], Some(Breach { fault, moves: Vec::new() }))
    }

    pub(super) fn note_play(&mut self, games: usize, plies: usize, printed: String) {
        self.games = games;
        self.plies = plies;
        self.printed = printed;
    }

    /// Whether every law has held.
    pub fn has_passed(&self) -> bool {
        self.laws.iter().all(|law| law.held == Some(true))
    }

    /// The lines that say which law is broken, how, and by which moves; empty if none is.
    pub fn explain(&self) -> String {
        let Some(law) = self.laws.iter().find(|law| law.held == Some(false)) else {
            return String::new();
        };
        let half = MOVES_SHOWN / 2;
        let moves = match law.moves.len().checked_sub(MOVES_SHOWN) {
            Some(more @ 1..) => {
                let [first, last] =
                    [&law.moves[..half], &law.moves[half + more..]].map(|it| it.join(" "));
                format!("{first} (and {more} more) {last}")
            }
            _ => law.moves.join(" "),
        };
        let parts = [
            ("law", &law.name),
            ("cause", &law.cause.clone().unwrap_or_default()),
            ("moves", &moves),
        ];
        let parts = parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| {
            format!("{label:>7}: {}", escape_lines(text).replace('\n', "\n         "))
        });
        parts.collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for TrialReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for law in &self.laws {
            let mark = match law.held {
                Some(true) => "ok",
                Some(false) => "BROKEN",
                None => "untried",
            };
            writeln!(f, "{mark:<8}{}", law.name)?;
        }
        let game = escape(&self.game);
        if !self.has_passed() {
            return write!(f, "\n{game} breaks a law\n{}", self.explain());
        }
        let lines: Vec<&str> = self.printed.trim_end().lines().collect();
        if !lines.is_empty() {
            let last = escape_lines(&lines[lines.len().saturating_sub(4)..].join("\n"));
            writeln!(f, "\nIts prints go to nobody. The last were:\n{last}")?;
        }
        write!(
            f,
            "\n{game} keeps the laws, in {} random games of {} plies in all",
            self.games, self.plies
        )
    }
}
