//! What a course grades, and what it tells everyone.

use std::fs;

use hotbout_tests::*;

use crate::course::{small_course, team};

/// Every team reaches the Premier League, so each has a grade.
const ALL_QUALIFY: &str = "[grading]\npremier_lost_series = 1";

/// Plays at random, with dice of its own that no seed fixes.
const UNSEEDED: &str = "import json, random, sys
for line in sys.stdin:
    print(json.dumps({'move': random.choice(json.loads(line)['moves'])}), flush=True)
";

fn names(list: &Value, key: &str) -> Vec<String> {
    items(list).iter().map(|item| item[key].as_str().unwrap().into()).collect()
}

/// The values of one key in a log, such as each game's `seed`.
fn logged(place: &Place, stage: &str, key: &str) -> Vec<String> {
    let log = place.read(&format!("course/logs/{stage}.log"));
    let prefix = format!("{key}: ");
    log.lines().filter_map(|line| line.strip_prefix(&prefix)).map(String::from).collect()
}

#[test]
fn a_file_from_outside_the_roster_plays_no_game_and_moves_no_grade() {
    let place = small_course(ALL_QUALIFY);
    place.write("roster.csv", "name,team\nA,ana\nD,dan");
    place.write("watch/ana.so", quirky("greedy"));
    place.write("watch/dan.so", quirky("first"));
    let before = place.json("course run");

    place.write("watch/dan (1).so", quirky("random"));
    let ran = place.run("--json course run");
    assert_mentions(&ran.err, &["dan (1) is left out: it is not in the roster"]);
    let after = ran.json();
    assert_eq!((&after["games"], &after["changes"]), (&before["games"], &json!([])));
    assert_eq!(names(&after["teams"], "program"), ["ana", "dan"]);
    assert_eq!(names(&after["left_out"], "name"), ["dan (1)"]);
    assert_mentions(&place.read("course/feedback/dan.md"), &["the agent dan (1) was left out"]);
    assert_mentions(&place.read("course/grades.md"), &["| dan (1) | it is not in the roster |"]);
}

#[test]
fn a_heuristic_is_no_team_even_with_no_roster() {
    let place = small_course("");
    place.write("watch/ana.so", quirky("greedy"));
    place.write("watch/cars.so", fs::read(built("libblockers.so")).unwrap());
    let summary = place.json("course run");
    assert_eq!(names(&summary["teams"], "program"), ["ana"]);
    let left_out = json!([{ "name": "cars", "why": "it is a heuristic for rush-hour" }]);
    assert_eq!(summary["left_out"], left_out);
    assert!(!place.read("course/grades.csv").contains("cars"));
}

#[test]
fn teams_meet_the_same_seeds_and_identical_builds_get_identical_results() {
    let place = small_course(&format!("league_games = 6\n{ALL_QUALIFY}"));
    place.write("watch/ana.py", UNSEEDED);
    place.write("watch/mia.so", quirky("random"));
    place.run("course run").ok();
    place.write("watch/zoe.py", UNSEEDED);
    place.run("course run --refreeze").ok();

    for stage in ["qualification", "premier"] {
        let seeds = logged(&place, stage, "seed");
        assert!(seeds.chunks(6).all(|series| series == &seeds[..6]), "{seeds:?}");
        assert_ne!(seeds[0], seeds[2]);
        let table = place.read(&format!("course/{stage}.csv"));
        let row = |name| table.lines().find(|row| row.contains(name)).unwrap().replace(name, "");
        assert_eq!(row("ana"), row("zoe"));
    }
    place.run("course verify").ok();
}

