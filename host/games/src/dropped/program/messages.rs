//! The lines of the rules protocol. One may have 1 MiB, and nest 128 deep.

use hotbout_referee::FaultKind;
use hotbout_rules::{Law, RulesFault};
use hotbout_sandbox::Heard;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, value::RawValue};

use crate::dropped::worker::Worker;

/// The kinds of request. Every program answers the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Describe,
    Start,
    Play,
    Parse,
    Sample,
    Playout,
    Look,
}

/// What a reply may say of a state besides who moves next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extra {
    Text,
    Views,
    Leads,
    Board,
}

impl Extra {
    pub const ALL: [Extra; 4] = [Extra::Text, Extra::Views, Extra::Leads, Extra::Board];
}

#[derive(Serialize)]
pub struct Request<'a> {
    pub ask: Ask,
    pub options: &'a Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<&'a RawValue>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub step: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<f64>,
    /// Whether the state will be named again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub keep: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub want: &'a [Extra],
    /// States that will not be named again.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub forget: &'a [Box<RawValue>],
}

impl<'a> Request<'a> {
    pub fn new(ask: Ask, options: &'a Map<String, Value>) -> Request<'a> {
        Request {
            ask,
            options,
            state: None,
            step: None,
            position: None,
            view: None,
            seat: None,
            seed: None,
            time_ms: None,
            keep: false,
            want: &[],
            forget: &[],
        }
    }
}

/// The answer to any request. Whatever a law covers is read as plain data, and is checked later.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reply {
    error: Option<String>,
    /// Why the text of a `parse` is no position.
    pub unreadable: Option<String>,

    pub options: Map<String, Value>,
    pub any_options: bool,
    pub summary: Option<String>,
    pub rules: Vec<String>,
    pub notation: Option<String>,

    pub seats: Option<usize>,
    pub max_plies: Option<u32>,
    pub answers: Vec<Ask>,

    pub state: Option<Box<RawValue>>,
    pub to_move: Value,
    pub moves: Value,
    pub weights: Value,
    pub scores: Value,
    pub text: Option<String>,
    pub views: Option<Vec<Value>>,
    pub leads: Option<Vec<f64>>,
    pub board: Option<Vec<Value>>,
}

impl Reply {
    pub fn extras(&self) -> Vec<Extra> {
        let is_given = |extra: &Extra| match extra {
            Extra::Text => self.text.is_some(),
            Extra::Views => self.views.is_some(),
            Extra::Leads => self.leads.is_some(),
            Extra::Board => self.board.is_some(),
        };
        Extra::ALL.into_iter().filter(is_given).collect()
    }
}

/// Sends a request, and reads the reply. A line that is no JSON object is a print.
pub fn send(worker: &mut Worker, request: &Request) -> Result<Reply, RulesFault> {
    let mut line = serde_json::to_vec(request).expect("a request is plain data");
    line.push(b'\n');
    let reply: Reply = worker.exchange(|process| {
        process.send(&line)?;
        process.listen(|line| match serde_json::from_str(line) {
            _ if !line.starts_with('{') => Ok(Heard::Stray),
            Ok(reply) => Ok(Heard::Answer(reply)),
            Err(error) if error.is_data() => {
                Err(FaultKind::Protocol.because(format!("its reply will not do: {error}")))
            }
            Err(_) => Ok(Heard::Stray),
        })
    })?;
    match &reply.error {
        Some(error) => Err(worker.fault(Law::Runs, error)),
        None => Ok(reply),
    }
}
