use std::collections::HashSet;

use hotbout_rules::Seat;

use super::*;

#[test]
fn a_shuffled_book_gives_each_line_once_in_a_lap() {
    let positions: Vec<String> = (0..30).map(|line| line.to_string()).collect();
    let openings = Openings::from_book(positions).shuffled();
    let lap: HashSet<_> = (0..30).map(|number| openings.get(u64::MAX, number)).collect();
    assert_eq!(lap.len(), 30);
}

#[test]
fn every_game_gets_openings_that_can_be_played_on() {
    for game in GameSpec::names().into_iter().map(|name| name.parse::<GameSpec>().unwrap()) {
        let openings = Openings::generated(&game);
        for text in (0..20).filter_map(|number| openings.get(3, number)) {
            assert!(matches!(game.position(&text).unwrap().status(), Status::ToMove(_)), "{text}");
        }
    }
}

#[test]
fn ataxx_openings_are_varied_and_follow_from_the_seed() {
    let openings = Openings::generated(&"ataxx".parse().unwrap());
    let distinct: HashSet<_> = (0..200).map(|number| openings.get(1, number).unwrap()).collect();
    assert!(distinct.len() > 190, "{}", distinct.len());
    assert!(openings.get(1, 7) == openings.get(1, 7) && openings.get(1, 7) != openings.get(2, 7));
}

/// The first hundred openings of a game.
fn hundred_openings(game: &str) -> Vec<Box<dyn Position>> {
    let game: GameSpec = game.parse().unwrap();
    let openings = Openings::generated(&game);
    (0..100).map(|number| game.position(&openings.get(1, number).unwrap()).unwrap()).collect()
}

#[test]
fn tic_tac_toe_openings_are_drawn_under_perfect_play() {
    for position in hundred_openings("tictactoe") {
        assert!(!balance::is_decided(&*position, Seat(0), u32::MAX), "{position}");
    }
}

#[test]
fn ataxx_openings_are_level_in_pieces_and_have_no_quick_win() {
    let openings = hundred_openings("ataxx");
    let uneven = openings.iter().filter(|position| position.lead(Seat(0)).abs() > 1).count();
    assert!(uneven <= 10, "{uneven} openings have a lead of two pieces or more");
    for position in openings {
        assert!(!balance::is_decided(&*position, Seat(0), 20_000), "{position}");
    }
}
