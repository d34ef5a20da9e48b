//! Programs as agents, and hotbout as a program for others.

use std::{fs, io::Write};

use hotbout_tests::*;

const EXAMPLES: [(&str, &str); 7] = [
    ("board_agent.py", "tictactoe"),
    ("StdinAgent.java", "tictactoe"),
    ("uai_agent.c", "ataxx"),
    ("uci_agent.c", "chess"),
    ("gomocup_agent.pl", "tictactoe:k=10"),
    ("prolog_agent.pl", "ataxx"),
    ("json_agent.py", "ataxx"),
];

fn example(name: &str) -> Vec<u8> {
    fs::read(repository().join("examples/agents").join(name)).unwrap()
}

/// The move that a file gives in a position.
fn ask(name: &str, text: &str, flags: &str) -> Ran {
    let place = Place::default();
    place.write(name.rsplit(':').next().unwrap(), text);
    place.run(&format!("move --agent '{name}' {flags}"))
}

#[test]
fn each_example_is_recognised_in_the_drop_folder_and_plays() {
    for (file, game) in EXAMPLES {
        let place =
            Place::arena(&format!("games = ['{game}']\nhouse = ['greedy']\ngames_per_pair = 2"));
        place.write(&format!("watch/{file}"), example(file));
        let log = place.run("serve --until-idle").err;
        let games = place.json_lines("games");
        assert!(
            games.len() == 2 && games.iter().all(|game| game["ending"] != "forfeit"),
            "{file}: {log}"
        );
    }
}

#[test]
fn a_board_program_sees_itself_as_x_unless_told_otherwise() {
    let place = Place::default();
    place.write("echo.sh", "read k; cat board.txt >&2; echo \" $k\" >&2; echo 8");
    let line = "move --agent echo.sh --position XX_O_____";
    assert_eq!(place.run(line).err, "OO_X_____ 3\n");
    place.write("echo.toml", "[options]\nalways_x = false\nblank = '.'");
    assert_eq!(place.run(line).err, "XX.O..... 3\n");
}

#[test]
fn a_reply_is_read_past_debug_lines_and_quoted_when_unreadable() {
    let reply = |script: &str| ask("stdin:a.sh", script, "--position X___O____");
    assert_eq!(reply("echo thinking; echo 3; printf ' 5 \\r\\n\\n'").ok(), "5\n");
    assert_eq!(reply("printf 'c3'; exit 7").ok(), "8\n");
    reply("echo I resign").fails(1, &["(protocol)", "\"I resign\""]);
    reply("true").fails(1, &["(protocol)", "without printing a move"]);
    reply("echo 4").fails(1, &["(illegal)"]);
    reply("echo 3; echo oops >&2; exit 1").fails(1, &["(crash)", "oops"]);
}

#[test]
fn scripts_run_as_people_save_them() {
    let python =
        "\u{feff}#!C:\\Python39\\python.exe\r\nprint(open('board.txt').read().index('_'))\r\n";
    let shell = "#!/bin/sh\r\nb=$(cat board.txt)\r\nb=${b%%_*}\r\necho ${#b}\r\n";
    let perl = "open(my $f, '<', 'board.txt');\nprint index(<$f>, '_');\n";
    let cpp = "#include <fstream>\n#include <iostream>\nint main() { std::string b; std::ifstream(\"board.txt\") >> b; std::cout << b.find('_'); }";
    for (name, text) in
        [("José da Silva", python), ("my bot.sh", shell), ("-x.pl", perl), ("a b.CPP", cpp)]
    {
        assert_eq!(ask(&format!("./{name}"), text, "--position XO_______").ok(), "2\n", "{name}");
    }
}

#[test]
fn a_jar_plays() {
    let place = Place::default();
    place.write("StdinAgent.java", example("StdinAgent.java"));
    place.shell("javac StdinAgent.java; jar cfe bot.jar StdinAgent StdinAgent.class");
    assert_eq!(place.run("move --agent bot.jar --position XOX_O____").ok(), "3\n");
}

