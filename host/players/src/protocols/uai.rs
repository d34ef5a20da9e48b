//! `uai`: the Universal Ataxx Interface.
//!
//! Several engines ignore `stop`, and spin once stdin closes. So `stop` and `quit` are never sent:
//! an engine that is late, or no longer needed, is killed.

use std::{fmt::Write, time::Duration};

use hotbout_referee::{FaultKind, PlayerError, Seating};
use hotbout_rules::{Limit, MoveCode, Seat, text::Cause};
use hotbout_sandbox::{Heard, Process};

use super::adapter::{Adapter, AgentOptions, Question};

pub struct Uai {
    /// The `setoption` lines.
    options: String,
    /// Whether the half-move count can end the game.
    counts_halfmoves: bool,
    outbox: String,
}

impl Uai {
    pub fn open(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        let options =
            options.iter().map(|(name, value)| format!("setoption name {name} value {value}\n"));
        Ok(Box::new(Uai {
            options: options.collect(),
            counts_halfmoves: false,
            outbox: String::new(),
        }))
    }
}

fn expect(process: &mut Process, word: &str) -> Result<(), PlayerError> {
    process.listen(|line| {
        Ok(match line.split_ascii_whitespace().next() {
            Some(first) if first.eq_ignore_ascii_case(word) => Heard::Answer(()),
            Some("id" | "option") => Heard::Ignored,
            Some("info") => Heard::Remark,
            _ => Heard::Stray,
        })
    })
}

impl Adapter for Uai {
    fn greet(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        process.send(b"uai\n")?;
        expect(process, "uaiok")?;
        // Some engines read options only before the first `isready`.
        process.send(format!("{}isready\n", self.options).as_bytes())?;
        expect(process, "readyok")
    }

    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), PlayerError> {
        self.counts_halfmoves = seating.game.as_str().contains("rules=uai");
        process.send(b"uainewgame\nisready\n")?;
        expect(process, "readyok")
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        let out = &mut self.outbox;
        out.clear();
        out.push_str("position fen ");
        out.push_str(&question.view.text());
        if !self.counts_halfmoves {
            // An engine would call the game drawn at 100, and give no move.
            let end = out.rfind(' ').expect("a FEN has four fields");
            out.replace_range(out[..end].rfind(' ').expect("a FEN has four fields")..end, " 0");
        }
        let millis = |time: Duration| time.as_millis().max(1) as u64;
        let _ = match (question.allowance.limit, question.allowance.rival) {
            (Limit::Clock { base: ours, increment }, Limit::Clock { base: theirs, .. }) => {
                // x is Black.
                let (black, white) =
                    if question.view.seat() == Seat(0) { (ours, theirs) } else { (theirs, ours) };
                let black = millis(black);
                let white = millis(white);
                let increment = increment.as_millis() as u64;
                writeln!(out, "\ngo btime {black} wtime {white} binc {increment} winc {increment}")
            }
            (Limit::Clock { base: time, .. } | Limit::MoveTime(time), _) => {
                writeln!(out, "\ngo movetime {}", millis(time))
            }
            (Limit::Nodes(nodes), _) => writeln!(out, "\ngo nodes {nodes}"),
            (Limit::Depth(plies), _) => writeln!(out, "\ngo depth {plies}"),
        };
        process.discard_leftovers();
        process.send(out.as_bytes())?;
        process.listen(|line| {
            let mut words = line.split_ascii_whitespace();
            match (words.next(), words.next()) {
                (Some("bestmove"), Some(step)) => question.read_move(step).map(Heard::Answer),
                (Some("bestmove"), None) => {
                    Err(FaultKind::Protocol.because("its reply \"bestmove\" has no move"))
                }
                (Some("info"), next) if next != Some("string") => Ok(Heard::Remark),
                _ => Ok(Heard::Stray),
            }
        })
    }
}
