//! `prolog`: an Ataxx agent with `main(+Board, +Timeleft, -Move)`, on SWI-Prolog. Each move has a
//! process of its own, so not even an asserted fact lasts.

use hotbout_referee::{FaultKind, HostError, PlayerError, Seating};
use hotbout_rules::{
    Game, Limit, MoveCode, Seat,
    games::ataxx::{Ataxx, Move, Square},
    text::{Cause, quote},
};
use hotbout_sandbox::{Heard, Launcher, Process, Scratch};

use super::{
    adapter::{Adapter, AgentOptions, Question},
    options::Options,
};

const DRIVER: &str = ".hotbout-driver.pl";
/// The driver loads this file by name.
const DIALECTS: &str = ".hotbout-dialects.pl";
pub const DIALECTS_SOURCE: &str = include_str!("dialects.pl");
/// What an agent is told under a node limit, which it has no way to count.
const UNTIMED_MILLIS: u128 = 10_000;

pub struct Prolog {
    column_first: bool,
    base: usize,
    seed: u64,
}

/// The last of the words is the agent's file.
pub fn command(
    words: &[String],
    scratch: &Scratch,
    launcher: &Launcher,
) -> Result<Vec<String>, HostError> {
    scratch.put(DIALECTS, DIALECTS_SOURCE)?;
    scratch.put(DRIVER, include_str!("prolog.pl"))?;
    // Stacks that grow are copied, so half the memory is all that they can safely have.
    let stacks = format!("--stack-limit={}", launcher.caps.memory / 2);
    let flags = ["swipl", "-q", "-f", "none", "--no-packs", "--threads=false", &stacks];
    let goals = ["-g", "hotbout_driver:serve", "-t", "halt", DRIVER, "--"];
    Ok(flags.into_iter().chain(goals).map(String::from).chain(words.last().cloned()).collect())
}

impl Prolog {
    pub fn open(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        let mut options = Options::new("prolog", options);
        let column_first =
            options.choice("order", &[("row col", false), ("col row", true)])?.unwrap_or(false);
        let prolog = Prolog { column_first, base: options.base()?.unwrap_or(1), seed: 0 };
        options.finish().map(|()| Box::new(prolog) as _)
    }

    /// Reads `ABCD`, or else a move in the game's own notation.
    fn read_move(&self, game: &Ataxx, text: &str) -> Result<Move, PlayerError> {
        let square = |first: u8, second: u8| {
            let (row, column) = if self.column_first { (second, first) } else { (first, second) };
            let [row, column] =
                [row, column].map(|digit| (digit - b'0').checked_sub(self.base as u8));
            Square::new(column?, 6u8.checked_sub(row?)?)
        };
        match *text.as_bytes() {
            [a, b, c, d] if text.bytes().all(|digit| digit.is_ascii_digit()) => {
                let ends = square(a, b).zip(square(c, d)).filter(|(from, to)| from != to);
                ends.map(|(from, to)| game.board().move_between(from, to))
                    .ok_or_else(|| FaultKind::illegal_move(&quote(text)))
            }
            _ => game.parse_move(text).map_err(|_| {
                FaultKind::Protocol.because(format!(
                    "its reply {} is unreadable: give an atom such as '1122'",
                    quote(text)
                ))
            }),
        }
    }
}

/// The text of the driver's next reply, if that starts with `word`.
fn reply(process: &mut Process, word: &str) -> Result<String, PlayerError> {
    process.listen(|line| match line.split_once(' ').unwrap_or((line, "")) {
        (first, rest) if first == word => Ok(Heard::Answer(rest.into())),
        ("error", cause) => {
            Err(FaultKind::Crash.because(&cause[..cause.floor_char_boundary(1000)]))
        }
        ("memory", cause) => Err(FaultKind::Memory.because(cause)),
        _ => Ok(Heard::Stray),
    })
}

impl Adapter for Prolog {
    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), PlayerError> {
        self.seed = seating.seed;
        reply(process, "ready").map(drop)
    }

    fn answer_unasked(&mut self, question: &Question) -> Option<MoveCode> {
        let pass = Ataxx::encode_move(Move::Pass);
        (question.view.legal_moves() == [pass]).then_some(pass)
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        let game: Ataxx = question.position()?;
        let cell = |mark| match (mark, question.view.seat() == Seat(0)) {
            ('x', true) | ('o', false) => "x",
            ('x' | 'o', _) => "o",
            ('#', _) => "(#)",
            _ => "(-)",
        };
        let rows: Vec<String> = game
            .board()
            .rows()
            .iter()
            .map(|row| row.chars().map(cell).collect::<Vec<_>>().join(","))
            .collect();
        let millis = match question.allowance.limit {
            Limit::Clock { base: time, .. } | Limit::MoveTime(time) => time.as_millis(),
            Limit::Nodes(_) | Limit::Depth(_) => UNTIMED_MILLIS,
        };
        process
            .send(format!("ask([[{}]],{millis},{}).\n", rows.join("],["), self.seed).as_bytes())?;
        let text = reply(process, "move")?;
        question.accept(Ataxx::encode_move(self.read_move(&game, &text)?), &text)
    }
}
