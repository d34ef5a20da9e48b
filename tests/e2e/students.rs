use hotbout_tests::*;

/// Makes a project, runs its test, and drops it, all by the commands that `new` prints.
pub fn start_and_drop(place: &Place, name: &str, game: &str, language: &str) {
    let project = place.json(&format!("new {name} --game {game} --lang {language}"));
    let [test, drop] = ["test", "drop"].map(|key| project[key].as_str().unwrap());
    // One folder of unoptimised builds serves every Rust project, from cargo's own cache.
    let target = built("new-projects");
    let drop =
        drop.replace(" --release", "").replace("target/release", "\"$CARGO_TARGET_DIR\"/debug");
    let cargo = "CARGO_NET_OFFLINE=true CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0";
    let script = format!("export {cargo} CARGO_TARGET_DIR='{}'; cd {name}", target.display());
    place.shell(&format!("{script}; {test} || exit; {drop}"));
}

pub fn assert_plays(place: &Place, name: &str) {
    assert_eq!(place.agent(name)["rejected"], Value::Null);
    assert!(!place.json_lines(&format!("games --agent {name}")).is_empty(), "{name}");
    assert_eq!(place.json_lines(&format!("games --agent {name} --forfeits")), [] as [Value; 0]);
}

pub fn arena(games: &str) -> Place {
    Place::arena(&format!(
        "games = {games}\nhouse = ['random']\ngames_per_pair = 1\ntest.enabled = false"
    ))
}

#[test]
fn rust_projects_build_from_the_binary_alone() {
    let place = arena("['tsuro:size=4']");
    start_and_drop(&place, "Ana-1", "tsuro:size=4", "rust");
    start_and_drop(&place, "guess", "rush-hour", "rust");
    place.run("serve --until-idle").ok();
    assert_plays(&place, "Ana-1");
    assert_mentions(&place.read("watch/guess.report.txt"), &["admissible"]);
}

#[test]
fn projects_in_the_other_languages_pass_their_tests_and_play() {
    for (game, languages) in [("settlers", &["python", "c", "java"][..]), ("ataxx", &["prolog"])] {
        let place = arena(&format!("['{game}']"));
        languages.iter().for_each(|language| start_and_drop(&place, language, game, language));
        place.run("serve --until-idle").ok();
        languages.iter().for_each(|language| assert_plays(&place, language));
    }
    let place = Place::default();
    start_and_drop(&place, "guess", "rush-hour", "python");
    place.run("solve judge watch/guess").ok();
}

#[test]
fn new_offers_only_what_fits_and_overwrites_nothing() {
    let place = Place::default();
    place.run("new ana --game nim --lang prolog").fails(2, &["choose from rust, python, c, java"]);
    place.run("new a;b").fails(2, &["cannot name a project"]);
    place.write("ana/agent.py", "mine");
    place.run("new ana --lang python").fails(2, &["it exists"]);
    assert_eq!(place.read("ana/agent.py"), "mine");
}

#[test]
fn check_names_the_league_and_what_to_mend() {
    let place = Place::default();
    assert_eq!(place.json("check alphabeta --game nim:pile=9 --nodes 5000")["league"], "premier");
    let text = place.run("check random --game tictactoe --seed 1").ok();
    assert_mentions(&text, &["openings", "endgames", "earn: Unqualified", "loses its series"]);
}

#[test]
fn check_finds_an_agent_that_cannot_pass_or_ignores_its_clock() {
    let place = Place::default();
    let endgame = "start = 'x1--o2/-------/-------/-------/-------/-------/------- x 0 1'";
    place.write(
        "course.toml",
        format!("{endgame}\nopponents = ['random']\nqualification_games = 2"),
    );
    let agent = "import json, sys\nfor line in sys.stdin:\n    turn = json.loads(line)\n    \
                 while 5 < turn['time_ms'] < 300: pass\n    \
                 print(json.dumps({'move': [it for it in turn['moves'] if it != '0000'][0]}))";
    place.write("ana.py", agent);
    let text = place.run("check ana.py --seed 1").fails(1, &[]).out;
    assert_mentions(
        &text,
        &["IndexError", "only move is to pass", "play at once", "retry: hotbout move"],
    );
    place.write("bad.c", "int main( {");
    assert_mentions(&place.run("check bad.c").fails(1, &[]).out, &["does not compile"]);
    place.run("check missing.py").fails(2, &["there is no file"]);
}