#[test]
fn a_course_says_how_many_of_its_games_were_distinct() {
    let place = small_course("teacher = ''");
    let settings = place.read("course.toml").replace("['random']", "['staff.so']");
    place.write("course.toml", settings);
    place.write("staff.so", quirky("first"));
    place.write("watch/ana.so", [quirky("first"), vec![b'\n']].concat());
    let summary = place.json("course run");
    assert_eq!(summary["games"]["qualification"], 6);
    assert_eq!(summary["distinct_games"]["qualification"], 2);
    assert_mentions(&place.read("course/tables.md"), &["| Qualification | 6 | 2 |"]);
    assert_mentions(&place.read("course/feedback/ana.md"), &["distinct games", "| 2 | 1 to 6 |"]);
}

#[test]
fn each_setting_with_no_effect_is_named() {
    let settings = "deadline = 2999-01-02T00:00:00Z\nexclude = ['exmple', 'Bo']";
    let tables = "[marks]\nANA = 10\n[extensions]\nana = 2999-01-01T00:00:00Z";
    let place = small_course(&format!("{settings}\n{ALL_QUALIFY}\n{tables}"));
    place.write("roster.csv", "name,team\nA,ana\nB,bo");
    for name in ["ana", "bo", "example"] {
        place.write(&format!("watch/{name}.so"), quirky("greedy"));
    }
    let ran = place.run("--json course run --refreeze");
    let messages = [
        "\"exmple\" in `exclude` has no effect",
        "did you mean `example`?",
        "the mark of \"ana\" has no effect",
        "the extension of \"ana\" has no effect",
        "--refreeze has no effect",
    ];
    assert_mentions(&ran.err, &messages);
    assert_eq!(team(&ran.json(), "bo")["build"], Value::Null, "an excluded team does not play");
    assert_mentions(&place.read("course/feedback/ana.md"), &["Deadline: 2999-01-02"]);

    let settings = place.read("course.toml").replace("ANA = 10", "example = 10");
    place.write("course.toml", settings);
    place.run("course run").fails(2, &["no team \"example\"; it is not in the roster"]);
}

#[test]
fn a_second_run_loses_no_edit_and_says_whose_grades_changed() {
    let place = small_course(&format!("{ALL_QUALIFY}\n[marks]\ncy = 20"));
    place.write("roster.csv", "name,team\nA,ana\nB,ana\nC,cy\nD,di");
    place.write("watch/ana.so", quirky("greedy"));
    assert_eq!(place.json("course run")["changes"], Value::Null);
    for file in ["course/grades.csv", "course/feedback/ana.md"] {
        place.write(file, place.read(file) + "Well done.\n");
    }
    let edited = place.read("course/grades.csv");
    let again = place.run("course run");
    assert_mentions(&again.err, &["keep your edits", "grades.csv, feedback/ana.md"]);
    assert_mentions(&again.ok(), &["Grades that changed since the last run: nobody"]);
    assert_eq!(place.read("course/grades.csv"), edited);

    place.write("course.toml", place.read("course.toml").replace("cy = 20", "cy = 30"));
    place.write("roster.csv", "name,team\nA,ana\nB,cy\nC,cy");
    place.write("course/feedback/own notes.md", "Ask C.");
    let ran = place.run("--json course run");
    assert_mentions(&ran.err, &["moved to course/edited/1/", "grades.csv"]);
    let changes = &ran.json()["changes"];
    assert_eq!(names(changes, "program"), ["cy", "di", "cy"]);
    assert_eq!(changes[0]["before"]["grade"], 20.0);
    assert_eq!(changes[0]["after"]["grade"], 30.0);
    assert_eq!(changes[2]["student"], json!(["B"]));
    assert_eq!(place.read("course/edited/1/grades.csv"), edited);
    assert_mentions(&place.read("course/feedback/ana.md"), &["Well done."]);
    assert_eq!(place.read("course/feedback/own notes.md"), "Ask C.");
    assert!(!place.path("course/feedback/di.md").exists());
    place.run("course verify").ok();
}

