//! `hotbout play`, typed at.

use hotbout_tests::*;

fn play(place: &Place, line: &str, typed: &str) -> Ran {
    Ran::of(&mut place.command(&format!("play {line}")), typed.as_bytes())
}

#[test]
fn two_people_undo_redo_save_and_go_on_from_the_log() {
    let place = Place::default();
    let typed = "0\r\n3\n3\n8\nUNDO\nundo\nredo\n1\nsave my game.txt\nload gone.txt\nquit\n";
    let ran = play(&place, "me me --game tictactoe", typed);
    assert_mentions(&ran.err, &["not a legal move", "gone.txt: cannot be read"]);
    assert_mentions(&place.read("my game.txt"), &["player: person", "\n  0 3 1\n"]);
    let ran = play(&place, "person person --from 'my game.txt' --log end.txt", "4\n2\n");
    assert_mentions(&ran.ok(), &["The game is over", "person (seat 0) 1, person (seat 1) 0"]);
    assert_eq!(place.json("replay end.txt")["moves"], json!(["0", "3", "1", "4", "2"]));
    let early = play(&place, "me me --from end.txt --ply 1 --json", "8\n").json();
    assert_eq!(early["moves"], json!(["0", "8"]));
}

#[test]
fn an_agent_answers_and_an_undo_takes_back_its_move_too() {
    let place = Place::default();
    let line = "me level1 --game tictactoe --position XX__O_O__ --nodes 1000 --json";
    assert_eq!(play(&place, line, "8\n").json()["moves"], json!(["8", "2"]));
    assert_eq!(play(&place, line, "8\nundo\n2\n").json()["moves"], json!(["2"]));
    play(&place, "me me me", "").fails(2, &["ataxx has 2 seats, not 3"]);
}

#[test]
fn agents_play_every_game_out_and_a_crash_is_a_forfeit() {
    let place = Place::default();
    for game in hotbout_rules::GameSpec::names().into_iter().filter(|&game| game != "ataxx") {
        let game = if game == "settlers" { "settlers:goal=4" } else { game };
        let ended = place.json(&format!("play random random --game {game} --seed 1"));
        assert_eq!(items(&ended["scores"]).len(), 2, "{game}");
    }
    place.write("bad.so", quirky("panic"));
    assert_mentions(&play(&place, "bad.so", "g2\n").ok(), &["bad (seat 1) forfeits", "is over"]);
}

#[test]
fn moves_are_told_in_words_and_only_a_replay_tells_another_seats_tiles() {
    let place = Place::default();
    let told = play(&place, "me random --game tsuro --seed 1 --log t.txt", "moves\nm4\n").ok();
    assert_mentions(&told, &["m47    starts at mark 47 on the left edge"]);
    let draws = ["person (seat 0) draws tile ", "random (seat 1) draws a tile", "1) draws tile"];
    assert_eq!(draws.map(|words| told.matches(words).count()), [3, 3, 0]);
    let shared = play(&place, "me me --game tsuro", "m4\nm20\n").ok();
    assert_eq!(shared.matches("draws a tile").count(), 6);
    let replayed = place.run("replay t.txt").ok();
    assert_mentions(&replayed, &["1. person starts at mark 4 on the top", "4. random draws tile "]);
    assert_mentions(&place.read("t.txt"), &["m4 m"]);
}
