use hotbout_tests::*;

const TRICKY: &str = include_str!("tricky.pl");

/// All that `main` prints, with any complaint of the loader.
fn behaviour(place: &Place, file: &str) -> (String, String) {
    let mut swipl = place.program("swipl");
    let ran =
        Ran::of(swipl.args(["-q", "-g", "main", "-t", "halt", file]).env("LANG", "C.UTF-8"), b"");
    (ran.err.clone(), ran.ok())
}

/// Obfuscates a program, and checks that it behaves as before.
fn obfuscated(source: &str, seed: u64) -> Ran {
    let place = Place::default();
    place.write("before.pl", source);
    let ran = place.run(&format!("obfuscate before.pl --seed {seed}")).fails(0, &[]);
    place.write("after.pl", &ran.out);
    assert_eq!(behaviour(&place, "after.pl"), behaviour(&place, "before.pl"), "{}", ran.out);
    ran
}

#[test]
fn every_name_goes_but_main_and_data_and_the_behaviour_stays() {
    let [one, other] = [1, 2].map(|seed| obfuscated(TRICKY, seed));
    let names = "secret Winner report beats counter seen scale twice bump learnt greeting words \
                 ending fibonacci risky last( sign_of by_length dull colour(red";
    for name in names.split(' ') {
        assert!(!one.out.contains(name), "{name} is in:\n{}", one.out);
    }
    assert_mentions(&one.out, &["main", "colour(thrown)"]);
    assert_eq!(one.err, "");
    let order = |ran: &Ran| ["rock,", "(red)", "main", "stop|"].map(|part| ran.out.find(part));
    assert_ne!(order(&one), order(&other));
}

#[test]
fn a_goal_that_is_built_at_run_time_keeps_its_name_with_a_warning() {
    let source = "hidden(fast).\nrate_fast(1).\ndouble(X, Y) :- Y is 2 * X.\n\
                  twice(Goal, A, C) :- call(Goal, A, B), call(Goal, B, C).\n\
                  main :- hidden(K), atom_concat(rate_, K, N), G =.. [N, V], G, twice(double, V, W), print(W).";
    let ran =
        obfuscated(source, 1).fails(0, &["before.pl:4", "rate_fast/1 keeps", "double/2 keeps"]);
    assert!(!ran.out.contains("hidden") && !ran.out.contains("twice"), "{}", ran.out);
}

#[test]
fn directives_and_flags_keep_their_place() {
    let source = "word(\"ab\").\n:- word(W), print(W).\n:- set_prolog_flag(double_quotes, codes).\n\
                  codes(\"ab\").\nmain :- word(W), codes(C), print(W-C).";
    assert!(!obfuscated(source, 1).out.contains("word"));
    let rewriting = "term_expansion(make, made(1)).\nmake.\nmain :- made(X), print(X).";
    obfuscated(rewriting, 1).fails(0, &["every predicate keeps its name"]);
}

#[test]
fn a_program_is_never_run_and_a_syntax_error_has_its_line() {
    let place = Place::default();
    place.write("halts.pl", "\u{feff}:- halt(7).\r\nmain.\r\n");
    assert_eq!(place.run("obfuscate halts.pl").ok(), ":-halt(7).\nmain.\n");
    place.write("bad.pl", "main.\n\nmain :- (a.\n");
    assert_eq!(place.run("obfuscate bad.pl").fails(2, &["bad.pl:3: syntax error"]).out, "");
}

#[test]
fn an_obfuscated_agent_chooses_the_same_moves() {
    let place = Place::default();
    place.run("new ana --lang prolog").ok();
    place.write("hidden.pl", place.run("obfuscate ana/agent.pl").ok());
    let [plain, hidden] = ["ana/agent.pl", "hidden.pl"].map(|agent| {
        place
            .run(&format!("match {agent} greedy --games 1 --seed 3 --nodes 9 --log game.log"))
            .ok();
        place.read("game.log").split_once("moves:").unwrap().1.to_owned()
    });
    assert!(plain.split(' ').count() > 10 && !plain.contains("forfeit"), "{plain}");
    assert_eq!(hidden, plain);
}

#[test]
fn a_goal_under_a_time_limit_is_renamed_like_any_other() {
    let place = Place::default();
    let source = ":- use_module(library(timeout)).\nsecret(1).\nmain :- time_out(secret(_), 9, _).";
    place.write("agent.pl", source);
    let ran = place.run("obfuscate agent.pl").fails(0, &[]);
    assert!(!ran.out.contains("secret") && ran.err.is_empty(), "{ran:?}");
}
