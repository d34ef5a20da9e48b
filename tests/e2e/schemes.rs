//! Other rules of grading, other shapes of league, and exceptions.

use hotbout_tests::*;

use crate::course::{small_course, team};

/// An arena whose course has no qualification, so that all teams are in one league.
fn one_league(game: &str, settings: &str) -> Place {
    let place = Place::arena(&format!("games = ['{game}']\nhouse = []\ntest.enabled = false"));
    let usual = "nodes = 200\nmemory_between_moves = true\nopponents = []";
    place.write("course.toml", format!("game = '{game}'\n{usual}\n{settings}"));
    place
}

/// Teams `t0`, `t1`, ... with builds that differ.
fn add_teams(place: &Place, quirks: &[&str]) {
    for (number, quirk) in quirks.iter().enumerate() {
        place.write(&format!("watch/t{number}.so"), [quirky(quirk), vec![0; number]].concat());
    }
}

fn add_settings(place: &Place, more: &str) {
    place.write("course.toml", format!("{}\n{more}", place.read("course.toml")));
}

#[test]
fn a_ladder_and_a_marked_part_are_weighted_and_a_secret_rung_has_no_name() {
    let place = small_course(
        "ladder = [{ agent = 'staff/cheat.so', points = 1 }, { agent = 'alphabeta', points = 3, secret = true }]
        [grading]\nweights = { ladder = 3, report = 1 }\n[parts.report]\nt0 = 90",
    );
    place.write("staff/cheat.so", quirky("illegal"));
    add_teams(&place, &["first", "first"]);
    let summary = place.json("course run");
    assert_eq!(summary["games"], json!({ "ladder": 24 }));
    // A quarter of the ladder's points, three times, and 90 once.
    assert_eq!(team(&summary, "t0")["grade"], 41.5);
    assert_eq!(team(&summary, "t1")["notes"][0], "it has no mark under [parts.report]");
    assert_mentions(&place.read("course/feedback/t0.md"), &["Ladder, secret1: 0 of 3 points"]);
    assert_eq!(place.shell("grep -rl alphabeta course/* || true"), "");
    assert!(!place.read("course/tables.json").contains("points"));
    place.run("course verify").ok();
}

#[test]
fn the_best_student_can_set_the_scale_and_a_book_gives_the_openings() {
    let place = one_league(
        "ataxx",
        "book = 'book.txt'\nteacher = 'harkonnen'\n[grading]\nscale_to = 'best_student'",
    );
    let openings = ["x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1", "x5o/7/3-3/2-1-2/3-3/7/o5x x 0 1"];
    place.write("book.txt", openings.join("\r\n"));
    add_teams(&place, &["greedy", "first"]);
    let best = place.json("course run --seed 1")["teams"][0].clone();
    assert_eq!((&best["rank"], &best["grade"]), (&json!(2), &json!(100.0)));
    let log = place.read("course/logs/premier.log");
    assert_eq!(openings.map(|opening| log.matches(opening).count()), [6, 6]);
    place.shell(
        "rm book.txt; $HOTBOUT course verify; $HOTBOUT replay course/logs/premier.log --rerun",
    );
}

#[test]
fn a_course_of_three_seats_fills_a_small_league_and_seats_everyone_alike() {
    let place = one_league("tsuro:seats=3", "teacher = ''\n[grading]\nby = 'rating'");
    place.write(
        "course.toml",
        place.read("course.toml").replace("[]", "['random']") + "\npremier_lost_series = 1",
    );
    add_teams(&place, &["greedy", "first"]);
    assert_eq!(
        place.json("course run")["games"],
        json!({ "qualification": 12, "premier": 6, "honor": 0 })
    );
    add_teams(&place, &["greedy", "first", "random", "random"]);
    assert_eq!(place.json("course run --refreeze")["games"]["premier"], 4 * 6);
    assert_mentions(&place.read("course/premier.csv"), &["goal_average,rating,grade\n1,"]);
    place.shell(
        "$HOTBOUT course verify; $HOTBOUT replay course/logs/premier.log --number 9 --rerun",
    );
}

#[test]
fn a_swiss_or_sampled_league_is_as_long_as_its_estimate_and_verifies() {
    let place = one_league("nim", "teacher = ''\nleague_rounds = 4\nleague_games = 2");
    add_teams(&place, &["random"; 9]);
    let estimate = place.json("course run --estimate");
    assert_eq!((&estimate["games"], &estimate["sampled"]["games"]), (&json!(72), &json!(36)));
    assert!(estimate["seconds"].as_f64() > estimate["sampled"]["seconds"].as_f64());
    assert!(!place.path("course/grades.csv").exists());

    let settings = place.read("course.toml");
    for (league, games) in [("sampled", 36), ("swiss", 32)] {
        place.write("course.toml", format!("{settings}\nleague = '{league}'"));
        assert_eq!(place.json("course run --seed 5")["games"]["premier"], games);
        assert_eq!(place.json("course verify")["games"], games);
        assert_eq!(place.json("course run --estimate")["games"], 0);
    }
    assert_mentions(&place.read("course/premier.csv"), &[",rating,grade"]);
}

