//! What a trial admits, when a drop arrives, and what its report says of the course.

use std::fs;

use hotbout_tests::*;

/// A hurried game gives up on a move long before any real one does.
const IMPATIENT: &str = "games = ['tictactoe']\nhouse = ['random']\ngames_per_pair = 2\n\
                         test.enabled = false\ntrial_time = '50ms'\nmove_time = '100ms'\n";
const COURSE: &str = "game = 'tictactoe'\nmove_time = '1h'\nopponents = ['random']\n\
                      qualification_games = 2\nleague_games = 2\nteacher = ''\n";

/// A program that answers in `json`, after `body` has seen the request `turn`.
fn python(body: &str) -> String {
    format!(
        "import json, sys, time\nfor line in sys.stdin:\n    turn = json.loads(line)\n    {body}\n    \
         print(json.dumps({{'move': turn['moves'][0]}}))\n"
    )
}

/// A deadline that is now, and has passed when this returns.
fn pass_deadline(place: &Place) -> String {
    let now = || place.shell("date -u +%FT%T.%3NZ").trim().replace(".000Z", ".001Z");
    let written = now();
    let deadline = wait_for("the clock to move", || Some(now()).filter(|time| *time > written));
    // File times follow a coarser clock.
    wait_for("the deadline to pass", || {
        let touched = place.shell("touch probe; date -u -r probe +%FT%T.%3NZ");
        (touched.trim() > deadline.as_str()).then_some(())
    });
    format!("deadline = '{deadline}'\n")
}

fn graded_build(place: &Place, team: &str) -> Value {
    let course = place.json("course run");
    items(&course["teams"]).iter().find(|it| it["program"] == team).unwrap()["build"].clone()
}

#[test]
fn a_move_that_only_the_course_allows_passes_the_trial_and_check_agrees() {
    let place = Place::arena(IMPATIENT);
    place.write("watch/ana.so", quirky("think 140"));
    let daemon = place.serve();
    assert_mentions(&daemon.rejection("ana"), &["ran out of time", "seems to hang"]);
    place.write("course.toml", COURSE);
    let accepted = daemon.news("ana", "accepted");
    drop(daemon);
    assert_eq!(graded_build(&place, "ana"), accepted["build"]);
}

#[test]
fn an_agent_that_needs_more_than_a_hurried_move_passes() {
    let place = Place::arena(IMPATIENT);
    place.write("watch/ana.py", python("assert turn['time_ms'] > 50"));
    place.serve().news("ana", "accepted");
}

#[test]
fn a_course_with_a_fixed_seat_takes_an_agent_that_knows_no_other() {
    let place = Place::arena(IMPATIENT);
    place.write("watch/ana.py", python("assert turn['seat'] == 0"));
    let daemon = place.serve();
    assert_mentions(&daemon.rejection("ana"), &["AssertionError"]);
    let findings = place.run("--json check watch/ana.py --game tictactoe").json();
    assert_eq!(findings["league"], "unqualified");
    assert_mentions(&findings["advice"].to_string(), &["would reject it"]);

    place.write("course.toml", format!("{COURSE}seat = 'first'"));
    daemon.news("ana", "accepted");
    assert_eq!(place.json("check watch/ana.py")["faults"], json!([]));
}

#[test]
fn only_the_courses_game_can_cost_a_team_its_build() {
    let place = Place::arena(&IMPATIENT.replace("['tictactoe']", "['ataxx']"));
    place.write("course.toml", COURSE);
    place.write("watch/ana.so", quirky(""));
    let daemon = place.serve();
    assert_eq!(daemon.news("ana", "accepted")["games"], json!(["ataxx", "tictactoe"]));
    place.write("watch/ana.so", quirky("ataxx panic"));
    daemon.news("ana", "accepted");
    place.write("watch/bob.so", quirky("tictactoe panic"));
    assert_mentions(&daemon.rejection("bob"), &["a trial game of tictactoe"]);
}

