//! What kind of agent some files are: which one to run, with what, and in which protocol.

mod binary;
mod cargo;
mod compile;
mod dotnet;
mod entry;
mod function;
mod handshake;
mod heuristic;
mod kind;
mod manifest;
mod probe;
mod source;

use std::{fs, path::Path};

use hotbout_abi::messages::Description;
use hotbout_referee::PlayerError;
use hotbout_rules::GameSpec;
use hotbout_sandbox::Launcher;

use self::{
    kind::{File, Kind},
    manifest::AgentManifest,
};
use crate::{
    build::{Build, Refusal, unreadable},
    protocols::{Protocol, plugin},
};

/// What is known of some files before they are looked at.
pub struct Hints<'a> {
    /// The protocol, if the user has named one.
    pub protocol: Option<Protocol>,
    /// The games that the build is wanted for. It shows its protocol by a move in one.
    pub games: &'a [GameSpec],
    /// The puzzles that it may be a heuristic for.
    pub puzzles: &'a [&'a str],
}

/// Fills in the recipe of an agent or a heuristic, and compiles its files if they need it.
pub fn identify(build: &mut Build, hints: &Hints, launcher: &Launcher) -> Result<(), Refusal> {
    let manifest = AgentManifest::read(&build.files())?;
    let mut protocol = hints.protocol.or(manifest.protocol);
    let clues = find_command(build, &manifest, &mut protocol, launcher)?;
    let clues: Vec<&File> = clues.iter().collect();
    build.recipe.options = manifest.options;
    build.recipe.games = manifest.games;
    let declared = manifest.heuristic.as_deref();
    heuristic::recognise(&mut build.recipe, declared, hints.puzzles, &mut protocol, &clues)?;
    match protocol {
        Some(protocol) => build.recipe.protocol = protocol,
        None => find_protocol(build, &clues, hints.games, launcher)?,
    }
    let adapter = build.recipe.protocol.adapter(&build.recipe.options);
    adapter.map_err(|cause| Refusal::Unfit(cause.into()))?;
    if build.recipe.protocol == Protocol::Plugin {
        let description = describe_plugin(build, launcher)?;
        build.recipe.games.get_or_insert(description.games);
        build.recipe.heuristics = description.heuristics;
    }
    if build.recipe.introduction.is_none() {
        build.recipe.introduction = build.hear_introduction(launcher)?;
    }
    build.check_paths(launcher)?;
    let game = hints.games.iter().find(|game| build.plays(game).is_ok());
    build.recipe.options = build.check_options(&build.recipe.options, game, launcher)?;
    Ok(())
}

/// A file with `choose` may read its input only for its author's own tests.
fn find_protocol(
    build: &mut Build,
    clues: &[&File],
    games: &[GameSpec],
    launcher: &Launcher,
) -> Result<(), Refusal> {
    let found = handshake::find_protocol(build, clues, games, launcher);
    let entry = clues.iter().find(|file| build.recipe.entry.as_ref() == Some(&file.name));
    let is_function = entry.is_some_and(|file| function::takes_turn(file));
    if is_function && matches!(found, Err(Refusal::Unfit(_))) {
        build.recipe.protocol = Protocol::Function;
        return Ok(());
    }
    found
}

/// The command that runs files which are no agent, and so are asked nothing. They are compiled if
/// they need it.
pub fn program_command(build: &mut Build, launcher: &Launcher) -> Result<Vec<String>, Refusal> {
    let manifest = AgentManifest::read(&build.files())?;
    let mut implied = None;
    find_command(build, &manifest, &mut implied, launcher)?;
    let command = build.recipe.command.clone();
    match implied {
        Some(Protocol::Plugin) => Err(Refusal::Unfit("it is a library, and no program".into())),
        Some(Protocol::Prolog) => Ok([vec!["swipl".into(), "-q".into()], command].concat()),
        _ => Ok(command),
    }
}

/// Fills in the recipe of a game's rules, and compiles its files if they need it.
pub fn identify_rules(
    build: &mut Build,
    entry: Option<&str>,
    launcher: &Launcher,
) -> Result<(), Refusal> {
    let mut manifest = AgentManifest::read(&build.files())?;
    let AgentManifest { protocol, games, heuristic, options, .. } = &manifest;
    if protocol.is_some() || games.is_some() || heuristic.is_some() || !options.is_empty() {
        return Err(Refusal::Unfit("a game's settings take only `command` and `build`".into()));
    }
    manifest.command = manifest.command.or(entry.map(|entry| vec![entry.into()]));
    let mut implied = None;
    find_command(build, &manifest, &mut implied, launcher)?;
    if implied == Some(Protocol::Prolog) {
        build.recipe.command.splice(..0, ["swipl".into(), "-q".into()]);
    }
    build.recipe.protocol = implied.filter(|it| *it == Protocol::Plugin).unwrap_or(Protocol::Json);
    Ok(())
}

/// Loads a plugin in a worker of its own, and asks what it can do.
fn describe_plugin(build: &Build, launcher: &Launcher) -> Result<Description, PlayerError> {
    let mut process = build.start(&build.new_scratch(launcher)?, launcher)?;
    let greeting = plugin::receive(&mut process);
    plugin::decode(greeting.map_err(|failure| build.recipe.while_starting(failure))?)
}

