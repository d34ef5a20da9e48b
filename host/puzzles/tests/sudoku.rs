//! Sudoku files as people write them.

use hotbout_files::TextFile;
use hotbout_puzzles::sudoku::{
    Sudoku, {self},
};
use hotbout_rules::Rng;

const ANSWER: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

fn read(text: &str) -> Result<Vec<Sudoku>, String> {
    let puzzles = sudoku::read(&TextFile { name: "f".into(), text: text.into() });
    Ok(puzzles.map_err(|error| error.to_string())?.into_iter().map(|it| it.puzzle).collect())
}

/// The answer with some cells blank, and with one row all blank.
fn puzzle(rng: &mut Rng) -> String {
    let blank_row = rng.below(9);
    let cell = |(at, digit)| if at / 9 == blank_row || rng.below(2) == 0 { '.' } else { digit };
    ANSWER.chars().enumerate().map(cell).collect()
}

/// Nine rows, in each of which the cells take the places of the `@`s, and a rule around each band.
fn grid(cells: &str, row: &str, rule: &str) -> String {
    let band = format!("{row}\n{row}\n{row}\n{rule}\n");
    let mut cells = cells.chars();
    let fill = |c| if c == '@' { cells.next().unwrap() } else { c };
    format!("{rule}\n{}", band.repeat(3)).chars().map(fill).collect()
}

#[test]
fn a_grid_reads_alike_with_any_blank_and_any_border() {
    let styles = [
        ("@@@@@@@@@", "", ".0_-*xX?#·"),
        ("@ @ @ | @ @ @ | @ @ @", "------+-------+------", ".0_-*x"),
        ("@@@|@@@|@@@", "---+---+---", ".-"),
        ("@@@ @@@ @@@", "---------", ".0"),
        ("@ @ @ * @ @ @ * @ @ @", "*********************", ".0-"),
        ("# @@@ # @@@ # @@@ #", "###################", ".0"),
        ("@@@!@@@!@@@", "===!===!===", ".-"),
        (": @@@ : @@@ : @@@ :", ".-----.-----.-----.", ".x"),
        ("║ @ @ @ │ @ @ @ │ @ @ @ ║", "╟───────┼───────┼───────╢", ". "),
        ("| @ | @ | @ || @ | @ | @ || @ | @ | @ |", "~~~~~~~~~~~~~~~~", ". "),
        ("@;@;@;@;@;@;@;@;@", "", "0 "),
        ("[@, @, @, @, @, @, @, @, @],", "", "0"),
    ];
    for seed in 0..20 {
        let puzzle = puzzle(&mut Rng::new(seed));
        for (row, rule, blanks) in styles {
            for blank in blanks.matches(|_| true) {
                let text = grid(&puzzle.replace('.', blank), row, rule);
                assert_eq!(read(&text), Ok(read(&puzzle).unwrap()), "{text}");
            }
        }
    }
}

#[test]
fn a_size_before_a_puzzle_and_an_answer_after_it_are_passed_over() {
    let puzzle = puzzle(&mut Rng::new(1));
    let [rows, answer_rows] = [&puzzle, ANSWER].map(|cells| grid(cells, "@@@ @@@ @@@", ""));
    let side_by_side = rows.lines().zip(answer_rows.lines()).map(|(a, b)| format!("{a}   {b}\n"));
    let mut forms = vec![
        format!("{puzzle}{ANSWER}"),
        format!("{puzzle}:1:{ANSWER}"),
        format!("{ANSWER},{puzzle},hard"),
        format!("{puzzle}\n{ANSWER}"),
        format!("{rows}{answer_rows}"),
        format!("{rows}Solution:\n{answer_rows}"),
        side_by_side.collect(),
    ];
    forms.extend(
        ["9", "9 9", "3x3", "9,9,,,,,,,,,", "n=9", "1"].map(|size| format!("{size}\n{rows}")),
    );
    for form in forms {
        assert_eq!(read(&form), Ok(read(&puzzle).unwrap()), "{form}");
    }
    let other_answer = ANSWER.replace('1', "a").replace('2', "1").replace('a', "2");
    assert_eq!(read(&format!("{puzzle}\n{other_answer}")).unwrap().len(), 2);
}

#[test]
fn a_spreadsheet_may_write_points_and_end_each_row_with_a_comma() {
    let puzzle = format!("1...5...9{}", &ANSWER[9..]);
    let sheet = grid(&puzzle, &"@.0,".repeat(9), "").replace("..0", "");
    assert_eq!(read(&sheet), Ok(read(&puzzle).unwrap()), "{sheet}");
}

#[test]
fn a_row_that_is_short_long_or_missing_is_refused() {
    let rows = grid(ANSWER, "@@@@@@@@@", "");
    let faults = [
        ("45678912", "f:3: the line has 8 cells"),
        ("456.789.123", "f:3: the line has 11 cells"),
        ("4567q9123", "f:3: \"q\" is no cell"),
        ("", "f:2: this grid has only 8 of its 9 rows"),
    ];
    for (row, cause) in faults {
        let error = read(&rows.replacen("\n456789123", &format!("\n{row}"), 1)).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}
