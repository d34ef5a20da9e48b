use std::{
    fs,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc, RwLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
};

use hotbout_referee::HostError;
use hotbout_tests::{
    Daemon, Place,
    lab::{Machine, Nats, random_game},
    quirky, wait_for,
};
use rustix::process::Signal;

use super::{essence, hear, issue, league};

const SERVE: &str = "serve --patience 3s";

/// An arena that takes a few seconds, and little CPU.
fn unhurried() -> Place {
    let place = Place::arena(
        "games = ['tictactoe']\nhouse = ['random']\nnodes = 50\ngames_per_pair = 24\ntest.enabled = false",
    );
    place.write("watch/alice.so", quirky("later nap 30"));
    place
}

/// Waits for the league's end, and checks it against one that was played here, undisturbed.
#[track_caller]
fn assert_whole(place: &Place, daemon: &Daemon) {
    let local = unhurried();
    local.run("--seed 7 serve --until-idle").ok();
    daemon.event("idle");
    let games = place.json_lines("games");
    assert_eq!((games.len(), essence(&games)), (24, essence(&local.json_lines("games"))));
}

#[test]
fn killing_and_stopping_workers_loses_and_doubles_nothing() {
    let nats = Nats::start("");
    let place = unhurried();
    let daemon = issue(&place, SERVE, &nats);
    for (name, signal, status) in [("killed", Signal::KILL, -1), ("stopped", Signal::TERM, 0)] {
        let mut worker = nats.worker(name);
        hear(&worker.process, "fetched");
        daemon.event("played");
        assert_eq!(worker.process.end(signal), status);
    }
    let _worker = nats.worker("last");
    assert_whole(&place, &daemon);
    hear(&daemon, "worker stopped leaves");
    hear(&daemon, "worker killed is silent");
}

#[test]
fn killing_the_daemon_loses_and_doubles_nothing() {
    let nats = Nats::start("");
    let place = unhurried();
    let _worker = nats.worker("one");
    issue(&place, SERVE, &nats).event("played");
    assert_whole(&place, &issue(&place, SERVE, &nats));
}

#[test]
fn killing_the_server_loses_and_doubles_nothing_even_with_its_disk() {
    let mut nats = Nats::start("");
    let place = unhurried();
    let daemon = issue(&place, SERVE, &nats);
    let first = nats.worker("first");
    daemon.event("played");
    nats.kill();
    hear(&daemon, "lost the NATS server");
    daemon.backlog();
    nats.revive();
    daemon.event("played");
    nats.kill_and_wipe();
    drop(first);
    let second = nats.worker("second");
    hear(&second.process, "waiting for it");
    nats.revive();
    assert_whole(&place, &daemon);
}

/// A way to the server that carries nothing while its lock is held for writing.
fn cable(server: u16) -> (u16, Arc<RwLock<()>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let plug = Arc::new(RwLock::new(()));
    let ends = (listener.local_addr().unwrap().port(), plug.clone());
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let Ok(far) = TcpStream::connect(("127.0.0.1", server)) else { continue };
            for (from, to) in [(&near, &far), (&far, &near)] {
                let mut from = from.try_clone().unwrap();
                let mut to = to.try_clone().unwrap();
                let plug = plug.clone();
                let mut bytes = vec![0; 1 << 16];
                thread::spawn(move || {
                    while let Ok(count @ 1..) = from.read(&mut bytes) {
                        drop(plug.read());
                        let _ = to.write_all(&bytes[..count]);
                    }
                });
            }
        }
    });
    ends
}

#[test]
fn a_worker_that_is_cut_off_loses_its_games_and_comes_back_to_double_none() {
    let nats = Nats::start("");
    let place = unhurried();
    let (port, plug) = cable(nats.port);
    let daemon = issue(&place, SERVE, &nats);
    let _far = Machine::start(&format!("--name far --nats 127.0.0.1:{port}"), |_, _| {});
    daemon.event("played");
    let cut = plug.write().unwrap();
    hear(&daemon, "worker far is silent");
    daemon.backlog();
    let _near = nats.worker("near");
    daemon.event("played");
    drop(cut);
    assert_whole(&place, &daemon);
}

