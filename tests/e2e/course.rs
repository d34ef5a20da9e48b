use std::fs;

use hotbout_tests::*;
use rustix::process::Signal;

const ARENA: &str = "games = ['nim']\nhouse = []\ngames_per_pair = 2\ntest.enabled = false";

pub fn team<'a>(summary: &'a Value, name: &str) -> &'a Value {
    let team = items(&summary["teams"]).iter().find(|team| team["program"] == name);
    team.unwrap_or_else(|| panic!("{name} is missing from {summary}"))
}

/// An arena for a short course at nim, with more settings.
pub fn small_course(settings: &str) -> Place {
    let place = Place::arena(ARENA);
    let usual = "game = 'nim'\nnodes = 200\nmemory_between_moves = true\nopponents = ['random']";
    place.write("course.toml", format!("{usual}\n{settings}"));
    place
}

#[test]
fn a_new_course_runs_as_it_is_with_no_memory_between_moves() {
    let place = Place::default();
    place.run("course run").fails(2, &["hotbout course init"]);
    place.run("course init --game nim:pile=7").ok();
    place.run("course init").fails(2, &["course.toml", "exists"]);
    place.run("course run").fails(2, &["no team has put an agent"]);
    place.write("watch/ana.so", quirky("remember"));
    let text = place.run("course run").ok();
    assert_mentions(&text, &["Qualification", "level1_w", "Premier League", "alphabeta", "ana"]);
    let log = place.read("course/logs/qualification.log");
    assert_eq!(log.matches("limit: 240s+0s").count(), 18);
    assert!(!log.contains("forfeit"), "{log}");
    assert_eq!(place.json("status")["games"], 0, "the arena's own league is not played");
}

#[test]
fn the_recorded_arrival_decides_and_an_extension_adds_only_its_games() {
    let place = small_course("deadline = '2001-01-01'\ntime_zone = 'Europe/Lisbon'");
    place.write("watch/ana.so", quirky("greedy"));
    place.write("watch/bo.so", quirky("first"));
    place.shell("touch -d 2000-01-01 watch/*.so");
    let late = place.json("course run");
    assert_eq!(team(&late, "ana")["build"], Value::Null);
    assert_mentions(&place.read("course/grades.csv"), &["ana,No valid build", "arrived late"]);

    let settings = place.read("course.toml");
    place.write("course.toml", format!("{settings}\n[extensions]\nanna = 2999-01-01"));
    place.run("course run").fails(2, &["no team \"anna\"; did you mean `ana`?"]);
    place.write("course.toml", format!("{settings}\n[extensions]\nana = 2999-01-01"));
    let extended = place.json("course run");
    assert_eq!(team(&extended, "ana")["build"], place.agent("ana")["build"]);
    assert_eq!(team(&extended, "bo")["build"], Value::Null);
    assert_eq!((&late["provisional"], &extended["provisional"]), (&json!(false), &json!(true)));
}

#[test]
fn a_frozen_build_outlasts_later_builds_and_pruning_while_the_daemon_runs() {
    let place = small_course("");
    let daemon = place.serve();
    place.write("watch/ana.so", quirky("greedy"));
    let good = daemon.news("ana", "accepted")["build"].clone();
    place.write("watch/ana.so", quirky("panic"));
    daemon.rejection("ana");
    assert_eq!(team(&place.json("course run"), "ana")["build"], good);
    assert_mentions(&place.read("course/feedback/ana.md"), &["on-time file was refused", "panick"]);

    place.write("watch/ana.so", quirky("first"));
    let later = daemon.news("ana", "accepted")["build"].clone();
    fs::remove_dir_all(place.path(format!(".hotbout/builds/{}", good.as_str().unwrap()))).unwrap();
    let settings = place.read("course.toml");
    place.write("course.toml", format!("{settings}\nqualification_games = 8"));
    let again = place.json("course run");
    assert_eq!(
        (&team(&again, "ana")["build"], &again["games"]["qualification"]),
        (&good, &json!(8))
    );
    assert_eq!(team(&place.json("course run --refreeze"), "ana")["build"], later);
}

#[test]
fn the_grade_sheet_has_every_student_in_the_rosters_own_form_and_holds_only_text() {
    let place = small_course("[marks]\n'../gone' = 12.5");
    for name in ["Ana_Bo", "=twin"] {
        place.write(&format!("watch/{name}.so"), quirky("greedy"));
    }
    let roster = "Class of June\r\nNo.;Name;Team\r\n007;Sá, Ana;ana bo\r\n8;=1+1;=twin\r\n9;<i>Cy;../gone\r\n10;Di;";
    place.write("roster.csv", roster);
    let summary = place.json("course run");
    assert_eq!(team(&summary, "Ana_Bo")["identical_to"], json!(["=twin"]));
    let parts = [
        "\u{feff}No.;Name;team;league;rank;grade;notes;one_game_away\n007;Sá, Ana;Ana_Bo;",
        "\n8;'=1+1;'=twin;",
        "\n9;<i>Cy;../gone;No valid build;;12,5;\"marked by hand; it handed in nothing\"",
        "\n10;Di;;;;;\"mark by hand",
    ];
    assert_mentions(&place.read("course/grades.csv"), &parts);
    assert_mentions(&place.read("course/grades.md"), &["&lt;i&gt;Cy"]);
    assert_mentions(&place.read("course/feedback/___gone.md"), &["Grade: 12.5"]);
    assert!(!place.read("course/tables.json").contains("grade"));
    place.run("course verify").ok();
}

