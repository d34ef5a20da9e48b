//! The board as shapes, with hands below it: the viewer's in every rotation, or else everyone's.

use super::{Board, Fate, Move, Place, Tile, Tsuro};
use crate::{
    Game, Seat,
    drawing::{Drawing, Point, Shape, along},
    text::join,
};

/// Around the board, for the numbers of the marks.
const MARGIN: f32 = 0.5;
/// From one tile of a hand to the next: across, and down.
const PITCH: Point = [11.0 / 9.0, 1.5];
/// From the first tile of one seat's hand to the first of the hand beside it.
const HAND_WIDTH: f32 = 4.0;

fn centre(place: Place) -> Point {
    [place.column, place.row].map(|line| f32::from(line) + 0.5 + MARGIN)
}

/// A port of the tile at `centre`, moved `inwards` towards the far side.
fn port([x, y]: Point, port: u8, inwards: f32) -> Point {
    let sideways = [-1.0, 1.0][usize::from(port % 2)] / 6.0;
    let outwards = 0.5 - inwards;
    match port / 2 {
        0 => [x + sideways, y - outwards],
        1 => [x + outwards, y + sideways],
        2 => [x - sideways, y + outwards],
        _ => [x - outwards, y - sideways],
    }
}

fn point(place: Place) -> Point {
    port(centre(place), place.port, 0.0)
}

fn curve(at: Point, [from, to]: [u8; 2]) -> [Point; 4] {
    let turn = point_distance(port(at, from, 0.0), port(at, to, 0.0));
    let pull = if from / 2 == to / 2 { 0.28 } else { 0.42 * turn };
    [port(at, from, 0.0), port(at, from, pull), port(at, to, pull), port(at, to, 0.0)]
}

fn point_distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The curves that a stone follows from `start` to the end of its path.
fn trail(board: &Board, start: Place) -> impl Iterator<Item = [Point; 4]> {
    board.path(start).filter_map(|place| {
        Some(curve(centre(place), [place.port, board.tile(place)?.exit(place.port)]))
    })
}

fn face(at: Point, tile: Tile) -> impl Iterator<Item = Shape> {
    let paths = tile.paths().map(move |ends| Shape::Path { curve: curve(at, ends), seat: None });
    std::iter::once(Shape::Tile { at }).chain(paths)
}

fn caption(at: Point, text: impl ToString) -> Shape {
    Shape::Label { at, text: text.to_string(), size: 0.2 }
}

/// The centre of a tile in the rows below the board.
fn slot(board: &Board, row: usize, column: usize) -> Point {
    let top = board.size() as f32 + 2.0 * MARGIN + 1.0;
    [MARGIN + 0.5 + column as f32 * PITCH[0], top + row as f32 * PITCH[1]]
}

pub fn draw(game: &Tsuro, viewer: Option<Seat>) -> Drawing {
    let board = &game.table.board;
    let mut shapes = Vec::new();
    draw_cells(board, &mut shapes);
    draw_stones(game, &mut shapes);
    let (rows, hands_width) = match viewer {
        Some(Seat::ONLOOKER) => (0, 0.0),
        Some(seat) => {
            draw_rotations(game, seat, &mut shapes);
            (super::HAND, 4.0 * PITCH[0])
        }
        None => {
            Seat::all(game.seats()).for_each(|seat| draw_hand(game, seat, &mut shapes));
            (game.seats().div_ceil(2), HAND_WIDTH + 3.0 * PITCH[0])
        }
    };
    let width = hands_width.max(board.size() as f32) + 2.0 * MARGIN;
    let stones = join(game.table.survivors().map(Seat::letter), " ");
    let state = format!("in play: {stones}; pile: {}", game.pile.len());
    shapes.push(caption([MARGIN + 2.0, slot(board, 0, 0)[1] - 0.9], state));
    let height = slot(board, rows, 0)[1] - 0.5;
    Drawing { characters: [9.0, 4.0], ..Drawing::new(width, height, shapes) }
}

