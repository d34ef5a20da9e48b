//! A student's first project: it builds, plays and passes its test as it is.

mod game;
mod shell;

use std::{fmt, fs, io, path::Path};

use hotbout_arena::Arena;
use hotbout_libraries::{rust::api_files, texts_below, write_texts};
use hotbout_os::CAN_CONFINE;
use hotbout_players::Protocol;
use hotbout_rules::{
    Game, GameSpec, Rng, Status, each_game,
    text::{Cause, join, quote, shell_word, suggest},
};
use include_dir::{Dir, include_dir};
use serde::Serialize;

use crate::checkup::probes::random_game;

/// A folder for each template. A name's `.in` is dropped: it hides the file from cargo and git.
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
const RUSH_HOUR: &str = "rush-hour";
const BOARD_LANGUAGES: [&str; 4] = ["python", "c", "java", "cpp"];

/// The name and text of every file that any starter has, with its blanks not filled in.
pub fn starter_files() -> Vec<(String, String)> {
    let own = |(name, text): &(&str, &str)| (name.trim_end_matches(".in").into(), text.to_string());
    texts_below(&TEMPLATES).iter().map(own).chain(api_files()).collect()
}

/// What a project is for.
#[derive(Clone, Debug)]
pub enum Subject {
    /// An agent for a game.
    Game(GameSpec),
    /// A heuristic for Rush Hour.
    RushHour,
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Game(game) => game.fmt(f),
            Subject::RushHour => f.pad(RUSH_HOUR),
        }
    }
}

impl Subject {
    /// Whether a text names Rush Hour, and so no game.
    pub fn is_rush_hour(text: &str) -> bool {
        text.trim().to_lowercase().replace(['-', '_', ' '], "") == "rushhour"
    }

    /// The languages that fit, the usual one first.
    pub fn languages(&self) -> Vec<&'static str> {
        let Subject::Game(game) = self else { return vec!["rust", "python"] };
        let prolog = Protocol::Prolog.suits(game).is_ok().then_some("prolog");
        // An agent in Rust is compiled with its game's rules.
        let rust = game.dropped().is_none().then_some("rust");
        rust.into_iter().chain(["python", "c", "java", "cpp"]).chain(prolog).collect()
    }
}

/// A project, and the commands that its author runs in its folder.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Project {
    /// The file to make better.
    pub edit: &'static str,
    /// Runs its test.
    pub test: &'static str,
    /// Has hotbout try it.
    pub check: String,
    /// Puts it in the drop folder.
    pub drop: String,
    #[serde(skip)]
    files: Vec<(String, String)>,
}

impl Project {
    /// The files of a project, none of which is written yet. The error is for people.
    pub fn new(
        name: &str,
        subject: &Subject,
        language: &str,
        arena: &Arena,
    ) -> Result<Project, Cause> {
        let language = find_language(language, &subject.languages(), &subject.to_string())?;
        let family = if matches!(subject, Subject::Game(_)) { "agent" } else { "heuristic" };
        Project::from_templates(family, name, subject, language, arena)
    }

    /// The same for a tic-tac-toe player that is run for each move, and reads `board.txt`.
    pub fn board_player(
        name: &str,
        subject: &Subject,
        language: &str,
        arena: &Arena,
    ) -> Result<Project, Cause> {
        if !matches!(subject, Subject::Game(game) if Protocol::Board.suits(game).is_ok()) {
            return Err(format!("a board.txt player is for tictactoe, not {subject}").into());
        }
        let language = find_language(language, &BOARD_LANGUAGES, "a board.txt player")?;
        Project::from_templates("board", name, subject, language, arena)
    }

    /// Joins the template folders `FAMILY`, `FAMILY-LANGUAGE` and `LANGUAGE`.
    fn from_templates(
        family: &str,
        name: &str,
        subject: &Subject,
        language: &str,
        arena: &Arena,
    ) -> Result<Project, Cause> {
        check_name(name, arena)?;
        let library = name.to_lowercase().replace('-', "_");
        let mut project =
            Project::commands(name, &library, subject, language, &arena.drop_folder());
        let mut values = vec![
            ("name", name.to_owned()),
            ("library", library),
            ("game", subject.to_string()),
            ("edit", project.edit.into()),
            ("test", project.test.into()),
            ("check", project.check.clone()),
            ("drop", project.drop.clone()),
        ];
        if let Subject::Game(game) = subject {
            values.extend(game_values(game));
        }
        let feature = match subject {
            Subject::Game(game) => format!("{:?}", game.name()),
            Subject::RushHour => String::new(),
        };
        values.push(("features", feature));
        let folders = [family.into(), format!("{family}-{language}"), language.into()];
        project.files = folders.iter().flat_map(|folder| fill(folder, &values)).collect();
        project.files.extend((language == "rust").then(api_files).into_iter().flatten());
        Ok(project)
    }

