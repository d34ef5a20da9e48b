//! `uci`, `uai` and `ugi`: the universal interfaces for chess, for Ataxx and for any game.
//!
//! Several engines ignore `stop`, and spin once stdin closes. So `stop` and `quit` are never sent:
//! an engine that is late, or no longer needed, is killed.

mod declaration;
mod dialect;
mod info;

use hotbout_referee::{FaultKind, PlayerError, SearchReport, Seating};
use hotbout_rules::{MoveCode, text::Cause};
use hotbout_sandbox::{Heard, Process};

pub use self::dialect::{CHESS960, Dialect};
use self::{dialect::PositionForm, info::SearchInfo};
use super::adapter::{Adapter, AgentOptions, Question};
use crate::Introduction;

/// The most options of one engine that are kept.
const MAX_OPTIONS: usize = 10_000;

pub struct Universal {
    dialect: Dialect,
    /// The `setoption` lines.
    options: String,
    introduction: Introduction,
    form: PositionForm,
    info: SearchInfo,
    /// The last `info string`, which some engines repeat for every move.
    last_message: String,
    outbox: String,
}

impl Universal {
    pub fn open(dialect: Dialect, options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        let options =
            options.iter().map(|(name, value)| format!("setoption name {name} value {value}\n"));
        Ok(Box::new(Universal {
            dialect,
            options: options.collect(),
            introduction: Introduction::default(),
            form: PositionForm::Alone,
            info: SearchInfo::default(),
            last_message: String::new(),
            outbox: String::new(),
        }))
    }

    /// Reads until a line starts with `word`, and notes what the engine says of itself.
    fn expect(&mut self, process: &mut Process, word: &str) -> Result<(), PlayerError> {
        let Introduction { name, options } = &mut self.introduction;
        process.listen(|line| {
            let (first, rest) = split_word(line);
            Ok(match first {
                _ if first.eq_ignore_ascii_case(word) => Heard::Answer(()),
                "id" => {
                    if let ("name", given) = split_word(rest) {
                        *name = Some(given[..given.floor_char_boundary(200)].into());
                    }
                    Heard::Ignored
                }
                "option" if options.len() < MAX_OPTIONS => {
                    options.extend(declaration::read(rest));
                    Heard::Ignored
                }
                "info" => Heard::Remark,
                _ => Heard::Stray,
            })
        })
    }

    fn hear(&mut self, line: &str, question: &Question) -> Result<Heard<MoveCode>, PlayerError> {
        let (first, rest) = split_word(line);
        match (first, split_word(rest).0) {
            ("bestmove", "") => {
                Err(FaultKind::Protocol.because("its reply \"bestmove\" has no move"))
            }
            ("bestmove", step) => question.read_move(step).map(Heard::Answer),
            ("info", "string") if line == self.last_message => Ok(Heard::Ignored),
            ("info", "string") => {
                line.clone_into(&mut self.last_message);
                Ok(Heard::Stray)
            }
            ("info", _) => {
                self.info.hear(rest);
                Ok(if self.dialect == Dialect::Uai { Heard::Remark } else { Heard::Ignored })
            }
            _ => Ok(Heard::Stray),
        }
    }
}

/// A line's first word, and the rest.
fn split_word(line: &str) -> (&str, &str) {
    let end = line.bytes().position(|byte| byte.is_ascii_whitespace());
    let (word, rest) = line.split_at(end.unwrap_or(line.len()));
    (word, rest.trim_ascii_start())
}

impl Adapter for Universal {
    fn greet(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        let name = self.dialect.name();
        self.introduction = Introduction::default();
        process.send(format!("{name}\n").as_bytes())?;
        self.expect(process, &format!("{name}ok"))?;
        // Some engines read options only before the first `isready`.
        process.send(format!("{}isready\n", self.options).as_bytes())?;
        self.expect(process, "readyok")
    }

    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), PlayerError> {
        self.form = self.dialect.position_form(&seating.game);
        process.send(format!("{}newgame\nisready\n", self.dialect.name()).as_bytes())?;
        self.expect(process, "readyok")
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        self.outbox.clear();
        self.form.write(question.view, &mut self.outbox);
        self.dialect.write_go(question, &mut self.outbox);
        self.info.clear();
        process.discard_leftovers();
        process.send(self.outbox.as_bytes())?;
        let answer = process.listen(|line| self.hear(line, question));
        if answer.is_err() && self.dialect != Dialect::Uai && !self.info.best_line().is_empty() {
            process.log.push_line(&format!("info {}", self.info.best_line()));
        }
        answer
    }

    fn take_report(&mut self) -> Option<SearchReport> {
        self.info.report()
    }

    fn introduction(&self) -> Option<Introduction> {
        Some(self.introduction.clone())
    }
}
