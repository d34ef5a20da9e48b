//! Where UCI, UAI and UGI differ: their names, their positions, and the words for the clocks.

use std::{fmt::Write, time::Duration};

use hotbout_referee::{History, View};
use hotbout_rules::{GameSpec, Limit, Rng, games::chess::START_FEN};

use crate::protocols::adapter::Question;

/// The option by which a UCI engine is told that the game is Chess960.
pub const CHESS960: &str = "UCI_Chess960";

/// One of the universal interfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    Uai,
    Ugi,
}

/// How the `position` command is written in one game.
pub enum PositionForm {
    /// The position as it stands.
    Alone,
    /// The same with a half-move count of 0. An Ataxx engine would call the game drawn at 100.
    Uncounted,
    /// The first position and the moves since, so that the engine sees repetitions.
    WithMoves {
        /// The position that `startpos` stands for, if the game has only one.
        usual_start: Option<String>,
    },
}

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Dialect::Uci => "uci",
            Dialect::Uai => "uai",
            Dialect::Ugi => "ugi",
        }
    }

    pub(super) fn position_form(self, game: &GameSpec) -> PositionForm {
        match self {
            Dialect::Uai if game.as_str().contains("rules=uai") => PositionForm::Alone,
            Dialect::Uai => PositionForm::Uncounted,
            Dialect::Uci => PositionForm::WithMoves { usual_start: Some(START_FEN.into()) },
            Dialect::Ugi => PositionForm::WithMoves { usual_start: only_start(game) },
        }
    }

    /// What stands before `time` and `inc` for a seat.
    fn side(self, seat: usize) -> &'static str {
        match self {
            Dialect::Uci => ["w", "b"][seat],
            // x is Black.
            Dialect::Uai => ["b", "w"][seat],
            Dialect::Ugi => ["p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8"][seat],
        }
    }

    /// Appends the `go` line.
    pub(super) fn write_go(self, question: &Question, out: &mut String) {
        out.push_str("go");
        match question.allowance.limit {
            Limit::Clock { base, increment } => self.write_clocks(question, (base, increment), out),
            Limit::MoveTime(time) => write_field("", "movetime", millis(time).max(1), out),
            Limit::Nodes(nodes) => write_field("", "nodes", nodes, out),
            Limit::Depth(plies) => write_field("", "depth", plies.into(), out),
        }
        out.push('\n');
    }

    /// The clocks of the mover and of the next seat, in the order of the seats.
    fn write_clocks(self, question: &Question, own: (Duration, Duration), out: &mut String) {
        // An engine needs two clocks, even against a rival that has none.
        let rival = match question.allowance.rival {
            Limit::Clock { base, increment } => (base, increment),
            _ => own,
        };
        let seats = question.game.seats();
        let seat = question.view.seat().index();
        let next = (seat + 1) % seats;
        let both =
            if seat <= next { [(seat, own), (next, rival)] } else { [(next, rival), (seat, own)] };
        let clocks = &both[..seats.min(2)];
        for &(seat, (time, _)) in clocks {
            write_field(self.side(seat), "time", millis(time).max(1), out);
        }
        for &(seat, (_, increment)) in clocks {
            write_field(self.side(seat), "inc", millis(increment), out);
        }
    }
}

fn millis(time: Duration) -> u64 {
    time.as_secs() * 1000 + u64::from(time.subsec_millis())
}

fn write_field(side: &str, key: &str, value: u64, out: &mut String) {
    out.extend([" ", side, key, " "]);
    let _ = write!(out, "{value}");
}

/// The game's first position, unless that is dealt.
fn only_start(game: &GameSpec) -> Option<String> {
    let start = |seed| game.start(&mut Rng::new(seed)).to_string();
    let first = start(0);
    (1..4).all(|seed| start(seed) == first).then_some(first)
}

impl PositionForm {
    /// Appends the `position` line.
    pub(super) fn write(&self, view: &View, out: &mut String) {
        match (self, view.history()) {
            (PositionForm::WithMoves { usual_start }, Some(history)) => {
                write_history(history, usual_start.as_deref(), out);
            }
            (PositionForm::WithMoves { .. }, None) => {
                // A dropped game's view can have several lines.
                out.extend(["position fen ", &view.text().replace('\n', "\\n")]);
            }
            (PositionForm::Alone, _) => out.extend(["position fen ", &view.text()]),
            (PositionForm::Uncounted, _) => {
                out.extend(["position fen ", &view.text()]);
                let end = out.rfind(' ').expect("a FEN has four fields");
                let start = out[..end].rfind(' ').expect("a FEN has four fields");
                out.replace_range(start..end, " 0");
            }
        }
        out.push('\n');
    }
}

fn write_history(history: History, usual_start: Option<&str>, out: &mut String) {
    // The opening of a dropped game is itself a position and some moves.
    let is_usual = Some(history.start) == usual_start;
    let parts = if is_usual { None } else { history.start.split_once(" moves ") };
    let (origin, opening) = parts.unwrap_or((history.start, ""));
    if Some(origin) == usual_start {
        out.push_str("position startpos");
    } else {
        out.extend(["position fen ", origin]);
    }
    let mut before = " moves ";
    for moves in [opening, history.moves].into_iter().filter(|moves| !moves.is_empty()) {
        out.extend([before, moves]);
        before = " ";
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moves_of_an_opening_come_before_those_of_the_game() {
        for (start, moves, line) in [
            ("21 0", "", "position startpos"),
            ("21 0", "1 3", "position startpos moves 1 3"),
            ("21 0 moves 2", "1 3", "position startpos moves 2 1 3"),
            ("9 1 moves 2", "", "position fen 9 1 moves 2"),
        ] {
            let mut out = String::new();
            write_history(History { start, moves }, Some("21 0"), &mut out);
            assert_eq!(out, line);
        }
    }
}
