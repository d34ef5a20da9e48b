//! An ordering of your own, beside the bundled one:
//! `cargo run --release --example ordering SUDOKU_FILE`.

use std::{cmp::Reverse, error::Error, path::Path};

use hotbout::{
    csp::{Node, Solver, Variable},
    read_sudokus,
};

/// The fewest values first, and among those the highest degree.
fn busiest(node: &Node) -> Variable {
    let key = |&variable: &Variable| (node.domain(variable).size(), Reverse(node.degree(variable)));
    node.unassigned().min_by_key(key).expect("a variable is unassigned")
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of Sudoku puzzles")?;
    for model in read_sudokus(Path::new(&path))? {
        let bundled = Solver::default().solve(&model).work.nodes;
        let own = Solver { variable_order: &busiest, ..Solver::default() }.solve(&model).work.nodes;
        println!("{own} nodes, against {bundled} for fewest values");
    }
    Ok(())
}
