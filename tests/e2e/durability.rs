//! Nothing is lost: not to `kill -9`, a full disk, a bad edit or a damaged file.

use std::{collections::BTreeSet, fs};

use hotbout_tests::*;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, prlimit};

use crate::QUICK;

const ENDLESS: &str =
    "games = ['tictactoe']\nhouse = ['random', 'greedy']\ngames_per_pair = 0\njobs = 1\n";

#[test]
fn after_kill_9_every_reported_game_is_there_once() {
    let place = Place::arena(ENDLESS);
    for kill in 0..5 {
        let mut daemon = place.serve();
        (0..kill % 2).for_each(|_| _ = daemon.event("played"));
        let reported = daemon.event("played")["games"]["end"].as_u64();
        daemon.end(Signal::KILL);
        assert!(place.json("status")["games"].as_u64() >= reported);
    }
    let total = place.json("status")["games"].as_u64().unwrap() + 500;
    place.write("hotbout.toml", ENDLESS.replace("= 0", &format!("= {total}")));
    place.run("serve --until-idle").ok();
    let games = place.json_lines("games");
    let rounds: BTreeSet<u64> = games.iter().map(|game| game["round"].as_u64().unwrap()).collect();
    assert_eq!((games.len() as u64, rounds), (total, (0..total).collect()));
    assert_eq!(place.row("random")["games"], total);
}

#[test]
fn a_full_disk_pauses_play_and_costs_nobody_a_game() {
    let place = Place::arena(ENDLESS);
    fs::create_dir(place.path(".hotbout")).unwrap();
    let script = "mount -t tmpfs -o size=64m disk .hotbout && exec \"$0\" --json serve --no-web";
    let mut command = place.program("unshare");
    command.args(["-Urm", "sh", "-c", script]).arg(hotbout());
    let daemon = Daemon::start(command);
    daemon.event("played");
    let filler = format!("/proc/{}/cwd/.hotbout/filler", daemon.pid());
    assert!(fs::write(&filler, vec![1; 64 << 20]).is_err());
    let mut stored = 0;
    let mut follow = |kind: &str| {
        daemon.wait(kind, |event| {
            if let Some(start) = event["games"]["start"].as_u64() {
                assert!(stored == 0 || start == stored + 1, "{event} after {stored}");
                stored = event["games"]["end"].as_u64().unwrap();
            }
            event["event"] == kind
        })
    };
    assert_mentions(follow("paused")["cause"].as_str().unwrap(), &["disk is full"]);
    fs::remove_file(&filler).unwrap();
    follow("resumed");
    follow("played");
    assert!(!daemon.log().contains("forfeited"));
}

#[test]
fn a_game_that_the_host_has_no_descriptors_for_is_played_again() {
    let place = Place::arena(QUICK);
    place.write("watch/alice.so", quirky(""));
    let daemon = place.serve();
    daemon.event("idle");
    let has_no_agents = || fs::read_dir(place.path(".hotbout/scratch")).unwrap().next().is_none();
    wait_for("the last game's agents to go", || has_no_agents().then_some(()));
    let pid = Pid::from_raw(daemon.pid() as i32);
    let usual = getrlimit(Resource::Nofile);
    let open = fs::read_dir(format!("/proc/{}/fd", daemon.pid()))
        .unwrap()
        .filter_map(|entry| fs::read_link(entry.ok()?.path()).ok());
    let lasting =
        open.filter(|target| !target.to_string_lossy().starts_with("pipe")).count() as u64;
    prlimit(pid, Resource::Nofile, Rlimit { current: Some(lasting + 9), ..usual }).unwrap();
    place.write("watch/bob.so", quirky("version 2"));
    assert_mentions(daemon.event("paused")["cause"].as_str().unwrap(), &["open files"]);
    prlimit(pid, Resource::Nofile, usual).unwrap();
    daemon.news("bob", "accepted");
    daemon.event("idle");
    assert_eq!(
        (&place.row("bob")["games"], place.json_lines("games --forfeits").len()),
        (&json!(8), 0)
    );
}

#[test]
fn a_damaged_or_newer_database_is_refused_and_left_untouched() {
    let place = Place::arena(&QUICK.replace("['random']", "['random', 'greedy']"));
    place.run("serve --until-idle").ok();
    let good = fs::read(place.path(".hotbout/arena.db")).unwrap();
    let edited = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (edited(0, b"not a database"), "damaged"),
        (good[..good.len() / 2].into(), "damaged"),
        (edited(3 * 4096, &[0xff; 8192]), "damaged"),
        (edited(60, &[0, 0, 3, 0]), "version 768"),
    ] {
        place.write(".hotbout/arena.db", &bytes);
        place.run("serve --until-idle").fails(2, &["arena.db", cause, "untouched"]);
        assert!(fs::read(place.path(".hotbout/arena.db")).unwrap() == bytes);
    }
}

#[test]
fn a_good_edit_of_the_settings_applies_live_and_a_broken_one_does_not() {
    let place = Place::arena(QUICK);
    place.write("watch/alice.so", quirky(""));
    let daemon = place.serve();
    daemon.event("idle");
    place.write("hotbout.toml", "games = [");
    wait_for("the error", || daemon.log().contains("last good settings").then_some(()));
    place.write("watch/bob.so", quirky("version 2"));
    assert_eq!(daemon.news("bob", "accepted")["games"], json!(["ataxx"]));
    daemon.event("idle");
    place.write(
        "hotbout.toml",
        "games = ['tictactoe']\nhouse = ['greedy']\ngames_per_pair = 6\njobs = 1",
    );
    daemon.event("reconfigured");
    daemon.event("idle");
    assert_eq!(
        (&place.json("standings")["tables"][0]["game"], &place.row("alice")["games"]),
        (&json!("tictactoe"), &json!(12))
    );
    assert!(place.agent("random")["build"].is_null());
}

#[test]
fn a_backup_of_a_running_arena_is_a_whole_arena() {
    let place = Place::arena(ENDLESS);
    place.write("watch/alice.so", quirky("first"));
    let daemon = place.serve();
    daemon.news("alice", "accepted");
    daemon.event("played");
    let games = place.json("backup copy")["games"].clone();
    place.run("backup copy").fails(2, &["in the way"]);
    drop(daemon);
    place.write("copy/hotbout.toml", ENDLESS.replace("= 0", "= 1"));
    assert_eq!(place.json("-C copy status")["games"], games);
    place.run("-C copy serve --until-idle").ok();
    assert_eq!(place.run("-C copy move --agent alice --position X________").ok(), "1\n");
}

#[test]
fn pruning_frees_old_builds_and_logs_and_keeps_every_game() {
    let place = Place::arena(QUICK);
    let daemon = place.serve();
    for version in 0..4 {
        place.write("watch/alice.so", quirky(&format!("print {version}")));
        daemon.news("alice", "accepted");
        daemon.event("idle");
    }
    assert_eq!(place.json("prune --days 1"), json!({ "builds": 0, "logs": 0 }));
    place.run("course init").ok();
    assert_eq!(place.json("prune"), json!({ "builds": 0, "logs": 16 }));
    assert_eq!(place.json("prune --ignore-course"), json!({ "builds": 2, "logs": 0 }));
    assert_eq!(place.json_lines("games").len(), 16);
    place.write("watch/alice.so", quirky("print 0"));
    daemon.news("alice", "accepted");
}
