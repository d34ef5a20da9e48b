//! Which of a folder's files is run.

use std::path::Path;

use super::kind::{File, Kind};
use crate::Refusal;

/// The stems of scripts that make or test a project, and do not play.
const TOOLS: [&str; 10] = [
    "setup",
    "conftest",
    "build",
    "compile",
    "install",
    "configure",
    "clean",
    "make",
    "gradlew",
    "mvnw",
];
/// The words of a line that loads another source file.
const IMPORTS: [&str; 11] = [
    "import",
    "from",
    "require",
    "require_relative",
    "use",
    "source",
    "consult",
    "ensure_loaded",
    "use_module",
    "include",
    "load",
];

/// The one file that a folder is run by. Each rule keeps the candidates that meet it, if any do.
pub fn choose(files: &[File]) -> Result<&File, Refusal> {
    let runnable: Vec<&File> = files.iter().filter(|file| file.kind != Kind::Data).collect();
    let is_imported = |file: &File| runnable.iter().any(|other| imports(other, file));
    let is_program = |file: &File| match file.kind {
        Kind::Script(_) if is_imported(file) => file.has_main() && reads_input(file),
        Kind::Script(_) => file.has_main() || has_statements(file),
        Kind::Source(_) | Kind::Prolog => file.has_main(),
        Kind::Program | Kind::Jar | Kind::Library | Kind::Data => true,
    };
    let is_named =
        |file: &File, stems: &[&str]| stems.contains(&stem(file).to_lowercase().as_str());
    let rules: [&dyn Fn(&File) -> bool; 11] = [
        &|file| !is_tool(file),
        &is_program,
        &File::is_at_top,
        &|file| is_named(file, &["run", "start"]),
        &|file| matches!(file.kind, Kind::Program | Kind::Jar),
        &|file| is_named(file, &["main", "__main__"]),
        &|file| stem(file).starts_with("pbrain"),
        &|file| is_named(file, &["agent", "player", "bot", "engine"]),
        &|file| !is_imported(file),
        &File::has_main,
        &reads_input,
    ];
    let mut candidates = runnable.clone();
    for rule in rules {
        if candidates.len() > 1 {
            let kept: Vec<&File> = candidates.iter().copied().filter(|file| rule(file)).collect();
            candidates = if kept.is_empty() { candidates } else { kept };
        }
    }
    let marked: Vec<&File> = candidates.iter().copied().filter(|file| file.has_shebang()).collect();
    match (&candidates[..], &marked[..]) {
        (&[only], _) | (_, &[only]) => Ok(only),
        ([], _) => Err(nothing_to_run(files)),
        (several, _) => Err(Refusal::Unfit(format!(
            "any of {} could be the agent: name one `main`, or set `command` in agent.toml",
            some_names(several.iter().copied())
        ))),
    }
}

fn nothing_to_run(files: &[File]) -> Refusal {
    match files {
        [] => Refusal::Incomplete("it is empty: copy it again".into()),
        [only] if only.content.is_empty() => {
            Refusal::Incomplete("it is empty: copy the whole file again".into())
        }
        _ => Refusal::Unfit(format!(
            "it is no plugin, program, jar, script or source file that hotbout knows: give a script \
             a #! line, or say how to run it with `command` in agent.toml\nit holds {}",
            some_names(files.iter())
        )),
    }
}

