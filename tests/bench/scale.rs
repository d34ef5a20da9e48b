//! How speed holds up with more jobs, in the daemon, and in a large arena.

use std::{fs, time::Instant};

use hotbout_referee::{Identity, Record, Series};
use hotbout_store::Store;
use hotbout_tests::{Place, Value, quirky};
use rustix::process::Signal;

use crate::measure::{median, medians, report, timed};

const GAMES: usize = 4000;
/// With 501 entrants this gives 1,002,000 games, and with 159 a tenth of that.
const GAMES_PER_PAIR: u32 = 8;

/// Games a second between agents that answer at once: two jobs against one, and the daemon
/// against `match`.
pub fn throughput(_: &[String]) {
    let plugins = Place::default();
    let files = ["a", "b"].map(|name| plugins.write(&format!("{name}.so"), quirky(name)));
    let in_match = |jobs: usize| {
        let line = format!("--json match a.so b.so --games {GAMES} --jobs {jobs}");
        let run = timed(&mut plugins.command(&line));
        assert_eq!(run.out.parse::<Value>().unwrap()["games"], GAMES);
        run
    };
    let in_daemon = || {
        let place =
            Place::arena(&format!("games = ['ataxx']\nhouse = []\ngames_per_pair = {GAMES}"));
        for file in &files {
            fs::copy(file, place.path("watch").join(file.file_name().unwrap())).unwrap();
        }
        let run = timed(&mut place.command("serve --until-idle --jobs 2"));
        assert_eq!(place.json("status")["games"], GAMES);
        run
    };
    let [one, two, jobs, jobs_cpu, daemon, daemon_cpu] = medians(5, || {
        let one = in_match(1);
        let two = in_match(2);
        let daemon = in_daemon();
        let [jobs, jobs_cpu] = [one.wall / two.wall, 2.0 * one.cpu / two.cpu];
        [one.wall, two.wall, jobs, jobs_cpu, two.wall / daemon.wall, two.cpu / daemon.cpu]
    });
    println!("games a second: one job {:.0}, two {:.0}", GAMES as f64 / one, GAMES as f64 / two);
    println!("by CPU time alone: two jobs {jobs_cpu:.2}, the daemon {daemon_cpu:.2}");
    report("two jobs", jobs, "times one", 1.8..);
    report("the daemon", daemon, "times match", 0.9..);
}

/// Start-up, `standings` and memory with 1,000,000 games among 500 agents, and with a tenth.
pub fn large(_: &[String]) {
    let [small, large] = [158, 500].map(measure_arena);
    let figures = [("start-up", "s", 1.0), ("standings", "s", 1.0), ("peak memory", "MB", 100.0)];
    for (at, (what, unit, most)) in figures.into_iter().enumerate() {
        report(what, large[at], unit, ..most);
        report(&format!("{what}, against a tenth"), large[at] / small[at], "times", ..=10.0);
    }
}

fn settings(games: u32) -> String {
    format!("games = ['ataxx']\nhouse = ['random']\ngames_per_pair = {games}")
}

/// An arena whose league is played out.
pub fn filled_arena(agents: usize) -> Place {
    let place = Place::arena(&settings(GAMES_PER_PAIR));
    for agent in 0..agents {
        place.write(&format!("watch/agent{agent}.so"), quirky(&format!("agent {agent}")));
    }
    let mut daemon = place.serve();
    (0..=agents).for_each(|_| drop(daemon.event("accepted")));
    daemon.event("played");
    daemon.end(Signal::TERM);
    fill_league(&Store::open(&place.path("")).unwrap());
    println!("{agents} agents, {} games", place.json("status")["games"]);
    place
}

fn measure_arena(agents: usize) -> [f64; 3] {
    let place = filled_arena(agents);
    // Being idle takes a scan of every file, a whole plan, and every report.
    let [start, start_cpu, standings, standings_cpu] = medians(5, || {
        let [start, standings] =
            ["serve --until-idle", "standings"].map(|line| timed(&mut place.command(line)));
        [start.wall, start.cpu, standings.wall, standings.cpu]
    });
    place.write("hotbout.toml", settings(GAMES_PER_PAIR + 2));
    let playing = |_| {
        let started = Instant::now();
        let daemon = place.serve();
        daemon.event("played");
        let first_game = started.elapsed().as_secs_f64();
        // Long enough for the reports to be written again, beside the plan.
        daemon.wait("more games", |_| started.elapsed().as_secs() >= 4);
        (first_game, daemon.figure("VmHWM") as f64 * 1024.0 / 1e6)
    };
    let (first_games, peaks): (Vec<f64>, Vec<f64>) = (0..3).map(playing).unzip();
    println!(
        "  until idle {start:.2} s ({start_cpu:.2} of CPU), until a game is stored {:.2} s, \
         standings {standings:.2} s ({standings_cpu:.2} of CPU)",
        median(first_games)
    );
    [start, standings, peaks.into_iter().fold(0.0, f64::max)]
}

/// Stores copies of one real game for every round that is left, with the winner varied.
fn fill_league(store: &Store) {
    let sample = store.game(1).unwrap().unwrap().record;
    let playing = store.agents().unwrap().into_iter().filter_map(|agent| agent.playing);
    let entrants: Vec<u32> = playing.map(|entrant| entrant.id).collect();
    let mut rng = hotbout_rules::Rng::new(1);
    for &newer in &entrants {
        let mut records: Vec<Record> = Vec::new();
        for &older in entrants.iter().filter(|&&older| older < newer) {
            let series =
                Series { lineup: vec![older, newer], ..sample.order.identity.series.clone() };
            for round in 0..GAMES_PER_PAIR {
                let mut record = sample.clone();
                record.order.identity = Identity { series: series.clone(), round };
                record.order.members = vec![(round % 2) as u8, (1 - round % 2) as u8];
                // Only distinct games are rated.
                record.moves += &format!(" {round}");
                let older_wins = rng.below((older + newer) as usize) < older as usize;
                let place = |&member: &u8| u8::from((member == 0) != older_wins);
                record.places = record.order.members.iter().map(place).collect();
                records.push(record);
            }
        }
        store.add_games(&records).unwrap();
    }
}
