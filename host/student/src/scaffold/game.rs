//! A teacher's first game: it passes its trial and its tests as it is.

use hotbout_arena::Arena;
use hotbout_libraries::rust::api_files;
use hotbout_rules::text::{Cause, shell_word};

use super::{Project, check_name, fill, find_language, shell};

const LANGUAGES: [&str; 3] = ["python", "rust", "c"];

impl Project {
    /// The files of a game's project: a Python class, a Rust plugin, or a program in C.
    pub fn game(name: &str, language: &str, arena: &Arena) -> Result<Project, Cause> {
        let language = find_language(language, &LANGUAGES, "a game")?;
        check_name(name, arena)?;
        let library = name.to_lowercase().replace('-', "_");
        let place = |file: String| shell_word(&arena.games().folder().join(file).to_string_lossy());
        let (edit, test) = match language {
            "python" => ("game.py", shell::PYTHON_TEST),
            "rust" => ("src/rules.rs", "cargo test"),
            _ => ("game.c", "cc -o .test game.c tests/test.c && ./.test"),
        };
        let (build, product, drop) = match language {
            "python" => {
                ("", "\"$PWD\"".into(), format!("cp game.py {}", place(format!("{name}.py"))))
            }
            "rust" if cfg!(target_os = "linux") => {
                let product = format!("target/release/lib{library}.so");
                let drop = format!("cp {product} {}", place(format!("{library}.so")));
                ("cargo build --release && ", product, drop)
            }
            _ => ("", "\"$PWD\"".into(), shell::copy_project(language, &place(name.into()))),
        };
        let check = format!("{build}hotbout check --game {product}");
        let drop = format!("{build}{drop}");
        let values = [
            ("name", name.to_owned()),
            ("library", library),
            ("features", String::new()),
            ("edit", edit.into()),
            ("test", test.into()),
            ("check", check.clone()),
            ("drop", drop.clone()),
        ];
        let folders = ["game".into(), format!("game-{language}"), language.into()];
        let mut files: Vec<_> = folders.iter().flat_map(|folder| fill(folder, &values)).collect();
        files.extend((language == "rust").then(api_files).into_iter().flatten());
        Ok(Project { edit, test, check, drop, files })
    }
}
