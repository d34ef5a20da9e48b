//! `gomocup`: five-in-a-row engines. A cell is `X,Y`: its column and row, from 0.
//!
//! Lines are sent with LF, though the protocol's text says CRLF. Windows hides the CR from an engine,
//! so many that were written there, or for a manager on Linux, fail when they see one.

use std::{fmt::Write, time::Duration};

use hotbout_referee::{FaultKind, HostError, PlayerError, Seating};
use hotbout_rules::{
    Game, GameSpec, Limit, MoveCode, Rng, Seat,
    games::tictactoe::TicTacToe,
    text::{Cause, quote},
};
use hotbout_sandbox::{Heard, Process};

use super::adapter::{Adapter, AgentOptions, Question};

/// Engines size their tables by this. It is Gomocup's own limit, and well within ours.
const MAX_MEMORY: u64 = 350_000_000;

pub struct Gomocup {
    /// The `INFO` lines that the agent's options give.
    options: String,
    /// The board after the engine's last move; none if it has not been shown one.
    known: Option<TicTacToe>,
}

fn empty_board(game: &GameSpec) -> Result<TicTacToe, Cause> {
    game.typed(&game.start(&mut Rng::new(0)).to_string())
        .map_err(|error| error.0)
        .map_err(Cause::from)
}

pub fn suits(game: &GameSpec) -> Result<(), Cause> {
    match empty_board(game)?.line() {
        5 => Ok(()),
        _ => {
            Err("the gomocup protocol is for five in a row alone, such as tictactoe:k=15,line=5"
                .into())
        }
    }
}

impl Gomocup {
    pub fn open(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        let options = options.iter().map(|(key, value)| format!("INFO {key} {value}\n"));
        Ok(Box::new(Gomocup { options: options.collect(), known: None }))
    }

    /// The shortest command that brings the engine to this board, and asks for its move.
    fn prompt(&self, board: &TicTacToe, me: Seat) -> String {
        let cells =
            (0..board.size()).flat_map(|row| (0..board.size()).map(move |column| (row, column)));
        let stones = |seat| {
            cells
                .clone()
                .filter(|&(row, column)| board.mark(row, column) == Some(seat))
                .collect::<Vec<_>>()
        };
        let mut ours = stones(me);
        let mut theirs = stones(me.other());
        let is_new = |&&(row, column): &&(usize, usize)| {
            self.known.as_ref().is_none_or(|known| known.mark(row, column).is_none())
        };
        match (
            ours.iter().filter(is_new).count(),
            &theirs.iter().filter(is_new).collect::<Vec<_>>()[..],
        ) {
            (0, []) if self.known.is_none() => return "BEGIN\n".into(),
            (0, [(row, column)]) => return format!("TURN {column},{row}\n"),
            _ => {}
        }
        // Engines replay the stones in the order given, so they alternate and end with the rival's.
        let mut lines = Vec::new();
        while !(ours.is_empty() && theirs.is_empty()) {
            for (stones, owner) in [(&mut theirs, 2), (&mut ours, 1)] {
                lines.extend(stones.pop().map(|(row, column)| format!("{column},{row},{owner}\n")));
            }
        }
        format!("BOARD\n{}DONE\n", lines.into_iter().rev().collect::<String>())
    }
}

fn limits(limit: Limit) -> String {
    let (turn, left) = match limit {
        Limit::Clock { base, increment } => ((base / 8 + increment).min(base / 2), Some(base)),
        Limit::MoveTime(time) => (time, None),
        Limit::Nodes(_) | Limit::Depth(_) => (Duration::from_secs(4), None),
    };
    let left = left.map_or(i32::MAX as u128, |left| left.as_millis());
    let mut lines = format!("INFO timeout_turn {}\nINFO time_left {left}\n", turn.as_millis());
    if let Limit::Nodes(nodes) = limit {
        let _ = writeln!(lines, "INFO max_node {nodes}");
    }
    lines
}

/// A line's first word in upper case, and the rest.
fn split_keyword(line: &str) -> (String, &str) {
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    (word.to_uppercase(), rest.trim())
}

/// What to make of a line that is not the reply.
fn aside<T>(keyword: &str) -> Heard<T> {
    if ["MESSAGE", "DEBUG", "INFO"].contains(&keyword) { Heard::Remark } else { Heard::Stray }
}

/// A cell that an engine names.
struct Reply {
    column: i64,
    row: i64,
    /// Whether it waits for `PLAY` before it takes the move as made.
    is_suggestion: bool,
    line: String,
}

fn hear_move(line: &str) -> Heard<Reply> {
    let (keyword, rest) = split_keyword(line);
    let is_suggestion = keyword == "SUGGEST";
    let numbers = rest.split_once(',').filter(|_| is_suggestion || keyword.is_empty());
    match numbers.map(|(column, row)| (column.trim().parse(), row.trim().parse())) {
        Some((Ok(column), Ok(row))) => {
            Heard::Answer(Reply { column, row, is_suggestion, line: line.into() })
        }
        _ => aside(&keyword),
    }
}

impl Adapter for Gomocup {
    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), PlayerError> {
        self.known = None;
        let board = empty_board(&seating.game);
        let size = board.map_err(|cause| HostError::Order(cause.into()))?.size();
        process.send(format!("START {size}\n").as_bytes())?;
        process.listen(|line| match split_keyword(line).0.as_str() {
            "OK" => Ok(Heard::Answer(())),
            "ERROR" => Err(FaultKind::Protocol
                .because(format!("it refused a {size}×{size} board: {}", quote(line)))),
            keyword => Ok(aside(keyword)),
        })?;
        let whole =
            if let Limit::Clock { base, .. } = seating.terms.limit { base.as_millis() } else { 0 };
        // Rule 0 lets five or more win.
        let facts =
            format!("INFO rule 0\nINFO max_memory {MAX_MEMORY}\nINFO timeout_match {whole}\n");
        process.send((facts + &self.options).as_bytes())?;
        // `INFO` has no reply, and can make an engine allocate its tables.
        process.await_quiet()
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        let board: TicTacToe = question.position()?;
        process.discard_leftovers();
        process.send(
            (limits(question.allowance.limit) + &self.prompt(&board, question.view.seat()))
                .as_bytes(),
        )?;
        let mut reply = process.listen(|line| Ok(hear_move(line)))?;
        if reply.is_suggestion {
            process.send(format!("PLAY {},{}\n", reply.column, reply.row).as_bytes())?;
            reply = process.listen(|line| Ok(hear_move(line)))?;
        }
        let on_board = |at: i64| usize::try_from(at).ok().filter(|&at| at < board.size());
        let Some((row, column)) = on_board(reply.row).zip(on_board(reply.column)) else {
            let cause = format!("it played {}, which is off the board", quote(&reply.line));
            return Err(FaultKind::Illegal.because(cause));
        };
        let step = board.cell(row, column);
        let code = question.accept(TicTacToe::encode_move(step), &reply.line)?;
        self.known = Some(board.after(step));
        Ok(code)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_cell_is_a_move_unless_another_word_comes_before_it(
            word in "|SUGGEST |suggest |DEBUG |Message |é", column in 0i64..99, row in 0i64..99, gap in " {0,2}",
        ) {
            let cell = match hear_move(&format!("{word}{column}{gap},{gap}{row}")) {
                Heard::Answer(reply) => Some((reply.column, reply.row, reply.is_suggestion)),
                _ => None,
            };
            let is_suggestion = word.eq_ignore_ascii_case("suggest ");
            prop_assert_eq!(cell, (word.is_empty() || is_suggestion).then_some((column, row, is_suggestion)));
        }
    }
}
