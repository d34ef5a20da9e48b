//! Finding a program's protocol by speaking each to it, the likeliest first.

use std::time::Duration;

use hotbout_referee::{Fault, FaultKind, HostError, PlayerError};
use hotbout_rules::GameSpec;
use hotbout_sandbox::{Launcher, Process};

use super::{
    kind::{File, Kind},
    probe,
};
use crate::{Build, Protocol, Recipe, Refusal};

/// The time that a program which has loaded gets at first, in a protocol of which it gives no sign.
const BRIEFLY: Duration = Duration::from_millis(1500);

const NO_PROTOCOL: &str = "it answered in no protocol; name one with `protocol` in agent.toml";

/// Each protocol, in the order tried, with words that its programs tend to hold. Those that end
/// the program's input come last, because engines spin when it ends.
const SIGNS: [(Protocol, &[&str]); 9] = [
    (Protocol::Uci, &["uciok"]),
    (Protocol::Uci, &["ucinewgame"]),
    (Protocol::Gtp, &["genmove"]),
    (Protocol::Uai, &["uaiok"]),
    (Protocol::Ugi, &["ugiok"]),
    (Protocol::Gomocup, &["START", "BEGIN", "TURN"]),
    (Protocol::Json, &["moves"]),
    (Protocol::Board, &["board.txt"]),
    (Protocol::Stdin, &[]),
];

/// The layouts that `stdin` programs commonly read, as `header` and `board`.
const LAYOUTS: [[&str; 2]; 5] =
    [["size", "line"], ["none", "line"], ["player", "rows"], ["size", "rows"], ["none", "rows"]];

/// Sets the build's protocol. `files` are searched for signs, and `games` are those wanted.
pub fn find_protocol(
    build: &mut Build,
    files: &[&File],
    games: &[GameSpec],
    launcher: &Launcher,
) -> Result<(), Refusal> {
    let mentioned = |word: &str| files.iter().any(|file| file.mentions(word));
    let mut signed: Vec<Protocol> = SIGNS
        .iter()
        .filter(|(_, words)| !words.is_empty() && words.iter().all(|word| mentioned(word)))
        .map(|&(protocol, _)| protocol)
        .collect();
    signed.dedup();
    // Many programs speak of moves, but few of board.txt. An engine can speak several protocols.
    signed.sort_by_key(|&protocol| (protocol == Protocol::Json, !is_wanted(protocol, games)));

    // The refusal names the file and the warnings once, and not for each protocol.
    let mut bare = build.clone();
    bare.recipe.entry = None;
    bare.recipe.warnings.clear();
    let mut search = Search { build: bare, games, launcher, failures: Vec::new() };
    // Compiled code can be packed, which hides its signs.
    let may_hide_signs = files.iter().any(|file| matches!(file.kind, Kind::Jar | Kind::Program));
    let slow: &[Protocol] = if may_hide_signs {
        &[Protocol::Uci, Protocol::Gtp, Protocol::Uai, Protocol::Gomocup, Protocol::Stdin]
    } else {
        &[Protocol::Stdin]
    };
    if let Some(found) = search.run(&signed, slow)? {
        build.recipe.protocol = found.protocol;
        build.recipe.options = found.options;
        build.recipe.introduction = found.introduction;
        return Ok(());
    }
    let missing = search.failures.iter().find_map(|failure| Process::missing_command(&failure.log));
    let writes_json = ["json", "JSON", "move\"", "move\\\""].into_iter().any(mentioned);
    let is_likely = |protocol: &&Protocol| **protocol != Protocol::Json || writes_json;
    if let Some(&protocol) = signed.iter().find(is_likely).filter(|_| missing.is_none()) {
        // Its trial, or its first game, then says what is wrong in that protocol's own terms.
        build.recipe.protocol = protocol;
        return Ok(());
    }
    let mut failures = search.failures;
    failures.sort_by_key(|failure| SIGNS.iter().position(|(it, _)| *it == failure.protocol));
    let log = failures.last().map_or("", |failure| failure.log.trim_end());
    let (cause, tried) = match missing.or_else(|| common_cause(&failures)) {
        Some(cause) => (cause, String::new()),
        None if build.recipe.warnings.is_empty() => (NO_PROTOCOL.into(), list(&failures)),
        None => ("it gave no move, and its compiler's warning may say why".into(), list(&failures)),
    };
    let warnings = build.recipe.warnings_note();
    let entry = build.recipe.entry_note();
    Err(Refusal::Unfit(format!("{cause}{warnings}{tried}{entry}\n{log}")))
}

fn is_wanted(protocol: Protocol, games: &[GameSpec]) -> bool {
    games.iter().any(|game| protocol.suits(game).is_ok())
}

/// A probe that failed.
struct Failure {
    protocol: Protocol,
    fault: Fault,
    log: String,
}

struct Search<'a> {
    build: Build,
    games: &'a [GameSpec],
    launcher: &'a Launcher,
    /// For each protocol tried, the failure that says most.
    failures: Vec<Failure>,
}

