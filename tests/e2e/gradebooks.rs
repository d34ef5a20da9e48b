//! From a Moodle or Canvas download to the gradebook, and Gradescope's autograder.

use hotbout_tests::*;

use crate::{
    archives::FIRST,
    course::{small_course, team},
};

/// Every team with a valid build has the grade 100, less any penalty.
const FULL_MARKS: &str = "deadline = '2001-01-01 12:00Z'\nteacher = ''\nqualification_games = 2
league_games = 2\n[grading]\npremier_lost_series = 1\npremier = [100, 100]";

fn program(mark: &str) -> String {
    format!("{FIRST}# {mark}\n")
}

fn reason<'a>(report: &'a Value, path: &str) -> &'a str {
    let skipped = items(&report["skipped"]).iter().find(|it| it["path"] == path);
    skipped.unwrap_or_else(|| panic!("{path} is not skipped in {report}"))["reason"]
        .as_str()
        .unwrap()
}

const WORKSHEET: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\r
\"Participant 11\",\"Ana Sá\",a@example.org,\"Submitted for grading\",,20.00,Yes,\"Monday, 1 January 2001, 9:05 AM\",-,\"Neat, short.\"\r
\"Participant 12\",\"Bo Li\",b@example.org,\"Submitted for grading\",,20.00,No,\"Monday, 1 January 2001, 8:00 AM\",-,\r
\"Participant 13\",\"Cy Ng\",c@example.org,\"Submitted for grading - 1 day 2 hours late\",,20.00,Yes,-,-,\r
\"Participant 14\",\"Di Wu\",d@example.org,\"Submitted for grading\",,20.00,Yes,-,-,\r
\"Participant 15\",\"Ed Yu\",e@example.org,\"Submitted for grading\",3.00,20.00,Yes,-,-,\r
";

#[test]
fn a_moodle_download_becomes_a_filled_worksheet_and_feedback_files() {
    let place = small_course(&format!("{FULL_MARKS}\nlate_days = 3\nlate_penalty = 10"));
    let roster =
        "First name,Last name,Groups\nAna,Sá,Red Team\nBo,Li,Red Team\nCy,Ng,blue\nDi,Wu,green";
    place.write("roster.csv", roster);
    place.write("sheet.csv", WORKSHEET);
    place.write("code/top/main.py", program("newer"));
    place.write("d/Ana Sá_11_assignsubmission_file/report.pdf", "%PDF");
    place.write("d/Bo Li_12_assignsubmission_file_/bot.py", program("older"));
    place.write("d/Cy Ng_13_assignsubmission_file_bot.py", program("late"));
    place.write("d/Di Wu_14_assignsubmission_file/bot.zip", "no zip");
    place.write("d/Ed Yu_15_assignsubmission_file/bot.py", FIRST);
    place.write("d/Ed Yu_15_assignsubmission_onlinetext/onlinetext.html", "");
    place.shell("tar czf code.tar.gz -C code top; mv code.tar.gz d/Ana*; cd d; python3 -m zipfile -c ../all.zip *");

    let report = place.json("course import all.zip --gradebook sheet.csv");
    let teams = json!([
        { "team": "Red Team", "files": ["code.tar.gz", "report.pdf"], "late": false },
        { "team": "blue", "files": ["bot.py"], "late": true },
    ]);
    assert_eq!(report["teams"], teams);
    assert_mentions(reason(&report, "Bo Li_12_assignsubmission_file_"), &["Ana Sá_11", "is newer"]);
    assert_mentions(reason(&report, "Di Wu_14_assignsubmission_file"), &["cannot be unpacked"]);
    assert_mentions(reason(&report, "Ed Yu_15_assignsubmission_file"), &["no student or team"]);
    assert_mentions(reason(&report, "Ed Yu_15_assignsubmission_onlinetext"), &["typed in"]);
    let state = "find watch .hotbout/imports.json -printf '%p %i %C@\\n'";
    let before = place.shell(state);
    assert_eq!(place.json("course import d --gradebook sheet.csv"), report);
    assert_eq!(place.shell(state), before);

    let summary = place.json("course run");
    assert_eq!(["Red Team", "blue"].map(|it| team(&summary, it)["grade"].clone()), [100.0, 80.0]);
    assert_mentions(&place.read("course/feedback/green.md"), &["bot.zip", "cannot be unpacked"]);
    let ran = place.run("course export --to moodle --gradebook sheet.csv");
    assert_mentions(
        &ran.err,
        &["Bo Li: Moodle has locked", "Di Wu: the grade is still", "Ed Yu: the course has no"],
    );
    let filled = WORKSHEET
        .replacen("grading\",,20.00", "grading\",20.00,20.00", 1)
        .replace("short.\"", "short. hotbout: 100 of 100 for Red Team. Premier League, rank 1.\"")
        .replace(
            "late\",,20.00,Yes,-,-,",
            "late\",16.00,20.00,Yes,-,-,\"hotbout: 80 of 100 for blue. Premier League, rank 1.\"",
        );
    assert_eq!(ran.ok(), filled);
    place.shell("python3 -m zipfile -e course/moodle-feedback.zip back");
    let page = place.read("back/Cy Ng_13_assignsubmission_file_hotbout-feedback.md");
    assert_mentions(&page, &["Your own grade is 80", "2 days late, which costs 20 points"]);
}

const GRADEBOOK: &str = "Student;ID;SIS User ID;Section;Quiz (7);Agent (8);Current Score
;;;;;Manual Posting;
    Points Possible;;;;5,00;30,00;(read only)
\"Lee, Sam\";21;007;A;4,00;;80,00
\"Lee, Sam\";22;008;A;;EX;
\"Sá, Ana\";23;009;A;1,00;;20,00
";

