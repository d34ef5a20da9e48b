//! Games that no arena stores: a match, and a single move.

use std::collections::HashSet;

use hotbout_players::{Contestant, Core, Launcher};
use hotbout_referee::{
    Clock, FaultKind, Fingerprint, Forfeit, Identity, Order, Player, Record, Seating, Series,
    Terms, Trouble, View, seed,
};
use hotbout_rules::{GameSpec, Position, Seat, Status, text::escape_lines};
use hotbout_stats::Tally;
use hotbout_store::{GameId, Seated, StoredGame, now};

use crate::{Error, Named, openings::Openings, schedule::seating, views::Table};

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

impl Match {
    /// Who plays whom, as indexes into the agents.
    pub fn lineups(&self) -> Vec<Vec<u32>> {
        let (agents, seats) = (self.agents.len() as u32, self.game.seats());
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

    /// Every game, lineup by lineup.
    pub fn orders_seated(&self, seats: Seats) -> impl Iterator<Item = Order> {
        let games = move |(index, lineup): (u64, Vec<u32>)| {
            let seed = seed::derive(self.seed, "lineup", index);
            (0..self.games).map(move |round| self.order(&lineup, seats, seed, round))
        };
        (0..).zip(self.lineups()).flat_map(games)
    }

    fn order(&self, lineup: &[u32], seats: Seats, seed: u64, round: u32) -> Order {
        let members = match seats {
            Seats::Rotating => seating(seed, lineup.len(), round),
            Seats::Fixed => (0..lineup.len() as u8).collect(),
        };
        let build = |&member: &u8| self.agents[lineup[usize::from(member)] as usize].build.id;
        let series = Series { contest: 0, purpose: "match".into(), lineup: lineup.into() };
        let shares_deal = self.openings.is_some() && seats == Seats::Rotating;
        let deal = if shares_deal { round / lineup.len() as u32 } else { round };
        Order {
            identity: Identity { series, round },
            game: self.game.clone(),
            start: self
                .openings
                .as_ref()
                .map_or_else(|| self.start.clone(), |openings| openings.get(self.seed, deal)),
            seed: seed::derive(seed, "game", deal.into()),
            terms: self.terms,
            builds: members.iter().map(build).collect(),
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

    /// A table with a row for each agent, and no games yet.
    pub fn table(&self) -> Table {
        let entrants = self.agents.iter().map(|agent| (agent.name.clone(), agent.build.id));
        Table::new(&self.game, self.terms.limit.to_string(), entrants)
    }
}

/// Adds games to a table, and knows a repeat of one that it has added before.
#[derive(Debug, Default)]
pub struct GameCounter {
    seen: HashSet<Fingerprint>,
    repeats: u64,
}

impl GameCounter {
    /// Adds a game whose lineup holds rows of the table, as those of a [`Match`] do.
    pub fn add(&mut self, table: &mut Table, record: &Record) {
        let mut tally = tally(record);
        if !self.seen.insert(record.fingerprint()) {
            tally.mark_repeat(&record.order.members, &record.places);
            self.repeats += 1;
        }
        let lineup = &record.order.identity.series.lineup;
        let rows: Vec<usize> = lineup.iter().map(|&row| row as usize).collect();
        table.add(&rows, &tally);
    }

    /// How many of the games were repeats.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }
}

fn tally(record: &Record) -> Tally {
    let members = &record.order.members;
    let mut tally = Tally::new(members.len());
    tally.add_game(members, &record.scores, &record.places);
    for forfeit in &record.forfeits {
        tally.add_forfeit(members[forfeit.seat.index()].into(), forfeit.fault.kind as usize);
    }
    tally
}

/// A game among these agents, in the form in which games are shown and logged.
pub fn with_names(id: GameId, agents: &[Named], record: Record) -> StoredGame {
    let Order { identity, members, .. } = &record.order;
    let agents =
        members.iter().map(|&at| &agents[identity.series.lineup[usize::from(at)] as usize]);
    let seats = agents.map(|agent| Seated { agent: agent.name.clone(), build: agent.build.id });
    StoredGame { id, seats: seats.collect(), finished: now(), record }
}

/// Checks that each agent plays the game and starts, so that a failure to is never a score.
pub fn check_agents(
    agents: &[Named],
    game: &GameSpec,
    terms: Terms,
    launcher: &Launcher,
) -> Result<(), Error> {
    let seating = Seating { game: game.clone(), seat: Seat(0), seed: 0, terms };
    agents.iter().try_for_each(|agent| seat(agent, &seating, launcher).map(drop))
}

/// A contestant that is ready for a game.
pub fn seat(agent: &Named, seating: &Seating, launcher: &Launcher) -> Result<Contestant, Error> {
    let refuse = |why: String| Error::Agent { agent: agent.given.clone(), why: escape_lines(&why) };
    agent.build.plays(&seating.game).map_err(refuse)?;
    let mut contestant = Contestant::new(agent.build.clone(), launcher);
    match contestant.begin(seating) {
        Ok(()) => Ok(contestant),
        Err(Trouble::Host(error)) => Err(error.into()),
        Err(Trouble::Agent(fault)) => Err(refuse(format!("{fault}\n{}", contestant.take_log()))),
    }
}

/// What an agent did when it was asked for one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its move in the game's notation, or what it did instead.
    pub step: Result<String, Forfeit>,
    /// The end of what it printed.
    pub log: String,
}

/// Asks an agent for one move, and checks it as the referee would.
pub fn choose(
    agent: &Named,
    game: &GameSpec,
    position: &dyn Position,
    terms: Terms,
    seed: u64,
    launcher: &Launcher,
) -> Result<Choice, Error> {
    let seat_to_move = match position.status() {
        Status::ToMove(seat) => seat,
        Status::Chance => return Err(Error::Usage("chance moves next, not a player".into())),
        Status::Over(outcome) => {
            return Err(Error::Usage(format!("the game is over ({})", outcome.ending())));
        }
    };
    let seating = Seating {
        game: game.clone(),
        seat: seat_to_move,
        seed: seed::for_seat(seed, seat_to_move),
        terms,
    };
    Core::lend(|| {
        let (mut contestant, mut clock) = (seat(agent, &seating, launcher)?, Clock::new(&terms));
        let answer = contestant.act(&View::new(position, seating.seat), &clock.allowance(&clock));
        let step = answer.and_then(|answer| {
            clock.charge(answer.cpu)?;
            let text = position.move_text(answer.step);
            match position.duplicate().try_play(answer.step) {
                true => Ok(text),
                false => Err(FaultKind::illegal_move(&text)),
            }
        });
        let log = contestant.take_log();
        let step = match step {
            Ok(text) => Ok(text),
            Err(Trouble::Host(error)) => return Err(error.into()),
            Err(Trouble::Agent(fault)) => Err(Forfeit {
                seat: seating.seat,
                ply: 0,
                fault,
                position: position.to_string(),
                log: log.clone(),
            }),
        };
        Ok(Choice { step, log })
    })
}
