//! `json`: a line of JSON asks for each move, and another answers. Every request stands alone, so
//! an agent needs no state.

use std::{collections::BTreeMap, time::Duration};

use hotbout_referee::{FaultKind, PlayerError, SearchReport, Seating};
use hotbout_rules::{
    Limit, MoveCode,
    text::{Cause, quote},
};
use hotbout_sandbox::{Heard, Process};
use serde_json::{Value, json};

use super::{
    adapter::{Adapter, AgentOptions, Question},
    json_report,
    line::can_look_ahead,
    look_ahead::{self, LookAhead},
};

pub struct Json {
    options: BTreeMap<String, String>,
    seed: u64,
    new_game: bool,
    /// The turns that it has had in this game.
    turns: u64,
    stage: FirstRequest,
    report: Option<SearchReport>,
    /// Whether its log says already that a report was unreadable.
    has_warned: bool,
}

/// How far a process has come with its first request.
#[derive(Clone, Copy, PartialEq)]
enum FirstRequest {
    Starting,
    Asked,
    Playing,
}

impl Json {
    pub fn open(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        let options = options.clone();
        Ok(Box::new(Json {
            options,
            seed: 0,
            new_game: true,
            turns: 0,
            stage: FirstRequest::Playing,
            report: None,
            has_warned: false,
        }))
    }

    fn keep_report(&mut self, reply: &Value, process: &mut Process) {
        let (report, unreadable) = json_report::read(reply);
        self.report = (report != SearchReport::default()).then_some(report);
        if !unreadable.is_empty() && !std::mem::replace(&mut self.has_warned, true) {
            let keys = unreadable.join(", ");
            let rule = "pv is a list of moves, and each other key a number in its range";
            process.note(&format!("hotbout: the move's report leaves out {keys}: {rule}"));
        }
    }

    fn request(&mut self, question: &Question) -> String {
        let view = question.view;
        let millis = |time: Duration| Some(time.as_millis() as u64);
        let (time, increment, nodes) = match question.allowance.limit {
            Limit::Clock { base, increment } => (millis(base), millis(increment), None),
            Limit::MoveTime(time) => (millis(time), None, None),
            Limit::Nodes(nodes) => (None, None, Some(nodes)),
            Limit::Depth(_) => (None, None, None),
        };
        let request = json!({
            "game": question.game,
            "new_game": std::mem::take(&mut self.new_game),
            "seat": view.seat(),
            "seed": self.seed,
            "options": self.options,
            "position": view.text(),
            "view": look_ahead::as_json(&view.details()),
            "look_ahead": can_look_ahead(question.game),
            "moves": view.legal_moves().into_iter().map(|step| view.move_text(step)).collect::<Vec<_>>(),
            "time_ms": time,
            "increment_ms": increment,
            "nodes": nodes,
            "depth": if let Limit::Depth(plies) = question.allowance.limit { Some(plies) } else { None },
        });
        format!("{request}\n")
    }
}

impl Adapter for Json {
    fn greet(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        self.stage = FirstRequest::Starting;
        process.await_quiet()
    }

    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), PlayerError> {
        self.seed = seating.seed;
        self.new_game = true;
        self.turns = 0;
        process.check_alive()
    }

    fn finish_starting(
        &mut self,
        process: &mut Process,
        question: &Question,
        startup_time: Duration,
    ) -> Result<Duration, PlayerError> {
        if self.stage != FirstRequest::Starting {
            return Ok(Duration::ZERO);
        }
        self.stage = FirstRequest::Asked;
        process.send_first(self.request(question).as_bytes(), startup_time)
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        if std::mem::replace(&mut self.stage, FirstRequest::Playing) != FirstRequest::Asked {
            process.discard_leftovers();
            process.send(self.request(question).as_bytes())?;
        }
        self.turns += 1;
        let mut look_ahead = LookAhead::new(question.view, self.seed, self.turns);
        loop {
            match process.listen(|line| hear(line, question))? {
                Said::Move(step, reply) => {
                    self.keep_report(&reply, process);
                    return Ok(step);
                }
                Said::Question(asked) => {
                    let answer = process.on_behalf(|| look_ahead.answer(&asked));
                    process.send(answer.as_bytes())?;
                }
            }
        }
    }

    fn take_report(&mut self) -> Option<SearchReport> {
        self.report.take()
    }
}

/// A line that the protocol knows.
enum Said {
    /// A move, and the whole reply.
    Move(MoveCode, Value),
    Question(Value),
}

fn hear(line: &str, question: &Question) -> Result<Heard<Said>, PlayerError> {
    let reply = serde_json::from_str::<Value>(line).unwrap_or_default();
    let step = match reply.get("move") {
        Some(Value::String(step)) => question.read_move(step)?,
        Some(Value::Number(step)) => question.read_move(&step.to_string())?,
        Some(_) => {
            return Err(
                FaultKind::Protocol.because(format!("its reply {} has no move", quote(line)))
            );
        }
        None if reply.get("after").is_some() => return Ok(Heard::Answer(Said::Question(reply))),
        None => return Ok(Heard::Stray),
    };
    Ok(Heard::Answer(Said::Move(step, reply)))
}
