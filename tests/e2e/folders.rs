//! Folders, settings beside a file, compiling on arrival, and more places to watch.

use std::fs;

use hotbout_tests::*;

const TICTACTOE: &str =
    "games = ['tictactoe']\nhouse = ['random']\ngames_per_pair = 2\ntest.enabled = false\n";
const FIRST_FREE: &str = "#include <stdio.h>\n#include <string.h>\n\
    int main(void) { char b[99]; fgets(b, 99, fopen(\"board.txt\", \"r\")); printf(\"%d\", (int)(strchr(b, '_') - b)); }";

#[test]
fn a_folder_is_one_build_once_it_is_whole_and_reloads() {
    let place = Place::arena(TICTACTOE);
    place.write("watch/team/logic.py.part", "");
    place.write(
        "watch/team/main.py",
        "import logic\nprint(logic.pick(open('board.txt').read(), open('data/mark').read()))",
    );
    place.write("watch/team/data/mark", "_");
    let daemon = place.serve();
    daemon.event("idle");
    assert!(place.agent("team").is_null());
    place.write("watch/team/logic.py.part", "def pick(board, mark): return board.index(mark)");
    place.shell("mv watch/team/logic.py.part watch/team/logic.py");
    daemon.news("team", "accepted");
    assert_eq!(place.run("move --agent team --position X________").ok(), "1\n");
    place.write("watch/team/logic.py", "def pick(board, mark): return board.rindex(mark)");
    daemon.news("team", "accepted");
    assert_eq!(place.run("move --agent team --position X________").ok(), "8\n");
    place.write("watch/team/logic.py", "def pick(board mark):");
    assert_mentions(
        &daemon.rejection("team"),
        &["keeps playing", "File \"logic.py\", line 1", "SyntaxError"],
    );
}

#[test]
fn source_is_compiled_and_its_errors_go_in_the_report() {
    let place = Place::arena(TICTACTOE);
    let secret = place.write("secret.h", "#error the secret was read");
    place.write("watch/good.c", FIRST_FREE);
    place.write("watch/typo.c", "int main(void) {\n  return 0\n}");
    place.write("watch/nosy.c", format!("#include \"{}\"\n{FIRST_FREE}", secret.display()));
    place.write(
        "watch/Bad.java",
        "public class Other { public static void main(String[] a) { int x = \"\"; } }",
    );
    place.run("serve --until-idle").ok();
    assert_eq!(place.row("good")["games"], 2);
    assert_mentions(&place.read("watch/typo.report.txt"), &["does not compile", "typo.c:2"]);
    assert_mentions(&place.read("watch/nosy.report.txt"), &["Permission denied"]);
    assert_mentions(&place.read("watch/Bad.report.txt"), &["incompatible types"]);
}

#[test]
fn agent_toml_sets_the_build_the_command_and_the_games() {
    let place = Place::arena(&TICTACTOE.replace("'tictactoe'", "'tictactoe', 'tictactoe:k=4'"));
    place.write("watch/team/src/a.c", FIRST_FREE);
    let settings = "\u{feff}Build = 'mkdir out && cc src/a.c -o out/bot && ln -s /etc/hostname leak'\r\n\
        command = './out/bot --fast'\r\nprotocol = 'Board'\r\ngames = ['tictactoe:k=3']\r\n";
    place.write("watch/team/agent.toml", settings);
    place.write("watch/solo.py", "print(0)");
    place.write("watch/solo.toml", "\nprotocl = 'board'");
    place.write("watch/two/a.py", "print(0)");
    place.write("watch/two/b.py", "print(0)");
    place.run("serve --until-idle").ok();
    assert_eq!(
        place.agent("team")["plays"],
        json!(["tictactoe"]),
        "{}",
        place.read("watch/team.report.txt")
    );
    assert_eq!(place.shell("find .hotbout/builds -name leak"), "");
    assert_mentions(
        &place.read("watch/solo.report.txt"),
        &["agent.toml:2", "did you mean `protocol`?"],
    );
    assert_mentions(&place.read("watch/two.report.txt"), &["a.py, b.py could be the agent"]);
}

#[test]
fn what_cannot_run_gets_a_reason() {
    let place = Place::default();
    place.write("notes.doc", "Dear teacher");
    place.run("match notes.doc random").fails(2, &["no plugin, program"]);
    place.write("a.lisp", "#!/usr/bin/env no-such-lisp\n");
    place.run("match a.lisp random").fails(2, &["needs `no-such-lisp`"]);
    place.write("mute.sh", "echo hello");
    place
        .run("match mute.sh random")
        .fails(2, &["no protocol", "as uai:", "as stdin: its reply \"hello\""]);
    place.write("typo.py", "print(");
    let typo = place.run("match typo.py random");
    assert!(!typo.err.contains("protocol"), "{}", typo.err);
    typo.fails(2, &["exited with status 1", "SyntaxError"]);
    place.write("a.pl", "main(_, _, a).");
    let mut without_prolog = place.command("match a.pl random");
    Ran::of(without_prolog.env("PATH", "/nowhere"), b"").fails(2, &["apt install swi-prolog-core"]);
}

#[test]
fn a_cargo_target_and_a_single_file_can_be_watched() {
    let place = Place::arena(&format!("{TICTACTOE}watch = ['engine/target', 'elsewhere/bob.so']"));
    let daemon = place.serve();
    daemon.event("idle");
    for litter in [
        ".fingerprint/x",
        "deps/libalice-1a2b.so",
        "libalice.d",
        "libalice.rlib",
        "build/x/run.sh",
        ".cargo-lock",
    ] {
        place.write(&format!("engine/target/release/{litter}"), quirky("version 1"));
    }
    let linked = place.path("engine/target/release/libalice.so");
    fs::hard_link(place.path("engine/target/release/deps/libalice-1a2b.so"), &linked).unwrap();
    daemon.news("alice", "accepted");
    place.write("elsewhere/bob.so", quirky(""));
    daemon.news("bob", "accepted");
    fs::remove_file(&linked).unwrap();
    fs::write(&linked, quirky("version 2")).unwrap();
    daemon.news("alice", "accepted");
    daemon.event("idle");
    assert_eq!(items(&place.json("status")["agents"]).len(), 3);
    assert_mentions(&place.read("watch/alice.report.txt"), &["was accepted"]);
}

#[test]
fn an_engine_takes_the_files_that_it_names_from_beside_itself() {
    let place = Place::arena(&format!("{TICTACTOE}watch = ['build']"));
    let engine = "import os\nhere = os.path.dirname(__file__)\n\
                  assert not os.path.exists(here + '/other' + '.bin')\n\
                  board = open('board.txt').read()\n\
                  print(getattr(board, open(here + '/net.bin').read())('_'))";
    place.write("build/engine.py", engine);
    place.write("build/other.bin", "not its own");
    place.write("build/net.bin", "index");
    let daemon = place.serve();
    daemon.news("engine", "accepted");
    assert_eq!(place.run("move --agent engine --position X________").ok(), "1\n");
    place.write("build/net.bin", "rindex");
    daemon.news("engine", "accepted");
    for agent in ["engine", "build/engine.py"] {
        assert_eq!(place.run(&format!("move --agent {agent} --position X________")).ok(), "8\n");
    }
}
