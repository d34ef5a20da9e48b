use hotbout_tests::*;

use crate::{reference, rows};

/// The answer to each puzzle in some files, which are read as they stand.
fn solve(puzzle: &str, files: &[&str]) -> Vec<Value> {
    let place = Place::default();
    let paths = files.iter().map(|file| reference(&format!("data/{file}")));
    let ran = Ran::of(place.command(&format!("--json solve {puzzle}")).args(paths), b"");
    assert!(ran.status < 2, "{ran:?}");
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_rush_hour_board_and_jam_takes_its_fewest_moves() {
    let lengths = |file| solve("rush-hour", &[file]).into_iter().map(|a| a["length"].to_string());
    let rows = rows("data/rush-hour.csv");
    let expected = |prefix| {
        let rows = rows.iter().filter(|row| row["name"].starts_with(prefix));
        rows.map(|row| row["moves"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(Vec::from_iter(lengths("rush-hour.csv")), expected(""));
    assert_eq!(Vec::from_iter(lengths("jams.txt")), expected("jam-"));
}

#[test]
fn every_sudoku_and_tray_has_its_count_and_solution() {
    let mut answers = solve("sudoku", &["sudoku.csv"]);
    let mut expected = rows("data/sudoku.csv");
    for row in rows("data/chocolate-fix/expected.csv") {
        answers.extend(solve("chocolate-fix", &[&format!("chocolate-fix/{}", row["file"])]));
        expected.push(row);
    }
    assert_eq!(answers.len(), expected.len());
    for (answer, row) in answers.iter().zip(&expected) {
        assert_eq!(
            answer["solutions"].to_string(),
            row["solutions"].replace("many", "2"),
            "{row:?}"
        );
        if row["solutions"] == "1" {
            assert_eq!(answer["solution"], row["solution"]);
        }
    }
}

#[test]
fn every_plan_is_as_short_as_the_optimum() {
    for row in rows("data/strips/optimal.csv") {
        let [domain, problem] = ["domain", "problem"].map(|key| format!("strips/{}", row[key]));
        assert_eq!(solve("strips", &[&domain, &problem])[0]["length"].to_string(), row["length"]);
    }
}