fn draw_cells(board: &Board, shapes: &mut Vec<Shape>) {
    let lines = 0..board.size() as i8;
    let cells = lines
        .clone()
        .flat_map(|row| lines.clone().map(move |column| Place { row, column, port: 0 }));
    let mut tiles = Vec::new();
    for cell in cells {
        match board.tile(cell) {
            Some(tile) => tiles.extend(face(centre(cell), tile)),
            None => shapes.push(Shape::Cell { at: centre(cell), blocked: false }),
        }
    }
    // No tile may cover the end of its neighbour's path.
    tiles.sort_by_key(|shape| matches!(shape, Shape::Path { .. }));
    shapes.append(&mut tiles);
}

fn draw_stones(game: &Tsuro, shapes: &mut Vec<Shape>) {
    let board = &game.table.board;
    let mut pieces = Vec::new();
    for mark in game.free_marks().filter(|_| game.table.unplaced().is_some()) {
        let place = board.entrance(mark);
        shapes.push(Shape::Spot { at: point(place), radius: 0.1 });
        shapes.push(caption(port(centre(place), place.port, -0.3), mark));
    }
    for (seat, stone) in (0..).map(Seat).zip(&game.table.stones) {
        let (Some(mark), Some(place)) = (stone.mark, stone.place) else { continue };
        if stone.fate != Fate::Forfeited {
            let trail = trail(board, board.entrance(mark));
            shapes.extend(trail.map(|curve| Shape::Path { curve, seat: Some(seat) }));
            let (letter, radius) = match stone.fate {
                Fate::Playing => (seat.letter(), 0.15),
                _ => (seat.letter().to_ascii_lowercase(), 0.09),
            };
            pieces.push(Shape::Piece { at: point(place), seat, letter, radius });
        }
    }
    shapes.append(&mut pieces);
}

/// A row for each tile of a hand, with each of its rotations over the move that lays it.
fn draw_rotations(game: &Tsuro, seat: Seat, shapes: &mut Vec<Shape>) {
    for (row, held) in game.hand(seat).enumerate() {
        for tile in held.rotations() {
            let [x, y] = slot(&game.table.board, row, tile.rotation());
            shapes.extend(face([x, y], tile));
            shapes.push(caption([x, y + 0.75], Move::Lay(tile)));
        }
    }
}

fn draw_hand(game: &Tsuro, seat: Seat, shapes: &mut Vec<Shape>) {
    for (column, tile) in game.hand(seat).enumerate() {
        let [x, y] = slot(&game.table.board, seat.index() / 2, column);
        let x = x + f32::from(seat.0 % 2) * HAND_WIDTH;
        shapes.extend(face([x, y], tile));
        shapes.push(caption([x, y + 0.75], format!("{}: {}", seat.letter(), tile.number())));
    }
}

/// Each point at which one click makes the move.
pub fn targets(game: &Tsuro, step: Move) -> Vec<Point> {
    let board = &game.table.board;
    match (step, game.table.mover()) {
        (Move::Start(mark), _) => vec![point(board.entrance(mark))],
        (Move::Lay(tile), Some(seat)) => {
            let rows = game.hand(seat).enumerate().filter(|&(_, held)| held == tile.unturned());
            rows.map(|(row, _)| slot(board, row, tile.rotation())).collect()
        }
        _ => Vec::new(),
    }
}

pub fn routes(game: &Tsuro, step: Move) -> Vec<Vec<Point>> {
    const POINTS_A_TILE: u8 = 8;
    let next = game.after(step);
    let routes = game.table.survivors().filter_map(|seat| {
        let from = game.table.stones[seat.index()].place?;
        let to = next.table.stones[seat.index()].place.filter(|&to| to != from)?;
        let points = trail(&next.table.board, from).flat_map(|curve| {
            (0..POINTS_A_TILE).map(move |n| along(&curve, f32::from(n) / f32::from(POINTS_A_TILE)))
        });
        Some(points.chain([point(to)]).collect())
    });
    routes.collect()
}
