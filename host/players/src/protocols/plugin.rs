//! The host's side of a [worker](crate::worker).

use std::{collections::BTreeMap, time::Duration};

use hotbout_abi::{
    DeclaredOption,
    messages::{self, Open, Reply, ReportMessage, Request, TurnRequest},
};
use hotbout_referee::{FaultKind, PlayerError, SearchReport, Seating};
use hotbout_rules::{Limit, MoveCode, text::Cause};
use hotbout_sandbox::Process;
use serde::{Deserialize, Serialize};

use super::adapter::{Adapter, AgentOptions, Question};
use crate::frame;

/// The nodes for each ply of a depth limit, for a plugin that was built before there was one.
const NODES_FOR_A_PLY: u64 = 1000;

#[derive(Default)]
pub struct Plugin {
    options: BTreeMap<String, String>,
    report: Option<ReportMessage>,
    /// Buffers that are used again for every move.
    view: Vec<u8>,
    outbox: Vec<u8>,
}

impl Plugin {
    pub fn open(options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
        Ok(Box::new(Plugin { options: options.clone(), ..Plugin::default() }))
    }

    /// Asks a new worker which options its agent has in a game.
    pub fn declared_options(
        process: &mut Process,
        seating: &Seating,
    ) -> Result<Vec<DeclaredOption>, PlayerError> {
        let mut plugin = Plugin::default();
        plugin.greet(process)?;
        plugin.begin(process, seating)?;
        let request = Request { options: true, ..Request::default() };
        let reply: Reply = decode(exchange(process, frame::CALL, &request, &mut plugin.outbox)?)?;
        Ok(reply.options)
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
        self::open(process, &open, &mut self.outbox)
    }

    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError> {
        self.view.clear();
        question.view.encode(&mut self.view);
        let micros = |time: Duration| Some(time.as_micros() as u64);
        let mut turn = TurnRequest { view: &self.view, ..TurnRequest::default() };
        match question.allowance.limit {
            Limit::Clock { base, increment } => {
                turn.time = micros(base);
                turn.increment = micros(increment);
            }
            Limit::MoveTime(time) => turn.time = micros(time),
            Limit::Nodes(nodes) => turn.nodes = Some(nodes),
            Limit::Depth(plies) => {
                turn.depth = Some(plies);
                turn.nodes = Some(u64::from(plies) * NODES_FOR_A_PLY);
            }
        }
        let request = Request { turn: Some(turn), ..Request::default() };
        let reply = call(process, &request, &mut self.outbox)?;
        self.report = reply.search;
        reply.step.map(MoveCode).ok_or_else(|| FaultKind::Protocol.because("it gave no move"))
    }

    fn take_report(&mut self) -> Option<SearchReport> {
        let ReportMessage { score, mate, depth, nodes, line } = self.report.take()?;
        let line = line.split_whitespace().map(String::from).collect();
        Some(SearchReport { score, mate, depth, nodes, line })
    }
}

/// Starts a session, in place of any other.
pub fn open(process: &mut Process, open: &Open, outbox: &mut Vec<u8>) -> Result<(), PlayerError> {
    exchange(process, frame::OPEN, open, outbox).map(drop)
}

/// Asks the session something.
pub fn call(
    process: &mut Process,
    request: &Request,
    outbox: &mut Vec<u8>,
) -> Result<Reply, PlayerError> {
    decode(exchange(process, frame::CALL, request, outbox)?)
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

/// The next message, or the failure that comes in its place.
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

/// Reads a message.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, PlayerError> {
    messages::decode(bytes)
        .map_err(|cause| FaultKind::Protocol.because(format!("it sent an {cause}")))
}