fn some_names<'a>(files: impl Iterator<Item = &'a File>) -> String {
    files.take(5).map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn stem(file: &File) -> &str {
    Path::new(&file.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

pub fn is_tool(file: &File) -> bool {
    let stem = stem(file);
    let lower = stem.to_lowercase();
    let is_test = lower.split(['_', '-', '.']).any(|word| word == "test" || word == "tests");
    is_test || stem.ends_with("Test") || TOOLS.contains(&lower.as_str())
}

fn reads_input(file: &File) -> bool {
    ["stdin", "STDIN", "input(", "board.txt"].into_iter().any(|sign| file.mentions(sign))
}

/// Whether `importer` loads `module` as a part of itself.
fn imports(importer: &File, module: &File) -> bool {
    let is_source = matches!(importer.kind, Kind::Script(_) | Kind::Prolog);
    let is_related = importer.name != module.name && importer.shares_language_with(module);
    if !is_source || !is_related || is_tool(importer) || !importer.mentions(stem(module)) {
        return false;
    }
    String::from_utf8_lossy(&importer.content).lines().any(|line| {
        let code = line.split(['#', '%']).next().unwrap_or_default().trim_start();
        // What follows `from a import` names parts of a, and not files.
        let code = match code.split_once(" import ") {
            Some((source, _)) if code.starts_with("from ") && source != "from ." => source,
            _ => code,
        };
        let words = || code.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
        let first = words().find(|word| !word.is_empty() && *word != "-").unwrap_or_default();
        let is_import = IMPORTS.contains(&first) || code.contains("require(");
        is_import && words().any(|word| word == stem(module))
    })
}

/// Whether a script does anything when it is run. Only Python's layout shows that it does not.
fn has_statements(file: &File) -> bool {
    if file.interpreter() != Some("python3") {
        return true;
    }
    hotbout_files::decode(&file.content).lines().any(|line| {
        let name_end = line.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
        let (name, rest) = line.split_at(name_end.unwrap_or(line.len()));
        let is_call = !name.is_empty() && rest.trim_start().starts_with('(');
        let is_inline = ["import", "from"].contains(&name) && rest.contains(';');
        is_call || is_inline || ["for", "while", "if", "try", "with"].contains(&name)
    })
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::{super::kind::survey, *};

    const GUARDED: &str = "if __name__ == '__main__':\n    go(input())\n";
    const CLASS: &str = "#!/usr/bin/env python3\nSIZE = max(1, 2)\nclass A:\n    pass\n";

    fn chosen(files: &[(&str, &str)]) -> String {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let files = survey(folder.path(), None).unwrap();
        choose(&files).map_or_else(|refusal| refusal.to_string(), |file| file.name.clone())
    }

    #[test]
    fn a_helper_is_not_run_whatever_its_name_or_first_line() {
        for helper in ["Player.py", "engine.py", "main.py", "start.py", "board.py"] {
            assert_eq!(chosen(&[(helper, CLASS), ("mine.py", GUARDED)]), "mine.py");
            assert_eq!(chosen(&[(helper, CLASS), ("mine.py", "while 1: input()")]), "mine.py");
        }
        let self_test = "if __name__ == '__main__':\n    check()\n";
        let user = "from engine import best\nprint(best(input()))\n";
        assert_eq!(chosen(&[("engine.py", self_test), ("mine.py", user)]), "mine.py");
        let user = "const e = require('./engine');";
        assert_eq!(chosen(&[("engine.js", "exports.a = 1"), ("mine.js", user)]), "mine.js");
        let helper = "// main() is elsewhere\nint domain(void);";
        assert_eq!(chosen(&[("player.c", helper), ("x.c", "int\nmain\n(void) {}")]), "x.c");
        let java = [("Player.java", "class Player {}"), ("X.java", "class X { void main() {} }")];
        assert_eq!(chosen(&java), "X.java");
        assert_eq!(chosen(&[("bot.pl", "a :- b."), ("x.pl", "main(_, _, a).")]), "x.pl");
    }

    #[test]
    fn among_programs_the_name_decides_and_tools_come_last() {
        let trainer = format!("import agent\n{GUARDED}");
        assert_eq!(chosen(&[("agent.py", GUARDED), ("train.py", &trainer)]), "agent.py");
        assert_eq!(chosen(&[("bot.py", GUARDED), ("pbrain-a.py", GUARDED)]), "pbrain-a.py");
        assert_eq!(chosen(&[("main.py", GUARDED), ("run.sh", "python3 main.py")]), "run.sh");
        let tools = [("a.py", "print(4)"), ("test_a.py", GUARDED), ("build.sh", "#!/bin/sh")];
        assert_eq!(chosen(&tools), "a.py");
        assert!(chosen(&[("a.py", GUARDED), ("b.py", GUARDED)]).starts_with("any of a.py, b.py"));
    }

    #[test]
    fn a_program_in_a_subfolder_is_run_if_the_top_has_none() {
        assert_eq!(chosen(&[("src/a.py", GUARDED), ("tests/main.py", GUARDED)]), "src/a.py");
        assert_eq!(chosen(&[("old/main.py", GUARDED), ("a.py", GUARDED)]), "a.py");
        assert!(chosen(&[("a/x.txt", "x"), ("b/y.txt", "y")]).ends_with("holds a/x.txt, b/y.txt"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..Default::default() })]

        #[test]
        fn no_helper_displaces_a_main_that_reads_input(text in "(import |from |main|é|[ .(#;\n\r])*") {
            prop_assert_eq!(chosen(&[("a.py", &text), ("main.py", GUARDED)]), "main.py");
        }
    }
}
