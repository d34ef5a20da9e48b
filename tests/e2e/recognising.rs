//! Finding an agent's entry point and protocol.

use hotbout_tests::*;

/// The move that a folder of files gives, with no protocol named.
fn ask(files: &[(&str, &str)], flags: &str) -> Ran {
    let place = Place::default();
    for (name, text) in files {
        place.write(&format!("bot/{name}"), text);
    }
    place.run(&format!("move --agent bot {flags}"))
}

const LAST_CELL: &str = "--position XOXXO_OXO";

#[test]
fn the_program_is_run_and_not_its_helper() {
    let helper = "#!/usr/bin/env python3\ndef best(cells):\n    return cells.index('_')\n";
    let program = "from engine import best\nprint(best(open('board.txt').read()))\n";
    assert_eq!(ask(&[("engine.py", helper), ("mine.py", program)], LAST_CELL).ok(), "5\n");
    let nested = [("src/engine.py", helper), ("src/mine.py", program), ("tests/main.py", "1 / 0")];
    assert_eq!(ask(&nested, LAST_CELL).ok(), "5\n");
}

#[test]
fn an_error_at_start_up_names_the_file_that_was_run() {
    for (protocol, status) in [("", 2), ("protocol = 'uai'", 2), ("protocol = 'board'", 1)] {
        let files = [("mine.sh", "exit 3"), ("agent.toml", protocol)];
        let flags = if protocol.contains("uai") { "--position startpos" } else { LAST_CELL };
        ask(&files, flags).fails(status, &["status 3", "hotbout ran mine.sh"]);
    }
}

#[test]
fn the_handshake_uses_the_wanted_game() {
    let program = "import sys\nmark, *rows = sys.stdin.read().split()\n\
                   assert mark == 'X' and len(rows) == 5\nprint(''.join(rows).index('_'))\n";
    let flags = format!("--game tictactoe:k=5,line=4 --position XO{}", "_".repeat(23));
    assert_eq!(ask(&[("a.py", program)], &flags).ok(), "2\n");
}

#[test]
fn a_slow_start_behind_a_script_is_waited_for() {
    // Nothing in these files names the protocol.
    let engine = "sleep 2.7; while read -r line; do case $line in uai) echo ${line}ok;; \
                  isready) echo readyok;; go*) echo bestmove g2;; esac; done";
    let files = [("run.sh", "sh inner.txt"), ("inner.txt", engine)];
    assert_eq!(ask(&files, "--position startpos").ok(), "g2\n");
}

#[test]
fn a_missing_interpreter_behind_a_script_is_named() {
    for line in ["nosuchlisp bot.lisp; true", "env nosuchlisp bot.lisp # board.txt"] {
        let ran = ask(&[("run.sh", line)], LAST_CELL).fails(2, &["it needs `nosuchlisp`"]);
        assert!(!ran.err.contains("no protocol"), "{}", ran.err);
    }
}

#[test]
fn a_compilers_warning_is_shown_beside_a_crash_and_never_hides_an_error() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint count(void) { }\n\
                  int main(void) { fopen(\"board.txt\", \"r\"); abort(); }\n";
    let place = Place::arena("games = ['tictactoe']\nhouse = ['random']");
    place.write("watch/ana.c", source);
    place.run("serve --until-idle").ok();
    let checked = place.run("check watch/ana.c --game tictactoe").out;
    let matched = place.run("match watch/ana.c random --game tictactoe --games 1").err;
    for text in [place.read("watch/ana.report.txt"), checked, matched] {
        assert_mentions(&text, &["SIGABRT", "ana.c:3:", "-Wreturn-type"]);
    }
    let noise: String =
        (0..60).map(|at| format!("void g{at}(void) {{ char c = 999; }}\n")).collect();
    let broken = format!("int main(void) {{ return missing; }}\n{noise}");
    ask(&[("a.c", &broken)], LAST_CELL).fails(2, &["a.c:1:", "missing"]);
}

#[test]
fn a_classless_java_main_plays_or_is_told_which_jdk_it_needs() {
    let version = Place::default().shell("javac -version");
    let major: u32 = version.split([' ', '.', '-', '\n']).nth(1).unwrap().parse().unwrap();
    let source = "record Cell(int at) {}\nvoid main() { System.out.println(new Cell(5).at()); }";
    let ran = ask(&[("my bot.java", source), ("agent.toml", "protocol = 'board'")], LAST_CELL);
    if major >= 25 {
        assert_eq!(ran.ok(), "5\n");
    } else {
        ran.fails(2, &["my bot.java", "needs JDK 25"]);
    }
}
