//! `hotbout test` and `hotbout stats`.

use hotbout_tests::*;

#[test]
fn the_exit_status_is_the_verdict() {
    let place = Place::default();
    for (line, status, verdict) in [
        ("greedy random --bounds -60,0", 0, "pass"),
        ("random greedy --bounds -60,0", 1, "fail"),
        ("greedy random --max-games 6", 3, "undecided"),
        ("greedy random --max-games 6 --undecided pass", 0, "undecided"),
        ("random greedy --max-games 20 --undecided pass --seed 1", 1, "undecided"),
        ("alphabeta level1 --max-time 100ms", 3, "undecided"),
        ("greedy greedy", 0, "pass"),
    ] {
        let ran = place.run(&format!("--json test {line}"));
        assert_eq!((ran.status, &ran.json()["verdict"]), (status, &json!(verdict)), "{line}");
    }
}

#[test]
fn a_seed_gives_the_same_result_for_any_number_of_jobs() {
    let place = Place::default();
    let line = "--json test alphabeta greedy --nodes 100 --max-games 40 --seed 3";
    let [one, three] = [1, 3].map(|jobs| {
        let mut answer = place.run(&format!("{line} --jobs {jobs}")).json();
        for measured_time in ["nps", "cpu_us"] {
            answer["search"]["new"][measured_time].take();
        }
        answer
    });
    assert_eq!((&one, &one["games"]), (&three, &json!(40)));
}

#[test]
fn deterministic_builds_run_out_of_a_small_book() {
    let place = Place::default();
    place.write("first.so", quirky("first"));
    place.write("book.txt", "\u{feff}# three\r\nX________\r\n_X_______ # edge\r\n____X____\r\n");
    let line = "--json test first.so alphabeta --game tictactoe --nodes 99999 --openings book.txt";
    let ran = place.run(line);
    assert_eq!((ran.status, &ran.json()["reason"]), (3, &json!("out_of_openings")));
    assert_eq!(ran.json()["games"], 6);
    place.write("book.txt", "X________\nX_\n");
    place.run(line).fails(2, &["book.txt:2:"]);
}

#[test]
fn builds_that_both_forfeit_are_not_taken_for_equal() {
    let place = Place::default();
    place.write("a.so", quirky("illegal"));
    place.write("b.so", quirky("panic"));
    let ran = place.run("--json test a.so b.so");
    assert_eq!((ran.status, &ran.json()["reason"]), (3, &json!("both_forfeit")));
}

#[test]
fn senseless_arithmetic_is_refused() {
    let place = Place::default();
    for (line, cause) in [
        ("stats --counts 1,2", "three counts"),
        ("stats --counts -1,2,3", "no count"),
        ("stats --counts 0,0,0", "every count is 0"),
        ("stats --counts 1,2,3 --bounds 5,0", "must rise"),
        ("stats --counts 1,2,3 --bounds nan,0", "must rise"),
        ("stats --counts 1,2,3,4,5 --model bayesian", "not pairs"),
        ("test greedy random --alpha 0", "alpha"),
    ] {
        place.run(line).fails(2, &[cause]);
    }
}

#[test]
fn both_games_of_a_pair_share_the_deal_with_any_number_of_seats() {
    let place = Place::default();
    place.write("a.so", quirky("one"));
    place.write("b.so", quirky("two"));
    for game in ["tsuro:seats=3", "nim"] {
        let answer = place.json(&format!("test a.so b.so --game {game} --max-games 60"));
        assert_eq!((&answer["reason"], &answer["elo"]), (&json!("identical_play"), &json!(0.0)));
    }
}

#[test]
fn the_lost_games_of_a_test_are_in_its_log() {
    let place = Place::default();
    let answer = place.run("--json test random greedy --max-games 8 --log test.log").json();
    let game = place.json(&format!("replay test.log --number {}", answer["lost_games"][0]));
    assert_eq!(game["places"][usize::from(game["seats"][1]["agent"] == "random")], 1);
}

#[test]
fn the_ci_recipe_fails_a_branch_that_is_weaker_than_its_base() {
    let place = Place::default();
    place.write("strong", quirky("greedy"));
    place.write("weak", quirky("weakened"));
    place.shell(
        "git init -q -b main repo; cd repo; git config user.name t; git config user.email t@t
         commit() { echo \"cp $(dirname \"$PWD\")/$1 mine.so\" > make.sh; git add .; git commit -qm $1; }
         commit strong; git checkout -qb weaker; commit weak
         git checkout -qb mended; commit strong; git checkout -qb broken; commit missing",
    );
    for (branch, base, status) in
        [("weaker", "main", 1), ("mended", "weaker", 0), ("broken", "main", 2)]
    {
        place.shell(&format!("git -C repo checkout -q {branch}"));
        let mut recipe = place.program(repository().join("examples/ci/compare.sh"));
        recipe.args([base, "mine.so", "--bounds", "-60,0"]).current_dir(place.path("repo"));
        let ran = Ran::of(recipe.env("BUILD", "sh make.sh").env("HOTBOUT", hotbout()), b"");
        assert_eq!(ran.status, status, "{branch}: {ran:#?}");
    }
    assert_eq!(place.shell("git -C repo worktree list").lines().count(), 1);
}

/// A crate whose program plays its first legal move, or with `EXITS` true, exits at once.
const AGENT_CRATE: &str = r##"
    printf '[package]\nname = "mine"\nedition = "2021"\n' > Cargo.toml
    echo target > .gitignore
    mkdir src
    cat > src/main.rs <<'END'
const EXITS: bool = false;
fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        if EXITS && line.contains("xxx") {
            return;
        }
        let moves = line.split_once(r#""moves":"#).unwrap().1;
        println!(r#"{{"move":"{}"}}"#, moves.split('"').nth(1).unwrap());
    }
}
END
"##;

#[test]
fn the_ci_recipe_builds_both_commits_under_a_shared_target_and_keeps_what_it_names() {
    let place = Place::default();
    place.shell(&format!(
        "git init -q -b main repo; cd repo; git config user.name t; git config user.email t@t
         {AGENT_CRATE}
         git add .; git commit -qm sound; git checkout -qb crashing
         sed -i s/false/true/ src/main.rs; git commit -qam crashing"
    ));
    let compare = |product: &str| {
        let mut recipe = place.program(repository().join("examples/ci/compare.sh"));
        recipe.arg("main").arg(place.path(product)).current_dir(place.path("repo"));
        recipe.env("BUILD", "cargo build --offline").env("HOTBOUT", hotbout());
        Ran::of(recipe.env("CARGO_TARGET_DIR", place.path("shared")), b"")
    };
    let ran = compare("shared/debug/mine").fails(1, &["the new build forfeits"]);
    let retry = ran.err.lines().find_map(|line| line.trim().strip_prefix("retry: hotbout "));
    place.run(retry.unwrap()).fails(1, &["exited"]);
    compare("elsewhere/mine").fails(2, &["outside the checkout"]);
}
