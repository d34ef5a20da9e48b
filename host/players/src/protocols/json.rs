//! `json`: a line of JSON asks for each move, and another answers. Every request stands alone, so
//! an agent needs no state.

use std::{collections::BTreeMap, time::Duration};

use hotbout_referee::{FaultKind, PlayerError, Seating};
use hotbout_rules::{
    Limit, MoveCode,
    text::{Cause, quote},
};
use hotbout_sandbox::{Heard, Process};
use serde_json::{Value, json};

use super::adapter::{Adapter, AgentOptions, Question};

pub struct Json {
    options: BTreeMap<String, String>,
    seed: u64,
    new_game: bool,
    stage: FirstRequest,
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
        Ok(Box::new(Json { options, seed: 0, new_game: true, stage: FirstRequest::Playing }))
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
            "view": rmp_serde::from_slice::<Value>(&view.details()).expect("a game's details are plain data"),
            "moves": view.legal_moves().into_iter().map(|step| view.move_text(step)).collect::<Vec<_>>(),
            "time_ms": time,
            "increment_ms": increment,
            "nodes": nodes,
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
        process.listen(|line| {
            let reply = serde_json::from_str::<Value>(line).unwrap_or_default();
            match reply.get("move") {
                Some(Value::String(step)) => question.read_move(step).map(Heard::Answer),
                Some(Value::Number(step)) => {
                    question.read_move(&step.to_string()).map(Heard::Answer)
                }
                Some(_) => {
                    Err(FaultKind::Protocol
                        .because(format!("its reply {} has no move", quote(line))))
                }
                None => Ok(Heard::Stray),
            }
        })
    }
}
