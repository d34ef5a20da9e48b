//! The exercises that come with hotbout. Their right answers come from the referee's own rules.

use hotbout_rules::{
    GameSpec, Rng, Seat,
    games::ataxx::{Board, Move, Square},
};

use crate::checkup::probes::{must_pass, random_game};

pub const NAMES: [&str; 3] = ["ataxx-apply", "ataxx-moves", "match-value"];

const BOARDS: &str = "
  A Board is a list of seven rows from the top, each a list of x (the side to move), o and -.
  A Move is an atom such as '1122': the row and column it leaves, then those it reaches, from 1.";

/// The text of a bundled exercise, as a teacher would write it.
pub fn text(name: &str) -> Option<String> {
    let at = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
    Some([apply, moves, match_value][at]())
}

fn apply() -> String {
    let mut text = format!(
        "title: Apply an Ataxx move\nabout: In Prolog, write apply_move(+Board, +Move, -Next).{BOARDS}
  Next is the board after x's move, with the marks as they were.
  In another language, read a FEN and a move, each on a line, and print the next FEN's first field.\n"
    );
    let mut dice = Rng::new(1);
    for board in boards() {
        let Some((from, to)) = dice.pick(&steps(&board)) else { continue };
        let step = board.move_between(from, to);
        let next = board.after(step);
        let digits = digits((from, to));
        let [before, after] = [&board, &next].map(|it| term(it, board.turn()));
        let ranks = next.to_string().split(' ').next().unwrap_or_default().to_owned();
        text += &format!("goal: apply_move({before}, {digits}, Next)\nanswer: Next = {after}\n");
        text += &format!("input: {board}\n  {step}\noutput: {ranks}\n");
    }
    text
}

fn moves() -> String {
    let mut text = format!(
        "title: List the legal Ataxx moves\norder: any
about: In Prolog, write legal_moves(+Board, -Moves).{BOARDS}
  Moves has, in any order, one Move for each piece of x and each free square in its reach.
  In another language, read a FEN, and print each legal move once: like g2, a1c3, or 0000 to pass.\n"
    );
    for board in boards() {
        let atoms = steps(&board).into_iter().map(digits);
        let mut legal = Vec::new();
        board.for_each_move(|step: Move| legal.push(step.to_string()));
        let term = term(&board, board.turn());
        let atoms = atoms.collect::<Vec<_>>().join(",");
        text += &format!("goal: legal_moves({term}, Moves)\nanswer: Moves = [{atoms}]\n");
        text += &format!("input: {board}\noutput: {}\n", legal.join(" "));
    }
    text
}

fn match_value() -> String {
    let mut text = "title: The value of the match game
about: Two players, max and min, take turns to take 1, 2 or 3 matches. Whoever takes the last wins.
  In Prolog, write value(+state(N, P), -V): with N matches left and P to move, V is 1 if max wins
  by best play, and -1 if min does. In another language, read N and P, and print V.\n"
        .to_owned();
    for (matches, player) in
        [1, 0, 2, 3, 4, 5, 8, 11, 16].into_iter().flat_map(|n| [(n, "max"), (n, "min")])
    {
        let value = if (matches % 4 != 0) == (player == "max") { 1 } else { -1 };
        text += &format!("goal: value(state({matches},{player}), V)\nanswer: V = {value}\n");
        text += &format!("input: {matches} {player}\noutput: {value}\n");
    }
    text
}

/// The start, positions from all along some random games, and a forced pass.
fn boards() -> Vec<Board> {
    let game = "ataxx".parse::<GameSpec>().expect("this game exists");
    let mut dice = Rng::new(1);
    let turns: Vec<_> = (0..40).flat_map(|_| random_game(&game, &mut dice)).collect();
    let spread = (0..15).filter_map(|at| turns.get(at * at * 3));
    let picked = spread.chain(turns.iter().find(|position| must_pass(&***position)));
    picked.map(|position| position.to_string().parse().expect("it is a FEN")).collect()
}

/// Each piece of the side to move, with each free square that it can reach.
fn steps(board: &Board) -> Vec<(Square, Square)> {
    let squares = || (0..49).filter_map(|at| Square::new(at % 7, 6 - at / 7));
    let pairs = squares().flat_map(|from| squares().map(move |to| (from, to)));
    let legal = |&(from, to): &(Square, Square)| {
        board.ours().contains(from) && board.allows(board.move_between(from, to))
    };
    pairs.filter(legal).collect()
}

fn digits((from, to): (Square, Square)) -> String {
    format!("'{}{}{}{}'", 7 - from.rank(), from.file() + 1, 7 - to.rank(), to.file() + 1)
}

/// The board as a Prolog agent gets it, with `mover`'s pieces as x.
fn term(board: &Board, mover: Seat) -> String {
    let cell = |mark| match (mark, mover == Seat(0)) {
        ('x', true) | ('o', false) => "x",
        ('x' | 'o', _) => "o",
        _ => "-",
    };
    let row = |row: &String| row.chars().map(cell).collect::<Vec<_>>().join(",");
    format!("[[{}]]", board.rows().iter().map(row).collect::<Vec<_>>().join("],["))
}
