//! What every reader does with a damaged file, or one in a layout that it does not know.

use hotbout_files::TextFile;
use hotbout_puzzles::{chocolate_fix, rush_hour, strips::Task, sudoku};
use hotbout_rules::Rng;

const DOMAIN: &str = include_str!("../../../examples/strips/blocks.pddl");
const PROBLEM: &str = include_str!("../../../examples/strips/sussman.pddl");

fn damaged(text: &str, rng: &mut Rng) -> TextFile {
    let mut chars = Vec::from_iter(text.chars());
    let junk = Vec::from_iter("()\n .?-:#/09AXhé".chars());
    for _ in 0..rng.below(4) {
        let at = rng.below(chars.len());
        let end = chars.len().min(at + rng.below(4));
        chars.splice(at..end, rng.pick(&junk));
    }
    TextFile { name: "f".into(), text: chars.into_iter().collect() }
}

#[test]
fn damaged_files_are_read_or_refused() {
    let rng = &mut Rng::new(1);
    let mut accepted = [0; 6];
    let tray = chocolate_fix::generate(3, rng).to_string();
    let grid = "... ... ...\n".repeat(9);
    for _ in 0..1000 {
        let task = Task::read(&damaged(DOMAIN, rng), &damaged(PROBLEM, rng));
        let results = [
            rush_hour::read(&damaged("..B.\nAAB.\n....\nCC..\nooBoAABoooooCCoo", rng), None)
                .is_ok(),
            rush_hour::read(&damaged("J\n6\n0 2 h 2\n3 1 v 3\n.", rng), None).is_ok(),
            rush_hour::read(&damaged("6x6\ncar,dir,x,y,len\nX,H,1,3,2\nA,V,4,2,3", rng), None)
                .is_ok(),
            sudoku::read(&damaged(&grid, rng)).map(|all| all[0].puzzle.model()).is_ok(),
            chocolate_fix::read(&damaged(&tray, rng)).map(|all| all[0].puzzle.model()).is_ok(),
            task.and_then(|task| task.validate(&damaged("(unstack c a)\nput-down c", rng))).is_ok(),
        ];
        accepted.iter_mut().zip(results).for_each(|(count, is_ok)| *count += usize::from(is_ok));
    }
    assert!(accepted.iter().all(|count| (1..1000).contains(count)), "{accepted:?}");
}

#[test]
fn an_unknown_layout_gets_the_list_of_those_that_are_read() {
    let file = |text: &str| TextFile { name: "f".into(), text: text.into() };
    let task = Task::read(&file(DOMAIN), &file(PROBLEM)).unwrap();
    for text in
        ["<puzzle level='3'/>", "{\"cars\": [[0, 2], [1, 2]]}", "X,H,1,3,2\nA,V,4,2,2", "1 2 3 4"]
    {
        let errors = [
            (rush_hour::read(&file(text), None).unwrap_err(), "a square grid"),
            (sudoku::read(&file(text)).unwrap_err(), "nine rows of nine"),
            (chocolate_fix::read(&file(text)).unwrap_err(), "rows of cells such as"),
            (Task::read(&file(text), &file(PROBLEM)).unwrap_err(), "(define (domain NAME)"),
            (task.validate(&file(text)).unwrap_err(), "`stack a b`"),
        ];
        for (error, layout) in errors {
            assert!(error.cause.contains(layout), "{text}: {error}");
        }
    }
}
