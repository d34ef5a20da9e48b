//! What the web pages cost, in a large arena and with many viewers.

use std::{
    io::BufRead,
    net::Shutdown,
    thread,
    time::{Duration, Instant},
};

use hotbout_tests::{Daemon, Place, Site, quirky};

use crate::{
    measure::{median, medians, millis, report},
    scale::filled_arena,
};

const VIEWERS: usize = 200;
const ROUND: Duration = Duration::from_secs(5);

/// The time that each page's data takes with 1,000,000 games among 500 agents.
pub fn pages(_: &[String]) {
    let place = filled_arena(500);
    let (daemon, site) = place.serve_web("");
    daemon.event("idle");
    let started = Instant::now();
    site.get("/api/overview").json();
    println!("the first answer after the start took {:.0} ms", millis(started.elapsed()));
    let paths = [
        "/",
        "/api/overview",
        "/api/skins",
        "/api/agents/agent250",
        "/api/games/500000",
        "/api/games?newest=true&limit=20",
        "/api/games?agent=agent250&after=900000",
        "/api/games?newest=true&forfeits=true",
        "/api/games?newest=true&game=nim",
        "/api/status",
        "/api/standings",
        "/metrics",
    ];
    let slowest = paths.map(|path| {
        let time = |_| {
            let started = Instant::now();
            assert_eq!(site.get(path).status, 200);
            millis(started.elapsed())
        };
        let time = median((0..21).map(time).collect());
        println!("{path}: {time:.1} ms");
        time
    });
    report("the slowest page", slowest.into_iter().fold(0.0, f64::max), "ms", ..100.0);
}

/// Games a second with and without viewers, who run on the same cores and do as the first page does.
pub fn viewers(_: &[String]) {
    let place = Place::arena("games = ['ataxx']\nhouse = []\ngames_per_pair = 0");
    for agent in 0..10 {
        place.write(&format!("watch/agent{agent}.so"), quirky(&format!("agent {agent}")));
    }
    let (daemon, site) = place.serve_web("");
    (0..10).for_each(|_| drop(daemon.event("accepted")));
    let [alone, watched, cost] = medians(7, || {
        let alone = rate(&daemon);
        let watched = watched(&daemon, &site);
        [alone, watched, 100.0 * (1.0 - watched / alone)]
    });
    println!("games a second: {alone:.0} alone, {watched:.0} with {VIEWERS} viewers");
    report("the viewers' cost", cost, "%", ..10.0);
}

fn rate(daemon: &Daemon) -> f64 {
    let stored = || {
        daemon.backlog();
        (daemon.event("played")["games"]["end"].as_f64().unwrap(), Instant::now())
    };
    let (before, started) = stored();
    thread::sleep(ROUND);
    let (after, ended) = stored();
    (after - before) / (ended - started).as_secs_f64()
}

fn watched(daemon: &Daemon, site: &Site) -> f64 {
    thread::scope(|scope| {
        let view = |_| {
            let (reply, stream) = site.open("GET /api/live?boards=true", b"");
            assert_eq!(reply.status, 200);
            let socket = stream.get_ref().try_clone().unwrap();
            let changes = stream.lines().map_while(Result::ok).filter(|it| it == "event: changed");
            scope.spawn(|| changes.for_each(|_| assert_eq!(site.get("/api/overview").status, 200)));
            socket
        };
        let sockets: Vec<_> = (0..VIEWERS).map(view).collect();
        let rate = rate(daemon);
        sockets.iter().for_each(|socket| socket.shutdown(Shutdown::Both).unwrap());
        rate
    })
}
