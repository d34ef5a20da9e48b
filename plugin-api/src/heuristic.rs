//! The macro that turns a function into a heuristic plugin, and the session that serves it.

use hotbout_abi::messages::{Reply, Request};
use hotbout_rules::puzzles::Puzzle;

use crate::session::Session;

/// Makes this library a heuristic for a puzzle. Use it once, in a crate of the type `cdylib`.
///
/// The function takes a state and estimates the moves that are left.
///
/// ```
/// use hotbout_api::{export_heuristic, puzzles::rush_hour::Board};
///
/// fn estimate(board: &Board) -> u32 {
///     board.blockers().count() as u32
/// }
///
/// export_heuristic!(estimate);
/// ```
#[macro_export]
macro_rules! export_heuristic {
    ($estimate:expr) => {
        $crate::abi::export_table!($crate::offer_table!(::std::vec![
            $crate::session::Offer::heuristic($estimate, |_| {
                ::std::result::Result::Ok($crate::heuristic::open($estimate))
            })
        ]));
    };
}

struct Estimating<P>(fn(&P) -> u32);

/// A session that answers with `estimate`.
pub fn open<P: Puzzle>(estimate: fn(&P) -> u32) -> Box<dyn Session> {
    Box::new(Estimating(estimate))
}

impl<P: Puzzle> Session for Estimating<P> {
    fn call(&mut self, request: Request) -> Result<Reply, String> {
        let estimate = |text: &str| match text.parse() {
            Ok(state) => Ok(self.0(&state)),
            Err(error) => Err(format!("it cannot read the state {text}: {error}")),
        };
        let states = request.states.unwrap_or_default().lines();
        Ok(Reply { estimates: states.map(estimate).collect::<Result<_, _>>()?, ..Reply::default() })
    }
}
