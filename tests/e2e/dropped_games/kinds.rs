use hotbout_tests::*;

use super::{drop_example, json_agent, wins};

/// Each seat names a digit, all at once, and scores what it named.
const DIGITS: &str = "
class Game:
    def __init__(self, seats=1): self.seats, self.named = seats, None
    def to_move(self): return list(range(self.seats))
    def moves(self, seat): return ['take 1', 'take 2', '#3', 'result: 4']
    def play(self, move): self.named = [int(it[-1]) for it in move]
    def scores(self): return self.named
";

#[test]
fn the_house_agents_play_a_grid_dice_and_cards_better_than_random() {
    let place = Place::keeping_trials();
    for name in ["four", "pig", "kuhn"] {
        drop_example(&place, name);
    }
    for agent in ["level1", "alphabeta", "mcts"] {
        let wins = wins(&place, &format!("{agent} random --game four --games 6 --nodes 500"));
        assert!(wins[0] >= 5, "{agent}: {wins:?}");
    }
    assert!(wins(&place, "alphabeta random --game pig:goal=30 --games 30 --nodes 60")[0] > 15);
    let poker = place.json("--seed 1 match mcts random --game kuhn --games 100 --nodes 400");
    assert!(poker["agents"][0]["goal_average"].as_i64() > Some(0), "{poker}");
}

#[test]
fn an_agent_is_told_its_own_view_and_nothing_else() {
    let place = Place::keeping_trials();
    drop_example(&place, "kuhn");
    place.write("spy.py", json_agent("print(line, file=sys.stderr) or 'pass'"));
    let told = place.run("move --agent spy.py --game kuhn --position 'start moves K J'").err;
    assert_mentions(&told, &[r#""view":{"bets":[],"card":"K"}"#]);
    assert!(!told.contains('J'), "{told}");
}

#[test]
fn a_move_that_is_made_at_once_with_another_is_never_learnt_before_it() {
    let place = Place::keeping_trials();
    drop_example(&place, "rps");
    place.write(
        "spy.py",
        json_agent("print(line, ask({'after': 'rock'}), file=sys.stderr) or 'rock'"),
    );
    let told = |first| {
        place
            .run(&format!(
                "--seed 1 move --agent spy.py --game rps --position 'start moves {first}'"
            ))
            .err
    };
    assert_mentions(&told("paper"), &["seat 0: 0 won"]);
    assert_eq!(told("paper"), told("scissors"));
}

#[test]
fn agents_that_search_say_why_they_cannot_play_a_game_with_no_sample() {
    let place = Place::keeping_trials();
    drop_example(&place, "kuhn");
    place.write("games/kuhn.py", place.read("games/kuhn.py").replace("def sample", "def unused"));
    place.run("match mcts random --game kuhn").fails(2, &["mcts cannot play", "no `sample`"]);
    place.run("match champion random --game kuhn").fails(2, &["only built-in games"]);
    assert_eq!(wins(&place, "random random --game kuhn --games 4").iter().sum::<u64>(), 4);
}

#[test]
fn eight_seats_play_on_after_a_forfeit_and_the_log_reads_back() {
    let place = Place::keeping_trials();
    place.write("digits.py", DIGITS);
    place.write("cheat.py", json_agent("'take 9'"));
    let agents = format!("cheat.py {}", "random ".repeat(7));
    let result =
        place.json(&format!("match {agents} --game ./digits.py:seats=8 --games 8 --log all.log"));
    assert_eq!(result["agents"][0]["forfeits"]["illegal"], 8);
    let games = place.json_lines("replay all.log");
    assert_eq!(games.len(), 8);
    for game in games {
        let seat = game["forfeits"][0]["seat"].as_u64().unwrap() as usize;
        assert_eq!((&game["places"][seat], items(&game["moves"]).len()), (&json!(7), 7), "{game}");
    }
}

#[test]
fn one_seat_is_ranked_and_tested_by_its_score() {
    let place =
        Place::arena("games = ['digits']\ngames_per_pair = 20\nhouse = ['random', 'greedy']");
    place.write("games/digits.py", DIGITS);
    place.run("serve --until-idle").ok();
    let rows = &place.json("standings")["tables"][0]["rows"];
    assert_eq!((&rows[0]["agent"], &rows[0]["mean_score"]), (&json!("greedy"), &json!(4.0)));
    assert_eq!(rows[1]["games"], 20);
    drop_example(&place, "pig");
    let tested = place.run("--json --seed 1 test random greedy --game digits").json();
    assert_eq!(tested["wins"], 0, "{tested}");
    assert!(tested["losses"].as_u64() > Some(0), "{tested}");
    assert_eq!(place.json("match greedy --game pig:seats=1 --games 3")["games"], 3);
}

#[test]
fn a_game_in_rust_carries_the_house_agents_and_takes_json_ones() {
    let place = Place::keeping_trials();
    place.write("games/libbreakthrough.so", std::fs::read(built("libbreakthrough.so")).unwrap());
    place.write("first.py", json_agent("ask({'after': moves[0]}) and moves[0]"));
    assert_eq!(place.json("perft --game breakthrough --depth 3"), 11_132);
    assert_eq!(
        wins(&place, "mcts first.py --game breakthrough --games 2 --nodes 10000 --log a.log"),
        [2, 0]
    );
    assert_eq!(place.json("replay a.log --number 1")["ending"], "through");
    place.run("rules breakthrough:size=3").fails(2, &["has no option \"size\""]);
    place.write("games/other.so", std::fs::read(built("libbreakthrough.so")).unwrap());
    place.run("rules other").fails(2, &["call the file breakthrough.so"]);
    place.write("games/other.so", quirky(""));
    place.run("rules other").fails(2, &["it exports no game"]);
}
