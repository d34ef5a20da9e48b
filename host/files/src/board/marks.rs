//! What the cells of a grid stand for.

use hotbout_rules::{Seat, games::ataxx::Board, text::escape};

use super::{Problem, grid::Grid};

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Mark(char),
    Blank,
    Number(i64),
}

fn tokens(grid: &Grid, extra: fn(&str) -> Option<Token>) -> Result<Vec<Token>, Problem> {
    let token = |text: &str| match text {
        "x" | "×" | "✕" | "✗" | "❌" | "х" => Some(Token::Mark('X')),
        "o" | "○" | "◯" | "⭕" | "о" => Some(Token::Mark('O')),
        "" | "_" | "." | "-" | "*" | "·" | "–" | "—" | "□" | "e" | "none" | "null" | "empty"
        | "blank" => Some(Token::Blank),
        _ => text.parse().ok().map(Token::Number),
    };
    let read = |(index, cell): (usize, &super::grid::Cell)| {
        let text = cell.text.trim().to_lowercase();
        let shown: String = escape(cell.text).chars().take(20).collect();
        extra(&text)
            .or_else(|| token(&text))
            .ok_or((Some(cell.line), format!("{shown} at cell {index} is no mark")))
    };
    grid.cells.iter().enumerate().map(read).collect()
}

/// Each way to read the cells as `X`, `O` and `_`. Only numbers leave a choice.
fn readings(grid: &Grid, tokens: &[Token]) -> Result<Vec<String>, Problem> {
    let has = |wanted: fn(&Token) -> bool| tokens.iter().any(wanted);
    let letters = has(|token| matches!(token, Token::Mark('X' | 'O')));
    let blanks = has(|token| *token == Token::Blank);
    let read = |number: &dyn Fn(usize, i64) -> Option<char>| {
        let mark = |(index, token): (usize, &Token)| match *token {
            Token::Mark(mark) => Some(mark),
            Token::Blank => Some('_'),
            Token::Number(value) => number(index, value),
        };
        tokens.iter().enumerate().map(mark).collect::<Option<String>>()
    };
    let by_code = |codes: &[(i64, char)]| {
        read(&|_, value| codes.iter().find(|code| code.0 == value).map(|code| code.1))
    };
    let numbered =
        |first: i64| read(&|index, value| (value == index as i64 + first).then_some('_'));
    let found = match (letters, blanks) {
        (true, true) if has(|token| *token == Token::Mark('O')) => vec![by_code(&[])],
        (true, true) => vec![by_code(&[(0, 'O')])],
        (true, false) => {
            let zero_for_o =
                by_code(&[(0, 'O')]).filter(|_| !has(|token| *token == Token::Mark('O')));
            vec![numbered(0), numbered(1), by_code(&[(0, '_')]), zero_for_o]
        }
        (false, true) => vec![
            by_code(&[(1, 'X'), (2, 'O')]),
            by_code(&[(1, 'X'), (-1, 'O')]),
            by_code(&[(1, 'X'), (0, 'O')]),
        ],
        (false, false) => vec![
            numbered(0),
            numbered(1),
            by_code(&[(0, '_'), (1, 'X'), (2, 'O')]),
            by_code(&[(0, '_'), (1, 'X'), (-1, 'O')]),
        ],
    };
    let mut found: Vec<String> = found.into_iter().flatten().collect();
    found.sort();
    found.dedup();
    let strays = tokens.iter().enumerate().filter(|(_, token)| matches!(token, Token::Number(_)));
    match strays.max_by_key(|(index, token)| {
        (!matches!(token, Token::Number(0..=2)), std::cmp::Reverse(*index))
    }) {
        Some((index, _)) if found.is_empty() => {
            let cell = grid.cells[index];
            Err((
                Some(cell.line),
                format!(
                    "{} at cell {index} is ambiguous among these marks: use X, O and _",
                    cell.text
                ),
            ))
        }
        _ => Ok(found),
    }
}

fn only(mut readings: Vec<String>) -> Result<String, Problem> {
    match readings.len() {
        1 => Ok(readings.remove(0)),
        _ => Err((None, "the numbers on the board are ambiguous: use X, O and _".into())),
    }
}

/// The cells, and the side to move.
pub fn tictactoe(grid: &Grid, side: Option<Seat>) -> Result<(String, Seat), Problem> {
    let counts = |cells: &str| (cells.matches('X').count(), cells.matches('O').count());
    let mut found = readings(
        grid,
        &tokens(grid, |text| (text == "b" || text == "?").then_some(Token::Blank))?,
    )?;
    let (x, o) = counts(&found[0]);
    found.retain(|cells| counts(cells).0.abs_diff(counts(cells).1) <= 1);
    if found.is_empty() {
        return Err((None, format!("{x} X and {o} O cannot arise in play")));
    }
    let cells = only(found)?;
    let (x, o) = counts(&cells);
    let fewer = Seat((o < x).into());
    match side {
        Some(side) if x != o && side != fewer => Err((
            None,
            format!(
                "the file says that {} moves, but there are {x} X and {o} O",
                ["X", "O"][side.index()]
            ),
        )),
        _ => Ok((cells, side.unwrap_or(fewer))),
    }
}

/// `#` is a gap. So is `-` where blanks have another mark, as in a FEN.
pub fn ataxx(grid: &Grid, side: Option<Seat>) -> Result<Board, Problem> {
    if grid.size != 7 {
        return Err((None, format!("the board is {0}×{0}, and Ataxx needs 7×7", grid.size)));
    }
    let mut tokens = tokens(grid, |text| match text {
        "b" => Some(Token::Mark('X')),
        "w" => Some(Token::Mark('O')),
        "#" => Some(Token::Mark('#')),
        "-" => Some(Token::Mark('-')),
        _ => None,
    })?;
    let dash = if tokens.contains(&Token::Blank) { Token::Mark('#') } else { Token::Blank };
    tokens.iter_mut().filter(|token| **token == Token::Mark('-')).for_each(|token| *token = dash);
    let cells = only(readings(grid, &tokens)?)?.replace('_', "1").replace('#', "-");
    let ranks: Vec<&str> = (0..7).map(|rank| &cells[7 * rank..][..7]).collect();
    let fen = format!("{} {}", ranks.join("/"), ["x", "o"][side.map_or(0, Seat::index)]);
    fen.parse().map_err(|error: hotbout_rules::NotationError| (None, error.0))
}
