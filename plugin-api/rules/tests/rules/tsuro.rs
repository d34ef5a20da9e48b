//! The rules of Tsuro. Tile 33 is four straight paths, and tile 0 is four U-turns.

use std::collections::BTreeSet;

use hotbout_rules::{
    Game, GameSpec, Rng, Seat, Status,
    games::tsuro::{Fate, Move, Tile, Tsuro},
};

use crate::{config, outcome, played, random_game};

const EMPTY: &str = ".,.,./.,.,./.,.,.";

#[test]
fn the_rotations_of_the_35_tiles_are_the_105_ways_to_pair_eight_ports() {
    let turned = Tile::all().flat_map(Tile::rotations);
    let pairings: BTreeSet<Vec<_>> = turned.clone().map(|tile| tile.paths().collect()).collect();
    assert_eq!((Tile::all().count(), turned.clone().count(), pairings.len()), (35, 105, 105));
    for (tile, port) in turned.flat_map(|tile| (0..8).map(move |port| (tile, port))) {
        assert_eq!(tile.turned(1).exit((port + 2) % 8), (tile.exit(port) + 2) % 8);
    }
}

#[test]
fn a_larger_board_has_as_many_sets_as_could_cover_it() {
    let sets = (3..=12).map(|size| {
        Tsuro::start(&config::<Tsuro>(&format!("size={size}")), &mut Rng::new(0)).pile().len() / 35
    });
    assert_eq!(Vec::from_iter(sets), [1, 1, 1, 1, 2, 2, 3, 3, 4, 5]);
}

#[test]
fn a_tile_moves_every_stone_that_it_touches_to_the_end_of_its_path() {
    let game: Tsuro = played("size=3", &format!("{EMPTY} m0:1,2,33/m23:3,4,5 0 -"), "t33");
    let places = game.table().stones.iter().map(|stone| stone.place.unwrap());
    assert_eq!(
        Vec::from_iter(places.map(|at| (at.row, at.column, at.port))),
        [(1, 0, 0), (0, 1, 7)]
    );
}

#[test]
fn stones_that_one_tile_puts_out_together_tie() {
    let game: Tsuro = played("size=3", &format!("{EMPTY} m0:0,1,2/m1:3,4,5 0 -"), "t0");
    let end = outcome(&game).unwrap();
    assert_eq!((end.ending(), end.places()), ("all-out", &[0, 0][..]));
}

#[test]
fn published_rules_forbid_a_losing_tile_only_while_a_safe_one_exists() {
    let start = format!("{EMPTY} m2:0,33/m9:3,4,5 0 0");
    let legal = |options, start: &str, draw| {
        played::<Tsuro>(options, start, draw).is_legal(Move::Lay(Tile::new(0).unwrap()))
    };
    assert!(legal("size=3", &start, "d1") && !legal("size=3,rules=published", &start, "d1"));
    let doomed = (0..200).flat_map(|seed| random_game::<Tsuro>("size=3,rules=published", seed));
    let mut forced = 0;
    for game in doomed.filter(|game| game.table().board.laid() > 0) {
        let Status::ToMove(seat) = game.status() else { continue };
        let survives =
            |tile| game.after(Move::Lay(tile)).table().stones[seat.index()].fate == Fate::Playing;
        let tiles: Vec<Tile> = game.hand(seat).flat_map(Tile::rotations).collect();
        let any_safe = tiles.iter().any(|&tile| survives(tile));
        forced += usize::from(!any_safe);
        assert!(
            tiles
                .iter()
                .all(|&tile| game.is_legal(Move::Lay(tile)) == (survives(tile) || !any_safe))
        );
    }
    assert!(forced > 0);
}