const VALUE: &str = "value(state(0, max), -1) :- !.
value(state(0, min), 1) :- !.
value(state(N, P), V) :-
    ( P = max -> Q = min ; Q = max ), write(thinking),
    findall(W, ( between(1, 3, T), M is N - T, M >= 0, value(state(M, Q), W) ), Ws),
    ( P = max -> max_list(Ws, V) ; min_list(Ws, V) ).
";

const MOVES: &str = "cell(B, R, C, X) :- nth1(R, B, Row), nth1(C, Row, X).
legal_moves(B, Ms) :- findall(M, ( cell(B, T, U, -), cell(B, R, C, x),
    max(abs(R - T), abs(C - U)) =< 2, atomic_list_concat([R, C, T, U], M) ), Ms).
apply_move(B, M, Next) :- atom_chars(M, Digits), maplist(atom_number, Digits, Step),
    findall(Row, ( between(1, 7, R), findall(Y, ( cell(B, R, C, X), mark(Step, R, C, X, Y) ), Row) ), Next).
mark([_, _, R, C], R, C, _, x) :- !.
mark([_, _, T, U], R, C, o, x) :- max(abs(R - T), abs(C - U)) =:= 1, !.
mark([R, C, T, U], R, C, _, -) :- max(abs(R - T), abs(C - U)) =:= 2, !.
mark(_, _, _, X, X).
";

#[test]
fn the_bundled_exercises_accept_right_answers_and_show_the_first_wrong_one() {
    let place = Place::default();
    place.write("all.pl", format!("{VALUE}{MOVES}"));
    for exercise in ["match-value", "ataxx-moves", "ataxx-apply"] {
        assert_mentions(
            &place.run(&format!("check all.pl --exercise {exercise}")).ok(),
            &["are right"],
        );
    }
    place.write("wrong.pl", VALUE.replace("1, 3", "1, 2"));
    let text = place.run("check wrong.pl --exercise match-value").fails(1, &[]).out;
    assert_mentions(&text, &["case 7 of 18", "state(3,max)", "right: V = 1\n   yours: V = -1"]);
    let text = place.run("check wrong.pl --exercise ataxx-moves").fails(1, &[]).out;
    assert_mentions(&text, &["legal_moves/2 is not defined"]);
    assert_mentions(
        &place.run("check --exercise ataxx-apply").ok(),
        &["apply_move(+Board", "input: x5o"],
    );
    place.run("check all.pl --exercise ataxx-move").fails(2, &["did you mean `ataxx-moves`?"]);
}

#[test]
fn a_teachers_exercise_judges_any_program_confined() {
    let place = Place::default();
    let exercise =
        place.write("sum.txt", "Sums\r\ntime: 1s\r\n\r\nInput: 1\r\n  2\r\nOutput: 3\r\n");
    let verdict = |source: &str, status| {
        place.write("sum.py", source);
        place.run("check sum.py --exercise sum.txt").fails(status, &[]).out
    };
    assert_mentions(&verdict("print(' ', int(input()) + int(input()))", 0), &["Sums: all 1"]);
    assert_mentions(&verdict("print('\\x1b[2J')", 1), &["right: 3", "yours: \\u{1b}[2J"]);
    assert_mentions(&verdict("while True: pass", 1), &["ran out of time"]);
    assert_mentions(&verdict(&format!("open({exercise:?})"), 1), &["PermissionError"]);

    place.write(
        "all.txt",
        "solutions: all\ngoal: p(X).\nanswer: X = a ; X = 'B'\ngoal: p(c)\nanswer: false",
    );
    place.write("p.pl", "p('B').\np(a).");
    place.run("check p.pl --exercise all.txt").ok();
    place.run("check sum.py --exercise all.txt").fails(2, &["for Prolog alone"]);
}

#[test]
fn an_exercise_takes_sicstus_prolog_but_lends_no_answer() {
    let place = Place::default();
    place.write("rev.txt", "title: Reverse\ngoal: rev([a, b], R)\nanswer: R = [b, a]");
    let header = ":- use_module(library(timeout)).\n";
    place.write("own.pl", format!("{header}rev(L, R) :- time_out(reverse(L, R), 999, success)."));
    place.write("lazy.pl", format!("{header}other(_)."));
    place.run("check own.pl --exercise rev.txt").ok();
    assert_mentions(&place.run("check lazy.pl --exercise rev.txt").fails(1, &[]).out, &["rev/2"]);
}