#[test]
fn a_uai_engine_gets_its_options_first_and_x_has_btime() {
    let place = Place::default();
    let engine = "echo banner; while read -r line; do echo \"$line\" >&2; case $line in \
        uai) echo 'id name e'; printf 'uaiok\\r\\n';; isready) echo readyok;; \
        go*) echo 'info string bestmove a1'; echo 'info pv bestmove a2'; echo 'bestmove pass';; esac; done; \
        while :; do :; done";
    place.write("e.sh", engine);
    place.write("e.toml", "[options]\nHash = 16");
    let ran =
        place.run("move --agent e.sh --clock 2s+10ms --position 'x6/7/7/7/xxx4/xxx4/oxx4 o 7 9'");
    let heard = "uai\nsetoption name Hash value 16\nisready\nuainewgame\nisready\n\
        position fen x6/7/7/7/xxx4/xxx4/oxx4 o 0 9\ngo btime 2000 wtime 2000 binc 10 winc 10\n";
    assert_mentions(&ran.err, &["banner\n", "info string bestmove a1\n", "info pv bestmove a2\n"]);
    let is_echo = |line: &&str| !line.starts_with("info") && *line != "banner\n";
    let echoed: String = ran.err.split_inclusive('\n').filter(is_echo).collect();
    assert!(echoed.starts_with(heard), "{}", ran.err);
    assert_eq!(ran.ok(), "0000\n");

    let slow = "while read -r a b c d e f; do case $a in uai) echo uaiok;; isready) echo readyok;; \
        go) echo $c $e >&2; if [ $c = 9000 ]; then seq 9000000 >/dev/null; echo bestmove g2; else echo bestmove; fi;; esac; done";
    place.write("slow.sh", slow);
    let log = place.run("match slow.sh random --clock 9s --games 1").err;
    let clocks: Vec<u32> = log
        .lines()
        .find(|line| line.starts_with("         8"))
        .expect(&log)
        .split_whitespace()
        .map(|time| time.parse().unwrap())
        .collect();
    assert!(clocks[0] < clocks[1], "{log}");
    assert_mentions(&log, &["\"bestmove\" has no move"]);
}

#[test]
fn a_gomocup_engine_gets_a_whole_board_in_the_order_of_play() {
    let engine = "while read -r line; do echo \"$line\" >&2; case $line in START*) echo OK;; DONE*) echo MESSAGE hm; echo 3,1;; esac; done";
    let ran = ask(
        "gomocup:e.sh",
        engine,
        &format!("--game tictactoe:line=5 --position XX_O{}", "_".repeat(21)),
    );
    assert_mentions(&ran.err, &["START 5", "INFO rule 0", "BOARD\n0,0,2\n3,0,1\n1,0,2\nDONE"]);
    assert_eq!(ran.ok(), "8\n");
    ask("gomocup:e.sh", engine, "--position X________").fails(2, &["five in a row"]);
}

#[test]
fn a_gomocup_engine_may_say_more_than_ok_and_suggest_its_move() {
    let engine = "while read -r line; do case $line in 'START 5') printf 'Ok - all is well\\r';; \
        BEGIN) echo 'DEBUG 0,0'; echo 'SUGGEST 3,1';; 'PLAY 3,1') echo played >&2; echo 3,1;; esac; done";
    let flags = format!("--game tictactoe:line=5 --position {}", "_".repeat(25));
    let ran = ask("gomocup:e.sh", engine, &flags);
    assert_mentions(&ran.err, &["DEBUG 0,0", "played"]);
    assert_eq!(ran.ok(), "8\n");
}

/// A UAI engine that always gives one move.
fn uai_engine(step: &str) -> String {
    format!(
        "while read -r line; do case $line in uai) echo uaiok;; isready) echo readyok;; \
         go*) echo bestmove {step};; esac; done"
    )
}

#[test]
fn a_uai_move_may_be_written_as_a_chess_engine_would() {
    let blocked = "--position 'x6/7/7/7/xxx4/xxx4/oxx4 o'";
    for pass in ["null", "g1g1", "a1a1"] {
        assert_eq!(ask("uai:e.sh", &uai_engine(pass), blocked).ok(), "0000\n");
    }
    assert_eq!(ask("uai:e.sh", &uai_engine("P@g2"), "--position startpos").ok(), "g2\n");
}

#[test]
fn an_illegal_move_is_quoted_as_the_agent_wrote_it() {
    let gomocup =
        "while read -r line; do case $line in START*) echo OK;; TURN*) echo 1,1;; esac; done";
    let five = format!("--game tictactoe:line=5 --position ______X{}", "_".repeat(18));
    let json = "read -r line; echo '{\"move\": \"P@D4\"}'";
    for (name, text, flags, reply) in [
        ("gomocup:e.sh", gomocup, five.as_str(), "1,1"),
        ("stdin:e.sh", "echo 1 1", "--position ____X____", "1 1"),
        ("a.pl", "main(_, _, '1144').", "--position startpos", "1144"),
        ("uai:e.sh", &uai_engine("null"), "--position startpos", "null"),
        ("json:e.sh", json, "--position startpos", "P@D4"),
    ] {
        ask(name, text, flags).fails(1, &[&format!("it played \"{reply}\", an illegal move")]);
    }
}

#[test]
fn a_flush_is_advised_only_when_the_reply_was_in_a_buffer() {
    let buffered = "while (<STDIN>) { print qq({\"move\": \"g2\"}\\n); }";
    ask("json:a.pl", buffered, "--position startpos").fails(1, &["flush the output"]);
    let silent = "while True:\n    input()\n";
    let ran = ask("json:a.py", silent, "--position startpos").fails(1, &["waits for more input"]);
    assert!(!ran.err.contains("flush") && !ran.err.contains("EOFError"), "{}", ran.err);
}

