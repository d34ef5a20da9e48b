//! `json`: a line of JSON asks for each move, and another answers. Every request stands alone, so
//! an agent needs no state.

use std::collections::BTreeMap;

use hotbout_referee::{FaultKind, Seating, Trouble};
use hotbout_rules::{Limit, MoveCode, text::quote};
use serde_json::{Value, json};

use super::{Dialect, Question};
use crate::{
    Recipe,
    process::{Heard, Process},
};

pub struct Json {
    options: BTreeMap<String, String>,
    seed: u64,
    new_game: bool,
}

impl Json {
    pub fn open(recipe: &Recipe) -> Result<Box<dyn Dialect>, String> {
        Ok(Box::new(Json { options: recipe.options.clone(), seed: 0, new_game: true }))
    }
}

impl Dialect for Json {
    fn greet(&mut self, process: &mut Process) -> Result<(), Trouble> {
        process.await_quiet()
    }

    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), Trouble> {
        (self.seed, self.new_game) = (seating.seed, true);
        process.check_alive()
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, Trouble> {
        let view = question.view;
        let millis = |time: std::time::Duration| Some(time.as_millis() as u64);
        let (time, increment, nodes) = match question.allowance.limit {
            Limit::Clock { base, increment } => (millis(base), millis(increment), None),
            Limit::MoveTime(time) => (millis(time), None, None),
            Limit::Nodes(nodes) => (None, None, Some(nodes)),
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
        process.discard_leftovers();
        process.send(format!("{request}\n").as_bytes())?;
        process.listen(|line| {
            match serde_json::from_str::<Value>(line)
                .ok()
                .as_ref()
                .and_then(|reply| reply.get("move"))
            {
                Some(Value::String(step)) => view.parse_move(step).map(Heard::Answer),
                Some(Value::Number(step)) => view.parse_move(&step.to_string()).map(Heard::Answer),
                Some(_) => {
                    Err(FaultKind::Protocol
                        .because(format!("its reply {} has no move", quote(line))))
                }
                None => Ok(Heard::Stray),
            }
        })
    }
}