#[test]
fn a_file_arrives_when_it_is_dropped_though_no_daemon_runs_and_its_time_cannot_be_set_back() {
    let place = Place::arena(IMPATIENT);
    place.write("watch/prompt.so", quirky("version 1"));
    place.write("made/moved/main.py", python("pass"));
    place.write("made/linked.so", quirky("version 2"));
    place.shell("ln -s ../made/linked.so watch/linked.so");
    place.write("course.toml", format!("{COURSE}{}", pass_deadline(&place)));
    place.write("watch/backdated.so", quirky("version 3"));
    place.shell("touch -d 2001-01-01 watch/backdated.so; mv made/moved watch/");
    place.run("serve --until-idle").ok();

    assert!(!place.read("watch/prompt.report.txt").contains("late"));
    assert!(graded_build(&place, "prompt").is_string());
    for team in ["backdated", "moved", "linked"] {
        let report = place.read(&format!("watch/{team}.report.txt"));
        assert_mentions(&report, &["this drop is late", "no build of this team to grade"]);
        assert!(graded_build(&place, team).is_null(), "{team}");
    }
}

#[test]
fn a_late_drop_does_not_end_the_trial_of_one_that_came_on_time() {
    let place = Place::arena(&format!("{IMPATIENT}sandbox_read = ['gate']"));
    let gate = place.path("gate/open");
    fs::create_dir(place.path("gate")).unwrap();
    let wait = format!("while not __import__('os').path.exists({gate:?}): time.sleep(0.02)");
    place.write("watch/ana.py", python(&wait));
    place.write("watch/ana.toml", "protocol = 'json'");
    place.write("course.toml", format!("{COURSE}{}", pass_deadline(&place)));
    let daemon = place.serve();
    daemon.wait("the trial", |event| event["text"].to_string().contains("with the real limit"));

    place.write("watch/ana.py", python("pass"));
    // The daemon has seen the late file once it has taken one that came after it.
    place.write("watch/bob.so", quirky(""));
    daemon.news("bob", "accepted");
    fs::write(gate, "").unwrap();
    let on_time = daemon.news("ana", "accepted")["build"].clone();
    assert_ne!(daemon.news("ana", "accepted")["build"], on_time);
    let graded = format!("The course grades build {}", &on_time.as_str().unwrap()[..8]);
    wait_for("the report", || place.read("watch/ana.report.txt").contains(&graded).then_some(()));
    assert_eq!(graded_build(&place, "ana"), on_time);
}

#[test]
fn a_regression_is_not_called_accepted() {
    let place = Place::arena("games = ['ataxx']\nhouse = []\nnodes = 1\ntest.bounds = [-100, 0]");
    for version in ["greedy", "first"] {
        place.write("watch/ana.so", quirky(version));
        place.run("serve --until-idle");
    }
    let report = place.read("watch/ana.report.txt");
    assert_mentions(&report, &["is a regression"]);
    assert!(!report.contains("was accepted"), "{report}");
}

#[test]
fn a_teams_oldest_builds_give_way_but_never_the_one_that_is_graded() {
    let place = Place::arena(&format!("{IMPATIENT}storage = '400KiB'"));
    let version = |number| format!("{}#{}{number}", python("pass"), "x".repeat(100_000));
    place.write("watch/ana.py", version(0));
    place.write("course.toml", format!("{COURSE}{}", pass_deadline(&place)));
    let daemon = place.serve();
    let mut builds = vec![daemon.news("ana", "accepted")["build"].clone()];
    for number in 1..5 {
        place.write("watch/ana.py", version(number));
        builds.push(daemon.news("ana", "accepted")["build"].clone());
    }
    let is_kept =
        |build: &Value| place.path(".hotbout/builds").join(build.as_str().unwrap()).exists();
    assert_eq!(builds.iter().map(is_kept).collect::<Vec<_>>(), [true, false, false, true, true]);

    place.write("watch/ana.py", format!("{}#{}", python("pass"), "x".repeat(500_000)));
    assert_mentions(&daemon.rejection("ana"), &["`storage` allows a team's builds 400 KiB"]);
}

#[test]
fn an_arena_that_agents_could_read_is_refused() {
    let place = Place::arena(&format!("{IMPATIENT}sandbox_read = ['.']"));
    place.run("serve --until-idle").fails(2, &["the arena", "which agents can read"]);
    place.write("hotbout.toml", format!("{IMPATIENT}sandbox_read = ['watch']"));
    place.run("serve --until-idle").fails(2, &["the drop folder", "which agents can read"]);
}
