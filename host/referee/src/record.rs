//! A finished game.

use hotbout_rules::{
    GameSpec, Limit, Outcome, Position, Seat, format_duration,
    text::{escape_lines, shell_word},
};
use serde::{Deserialize, Serialize};

use crate::{Fault, FaultKind, Order, ReportedMove};

/// The ending of a game that someone decided before the rules did.
pub const ADJUDICATED: &str = "adjudicated";

/// All that is known of one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// What was asked for.
    pub order: Order,
    /// The first position, in the game's notation.
    pub start: String,
    /// The moves of seats and of chance, parted by spaces.
    pub moves: String,
    /// For each move, the CPU time in microseconds.
    pub times: Vec<u64>,
    /// The moves that came with a report, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reports: Vec<ReportedMove>,
    /// For each seat, its score.
    pub scores: Vec<i32>,
    /// For each seat, how many seats finished ahead of it.
    pub places: Vec<u8>,
    /// The rule that ended the game, or `forfeit`.
    pub ending: String,
    /// The forfeits, in order.
    pub forfeits: Vec<Forfeit>,
    /// For each seat, the end of what it printed.
    pub logs: Vec<String>,
    /// The machine that played the game, if it was not the one that asked.
    pub machine: Option<String>,
}

/// A seat's exit from a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// The seat.
    pub seat: Seat,
    /// How many moves had been played.
    pub ply: usize,
    /// What the agent did.
    #[serde(flatten)]
    pub fault: Fault,
    /// The position at the time.
    pub position: String,
    /// The end of what the agent had printed.
    pub log: String,
}

impl Record {
    /// A game with no moves or result yet.
    pub fn blank(order: Order, start: String) -> Record {
        Record {
            logs: vec![String::new(); order.seats.len()],
            order,
            start,
            moves: String::new(),
            times: Vec::new(),
            reports: Vec::new(),
            scores: Vec::new(),
            places: Vec::new(),
            ending: String::new(),
            forfeits: Vec::new(),
            machine: None,
        }
    }

    /// Writes in the result that the rules give in the last position.
    pub(crate) fn close(&mut self, last: &dyn Position, outcome: &Outcome) {
        self.write_result(
            last.ending().unwrap_or_default(),
            outcome.scores().into(),
            outcome.places(),
        );
    }

    /// Writes in the result of a game that the rules have not ended.
    pub(crate) fn close_early(&mut self, last: &dyn Position, places: &[u8]) {
        let by_place = || places.iter().map(|&place| i32::from(place == 0)).collect();
        self.write_result(
            ADJUDICATED.into(),
            last.running_scores().unwrap_or_else(by_place),
            places,
        );
    }

    fn write_result(&mut self, ending: String, scores: Vec<i32>, places: &[u8]) {
        let is_forfeit = self.forfeits.last().is_some_and(|last| last.ply == self.times.len());
        self.ending = if is_forfeit && ending != ADJUDICATED { "forfeit".into() } else { ending };
        self.scores = scores;
        self.places = places.into();
    }

    /// The moves, one by one.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.moves.split_ascii_whitespace()
    }
}

/// The flag that gives a limit, such as `--nodes 1000`.
pub fn limit_flag(limit: Limit) -> String {
    match limit {
        Limit::Clock { .. } => format!("--clock {limit}"),
        Limit::MoveTime(time) => format!("--move-time {}", format_duration(time)),
        Limit::Nodes(nodes) => format!("--nodes {nodes}"),
        Limit::Depth(plies) => format!("--depth {plies}"),
    }
}

impl Forfeit {
    /// Takes the seat out of a game.
    pub fn apply(&self, position: &mut dyn Position) {
        match self.fault.kind {
            FaultKind::Timeout => position.run_out_of_time(self.seat),
            _ => position.forfeit(self.seat),
        }
    }

    /// A command that asks `agent` for the same move again.
    pub fn retry_command(&self, agent: &str, game: &GameSpec, limit: Limit) -> String {
        let is_usual = limit == game.default_limit();
        let limit = if is_usual { String::new() } else { format!(" {}", limit_flag(limit)) };
        let [agent, game, position] = [agent, game.typed_as(), &self.position].map(shell_word);
        format!("hotbout move --agent {agent} --game {game} --position {position}{limit}")
    }

    /// The lines that tell a student what happened in `occasion`, such as "game 7", and what to
    /// try. They are safe for a terminal.
    pub fn explain(&self, occasion: &str, retry: &str) -> String {
        let kind = self.fault.kind;
        let number = self.ply + 1;
        let cause = format!("{}\n({kind} on move {number} of {occasion})", self.fault.detail);
        let lines: Vec<&str> = self.log.trim_end().lines().collect();
        let log = lines[lines.len().saturating_sub(8)..].join("\n");
        let parts = [("cause", cause.as_str()), ("log", &log), ("retry", retry)];
        let parts = parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| {
            format!("{label:>7}: {}", escape_lines(text).replace('\n', "\n         "))
        });
        parts.collect::<Vec<_>>().join("\n")
    }
}
