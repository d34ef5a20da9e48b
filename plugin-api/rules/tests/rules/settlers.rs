//! The rules of Settlers.

use hotbout_rules::{
    Game, Rng, Seat, Status,
    games::settlers::{Move, Resource, Settlers, Site},
};

use crate::{config, outcome, played, random_game};

/// The top row of fields is wood 6, stone 6 and wood 8, and all others are wood 2. Site 4 touches
/// the first two, site 0 only the first, and sites from 21 none of the three.
fn island(options: &str, villages: &[(usize, char)], stocks: &str, moves: &str) -> Settlers {
    let mut sites = ['.'; 54];
    villages.iter().for_each(|&(site, owner)| sites[site] = owner);
    let text = format!("w6,s6,w8{} {} {stocks} 1 -", ",w2".repeat(16), String::from_iter(sites));
    played(options, &text, moves)
}

#[test]
fn each_field_has_six_sites_and_each_site_one_to_three_fields() {
    let touching = |count| Site::all().filter(|site| site.fields().count() == count).count();
    assert_eq!([1, 2, 3].map(touching), [18, 12, 24]);
    assert!(
        (0..19)
            .all(|field| Site::all().filter(|site| site.fields().any(|f| f == field)).count() == 6)
    );
    assert_eq!(Vec::from_iter(Site::new(8).unwrap().fields()), [0, 1, 4]);
}

#[test]
fn free_villages_go_round_and_back_on_any_free_site() {
    let mut game = island("seats=3", &[], "0w0s/0w0s/0w0s", "");
    for (site, seat) in [(4, 0), (0, 1), (1, 2), (8, 2), (5, 1), (3, 0)] {
        assert_eq!(game.status(), Status::ToMove(Seat(seat)));
        game.play(Move::Build(Site::new(site).unwrap()));
        assert_eq!(game.owner(Site::new(site).unwrap()), Some(Seat(seat)));
    }
    assert_eq!(game.status(), Status::Chance);
}

#[test]
fn a_roll_pays_each_village_for_each_field_and_two_of_each_buy_another() {
    let game = island("", &[], "0w0s/0w0s", "4 0 53 8 d6");
    let stocks = |game: &Settlers| {
        [0, 1].map(|seat| [Resource::Wood, Resource::Stone].map(|r| game.stock(Seat(seat), r)))
    };
    assert_eq!((stocks(&game), game.status()), ([[2, 2], [1, 0]], Status::ToMove(Seat(0))));
    let game = game.after(Move::Build(Site::new(1).unwrap()));
    assert_eq!((stocks(&game), game.status()), ([[0, 0], [1, 0]], Status::Chance));
}

#[test]
fn the_seat_that_rolled_buys_first_and_the_first_to_the_goal_wins() {
    let villages = [(4, '0'), (50, '0'), (8, '1'), (53, '1')];
    let game = island("goal=3", &villages, "0w0s/0w0s", "d6 d6 20");
    assert_eq!(
        outcome(&game).map(|end| (end.ending(), end.scores().to_vec())),
        Some(("goal", vec![2, 3]))
    );
}

#[test]
fn a_game_in_which_no_seat_can_ever_buy_is_a_draw() {
    let end = outcome(&island("", &[], "0w0s/0w0s", "50 51 52 53")).unwrap();
    assert_eq!((end.ending(), end.places()), ("stalled", &[0, 0][..]));
}

#[test]
fn on_a_full_board_the_most_villages_win() {
    let last = random_game::<Settlers>("seats=3,goal=54", 1).pop().unwrap();
    let end = outcome(&last).unwrap();
    assert_eq!((end.ending(), end.scores().iter().sum()), ("board-full", 54));
}

#[test]
fn the_dice_have_the_odds_that_their_weights_say() {
    let game = Settlers::start(&config::<Settlers>(""), &mut Rng::new(1));
    let mut dice = Rng::new(2);
    let rolls: Vec<Move> = (0..36_000).map(|_| game.roll(&mut dice)).collect();
    for roll in (2..=12).map(Move::Roll) {
        let count = rolls.iter().filter(|&&rolled| rolled == roll).count() as u32;
        assert!(count.abs_diff(1000 * game.weight(roll)) < 250, "{roll}: {count}");
    }
}
