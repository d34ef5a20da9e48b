//! Scores, for the side to move. No evaluation passes [`PROVEN`].

use hotbout_api::MoveReport;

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

/// Reports a score, as the moves to the end if it is proven.
pub(crate) fn report(score: i32, report: &mut MoveReport) {
    if is_proven(score) {
        let plies = (WIN - score.abs()).max(1);
        report.mate(score.signum() * ((plies + 1) / 2));
    } else {
        report.score(score);
    }
}