#[test]
fn an_appeal_finds_a_changed_grade_move_or_game() {
    let place = small_course("[grading]\npremier_lost_series = 1");
    for quirk in ["greedy", "first", "random"] {
        place.write(&format!("watch/{quirk}_team.so"), quirky(quirk));
    }
    place.run("course run --seed 1").ok();
    place.run("course run --seed 2").fails(2, &["began with --seed 1"]);
    place.shell("mv course appeal; rm -r appeal/.hotbout .hotbout watch");
    assert_eq!(place.json("course verify appeal")["games"], 3 * 6 + 6 * 4);
    let table = place.run("course grade appeal/premier.csv --league premier --csv").ok();
    assert_eq!(table, place.shell("cut -d, -f1,2,13 appeal/premier.csv"));
    assert_eq!(place.json("course place appeal/qualification.csv")[2]["league"], "premier");

    for (file, from, to, problem) in [
        ("premier.csv", ",100.0", ",99.5", "premier.csv:2: grade of"),
        ("grades.csv", "Premier League,", "League of Honor,", "grades.csv:2: league of"),
        ("logs/premier.log", "moves:\n  ", "moves:\n  9 ", "move 1"),
        ("logs/qualification.log", "player: first_team", "player: x", "it should be first_team"),
        ("manifest.json", "\"seed\": 1,", "\"seed\": 2,", "is not the manifest's"),
    ] {
        let text = place.read(&format!("appeal/{file}"));
        let file = format!("appeal/{file}");
        place.write(&file, text.replacen(from, to, 1));
        assert_mentions(&place.run("course verify appeal").fails(1, &[]).out, &[problem]);
        place.write(&file, text);
    }
}

/// Plays `{move}` when it can, and outside its trial runs `{fault}` first.
const PYTHON: &str = "import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn['time_ms'] > 5: {fault}
    print(json.dumps({'move': '{move}' if '{move}' in turn['moves'] else turn['moves'][0]}))
";

/// Ataxx in a corridor, where the first mover wins at once by c7 and loses by a7. Two opponents
/// that always forfeit let a team that plays a7 win more games than it loses.
fn rehearsal() -> Place {
    let place = Place::arena("games = ['ataxx']\ntest.enabled = false");
    let start = format!("1x1o---{} x 0 1", "/-------".repeat(6));
    let opponents = "['staff/one.so', 'staff/two.so', 'level1']";
    let rest = "clock = '2s'\nmemory_between_moves = true";
    place.write("course.toml", format!("start = '{start}'\nopponents = {opponents}\n{rest}"));
    place.write("staff/one.so", quirky("illegal 1"));
    place.write("staff/two.so", quirky("illegal 2"));
    let python =
        |step, fault| PYTHON.replace("{move}", step).replace("{fault}", fault).into_bytes();
    let prolog = fs::read_to_string(repository().join("examples/agents/prolog_agent.pl")).unwrap();
    let sharp = format!("main([[-,x,-,o,#|_]|_], _, '1213') :- !.\n{prolog}");
    let kinds: [(&str, usize, Vec<u8>); 10] = [
        ("premier.so", 12, quirky("greedy")),
        ("premier_py.py", 2, python("c7", "pass")),
        ("premier_pl.pl", 1, sharp.into()),
        ("honor.so", 17, quirky("first")),
        ("honor_py.py", 1, python("a7", "assert turn['seat'] == 0")),
        ("honor_pl.pl", 1, prolog.into()),
        ("crashes.so", 5, quirky("later panic")),
        ("cheats.so", 4, quirky("later illegal")),
        ("broken.pl", 1, "main(_, _, M) :- M = .".into()),
        ("broken_too.so", 2, quirky("segfault")),
    ];
    for (file, count, content) in kinds {
        for number in 0..count {
            let file = format!("watch/{}", file.replace('.', &format!("{number}.")));
            place.write(&file, [content.clone(), vec![b'\n'; number]].concat());
        }
    }
    place
}

/// Runs the course until a stage has begun and has some results. Each wait is for any progress.
fn kill_once_under_way(place: &Place, stage: &str) {
    let mut run = Daemon::start(place.command("course run --jobs 2"));
    let mut seen = (String::new(), String::new());
    let mut advance = || {
        let now = || Some((run.log(), place.read("course/tables.json")));
        seen = wait_for("progress", || now().filter(|now| *now != seen));
        seen.0.contains(stage)
    };
    while !advance() {}
    advance();
    advance();
    assert_eq!(run.end(Signal::KILL), -1, "{}", run.log());
}

#[test]
fn a_rehearsal_of_46_teams_survives_two_kills_and_plays_each_game_once() {
    let place = rehearsal();
    kill_once_under_way(&place, "Qualification:");
    kill_once_under_way(&place, "Premier League:");
    let before = place.json_lines("-C course games");
    let summary = place.json("course run --jobs 2");
    assert_eq!(summary["games"], json!({ "qualification": 43 * 18, "premier": 480, "honor": 684 }));
    let after = place.json_lines("-C course games");
    assert_eq!((after.len(), &after[..before.len()]), (43 * 18 + 480 + 684, &before[..]));

    let count =
        |league| items(&summary["teams"]).iter().filter(|it| it["league"] == league).count();
    assert_eq!(["premier", "honor", "unqualified"].map(count), [15, 19, 12]);
    // The team that fails in the second seat wins nothing, and gives each other team two wins.
    let grades = ["premier_pl0", "honor_pl0", "honor_py0", "crashes0", "broken0"];
    let grades = grades.map(|name| team(&summary, name)["grade"].as_f64());
    assert_eq!(grades, [Some(100.0), Some(75.0), Some(60.0), None, None]);
    let page = place.read("course/feedback/crashes0.md");
    assert_mentions(&page, &["did not qualify", "(crash): 9", "retry: hotbout move"]);
    assert_eq!(place.json("course verify")["games"], after.len());
}
