//! Whole courses: a rehearsal of the Porto competition, a large class, and a class with copies.

use std::{collections::BTreeMap, fs, time::Duration};

use hotbout_tests::{Daemon, Place, Ran, Value, built, items, quirky, repository};
use rustix::process::Signal;

use crate::measure::{report, timed};

/// 46 mixed teams at Ataxx from the standard start.
///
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

/// Plays nim perfectly, but for a share of moves at random.
const SLIPPING: &str = "#!/usr/bin/python3 -S
import sys, zlib
for line in sys.stdin:
    pile = int(line.split('\"position\":\"')[1].split('\"')[0].split()[0])
    dice = zlib.crc32(b'SLIPS' + line.encode()) * 2654435761 >> 12
    take = pile % 4 if pile % 4 and dice % 1000 >= SLIPS else 1 + dice // 1000 % min(3, pile)
    print('{\"move\": \"%d\"}' % take, flush=True)
";

/// 300 teams whose true order is known: how good the estimate is, and how true the shorter leagues.
pub fn large_class(_: &[String]) {
    const TEAMS: usize = 300;
    let place = Place::arena("games = ['nim']\nhouse = []\ntest.enabled = false");
    for team in 0..TEAMS {
        place.write(
            &format!("watch/{team}/agent.py"),
            SLIPPING.replace("SLIPS", &(3 * team).to_string()),
        );
        place.write(&format!("watch/{team}/agent.toml"), "protocol = 'json'");
    }
    let settings = "game = 'nim'\nnodes = 1\nmemory_between_moves = true\nopponents = []
        teacher = ''\nleague_games = 2";
    place.write("course.toml", settings);
    println!("{}", place.run("course run --estimate").ok().trim_end());
    for league in ["sampled", "swiss"] {
        place.write("course.toml", format!("{settings}\nleague = '{league}'\noutput = '{league}'"));
        let estimate = place.json("course run --estimate")["seconds"].as_f64().unwrap();
        let run = timed(&mut place.command("--json course run --seed 1"));
        let summary: Value = serde_json::from_str(&run.out).unwrap();
        let miss = |team: &Value| {
            let true_rank = 1.0 + team["program"].as_str().unwrap().parse::<f64>().unwrap();
            (team["rank"].as_f64().unwrap() - true_rank).abs()
        };
        let mean_miss = items(&summary["teams"]).iter().map(miss).sum::<f64>() / TEAMS as f64;
        println!("{league}: {} games in {:.0} s", summary["games"]["premier"], run.wall);
        println!("{league}: a rank is {mean_miss:.1} places from the true one, on average");
        report("the estimate over the run's time", estimate / run.wall, "times", 0.5..=2.0);
    }
}

/// A pair is a lead if either of its figures reaches this.
const LEAD: f64 = 0.5;

/// The misses and false alarms of `course similar`, in the class that `made_up_class.py` writes.
pub fn likeness(arguments: &[String]) {
    let place = Place::arena("games = ['ataxx']\nhouse = []\ntest.enabled = false");
    place.write("course.toml", "opponents = []\nteacher = ''\nmemory_between_moves = true");
    let script = repository().join("tests/bench/made_up_class.py");
    let seed = &arguments[0];
    let planted = Ran::of(place.program("python3").arg(script).args([".", seed]), b"").json();
    let pairs = place.json(&format!("course similar --earlier earlier --seed {seed}"));
    let mut found: BTreeMap<&str, [usize; 4]> = BTreeMap::new();
    for (rank, pair) in (1..).zip(items(&pairs)) {
        let is_it = |copy: &&Value| {
            [&pair["a"], &pair["b"]].iter().all(|it| items(&copy["pair"]).contains(it))
        };
        let copy = items(&planted).iter().find(is_it);
        let kind = copy.map_or("not planted", |copy| copy["kind"].as_str().unwrap());
        let is_of_lecture = copy.is_some_and(|copy| copy["lecture"] == true);
        let [source, play] = ["source", "play"].map(|figure| pair[figure].as_f64() >= Some(LEAD));
        let counts = found.entry(kind).or_default();
        for (count, is_counted) in counts.iter_mut().zip([true, source, play, source || play]) {
            *count += usize::from(is_counted);
        }
        if copy.is_some() {
            let design = if is_of_lecture { ", of the lecture's design" } else { "" };
            println!("rank {rank}, {kind}{design}: {pair}");
        }
    }
    for (kind, [all, source, play, either]) in found {
        println!(
            "{kind}: of {all} pairs, {source} are leads by source, {play} by play, {either} by either"
        );
    }
}
