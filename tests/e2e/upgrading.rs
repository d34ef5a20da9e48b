//! What earlier releases stored still opens whole. The files in `tests/stored-v*` never change.

use std::fs;

use hotbout_tests::*;
use serde_json::Value;

/// An arena and a course under the first schema, with PGN in which x is `Black`.
const V1: &str = "tests/stored-v1";
/// An arena under the second schema, with repeats, a rejection, and PGN in which x is `White`.
const V2: &str = "tests/stored-v2";

/// A copy of a stored arena.
fn stored(fixture: &str) -> Place {
    let place = Place::default();
    let arena = repository().join(fixture).join("arena/.");
    Ran::of(place.program("cp").arg("-R").arg(arena).arg("."), b"").ok();
    place
}

/// What a command printed when the arena was stored, as one list.
fn printed(fixture: &str, command: &str) -> Value {
    let text = fs::read_to_string(repository().join(format!("{fixture}/printed/{command}.jsonl")));
    text.unwrap().lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

/// An object may gain keys. All else stays, to within rounding.
fn assert_keeps(now: &Value, then: &Value, at: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let now = now.get(key).unwrap_or_else(|| panic!("{at}.{key} is gone"));
                assert_keeps(now, then, &format!("{at}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_keeps(now, then, &format!("{at}[{index}]"));
            }
        }
        _ if now.is_f64() && then.is_f64() => {
            let change = now.as_f64().unwrap() - then.as_f64().unwrap();
            assert!(change.abs() < 1e-6, "{at} was {then}, and is {now}");
        }
        _ => assert_eq!(now, then, "at {at}"),
    }
}

#[test]
fn a_stored_arena_gives_every_key_and_value_that_it_gave_then() {
    for fixture in [V1, V2] {
        let place = stored(fixture);
        for line in ["games", "status", "standings", "history alice"] {
            let command = line.split(' ').next().unwrap();
            assert_keeps(&place.json_lines(line).into(), &printed(fixture, command), command);
        }
    }
}

#[test]
fn the_daemon_plays_on_from_the_first_releases_games_and_builds() {
    let place = stored(V1);
    let settings = place.read("hotbout.toml").replace("games_per_pair = 2", "games_per_pair = 4");
    place.write("hotbout.toml", settings);
    place.run("serve --until-idle --no-web").ok();
    let then = printed(V1, "games");
    let games = place.json_lines("games");
    assert_keeps(&games[..items(&then).len()].into(), &then, "games");
    assert_eq!(place.row("alice")["games"], 4);
    assert_keeps(&place.json_lines("history alice").into(), &printed(V1, "history"), "history");
    // A game of the test between alice's builds, of which the older is only a snapshot.
    place.run("replay 9 --rerun").ok();
}

#[test]
fn a_stored_log_and_pgn_hold_the_same_games_with_the_same_players() {
    let play = |game: &Value| {
        let agent = |seat: &Value| Some(seat["agent"].as_str()?.split('@').next()?.to_string());
        let agents: Vec<_> = items(&game["seats"]).iter().map(agent).collect();
        json!([game["game"], game["start"], game["moves"], game["scores"], agents])
    };
    for fixture in [V1, V2] {
        let place = stored(fixture);
        let read = |line| place.json_lines(line).iter().map(play).collect::<Vec<_>>();
        let all: Vec<_> = items(&printed(fixture, "games")).iter().map(play).collect();
        assert_eq!(read("replay games.log"), all);
        let ataxx: Vec<_> = all.into_iter().filter(|game| game[0] == "ataxx").collect();
        assert_eq!(read("replay games.pgn"), ataxx);
    }
}

#[test]
fn the_first_releases_course_verifies_and_gives_the_same_grades_again() {
    let place = stored(V1);
    let grades = place.read("course/grades.csv");
    assert_mentions(&place.run("course verify").ok(), &["4 games replayed"]);
    fs::remove_file(place.path("course/grades.csv")).unwrap();
    place.run("course run").ok();
    assert_eq!(place.read("course/grades.csv"), grades);
}
