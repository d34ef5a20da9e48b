//! Boards as people write them.

use hotbout_files::{TextFile, board};
use hotbout_rules::Rng;
use proptest::{prelude::*, test_runner::RngSeed};

fn file(text: &str) -> TextFile {
    TextFile { name: "board.txt".into(), text: text.into() }
}

fn read(text: &str, size: Option<usize>) -> String {
    board::tictactoe(&file(text), size)
        .map_or_else(|error| error.to_string(), |marks| marks.position())
}

#[test]
fn many_layouts_give_one_position() {
    for text in [
        "x_o/_x_/o__",
        "X_O _X_ O__",
        "Board: X_O_X_O__",
        "X O X O  ",
        "X O\n X \nO  \n",
        "k = 3\n# saved on Monday\nX . O\n\n. X .\n\nO . .\nTurn: X",
        "3x3\nX\nX*O\n*X*\nO**",
        "3\nX\n_\nO\n_\nX\n_\nO\n_\n_\n",
        "+---+---+---+\n| X |   | O |\n+---+---+---+\n|   | X |   |\n+---+---+---+\n| O |   |   |\n+---+---+---+",
        "┌─┬─┬─┐\n│X│ │O│\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│O│ │ │\n└─┴─┴─┘",
        "X|-|O\n-----\n-|X|-\n-----\nO|-|-",
        "  a b c\n3 X . O\n2 . X .\n1 O . .",
        "X\t\tO\n\tX\t\nO\t\t",
        "X,_,O,\n_,X,_,\nO,_,_,\n,,,",
        "\"X\",\"\",\"O\",\"\",\"X\",\"\",\"O\",\"\",\"\"",
        "X1O3X5O78",
        "1 0 -1\n0 1 0\n-1 0 0",
        "102010200",
        "X0O0X0O00",
        "[X, _, O]\n[_, X, _]\n[O, _, _]",
        "[['X', None, 'O'], [' ', 'X', ' '], ['O', ' ', ' ']]",
        "{\"k\": 3, \"Board\": [\"X_O\", \"_X_\", \"O__\"], \"turn\": \"x\"}",
        "```json\n// mine\n{\"board\": \"X_O_X_O__\"}\n```",
        "O_X_O_X__\nO to move",
    ] {
        assert_eq!(read(text, None), "X_O_X_O__", "{text}");
    }
    assert_eq!(read("X O\n X\nO\n", Some(3)), "X_O_X_O__");
    assert_eq!(read("---\n---\n---", None), "_________");
}

#[test]
fn each_refusal_names_its_cause() {
    for (text, size, cause) in [
        ("X_O\n_X\nO__", None, ":2: this row has 2 cells, and the first has 3"),
        ("X_O\n_X_", None, ": 2 rows of 3 cells do not make a square board"),
        ("X_O_", None, ": the board is 2×2, and k must be from 3 to 32"),
        ("X_O_X_O__", Some(4), ": k is given as 4, but the board is 3×3"),
        ("4\nX_O_X_O__", None, ": the file gives k as 4, but the board is 3×3"),
        ("X_O_X_0__", None, ":1: 0 at cell 6 is ambiguous among these marks"),
        ("X_O_X____\nX to move", None, ": the file says that X moves, but there are 2 X and 1 O"),
        ("X to move\nX_O_X_O__\nO to move", None, ":3: this line contradicts an earlier one"),
        ("X_O_X_O__\nX_O_X_O__", None, ": 2 rows of 9 cells"),
        ("{\"board\": [", None, ":1: broken JSON"),
        ("A title alone", None, ": the file holds no board"),
    ] {
        assert!(read(text, size).starts_with(&format!("board.txt{cause}")), "{}", read(text, size));
    }
}

#[test]
fn a_move_is_written_in_the_files_own_layout() {
    for (before, after) in [
        ("Game 1\nx . .\n. . .\n. . .\n", "Game 1\nx . .\n. o .\n. . .\n"),
        ("X;;\n;;\n;;\n", "X;;\n;O;\n;;\n"),
        ("1 0 0 0 0 0 0 0 0", "1 0 0 0 2 0 0 0 0"),
        ("X________\nO to move", "X___O____\n"),
    ] {
        assert_eq!(
            board::tictactoe(&file(before), None).unwrap().with_move(&file(before), 4),
            after
        );
    }
}

#[test]
fn ataxx_reads_from_a_fen_or_a_grid() {
    let grid = "x.....o\n.......\n..#.-..\n.......\n.......\n.......\no.....x\no to move";
    for text in [grid, "Position:\nfen x5o/7/2-1-2/7/7/7/o5x o\n"] {
        assert_eq!(board::ataxx(&file(text)).unwrap().to_string(), "x5o/7/2-1-2/7/7/7/o5x o 0 1");
    }
    let dashes = format!("x-----o\n{}o-----x", "-------\n".repeat(5));
    assert_eq!(board::ataxx(&file(&dashes)).unwrap().to_string(), "x5o/7/7/7/7/7/o5x x 0 1");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() })]

    #[test]
    fn a_board_of_any_size_reads_back_from_any_layout(
        size in 3usize..=32,
        seed: u64,
        blank in prop::sample::select(vec!["_", ".", "-", "", "0"]),
        between in prop::sample::select(vec!["", " ", ",", ";", " | ", "\t", ", "]),
        title in prop::sample::select(vec!["", "My board\n\n", "# move 12\n"]),
        lower: bool,
    ) {
        prop_assume!(!blank.is_empty() || !between.trim_matches(' ').is_empty());
        let mut rng = Rng::new(seed);
        let marks = 2 + rng.below(size * size - 2);
        let mut cells: Vec<&str> = (0..size * size).map(|at| if at < marks { ["X", "O"][at % 2] } else { "_" }).collect();
        rng.shuffle(&mut cells);
        let rows: Vec<String> = cells.chunks(size).map(|row| row.join(between).replace('_', blank)).collect();
        let text = format!("{title}{}\n", rows.join("\n"));
        prop_assert_eq!(read(&if lower { text.to_lowercase() } else { text }, None), cells.concat());
    }

    #[test]
    fn any_text_gives_a_board_or_a_named_error(text in "[XOxo_ .,;|\n0-3\\[\\]{}\":é/#+-]{0,80}") {
        let answer = read(&text, None);
        prop_assert!(answer.starts_with("board.txt") || answer.chars().all(|mark| "XO_".contains(mark)));
        prop_assert!(board::ataxx(&file(&text)).err().is_none_or(|error| error.name == "board.txt"));
    }
}
