//! The Tsuro tiles and the worked game tree.

use hotbout_rules::{games::tsuro::Tile, text::join};
use hotbout_tests::{Place, json};

use crate::reference;

#[test]
fn the_tiles_are_numbered_as_in_the_list_and_have_its_rotations() {
    let line = |tile: Tile| {
        let paths = join(tile.paths().map(|[from, to]| format!("{from}-{to}")), " ");
        format!("{paths} {}", tile.rotations().count())
    };
    let listed = std::fs::read_to_string(reference("data/tsuro-tiles.txt")).unwrap();
    assert_eq!(Vec::from_iter(Tile::all().map(line)), Vec::from_iter(listed.lines()));
}

#[test]
fn the_exercise_has_its_published_answer() {
    let place = Place::default();
    let path = reference("data/game-tree.txt");
    let answer = place.run(&format!("tree '{}' --format answer", path.display())).ok();
    assert_eq!(
        answer,
        "values: A=8, B=8, C=2, D=6\nmove: B\npruned: O, H, R, S, I, T, U, K, Y, Z\n"
    );
    let worked = place.json(&format!("tree '{}'", path.display()));
    assert_eq!(
        (&worked["value"], &worked["best"], &worked["nodes"]),
        (&json!(8), &json!(["B"]), &json!(26))
    );
}
