//! How likely each move is to be the best, without playing it: a sum of learnt terms.
//!
//! The engine adds the terms up, and the trainer lists them, through the same code.

use std::ops::Add;

use super::{
    features::{Gains, PHASES, Planes, phase},
    position::{ALL, Step, each, grown, jumps, neighbours},
};

/// The patterns of the eight squares round one, each free, ours, theirs or no square.
pub const RINGS: usize = 1 << 16;
/// The first term for the ring round a target: a table for clones, then one for jumps.
const FIRST_TARGET: usize = 0;
/// The first for the ring round a jump's source: out of the other side's reach, then within it.
const FIRST_SOURCE: usize = FIRST_TARGET + 2 * RINGS;
/// The first for a move's two squares. All terms before it are for rings.
pub const FIRST_STEP: usize = FIRST_SOURCE + 2 * RINGS;
/// The first for the captures, in each phase: by a clone, a jump, and a jump where a clone could go.
pub const FIRST_CAPTURES: usize = FIRST_STEP + (1 << Step::BITS);
/// The first for the best reply in the hole that a jump leaves, with the best elsewhere, in each phase.
pub const FIRST_REPLY: usize = FIRST_CAPTURES + PHASES * 3 * CAPTURES;
/// All terms.
pub const TERMS: usize = FIRST_REPLY + PHASES * GAINS * GAINS;
/// A move captures fewer pieces than this.
pub const CAPTURES: usize = 9;
/// A term of this much is odds of e to 1.
pub const TERM_ONE: i32 = 16;

/// A reply's gain, as [`Gains::best`] counts it, is below this.
const GAINS: usize = 19;

/// For each square, the part of its ring that is off the board.
static EDGES: [u8; 64] = {
    let mut edges = [0; 64];
    let mut square = 0;
    while square < 49 {
        edges[square] = !around(grown(1 << square), square) as u8;
        square += 1;
    }
    edges
};

/// The eight bits round a square, from the lower left.
#[inline(always)]
const fn around(plane: u64, square: usize) -> usize {
    let block = (plane << 8 >> square) as usize;
    block & 7 | block >> 4 & 8 | block >> 5 & 16 | block >> 9 & 0xe0
}

/// The pattern round a square: eight bits of each plane, with the edge as a gap.
#[inline(always)]
pub fn ring(Planes([ours, theirs]): Planes, square: usize) -> usize {
    around(ours, square) | around(theirs, square) << 8 | (usize::from(EDGES[square % 64]) * 0x101)
}

/// Calls `visit` with each move's source and target, which are one square for a clone, and with
/// the sum of its terms.
#[inline(always)]
pub fn for_each_move<T: Copy + Default + Add<Output = T>>(
    planes: Planes,
    term: impl Fn(usize) -> T,
    mut visit: impl FnMut(usize, usize, T),
) {
    let position = planes.position();
    let ours = position.ours;
    let theirs = position.theirs;
    let empty = position.empty;
    let near = grown(ours);
    let threatened = grown(grown(theirs));
    let phase = phase(empty);
    let mut sources = [T::default(); 64];
    for from in each(ours & grown(grown(empty))) {
        let table = (threatened >> from & 1) as usize;
        sources[from % 64] = term(FIRST_SOURCE + table * RINGS + ring(planes, from));
    }
    for to in each(position.reach()) {
        let captured = neighbours(to) & theirs;
        let pattern = ring(planes, to);
        let held = ours | captured | 1 << to;
        let left = theirs ^ captured;
        let (reply, _) = Gains::new(left, held, empty ^ 1 << to).best(ALL);
        let replies = FIRST_REPLY + (phase * GAINS + reply) * GAINS;
        let captures = FIRST_CAPTURES + phase * 3 * CAPTURES + captured.count_ones() as usize;
        let step = |from| FIRST_STEP + usize::from(Step::new(from, to).0);
        let could_clone = (near >> to & 1) as usize;
        if could_clone == 1 {
            let target = term(FIRST_TARGET + pattern) + term(captures);
            visit(to, to, target + term(replies) + term(step(to)));
        }
        let target =
            term(FIRST_TARGET + RINGS + pattern) + term(captures + (1 + could_clone) * CAPTURES);
        let cloned = grown(left);
        let reached = grown(grown(left));
        for from in each(jumps(to) & ours) {
            let exposed = u64::from((neighbours(from) & held).count_ones());
            let hole = ((2 * exposed + 1) * (reached >> from & 1) + (cloned >> from & 1)) as usize;
            visit(from, to, target + sources[from % 64] + term(replies + hole) + term(step(from)));
        }
    }
}

#[cfg(test)]
mod tests {
    use hotbout_api::{
        Game, Rng,
        games::ataxx::{Ataxx, Move, Rules},
    };

    use super::*;

    #[test]
    fn it_visits_each_legal_move_once_with_terms_that_exist() {
        let mut rng = Rng::new(4);
        for fen in ["x5o/7/7/7/7/7/o5x x 0 1", "x5o/7/2-1-2/7/2-4/7/o5x x 0 1"].repeat(10) {
            let mut game = Ataxx::parse(&Rules::Uai, fen).unwrap();
            while let Some(step) = rng.pick(&game.legal_moves()) {
                let mut left = game.legal_moves();
                let term = |term| usize::from(term >= TERMS);
                for_each_move(Planes::of(game.board()), term, |from, to, strays| {
                    let place = left.iter().position(|&step| step == Step::new(from, to).to_move());
                    left.swap_remove(place.unwrap());
                    assert_eq!(strays, 0, "{game}");
                });
                assert!(left.iter().all(|&step| step == Move::Pass), "{game}");
                game.play(step);
            }
        }
    }

    #[test]
    fn a_ring_does_not_wrap_round_the_board() {
        for square in 0..49 {
            let off_board = 8 - neighbours(square).count_ones();
            let pattern = ring(Planes([ALL, 0]), square);
            assert_eq!((pattern % 256, (pattern / 256).count_ones()), (255, off_board));
            assert_eq!(
                ring(Planes([!grown(1 << square) & ALL, 0]), square).count_ones(),
                2 * off_board
            );
        }
    }
}
