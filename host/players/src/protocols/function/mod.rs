//! `function`: a Python file with `choose(turn)`, which `hotbout_serve.py` loads and calls.
//!
//! Both ends are in this binary, so the lines between them are no contract, and are made for speed.
//!
//! | To Python | From Python |
//! |---|---|
//! | | `ready`, once the file is loaded |
//! | the seating, as a JSON object | `ready` |
//! | a turn: its limits, moves and position, parted by tabs | `move TEXT`, or first any `ask ...` and a `report JSON` |
//! | the answer to a question, as JSON | |

mod questions;

use std::{fmt::Write, time::Duration};

use hotbout_referee::{HostError, PlayerError, SearchReport, Seating};
use hotbout_rules::{Limit, MoveCode, text::Cause};
use hotbout_sandbox::{Heard, Process, Scratch};
use serde_json::json;

use self::questions::Roots;
use super::{
    adapter::{Adapter, AgentOptions, Question},
    json_report,
    line::can_look_ahead,
};

const SERVER: &str = "hotbout_serve.py";
const MODULES: [(&str, &str); 3] = [
    (SERVER, include_str!("hotbout_serve.py")),
    ("hotbout_remote.py", include_str!("hotbout_remote.py")),
    ("hotbout_turn.py", include_str!("hotbout_turn.py")),
];
/// Among how many moves a clock is shared.
const MOVES_TO_GO: u32 = 25;

/// A limit as a Python `Turn` has it. What is not limited is infinite seconds, or a count of 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurnLimit {
    /// The seconds left, for the game or for the move.
    pub time_left: f64,
    /// The seconds that are safe to spend on this move.
    pub budget: f64,
    /// The nodes to search.
    pub nodes: u64,
    /// The plies to search.
    pub depth: u32,
}

impl From<Limit> for TurnLimit {
    fn from(limit: Limit) -> TurnLimit {
        let budget =
            limit.time_share(MOVES_TO_GO).as_ref().map_or(f64::INFINITY, Duration::as_secs_f64);
        let open = TurnLimit { time_left: f64::INFINITY, budget, nodes: 0, depth: 0 };
        match limit {
            Limit::Clock { base: time, .. } | Limit::MoveTime(time) => {
                TurnLimit { time_left: time.as_secs_f64(), ..open }
            }
            Limit::Nodes(nodes) => TurnLimit { nodes, ..open },
            Limit::Depth(depth) => TurnLimit { depth, ..open },
        }
    }
}

/// What a Python `Turn` was told to report, from its JSON.
pub fn read_report(text: &str) -> Option<SearchReport> {
    let (report, _) = json_report::read(&serde_json::from_str(text).ok()?);
    (report != SearchReport::default()).then_some(report)
}

/// The words are an interpreter, any flags for it, the agent's file, and any arguments.
pub(super) fn command(words: &[String], scratch: &Scratch) -> Result<Vec<String>, HostError> {
    let file = words.iter().position(|word| word.starts_with("./"));
    let Some(file) = file.filter(|_| words[0].starts_with("python")) else {
        return Err(HostError::Unrunnable("the function protocol is for a Python file".into()));
    };
    for (name, source) in MODULES {
        scratch.put(name, source)?;
    }
    Ok([&words[..file], &[SERVER.into()], &words[file..]].concat())
}

pub(super) struct Function {
    options: AgentOptions,
    roots: Roots,
    report: Option<SearchReport>,
    /// Kept for its allocation.
    request: String,
}

/// A line from Python.
enum Said {
    Move(MoveCode),
    Question(String),
    Report(Option<SearchReport>),
}

impl Function {
    pub fn open(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        let options = options.clone();
        Ok(Box::new(Function {
            options,
            roots: Roots::default(),
            report: None,
            request: String::new(),
        }))
    }

    fn write_turn(&mut self, question: &Question) {
        let TurnLimit { time_left, budget, nodes, depth } = question.allowance.limit.into();
        let request = &mut self.request;
        request.clear();
        write!(request, "{time_left}\t{budget}\t{nodes}\t{depth}\t")
            .expect("a string takes any text");
        for step in question.view.legal_moves() {
            question.view.write_move(step, request);
            request.push(' ');
        }
        request.push('\t');
        request.push_str(&question.view.text().replace('\n', "\x1e"));
        request.push('\n');
    }
}

fn await_ready(process: &mut Process) -> Result<(), PlayerError> {
    process.listen(|line| Ok(if line == "ready" { Heard::Answer(()) } else { Heard::Stray }))
}

impl Adapter for Function {
    fn greet(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        await_ready(process)
    }

    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), PlayerError> {
        let game = &seating.game;
        self.roots = Roots::seeded(seating.seed);
        let seating = json!({
            "game": game,
            "seat": seating.seat,
            "seats": game.seats(),
            "seed": seating.seed,
            "options": self.options,
            "can_look_ahead": can_look_ahead(game),
            // The package has these rules too, and a view is then the whole state.
            "is_plain": game.dropped().is_none() && game.properties().complete_information,
            "version": env!("CARGO_PKG_VERSION"),
        });
        process.send(format!("{seating}\n").as_bytes())?;
        await_ready(process)
    }

    fn take_report(&mut self) -> Option<SearchReport> {
        self.report.take()
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        self.write_turn(question);
        process.send(self.request.as_bytes())?;
        let hear = |line: &str| {
            Ok(match line.split_once(' ').unwrap_or((line, "")) {
                ("move", step) => Heard::Answer(Said::Move(question.read_move(step)?)),
                ("ask", asked) => Heard::Answer(Said::Question(asked.into())),
                ("report", text) => Heard::Answer(Said::Report(read_report(text))),
                _ => Heard::Stray,
            })
        };
        loop {
            match process.listen(hear)? {
                Said::Move(step) => return Ok(step),
                Said::Report(report) => self.report = report,
                Said::Question(asked) => {
                    let answer = process.on_behalf(|| self.roots.answer(&asked, question));
                    process.send(answer.as_bytes())?;
                }
            }
        }
    }
}
