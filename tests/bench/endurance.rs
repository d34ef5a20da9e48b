//! Fair clocks on a busy machine, sudden deaths, and a long run with a whole class.

use std::{
    collections::BTreeSet,
    fs,
    process::{Child, Stdio},
    thread::{available_parallelism, sleep},
    time::{Duration, Instant},
};

use hotbout_rules::Rng;
use hotbout_tests::{Daemon, Place, items, quirky, quirky_program};
use rustix::process::Signal;

use crate::measure::{median, report};

/// Processes that only use CPU. They are killed on drop.
struct Crowd(Vec<Child>);

impl Drop for Crowd {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| _ = child.kill().and_then(|()| child.wait()));
    }
}

/// Agents that use most of a tight clock, with four busy processes for each core.
pub fn busy(_: &[String]) {
    let place = Place::default();
    place.write("a.so", quirky("think 2"));
    place.write("b", quirky_program("think 2"));
    let spin = |_| place.program("yes").stdout(Stdio::null()).spawn().unwrap();
    let _crowd = Crowd((0..4 * available_parallelism().unwrap().get()).map(spin).collect());
    let result = place.json("match a.so json:b --game tictactoe --games 2000 --clock 5ms+2ms");
    let timeouts =
        items(&result["agents"]).iter().map(|agent| agent["forfeits"]["timeout"].as_f64().unwrap());
    println!("{} games, {} moves", result["games"], result["moves"]);
    report("time forfeits", timeouts.sum(), "games", ..1.0);
}

/// Kills the daemon at 100 random moments, from start-up on, and then lets it finish.
pub fn kills(_: &[String]) {
    let settings = |games: u64| {
        format!(
            "games = ['ataxx']\nhouse = ['random']\ntest.enabled = false\ngames_per_pair = {games}"
        )
    };
    let place = Place::arena(&settings(0));
    let mut rng = Rng::new(1);
    let mut lost = 0;
    for _ in 0..100 {
        // The same bytes again, so that kills also fall on snapshots being taken.
        place.write("watch/alice.so", quirky(""));
        let mut daemon = place.serve();
        sleep(Duration::from_millis(rng.below(600) as u64));
        daemon.end(Signal::KILL);
        let reported =
            daemon.backlog().iter().filter_map(|event| event["games"]["end"].as_u64()).max();
        lost +=
            reported.unwrap_or(0).saturating_sub(place.json("status")["games"].as_u64().unwrap());
    }
    let total = place.json("status")["games"].as_u64().unwrap() + 1000;
    place.write("hotbout.toml", settings(total));
    place.run("serve --until-idle").ok();
    let games = place.json_lines("games");
    let rounds: BTreeSet<u64> = games.iter().map(|game| game["round"].as_u64().unwrap()).collect();
    assert_eq!(place.row("alice")["games"], games.len(), "the tally agrees with the games");
    println!("{} games stored", games.len());
    report(
        "lost",
        (lost + (0..total).filter(|round| !rounds.contains(round)).count() as u64) as f64,
        "games",
        ..1.0,
    );
    report("doubled", (games.len() - rounds.len()) as f64, "games", ..1.0);
}

/// 135 agents, a fifth of them faulty, with a new build each second for 20 minutes.
pub fn soak(_: &[String]) {
    const FAULTS: [&str; 9] =
        ["panic", "segfault", "abort", "exit", "spin", "sleep", "illegal", "overflow", "hog"];
    let place = Place::arena(
        "games = ['ataxx', 'tictactoe']\ngames_per_pair = 0\nclock = '200ms+5ms'\nmemory = '64MiB'\ntrial_time = '300ms'",
    );
    let drop = |agent: usize, version: u64| {
        // Every other faulty build is caught in its trial, and the rest fail in the league.
        let when = if version.is_multiple_of(2) { "later " } else { "" };
        let quirk = if agent.is_multiple_of(5) {
            format!("{when}{} {version}", FAULTS[agent / 5 % FAULTS.len()])
        } else {
            format!("version {agent} {version}")
        };
        match agent % 4 {
            0 => place.write(&format!("watch/team{agent}"), quirky_program(&quirk)),
            _ => place.write(&format!("watch/team{agent}.so"), quirky(&quirk)),
        }
    };
    (0..135).for_each(|agent| _ = drop(agent, 0));
    let daemon = place.serve();
    let started = Instant::now();
    let mut rng = Rng::new(1);
    let mut samples: Vec<[f64; 3]> = Vec::new();
    while started.elapsed() < Duration::from_secs(20 * 60) {
        drop(rng.below(135), samples.len() as u64 + 1);
        sleep(Duration::from_secs(1));
        daemon.backlog();
        samples.push(sample(&daemon, &place));
    }
    println!("{} games stored, {} builds dropped", place.json("status")["games"], samples.len());
    let quarters: Vec<_> = samples.chunks(samples.len().div_ceil(4)).collect();
    for (figure, name) in
        ["MB of memory", "descriptors", "agents' processes"].into_iter().enumerate()
    {
        let medians: Vec<f64> = quarters
            .iter()
            .map(|part| median(part.iter().map(|sample| sample[figure]).collect()))
            .collect();
        println!("{name}, in each quarter: {medians:.1?}");
        report(name, medians[3] / medians[1].max(1.0), "times the second quarter's", ..1.25);
    }
}

fn sample(daemon: &Daemon, place: &Place) -> [f64; 3] {
    let descriptors = fs::read_dir(format!("/proc/{}/fd", daemon.pid())).unwrap().count();
    [
        daemon.figure("VmRSS") as f64 * 1024.0 / 1e6,
        descriptors as f64,
        place.agent_processes().len() as f64,
    ]
}
