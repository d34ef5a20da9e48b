//! `gtp`: the Go Text Protocol, version 2, as engines for Othello and Hex speak it.

mod hex;
mod othello;

use std::time::Duration;

use hotbout_referee::{Fault, FaultKind, PlayerError, Seating};
use hotbout_rules::{
    GameSpec, Limit, MoveCode, Seat,
    text::{Cause, quote},
};
use hotbout_sandbox::{Heard, Process};

use self::{hex::HexBoard, othello::OthelloBoard};
use super::adapter::{Adapter, AgentOptions, Question};

/// What an engine has on its own board.
trait EngineBoard {
    /// Sets up the game's first position, off the clock.
    fn set_up(&mut self, _process: &mut Process, _question: &Question) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Tells the engine of what has happened since it last moved.
    fn catch_up(&mut self, process: &mut Process, question: &Question) -> Result<(), PlayerError>;

    /// Notes a move that the engine has chosen, and so made on its board.
    fn note_own(&mut self, seat: Seat, step: &str);
}

pub struct Gtp {
    /// The commands that the agent's options give.
    options: Vec<String>,
    board: Box<dyn EngineBoard>,
    is_set_up: bool,
}

impl Gtp {
    pub fn open(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        let options = options.iter().map(|(command, value)| format!("{command} {value}"));
        let board = Box::new(HexBoard::default());
        Ok(Box::new(Gtp { options: options.collect(), board, is_set_up: false }))
    }
}

/// Sends a command. Gives the first line of the reply, or of the refusal.
fn send(process: &mut Process, command: &str) -> Result<Result<String, String>, PlayerError> {
    process.send(format!("{command}\n").as_bytes())?;
    process.listen(|line| {
        Ok(match line.split_at_checked(1) {
            Some(("=", reply)) if !reply.starts_with('=') => Heard::Answer(Ok(reply.trim().into())),
            Some(("?", cause)) => Heard::Answer(Err(cause.trim().into())),
            _ => Heard::Stray,
        })
    })
}

/// Sends a command that the engine must obey.
fn require(process: &mut Process, command: &str) -> Result<String, PlayerError> {
    send(process, command)?.map_err(|cause| {
        FaultKind::Protocol.because(format!("it refused {}: {}", quote(command), quote(&cause)))
    })
}

/// Sends a command that not every engine has.
fn offer(process: &mut Process, command: &str) -> Result<(), PlayerError> {
    send(process, command).map(drop)
}

fn colour(seat: Seat) -> &'static str {
    ["black", "white"][seat.index()]
}

/// GTP counts in whole seconds, and takes 0 for no limit.
fn seconds(time: Duration) -> u64 {
    time.as_secs().max(1)
}

fn size(game: &GameSpec) -> &str {
    let size = game.options().iter().find(|(key, _)| key == "size");
    &size.expect("Othello and Hex have a size").1
}

impl Adapter for Gtp {
    fn greet(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        require(process, "protocol_version")?;
        self.options.iter().try_for_each(|command| require(process, command).map(drop))
    }

    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), PlayerError> {
        self.board = if seating.game.is_built_in("othello") {
            Box::new(OthelloBoard::default())
        } else {
            Box::new(HexBoard::default())
        };
        self.is_set_up = false;
        require(process, &format!("boardsize {}", size(&seating.game)))?;
        require(process, "clear_board")?;
        match seating.terms.limit {
            Limit::Clock { base, .. } => {
                offer(process, &format!("time_settings {} 0 0", seconds(base)))
            }
            Limit::MoveTime(time) => {
                offer(process, &format!("time_settings 0 {} 1", seconds(time)))
            }
            Limit::Nodes(_) | Limit::Depth(_) => Ok(()),
        }
    }

    /// Engines differ on whether they pass when asked, or refuse.
    fn answer_unasked(&mut self, question: &Question) -> Option<MoveCode> {
        let pass = question.view.parse_move(othello::PASS).ok()?;
        question.view.is_legal(pass).then_some(pass)
    }

    fn finish_starting(
        &mut self,
        process: &mut Process,
        question: &Question,
        startup_time: Duration,
    ) -> Result<Duration, PlayerError> {
        if !std::mem::replace(&mut self.is_set_up, true) {
            process.timed(startup_time, |process| self.board.set_up(process, question))?;
        }
        Ok(Duration::ZERO)
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        let seat = question.view.seat();
        process.discard_leftovers();
        self.board.catch_up(process, question)?;
        if let Limit::Clock { base, .. } = question.allowance.limit {
            offer(process, &format!("time_left {} {} 0", colour(seat), seconds(base)))?;
        }
        let reply = require(process, &format!("genmove {}", colour(seat)))?;
        if reply.eq_ignore_ascii_case("resign") {
            return Err(Fault::resignation().into());
        }
        let step = question.read_move(&reply)?;
        self.board.note_own(seat, &question.view.move_text(step));
        Ok(step)
    }
}
