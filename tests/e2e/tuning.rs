//! `hotbout tune`.

use hotbout_tests::*;
use rustix::process::Signal;

const TUNE: &str = "tune mine.so --game nim --openings book.txt --seed 1";
const PARAMETERS: &str = "Aim, int, 30, 0, 100, 10, 0.02\nLean, float, 0.3, -1, 1, 0.2, 0.02\n";

fn with_planted_optimum() -> Place {
    let place = Place::default();
    place.write("mine.so", quirky("planted"));
    place.write("params.txt", PARAMETERS);
    place.write("book.txt", "21\n22\n23\n");
    place
}

#[test]
fn the_declared_ranges_lead_to_a_planted_optimum_and_the_offered_test_passes() {
    let place = with_planted_optimum();
    let answer = place.json(&format!("{TUNE} --games 800"));
    let [aim, lean] = ["Aim", "Lean"].map(|name| answer["params"][name].as_f64().unwrap());
    assert!((aim - 70.0).abs() < 8.0 && (lean + 0.4).abs() < 0.16, "{answer}");
    let offered = answer["test"].as_str().unwrap().replace("hotbout", "$HOTBOUT");
    assert_mentions(&place.shell(&format!("{offered} --seed 1")), &["better"]);
}

#[test]
fn a_run_that_is_killed_goes_on_to_the_same_values() {
    let place = with_planted_optimum();
    let line = format!("{TUNE} --params params.txt --games 500 --html plots.html");
    let mut run = Daemon::start(place.command(&format!("{line} --jobs 1")));
    let has_begun = |page: &str| page.contains("planned_games") && !page.contains(r#""games":0"#);
    wait_for("a save", || has_begun(&place.read("plots.html")).then_some(()));
    run.end(Signal::KILL);
    let resumed = place.run(&format!("--json {line}"));
    assert_mentions(&resumed.err, &["going on from game"]);
    assert!(!resumed.err.contains("from game 0 "), "{}", resumed.err);
    assert_eq!(resumed.json(), place.json(&format!("{line} --restart --jobs 2")));
}

#[test]
fn what_cannot_be_tuned_is_refused_before_any_game() {
    let place = with_planted_optimum();
    place.write("params.txt", PARAMETERS.replace("Lean", "Laen"));
    let line = format!("{TUNE} --params params.txt");
    place.run(&line).fails(2, &["params.txt:2:", "did you mean `Lean`?"]);
    place.run("tune random").fails(2, &["declares no number to tune"]);
    place.run("tune harkonnen --only search").fails(2, &["no number with a range"]);
}
