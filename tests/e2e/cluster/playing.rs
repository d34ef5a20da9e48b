use std::{collections::HashSet, fs};

use hotbout_tests::{
    Place, assert_mentions, items,
    lab::{Machine, Nats},
    quirky, wait_for,
};

use super::{essence, hear, issue, league};

#[test]
fn two_workers_play_the_same_games_as_one_local_run() {
    let nats = Nats::start("");
    let [local, lab] = [league(6), league(6)];
    let workers = ["one", "two"].map(|name| nats.worker(name));
    workers.iter().for_each(|worker| hear(&worker.process, "works for"));
    for (place, flags) in [(&local, String::new()), (&lab, format!("--nats {}", nats.url()))] {
        place.write("watch/alice.so", quirky("later nap 20"));
        place.run(&format!("--seed 3 serve --until-idle {flags}")).ok();
    }
    let games = lab.json_lines("games");
    assert_eq!(essence(&games), essence(&local.json_lines("games")));
    let machines: HashSet<_> = games.iter().map(|game| game["machine"].as_str()).collect();
    assert_eq!((games.len(), machines), (36, [Some("one"), Some("two")].into()));
}

#[test]
fn arenas_and_a_test_share_a_worker_and_another_lab_gets_nothing() {
    let nats = Nats::start("");
    let local = league(4);
    let stranger = Machine::start(&format!("--lab other --nats {}", nats.url()), |_, _| {});
    let arenas = [league(4), league(6)];
    let daemons = arenas.each_ref().map(|arena| issue(arena, "serve", &nats));
    let _worker = nats.worker("shared");
    let line = "test level1 random --game tictactoe --nodes 50 --max-games 20 --seed 1";
    let [here, there] = ["".into(), format!("--nats {}", nats.url())]
        .map(|flags| local.run(&format!("--json {line} {flags}")).json());
    assert_eq!((&here["pairs"], &here["verdict"]), (&there["pairs"], &there["verdict"]));
    for ((arena, daemon), games) in arenas.iter().zip(&daemons).zip([12, 18]) {
        daemon.event("idle");
        assert_eq!(arena.json("status")["games"], games);
        let counted = || Some(arena.json("status")).filter(|it| it["workers"][0]["games"] == games);
        let status = wait_for("the worker's count", counted);
        assert_eq!(items(&status["workers"]).len(), 1);
        assert!(status["workers"][0]["games_per_minute"].as_f64().unwrap() > 0.0);
        assert_mentions(&arena.run("status").ok(), &["worker", "a minute", "shared"]);
    }
    assert!(!stranger.process.log().contains("fetched"));
}

#[test]
fn a_new_build_reaches_the_worker_and_the_old_ones_games_are_dropped() {
    let nats = Nats::start("");
    let place = Place::arena(
        "games = ['tictactoe']\nhouse = ['random']\nclock = '10m'\ngames_per_pair = 4\ntest.enabled = false",
    );
    let worker = Machine::start(&format!("--cache 0 --nats {}", nats.url()), |_, _| {});
    let daemon = issue(&place, "serve", &nats);
    place.write("watch/alice.so", quirky("later nap 300000"));
    let old = daemon.news("alice", "accepted")["build"].as_str().unwrap().to_owned();
    hear(&worker.process, &format!("fetched build {}", &old[..8]));
    place.write("watch/alice.so", quirky("first"));
    daemon.news("alice", "accepted");
    daemon.event("idle");
    let games = place.json_lines("games");
    assert_eq!(games.len(), 4);
    assert!(games.iter().all(|game| !game["seats"].to_string().contains(&old)));
    let cached = fs::read_dir(worker.place.path(".hotbout/worker/1/builds")).unwrap();
    assert_eq!(cached.count(), 2, "a full cache keeps only what is in play");
}

#[test]
fn a_game_longer_than_the_patience_stays_with_its_worker() {
    let nats = Nats::start("");
    let place = Place::default();
    let workers = ["one", "two"].map(|name| nats.worker(name));
    place.write("alice.so", quirky("nap 1500"));
    let line = "match alice.so random --game tictactoe --games 1 --clock 1m --patience 2s";
    assert_eq!(issue(&place, line, &nats).wait("the score", |_| true)["games"], 1);
    let busy = workers.iter().filter(|worker| worker.process.log().contains("fetched"));
    assert_eq!(busy.count(), 1);
}

#[test]
fn a_slow_machine_gives_longer_clocks() {
    let nats = Nats::start("");
    let place = Place::default();
    let _worker = Machine::start(&format!("--clock-factor 10 --nats {}", nats.url()), |_, _| {});
    place.write("alice.so", quirky("think 80"));
    let line = "match alice.so random --game tictactoe --games 1 --move-time 30ms";
    assert_eq!(place.json(line)["agents"][0]["forfeits"]["timeout"], 1);
    let score = place.json(&format!("{line} --nats {}", nats.url()));
    assert_eq!(score["agents"][0]["forfeits"]["timeout"], 0);
}

#[test]
fn a_worker_tunes_to_the_same_values_as_a_local_run() {
    let nats = Nats::start("");
    let _worker = nats.worker("one");
    let place = Place::default();
    place.write("mine.so", quirky("planted"));
    let line = "tune mine.so --game nim --games 64 --seed 1 --restart";
    let here = place.json(line);
    assert_ne!(here["params"]["Aim"], 30);
    assert_eq!(place.json(&format!("{line} --nats {}", nats.url()))["params"], here["params"]);
}
