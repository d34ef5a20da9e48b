//! `gomocup`: five-in-a-row engines. A cell is `X,Y`: its column and row, from 0.

use std::{fmt::Write, time::Duration};

use hotbout_referee::{FaultKind, Seating, Trouble};
use hotbout_rules::{
    Game, GameSpec, Limit, MoveCode, Rng, Seat, games::tictactoe::TicTacToe, text::quote,
};

use super::{Dialect, Question};
use crate::{
    Recipe,
    process::{Heard, Process},
};

/// Engines size their tables by this. It is Gomocup's own limit, and well within ours.
const MAX_MEMORY: u64 = 350_000_000;

pub struct Gomocup {
    /// The `INFO` lines that the agent's options give.
    options: String,
    /// The board after the engine's last move; none if it has not been shown one.
    known: Option<TicTacToe>,
}

fn empty_board(game: &GameSpec) -> Result<TicTacToe, String> {
    game.typed(&game.start(&mut Rng::new(0)).to_string()).map_err(|error| error.0)
}

pub fn suits(game: &GameSpec) -> Result<(), String> {
    match empty_board(game)?.line() {
        5 => Ok(()),
        _ => {
            Err("the gomocup protocol is for five in a row alone, such as tictactoe:k=15,line=5"
                .into())
        }
    }
}

impl Gomocup {
    pub fn open(recipe: &Recipe) -> Result<Box<dyn Dialect>, String> {
        let options = recipe.options.iter().map(|(key, value)| format!("INFO {key} {value}\r\n"));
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
        let (mut ours, mut theirs) = (stones(me), stones(me.other()));
        let is_new = |&&(row, column): &&(usize, usize)| {
            self.known.as_ref().is_none_or(|known| known.mark(row, column).is_none())
        };
        match (
            ours.iter().filter(is_new).count(),
            &theirs.iter().filter(is_new).collect::<Vec<_>>()[..],
        ) {
            (0, []) if self.known.is_none() => return "BEGIN\r\n".into(),
            (0, [(row, column)]) => return format!("TURN {column},{row}\r\n"),
            _ => {}
        }
        // Engines replay the stones in the order given, so they alternate and end with the rival's.
        let mut lines = Vec::new();
        while !(ours.is_empty() && theirs.is_empty()) {
            for (stones, owner) in [(&mut theirs, 2), (&mut ours, 1)] {
                lines.extend(
                    stones.pop().map(|(row, column)| format!("{column},{row},{owner}\r\n")),
                );
            }
        }
        format!("BOARD\r\n{}DONE\r\n", lines.into_iter().rev().collect::<String>())
    }
}

fn limits(limit: Limit) -> String {
    let (turn, left) = match limit {
        Limit::Clock { base, increment } => ((base / 8 + increment).min(base / 2), Some(base)),
        Limit::MoveTime(time) => (time, None),
        Limit::Nodes(_) => (Duration::from_secs(4), None),
    };
    let left = left.map_or(i32::MAX as u128, |left| left.as_millis());
    let mut lines = format!("INFO timeout_turn {}\r\nINFO time_left {left}\r\n", turn.as_millis());
    if let Limit::Nodes(nodes) = limit {
        let _ = write!(lines, "INFO max_node {nodes}\r\n");
    }
    lines
}

fn is_chatter(line: &str) -> bool {
    ["MESSAGE", "DEBUG", "INFO"].iter().any(|word| line.starts_with(word))
}

impl Dialect for Gomocup {
    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), Trouble> {
        self.known = None;
        let size = empty_board(&seating.game).map_err(hotbout_referee::HostError::Order)?.size();
        process.send(format!("START {size}\r\n").as_bytes())?;
        process.listen(|line| match line {
            _ if line.eq_ignore_ascii_case("ok") => Ok(Heard::Answer(())),
            _ if line.starts_with("ERROR") => Err(FaultKind::Protocol
                .because(format!("it refused a {size}×{size} board: {}", quote(line)))),
            _ => Ok(if is_chatter(line) { Heard::Chatter } else { Heard::Stray }),
        })?;
        let whole =
            if let Limit::Clock { base, .. } = seating.terms.limit { base.as_millis() } else { 0 };
        // Rule 0 lets five or more win.
        let facts = format!(
            "INFO rule 0\r\nINFO max_memory {MAX_MEMORY}\r\nINFO timeout_match {whole}\r\n"
        );
        process.send((facts + &self.options).as_bytes())?;
        // `INFO` has no reply, and can make an engine allocate its tables.
        process.await_quiet()
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, Trouble> {
        let board: TicTacToe = question.position()?;
        process.discard_leftovers();
        process.send(
            (limits(question.allowance.limit) + &self.prompt(&board, question.view.seat()))
                .as_bytes(),
        )?;
        let step = process.listen(|line| {
            let cell = line.trim_start_matches("SUGGEST").split_once(',');
            match cell.and_then(|(column, row)| {
                Some((row.trim().parse::<i32>().ok()?, column.trim().parse::<i32>().ok()?))
            }) {
                Some((row, column))
                    if [row, column].iter().all(|at| (0..board.size() as i32).contains(at)) =>
                {
                    Ok(Heard::Answer(board.cell(row as usize, column as usize)))
                }
                Some(_) => Err(FaultKind::Illegal
                    .because(format!("it played {}, which is off the board", quote(line)))),
                None => Ok(if is_chatter(line) { Heard::Chatter } else { Heard::Stray }),
            }
        })?;
        self.known = board.is_legal(step).then(|| board.after(step));
        Ok(TicTacToe::encode_move(step))
    }
}