#[test]
fn returned_tiles_go_to_waiting_seats_in_the_order_that_they_waited() {
    let mut games = (0..200).flat_map(|seed| random_game::<Tsuro>("seats=8,rules=published", seed));
    let mut game = games
        .find(|game| {
            game.table().waiting.len() >= 3 && game.pile().is_empty() && outcome(game).is_none()
        })
        .unwrap();
    let waiting = game.table().waiting.clone();
    let leaver = game.table().survivors().find(|seat| !waiting.contains(seat)).unwrap();
    let returned: Vec<Tile> = game.hand(leaver).collect();
    game.forfeit(leaver);
    assert_eq!(game.pile(), returned);
    for (seat, tile) in waiting.into_iter().zip(returned) {
        assert_eq!(game.status(), Status::Chance);
        assert!(
            Seat::all(8).all(|viewer| game.reveals(Move::Draw(tile), viewer) == (viewer == seat))
        );
        game.play(Move::Draw(tile));
        assert!(game.hand(seat).any(|held| held == tile));
    }
}

#[test]
fn no_tile_is_lost_and_seats_rank_by_how_long_they_lasted() {
    for seed in 0..50 {
        let states = random_game::<Tsuro>("seats=5,rules=published", seed);
        for game in &states {
            let held: usize = Seat::all(5).map(|seat| game.hand(seat).count()).sum();
            assert_eq!(held + game.pile().len() + game.table().board.laid(), 35);
        }
        let lasted =
            |seat| states.iter().filter(|game| game.table().survivors().any(|s| s == seat)).count();
        let ahead = Seat::all(5)
            .map(|seat| Seat::all(5).filter(|&other| lasted(other) > lasted(seat)).count() as u8);
        assert_eq!(outcome(states.last().unwrap()).unwrap().places(), Vec::from_iter(ahead));
    }
}

#[test]
fn survivors_tie_when_the_tiles_run_out() {
    let ends = (0..3000).map(|seed| random_game::<Tsuro>("rules=published", seed).pop().unwrap());
    let last = ends.into_iter().find(|game| game.table().survivors().count() == 2).unwrap();
    let end = outcome(&last).unwrap();
    assert_eq!(
        (last.table().board.laid(), end.ending(), end.places()),
        (35, "no-tiles", &[0, 0][..])
    );
}

#[test]
fn a_seat_that_forfeits_ranks_below_one_that_was_already_out() {
    let mut game: Tsuro =
        played("seats=3,size=3", &format!("{EMPTY} m0:0,1,2/m9:3,4,5/m15:6,7,8 0 -"), "t0");
    game.forfeit(Seat(1));
    assert_eq!(outcome(&game).unwrap().places(), [1, 2, 0]);
}

#[test]
fn the_bytes_sent_to_a_seat_are_the_same_wherever_the_unseen_tiles_are() {
    let spec: GameSpec = "tsuro:seats=4".parse().unwrap();
    let sent = |game: &Tsuro, seat| {
        let position = spec.position(&game.to_string()).unwrap();
        let mut bytes = Vec::new();
        position.encode_view(seat, &mut bytes);
        (bytes, position.encode_details(seat), position.view_text(seat))
    };
    let mut rng = Rng::new(1);
    let mut redealt = 0;
    for game in (0..10).flat_map(|seed| random_game::<Tsuro>("seats=4", seed)) {
        for seat in Seat::all(4) {
            let other = Tsuro::sample(&game.view(seat), &mut rng);
            redealt += usize::from(other != game);
            assert_eq!(sent(&other, seat), sent(&game, seat));
        }
    }
    assert!(redealt > 500);
}

#[test]
fn a_position_that_cannot_arise_is_refused_with_its_cause() {
    for (seats, cause) in [
        ("m0:1,2,3/m0:4,5,6 0 -", "seat 1 has the mark of another seat"),
        ("m0:1,2,3/m1:3,5,6 0 -", "tile 3 is used more often"),
        ("m0:1,2/m1:4,5,6 0 -", "seat 0 holds 2 tiles and waits for 0"),
        ("m0:1,2,3/m24:4,5,6 0 -", "no mark 24"),
        ("m0:1,2,3 0 -", "it has 1 seats"),
        ("m0:1,2,3/m1:4,5,6 2 -", "\"2\" is no seat"),
    ] {
        let error =
            Tsuro::parse(&config::<Tsuro>("size=3"), &format!("{EMPTY} {seats}")).unwrap_err();
        assert!(error.0.contains(cause), "{error}");
    }
}
