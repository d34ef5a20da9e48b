//! Programs as agents, and hotbout as a program for others.

use std::{fs, io::Write};

use hotbout_tests::*;

const EXAMPLES: [(&str, &str); 6] = [
    ("board_agent.py", "tictactoe"),
    ("StdinAgent.java", "tictactoe"),
    ("uai_agent.c", "ataxx"),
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
    assert!(ran.err.starts_with(heard), "{}", ran.err);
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
