use hotbout_tests::*;

use super::{STONES, drop_example, json_agent, stones_with, wins};

/// What an agent is answered, in a position of a game.
fn answer(place: &Place, game: &str, position: &str, question: &str) -> Value {
    evaluated(place, game, position, &format!("ask({question})"))
}

/// The value of an expression in Python, for an agent in a position of a game.
fn evaluated(place: &Place, game: &str, position: &str, expression: &str) -> Value {
    let script =
        json_agent(&format!("print(json.dumps({expression}), file=sys.stderr) or moves[0]"));
    place.write("asker.py", script);
    let line = format!("--seed 1 move --agent json:asker.py --game {game} --position '{position}'");
    let asked = place.run(&line);
    assert_eq!(asked.status, 0, "{asked:?}");
    serde_json::from_str(&asked.err).unwrap()
}

#[test]
fn an_agent_is_told_the_position_after_some_moves() {
    let place = Place::keeping_trials();
    let next = answer(&place, "nim", "5", "{'after': '1', 'view': True}");
    assert_eq!(
        next,
        json!({
            "status": "to_move", "seat": 1, "lead": 1, "result": null, "scores": null, "weights": null,
            "moves": ["1", "2", "3"], "position": "4 1", "view": { "pile": 4, "take": 3, "turn": 1 },
        })
    );
    let end = answer(&place, "nim", "5", "{'after': [2, 3]}");
    assert_eq!((&end["status"], &end["result"]), (&json!("over"), &json!(-1)));
    assert_mentions(
        &answer(&place, "nim", "5", "{'after': ['4']}").to_string(),
        &["not a legal move"],
    );
    drop_example(&place, "pig");
    let roll = answer(&place, "pig", "start", "{'after': ['roll', '5', 'roll']}");
    assert_eq!(
        (&roll["status"], &roll["lead"], items(&roll["weights"]).len()),
        (&json!("chance"), &json!(4), 6)
    );
}

#[test]
fn what_an_agent_imagines_does_not_depend_on_what_is_hidden_from_it() {
    let place = Place::keeping_trials();
    drop_example(&place, "kuhn");
    let results = "[ask({'after': ['bet', 'bet'], 'deal': deal})['result'] for deal in range(20)]";
    let showdowns = |rival| evaluated(&place, "kuhn", &format!("start moves Q {rival}"), results);
    let against_the_king = showdowns('K');
    assert_eq!(against_the_king, showdowns('J'));
    let results = items(&against_the_king);
    assert!(results.contains(&json!(1)) && results.contains(&json!(-1)), "{results:?}");
}

#[test]
fn the_work_of_the_rules_is_charged_to_the_agent_that_asks_for_it() {
    let place = Place::keeping_trials();
    place.write(
        "games/stones.py",
        format!(
            "{STONES}\n    def lead(self, seat): return sum(range(self.pile == 500 and 10**6))\n"
        ),
    );
    place.write("asker.py", json_agent("[ask({'after': it}) for it in '12' * 50] and '1'"));
    let line = "move --agent json:asker.py --game stones:pile=600 --move-time 0.3s --position";
    let path = |pile: usize| format!("'start moves {}'", "1 ".repeat(600 - pile));
    place.run(&format!("{line} {}", path(510))).ok();
    place.run(&format!("{line} {}", path(501))).fails(1, &["timeout"]);
}

#[test]
fn rules_that_fail_in_an_agents_search_cost_it_no_forfeit() {
    let place = Place::keeping_trials();
    place.write(
        "games/stones.py",
        format!(
            "{}\n    def parse(self, text): return Game(int(text))\n",
            stones_with("assert self.pile != 30")
        ),
    );
    place.write("asker.py", json_agent("ask({'after': ['1', '1']}) and '3'"));
    let line = "move --agent json:asker.py --game stones --position 31";
    place.run(line).fails(2, &["the rules failed", "AssertionError", "31 moves 1 1"]);
}

#[test]
fn the_starters_search_and_beat_greedy() {
    let place = Place::keeping_trials();
    drop_example(&place, "four");
    for language in ["python", "c", "java"] {
        place.run(&format!("new {language} --game four --lang {language}")).ok();
        let wins =
            wins(&place, &format!("{language} greedy --game four --games 4 --nodes 150 --varied"));
        assert_eq!(wins[1], 0, "{language}: {wins:?}");
    }
}