#[test]
fn a_json_agents_clock_starts_when_it_reads_and_not_before() {
    let agent = |before: &str, after: &str| {
        let text = format!(
            "import os, time\ndef work():\n    end = time.process_time() + 0.3\n    \
             while time.process_time() < end: pass\n{before}\nos.read(0, 1)\n{after}\n\
             print('{{\"move\": \"g2\"}}')\n"
        );
        ask("json:a.py", &text, "--position startpos --move-time 100ms")
    };
    assert_eq!(agent("time.sleep(1.3); work()", "").ok(), "g2\n");
    agent("time.sleep(0.1)", "work()").fails(1, &["(timeout)"]);
}

#[test]
fn a_prolog_agent_may_keep_time_as_sicstus_and_yap_do() {
    let agent = ":- use_module(library(timeout)).\n:- use_module(library(between)).\n\
        spin :- spin.\nrev(own, own).\nmain(_, _, g2) :-\n\
        time_out(spin, 10, time_out), time_out(nth(1, [a], a), 5000, success),\n\
        time_out(time_out((repeat, fail), 50000, _), 30, time_out),\n\
        catch(call_with_time_limit(0.01, (repeat, fail)), time_limit_exceeded, true),\n\
        statistics(cputime, [Millis, _]), integer(Millis), Millis >= 40,\n\
        statistics(cputime, Seconds), float(Seconds), rev(own, own).";
    assert_eq!(ask("a.pl", agent, "--position startpos --clock 9s").ok(), "g2\n");
}

#[test]
fn a_prolog_agent_is_always_x_and_may_answer_in_either_form() {
    let position = "--position 'x5o/7/7/7/7/7/o5x o'";
    let ran = ask(
        "a.pl",
        "main([Top|_], T, '1715') :- print(Top-T), nl.",
        &format!("{position} --clock 3s"),
    );
    assert_eq!((&*ran.out, &*ran.err), ("g7e7\n", "[o,-,-,-,-,-,x]-3000\n"));
    assert_eq!(ask("a.pl", "main(_, _, a1b2).", position).ok(), "b2\n");
    assert_eq!(
        ask("a.pl", "main(_, _, _) :- fail.", "--position 'x6/7/7/7/xxx4/xxx4/oxx4 o'").ok(),
        "0000\n"
    );
    let place = Place::default();
    place.write("a.pl", "main(_, _, '6040').");
    place.write("a.toml", "options = { order = 'col row', base = 0 }");
    assert_eq!(place.run(&format!("move --agent a.pl {position}")).ok(), "g7e7\n");
}

#[test]
fn a_prolog_mistake_is_reported_with_its_file_and_line() {
    let fails = |text: &str, status, parts: &[&str]| {
        ask("a.pl", text, "--position startpos").fails(status, parts)
    };
    fails("main(_, _, M) :- f(M).\nf(M) :- g(M.\n", 2, &["a.pl:2", "yntax error"]);
    fails("\n\nmain(_, _, _) :- fail.", 1, &["a.pl:3: main/3 failed"]);
    fails("main(_, _, M) :- f(M), true.\n\nf(M) :- M is foo + 1, true.", 1, &["a.pl:3", "foo/0"]);
    fails("main(_, _, M) :- missing(M), true.", 1, &["a.pl:1", "missing/1"]);
    fails("play(_, _, a) :- true.", 2, &["defines no main("]);
}

#[test]
fn a_prolog_agent_remembers_nothing_and_loads_off_the_clock() {
    let place = Place::default();
    let prelude = ":- dynamic seen/0.\n:- forall(between(1, 4000000, _), true).\n\
        main(_, _, _) :- seen, throw(remembered).\nmain(_, _, _) :- assertz(seen), fail.\n";
    place.write("a.pl", [prelude.as_bytes(), &example("prolog_agent.pl")].concat());
    let line = "match a.pl greedy --games 1 --move-time 60ms --position '-------/-------/-------/-------/-------/x5o/7 x'";
    let ran = place.run(&format!("--json {line}"));
    assert!(
        ran.json()["moves"].as_u64() > Some(4) && !ran.err.contains("forfeited"),
        "{}",
        ran.err
    );
}

#[test]
fn a_json_agent_is_told_the_view_the_moves_and_the_limit() {
    let ran = ask(
        "json:a.sh",
        "read -r line; echo \"$line\" >&2; echo '{\"move\": 8}'",
        "--position XOXOXO_X_ --nodes 9",
    );
    let turn: Value = serde_json::from_str(&ran.err).unwrap();
    assert_eq!(
        (&turn["moves"], &turn["seat"], &turn["nodes"]),
        (&json!(["6", "8"]), &json!(1), &json!(9))
    );
    assert_eq!(turn["view"], json!({ "k": 3, "line": 3, "rows": ["XOX", "OXO", "_X_"] }));
    assert_eq!(ran.ok(), "8\n");
}

