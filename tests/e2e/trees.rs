//! `hotbout tree` and `hotbout rules`.

use hotbout_tests::*;

const TYPED: &str = "A(B(D=3 E=12) C(F=2 G=8))";

#[test]
fn tic_tac_toe_has_549946_nodes_and_is_a_draw() {
    let worked = Place::default().json("tree --game tictactoe");
    assert_eq!(
        (&worked["nodes"], &worked["value"], &worked["visited"]),
        (&json!(549_946), &json!(0), &json!(18_297))
    );
    assert_eq!((items(&worked["best"]).len(), items(&worked["line"]).len()), (9, 9));
    assert_eq!(items(&worked["pruned"]).len(), 549_946 - 18_297);
}

#[test]
fn nim_is_lost_exactly_at_multiples_of_four_however_large() {
    let place = Place::default();
    for pile in (1..=12).chain([1000, 999_999]) {
        let worked = place.json(&format!("tree --game nim:pile={pile}"));
        let (value, best) = match pile % 4 {
            0 => (-1, json!(["1", "2", "3"])),
            rest => (1, json!([rest.to_string()])),
        };
        assert_eq!((&worked["value"], &worked["best"]), (&json!(value), &best), "{pile}");
    }
}

#[test]
fn values_are_for_the_first_player_whoever_moves() {
    let worked = Place::default().json("tree --game tictactoe --position XX_OO_X__");
    assert_eq!((&worked["value"], &worked["best"]), (&json!(-1), &json!(["5"])));
}

#[test]
fn every_format_marks_the_pruned_branch() {
    let place = Place::default();
    place.write("tree.txt", TYPED);
    for (format, mark) in [
        ("text", "└× G = 8"),
        ("answer", "pruned: G"),
        ("json", r#""pruned":["G"]"#),
        (
            "dot",
            "n4 -> n6 [color=\"#8a8a8a\", fontcolor=\"#8a8a8a\", style=dashed, label=\"pruned\"]",
        ),
        ("svg", "<g class=\"pruned\""),
    ] {
        assert_eq!(
            place.run(&format!("tree tree.txt --format {format}")).ok().matches(mark).count(),
            1,
            "{format}"
        );
    }
}

#[test]
fn a_typed_tree_can_be_turned_cut_and_reordered() {
    let place = Place::default();
    place.write("tree.txt", TYPED);
    assert_eq!(place.json("tree tree.txt --min")["best"], json!(["C"]));
    assert_eq!(place.json("tree tree.txt --depth 1")["tree"][2]["value"], 2);
    place.write("worst.txt", "A(C(G=8 F=2) B(E=12 D=3))");
    assert_eq!(place.json("tree worst.txt")["pruned"], json!([]));
    assert_eq!(place.json("tree worst.txt --reorder")["pruned"], json!(["G"]));
}

#[test]
fn a_tree_too_large_to_draw_is_refused_with_a_depth_that_fits() {
    let place = Place::default();
    place.run("tree --game nim:pile=14").fails(2, &["too many to draw", "--depth 6"]);
    assert_mentions(&place.run("tree --game nim:pile=14 --depth 6").ok(), &["best:   2"]);
    place.run("tree --game ataxx --format svg").fails(2, &["too large", "--depth 2"]);
    assert_eq!(place.json("tree --game ataxx --depth 1")["value"], 0.001);
}

#[test]
fn rules_explains_each_game_with_a_start_that_can_be_played() {
    let place = Place::default();
    let listed = place.json("rules");
    assert_eq!(items(&listed["games"]).len(), 12);
    for game in items(&listed["games"]) {
        let [name, start] = ["game", "start"].map(|key| game[key].as_str().unwrap());
        assert_mentions(&place.run(&format!("rules {name}")).ok(), &[start, "zero sum", "Move:"]);
        place.run(&format!("move --agent random --game {name} --position '{start}'")).ok();
    }
    let properties = &place.json("rules tsuro:seats=3")["properties"];
    assert_eq!(
        (&properties["two_players_alternating"], &properties["guaranteed_end"]),
        (&json!(false), &json!(true))
    );
    place.run("rules suro").fails(2, &["did you mean `tsuro`?"]);
}
