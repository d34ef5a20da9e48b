//! The evaluation: one hidden layer in 16-bit integers, updated window by window.

use std::sync::{Arc, LazyLock};

use hotbout_api::games::ataxx::{Board, Move};

use super::{
    features::{FACT_VALUES, FACTS, PATTERNS, PHASES, Planes, Summary, WINDOW_ROWS, WINDOWS},
    policy::{self, TERM_ONE, TERMS},
    position::{Step, each},
    simd::{ONE, Row, Scalar, Simd, WIDTH},
};

/// A score of this much is odds of e to 1.
pub const LOGIT: i32 = 256;
/// An output weight of this much stands for 1.
pub const OUTPUT_ONE: i32 = 64;
/// The first row of the facts, which follow the windows.
pub const FIRST_FACT: usize = WINDOW_ROWS;
/// The first row of the output weights, a row for each phase.
pub const FIRST_OUTPUT: usize = FIRST_FACT + FACTS * FACT_VALUES;
/// The first row of the terms that bypass the hidden layer, a row for each phase. It starts with
/// a constant and the weights of the lead and of the best gain, in sixteenths of a score.
pub const FIRST_DIRECT: usize = FIRST_OUTPUT + PHASES;
/// All rows of a network.
pub const ROWS: usize = FIRST_DIRECT + PHASES;

/// No evaluation is further from 0 than this.
const MOST: i32 = 8000;

/// The weights. As a file they are the rows in order, in little-endian 16-bit numbers, and then
/// a signed byte for each term of the [`policy`].
pub struct Network {
    rows: Box<[Row; ROWS]>,
    terms: Box<[u8; TERMS]>,
}

/// The sum of the rows of a board's windows, from one side's point of view.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    sums: Row,
    planes: Planes,
}

impl Network {
    /// The size of the rows in a file of weights.
    pub const ROW_BYTES: usize = ROWS * WIDTH * 2;
    /// The size of the whole file.
    pub const BYTES: usize = Network::ROW_BYTES + TERMS;

