//! The daemon's sequential tests.

use hotbout_tests::*;
use rustix::process::Signal;

/// Wide bounds end a test between unlike builds within a few dozen games.
const SETTINGS: &str = "games = ['ataxx']\nhouse = ['random']\ngames_per_pair = 4\n\
                        on_verdict = 'cat >> verdicts.jsonl'\n";
const WIDE: &str = "[test]\nbounds = [-60, 0]\n";
/// Bounds so close that no test ends.
const ENDLESS: &str = "[test]\nbounds = [-0.01, 0]\nmax_games = 1000000\nshortcuts = false\n";

fn drop_build(place: &Place, daemon: &Daemon, quirk: &str) -> Value {
    place.write("watch/alice.so", quirky(quirk));
    daemon.news("alice", "accepted")["build"].clone()
}

#[test]
fn a_weakened_build_is_reported_and_a_mended_one_passes() {
    let place = Place::arena(&format!("{SETTINGS}{WIDE}"));
    let mut daemon = place.serve();
    let good = drop_build(&place, &daemon, "greedy");
    let weak = drop_build(&place, &daemon, "weakened");
    let verdict = daemon.event("verdict");
    assert_eq!((&verdict["verdict"], &verdict["old_build"]), (&json!("fail"), &good));
    assert!(verdict["elo"].as_f64().unwrap() + verdict["elo_error"].as_f64().unwrap() < 0.0);
    daemon.event("idle");
    assert_eq!((&place.row("alice")["build"], &place.row("alice")["games"]), (&weak, &json!(4)));
    let [status, history] = ["status", "history alice"].map(|line| place.run(line).ok());
    let replay = format!("hotbout replay {}", verdict["lost_games"][0]);
    for text in [daemon.log(), place.read("watch/alice.report.txt"), status, history] {
        assert_mentions(&text, &["regression", "Elo -", "±", &replay]);
    }
    assert_eq!(daemon.end(Signal::TERM), 0);
    place.run("serve --until-idle").fails(1, &["regression"]);

    assert_eq!(place.json("prune --keep 0")["builds"], 0, "the accepted build is still needed");
    place.write("watch/alice.so", quirky("greedy mended"));
    place.run("serve --until-idle").ok();
    let hooked = place.read("verdicts.jsonl");
    let hooked: Vec<Value> = hooked.lines().map(|line| line.parse().unwrap()).collect();
    let [first, second] = &hooked[..] else { panic!("{hooked:?}") };
    assert_eq!(first, &verdict);
    assert_eq!((&second["verdict"], &second["old_build"]), (&json!("pass"), &good));
    assert_eq!((&second["reason"], &second["elo"]), (&json!("identical_play"), &json!(0.0)));

    let old = format!("alice@{}", &good.as_str().unwrap()[..8]);
    assert_eq!(place.run(&format!("--json test alice~1 {old}")).json()["verdict"], "fail");
    assert_eq!(place.json(&format!("test alice~2 {old}"))["reason"], "same_build");
    place.run("test alice alice~3").fails(2, &["none of the 3 builds"]);
}

#[test]
fn a_test_keeps_its_counts_over_a_kill_and_gives_way_to_a_newer_build() {
    let place = Place::arena(&format!("{SETTINGS}{ENDLESS}"));
    let mut daemon = place.serve();
    let first = drop_build(&place, &daemon, "greedy");
    drop_build(&place, &daemon, "weakened");
    let test = || place.agent("alice")["tests"][0].clone();
    let games_past = |least| wait_for("games", || test()["games"].as_u64().filter(|&n| n > least));
    games_past(20);
    daemon.end(Signal::KILL);
    let before = test();
    let daemon = place.serve();
    games_past(before["games"].as_u64().unwrap());
    assert_eq!((&test()["test"], &test()["verdict"]), (&before["test"], &json!("running")));

    let newest = drop_build(&place, &daemon, "first");
    let ended = daemon.event("superseded");
    let mut games = place.json_lines("games");
    let counted = |game: &Value| game["round"].as_u64() < ended["games"].as_u64();
    games.retain(|game| game["purpose"] == "test:1" && counted(game));
    let won = |game: &&Value| {
        let seat = usize::from(game["seats"][0]["build"] == first);
        game["places"][1 - seat] == 1
    };
    assert_eq!(ended["games"], games.len());
    assert_eq!(ended["wins"], games.iter().filter(won).count());
    assert_eq!((&test()["build"], &test()["old_build"]), (&newest, &first));
}

