use hotbout_tests::*;

#[test]
fn openspiels_games_of_each_kind_are_played_and_replayed() {
    let place = Place::default();
    let run = |line: &str| Ran::of(place.command(line).env("PATH", path_with_test_python()), b"");
    for (game, agent) in [
        ("backgammon", "greedy"),
        ("go,board_size=9", "random"),
        ("leduc_poker", "random"),
        ("goofspiel,num_cards=5", "mcts"),
    ] {
        let line =
            format!("match {agent} random --game openspiel:game={game} --nodes 100 --games 2");
        let result = run(&format!("--json {line} --jobs 1 --log all.log"));
        assert_eq!(result.json()["endings"], json!({ "over": 2 }), "{result:?}");
    }
    assert_eq!(run("--json replay all.log").ok().lines().count(), 2);
    assert_eq!(run("perft --game openspiel:game=breakthrough --depth 2").ok(), "484\n");
    run("rules openspiel:game=backgamon").fails(2, &["try openspiel:game=backgammon"]);
}

#[test]
fn without_the_package_the_error_says_what_to_install() {
    let place = Place::default();
    let elsewhere = Place::default();
    elsewhere.shell("python3 -m venv --without-pip bare");
    let mut command = place.command("rules openspiel:game=go");
    Ran::of(command.env("PATH", elsewhere.path("bare/bin")), b"")
        .fails(2, &["pip install open-spiel"]);
}
