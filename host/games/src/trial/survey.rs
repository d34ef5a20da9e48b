//! What random play shows of a game whose rules do not say it: its properties, and whose pieces
//! the marks on its board are.

use std::collections::{BTreeMap, BTreeSet};

use hotbout_rules::{Position, Seat, Status, drawing::Shape};

use crate::dropped::{Description, Marks};

/// The share of a mark's new appearances that must follow one seat's moves, for it to be that seat's.
const OWNER_SHARE: f64 = 0.9;

/// The marks of a board by their cells.
type Labels = BTreeMap<[u32; 2], String>;

#[derive(Default)]
pub struct Survey {
    has_chance: bool,
    hides_moves: bool,
    has_double_turn: bool,
    has_unbalanced_result: bool,
    lowest_score: i32,
    last_mover: Option<Seat>,
    /// The last board that was seen in this game, and the seat that then moved.
    last_board: Option<(Labels, Option<Seat>)>,
    /// For each mark, how often it has come into a cell by each seat's move.
    writers: BTreeMap<String, BTreeMap<Option<Seat>, u32>>,
    /// The mark that fills over half of a first board.
    commonest: Option<String>,
    marks: BTreeSet<String>,
}

impl Survey {
    pub(super) fn begin_game(&mut self) {
        self.last_mover = None;
        self.last_board = None;
    }

    pub(super) fn see_turn(&mut self, position: &dyn Position) {
        self.hides_moves |= position.hides_moves();
        match position.status() {
            Status::Chance => self.has_chance = true,
            Status::ToMove(seat) => {
                self.has_double_turn |= self.last_mover.replace(seat) == Some(seat)
            }
            Status::Over(outcome) => {
                let results = Seat::all(position.seats()).map(|seat| outcome.result(seat));
                self.has_unbalanced_result |= results.sum::<i32>() != 0;
                self.lowest_score =
                    outcome.scores().iter().copied().fold(self.lowest_score, i32::min);
            }
        }
    }

    /// While no mark has an owner, each is drawn as a label.
    pub(super) fn see_board(&mut self, position: &dyn Position) {
        let shapes = position.draw(None).shapes;
        let cells = shapes.iter().filter(|shape| matches!(shape, Shape::Cell { .. })).count();
        let label = |shape| match shape {
            Shape::Label { at, text, .. } => Some((at.map(f32::to_bits), text)),
            _ => None,
        };
        let labels: Labels = shapes.into_iter().filter_map(label).collect();
        self.marks.extend(labels.values().cloned());
        match self.last_board.take() {
            Some((before, mover)) => {
                for (_, mark) in labels.iter().filter(|(at, mark)| before.get(*at) != Some(mark)) {
                    *self.writers.entry(mark.clone()).or_default().entry(mover).or_default() += 1;
                }
            }
            None => {
                let fills_half =
                    |mark: &&String| 2 * labels.values().filter(|it| it == mark).count() > cells;
                self.commonest = self.marks.iter().find(fills_half).cloned();
            }
        }
        let mover = if let Status::ToMove(seat) = position.status() { Some(seat) } else { None };
        self.last_board = Some((labels, mover));
    }

    fn found_marks(&self) -> Marks {
        let owner = |(mark, writers): (&String, &BTreeMap<Option<Seat>, u32>)| {
            let (seat, &count) = writers.iter().max_by_key(|(_, count)| **count)?;
            let is_owner =
                f64::from(count) >= OWNER_SHARE * f64::from(writers.values().sum::<u32>());
            seat.filter(|_| is_owner).map(|seat| (mark.clone(), seat))
        };
        let mut owners: BTreeMap<String, Seat> = self.writers.iter().filter_map(owner).collect();
        let is_background =
            |blank: &String| self.marks.iter().all(|it| it == blank || owners.contains_key(it));
        let blank = self.commonest.clone().filter(is_background);
        // Where some numbers are nobody's, all of them are counts.
        let is_number = |mark: &String| mark.parse::<i32>().is_ok();
        let is_count = |mark: &String| {
            is_number(mark) && !owners.contains_key(mark) && Some(mark) != blank.as_ref()
        };
        if self.marks.iter().any(is_count) {
            owners.retain(|mark, _| !is_number(mark));
        }
        Marks { owners, blank }
    }

    /// Adds what has been found to the description of a program's game.
    pub fn complete(&self, description: &mut Description) {
        if description.program.is_none() {
            return;
        }
        let properties = &mut description.properties;
        properties.two_players_alternating =
            description.seats == 2 && !self.has_double_turn && !self.hides_moves;
        properties.complete_information &= !self.hides_moves;
        properties.determinism = !self.has_chance;
        properties.zero_sum = !self.has_unbalanced_result;
        description.marks = self.found_marks();
        description.forfeit_score = self.lowest_score;
    }
}
