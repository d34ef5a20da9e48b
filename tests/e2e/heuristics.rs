use std::fs;

use hotbout_tests::*;

use crate::QUICK;

/// The example script, with its estimate made of other words.
fn script(estimate: &str) -> String {
    let text = fs::read_to_string(repository().join("examples/heuristics/blockers.py")).unwrap();
    assert_mentions(&text, &["1 + len("]);
    text.replace("1 + len(", estimate)
}

fn ranked(place: &Place, name: &str) -> Value {
    let standings = place.json("standings");
    let mut rows = items(&standings["heuristics"][0]["rows"]).iter();
    rows.find(|row| row["agent"] == name).cloned().unwrap_or_default()
}

fn await_report(place: &Place, name: &str, words: &str) -> String {
    let read = || place.read(&format!("watch/{name}.report.txt"));
    wait_for(words, || Some(read()).filter(|report| report.contains(words)))
}

#[test]
fn a_dropped_plugin_is_ranked_and_a_reloaded_inadmissible_script_is_caught() {
    let place = Place::arena(QUICK);
    let daemon = place.serve();
    place.write("watch/ada.so", fs::read(built("libblockers.so")).unwrap());
    assert_eq!(daemon.news("ada", "accepted")["games"], json!(["rush-hour"]));
    let ada = ranked(&place, "ada");
    let blocking = ranked(&place, "blocking");
    assert!(ada["admissible"] == true && ada["consistent"] == true && ada["rank"] == 2, "{ada}");
    assert_eq!(ada["puzzles"], blocking["puzzles"]);
    assert_eq!(place.row("ada"), Value::Null);
    assert_mentions(&await_report(&place, "ada", "It is admissible"), &["jam-28", "deviation"]);

    place.write("watch/bob.py", script("1 + len("));
    daemon.news("bob", "accepted");
    assert_eq!(ranked(&place, "bob")["puzzles"], blocking["puzzles"]);
    place.write("watch/bob.py", script("1 + 2 * len("));
    daemon.news("bob", "accepted");
    let bob = ranked(&place, "bob");
    assert!(bob["admissible"] == false && bob["rank"].is_null(), "{bob}");
    let report = await_report(&place, "bob", "NOT admissible");
    assert_mentions(&report, &["It estimates 3 here, but the fewest moves are 2", "A A", ">"]);
    place.write("counterexample", bob["overestimate"]["board"].as_str().unwrap());
    assert_eq!(place.json("solve rush-hour counterexample --heuristic ada")["length"], 2);

    place.write("watch/bob.py", script("1 // 0 + len("));
    assert_mentions(&daemon.rejection("bob"), &["ZeroDivisionError"]);
    assert_eq!(ranked(&place, "bob")["build"], bob["build"]);
    fs::remove_file(place.path("watch/bob.py")).unwrap();
    daemon.news("bob", "retired");
    assert_eq!(ranked(&place, "bob"), Value::Null);
}

#[test]
fn a_heuristic_named_by_its_path_searches_as_its_bundled_twin_does() {
    let place = Place::default();
    place.write("jam", "DFFoJJDoIEHHAAIEooGGoKBBCCCKoMLLoooM");
    place.write("mine.so", fs::read(built("libblockers.so")).unwrap());
    place.write(
        "folder/main.py",
        script("0.5 + len(").replace("\"estimates\"", "\"esti\" \"mates\""),
    );
    place.write("folder/agent.toml", "heuristic = 'rush-hour'");
    let expanded =
        |name| place.json(&format!("solve rush-hour jam --heuristic {name}"))["expanded"].clone();
    for name in ["mine.so", "folder", "zero,mine.so"] {
        assert_eq!(expanded(name), expanded("blocking"), "{name}");
    }
    assert_ne!(expanded("zero"), expanded("blocking"));
}

#[test]
fn a_faulty_heuristic_is_an_error_and_never_no_solution() {
    let place = Place::default();
    place.write("jam", "ooBoAABoooooCCoo");
    place.write("negative.py", script("-9 + len("));
    place.write("short.py", script("1 + len(").replace("in states", "in states[1:]"));
    place.write("high.py", script("1e99 + len("));
    let solve = |name| place.run(&format!("solve rush-hour jam --heuristic {name}"));
    solve("negative.py").fails(2, &["negative.py", "numbers from 0 up"]);
    solve("short.py").fails(2, &["estimates for"]);
    solve("random").fails(2, &["is no heuristic"]);
    solve("blockng").fails(2, &["did you mean `blocking`"]);
    assert_mentions(&solve("high.py").ok(), &["moves"]);
    assert_mentions(&place.run("solve judge high.py").fails(1, &[]).out, &["NOT admissible"]);
}
