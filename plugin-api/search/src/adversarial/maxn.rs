//! Max-n: with many seats, each looks after itself.

use hotbout_rules::{Game, MAX_SEATS, Seat, Status};

use super::{INFINITY, Search};
use crate::Spent;

impl<E> Search<E> {
    /// Each seat's value, `depth` plies deep, if each takes what is best for itself. Between
    /// moves that suit a seat equally, it takes the first.
    pub fn maxn<G: Game>(&mut self, game: &G, depth: u32) -> Result<[i32; MAX_SEATS], Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        self.budget.visit()?;
        let mut moves = Vec::new();
        match game.status() {
            Status::ToMove(seat) if depth > 0 => {
                game.list_candidates(&mut moves);
                moves.into_iter().try_fold([-INFINITY; MAX_SEATS], |best, step| {
                    let values = self.maxn(&game.after(step), depth - 1)?;
                    Ok(if values[seat.index()] > best[seat.index()] { values } else { best })
                })
            }
            Status::Chance if depth > 0 => {
                let mut sums = [0; MAX_SEATS];
                let mut weights = 0;
                for step in game.legal_moves() {
                    let weight = i64::from(game.weight(step));
                    let values = self.maxn(&game.after(step), depth - 1)?;
                    sums =
                        std::array::from_fn(|seat| sums[seat] + weight * i64::from(values[seat]));
                    weights += weight;
                }
                Ok(sums.map(|sum| (sum / weights) as i32))
            }
            _ => Ok(std::array::from_fn(|seat| {
                if seat < game.seats() { self.judge(game, Seat(seat as u8), depth) } else { 0 }
            })),
        }
    }
}
