//! Rules that are compiled into a plugin: a Rust `Game`, and `export_game!`.

mod position;

use hotbout_abi::messages::{self, Open, Reply, Request};
use hotbout_players::{Build, worker::client};
use hotbout_referee::{FaultKind, HostError, PlayerError};
use hotbout_rules::{
    Law, RulesFault, SpecError,
    remote::{About, Call, Question},
};
use hotbout_sandbox::{Launcher, Process};
use serde::de::DeserializeOwned;

pub use self::position::PluginPosition;
use super::{
    DescribeError, Description, LauncherSource, Marks,
    description::full_name,
    worker::{Client, Worker},
};

pub fn describe(
    build: &Build,
    name: &str,
    options: &str,
    launcher: &LauncherSource,
) -> Result<Description, DescribeError> {
    let mut worker = start(build, Client::Referee, name, options, launcher)?;
    let about: About = ask(&mut worker, "", Question::Describe)?;
    let (_, options) = about.name.split_once(':').unwrap_or_default();
    Ok(Description {
        name: full_name(name, build.id, options),
        build: build.id,
        typed_as: about.name.clone(),
        seats: about.seats,
        default_limit: about.default_limit,
        max_plies: about.max_plies,
        manual: about.manual,
        properties: about.properties,
        options: about.options,
        program: None,
        marks: Marks::default(),
        forfeit_score: 0,
    })
}

fn launch(build: &Build, launcher: &Launcher) -> Result<Process, HostError> {
    build.start(&build.new_scratch(launcher)?, launcher)
}

/// A worker whose session is the rules of this variant.
fn start(
    build: &Build,
    client: Client,
    name: &str,
    options: &str,
    launcher: &LauncherSource,
) -> Result<Worker, DescribeError> {
    let mut worker = Worker::start(build, client, launcher, launch)?;
    let greeting: messages::Description =
        worker.exchange(|process| client::decode(client::receive(process)?))?;
    let refuse = |detail: String| Err(Law::Runs.broken(detail).into());
    match greeting.rules {
        Some(own) if own == name => {}
        // Agents name the games that they play by it.
        Some(own) => return refuse(format!("its `NAME` is {own}, so call the file {own}.so")),
        None => {
            return refuse("it exports no game: end src/lib.rs with export_game!(Yours)".into());
        }
    }
    let open = Open {
        game: format!("{name}:{options}"),
        options: [(messages::PART.into(), messages::RULES.into())].into(),
        ..Open::default()
    };
    let refusal =
        worker.exchange(|process| match client::open(process, &open, &mut Vec::new()) {
            Err(PlayerError::Agent(fault))
                if !options.is_empty() && fault.kind == FaultKind::Crash =>
            {
                Ok(Some(fault.detail))
            }
            opened => opened.map(|()| None),
        })?;
    refusal.map_or(Ok(worker), |cause| Err(DescribeError::Options(SpecError(cause))))
}

fn ask<T: DeserializeOwned>(
    worker: &mut Worker,
    position: &str,
    question: Question,
) -> Result<T, RulesFault> {
    let mut call = Vec::with_capacity(32 + position.len());
    messages::encode(&Call { position, question }, &mut call);
    let request = Request { rules: Some(&call), ..Request::default() };
    let mut outbox = Vec::with_capacity(32 + call.len());
    worker.exchange(|process| {
        let reply: Reply = client::call(process, &request, &mut outbox)?;
        client::decode(&reply.rules)
    })
}