#[test]
fn every_row_of_a_rehearsal_says_that_it_is_provisional() {
    let place = small_course(&format!("deadline = 2999-01-01T00:00:00Z\n{ALL_QUALIFY}"));
    place.write("watch/ana.so", quirky("greedy"));
    place.run("course run").ok();
    for file in ["grades", "qualification", "premier"] {
        let table = place.read(&format!("course/{file}.csv"));
        let (header, rows) = table.split_once('\n').unwrap();
        assert!(header.ends_with(",status") && rows.contains("ana"), "{table}");
        assert!(rows.lines().all(|row| row.ends_with(",provisional")), "{table}");
    }
    place.run("course verify").ok();
    place.run("course place course/qualification.csv").ok();
}

#[test]
fn a_team_whose_last_on_time_file_was_refused_is_told_that_an_older_build_was_graded() {
    let place = small_course("");
    let daemon = place.serve();
    for name in ["broken", "clashing", "mended"] {
        place.write(&format!("watch/{name}.so"), quirky("greedy"));
        daemon.news(name, "accepted");
    }
    for name in ["broken", "mended"] {
        place.write(&format!("watch/{name}.so"), quirky("panic"));
        daemon.rejection(name);
    }
    place.write("watch/clashing.py", UNSEEDED);
    daemon.rejection("clashing");
    // The same build again is no news, so the run's own wait for trials covers it.
    place.write("watch/mended.so", quirky("greedy"));
    place.run("course run").ok();

    // Neither a late repair nor a late breakage changes what happened by the deadline.
    place.write("watch/broken.so", quirky("first"));
    daemon.news("broken", "accepted");
    place.write("watch/mended.so", quirky("panic"));
    daemon.rejection("mended");
    place.run("course run").ok();
    let grades = place.read("course/grades.csv");
    let told: Vec<_> = grades.lines().filter(|row| row.contains("an older build")).collect();
    let told: Vec<_> = told.iter().map(|row| row.split(',').next().unwrap()).collect();
    assert_eq!(told, ["broken", "clashing"]);
    for (name, cause) in [("broken", "panick"), ("clashing", "clash")] {
        let page = place.read(&format!("course/feedback/{name}.md"));
        assert_mentions(&page, &["an older build", "## The last on-time file was refused", cause]);
    }
}

#[test]
fn the_retry_lines_run_the_graded_build_and_not_the_newest() {
    let place = small_course("");
    place.write("watch/ana.so", quirky("later illegal"));
    place.run("course run").ok();
    place.write("watch/ana.so", quirky("greedy"));
    place.run("course run").ok();

    let page = place.read("course/feedback/ana.md");
    let commands = page.lines().filter_map(|line| Some(line.split_once("hotbout ")?.1));
    let [one_move, whole_game] = commands.collect::<Vec<_>>()[..] else { panic!("{page}") };
    place.run(one_move).fails(1, &["illegal"]);
    place.shell("rm -r .hotbout/builds");
    assert_mentions(&place.run(whole_game).ok(), &["illegal", "The moves are the same"]);
    assert_eq!(place.json_lines("replay course/logs/qualification.log --rerun").len(), 6);
    place.shell("cp course/logs/qualification.log .");
    place.run("replay qualification.log --rerun").fails(2, &["has no builds"]);
}

#[test]
fn with_a_fixed_seat_no_team_ever_sits_in_the_other() {
    for (seat, index) in [("first", 0), ("second", 1)] {
        let games = "qualification_games = 3\nleague_games = 1";
        let place = small_course(&format!("seat = '{seat}'\n{games}\n{ALL_QUALIFY}"));
        place.write("watch/ana.so", quirky("greedy"));
        place.write("watch/bo.so", quirky("first"));
        let summary = place.json("course run");
        assert_eq!(summary["games"], json!({ "qualification": 6, "premier": 4, "honor": 0 }));
        for stage in ["qualification", "premier"] {
            for seats in logged(&place, stage, "player").chunks(2) {
                assert!(["ana", "bo"].contains(&&*seats[index]), "{seats:?}");
                assert!(["random", "alphabeta"].contains(&&*seats[1 - index]), "{seats:?}");
            }
        }
        let games = place.json_lines("replay course/logs/qualification.log");
        let has_won = |game: &&Value| game["places"][1 - index] == 1;
        let wins = games[..3].iter().filter(has_won).count();
        assert_mentions(&place.read("course/qualification.csv"), &[&format!("ana,{wins},0,")]);
        place.run("course verify").ok();
    }
}

