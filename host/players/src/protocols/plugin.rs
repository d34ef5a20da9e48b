//! The host's side of a [worker](crate::worker).

use std::{collections::BTreeMap, time::Duration};

use hotbout_abi::messages::{self, Description, Open, Reply, Request, TurnRequest};
use hotbout_referee::{FaultKind, Seating, Trouble};
use hotbout_rules::{Limit, MoveCode};
use serde::{Deserialize, Serialize};

use super::{Dialect, Question};
use crate::{
    Build, Launcher, Recipe, contestant, launch::Launch, process::Process, scratch::Scratch,
    worker::frame,
};

pub struct Plugin {
    options: BTreeMap<String, String>,
    /// Buffers that are used again for every move.
    view: Vec<u8>,
    outbox: Vec<u8>,
}

impl Plugin {
    pub fn open(recipe: &Recipe) -> Result<Box<dyn Dialect>, String> {
        Ok(Box::new(Plugin {
            options: recipe.options.clone(),
            view: Vec::new(),
            outbox: Vec::new(),
        }))
    }
}

/// Loads a plugin in a worker of its own, and asks what it can do.
pub fn describe(build: &Build, launcher: &Launcher) -> Result<Description, Trouble> {
    let mut process =
        Launch { build, scratch: &Scratch::new(build, launcher)?, launcher }.agent()?;
    decode(receive(&mut process).map_err(|it| contestant::while_starting(it, &build.recipe))?)
}

impl Dialect for Plugin {
    fn greet(&mut self, process: &mut Process) -> Result<(), Trouble> {
        receive(process).map(drop)
    }

    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), Trouble> {
        let Seating { game, seat, seed, .. } = seating;
        let open = Open {
            game: game.to_string(),
            seat: seat.0,
            seed: *seed,
            options: self.options.clone(),
        };
        exchange(process, frame::OPEN, &open, &mut self.outbox).map(drop)
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, Trouble> {
        self.view.clear();
        question.view.encode(&mut self.view);
        let micros = |time: Duration| Some(time.as_micros() as u64);
        let (time, increment, nodes) = match question.allowance.limit {
            Limit::Clock { base, increment } => (micros(base), micros(increment), None),
            Limit::MoveTime(time) => (micros(time), None, None),
            Limit::Nodes(nodes) => (None, None, Some(nodes)),
        };
        let request = Request {
            turn: Some(TurnRequest { view: &self.view, time, increment, nodes }),
            ..Request::default()
        };
        let reply: Reply = decode(exchange(process, frame::CALL, &request, &mut self.outbox)?)?;
        reply.step.map(MoveCode).ok_or_else(|| FaultKind::Protocol.because("it gave no move"))
    }
}

pub fn exchange<'a>(
    process: &'a mut Process,
    kind: u8,
    message: &impl Serialize,
    outbox: &mut Vec<u8>,
) -> Result<&'a [u8], Trouble> {
    frame::start(outbox);
    messages::encode(message, outbox);
    process.send(frame::finish(outbox, kind))?;
    receive(process)
}

pub fn receive(process: &mut Process) -> Result<&[u8], Trouble> {
    let garbled =
        || FaultKind::Protocol.because("it wrote to the descriptor that carries its moves");
    let (kind, length) = frame::parse_head(process.read_exact(frame::HEAD)?).ok_or_else(garbled)?;
    let body = process.read_exact(length)?;
    let text = || String::from_utf8_lossy(&body[..length.min(1000)]);
    match kind {
        frame::DONE => Ok(body),
        frame::FAILED if body.starts_with(b"panicked") => {
            Err(FaultKind::Crash.because(format!("it {}", text())))
        }
        frame::FAILED => Err(FaultKind::Crash.because(text())),
        _ => Err(garbled()),
    }
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Trouble> {
    messages::decode(bytes)
        .map_err(|cause| FaultKind::Protocol.because(format!("it sent an {cause}")))
}
