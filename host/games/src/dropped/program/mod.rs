//! Rules that are a program, which answers a line of JSON with another. A Python class is served
//! through the same protocol, by `serve_class.py`. `docs/rules-protocol.md` describes it.

mod board;
mod conversation;
mod messages;
mod next;
mod notation;
mod options;
mod position;

use hotbout_players::Build;
use hotbout_referee::HostError;
use hotbout_rules::{Law, Limit, Manual, Properties, text::escape};
use hotbout_sandbox::{Launch, Launcher, Process, Role};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use self::messages::{Ask, Extra, Request};
pub use self::{conversation::Memory, position::ProgramPosition};
use super::{
    DescribeError, Description, LauncherSource, Marks,
    description::full_name,
    worker::{Client, Worker},
};

/// The option of a recipe whose command runs a file that holds a class, and no program.
pub const CLASS_OPTION: &str = "class";
/// A game of this form that stands for any of OpenSpiel's.
pub const OPENSPIEL_SOURCE: &str = include_str!("openspiel.py");

const SERVER_FILE: &str = ".hotbout-rules";
/// The game's files are kept off Python's path, so that one called `copy.py` hides no module.
const RUN_SERVER: &str =
    "import sys; del sys.path[0]; exec(compile(open('.hotbout-rules').read(), 'hotbout', 'exec'))";
const USUAL_MAX_PLIES: u32 = 10_000;
/// The most characters of a first position's text that stand for it in the game's notation.
const MAX_START_TEXT: usize = 80;

/// What a program's rules can do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Abilities {
    /// The options that the user has set, each of its default's type.
    options: Map<String, Value>,
    /// The optional requests that it answers.
    answers: Vec<Ask>,
    /// What it can say of a state besides who moves next.
    extras: Vec<Extra>,
    /// What the first position is called.
    start: String,
}

impl Abilities {
    fn has_secrets(&self) -> bool {
        self.extras.contains(&Extra::Views)
    }

    pub fn is_searchable(&self) -> bool {
        !self.has_secrets() || self.answers.contains(&Ask::Sample)
    }
}

fn launch(build: &Build, launcher: &Launcher) -> Result<Process, HostError> {
    let scratch = build.new_scratch(launcher)?;
    let mut command = build.recipe.command.clone();
    if build.recipe.options.contains_key(CLASS_OPTION) {
        scratch.put(SERVER_FILE, include_str!("serve_class.py"))?;
        let file = command.pop();
        command.extend(["-c".into(), RUN_SERVER.into()].into_iter().chain(file));
    }
    Launch { files: Some(&build.files()), scratch: &scratch, launcher }
        .program(&command, Role::Program)
}

pub fn describe(
    build: &Build,
    name: &str,
    options: &str,
    launcher: &LauncherSource,
) -> Result<Description, DescribeError> {
    let mut worker = Worker::start(build, Client::Referee, launcher, launch)?;
    let about = messages::send(&mut worker, &Request::new(Ask::Describe, &Map::new()));
    let about = about.map_err(|mut fault| {
        if !build.recipe.options.contains_key(CLASS_OPTION) {
            fault.detail += "\nit was run as a program that speaks the rules protocol, as it is no \
                             Python file with a `class Game`";
        }
        fault
    })?;
    let chosen = options::read(name, options, &about.options, about.any_options);
    let chosen = chosen.map_err(DescribeError::Options)?;
    let start = Request { want: &Extra::ALL, ..Request::new(Ask::Start, &chosen.values) };
    let first = messages::send(&mut worker, &start)?;
    let seats = first.seats.ok_or_else(|| Law::Runs.broken("it does not say how many `seats`"))?;
    let text = first.text.as_deref().unwrap_or_default().trim();
    let is_plain = (1..=MAX_START_TEXT).contains(&text.len())
        && !text.contains(char::is_control)
        && !notation::has_moves(text);
    let abilities = Abilities {
        options: chosen.values,
        answers: first.answers.clone(),
        extras: first.extras(),
        start: if is_plain { text } else { notation::START }.into(),
    };
    let name = full_name(name, build.id, &chosen.spelling);
    let safe = |text: &String| escape(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let manual = Manual {
        summary: about.summary.as_ref().map_or("A dropped game".into(), safe),
        rules: about.rules.iter().map(safe).collect(),
        options: chosen.in_force.iter().map(|(key, _)| (key.clone(), String::new())).collect(),
        position: notation::guide(&abilities),
        moves: about.notation.as_ref().map_or("As the rules list it.".into(), safe),
    };
    Ok(Description {
        typed_as: name.without_build().into(),
        name,
        build: build.id,
        seats,
        default_limit: Limit::USUAL,
        max_plies: first.max_plies.unwrap_or(USUAL_MAX_PLIES),
        manual,
        properties: Properties {
            complete_information: !abilities.has_secrets(),
            ..Properties::ALL
        },
        options: chosen.in_force,
        program: Some(abilities),
        marks: Marks::default(),
        forfeit_score: 0,
    })
}