#[test]
fn canvas_says_what_was_late_and_a_later_download_loses_nothing() {
    let place = small_course(FULL_MARKS);
    place.write("one/leesam_21_500_my_bot-1.py", program("on time"));
    place.write("one/leesam_22_501_bot.py", program("namesake"));
    place.write("one/leesam_22_503_level-1.dat", "1");
    place.write("one/leesam_22_504_level-2.dat", "2");
    place.write("one/sáana_LATE_23_506_book-1.dat", "1");
    place.write("one/sáana_LATE_23_499_bot.py", "an earlier upload");
    place.write("one/LATE_anon_Ab3dE_505_bot.py", FIRST);
    place.write("one/sáana_LATE_23_502_bot-1.py", program("reads book-1.dat"));
    place.write("two/leesam_LATE_21_600_my_bot-2.py", program("second try"));
    let report = place.json("course import one");
    assert_eq!(
        report["teams"][0],
        json!({ "team": "leesam 21", "files": ["my_bot.py"], "late": false })
    );
    assert_eq!(
        report["teams"][2],
        json!({ "team": "sáana", "files": ["book-1.dat", "bot.py"], "late": true })
    );
    assert_eq!(report["teams"][1]["files"], json!(["bot.py", "level-1.dat", "level-2.dat"]));
    assert_mentions(reason(&report, "sáana_LATE_23_499_bot.py"), &["502_bot-1.py is a newer"]);
    assert_mentions(reason(&report, "LATE_anon_Ab3dE_505_bot.py"), &["anonymous grading"]);
    assert_eq!(place.json("course import two")["teams"][0]["team"], "leesam 21");
    assert_eq!(place.read(".hotbout/replaced/1/leesam 21/leesam 21/my_bot.py"), program("on time"));

    let summary = place.json("course run");
    assert_eq!(
        team(&summary, "leesam 21")["notes"],
        json!(["a build arrived late, at Canvas (late)"])
    );
    assert_eq!(team(&summary, "sáana")["build"], Value::Null);
    place.write("book.csv", GRADEBOOK);
    let export = "course export --to canvas --gradebook book.csv";
    place.run(export).fails(2, &["book.csv:1:", "--assignment", "Agent (8)"]);
    place.write(
        "course/grades.csv",
        place.read("course/grades.csv").replace("build,,,", "build,,25,"),
    );
    let filled = GRADEBOOK.replace("4,00;;", "4,00;30,00;").replace("1,00;;", "1,00;7,50;");
    assert_eq!(place.run(&format!("{export} --assignment agent")).ok(), filled);
    place.write("book.csv", GRADEBOOK.replace("30,00", "1.000"));
    place.run(&format!("{export} --assignment 8")).fails(2, &["book.csv:3:", "in thousands"]);
    place.run("course import course").fails(2, &["no submission", "not one that Moodle or Canvas"]);
}

#[test]
fn a_groups_folder_is_its_team_in_a_shared_arena_too() {
    let place = small_course(FULL_MARKS);
    place.write("hotbout.toml", format!("shared = true\n{}", place.read("hotbout.toml")));
    place.write("roster.csv", "name,team\nAna Sá,red_team\nBo Li,blue\nCy Ng,blue");
    place.write("d/Red Team_5_assignsubmission_file/bot.py", FIRST);
    place.write("d/blue-Bo Li_12_assignsubmission_file_/bot.py", program("blue"));
    place.write("d/blue-Cy Ng_13_assignsubmission_file_/bot.py", program("blue"));
    let report = place.json("course import d");
    assert_mentions(reason(&report, "blue-Cy Ng_13_assignsubmission_file_"), &["the same as"]);
    let summary = place.json("course run");
    assert_eq!(["red_team", "blue"].map(|it| team(&summary, it)["grade"].clone()), [100.0; 2]);
}

#[test]
fn an_autograder_tests_each_opponent_and_hides_the_secret_one() {
    let ladder = "ladder = [{ agent = 'staff/cheat.so', points = 30 }, \
                  { agent = 'staff/boss.so', points = 70, secret = true }]";
    let place = small_course(&format!("{ladder}\n[grading]\nweights = {{ ladder = 1 }}"));
    place.write("staff/cheat.so", quirky("illegal 1"));
    place.write("staff/boss.so", quirky("illegal 2"));
    place.run("course autograder box/source").ok();
    place.run("course autograder box/source").fails(2, &["in the way"]);
    assert_mentions(&place.read("box/source/setup.sh"), &["apt-get install"]);
    place.shell("rm -r staff course.toml; mkdir box/results");
    let grade = |program: &str| -> Value {
        place.write("box/submission/bot.py", program);
        place.shell("cd box; source/run_autograder");
        serde_json::from_str(&place.read("box/results/results.json")).unwrap()
    };

    let good = grade(FIRST);
    assert_eq!((&good["score"], &good["leaderboard"][0]["value"]), (&json!(100.0), &json!(100.0)));
    let shown =
        |test: &Value| format!("{} {} {}", test["name"], test["status"], test["visibility"]);
    let tests: Vec<String> = items(&good["tests"]).iter().map(shown).collect();
    let expected = [
        r#""Ladder: cheat" "passed" "visible""#,
        r#""Ladder: secret1" "passed" "after_published""#,
        r#""Faults" "passed" "visible""#,
    ];
    assert_eq!(tests, expected);

    let bad = grade(&FIRST.replace("['moves'][0]", "['moves'][99]"));
    assert_eq!((&bad["score"], &bad["tests"][2]["status"]), (&json!(0.0), &json!("failed")));
    assert_eq!(bad["output_format"], "text");
    assert_mentions(bad["tests"][2]["output"].as_str().unwrap(), &["IndexError"]);
}