#[test]
fn a_false_result_is_never_stored_and_its_batch_is_set_aside() {
    let nats = Nats::start("");
    let place = league(2);
    let _liar = nats.simulated_worker("liar", |order| {
        let mut record = random_game(order);
        record.scores[0] += 1;
        Ok(record)
    });
    let daemon = issue(&place, "serve", &nats);
    hear(&daemon, "a batch is set aside");
    hear(&daemon, "worker liar failed: a game does not replay");
    assert_eq!(place.json("status")["games"], 0);
    drop(daemon);
    let once = place.run(&format!("serve --until-idle --nats {}", nats.url()));
    once.fails(2, &["set aside", "some games could not be played"]);
}

#[test]
fn a_game_other_than_the_one_ordered_is_refused() {
    let nats = Nats::start("");
    let _liar = nats.simulated_worker("liar", |mut order| {
        order.seed += 1;
        Ok(random_game(order))
    });
    let ran = Place::default().run(&format!("match random greedy --games 2 --nats {}", nats.url()));
    ran.fails(2, &["set aside", "failed 5 times", "not the game that was ordered"]);
}

#[test]
fn one_failing_machine_costs_a_lab_no_game() {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    let nats = Nats::start("");
    let place = league(10);
    let daemon = issue(&place, "serve", &nats);
    let _good = nats.simulated_worker("good", |order| {
        // It holds its first game until then, so that there are games left for the other.
        wait_for("the bad worker to fail", || HAS_FAILED.load(SeqCst).then_some(()));
        Ok(random_game(order))
    });
    hear(&daemon, "worker good joins");
    let _bad = nats.simulated_worker("bad", |_| {
        HAS_FAILED.store(true, SeqCst);
        Err(HostError::Machine("no space".into()))
    });
    daemon.event("idle");
    hear(&daemon, "worker bad failed: no space");
    assert_eq!(place.json("status")["games"], 30);
}

#[test]
fn a_batch_that_takes_down_worker_after_worker_is_set_aside() {
    let nats = Nats::start("");
    let place = Place::default();
    place.write("alice.so", quirky("nap 300000"));
    let run = issue(&place, "match alice.so random --games 2 --clock 10m --patience 2s", &nats);
    (0..5).for_each(|_| hear(&nats.worker("doomed").process, "fetched"));
    let _last = nats.worker("last");
    hear(&run, "5 workers in turn took it and fell silent");
}

#[test]
fn a_build_that_was_damaged_in_the_cache_is_fetched_again() {
    let nats = Nats::start("");
    let place = Place::default();
    let home = Place::default();
    place.write("alice.so", quirky("first"));
    for _ in 0..2 {
        let _worker = Daemon::start(home.command(&format!("worker -j 1 --nats {}", nats.url())));
        let ran = place.json(&format!("match alice.so random --games 2 --nats {}", nats.url()));
        assert_eq!(ran["agents"][0]["forfeits"]["crash"], 0);
        let builds = fs::read_dir(home.path(".hotbout/worker/1/builds")).unwrap().flatten();
        let plugin = builds.map(|it| it.path().join("files/alice.so")).find(|it| it.exists());
        let plugin = plugin.expect("the build is cached");
        assert_eq!(fs::read(&plugin).unwrap(), quirky("first"));
        fs::remove_file(&plugin).unwrap();
        fs::write(&plugin, quirky("panic")).unwrap();
    }
}

#[test]
fn ctrl_c_ends_a_match_that_has_no_worker() {
    let nats = Nats::start("");
    let place = Place::default();
    let mut run = issue(&place, "match random greedy --patience 1s", &nats);
    hear(&run, "waiting for a worker");
    assert_eq!(run.end(Signal::INT), 130);
}
