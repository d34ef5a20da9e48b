//! Engines that speak UCI, UGI and GTP: Debian's, and scripts that repeat what they hear.

use hotbout_tests::*;

pub const STOCKFISH: &str = "/usr/games/stockfish";
pub const FAIRY: &str = "/usr/games/fairy-stockfish";
const RHINO: &str = "/usr/games/gtp-rhino";

/// An engine of a universal interface that logs what it hears, and runs `on_go` for a move.
fn echoing(protocol: &str, on_go: &str) -> String {
    format!(
        "while read -r line; do echo \"$line\" >&2; case $line in
         {protocol}) echo 'option name Threads type spin default 1 min 1 max 8'
              echo 'option name SyzygyPath type string default <empty>'; echo {protocol}ok;;
         setoption*) value=${{line##* }};;
         isready) echo readyok;;
         go*) {on_go};;
         esac; done"
    )
}

#[track_caller]
fn assert_no_forfeit(result: &Value) {
    assert!(result["endings"]["forfeit"].is_null(), "{result}");
}

#[test]
fn stockfish_is_found_by_handshake_and_reports_its_searches() {
    let line = format!("match {STOCKFISH}:hash=1 random --game chess --nodes 300 --games 2 -j 1");
    let result = Place::default().json(&line);
    assert_eq!(result["endings"], json!({ "checkmate": 2 }));
    assert_eq!(result["agents"][0]["wins"], 2);
    assert!(result["agents"][0]["search"]["nodes"].as_u64().unwrap() > 1000);
}

#[test]
fn an_engines_options_are_checked_against_those_that_it_declares() {
    let place = Place::default();
    let ask = |options: &str| {
        place.run(&format!("move --game chess --position startpos --agent '{FAIRY}:{options}'"))
    };
    ask("Hsh=1").fails(2, &["no option `Hsh`", "`Hash`"]);
    ask("Skill Level=21").fails(2, &["a whole number from -20 to 20"]);
    ask("UCI_Chess960=true").fails(2, &["chess:variant=960"]);
}

#[test]
fn an_engine_is_told_of_chess960_and_castles_by_its_rules() {
    let place = Place::default();
    let game = "--game chess:variant=960 --nodes 300";
    assert_no_forfeit(&place.json(&format!("match {FAIRY} {FAIRY} {game} --games 4 -j 1")));
    // Castling is the only mate.
    let position = "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1";
    let mate = place.run(&format!("move --agent {FAIRY} {game} --position '{position}'"));
    assert_eq!(mate.ok(), "b1a1\n");
    place.write("old.sh", echoing("uci", "true"));
    place.run(&format!("match old.sh random {game}")).fails(2, &["declares no UCI_Chess960"]);
}

#[test]
fn a_uci_engine_hears_the_moves_so_far_and_both_clocks() {
    let place = Place::default();
    for (name, out, back) in [("w.sh", "g1f3", "f3g1"), ("b.sh", "g8f6", "f6g8")] {
        let shuffle = format!("[ \"$m\" = {out} ] && m={back} || m={out}; echo bestmove $m");
        place.write(name, echoing("uci", &shuffle));
    }
    let ran = place.run("--json match w.sh b.sh --game chess --games 1 --clock 9s+1s --clock 7s");
    assert_eq!(ran.json()["endings"], json!({ "repetition": 1 }));
    let first = "position startpos\n  go wtime 9000 btime 7000 winc 1000 binc 0\n";
    assert_mentions(&ran.err, &["ucinewgame", first, "startpos moves g1f3 g8f6 f3g1 f6g8\n"]);
}

