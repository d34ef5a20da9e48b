//! What a lab costs, and how much of one a daemon can keep up with.

use std::time::{Duration, Instant};

use hotbout_tests::{
    Daemon, Place,
    lab::{Machine, Nats, random_game},
    quirky, wait_for,
};

use crate::measure::{medians, report, timed};

/// The seconds of CPU that a process and the children that it has reaped have used.
fn cpu(pid: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let times = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(4);
    times.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
        / rustix::param::clock_ticks_per_second() as f64
}

/// Two workers of one core each against two local jobs, on games of about 100 ms.
pub fn two_workers(arguments: &[String]) {
    let games = arguments.first().map_or("200", String::as_str);
    let nats = Nats::start("");
    let place = Place::default();
    place.write("alice.so", quirky("think 13"));
    let workers = ["0", "1"].map(|core| {
        Machine::start("", |home, command| {
            *command = home.program("taskset");
            command.args(["-c", core]).arg(hotbout_tests::hotbout());
            command.args(["worker", "--jobs", "1", "--clock-factor", "1", "--nats", &nats.url()]);
        })
    });
    let ready = |worker: &Machine| worker.process.log().contains("works for");
    wait_for("the workers", || workers.iter().all(ready).then_some(()));
    let others = || cpu(nats.pid()) + workers.iter().map(|it| cpu(it.process.pid())).sum::<f64>();
    let line = format!("--seed 1 match alice.so alice.so --game tictactoe --games {games}");
    let [by_wall, by_cpu, game] = medians(3, || {
        let local = timed(&mut place.command(&format!("{line} --jobs 2")));
        let before = others();
        let lab = timed(&mut place.command(&format!("{line} --nats {}", nats.url())));
        // An idle worker ends its agents within a second, and only then is their time counted.
        std::thread::sleep(Duration::from_millis(1500));
        let lab_cpu = lab.cpu + others() - before;
        [local.wall / lab.wall, local.cpu / lab_cpu, local.cpu / games.parse::<f64>().unwrap()]
    });
    println!("a game takes {:.0} ms", game * 1e3);
    report("two workers, by wall clock", 100.0 * by_wall, "% of two local jobs", 90.0..);
    report("two workers, by the CPU time of all processes", 100.0 * by_cpu, "%", 90.0..);
}

/// The games of Ataxx that a daemon replays and stores, from 200 workers that answer at once.
pub fn intake(_: &[String]) {
    let nats = Nats::start("");
    let place = Place::arena("games = ['ataxx']\ngames_per_pair = 0\ntest.enabled = false");
    let daemon = Daemon::start(place.command(&format!("--json serve --nats {}", nats.url())));
    let start = |number| nats.simulated_worker(&format!("w{number}"), |it| Ok(random_game(it)));
    let workers: Vec<_> = (0..200).map(start).collect();
    wait_for("200 workers", || (daemon.log().matches(" joins").count() >= 200).then_some(()));
    let sample = || {
        daemon.backlog();
        let stored = daemon.event("played")["games"]["end"].as_f64().unwrap();
        (stored, cpu(daemon.pid()), cpu(nats.pid()), Instant::now())
    };
    let [rate, ceiling, server] = medians(3, || {
        let before = sample();
        std::thread::sleep(Duration::from_secs(6));
        let after = sample();
        let spent = [(after.3 - before.3).as_secs_f64(), after.1 - before.1, after.2 - before.2];
        spent.map(|seconds| (after.0 - before.0) / seconds)
    });
    workers.iter().for_each(|worker| worker.dismiss());
    println!("stored, with the workers on the same cores: {rate:.0} games a second");
    println!("the daemon: {ceiling:.0} games a second of its CPU; the server: {server:.0}");
    println!("one core of the daemon feeds 1,000 if a game takes {:.0} ms or more", 1e6 / ceiling);
    println!("the daemon's peak memory: {} MB", daemon.figure("VmHWM") / 1000);
}
