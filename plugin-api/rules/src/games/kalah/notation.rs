//! A position such as `4,4,4,0/4,4,4,0 0`, and a move as a pit from 1.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Kalah, Move};
use crate::{
    Seat,
    text::{Cause, join, quote},
};

/// The most seeds in one pit or store, so that no sum of them overflows.
const MAX_SEEDS: u16 = 999;

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

impl Display for Kalah {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [lower, upper] = self.seeds.map(|row| join(&row[..=self.pits.into()], ","));
        write!(f, "{lower}/{upper} {}", self.turn)
    }
}

/// With no seat given, seat 0 moves.
pub fn parse(first: &Kalah, text: &str) -> Result<Kalah, Cause> {
    let mut game = first.clone();
    if text.eq_ignore_ascii_case("startpos") {
        return Ok(game);
    }
    let (lower, upper) = text.split_once('/').ok_or("write both seats' rows, parted by /")?;
    let [lower, mut upper] = [lower, upper].map(|row| -> Vec<&str> {
        row.split([',', ' ']).filter(|word| !word.is_empty()).collect()
    });
    let length = usize::from(game.pits) + 1;
    if upper.len() == length + 1 {
        game.turn = Seat::parse(upper.remove(length), 2)?;
    }
    for (row, words) in game.seeds.iter_mut().zip([lower, upper]) {
        if words.len() != length {
            let cause = format!("a row has {} numbers, not {length} with its store", words.len());
            return Err(cause.into());
        }
        for (seeds, word) in row.iter_mut().zip(words) {
            let count = word.parse().ok().filter(|&count| count <= MAX_SEEDS);
            *seeds = count.ok_or(format!("{} is no number from 0 to {MAX_SEEDS}", quote(word)))?;
        }
    }
    game.sweep();
    Ok(game)
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    pits: [Vec<u16>; 2],
    stores: [u16; 2],
    turn: Seat,
}

pub fn details(game: &Kalah) -> Details {
    let seats = [Seat(0), Seat(1)];
    Details {
        pits: seats.map(|seat| game.pits(seat).to_vec()),
        stores: seats.map(|seat| game.store(seat)),
        turn: game.turn,
    }
}
