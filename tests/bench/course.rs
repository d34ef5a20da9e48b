//! A rehearsal of the Porto competition: 46 mixed teams at Ataxx from the standard start.

use std::{fs, time::Duration};

use hotbout_tests::{Daemon, Place, built, items, quirky, repository};
use rustix::process::Signal;

use crate::measure::{report, timed};

/// The limit is a node count, so that the placings repeat, and agents keep their processes.
pub fn rehearsal(_: &[String]) {
    let place = Place::arena("games = ['ataxx']\ntest.enabled = false");
    place.write("course.toml", "nodes = 5000\nmemory_between_moves = true");
    let example = |name| fs::read(repository().join("examples/agents").join(name)).unwrap();
    let kinds: [(&str, usize, Vec<u8>); 7] = [
        ("searcher.so", 15, fs::read(built("libharkonnen.so")).unwrap()),
        ("greedy.so", 19, quirky("greedy")),
        ("python.py", 3, example("json_agent.py")),
        ("prolog.pl", 2, example("prolog_agent.pl")),
        ("crashes.so", 3, quirky("later panic")),
        ("cheats.so", 2, quirky("later illegal")),
        ("broken.pl", 2, "main(_, _, M) :- M = .".into()),
    ];
    for (file, count, content) in kinds {
        for number in 0..count {
            let file = format!("watch/{}", file.replace('.', &format!("{number}.")));
            place.write(&file, [content.clone(), vec![b'\n'; number]].concat());
        }
    }
    let mut killed = Daemon::start(place.command("course run --seed 1"));
    while !killed.log().contains("Premier League") {
        assert!(!killed.log().contains("\nerror:"), "{}", killed.log());
        std::thread::sleep(Duration::from_millis(200));
    }
    killed.end(Signal::KILL);
    let resumed = timed(&mut place.command("--json course run"));
    let summary: serde_json::Value = serde_json::from_str(&resumed.out).unwrap();
    for league in ["premier", "honor", "unqualified"] {
        let teams = items(&summary["teams"]).iter().filter(|team| team["league"] == league);
        println!("{league}: {} teams", teams.count());
    }
    println!("the leagues took {:.0} s, and {:.0} s of CPU", resumed.wall, resumed.cpu);
    println!("{}", place.run("course verify").ok().trim_end());
    let games = summary["games"]["premier"].as_f64().unwrap();
    report("Premier League", games, "games", 480.0..=480.0);
}