#[test]
fn each_student_in_a_moodle_roster_gets_the_grade_of_the_group_that_has_an_agent() {
    let place = small_course(ALL_QUALIFY);
    let rows = "A,Night Owls\nB,\"Tuesday, Larks\"\nC,\"Tuesday, Wrens\"";
    place.write("roster.csv", format!("\"First name\",Groups\n{rows}"));
    place.write("watch/night-owls.so", quirky("greedy"));
    place.write("watch/larks.so", quirky("first"));
    place.run("course run").ok();
    let rows = ["A,night-owls,Premier", "B,larks,Premier", "groups (Tuesday, Wrens) handed in"];
    assert_mentions(&place.read("course/grades.csv"), &rows);
    place.run("course verify").ok();
}

#[test]
fn grades_and_rosters_that_agents_could_read_are_refused() {
    let public = Place::default();
    let roster = public.write("roster.csv", "name,team\nA,ana");
    let settings =
        [("output", public.path("grades"), "output folder"), ("roster", roster, "roster")];
    for (key, path, what) in settings {
        let place = small_course(&format!("{key} = {path:?}"));
        let readable = format!("sandbox_read = [{:?}]\n", public.path(""));
        place.write("hotbout.toml", readable + &place.read("hotbout.toml"));
        place.run("course run").fails(2, &[what, "agents can read"]);
    }
    assert!(!public.path("grades").exists());
}

#[test]
fn a_run_beside_the_daemon_waits_for_the_trial_of_a_file_that_came_on_time() {
    let place = small_course("");
    let gate = Place::default();
    let readable = format!("sandbox_read = [{:?}]\n", gate.path(""));
    place.write("hotbout.toml", readable + &place.read("hotbout.toml"));
    let daemon = place.serve();
    daemon.event("idle");
    let build = format!("until test -e {}; do sleep 0.05; done", gate.path("open").display());
    place.write("ana/agent.toml", "build = 'sh build.sh'\ncommand = 'python3 main.py'");
    place.write("ana/build.sh", build);
    place.write("ana/main.py", UNSEEDED);
    place.shell("mv ana watch/");

    let run = Daemon::start(place.command("--json course run"));
    let is_waiting = || run.log().contains("waiting for the daemon's trial of ana").then_some(());
    wait_for("the run to wait", is_waiting);
    gate.write("open", "");
    let summary = run.wait("the results", |_| true);
    assert_eq!(team(&summary, "ana")["build"], daemon.news("ana", "accepted")["build"]);
}

/// The files in `tests/stored-course-v2` never change.
#[test]
fn courses_stored_in_format_2_still_verify() {
    let courses =
        [("both-seats", 10, json!([null, 81.5, 81.5])), ("first-seat", 8, json!([75.0, 100.0]))];
    for (course, games, grades) in courses {
        let folder = repository().join("tests/stored-course-v2").join(course);
        let audit = Place::default().json(&format!("course verify '{}'", folder.display()));
        assert_eq!(audit["games"], games);
        let teams = items(&audit["results"]["teams"]);
        assert_eq!(teams.iter().map(|team| team["grade"].clone()).collect::<Value>(), grades);
    }
}

#[test]
fn a_team_named_like_the_teachers_agent_is_graded_and_rerun_with_its_own_build() {
    let place = small_course(ALL_QUALIFY);
    place.write("watch/alphabeta.so", quirky("first"));
    let summary = place.json("course run");
    assert_eq!(team(&summary, "alphabeta")["build"], place.agent("alphabeta")["build"]);
    place.run("course verify").ok();
    place.run("replay course/logs/premier.log --rerun").ok();
}