#[test]
fn an_engine_may_read_the_files_that_its_typed_options_name_and_no_others() {
    let place = Place::default();
    let tables = place.write("tables/move", "bestmove e2e4\n");
    place.write("secret", "bestmove d2d4\n");
    let read = "cat $value/../secret || cat $value/move";
    place.write("e.sh", echoing("uci", read));
    let ask =
        |agent: &str| place.run(&format!("move --game chess --position startpos --agent {agent}"));
    assert_eq!(ask("e.sh:SyzygyPath=tables").ok(), "e2e4\n");
    place.write("e.toml", format!("[options]\nSyzygyPath = {:?}", tables.parent().unwrap()));
    ask("e.sh").fails(2, &["which the sandbox hides", "sandbox_read"]);
    place.write("hotbout.toml", "sandbox_read = ['tables']");
    assert_eq!(ask("e.sh").ok(), "e2e4\n");
}

#[test]
fn an_engine_gets_a_core_for_each_thread_up_to_the_cap() {
    let place = Place::default();
    place.write("e.sh", echoing("uci", "echo cores $(nproc) >&2; echo bestmove e2e4"));
    let line = "match e.sh:Threads=2 random --game chess --games 1 --max-moves 1";
    let machine = std::thread::available_parallelism().unwrap().get();
    assert_mentions(&place.run(line).err, &[&format!("cores {}", machine.min(2))]);
    assert_mentions(&place.run(&format!("{line} --cores 1")).err, &["cores 1"]);
}

#[test]
fn only_a_wall_clock_charges_for_sleep() {
    let place = Place::default();
    place.write("e.sh", echoing("uci", "sleep 0.4; echo bestmove e2e4"));
    let line = "match e.sh random --game chess --games 1 --max-moves 1 --move-time 200ms";
    assert_no_forfeit(&place.json(line));
    assert_eq!(place.json(&format!("{line} --wall-clock"))["agents"][0]["forfeits"]["timeout"], 1);
}

#[test]
fn a_ugi_engine_plays_a_dropped_game() {
    let place = Place::default();
    place.run("new stones --kind game --lang python").ok();
    place.write("e.sh", echoing("ugi", "echo info depth 3 score cp 7; echo bestmove 1"));
    let ran = place.run("--json match e.sh e.sh --game ./stones --games 1 --clock 9s+1s");
    assert_no_forfeit(&ran.json());
    assert_eq!(ran.json()["agents"][0]["search"]["depth"], 3.0);
    let first = "position startpos\n  go p1time 9000 p2time 9000 p1inc 1000 p2inc 1000\n";
    assert_mentions(&ran.err, &["uginewgame", first, "position startpos moves 1 1\n"]);
}

#[test]
fn rhino_plays_othello_from_openings_and_through_passes() {
    let place = Place::default();
    place.write("rhino/gtp-rhino", std::fs::read(RHINO).unwrap());
    place.write("rhino/agent.toml", "command = './gtp-rhino -m 1 -e 2 -w 2 -b 0'");
    let result = place
        .json("--seed 1 match rhino random --game othello --varied --games 8 -j 1 --log a.log");
    assert_no_forfeit(&result);
    assert!(result["agents"][0]["wins"].as_u64().unwrap() >= 6, "{result}");
    assert_mentions(&place.read("a.log"), &["pass"]);
}

#[test]
fn a_gtp_engine_sees_a_swapped_stone_where_it_stands_and_may_resign() {
    let place = Place::default();
    let engine = |moves: &str| {
        format!(
            "set -- {moves}; while read -r line; do echo \"$line\" >&2; case $line in
             genmove*) printf '= %s\\n\\n' $1; shift;; *) printf '=\\n\\n';; esac; done"
        )
    };
    place.write("first.sh", engine("B1 resign"));
    place.write("second.sh", engine("swap"));
    let ran = place.run("--json match first.sh second.sh --game hex:size=3 --games 1");
    assert_eq!(ran.json()["endings"], json!({ "adjudicated": 1 }), "{}", ran.err);
    assert_eq!(ran.json()["agents"][1]["wins"], 1);
    assert_mentions(&ran.err, &["boardsize 3", "play black b1", "clear_board\n  play white a2"]);
}
