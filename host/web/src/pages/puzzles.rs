//! A heuristic's solutions to the Rush Hour puzzles, played out as shapes.

use hotbout_puzzles::{
    assessment::Attempt,
    rush_hour::{Board, Car},
};
use hotbout_rules::drawing::{Drawing, Point, Shape};
use serde_json::{Value, json};

use super::{replay::Frames, tables::Tables};
use crate::{HttpError, refusal::Result};

const RED: &str = "#f2784b";
/// None of these can be taken for the red car's, whatever one's colour vision.
const COLOURS: [&str; 4] = ["#9fd0f0", "#c9ccd3", "#bfc3f5", "#d5ecf0"];

/// Each puzzle's figures and frames, for one row of the ranking.
pub fn solutions(tables: &Tables, row: usize) -> Result<Value> {
    let row = tables.ranked().nth(row).ok_or_else(|| HttpError::missing("there is no such row"))?;
    let played = |attempt: &Attempt| {
        let mut fields = json!(attempt);
        fields["frames"] =
            frames(attempt).ok_or_else(|| HttpError::failed("a solution is unsound"))?;
        Ok(fields)
    };
    row.assessment.puzzles.iter().map(played).collect()
}

fn frames(attempt: &Attempt) -> Option<Value> {
    let mut board = attempt.board.parse::<Board>().ok()?;
    let mut replay = Frames::default();
    replay.push(draw(&board));
    for text in &attempt.moves {
        let step = board.moves().into_iter().find(|&step| board.move_text(step) == *text)?;
        let next = board.after(step);
        let route = [&board, &next].map(|it| centre(it.cars()[usize::from(step.car)]));
        replay.push(draw(&next))["routes"] = json!([route]);
        board = next;
    }
    Some(replay.frames.into())
}

/// Half of a car's width and height.
fn reach(car: Car) -> Point {
    let half = f32::from(car.length) / 2.0;
    if car.horizontal { [half, 0.5] } else { [0.5, half] }
}

fn centre(car: Car) -> Point {
    [f32::from(car.column) + reach(car)[0], f32::from(car.row) + reach(car)[1]]
}

/// A rectangle with its corners cut.
fn outline(car: Car) -> Vec<Point> {
    let [x, y] = centre(car);
    let [w, h] = reach(car).map(|half| half - 0.09);
    let cut = 0.12;
    let half = [[cut - w, -h], [w - cut, -h], [w, cut - h], [w, h - cut]];
    [1.0, -1.0].iter().flat_map(|way| half.map(|[dx, dy]| [x + way * dx, y + way * dy])).collect()
}

fn draw(board: &Board) -> Drawing {
    let size = board.size();
    let red = board.red();
    let cell = |index: u8| {
        let row = index / size;
        let column = index % size;
        let blocked = board.walls() >> (8 * row + column) & 1 == 1;
        Shape::Cell { at: [column, row].map(|line| f32::from(line) + 0.5), blocked }
    };
    let mut shapes = Vec::from_iter((0..size * size).map(cell));
    let edge = f32::from(size);
    shapes.push(if red.horizontal {
        Shape::label([edge + 0.25, centre(red)[1]], "→")
    } else {
        Shape::label([centre(red)[0], edge + 0.25], "↓")
    });
    for (index, &car) in board.cars().iter().enumerate() {
        let colour = if car == red { RED } else { COLOURS[index % COLOURS.len()] };
        shapes.push(Shape::Polygon { corners: outline(car), colour: colour.into() });
        shapes.push(Shape::label(centre(car), board.label(index)));
    }
    Drawing::new(edge + 0.5, edge + if red.horizontal { 0.0 } else { 0.5 }, shapes)
}
