//! The host's side of a [worker](crate::worker).

use std::{collections::BTreeMap, time::Duration};

use hotbout_abi::messages::{
    Open, Reply, Request, TurnRequest, {self},
};
use hotbout_referee::{FaultKind, PlayerError, Seating};
use hotbout_rules::{Limit, MoveCode, text::Cause};
use hotbout_sandbox::Process;
use serde::{Deserialize, Serialize};

use super::adapter::{Adapter, AgentOptions, Question};
use crate::frame;

pub struct Plugin {
    options: BTreeMap<String, String>,
    /// Buffers that are used again for every move.
    view: Vec<u8>,
    outbox: Vec<u8>,
}

impl Plugin {
    pub fn open(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        Ok(Box::new(Plugin { options: options.clone(), view: Vec::new(), outbox: Vec::new() }))
    }
}

impl Adapter for Plugin {
    fn greet(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        receive(process).map(drop)
    }

    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), PlayerError> {
        let Seating { game, seat, seed, .. } = seating;
        let open = Open {
            game: game.to_string(),
            seat: seat.0,
            seed: *seed,
            options: self.options.clone(),
        };
        exchange(process, frame::OPEN, &open, &mut self.outbox).map(drop)
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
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
) -> Result<&'a [u8], PlayerError> {
    frame::start(outbox);
    messages::encode(message, outbox);
    process.send(frame::finish(outbox, kind))?;
    receive(process)
}

pub fn receive(process: &mut Process) -> Result<&[u8], PlayerError> {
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

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, PlayerError> {
    messages::decode(bytes)
        .map_err(|cause| FaultKind::Protocol.because(format!("it sent an {cause}")))
}
