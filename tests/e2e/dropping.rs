//! The ways in which a build arrives, changes and leaves.

use std::{fs, io::Write};

use hotbout_tests::*;

use crate::QUICK;

#[test]
fn a_dropped_plugin_plays_every_game_and_gets_a_report() {
    let place = Place::arena("games_per_pair = 2");
    let daemon = place.serve();
    daemon.event("idle");
    fs::copy(built("libstarter.so"), place.path("watch/libstarter.so")).unwrap();
    let accepted = daemon.news("starter", "accepted");
    assert_eq!(accepted["games"], json!(["ataxx", "tictactoe", "tictactoe:k=10"]));
    daemon.event("idle");
    assert_eq!(place.json_lines("games --agent starter").len(), 3 * 3 * 2);
    assert_eq!(place.row("starter")["build"], accepted["build"]);
    assert_mentions(
        &place.read("watch/starter.report.txt"),
        &["was accepted", "tictactoe:k=10", "level1"],
    );
}

#[test]
fn every_way_of_copying_gives_a_new_build_and_reruns_its_games() {
    let place = Place::arena(QUICK);
    let daemon = place.serve();
    let ways = [
        "cp new.so watch/alice.so",
        "cp new.so watch/alice.so",
        "mv new.so watch/alice.so",
        "rsync --checksum new.so watch/alice.so",
        "rm watch/alice.so; ln new.so watch/alice.so; rm new.so",
        "cp new.so watch/alice.so.part; mv watch/alice.so.part watch/alice.so",
        "ln -sf ../new.so watch/alice.so",
    ];
    for (count, way) in (1..).zip(ways) {
        place.write("new.so", quirky(&format!("version {count}")));
        place.shell(way);
        let build = daemon.news("alice", "accepted")["build"].clone();
        daemon.event("idle");
        let row = place.row("alice");
        assert_eq!((&row["build"], &row["games"]), (&build, &json!(4)), "{way}");
        assert_eq!(place.row("random")["games"], 4, "only current builds count");
    }
}

#[test]
fn a_slow_upload_is_judged_only_when_it_is_whole() {
    let place = Place::arena(QUICK);
    let daemon = place.serve();
    daemon.event("idle");
    let bytes = quirky("");
    let mut file = fs::File::create(place.path("watch/alice.so")).unwrap();
    // The portable back end cannot see that a file is open, so there its end comes after the pauses.
    let held_back = if cfg!(feature = "portable") { bytes.len() / 4 } else { 0 };
    let (start, end) = bytes.split_at(bytes.len() - held_back);
    for (count, chunk) in start.chunks(start.len() / 3 + 1).enumerate() {
        file.write_all(chunk).unwrap();
        // Another file comes and is judged, so the daemon has looked while the upload stood still.
        place.write("watch/bob.so", quirky(&format!("version {count}")));
        daemon.wait("bob", |event| {
            assert!(event["agent"] != "alice" || event["event"] == "note", "{event}");
            event["agent"] == "bob"
        });
    }
    file.write_all(end).unwrap();
    drop(file);
    daemon.news("alice", "accepted");
}

#[test]
fn a_change_that_sends_no_event_is_found_by_the_timer() {
    let place = Place::arena(QUICK);
    place.write("elsewhere/alice.so", quirky("version 1"));
    place.shell("ln -s ../elsewhere/alice.so watch/alice.so");
    let daemon = place.serve();
    let first = daemon.news("alice", "accepted");
    daemon.event("idle");
    place.write("elsewhere/alice.so", quirky("version 2"));
    assert_ne!(daemon.news("alice", "accepted")["build"], first["build"]);
}

