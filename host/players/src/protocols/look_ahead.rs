//! Answering a `json` agent that asks for the position after some moves.
//!
//! Every answer comes from a state that is imagined from the agent's own view, so none can tell it
//! more than that view does.

use std::time::Duration;

use hotbout_referee::{View, seed};
use hotbout_rules::{Position, Rng, Seat, Status, text::quote};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::line::{CANNOT_DEAL, Line};
use crate::general::work_clock;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Asked {
    after: Value,
    /// Which way the secrets are dealt.
    #[serde(default)]
    deal: u64,
    /// Whether the answer is to have the view as data too.
    #[serde(default)]
    view: bool,
}

/// The keys are in an order that a program can scan: numbers, then moves, then free text.
#[derive(Serialize)]
struct Answer {
    status: &'static str,
    seat: Option<Seat>,
    lead: Value,
    result: Option<i32>,
    scores: Option<Vec<i32>>,
    weights: Option<Vec<u32>>,
    moves: Vec<String>,
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<Value>,
}

/// The questions of one turn.
pub struct LookAhead<'a> {
    view: &'a View<'a>,
    seed: u64,
    turn: u64,
    /// The last deal that was asked about, and the states that follow from it.
    root: Option<(u64, Line)>,
}

impl<'a> LookAhead<'a> {
    /// The deals depend on the seat's seed, and on how many turns it has had.
    pub fn new(view: &'a View<'a>, seed: u64, turn: u64) -> LookAhead<'a> {
        LookAhead { view, seed, turn, root: None }
    }

    /// The line that answers a question, and the CPU time to charge for it.
    pub fn answer(&mut self, asked: &Value) -> (String, Duration) {
        if self.root.is_none() {
            // The seat's own rules start, and catch up with the game, off the clock.
            let _ = self.deal(0);
        }
        let clock = work_clock(self.view);
        let answer = Asked::deserialize(asked).map_err(|error| error.to_string());
        let mut line = match answer.and_then(|asked| self.find(&asked)) {
            Ok(answer) => serde_json::to_string(&answer).expect("an answer is plain data"),
            Err(cause) => json!({ "error": cause }).to_string(),
        };
        line.push('\n');
        (line, clock())
    }

    fn deal(&mut self, number: u64) -> Result<(), String> {
        if self.root.as_ref().is_some_and(|(known, _)| *known == number) {
            return Ok(());
        }
        let seed = seed::derive(seed::derive(self.seed, "turn", self.turn), "deal", number);
        let root = self.view.imagine(&mut Rng::new(seed));
        let root = root.ok_or(CANNOT_DEAL)?;
        self.root = Some((number, Line::from(root)));
        Ok(())
    }

    fn find(&mut self, asked: &Asked) -> Result<Answer, String> {
        let moves = moves_of(&asked.after)?;
        self.deal(asked.deal)?;
        let (_, line) = self.root.as_mut().expect("it has just been dealt");
        let position = line.reach(&moves).map_err(|error| error.0)?;
        let me = self.view.seat();
        let view = asked.view.then(|| as_json(&position.encode_details(me)));
        Ok(Answer { view, ..describe(position, me) })
    }
}

/// A list of moves, or one alone.
fn moves_of(after: &Value) -> Result<Vec<String>, String> {
    let steps = after.as_array().map_or(std::slice::from_ref(after), Vec::as_slice);
    let text = |step: &Value| match step {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        other => Err(format!("{} is no move", quote(&other.to_string()))),
    };
    steps.iter().map(text).collect()
}

fn describe(position: &dyn Position, me: Seat) -> Answer {
    let moves = position.legal_moves();
    let lead = position.evaluation(me);
    let mut answer = Answer {
        status: "to_move",
        seat: None,
        lead: if lead.fract() == 0.0 { json!(lead as i64) } else { json!(lead) },
        result: None,
        scores: None,
        weights: None,
        moves: moves.iter().map(|&step| position.move_text(step)).collect(),
        position: position.view_text(me),
        view: None,
    };
    match position.status() {
        Status::ToMove(seat) => answer.seat = Some(seat),
        Status::Chance => {
            answer.status = "chance";
            answer.weights = Some(moves.iter().map(|&step| position.weight(step)).collect());
        }
        Status::Over(outcome) => {
            answer.status = "over";
            answer.result = Some(outcome.result(me));
            answer.scores = Some(outcome.scores().into());
        }
    }
    answer
}

/// A view's details; null if they are of a form that JSON does not have.
pub fn as_json(details: &[u8]) -> Value {
    rmp_serde::from_slice(details).unwrap_or_default()
}
