use hotbout_tests::*;

use super::{STONES, stones_with};

/// The one law that a class breaks, with its moves and its cause.
#[track_caller]
fn broken_law(source: &str) -> Value {
    let place = Place::default();
    place.write("stones.py", source);
    let checked = place.run("--json check --game ./stones.py");
    assert_eq!(checked.status, 1, "{checked:?}");
    let report = checked.json();
    let broken: Vec<&Value> =
        items(&report["laws"]).iter().filter(|law| law["held"] == false).collect();
    assert_eq!(broken.len(), 1, "{report}");
    broken[0].clone()
}

#[test]
fn a_sound_game_keeps_every_law_however_it_is_saved_and_whatever_it_prints() {
    let place = Place::default();
    let noisy = stones_with("print('{\"scores\": [1, 1]}')");
    place.write("Stones.PY", format!("\u{feff}{}", noisy.replace('\n', "\r\n")));
    let report = place.json("check --game ./Stones.PY:Pile=5");
    assert!(items(&report["laws"]).iter().all(|law| law["held"] == true), "{report}");
    assert_mentions(report["printed"].as_str().unwrap(), &["scores"]);
    assert_mentions(&place.run("check --game tictactoe").ok(), &["tictactoe keeps the laws"]);
}

#[test]
fn a_crash_is_shown_with_its_moves_and_its_own_traceback() {
    let law = broken_law(&stones_with("1 / (self.pile - 7)"));
    assert_eq!(law["name"], "the rules run");
    let cause = law["cause"].as_str().unwrap();
    assert_mentions(cause, &["File \"stones.py\", line 17, in play", "ZeroDivisionError"]);
    assert!(!cause.contains("hotbout"), "{cause}");
    let (_, before) = items(&law["moves"]).split_last().unwrap();
    assert_eq!(
        before.iter().map(|it| it.as_str().unwrap().parse::<u32>().unwrap()).sum::<u32>(),
        14
    );
}

#[test]
fn each_law_is_told_from_the_others() {
    let sample = "\n    def view(self, seat): return self.pile\n    def sample(self, view, seat, rng): return Game(view + 1)\n";
    for (source, name) in [
        (
            stones_with("import os; self.pile += os.urandom(1)[0] % 2"),
            "the same moves give the same position",
        ),
        (STONES.replace("if n <= self.pile", "if n < self.pile"), "a seat to move has a move"),
        (STONES.replace("str(n)", "n"), "a seat to move has a move"),
        (
            stones_with("self.pile, self.max_plies = 9, 0")
                .replace("seats = 2", "seats, max_plies = 2, 50"),
            "games end",
        ),
        (STONES.replace("[self.seat, 1 - self.seat]", "[self.seat]"), "scores fit the seats"),
        (
            format!("{STONES}\n    def __deepcopy__(self, memo): return self\n"),
            "a copy is independent of its original",
        ),
        (format!("{STONES}{sample}"), "a sample fits its view"),
        (STONES.replace("seats = 2", "seats = 9"), "the rules run"),
        (STONES.replace("def play", "def play("), "the rules run"),
    ] {
        assert_eq!(broken_law(&source)["name"], name, "{source}");
    }
}

#[test]
fn rules_that_hang_are_stopped() {
    let law = broken_law(&stones_with("while self.pile < 9: pass"));
    assert_mentions(law["cause"].as_str().unwrap(), &["ran out of time"]);
}

#[test]
fn the_rules_are_confined() {
    let place = Place::default();
    let secret = place.write("secret.txt", "x");
    place.write("stones.py", stones_with(&format!("open({secret:?})")));
    place.run("perft --game ./stones.py --depth 1").fails(2, &["was rejected", "PermissionError"]);
}
