//! Threat-space search: the attacker plays only moves that must be answered, and the defender
//! tries every answer. So a win that it finds is certain.

use hotbout_api::search::Spent;

use super::{
    cell::Cell,
    shape::Threat,
    situation::{Situation, defences},
    state::Search,
};
use crate::table::{Bound, Entry};

/// Keeps the table's entries for failed attacks apart from those of the main search.
const ATTACK_KEY: u64 = 0x94d0_49bb_1331_11eb;

/// The moves that an attacker may use.
#[derive(Clone, Copy)]
pub struct Attack {
    /// The most threats that it may make.
    pub length: i32,
    /// The least that counts as a threat.
    pub least: Threat,
    /// If given, each threat must build on the one before, which was here. This is much quicker.
    pub after: Option<Cell>,
}

impl Search<'_> {
    /// The first move of an attack that wins for the side to move, if there is one.
    pub fn attack(&mut self, attack: Attack) -> Result<Option<Cell>, Spent> {
        self.budget.visit()?;
        let least = match Situation::of(&self.grid) {
            Situation::Wins(cell, _) => return Ok(Some(cell)),
            Situation::Loses(_) => return Ok(None),
            Situation::Blocks(cell) => {
                return Ok(self.with_mark(cell, |search| search.succumbs(attack))?.then_some(cell));
            }
            _ if attack.length == 0 => return Ok(None),
            Situation::Defends(_) => Threat::Four,
            Situation::Free => attack.least,
        };
        let key = self.grid.key ^ ATTACK_KEY;
        let is_stored = attack.least < Threat::Four;
        let key = key.rotate_left(self.grid.mover as u32);
        if is_stored && self.table.probe(key, 0).is_some_and(|failed| failed.depth >= attack.length)
        {
            return Ok(None);
        }
        let grid = &self.grid;
        let first = self.moves.len();
        let builds = |&cell: &Cell| attack.after.is_none_or(|last| grid.are_aligned(cell, last));
        let threats = grid.at_least(grid.mover, least).filter(builds);
        self.moves.extend(threats.map(|cell| (grid.sum(grid.mover, cell).worth(), cell)));
        let winner = self.first_where(first, |search, cell| {
            let after = (attack.least == Threat::Four).then_some(cell);
            search.succumbs(Attack { length: attack.length - 1, after, ..attack })
        })?;
        if is_stored && winner.is_none() {
            self.table.store(
                key,
                0,
                Entry { step: 0, score: 0, depth: attack.length, bound: Bound::Upper },
            );
        }
        Ok(winner)
    }

    /// Whether the side to move is under a threat, and loses to the attack whatever it answers.
    fn succumbs(&mut self, attack: Attack) -> Result<bool, Spent> {
        let grid = &self.grid;
        let first = self.moves.len();
        match Situation::of(grid) {
            Situation::Wins(..) | Situation::Free => return Ok(false),
            Situation::Loses(_) => return Ok(true),
            Situation::Blocks(cell) => self.moves.push((0, cell)),
            Situation::Defends(fork) => {
                let urgency = |cell| (grid.sum(1 - grid.mover, cell).worth(), cell);
                self.moves.extend(defences(grid, fork).map(urgency));
            }
        }
        Ok(self.first_where(first, |search, _| Ok(search.attack(attack)?.is_none()))?.is_none())
    }

    /// Plays each move from `first` up on the stack, the worthiest first, until `holds` after one.
    fn first_where(
        &mut self,
        first: usize,
        mut holds: impl FnMut(&mut Self, Cell) -> Result<bool, Spent>,
    ) -> Result<Option<Cell>, Spent> {
        while let Some(cell) = self.pop_best(first) {
            if self.with_mark(cell, |search| holds(search, cell))? {
                self.moves.truncate(first);
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}
