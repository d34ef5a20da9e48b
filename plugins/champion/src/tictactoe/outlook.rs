//! Running totals over the free cells, for one side.

use hotbout_api::games::tictactoe::MAX_SIZE;

use super::{
    cell::{Cell, bits},
    shape::{CLASSES, Sum},
};

/// A cell of a lower class is no better than one of a blank board. Leaving those out of the
/// census makes it the same for any size of board.
const LEAST_CLASS: usize = 5;

/// The free cells by how forcing they are and by class, and their worth in all.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// For each threat, a word of cells for each row.
    pub cells: [[u32; MAX_SIZE]; 5],
    pub counts: [u32; 5],
    pub worth: i32,
    census: [u16; CLASSES],
    /// A bit for each class that has had a cell.
    present: [u64; CLASSES / 64],
}

impl Outlook {
    pub const EMPTY: Outlook = Outlook {
        cells: [[0; MAX_SIZE]; 5],
        counts: [0; 5],
        worth: 0,
        census: [0; CLASSES],
        present: [0; CLASSES / 64],
    };

    #[inline(always)]
    pub fn add(&mut self, cell: Cell, sum: Sum) {
        self.present[sum.class() / 64] |= 1 << (sum.class() % 64);
        self.count(cell, sum, 1);
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Cell, sum: Sum) {
        self.count(cell, sum, -1);
    }

    /// Forgets the classes that have no cell left, which makes the census quicker to read.
    pub fn tidy(&mut self) {
        for class in (0..CLASSES).filter(|&class| self.census[class] == 0) {
            self.present[class / 64] &= !(1 << (class % 64));
        }
    }

    /// Each class that has cells, with how many, and perhaps some that have none.
    #[inline]
    pub fn census(&self) -> impl Iterator<Item = (usize, u16)> {
        let words = self.present.iter().enumerate();
        let classes = words.flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit));
        classes.filter(|&class| class >= LEAST_CLASS).map(|class| (class, self.census[class]))
    }

    #[inline(always)]
    fn count(&mut self, cell: Cell, sum: Sum, sign: i16) {
        let threat = sum.threat() as usize;
        let class = sum.class();
        self.cells[threat][cell / MAX_SIZE % MAX_SIZE] ^= 1 << (cell % MAX_SIZE);
        self.counts[threat] = self.counts[threat].wrapping_add_signed(sign.into());
        self.census[class] = self.census[class].wrapping_add_signed(sign);
        self.worth += i32::from(sign) * sum.worth();
    }
}