impl Search<'_> {
    /// The first recipe in which the program answers. The `signed` protocols get the whole start-up
    /// time at once, and the `slow` ones get it if a brief try was too short.
    fn run(&mut self, signed: &[Protocol], slow: &[Protocol]) -> Result<Option<Recipe>, HostError> {
        let full = self.launcher.startup_time;
        for &protocol in signed {
            if let Some(found) = self.try_protocol(protocol, full)? {
                return Ok(Some(found));
            }
        }
        let mut unsigned = SIGNS.map(|(protocol, _)| protocol).to_vec();
        unsigned.dedup();
        // Each try can take seconds, so the unlikeliest are spared.
        unsigned.retain(|&protocol| match protocol {
            Protocol::Uci | Protocol::Gtp => is_wanted(protocol, self.games),
            other => other != Protocol::Ugi,
        });
        let mut time = BRIEFLY.min(full);
        let mut is_measured = false;
        for protocol in unsigned.into_iter().filter(|protocol| !signed.contains(protocol)) {
            let mut found = self.try_protocol(protocol, time)?;
            if found.is_none() && self.timed_out(protocol) && !is_measured {
                is_measured = true;
                let Some(loading) = self.loading_time()? else {
                    // Only a `board` program can do without its input.
                    return self.try_protocol(Protocol::Board, time);
                };
                if loading > BRIEFLY / 3 {
                    time = (time + loading).min(full);
                    found = self.try_protocol(protocol, time)?;
                }
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        for &protocol in slow.iter().filter(|protocol| time < full && !signed.contains(protocol)) {
            if !self.timed_out(protocol) {
                continue;
            }
            if let Some(found) = self.try_protocol(protocol, full)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn timed_out(&self, protocol: Protocol) -> bool {
        let mut own = self.failures.iter().filter(|failure| failure.protocol == protocol);
        own.any(|failure| failure.fault.kind == FaultKind::Timeout)
    }

    /// None if the program reads nothing within the start-up time.
    fn loading_time(&mut self) -> Result<Option<Duration>, HostError> {
        self.build.recipe.protocol = Protocol::Json;
        match probe::loading_time(&self.build, self.launcher) {
            Ok(time) => Ok(Some(time)),
            Err(PlayerError::Host(error)) => Err(error),
            Err(PlayerError::Agent(fault)) => {
                let log = self.failures.pop().map(|failure| failure.log).unwrap_or_default();
                self.failures.push(Failure { protocol: Protocol::Json, fault, log });
                Ok(None)
            }
        }
    }

    /// Tries a protocol in each game and layout, with `time` to start and to answer.
    fn try_protocol(
        &mut self,
        protocol: Protocol,
        time: Duration,
    ) -> Result<Option<Recipe>, HostError> {
        self.failures.retain(|failure| failure.protocol != protocol);
        let launcher = Launcher { startup_time: time, ..self.launcher.clone() };
        let variants = self.variants(protocol);
        let Some(first) = variants.first() else { return Ok(None) };
        for game in self.games_for(first) {
            for variant in &variants {
                let (fault, log) = match probe::speak(variant, &game, &launcher) {
                    (Ok(introduction), _) => {
                        return Ok(Some(Recipe { introduction, ..variant.recipe.clone() }));
                    }
                    (Err(PlayerError::Host(error)), _) => return Err(error),
                    (Err(PlayerError::Agent(fault)), log) => (fault, log),
                };
                let is_timeout = fault.kind == FaultKind::Timeout;
                if is_timeout || self.failures.iter().all(|known| known.protocol != protocol) {
                    self.failures.retain(|known| known.protocol != protocol);
                    self.failures.push(Failure { protocol, fault, log });
                }
                if is_timeout {
                    return Ok(None);
                }
            }
        }
        Ok(None)
    }

    /// The build as a speaker of a protocol, in each layout that its options leave open.
    fn variants(&self, protocol: Protocol) -> Vec<Build> {
        let mut variants: Vec<Build> = Vec::new();
        for [header, board] in LAYOUTS {
            let mut variant = self.build.clone();
            variant.recipe.protocol = protocol;
            if protocol == Protocol::Stdin {
                variant.recipe.options.entry("header".into()).or_insert(header.into());
                variant.recipe.options.entry("board".into()).or_insert(board.into());
            }
            let is_new = variants.iter().all(|known| known.recipe != variant.recipe);
            if is_new && protocol.adapter(&variant.recipe.options).is_ok() {
                variants.push(variant);
            }
        }
        variants
    }

    /// The wanted games that a build could play, and then its own first or its protocol's usual one.
    fn games_for(&self, build: &Build) -> Vec<GameSpec> {
        let protocol = build.recipe.protocol;
        let usual = match protocol {
            Protocol::Json | Protocol::Ugi => "ataxx",
            Protocol::Gomocup => "tictactoe:k=15,line=5",
            other => other.games()[0],
        };
        let declared = build.recipe.games.iter().flatten().map(String::as_str);
        let mut others = declared.chain([usual]).filter_map(|game| game.parse().ok());
        let fallback = others.find(|game| protocol.suits(game).is_ok());
        let mut games: Vec<GameSpec> =
            self.games.iter().filter(|game| build.plays(game).is_ok()).cloned().collect();
        games.extend(fallback.filter(|game| !games.contains(game)));
        games
    }
}

/// The fault of a program to which nothing that it was told made a difference.
fn common_cause(failures: &[Failure]) -> Option<String> {
    let unread = failures.iter().find(|failure| failure.fault.detail.ends_with(Process::UNREAD));
    let [earlier @ .., last] = failures else { return None };
    let ending = last.fault.detail.trim_start_matches("at start-up, ");
    let is_alike = |other: &Failure| {
        let is_crash = other.fault.kind == FaultKind::Crash;
        is_crash && other.fault.detail.ends_with(ending) && other.log == last.log
    };
    let alike = (!earlier.is_empty() && earlier.iter().all(is_alike)).then_some(last);
    alike.or(unread).map(|failure| failure.fault.detail.clone())
}

fn list(failures: &[Failure]) -> String {
    failures.iter().map(|failure| format!("\nas {}: {}", failure.protocol, failure.fault)).collect()
}
