//! The league, and the daemon's own life.

use std::collections::BTreeSet;

use hotbout_tests::*;
use rustix::process::Signal;

use crate::QUICK;

fn names(game: &Value) -> Vec<&str> {
    items(&game["seats"]).iter().map(|seat| seat["agent"].as_str().unwrap()).collect()
}

#[test]
fn an_empty_folder_gives_standings_among_the_house() {
    let place = Place::default();
    place.write("hotbout.toml", "games_per_pair = 10");
    assert_eq!(place.run("serve --until-idle --seed 1").ok(), "");
    assert!(place.path("watch").is_dir());
    let standings = place.json("standings");
    let games: Vec<_> = items(&standings["tables"]).iter().map(|table| &table["game"]).collect();
    assert_eq!(games, ["ataxx", "tictactoe", "tictactoe:k=10"]);
    let last = &standings["tables"][0]["rows"][2];
    assert_eq!(
        (&last["agent"], &last["elo"], &last["games"]),
        (&json!("random"), &json!(0.0), &json!(20))
    );
    let games = place.json_lines("games --game ataxx");
    for seats in [["random", "greedy"], ["greedy", "random"], ["level1", "greedy"]] {
        assert_eq!(games.iter().filter(|game| names(game) == seats).count(), 5);
    }
    let lead = |game: &Value| {
        let seat = names(game).iter().position(|&name| name == "random")?;
        Some(game["scores"][seat].as_i64()? - game["scores"][1 - seat].as_i64()?)
    };
    assert_eq!(last["goal_average"], games.iter().filter_map(lead).sum::<i64>());
    assert!(games.iter().any(|game| game["start"] != games[0]["start"]));
    assert_eq!(items(&games[0]["moves"]).len(), items(&games[0]["times_us"]).len());
}

#[test]
fn a_new_build_meets_everyone_twice_before_anyone_again() {
    let place = Place::arena("games = ['ataxx']\ngames_per_pair = 12\njobs = 1");
    place.run("serve --until-idle").ok();
    place.write("watch/alice.so", quirky(""));
    place.run("serve --until-idle").ok();
    let games = place.json_lines("games --agent alice");
    assert_eq!(games[..6].iter().map(names).collect::<BTreeSet<_>>().len(), 6);
    assert_eq!(games.len(), 36);
}

#[test]
fn a_stop_and_a_restart_lose_and_repeat_nothing() {
    let settings =
        "games = ['ataxx']\nhouse = ['random', 'greedy']\nnodes = 100\ngames_per_pair = 900";
    let stopped = Place::arena(settings);
    let straight = Place::arena(settings);
    for signal in [Signal::INT, Signal::TERM] {
        let mut daemon = Daemon::start(stopped.command("--json serve --no-web --seed 5"));
        daemon.wait("games", |event| event["event"] == "played" || event["event"] == "idle");
        assert_eq!(daemon.end(signal), 0, "{}", daemon.log());
    }
    stopped.run("serve --until-idle").ok();
    straight.run("serve --until-idle --seed 5 --jobs 1").ok();
    let [stopped, straight] = [stopped, straight].map(|place| {
        let games = place.json_lines("games");
        assert_eq!(games.len(), 900);
        games
            .iter()
            .map(|game| format!("{} {}", game["round"], game["moves"]))
            .collect::<BTreeSet<_>>()
    });
    assert!(stopped == straight && stopped.len() == 900);
}

#[test]
fn a_second_daemon_is_refused_while_readers_are_served() {
    let place = Place::arena("games_per_pair = 0\njobs = 1");
    let daemon = place.serve();
    daemon.event("played");
    place.run("serve").fails(2, &["already running"]);
    assert_mentions(&place.run("status").ok(), &["level1", "(house)"]);
    assert_mentions(&place.run("standings").ok(), &["tictactoe:k=10", "elo"]);
    assert!(!place.json_lines("games").is_empty());
}

#[test]
fn a_stop_does_not_wait_for_a_long_move() {
    let place = Place::arena(&format!("{QUICK}move_time = '1h'"));
    place.write("watch/alice.so", quirky("later spin"));
    let mut daemon = place.serve();
    daemon.news("alice", "accepted");
    assert_eq!(daemon.end(Signal::TERM), 0);
    assert_eq!(place.json("status")["games"], 0);
}

#[test]
fn games_run_at_low_priority_in_the_daemons_own_session() {
    let place = Place::arena(&format!("{QUICK}move_time = '1h'"));
    place.write("watch/alice.so", quirky("later sleep"));
    let daemon = place.serve();
    daemon.news("alice", "accepted");
    let agent = wait_for("a game", || place.agent_processes().pop());
    let ps = |field, pid| {
        place.shell(&format!("cut -d' ' -f{field} /proc/{pid}/stat")).trim().parse::<i32>().unwrap()
    };
    assert!(ps(19, agent) >= 10);
    assert_eq!(ps(6, agent), ps(6, daemon.pid()));
}

#[test]
fn a_fault_in_the_league_costs_one_game_and_is_reported() {
    let place = Place::arena(QUICK);
    place.write("watch/alice.so", quirky("later panic"));
    place.write("watch/bob.so", quirky("print"));
    let log = place.run("serve --until-idle").err;
    let row = place.row("alice");
    assert_eq!(
        (&row["losses"], &row["goal_average"], &row["forfeits"]["crash"]),
        (&json!(8), &json!(-8 * 49), &json!(8))
    );
    assert_mentions(&log, &["alice forfeited", "retry: hotbout move --agent alice"]);
    assert_mentions(&place.read("watch/alice.report.txt"), &["Forfeited", "index out of bounds"]);
    assert_eq!(place.row("bob")["forfeits"]["protocol"], 0);
    let printed = |game: &Value| game["logs"].to_string().contains("thinking aloud");
    assert!(place.json_lines("games --agent bob").iter().any(printed));
    assert!(!place.read("watch/bob.report.txt").contains('\x1b'));
}

#[test]
fn mistakes_in_the_settings_and_arguments_exit_2() {
    let place = Place::arena("\ngames_per_pear = 3");
    place.run("serve").fails(2, &["hotbout.toml:2", "did you mean `games_per_pair`?"]);
    place.run("-C nowhere status").fails(2, &["nowhere"]);
    place.run("games --agent nobody").fails(2, &["no agent \"nobody\""]);
    place.run("perft --game backgammon --depth 1").fails(2, &["choose from ataxx"]);
}

#[test]
fn a_terminal_shows_live_standings() {
    let place = Place::arena(QUICK);
    place.write("watch/alice.so", quirky(""));
    let screen = place.shell(
        "TERM=xterm script -qec \"stty rows 40 cols 100; $HOTBOUT serve --until-idle\" /dev/null",
    );
    assert_mentions(&screen, &["Ctrl-C stops", "±95%", "alice"]);
}