#[test]
fn the_json_example_plays_every_game() {
    let place = Place::default();
    place.write("a.py", example("json_agent.py"));
    for game in hotbout_rules::GameSpec::names() {
        let ran =
            place.run(&format!("--json match json:a.py random --game {game} --games 2 --jobs 1"));
        assert_eq!((&ran.json()["games"], &*ran.err), (&json!(2), ""), "{game}");
    }
}

#[test]
fn links_named_player_replace_the_assignments_driver() {
    let place = Place::default();
    place.shell("ln -s $HOTBOUT playerA; ln -s $HOTBOUT playerB");
    let ran = place.run("match playerA playerB --game tictactoe --games 2 --trace");
    assert_mentions(
        &ran.out,
        &["playerA plays", "playerB plays", "Game 2 ends (board-full)", "drawn"],
    );
    let driver = repository().join("examples/driver.py");
    assert!(
        place
            .shell(&format!("python3 {} 3 ./playerA \"$HOTBOUT move\"", driver.display()))
            .ends_with("draw\n")
    );
}

#[test]
fn any_agent_can_be_a_uai_engine() {
    let place = Place::default();
    let input = "uai\nisready\nuainewgame\nposition fen 7/7/7/7/7/7/xo5 x 0 1 moves a2 \ngo movetime 10\n\
        position startpos moves g2 a2\r\ngo btime 100 wtime 100\nposition fen nonsense\nquit\n";
    let out = Ran::of(&mut place.command("uai --agent greedy"), input.as_bytes()).ok();
    assert_mentions(
        &out,
        &[
            "id name greedy",
            "uaiok\nreadyok\n",
            "the game is over\nbestmove 0000\nbestmove ",
            "no Ataxx FEN",
        ],
    );
    place.write("engine/run.sh", "exec ./hotbout uai --agent level1 # uaiok");
    fs::copy(hotbout(), place.path("engine/hotbout")).unwrap();
    assert_eq!(place.json("match engine random --games 2")["agents"][0]["wins"], 2);
}

#[test]
fn watching_answers_each_whole_board_from_the_latest_build() {
    let place = Place::default();
    place.write("a.sh", "echo 15 # board.txt");
    let watcher = Daemon::start(
        place.command("--json move --watch --agent board:a.sh --game tictactoe:line=3"),
    );
    let mut board = fs::File::create(place.path("board.txt")).unwrap();
    board.write_all(b"X___O____").unwrap();
    // Long enough for a closed file to have been answered twice over.
    place.write("other/board.txt", "X___O____");
    Daemon::start(place.command("--json move --watch --board other/board.txt"))
        .wait("a move", |_| true);
    assert!(watcher.backlog().is_empty() && !watcher.log().contains("error"), "{}", watcher.log());
    board.write_all(b"_______").unwrap();
    drop(board);
    assert_eq!(
        (watcher.wait("a move", |_| true)["move"].as_str(), &*place.read("move.txt")),
        (Some("15"), "15\n")
    );
    place.write("a.sh", "echo 14");
    place.write("board.txt", "X___O___________");
    assert_eq!(watcher.wait("a move", |_| true)["move"], "14");
}

#[test]
fn watching_leaves_no_move_that_is_not_the_present_boards() {
    let place = Place::default();
    place.write("a.sh", "grep -q XX board.txt && exit 1; echo 8");
    place.write("move.txt", "4\n");
    let watcher = Daemon::start(place.command("--json move --watch --agent board:a.sh"));
    let await_withdrawal =
        || wait_for("no move", || (!place.path("move.txt").exists()).then_some(()));
    await_withdrawal();
    // A board that is refused, and one at which the agent fails.
    for board in ["XXXXX____", "XX_OO____"] {
        place.write("board.txt", "X___O____");
        watcher.wait("a move", |_| true);
        assert_eq!(place.read("move.txt"), "8\n");
        place.write("board.txt", board);
        await_withdrawal();
    }
    place.run("move --watch --board move.txt").fails(2, &["cannot be move.txt"]);
}

#[test]
fn applying_writes_the_move_into_the_board_once() {
    let place = Place::default();
    place.write("board.txt", "x x .\n. o .\n. . .\n");
    let watcher = Daemon::start(place.command("--json move --watch --apply"));
    watcher.wait("a move", |_| true);
    assert_eq!(place.read("board.txt"), "x x o\n. o .\n. . .\n");
    place.write("board.txt", "XXO_O___X");
    assert_eq!(watcher.wait("a move", |_| true)["move"], "6");
    assert_eq!(place.read("board.txt"), "XXO_O_O_X");
}