#[test]
fn what_changed_while_the_daemon_was_down_is_noticed() {
    let place = Place::arena(QUICK);
    for name in ["stays", "changes", "leaves"] {
        place.write(&format!("watch/{name}.so"), quirky(name));
    }
    place.run("serve --until-idle").ok();
    let before = ["stays", "changes"].map(|name| place.agent(name)["build"].clone());
    place.write("watch/changes.so", quirky("changed"));
    place.shell("mv watch/leaves.so watch/arrives.so");
    place.run("serve --until-idle").ok();
    assert_eq!(place.agent("stays")["build"], before[0]);
    assert_ne!(place.agent("changes")["build"], before[1]);
    assert!(place.agent("leaves")["build"].is_null());
    assert_eq!(place.row("arrives")["games"], 3 * 4);
}

#[test]
fn equal_bytes_are_no_new_build_and_a_returning_build_keeps_its_games() {
    let place = Place::arena(QUICK);
    place.write("watch/alice.so", quirky(""));
    place.run("serve --until-idle").ok();
    let status = place.json("status");
    place.write("watch/alice.so", quirky(""));
    place.run("serve --until-idle").ok();
    assert_eq!(place.json("status"), status);

    let daemon = place.serve();
    fs::remove_file(place.path("watch/alice.so")).unwrap();
    daemon.news("alice", "retired");
    assert!(place.agent("alice")["build"].is_null() && place.row("alice").is_null());
    assert_eq!(place.json_lines("games --agent alice").len(), 4);
    place.write("watch/alice.so", quirky(""));
    daemon.news("alice", "accepted");
    daemon.event("idle");
    assert_eq!(place.json("status"), status);
}

#[test]
fn editor_and_partial_files_are_ignored() {
    let place = Place::arena(QUICK);
    for name in [
        ".a.so.swp",
        "a.so~",
        "#a.so#",
        "a.so.part",
        "a.so.crdownload",
        "README",
        "ReadMe.md",
        "4913",
    ] {
        place.write(&format!("watch/{name}"), quirky(""));
    }
    place.run("serve --until-idle").ok();
    assert_eq!(items(&place.json("status")["agents"]).len(), 1);
}

#[test]
fn a_clash_of_names_is_reported_until_it_ends() {
    let place = Place::arena(QUICK);
    place.write("watch/alice.so", quirky("version 1"));
    let daemon = place.serve();
    let first = daemon.news("alice", "accepted")["build"].clone();
    place.write("watch/libalice.so", quirky("version 2"));
    assert_mentions(&daemon.rejection("alice"), &["watch/alice.so and watch/libalice.so clash"]);
    assert_eq!(place.agent("alice")["build"], first);
    fs::remove_file(place.path("watch/alice.so")).unwrap();
    assert_ne!(daemon.news("alice", "accepted")["build"], first);
    assert!(place.agent("alice")["rejected"].is_null());

    let house = place.agent("random")["build"].clone();
    place.write("watch/random.so", quirky(""));
    assert_mentions(&daemon.rejection("random"), &["clashes with the house agent"]);
    assert_eq!(place.agent("random")["build"], house);
}

#[test]
fn a_game_in_flight_finishes_on_the_build_that_it_started_with() {
    let place = Place::arena(
        "games = ['tictactoe']\nhouse = ['random']\ngames_per_pair = 2\njobs = 1\ntest.enabled = false",
    );
    place.write("watch/alice.so", quirky("later nap 300"));
    let daemon = place.serve();
    let old = daemon.news("alice", "accepted")["build"].clone();
    place.write("watch/alice.so", quirky(""));
    daemon.news("alice", "accepted");
    daemon.event("idle");
    let first = &place.json_lines("games")[0];
    assert!(items(&first["seats"]).iter().any(|seat| seat["build"] == old), "{first}");
    assert_ne!(first["ending"], "forfeit");
    assert_eq!(place.row("alice")["games"], 2);
}

#[test]
fn a_plugin_built_against_abi_version_1_plays() {
    let place = Place::arena("house = ['random']\ngames_per_pair = 6");
    fs::copy(built("libabi_v1.so"), place.path("watch/old.so")).unwrap();
    place.run("serve --until-idle").ok();
    let games = place.json_lines("games --agent old");
    assert_eq!(games.len(), 18, "{}", place.read("watch/old.report.txt"));
    assert!(games.iter().all(|game| game["ending"] != "forfeit"));
}