/// Sets the build's command. Gives the files that may show the protocol.
fn find_command(
    build: &mut Build,
    manifest: &AgentManifest,
    protocol: &mut Option<Protocol>,
    launcher: &Launcher,
) -> Result<Vec<File>, Refusal> {
    if let Some(command) = &manifest.build {
        compile::run(build, command, launcher)?;
    }
    match &manifest.command {
        Some(words) => use_command(build, words, protocol, launcher),
        None => use_entry_point(build, protocol, launcher),
    }
}

/// Sets the command that the manifest gives. Gives the files that may show the protocol.
fn use_command(
    build: &mut Build,
    words: &[String],
    protocol: &mut Option<Protocol>,
    launcher: &Launcher,
) -> Result<Vec<File>, Refusal> {
    let (first, arguments) = words.split_first().expect("a manifest's command has a word");
    let files = match kind::survey(&build.files(), *protocol) {
        // The command may know how to run what we do not.
        Err(Refusal::Unfit(_)) => Vec::new(),
        files => files?,
    };
    let name = first.trim_start_matches("./");
    let start = if is_inside(&build.files(), name) {
        let entry = File::read(&build.files(), name, *protocol)?;
        command_for(build, &entry, &files, protocol, launcher)?
    } else {
        vec![first.clone()]
    };
    build.recipe.command = [start, arguments.into()].concat();
    build.recipe.entry = Some(words.join(" "));
    Ok(files)
}

/// Sets the command that runs the entry point. Gives the files that may show the protocol.
fn use_entry_point(
    build: &mut Build,
    protocol: &mut Option<Protocol>,
    launcher: &Launcher,
) -> Result<Vec<File>, Refusal> {
    if let Some(assembly) = dotnet::program(build, launcher)? {
        build.recipe.command = vec!["dotnet".into(), format!("./{}", assembly.name)];
        build.recipe.entry = assembly.name.rsplit('/').next().map(String::from);
        return Ok(vec![assembly]);
    }
    let mut files = kind::survey(&build.files(), *protocol)?;
    if cargo::is_project(&build.files(), &files) {
        let product = cargo::build(build, launcher)?;
        build.recipe.command = command_for(build, &product, &[], protocol, launcher)?;
        return Ok(vec![product]);
    }
    let entry = match function::find(&files, *protocol)? {
        Some(entry) => {
            *protocol = Some(Protocol::Function);
            entry
        }
        None => entry::choose(&files)?.clone(),
    };
    build.recipe.command = command_for(build, &entry, &files, protocol, launcher)?;
    // A shell script may start any of the other files.
    let is_shell = matches!(entry.interpreter(), Some("sh" | "bash" | "dash"));
    files.retain(|file| is_shell || file.shares_language_with(&entry));
    build.recipe.entry = Some(entry.name);
    Ok(files)
}

fn is_inside(folder: &Path, name: &str) -> bool {
    let plain =
        Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)));
    plain && folder.join(name).is_file()
}

/// The words that run a file. Some kinds of file also settle the protocol.
fn command_for(
    build: &mut Build,
    entry: &File,
    files: &[File],
    protocol: &mut Option<Protocol>,
    launcher: &Launcher,
) -> Result<Vec<String>, Refusal> {
    let path = format!("./{}", entry.name);
    let implied = match entry.kind {
        Kind::Library => Some(Protocol::Plugin),
        Kind::Prolog => Some(Protocol::Prolog),
        _ => None,
    };
    *protocol = protocol.or(implied);
    if (*protocol == Some(Protocol::Plugin)) != (entry.kind == Kind::Library) {
        let name = &entry.name;
        let protocol = protocol.unwrap_or(Protocol::Plugin);
        return Err(Refusal::Unfit(format!(
            "{name} cannot speak the {protocol} protocol: a library is a plugin, and nothing else is"
        )));
    }
    Ok(match &entry.kind {
        Kind::Library | Kind::Program | Kind::Data => vec![path],
        Kind::Prolog if *protocol == Some(Protocol::Prolog) => vec![path],
        Kind::Prolog => vec!["swipl".into(), "-q".into(), path],
        Kind::Jar => vec!["java".into(), "-jar".into(), path],
        Kind::Script(interpreter) => {
            mend_line_ends(&build.files().join(&entry.name), &entry.content).map_err(unreadable)?;
            [interpreter.clone(), vec![path]].concat()
        }
        Kind::Source(language) => compile::source(build, *language, entry, files, launcher)?,
    })
}

/// A shell takes a carriage return or a byte-order mark for part of a command.
fn mend_line_ends(path: &Path, content: &[u8]) -> std::io::Result<()> {
    let whole = content.len() as u64 == path.metadata()?.len();
    let marked = encoding_is_marked(content);
    if whole && (marked || str::from_utf8(content).is_ok_and(|text| text.contains("\r\n"))) {
        fs::remove_file(path)?;
        fs::write(path, hotbout_files::decode(content))?;
    }
    Ok(())
}

fn encoding_is_marked(content: &[u8]) -> bool {
    matches!(content, [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// Whether a file is compiled code. It fails if that is for another processor or a newer glibc.
pub fn is_native(path: &Path) -> Result<bool, Refusal> {
    binary::inspect(path).map(|kind| kind.is_some())
}
