//! Which build is which, and what can be done with a finished test.

use hotbout_tests::*;

#[test]
fn a_build_is_shown_with_its_commit_and_its_test_can_be_listed_and_given_more_games() {
    let place = Place::arena("games = ['tictactoe:k=4']\nhouse = []\ntest.max_games = 6");
    place.shell("git init -q; git config user.name t; git config user.email t@t; git add .");
    let daemon = place.serve();
    let commits = ["greedy", "first"].map(|quirk| {
        let commit = place
            .shell(&format!("git commit --allow-empty -qm 'Play {quirk}'; git rev-parse HEAD"));
        place.write("watch/alice.so", quirky(quirk));
        daemon.news("alice", "accepted");
        commit.trim().to_owned()
    });
    daemon.event("verdict");
    daemon.event("idle");
    let newest = &place.json("history alice")["builds"][1];
    assert_eq!([&newest["commit"], &newest["subject"]], [&commits[1], "Play first"]);
    let old = format!("commit {} Play greedy", &commits[0][..8]);
    for text in [place.run("history alice").ok(), place.read("watch/alice.report.txt")] {
        assert_mentions(&text, &[&old, "Play first"]);
    }

    let more = place.run("--json test --id 1 --more 4").json();
    assert_eq!(more["games"].as_u64().unwrap() + more["repeats"].as_u64().unwrap(), 10);
    assert_eq!(place.agent("alice")["tests"][0]["games"], more["games"]);
    for filter in ["--test 1", "--build alice~1", &format!("--build {}", &commits[0][..8])] {
        assert_eq!(place.json_lines(&format!("games {filter}")).len(), 10, "{filter}");
    }
    place.run("games --test 2").fails(2, &["no test 2"]);
    place.run("games --build fffffff").fails(2, &["no build"]);
}

#[test]
fn a_logged_test_with_more_games_is_the_longer_test() {
    let place = Place::default();
    let line = "--json test random greedy --game tictactoe:k=5 --seed 1";
    place.run(&format!("{line} --max-games 6 --log test.log"));
    let extended = place.run(&format!("{line} --log test.log --more 8")).json();
    let whole = place.run(&format!("{line} --max-games 14")).json();
    for key in ["games", "pairs", "llr", "lost_games"] {
        assert_eq!(extended[key], whole[key], "{key}");
    }
    let swapped = "test greedy random --game tictactoe:k=5 --log test.log --more 2";
    place.run(swapped).fails(2, &["test.log: game", "where this test has"]);
}

#[test]
fn a_ci_jobs_summary_gets_the_verdict_and_lost_games_that_replay() {
    let place = Place::default();
    place.write("summary.md", "An earlier step\n");
    let mut test = place.command("test random greedy --game tictactoe:k=5 --bounds -100,0");
    Ran::of(test.env("GITHUB_STEP_SUMMARY", "summary.md"), b"").fails(1, &[]);
    let summary = place.read("summary.md");
    assert_mentions(&summary, &["An earlier step", "regression", "| **fail** |"]);
    place.write("lost.log", summary.split("```").nth(1).unwrap().trim_start_matches("text"));
    let game = place.json("replay lost.log");
    assert_eq!(game["places"][usize::from(game["seats"][1]["agent"] == "random")], 1);
}