#[test]
fn a_build_that_starts_to_crash_is_flagged_and_then_fails_whatever_the_bounds() {
    let place = Place::arena(&format!("{SETTINGS}{ENDLESS}"));
    let daemon = place.serve();
    drop_build(&place, &daemon, "greedy");
    drop_build(&place, &daemon, "later panic");
    assert_mentions(daemon.event("flagged")["reason"].as_str().unwrap(), &["panicked", "retry"]);
    let test = daemon.event("verdict");
    assert_eq!((&test["headline"], &test["reason"]), (&json!("regression"), &json!("forfeits")));
    assert!(test["forfeits"]["new"]["crash"].as_u64() > Some(0), "{test}");
}

#[test]
fn a_loss_that_a_lenient_test_lets_through_is_caught_against_the_best_build() {
    // Under these bounds, any build of about the same strength passes within moments.
    let place = Place::arena(&format!("{SETTINGS}[test]\nbest_every = 2\nbounds = [-200, -100]"));
    let daemon = Daemon::start(place.command("--json serve --no-web --seed 1"));
    let best = drop_build(&place, &daemon, "slipping 0");
    for step in 1.. {
        assert!(step < 12, "no build failed:\n{}", place.run("history alice").ok());
        drop_build(&place, &daemon, &format!("slipping {}", 3 * step));
        daemon.event("idle");
        let alice = place.agent("alice");
        assert_eq!(alice["tests"][0]["verdict"], "pass", "{alice}");
        if alice["verdict"] == "fail" {
            let test = &alice["tests"][1];
            assert_eq!((&test["against"], &test["old_build"]), (&json!("best"), &best));
            break;
        }
    }
}

#[test]
fn the_league_and_a_test_both_get_on_with_any_number_of_jobs() {
    for jobs in [1, 2] {
        let league = "games = ['ataxx']\nhouse = ['random']\ngames_per_pair = 0";
        let place = Place::arena(&format!("{league}\njobs = {jobs}\n{ENDLESS}"));
        let daemon = place.serve();
        drop_build(&place, &daemon, "greedy");
        drop_build(&place, &daemon, "weakened");
        let games = |entry: &Value| entry["games"].as_u64() > Some(100);
        wait_for("both to play", || {
            (games(&place.row("alice")) && games(&place.agent("alice")["tests"][0])).then_some(())
        });
    }
}

#[test]
fn a_higher_cap_lets_a_test_go_on_and_a_lower_one_ends_it_with_its_games() {
    let settings = |cap: u32| {
        format!("{SETTINGS}[test]\nbounds = [-0.01, 0]\nshortcuts = false\nmax_games = {cap}")
    };
    let place = Place::arena(&settings(10));
    let daemon = place.serve();
    drop_build(&place, &daemon, "greedy");
    drop_build(&place, &daemon, "slipping 5");
    let undecided = daemon.event("verdict");
    assert_eq!(undecided["reason"], "max_games");

    place.write("hotbout.toml", settings(30));
    assert_eq!(daemon.event("testing")["games"], 10);
    let again = daemon.event("verdict");
    assert_eq!((&again["test"], &again["games"]), (&undecided["test"], &json!(30)));

    place.write("hotbout.toml", settings(1_000_000));
    daemon.event("testing");
    place.write("hotbout.toml", settings(2_000_000));
    let running = daemon.event("testing");
    assert_eq!((&running["test"], &running["max_games"]), (&undecided["test"], &json!(2_000_000)));
    let test = wait_for("more games", || {
        let test = place.agent("alice")["tests"][0].clone();
        (test["games"].as_u64() > running["games"].as_u64()).then_some(test)
    });
    assert_eq!(test["max_games"], 2_000_000);

    place.write("hotbout.toml", settings(10));
    let ended = daemon.event("verdict");
    assert_eq!(ended["reason"], "max_games");
    assert!(ended["games"].as_u64() >= test["games"].as_u64(), "{ended}");
}

#[test]
fn a_tests_games_start_from_its_book_and_name_each_build() {
    let test = "[test]\nmax_games = 2\nopenings = { ataxx = 'book.txt', nim = 'none.txt' }";
    let place = Place::arena(&format!("games = ['ataxx:rules=uai']\nhouse = []\n{test}"));
    let opening = "x5o/7/3-3/7/3-3/7/o5x x 0 1";
    place.write("book.txt", opening);
    let daemon = place.serve();
    let builds = ["greedy", "first"].map(|quirk| drop_build(&place, &daemon, quirk));
    daemon.event("verdict");
    assert_mentions(&daemon.log(), &["the openings for \"nim\" are not used"]);
    assert_eq!(place.json("games")["start"], opening);
    let [old, new] = builds.map(|build| format!("alice@{}", &build.as_str().unwrap()[..8]));
    for line in ["games", "games --log", "games --pgn"] {
        assert_mentions(&place.run(line).ok(), &[&old, &new]);
    }
}
