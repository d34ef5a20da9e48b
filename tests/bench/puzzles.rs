//! The solvers beside their peers, on the reference data.

use std::{fs, path::Path};

use hotbout_tests::Place;

use crate::measure::{medians, report, timed};

/// Our runs are repeated, as one is shorter than a few ticks of the CPU clock.
const REPEATS: usize = 10;

/// The fields of each row of a CSV file.
fn rows(path: &Path) -> Vec<csv::StringRecord> {
    csv::Reader::from_path(path).unwrap().records().map(Result::unwrap).collect()
}

/// The peer reads a board from each line of stdin, and prints the length of its solution.
pub fn rush_hour(arguments: &[String]) {
    let place = Place::default();
    let mut rows = rows(&Path::new(&arguments[0]).join("rush-hour.csv"));
    rows.retain(|row| row[0].starts_with("forty-"));
    let column = |at| rows.iter().map(|row| format!("{}\n", &row[at])).collect::<String>();
    place.write("boards", column(1));
    let [ours, theirs] = medians(5, || {
        let theirs = timed(place.program("sh").args(["-c", "exec \"$0\" <boards", &arguments[1]]));
        assert_eq!(theirs.out, column(2));
        let ours = (0..REPEATS).map(|_| timed(&mut place.command("solve rush-hour boards")).cpu);
        [ours.sum::<f64>() / REPEATS as f64, theirs.cpu]
    });
    let answers = place.json_lines("solve rush-hour boards");
    assert_eq!(String::from_iter(answers.iter().map(|a| format!("{}\n", a["length"]))), column(2));
    println!(
        "CPU seconds for {} puzzles: hotbout {ours:.3}, fogleman/rush {theirs:.3}",
        rows.len()
    );
    report("rush-hour", theirs / ours, "times as fast", 2.0..);
}

/// The peer runs A* with the same heuristic, LM-cut, and also breadth-first search, its default.
pub fn strips(arguments: &[String]) {
    let place = Place::default();
    let folder = Path::new(&arguments[0]).join("strips");
    let mut ours = 0.0;
    let mut lmcut = 0.0;
    let mut best = 0.0;
    for row in rows(&folder.join("optimal.csv")) {
        // The peer writes its plan beside the problem, so both work on copies.
        place.write("domain", fs::read(folder.join(&row[0])).unwrap());
        place.write("problem", fs::read(folder.join(&row[1])).unwrap());
        let solve = "solve strips domain problem";
        assert_eq!(place.json(solve)["length"].to_string(), row[2]);
        let peer = |flags: &str| {
            let run = timed(
                place.program(&arguments[1]).args(flags.split(' ')).args(["domain", "problem"]),
            );
            assert_eq!(place.read("problem.soln").lines().count().to_string(), row[2]);
            run.cpu
        };
        let [own, informed] = medians(3, || {
            let own = (0..REPEATS).map(|_| timed(&mut place.command(solve)).cpu);
            [own.sum::<f64>() / REPEATS as f64, peer("-s astar -H lmcut")]
        });
        ours += own;
        lmcut += informed;
        best += informed.min(peer("-s bfs"));
    }
    println!(
        "CPU seconds: hotbout {ours:.3}, pyperplan {lmcut:.2}, or {best:.2} at its better search"
    );
    report("strips, both with LM-cut", lmcut / ours, "times as fast", 20.0..);
    report("strips, against its better search for each task", best / ours, "times as fast", 20.0..);
}
