//! The runner beside fastchess: both on one core, with one engine and one book, writing PGN.

use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use hotbout_rules::{GameSpec, Rng, Status};
use hotbout_tests::{Place, hotbout, repository};

use crate::measure::{medians, millis, report, timed};

const EXAMPLE: &str = "./engine";

/// One match, as each runner is told it.
struct Work<'a> {
    engine: &'a str,
    games: usize,
    ours: &'a str,
    theirs: &'a str,
}

/// A folder with the example engine, and a book that repeats 1,000 openings of eight random plies.
fn prepare(lines: usize) -> Place {
    let place = Place::default();
    let source = repository().join("examples/agents/uci_agent.c");
    place.shell(&format!("cc -O2 -o {EXAMPLE} {}", source.display()));
    let chess: GameSpec = "chess".parse().unwrap();
    let opening = |mut rng: Rng| {
        let mut position = chess.start(&mut rng);
        for _ in 0..8 {
            assert!(position.try_play(rng.pick(&position.legal_moves())?));
        }
        matches!(position.status(), Status::ToMove(_)).then(|| format!("{position}\n"))
    };
    let openings: String = (0..).map(Rng::new).filter_map(opening).take(1000).collect();
    place.write("book.epd", openings.repeat(lines / 1000));
    place
}

impl Work<'_> {
    /// The commands of fastchess and of hotbout.
    fn commands(&self, place: &Place, fastchess: &str) -> [Command; 2] {
        let Work { engine, games, ours, theirs } = self;
        let theirs = format!(
            "-engine cmd={engine} name=a -engine cmd={engine} name=b -rounds {} -repeat \
             -concurrency 1 -ratinginterval 0 -autosaveinterval 0 -pgnout file=games.pgn \
             -openings file=book.epd format=epd {theirs}",
            games / 2
        );
        let ours = format!(
            "match {engine} {engine} --game chess --games {games} --jobs 1 --log games.pgn \
             --openings book.epd {ours}"
        );
        [(fastchess.into(), theirs), (hotbout(), ours)].map(|(program, line)| {
            let mut command = place.program("taskset");
            command.args(["-c", "0"]).arg(program).args(line.split_whitespace());
            command
        })
    }
}

/// The plies of the games in the PGN file, which is then removed.
fn take_plies(place: &Place, games: usize) -> f64 {
    let pgn = place.read("games.pgn");
    std::fs::remove_file(place.path("games.pgn")).unwrap();
    let normal = pgn.lines().filter(|line| *line == "[Termination \"normal\"]");
    assert_eq!(normal.count(), games, "each game ends by the rules");
    let counts =
        pgn.lines().filter_map(|line| line.strip_prefix("[PlyCount \"")?.strip_suffix("\"]"));
    counts.map(|count| count.parse::<f64>().unwrap()).sum()
}

/// Total CPU for each move, with an engine that answers at once.
pub fn overhead(peer: &[String]) {
    let place = prepare(1000);
    let work =
        Work { engine: EXAMPLE, games: 400, ours: "--clock 10s+0.1s", theirs: "-each tc=10+0.1" };
    let [theirs, ours] = medians(5, || {
        let cost = |mut command| timed(&mut command).cpu * 1e6 / take_plies(&place, work.games);
        work.commands(&place, &peer[0]).map(cost)
    });
    println!("µs of CPU a move: fastchess {theirs:.1}, hotbout {ours:.1}");
    report("CPU for each move", ours / theirs, "times fastchess", ..=0.33);
}

/// Games a second between two Stockfishes at 1,000 nodes, start-up included.
pub fn stockfish(peers: &[String]) {
    let place = prepare(1000);
    let work =
        Work { engine: &peers[1], games: 100, ours: "--nodes 1000", theirs: "-each nodes=1000" };
    let [theirs, ours, their_cpu, our_cpu] = medians(3, || {
        let play = |mut command| (timed(&mut command), take_plies(&place, work.games));
        let [(theirs, their_plies), (ours, our_plies)] = work.commands(&place, &peers[0]).map(play);
        assert_eq!(their_plies, our_plies, "both play the same games");
        [theirs.wall, ours.wall, theirs.cpu, ours.cpu].map(|seconds| work.games as f64 / seconds)
    });
    println!("games a second: fastchess {theirs:.2}, hotbout {ours:.2}");
    println!("games a CPU second: fastchess {their_cpu:.2}, hotbout {our_cpu:.2}");
    report("games a second", ours / theirs, "times fastchess", 1.0..);
}

/// From the command until a game of one move each is in the file, with a book of a million lines.
pub fn first_move(peers: &[String]) {
    let place = prepare(1_000_000);
    for engine in [EXAMPLE, &peers[1]] {
        let ours = "--shuffle --nodes 1 --max-moves 1";
        let work =
            Work { engine, games: 2, ours, theirs: "order=random -each nodes=1 -maxmoves 1" };
        let [theirs, ours] =
            medians(7, || work.commands(&place, &peers[0]).map(|it| until_first_game(&place, it)));
        println!("ms to the first move of {engine}: fastchess {theirs:.0}, hotbout {ours:.0}");
        report("time to the first move", ours / theirs, "times fastchess", ..1.0);
    }
}

fn until_first_game(place: &Place, mut command: Command) -> f64 {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while place.read("games.pgn").is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    let time = millis(started.elapsed());
    assert!(child.wait().unwrap().success());
    std::fs::remove_file(place.path("games.pgn")).unwrap();
    time
}