    fn commands(
        name: &str,
        library: &str,
        subject: &Subject,
        language: &str,
        watch: &Path,
    ) -> Project {
        let is_agent = matches!(subject, Subject::Game(_));
        let (edit, test) = match language {
            "rust" => ("src/lib.rs", "cargo test"),
            "python" if is_agent => ("agent.py", shell::PYTHON_TEST),
            "python" => ("heuristic.py", shell::PYTHON_TEST),
            "c" => ("agent.c", "cc -o .test agent.c tests/test.c && ./.test"),
            "cpp" => ("agent.cpp", "c++ -std=c++20 -o .test agent.cpp tests/test.cpp && ./.test"),
            "java" => {
                ("Agent.java", "javac -d .test *.java tests/*.java && java -cp .test AgentTest")
            }
            _ => ("agent.pl", "swipl -g run_tests -t halt agent.pl tests/test.pl"),
        };
        let place = |file: String| shell_word(&watch.join(file).to_string_lossy());
        let (build, product, drop) = match language {
            // A library that is built on any other system would not run in an arena on Linux.
            "rust" if cfg!(target_os = "linux") => {
                let product = format!("target/release/lib{library}.so");
                let drop = format!("cp {product} {}", place(format!("{name}.so")));
                ("cargo build --release && ", product, drop)
            }
            _ => ("", "\"$PWD\"".into(), shell::copy_project(language, &place(name.into()))),
        };
        // A dropped game is known only in its arena.
        let is_dropped = matches!(subject, Subject::Game(game) if game.dropped().is_some());
        let arena = shell_word(&watch.with_file_name("").components().as_path().to_string_lossy());
        let flag = if is_dropped { format!(" -C {arena}") } else { String::new() };
        let check = match subject {
            Subject::Game(game) => {
                format!("{build}hotbout{flag} check {product} --game {}", typed_elsewhere(game))
            }
            Subject::RushHour => format!("{build}hotbout solve judge {product}"),
        };
        Project { edit, test, check, drop: format!("{build}{drop}"), files: Vec::new() }
    }

    /// Writes the project in a folder that is new or empty.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        if fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some()) {
            return Err(io::Error::new(
                io::ErrorKind::AlreadyExists,
                "it exists: pick another name",
            ));
        }
        write_texts(folder, &self.files)?;
        // Where there is no sandbox, its author must choose to do without.
        if CAN_CONFINE { Ok(()) } else { write_texts(folder, &fill("unconfined", &[])) }
    }
}

/// What names a game from any folder.
fn typed_elsewhere(game: &GameSpec) -> String {
    let typed = game.typed_as();
    let is_path = typed != game.as_str();
    let whole = std::path::absolute(typed).ok().filter(|_| is_path);
    shell_word(&whole.map_or(typed.into(), |path| path.to_string_lossy().into_owned()))
}

fn find_language(
    given: &str,
    known: &[&'static str],
    purpose: &str,
) -> Result<&'static str, Cause> {
    let plain = given.to_lowercase().replace("c++", "cpp");
    let found = known.iter().find(|language| **language == plain);
    found
        .copied()
        .ok_or_else(|| {
            format!("{} is no language for {purpose}; {}", quote(given), suggest(given, known))
        })
        .map_err(Cause::from)
}

/// The name goes into source code, manifests and commands as it is.
fn check_name(name: &str, arena: &Arena) -> Result<(), Cause> {
    let plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if !plain || !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.len() > 60 {
        let rule = "start with a letter, and use up to 60 plain letters, digits, - and _";
        return Err(format!("{} cannot name a project: {rule}", quote(name)).into());
    }
    if arena.bundled().find(name).is_some() || name.starts_with("hotbout") {
        Err(format!("the name {} is taken by hotbout itself", quote(name)).into())
    } else {
        Ok(())
    }
}

fn game_values(game: &GameSpec) -> [(&'static str, String); 8] {
    let mut path = "";
    each_game!(G => if G::NAME == game.name() { path = std::any::type_name::<G>() });
    // The type may be declared deeper than the game's own module, which exports it.
    let mut parts = path.split("::").skip_while(|part| *part != "games").skip(1).map(String::from);
    let guide = game.guide();
    let options = game.as_str().split_once(':').unwrap_or_default().1;
    let turns = random_game(game, &mut Rng::new(0));
    let first = turns.first().map(|first| {
        let Status::ToMove(seat) = first.status() else { unreachable!("these are turns") };
        let moves =
            first.legal_moves().into_iter().map(|step| format!("{:?}", first.move_text(step)));
        (first.view_text(seat).escape_debug().to_string(), join(moves, ", "))
    });
    let (position, moves) = first.unwrap_or_default();
    [
        ("position", position),
        ("moves", moves),
        ("module", parts.next().unwrap_or_default()),
        ("Game", parts.last().unwrap_or_default()),
        ("game_name", game.name().into()),
        ("options", options.into()),
        ("rules", join(&guide.rules, "\n\n")),
        ("notation", format!("- A position: {}\n- A move: {}", guide.position, guide.moves)),
    ]
}

/// A template folder's files, with each `{{key}}` filled in.
fn fill(folder: &str, values: &[(&str, String)]) -> Vec<(String, String)> {
    let file = |(path, text): (&str, &str)| {
        let name = path.strip_prefix(folder)?.strip_prefix('/')?.trim_end_matches(".in");
        let put = |text: String, (key, value): &(&str, String)| {
            text.replace(&format!("{{{{{key}}}}}"), value)
        };
        Some((name.replace("gitignore", ".gitignore"), values.iter().fold(text.into(), put)))
    };
    texts_below(&TEMPLATES).into_iter().filter_map(file).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_project_has_its_file_to_edit_and_no_blank_left() {
        let arena = Arena::new("class", &hotbout_players::Bundled::NONE, &[]);
        for name in GameSpec::names().into_iter().chain([RUSH_HOUR]) {
            let subject = name.parse().map_or(Subject::RushHour, Subject::Game);
            for language in subject.languages() {
                let project = Project::new("ana", &subject, language, &arena).unwrap();
                assert!(project.files.iter().any(|(path, _)| path == project.edit));
                let mut own =
                    project.files.iter().filter(|(path, _)| !path.starts_with("hotbout/"));
                assert!(own.all(|(_, text)| !text.contains("{{")), "{name} in {language}");
            }
        }
    }
}
