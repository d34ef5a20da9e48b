//! Scores, for the side to move. No evaluation passes [`PROVEN`].

/// Winning now. Each ply of delay takes one off.
pub const WIN: i32 = 30_000;
/// A score beyond this is a forced win, and below its negative a forced loss.
pub const PROVEN: i32 = WIN - 2000;

/// Whether a score is a forced win or loss.
#[inline(always)]
pub fn is_proven(score: i32) -> bool {
    score.abs() > PROVEN
}

/// The score of the same result, `plies` later.
#[inline(always)]
pub(crate) fn delayed(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score - score.signum() * plies } else { score }
}
