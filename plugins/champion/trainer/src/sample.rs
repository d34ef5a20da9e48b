//! Positions with the scores to learn, and the files that hold them.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use hotbout_api::{
    Game, MoveCode,
    games::ataxx::{Ataxx, Move, Square, Squares},
};
use hotbout_champion::ataxx::features::Planes;

const BOARD_BITS: u32 = 49;
const CERTAIN: f32 = ((1 << 15) - 1) as f32;
/// A file holds at most 268 million samples.
const MAX_BYTES: u64 = 1 << 32;

/// Two planes. The spare bits of the first hold the mover's expected result, and those of the second
/// the code of its best move. A file is a run of samples, each two little-endian words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample([u64; 2]);

impl Sample {
    /// `result` runs from 0 for a loss to 1 for a win.
    pub fn new(Planes([ours, theirs]): Planes, result: f32, best: Move) -> Sample {
        let result = (result * CERTAIN).round() as u64;
        let best = Ataxx::encode_move(best).0;
        Sample([ours | result << BOARD_BITS, theirs | u64::from(best) << BOARD_BITS])
    }

    fn step(self) -> Option<Move> {
        Ataxx::decode_move(MoveCode((self.0[1] >> BOARD_BITS) as u32))
    }

    /// The squares that the best move leaves and takes, under a symmetry; the same for a clone.
    #[inline(always)]
    pub fn best(self, symmetry: usize) -> Option<[usize; 2]> {
        let squares = match self.step()? {
            Move::Clone(to) => [to, to],
            Move::Jump { from, to } => [from, to],
            Move::Pass => return None,
        };
        let image = |square: Square| transform(square.alone().bits(), symmetry).ilog2() as usize;
        Some(squares.map(image))
    }

    #[inline(always)]
    pub fn result(self) -> f32 {
        (self.0[0] >> BOARD_BITS) as f32 / CERTAIN
    }

    /// The board under one of its eight symmetries.
    #[inline(always)]
    pub fn planes(self, symmetry: usize) -> Planes {
        let plane = |side: usize| transform(self.0[side] & Squares::ALL.bits(), symmetry);
        Planes([plane(0), plane(1)])
    }
}

/// Mirrors the files, the ranks and the diagonal, by the bits of `symmetry`.
#[inline(always)]
pub fn transform(mut plane: u64, symmetry: usize) -> u64 {
    const FILE_A: u64 = 0x0408_1020_4081;
    const DIAGONAL: u64 = 0x0001_0101_0101_0101;
    let mut swap = |low: u64, distance: usize| {
        let differing = (plane ^ plane >> distance) & low;
        plane ^= differing | differing << distance;
    };
    for line in 0..3 {
        swap((symmetry as u64 & 1) * (FILE_A << line), 6 - 2 * line);
        swap((symmetry as u64 >> 1 & 1) * (0x7f << (7 * line)), 7 * (6 - 2 * line));
    }
    for offset in 1..7 {
        swap((symmetry as u64 >> 2 & 1) * (DIAGONAL >> (8 * offset) << offset), 6 * offset);
    }
    plane
}

pub fn to_bytes(samples: &[Sample]) -> Vec<u8> {
    samples.iter().flat_map(|sample| sample.0).flat_map(u64::to_le_bytes).collect()
}

pub fn read(path: &Path) -> Result<Vec<Sample>> {
    let bytes = read_up_to(path, MAX_BYTES)?;
    let words = bytes.as_chunks::<8>().0.as_chunks::<2>().0;
    let samples: Vec<_> = words.iter().map(|pair| Sample(pair.map(u64::from_le_bytes))).collect();
    let is_sound = bytes.len() % 16 == 0 && samples.iter().all(|sample| sample.step().is_some());
    ensure!(is_sound, "{} is cut short, or is not a file of samples", path.display());
    Ok(samples)
}

/// The bytes of a file that is no larger than `most`.
pub fn read_up_to(path: &Path, most: u64) -> Result<Vec<u8>> {
    let unreadable = || format!("cannot read {}", path.display());
    let about = fs::metadata(path).with_context(unreadable)?;
    ensure!(
        about.is_file() && about.len() <= most,
        "{} is not a file of at most {most} bytes",
        path.display()
    );
    fs::read(path).with_context(unreadable)
}

/// Replaces a file in one step, so that a run that is stopped leaves no half of one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("part");
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_symmetry_moves_each_square_as_its_bits_say() {
        for (symmetry, square) in
            (0..8).flat_map(|symmetry| (0..49).map(move |square| (symmetry, square)))
        {
            let mirrored = |line, bit| if symmetry & bit == 0 { line } else { 6 - line };
            let file = mirrored(square % 7, 1);
            let rank = mirrored(square / 7, 2);
            let image = if symmetry & 4 == 0 { 7 * rank + file } else { 7 * file + rank };
            assert_eq!(transform(1 << square, symmetry), 1 << image, "{symmetry} of {square}");
        }
    }
}