#[test]
fn published_grades_change_only_after_they_are_listed_and_published_again() {
    let place = one_league("nim", "teacher = ''");
    place.run("course publish").fails(2, &["no grades yet"]);
    place.write("roster.csv", "name,team\nAna Sá,t0\nBo Li,t0\nCy Ng,t1");
    add_teams(&place, &["first", "later illegal"]);
    place
        .write("course.toml", place.read("course.toml").replace("nodes = 200", "move_time = '1s'"));
    let first = place.json("course run");
    assert_eq!(team(&first, "t0")["one_game_away"]["grades"], Value::Null);
    assert_eq!(team(&first, "t1")["one_game_away"]["grades"], json!([75.0, 81.5]));
    assert_eq!(place.json("course publish")["changed"], json!([]));
    let output = "cat course/*.* course/*/*.*";
    let published = place.shell(output);

    place.write("watch/t1.so", quirky("first"));
    place.json("course run");
    let late = place.agent("t1")["build"].as_str().unwrap()[..8].to_owned();
    add_settings(&place, &format!("[pins]\nt1 = '{late}'\n[students]\n'li, bo' = {{ mark = 50 }}"));
    let changed = place.json("course run")["changed"].clone();
    assert_eq!(place.shell(output), published);
    assert_eq!(
        [&changed[0]["team"], &changed[0]["was"], &changed[0]["now"]],
        [&json!("t1"), &json!(75.0), &json!(100.0)]
    );
    assert_mentions(&changed.to_string(), &["by a pin", "Bo Li", "the student's own mark"]);
    assert_eq!(place.json("course publish")["changed"], changed);
    assert_mentions(
        &place.read("course/grades.csv"),
        &["Ana Sá,t0,Premier League,1,100.0", "Bo Li,t0,Premier League,1,50.0"],
    );
    place.run("course verify").ok();

    place.write("course.toml", place.read("course.toml").replace(&late, "0000"));
    place.run("course run").fails(2, &["the pin of \"t1\" is wrong", &late[..6]]);
}

#[test]
fn a_students_own_deadline_gives_a_build_that_a_teammate_does_not_get() {
    let place = one_league("nim", "teacher = ''\ndeadline = 2001-01-01T00:00:00Z");
    place.write("roster.csv", "id,name,team\n1,Ana Sá,t0\n2,Bo Li,t0\n3,Cy Ng,t1");
    add_teams(&place, &["first", "first"]);
    add_settings(
        &place,
        "[students]\n2 = { deadline = 2999-01-01T00:00:00Z }\n3 = { deadline = 2999-01-01T00:00:00Z }",
    );
    place.run("course run").ok();
    let rows = ["Ana Sá,t0,No valid build", "Bo Li,t0+2,Premier League", "Cy Ng,t1,Premier League"];
    assert_mentions(&place.read("course/grades.csv"), &rows);
    add_settings(&place, "Nobody = { mark = 1 }");
    place.run("course run").fails(2, &["\"Nobody\" is the name, number or email of nobody"]);
}

/// Plays a move that follows from the position and a number of its own.
const HASHER: &str = "import json, sys
def choose(position, moves):
    total = 0
    for index, letter in enumerate(position):
        total = (total * NUMBER + ord(letter) + index) % 1009  # <b>
    return sorted(moves)[total % len(moves)]
for line in sys.stdin:
    turn = json.loads(line)
    print(json.dumps({'move': choose(turn['position'], turn['moves'])}), flush=True)
";

/// The same play, in other words.
const REWRITTEN: &str = "import functools, json, sys
while text := sys.stdin.readline():
    t = json.loads(text)
    h = functools.reduce(lambda a, p: (p[0] + ord(p[1]) + 31 * a) % 1009, enumerate(t['position']), 0)
    t['moves'].sort()
    sys.stdout.write('{\"move\": \"%s\"}\\n' % t['moves'][h % len(t['moves'])])
    sys.stdout.flush()
";

#[test]
fn a_copy_shows_in_its_source_and_a_rewritten_one_in_its_play() {
    let place = one_league("ataxx", "teacher = ''");
    place.write("watch/ana.py", HASHER.replace("NUMBER", "31"));
    place.write("watch/bo.py", REWRITTEN);
    place.write("2029/old.py", HASHER.replace("NUMBER", "7").replace("total", "sum_so_far"));
    add_teams(&place, &["greedy", "first"]);
    let pairs = place.json("course similar --earlier 2029 --positions 10 --seed 1");
    let figure = |b: &str, kind: &str| {
        let pair = items(&pairs)[..2].iter().find(|it| it["a"] == "ana" && it["b"] == b);
        pair.unwrap_or_else(|| panic!("{b} is not first in {pairs}"))[kind].as_f64().unwrap()
    };
    assert_eq!([figure("bo", "play"), figure("2029/old", "source")], [1.0; 2]);
    assert!(figure("bo", "source") < 0.2 && figure("2029/old", "play") < 0.5, "{pairs}");
    assert_eq!((items(&pairs).len(), &pairs[9]["source"]), (10, &Value::Null));
    assert_mentions(
        &place.read("course/similar.html"),
        &["never a finding", "sum_so_far", "# &lt;b&gt;"],
    );
    assert_eq!(place.shell("stat -c %a course/similar.html"), "400\n");
}
