//! What an agent is told when it must move.

use std::time::Duration;

use hotbout_rules::{Game, Limit, Rng, Seat};
use hotbout_search::Budget;

use crate::MoveReport;

/// One request for a move.
///
/// ```
/// use hotbout_api::{Limit, Rng, Seat, Turn, GameSpec, games::nim::Nim};
///
/// let game: Nim = GameSpec::of::<Nim>("take=3")?.typed("5")?;
/// let mut rng = Rng::new(1);
/// let mut turn = Turn::<Nim>::new(&game, Seat(0), Limit::Nodes(100), &mut rng);
///
/// assert_eq!(turn.view().pile(), 5);
/// assert_eq!(turn.seat(), Seat(0));
/// assert_eq!(turn.moves().len(), 3);
/// assert_eq!(turn.sample().pile(), 5);
/// assert!(turn.rng().below(6) < 6);
/// assert_eq!(turn.time_left(), None);
/// assert_eq!(turn.nodes_left(), Some(100));
/// assert!(turn.budget().visit().is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Turn<'a, G: Game> {
    view: &'a G::View,
    seat: Seat,
    limit: Limit,
    rng: &'a mut Rng,
    report: MoveReport,
}

impl<'a, G: Game> Turn<'a, G> {
    /// A turn, as the host makes one. Tests of an agent can make their own.
    pub fn new(view: &'a G::View, seat: Seat, limit: Limit, rng: &'a mut Rng) -> Turn<'a, G> {
        Turn { view, seat, limit, rng, report: MoveReport::default() }
    }

    /// What this seat knows. In a game with nothing hidden, this is the game itself.
    pub fn view(&self) -> &'a G::View {
        self.view
    }

    /// The seat that moves.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The legal moves. There is always at least one.
    pub fn moves(&self) -> std::vec::IntoIter<G::Move> {
        // A seat's own moves never depend on what is hidden from it, so any sample has them.
        G::sample(self.view, &mut Rng::new(0)).legal_moves().into_iter()
    }

    /// A full state that fits the view, with anything hidden filled in at random.
    pub fn sample(&mut self) -> G {
        G::sample(self.view, self.rng)
    }

    /// A random source. It is seeded, so a game can be played again move for move.
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// What is left of the limit: the base of a clock is the time that remains.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// The CPU time after which the game is lost, as of the start of the turn.
    pub fn time_left(&self) -> Option<Duration> {
        match self.limit {
            Limit::Clock { base: time, .. } | Limit::MoveTime(time) => Some(time),
            Limit::Nodes(_) | Limit::Depth(_) => None,
        }
    }

    /// The nodes that this move may search, under a node limit.
    pub fn nodes_left(&self) -> Option<u64> {
        match self.limit {
            Limit::Nodes(nodes) => Some(nodes),
            _ => None,
        }
    }

    /// The plies that this move may search, under a depth limit.
    pub fn depth(&self) -> Option<u32> {
        match self.limit {
            Limit::Depth(plies) => Some(plies),
            _ => None,
        }
    }

    /// Where to say what the search found. It is kept with the game.
    pub fn report(&mut self) -> &mut MoveReport {
        &mut self.report
    }

    /// A share of the time that is safe to spend on this move; none unless the limit is a time.
    pub fn time_share(&self) -> Option<Duration> {
        self.limit.time_share(30)
    }

    /// A budget for a search that starts now: the move's share of the time, its nodes or its depth.
    pub fn budget(&self) -> Budget {
        self.budget_within(Duration::MAX)
    }

    /// As [`Turn::budget`], but for no more time than `most`.
    pub fn budget_within(&self, most: Duration) -> Budget {
        match self.limit {
            Limit::Nodes(nodes) => Budget::nodes(nodes),
            Limit::Depth(plies) => Budget::depth(plies),
            _ => Budget::time(self.time_share().unwrap_or_default().min(most)),
        }
    }
}
