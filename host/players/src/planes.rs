//! A position as an array of numbers, for agents that learn. It is made from the game's picture, so
//! any game has it, and it shows a seat nothing that its picture does not.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, LazyLock, Mutex},
};

use hotbout_rules::{
    GameName, GameSpec, Position, Rng, Seat, Status,
    drawing::{Drawing, Point, Shape},
    text::Cause,
};
use serde::Serialize;

/// The random games that show which pieces a game has, and the most plies of each.
const SAMPLE_GAMES: u64 = 20;
const SAMPLE_PLIES: usize = 400;
/// The longest number that a plane is sure to hold exactly.
const MAX_DIGITS: usize = 7;
/// Every value is nearer to 0 than this.
const LIMIT: f32 = 1e7;
const SEPARATORS: [char; 4] = [' ', '\n', ',', '/'];

static ENCODERS: LazyLock<Mutex<HashMap<GameName, Arc<Encoder>>>> = LazyLock::new(Mutex::default);

/// An array with three axes: planes, rows and columns.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Planes {
    /// The length of each axis, which is the same for all of a game's positions.
    pub shape: [usize; 3],
    /// The numbers, row by row.
    pub values: Vec<f32>,
}

/// How one game's positions become [`Planes`].
pub struct Encoder(Layout);

enum Layout {
    /// A plane for each kind of piece of each seat, starting with the viewer's; one for the cells
    /// that are in play; and one for any other mark.
    Board {
        /// The row and column of each cell's centre.
        cells: HashMap<[u32; 2], [usize; 2]>,
        /// For each seat, the letters of its pieces.
        kinds: Vec<Vec<char>>,
    },
    /// One row of a view's text: a plane for its numbers, and one for its other characters.
    Text { width: usize },
}

impl Encoder {
    /// The encoder of a game.
    pub fn of(game: &GameSpec) -> Arc<Encoder> {
        let lock = || ENCODERS.lock().expect("no holder panics");
        if let Some(known) = lock().get(game.full_name()) {
            return known.clone();
        }
        let encoder = Arc::new(Encoder(Layout::find(game)));
        lock().insert(game.full_name().clone(), encoder.clone());
        encoder
    }

    /// A position as a seat knows it. It fails if the position does not fit the game's shape.
    pub fn encode(&self, position: &dyn Position, viewer: Seat) -> Result<Planes, Cause> {
        match &self.0 {
            Layout::Board { cells, kinds } => {
                Ok(encode_board(&position.draw(Some(viewer)), viewer, cells, kinds))
            }
            &Layout::Text { width } => {
                let tokens = tokens(position, viewer);
                if tokens.len() > width {
                    return Err(
                        format!("the view is longer than the planes' {width} columns").into()
                    );
                }
                let mut planes = Planes::zeros([2, 1, width]);
                for (column, (plane, value)) in tokens.into_iter().enumerate() {
                    planes.set(plane, [0, column], value);
                }
                Ok(planes)
            }
        }
    }
}

impl Planes {
    fn zeros(shape: [usize; 3]) -> Planes {
        Planes { shape, values: vec![0.0; shape.iter().product()] }
    }

    fn set(&mut self, plane: usize, [row, column]: [usize; 2], value: f32) {
        let [_, rows, columns] = self.shape;
        self.values[(plane * rows + row) * columns + column] = value;
    }
}

impl Layout {
    fn find(game: &GameSpec) -> Layout {
        let cells = grid(&game.start(&mut Rng::new(0)).draw(Some(Seat(0))));
        if cells.is_empty() {
            let mut longest = 0;
            sample(game, |position, seat| longest = longest.max(tokens(position, seat).len()));
            return Layout::Text { width: (2 * longest).max(8).next_power_of_two() };
        }
        let mut kinds = vec![BTreeSet::new(); game.seats()];
        sample(game, |position, viewer| {
            for shape in position.draw(Some(viewer)).shapes {
                if let Shape::Piece { at, seat, letter, .. } = shape
                    && cells.contains_key(&key(at))
                    && let Some(letters) = kinds.get_mut(seat.index())
                {
                    letters.insert(letter);
                }
            }
        });
        Layout::Board { cells, kinds: kinds.into_iter().map(Vec::from_iter).collect() }
    }
}

/// Shows each position of some random games, which are the same every time, with a seat.
fn sample(game: &GameSpec, mut visit: impl FnMut(&dyn Position, Seat)) {
    for seed in 0..SAMPLE_GAMES {
        let mut dice = Rng::new(seed);
        let mut position = game.start(&mut dice);
        for _ in 0..SAMPLE_PLIES {
            let (seat, step) = match position.status() {
                Status::ToMove(seat) => (seat, dice.pick(&position.legal_moves())),
                Status::Chance => (Seat(0), Some(position.roll(&mut dice))),
                Status::Over(_) => (Seat(0), None),
            };
            visit(&*position, seat);
            if !step.is_some_and(|step| position.try_play(step)) {
                break;
            }
        }
    }
}

fn key(point: Point) -> [u32; 2] {
    point.map(f32::to_bits)
}