    /// The weights that champion plays with. They are unpacked when first asked for.
    pub fn bundled() -> Arc<Network> {
        static BUNDLED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("weights.bin"));
            Arc::new(network.expect("the bundled weights fit the network"))
        });
        BUNDLED.clone()
    }

    /// Reads a file of weights, or says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, String> {
        let found = bytes.len();
        let wanted = Network::BYTES;
        let wrong_size =
            || format!("it has {found} bytes, and this network's weights have {wanted}");
        if found != wanted {
            return Err(wrong_size());
        }
        let (rows, terms) = bytes.split_at(Network::ROW_BYTES);
        let (rows, _) = rows.as_chunks::<2>().0.as_chunks::<WIDTH>();
        let rows: Box<[Row]> = rows.iter().map(|row| Row(row.map(i16::from_le_bytes))).collect();
        let mut outputs = rows[FIRST_OUTPUT..FIRST_DIRECT].iter().flat_map(|row| row.0);
        if outputs.any(|weight| i8::try_from(weight).is_err()) {
            return Err("an output weight does not fit in a byte".into());
        }
        let rows = rows.try_into().map_err(|_| wrong_size())?;
        Ok(Network { rows, terms: terms.to_vec().try_into().map_err(|_| wrong_size())? })
    }

    /// The score of a board for the side to move, worked out afresh in plain arithmetic.
    pub fn evaluate(&self, board: &Board) -> i32 {
        let planes = Planes::of(board);
        self.score(Scalar, &self.accumulate(planes), &planes.summary())
    }

    /// Each move but a pass, with the logarithm of its odds of being the best, as a score.
    pub fn worths(&self, board: &Board) -> Vec<(Move, i32)> {
        let mut moves = Vec::new();
        self.for_each_move(Planes::of(board), |step, worth| moves.push((step.to_move(), worth)));
        moves
    }

    pub(super) fn accumulate(&self, planes: Planes) -> Accumulator {
        let rows = each(WINDOWS).map(|corner| self.window(Scalar, planes, corner));
        Accumulator { sums: rows.fold(Row([0; WIDTH]), |sums, row| Scalar.add(sums, row)), planes }
    }

    /// The accumulator of `planes`, from that of a board that differs in a few windows.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        simd: impl Simd,
        old: &Accumulator,
        planes: Planes,
    ) -> Accumulator {
        let changed = (old.planes.0[0] ^ planes.0[0]) | (old.planes.0[1] ^ planes.0[1]);
        let in_row = changed | changed >> 1;
        let mut sums = old.sums;
        for corner in each((in_row | in_row >> 7) & WINDOWS) {
            sums = simd.subtract(sums, self.window(simd, old.planes, corner));
            sums = simd.add(sums, self.window(simd, planes, corner));
        }
        Accumulator { sums, planes }
    }

    #[inline(always)]
    pub(super) fn score(&self, simd: impl Simd, windows: &Accumulator, summary: &Summary) -> i32 {
        const PER_SCORE: i32 = ONE as i32 * ONE as i32 * OUTPUT_ONE / LOGIT;
        let mut sums = windows.sums;
        let phase = summary.phase % PHASES;
        for fact in 0..FACTS {
            let value = summary.facts[fact] % FACT_VALUES;
            sums = simd.add(sums, self.rows[FIRST_FACT + fact * FACT_VALUES + value]);
        }
        let hidden = simd.output(sums, self.rows[FIRST_OUTPUT + phase]) / PER_SCORE;
        let weight = |term: usize| i32::from(self.rows[FIRST_DIRECT + phase].0[term]);
        let direct = weight(0) + weight(1) * summary.lead + weight(2) * summary.gain;
        (hidden + direct / 16).clamp(-MOST, MOST)
    }

    /// Calls `visit` with each move and its worth: the logarithm of its odds of being the best,
    /// in the units of a score.
    #[inline(always)]
    pub(super) fn for_each_move(&self, planes: Planes, mut visit: impl FnMut(Step, i32)) {
        policy::for_each_move(
            planes,
            #[inline(always)]
            |term| i32::from(self.terms[term].cast_signed()),
            #[inline(always)]
            |from, to, sum| visit(Step::new(from, to), sum * (LOGIT / TERM_ONE)),
        );
    }

    #[inline(always)]
    fn window(&self, simd: impl Simd, planes: Planes, corner: usize) -> Row {
        self.rows[corner * PATTERNS + simd.pattern(planes, corner)]
    }
}

#[cfg(test)]
mod tests {
    use hotbout_api::{
        Game, Rng,
        games::ataxx::{Ataxx, Rules},
    };

    use super::*;
    use crate::ataxx::simd::{Path, on_path};

    #[test]
    fn updates_on_every_path_equal_a_fresh_scalar_evaluation() {
        let network = Network::bundled();
        let mut rng = Rng::new(7);
        for path in Path::available().repeat(10) {
            let mut game = Ataxx::parse(&Rules::Uai, "x5o/7/2-1-2/7/2-4/7/o5x x 0 1").unwrap();
            let mut running = network.accumulate(Planes::of(game.board()));
            while let Some(step) = rng.pick(&game.legal_moves()) {
                game.play(step);
                let planes = Planes::of(game.board());
                let score = on_path!(path, simd => {
                    running = network.advance(simd, &running, planes);
                    network.score(simd, &running, &planes.summary())
                });
                assert_eq!(score, network.evaluate(game.board()), "{path:?} in {game}");
                let gains = game.legal_moves().into_iter().map(|step| game.board().gain(step));
                assert!(gains.max().is_none_or(|gain| gain == planes.summary().gain), "{game}");
            }
        }
    }

    #[test]
    fn weights_of_the_wrong_size_or_range_are_refused() {
        let refusal = |bytes: &[u8]| Network::from_bytes(bytes).err().unwrap();
        assert!(refusal(&[0; 10]).contains("10 bytes"));
        assert!(refusal(&vec![1; Network::BYTES]).contains("output weight"));
    }
}
