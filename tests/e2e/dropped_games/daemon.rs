use hotbout_tests::{lab::Nats, *};

use super::{STONES, drop_example, json_agent, stones_with};

const SMALL: &str = "house = ['random', 'greedy']\ngames_per_pair = 4\ntest.enabled = false\n";

fn build(daemon: &Daemon) -> Value {
    let build = daemon.event("game_accepted")["build"].clone();
    daemon.event("played");
    daemon.event("idle");
    build
}

#[test]
fn an_edited_game_starts_afresh_and_its_old_games_replay_after_the_file_is_gone() {
    let place = Place::arena(SMALL);
    let daemon = place.serve();
    daemon.event("idle");
    place.write("games/stones.py", STONES);
    let first = build(&daemon);
    let table = || place.json("standings --game stones")["tables"][0].clone();
    assert_eq!((&table()["game_build"], &table()["rows"][0]["games"]), (&first, &json!(4)));

    place.write("games/stones.py", stones_with("1 / (self.pile - 7)"));
    let reason = daemon.event("game_rejected")["reason"].as_str().unwrap().to_owned();
    assert_mentions(
        &reason,
        &["ZeroDivisionError", "moves: ", &format!("{} keeps playing", first.as_str().unwrap())],
    );
    assert_mentions(&place.read("games/stones.report.txt"), &["ZeroDivisionError"]);
    assert_mentions(&place.run("status").ok(), &["ZeroDivisionError"]);
    assert_eq!(table()["game_build"], first);

    place.write("games/stones.py", STONES.replace("(1, 2, 3)", "(1,)"));
    let second = build(&daemon);
    assert_eq!((&table()["game_build"], &table()["rows"][0]["games"]), (&second, &json!(4)));
    drop(daemon);

    std::fs::remove_dir_all(place.path("games")).unwrap();
    let games = place.json_lines("games --game stones");
    assert_eq!((games.len(), &games[0]["game_build"]), (8, &first));
    assert_eq!(place.json(&format!("replay {}", games[0]["id"]))["scores"], games[0]["scores"]);
    assert_eq!(place.json(&format!("replay {} --rerun", games[0]["id"]))["same"], true);
}

#[test]
fn the_last_good_build_outlasts_a_restart_and_whatever_is_not_played_is_told() {
    let place = Place::arena(&format!("games = ['stones']\n{SMALL}"));
    place.write("games/stones.py", STONES);
    place.run("serve --until-idle").ok();
    place.write("games/stones.py", "class Game: pass");
    place.write("games/notes.txt", "x");
    drop_example(&place, "pig");
    place.write("watch/ana.py", json_agent("moves[0]"));
    let log = place.run("serve --until-idle").err;
    assert_mentions(
        &log,
        &["keeps playing", "games/notes.txt is ignored", "add \"pig\" to `games`"],
    );
    assert_eq!(place.row("ana")["games"], 8);
}

#[test]
fn rules_that_fail_in_play_cost_no_forfeit_and_hold_up_no_other_game() {
    let place = Place::arena(&format!("games = ['stones:pile=60', 'nim']\n{SMALL}"));
    // Random play never takes one stone twenty times in a row.
    let counted = stones_with("self.ones = (move == '1') * (self.ones + 1); assert self.ones < 20");
    place.write("games/stones.py", counted.replace("seats = 2", "seats, ones = 2, 0"));
    for name in ["ana", "bo"] {
        place.write(&format!("watch/{name}.py"), format!("# {name}\n{}", json_agent("moves[0]")));
    }
    place
        .run("serve --until-idle")
        .fails(2, &["no agent forfeits", "AssertionError", "could not be played"]);
    assert_eq!(place.json_lines("games --forfeits"), [] as [Value; 0]);
    assert_eq!(place.json_lines("games --game nim").len(), 24);
    assert_eq!(place.json_lines("games --game stones:pile=60").len(), 20);
    assert_mentions(&place.read("games/stones.report.txt"), &["AssertionError"]);
}

#[test]
fn a_new_build_of_an_agent_gets_its_verdict() {
    let place = Place::arena("games = ['stones']\nhouse = []\ntest.bounds = [-200, 0]");
    place.write("games/stones.py", STONES);
    let daemon = place.serve();
    place.write("watch/ana.py", json_agent("str(int(turn['position'].split()[0]) % 4 or 1)"));
    daemon.news("ana", "accepted");
    place.write("watch/ana.py", json_agent("moves[0]"));
    assert_eq!(daemon.event("verdict")["verdict"], "fail");
    assert_eq!(place.agent("ana")["verdict"], "fail");
}

#[test]
fn a_worker_fetches_the_game_and_plays_the_same_games() {
    let nats = Nats::start("");
    let _worker = nats.worker("one");
    let play = |flags: &str| {
        let place = Place::arena(&format!("games = ['four']\nnodes = 50\n{SMALL}"));
        drop_example(&place, "four");
        place.run(&format!("--seed 3 serve --until-idle {flags}")).ok();
        let mut games = place.json_lines("games");
        games.sort_by_key(|game| game["round"].as_u64());
        games
    };
    let [here, there] = [play(""), play(&format!("--nats {}", nats.url()))];
    let essence = |games: &[Value]| -> Vec<Value> {
        games.iter().map(|it| json!([it["start"], it["moves"]])).collect()
    };
    assert_eq!(essence(&here), essence(&there));
    assert_eq!((there.len(), &there[0]["machine"]), (4, &json!("one")));
    assert_ne!(there[0]["start"], there[2]["start"]);
}