/// The row and column of each cell; none if the picture has more to it than a board.
fn grid(drawing: &Drawing) -> HashMap<[u32; 2], [usize; 2]> {
    let mut centres = Vec::new();
    for shape in &drawing.shapes {
        match *shape {
            Shape::Cell { at, .. } | Shape::Chequer { at, .. } | Shape::Hexagon { at } => {
                centres.push(at);
            }
            Shape::Piece { .. } | Shape::Label { .. } => {}
            _ => return HashMap::new(),
        }
    }
    centres.sort_by(|a, b| a[1].total_cmp(&b[1]).then(a[0].total_cmp(&b[0])));
    let mut cells = HashMap::new();
    for (row, line) in centres.chunk_by(|a, b| a[1] == b[1]).enumerate() {
        cells.extend(line.iter().enumerate().map(|(column, &at)| (key(at), [row, column])));
    }
    cells
}

fn encode_board(
    drawing: &Drawing,
    viewer: Seat,
    cells: &HashMap<[u32; 2], [usize; 2]>,
    kinds: &[Vec<char>],
) -> Planes {
    let seats = kinds.len();
    let each = kinds.iter().map(Vec::len).max().unwrap_or(0);
    let in_play = seats * each;
    let marks = in_play + 1;
    let length = |axis: usize| cells.values().map(|cell| cell[axis] + 1).max().unwrap_or(0);
    let mut planes = Planes::zeros([marks + 1, length(0), length(1)]);
    for shape in &drawing.shapes {
        let Some(&cell) = shape.centre().and_then(|at| cells.get(&key(at))) else { continue };
        match *shape {
            Shape::Cell { blocked: true, .. } => {}
            Shape::Piece { seat, letter, .. } => {
                let order = (seat.index() + seats - viewer.index()) % seats;
                let mut letters = kinds.get(seat.index()).into_iter().flatten();
                match letters.position(|&known| known == letter) {
                    Some(kind) => planes.set(order * each + kind, cell, 1.0),
                    None => planes.set(marks, cell, code(letter)),
                }
            }
            Shape::Label { ref text, .. } => {
                let number = text.parse().ok().filter(|number: &f32| number.abs() < LIMIT);
                let value = number.or(text.chars().next().map(code));
                planes.set(marks, cell, value.unwrap_or(0.0));
            }
            _ => planes.set(in_play, cell, 1.0),
        }
    }
    planes
}

fn code(character: char) -> f32 {
    u32::from(character) as f32
}

/// Each whole number and each other character of what a seat sees, with its plane.
fn tokens(position: &dyn Position, viewer: Seat) -> Vec<(usize, f32)> {
    // The notation of a dropped game is all of its moves, so its picture says more in less.
    let mut text = String::new();
    for shape in position.draw(Some(viewer)).shapes {
        if let Shape::Text { text: line, .. } = shape {
            text.extend([&line, " "]);
        }
    }
    if text.is_empty() {
        text = position.view_text(viewer);
    }
    text.split_inclusive(SEPARATORS).flat_map(word_tokens).collect()
}

/// A long word is a row of cells, in which each digit stands for itself.
fn word_tokens(word: &str) -> Vec<(usize, f32)> {
    let is_short = word.trim_end_matches(SEPARATORS).len() <= MAX_DIGITS;
    let characters: Vec<char> = word.chars().collect();
    let runs = characters.chunk_by(|a, b| is_short && a.is_ascii_digit() && b.is_ascii_digit());
    let token = |run: &[char]| match String::from_iter(run).parse() {
        Ok(number) => (0, number),
        Err(_) => (1, code(run[0])),
    };
    runs.filter(|run| !run[0].is_whitespace()).map(token).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encode(game: &str, position: &str, viewer: u8) -> Planes {
        let game: GameSpec = game.parse().unwrap();
        Encoder::of(&game).encode(&*game.position(position).unwrap(), Seat(viewer)).unwrap()
    }

    #[test]
    fn a_board_starts_with_the_viewers_pieces() {
        let planes = encode("tictactoe", "X_X_O____", 1);
        assert_eq!(planes.shape, [4, 3, 3]);
        let filled: Vec<usize> = (0..18).filter(|&index| planes.values[index] == 1.0).collect();
        assert_eq!(filled, [4, 9, 11]);
        assert_eq!(planes.values[18..], [[1.0; 9], [0.0; 9]].concat());
    }

    #[test]
    fn a_game_with_no_board_gives_the_numbers_of_its_text() {
        assert_eq!(encode("nim", "17", 0).values[0], 17.0);
    }

    #[test]
    fn a_row_of_digits_is_no_number() {
        assert_eq!(word_tokens("w12,"), [(1, 119.0), (0, 12.0), (1, 44.0)]);
        assert_eq!(word_tokens("11111111"), [(0, 1.0); 8]);
    }

    #[test]
    fn every_games_values_stay_within_the_limit() {
        for name in GameSpec::names() {
            let game: GameSpec = name.parse().unwrap();
            let encoder = Encoder::of(&game);
            let mut seen = 0;
            sample(&game, |position, seat| {
                seen += 1;
                if seen % 50 == 0 {
                    let values = encoder.encode(position, seat).unwrap().values;
                    assert!(values.iter().all(|value| value.abs() < LIMIT), "{position}");
                }
            });
        }
    }

    #[test]
    fn each_kind_of_piece_has_a_plane() {
        for (name, shape) in [("chess", [14, 8, 8]), ("checkers", [6, 8, 8]), ("hex", [4, 11, 11])]
        {
            let game: GameSpec = name.parse().unwrap();
            let planes = Encoder::of(&game).encode(&*game.start(&mut Rng::new(0)), Seat(0));
            assert_eq!(planes.unwrap().shape, shape, "{name}");
        }
    }
}
