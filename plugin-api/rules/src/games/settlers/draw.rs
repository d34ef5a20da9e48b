//! The island as shapes, with a line for each seat below it.

use super::{
    Player, Resource, Settlers, Site,
    map::{GEOMETRY, Grid, corners},
};
use crate::{
    Seat,
    drawing::{Drawing, Point, Shape},
};

/// Half the width of a hexagon whose sides are one unit long.
const HALF_WIDTH: f32 = 0.866;
const WIDTH: f32 = 11.0 * HALF_WIDTH;
/// Where the lines of text start, and how far apart they are.
const LEGEND: f32 = 9.0;
const LINE: f32 = 0.5;

fn point([x, y]: Grid) -> Point {
    [(f32::from(x) + 0.5) * HALF_WIDTH, f32::from(y) / 2.0 + 0.375]
}

pub fn site_point(site: Site) -> Point {
    point(GEOMETRY.sites[site.index()])
}

fn village(at: Point, seat: Seat) -> Shape {
    Shape::Piece { at, seat, letter: seat.letter(), radius: 0.22 }
}

fn caption(at: Point, text: impl ToString) -> Shape {
    Shape::Label { at, text: text.to_string(), size: 0.24 }
}

pub fn draw(game: &Settlers) -> Drawing {
    let mut shapes = Vec::new();
    for (field, &centre) in game.fields().iter().zip(&GEOMETRY.centres) {
        let colour = match field.resource {
            Resource::Wood => "#b5d6a0",
            Resource::Stone => "#cfcdc8",
        };
        let [x, y] = point(centre);
        shapes.push(Shape::Polygon {
            corners: corners(centre).map(point).into(),
            colour: colour.into(),
        });
        shapes.push(caption([x, y - 0.25], field.resource.name()));
        shapes.push(Shape::label([x, y + 0.1], field.number));
    }
    for site in Site::all() {
        let at = site_point(site);
        match game.owner(site) {
            Some(seat) => shapes.push(village(at, seat)),
            None => shapes.extend([Shape::Spot { at, radius: 0.22 }, caption(at, site.index())]),
        }
    }
    let roll =
        game.roll.map_or(String::new(), |sum| format!("; {} rolled {sum}", game.roller.letter()));
    shapes.push(caption([WIDTH / 2.0, LEGEND], format!("goal: {} villages{roll}", game.goal)));
    let line = |seat: usize| LEGEND + LINE * (seat + 1) as f32;
    for (seat, player) in (0..).map(Seat).zip(&game.players) {
        shapes.push(village([WIDTH / 2.0 - 2.6, line(seat.index())], seat));
        shapes.push(caption([WIDTH / 2.0, line(seat.index())], holdings(player)));
    }
    let drawing = Drawing::new(WIDTH, line(game.players.len()), shapes);
    Drawing { characters: [7.0 / HALF_WIDTH, 4.0], ..drawing }
}

fn holdings(player: &Player) -> String {
    match (player.villages.count_ones(), player.stock) {
        _ if player.forfeited => "forfeited".into(),
        (villages, [wood, stone]) => format!("villages: {villages}, wood: {wood}, stone: {stone}"),
    }
}
