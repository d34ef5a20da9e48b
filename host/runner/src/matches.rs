//! A match: some agents, and the orders for their games.

use std::ops::Range;

use hotbout_players::Named;
use hotbout_referee::{Identity, Order, Series, Terms, seed};
use hotbout_rules::GameSpec;

use crate::{openings::Openings, seating::seating};

/// Some agents, and the games that they are to play.
#[derive(Clone, Debug)]
pub struct Match {
    /// The game.
    pub game: GameSpec,
    /// The agents. If there are more than seats, each choice of them is a lineup; if there are
    /// fewer, they take seats in turn until all are filled.
    pub agents: Vec<Named>,
    /// The games of each lineup.
    pub games: u32,
    /// The conditions of play.
    pub terms: Terms,
    /// The source of every game's seed.
    pub seed: u64,
    /// The first position of every game, if not the game's own and there are no openings.
    pub start: Option<String>,
    /// Openings. Where seats rotate, each is played once from each seat, with one seed.
    pub openings: Option<Openings>,
    /// Whether only the lineups with the first agent are played.
    pub gauntlet: bool,
}

/// Who sits where in the games of a lineup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    /// Each agent takes each seat in turn.
    Rotating,
    /// The agents sit in the order given, in every game.
    Fixed,
}

/// Games of a match that can all be played at once: some rounds of some lineups.
#[derive(Clone, Debug)]
pub struct Stage<'a> {
    pub(crate) contest: &'a Match,
    pub(crate) seats: Seats,
    pub(crate) lineups: Vec<Vec<u32>>,
    pub(crate) rounds: Range<u32>,
}

/// How often a lineup's seats rotate before the next lineup plays. So a match that is cut short is
/// level, and yet a process serves for more than one game.
const ROTATIONS_AT_A_TIME: usize = 10;

impl Stage<'_> {
    /// Every game.
    pub fn into_orders(self) -> impl Iterator<Item = Order> {
        let block = ROTATIONS_AT_A_TIME * self.contest.game.seats();
        let lineups = self.lineups.len();
        let end = self.rounds.end;
        let games = self.rounds.clone().step_by(block).flat_map(move |first| {
            let rounds = move |lineup| (first..end).take(block).map(move |round| (lineup, round));
            (0..lineups).flat_map(rounds)
        });
        games.map(move |(lineup, round)| self.order(lineup, round))
    }

    /// The order for a game, if it is one of this stage's.
    pub fn order_of(&self, game: &Identity) -> Option<Order> {
        let lineup = self.lineups.iter().position(|lineup| *lineup == game.series.lineup)?;
        self.rounds.contains(&game.round).then(|| self.order(lineup, game.round))
    }

    fn order(&self, index: usize, round: u32) -> Order {
        let lineup = &self.lineups[index];
        // Seats that play alone all get the same deals.
        let index = if lineup.len() == 1 { 0 } else { index as u64 };
        let seed = seed::derive(self.contest.seed, "lineup", index);
        self.contest.order(lineup, self.seats, seed, round)
    }
}

impl Match {
    /// Who plays whom, as indexes into the agents.
    pub fn lineups(&self) -> Vec<Vec<u32>> {
        let agents = self.agents.len() as u32;
        let seats = self.game.seats();
        if agents as usize <= seats {
            return vec![(0..agents).cycle().take(seats).collect()];
        }
        let head = if self.gauntlet { vec![0] } else { Vec::new() };
        (head.len()..seats).fold(vec![head], |lineups, _| {
            let longer = |lineup: Vec<u32>| {
                let first = lineup.last().map_or(0, |last| last + 1);
                (first..agents).map(move |next| [&lineup[..], &[next]].concat())
            };
            lineups.into_iter().flat_map(longer).collect()
        })
    }

    /// Every game.
    pub fn orders_seated(&self, seats: Seats) -> impl Iterator<Item = Order> {
        Stage { contest: self, seats, lineups: self.lineups(), rounds: 0..self.games }.into_orders()
    }

    fn order(&self, lineup: &[u32], seats: Seats, seed: u64, round: u32) -> Order {
        let members = match seats {
            Seats::Rotating => seating(seed, lineup.len(), round),
            Seats::Fixed => (0..lineup.len() as u8).collect(),
        };
        let seat = |&member: &u8| self.agents[lineup[usize::from(member)] as usize].seat();
        let series = Series { contest: 0, purpose: "match".into(), lineup: lineup.into() };
        let shares_deal = self.openings.is_some() && seats == Seats::Rotating;
        let deal = if shares_deal { round / lineup.len() as u32 } else { round };
        Order {
            identity: Identity { series, round },
            game: self.game.full_name().clone(),
            start: self
                .openings
                .as_ref()
                .map_or_else(|| self.start.clone(), |openings| openings.get(self.seed, deal)),
            seed: seed::derive(seed, "game", deal.into()),
            terms: self.terms,
            seats: members.iter().map(seat).collect(),
            members,
        }
    }

    /// The agent in each seat of one of the match's games.
    pub fn seated(&self, order: &Order) -> Vec<&Named> {
        let lineup = &order.identity.series.lineup;
        order
            .members
            .iter()
            .map(|&member| &self.agents[lineup[usize::from(member)] as usize])
            .collect()
    }
}
