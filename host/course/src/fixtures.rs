//! One game that a course calls for: who sits where, and from what seed and start.

use std::{collections::HashMap, sync::Arc};

use hotbout_referee::{BuildId, Identity, Order, Record, Series, seed};
use hotbout_runner::seating;
use hotbout_stats::Score;
use hotbout_store::{Seated, StoredGame};

use crate::{League, Manifest, NamedBuild, TeamSeat, manifest::Seeding};

/// The games that have been played.
pub type Ledger = HashMap<Fixture, Record>;

/// A part of the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Ladder,
    Qualification,
    League(League),
}

impl Phase {
    /// In the order of play.
    pub const ALL: [Phase; 4] = [
        Phase::Ladder,
        Phase::Qualification,
        Phase::League(League::Premier),
        Phase::League(League::Honor),
    ];

    /// The stem of its files.
    pub fn key(self) -> &'static str {
        match self {
            Phase::Ladder => "ladder",
            Phase::Qualification => "qualification",
            Phase::League(league) => league.key(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Phase::Ladder => "Ladder".into(),
            Phase::Qualification => "Qualification".into(),
            Phase::League(league) => league.to_string(),
        }
    }

    /// Its log, within the output folder.
    pub fn log(self) -> String {
        format!("logs/{}.log", self.key())
    }
}

/// One game of a lineup. It depends on no other team, so a late change costs only the games it
/// touches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    pub stage: Phase,
    /// A player for each seat. Against one of the staff, the team comes first.
    pub lineup: Arc<[NamedBuild]>,
    /// Where the first of the lineup sits.
    seat: TeamSeat,
    pub round: u32,
}

/// Fixtures with one key are one game, so identical builds get identical results, even if they
/// roll dice of their own or depend on the clock.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameKey {
    purpose: String,
    /// By seat.
    builds: Vec<BuildId>,
    seed: u64,
    /// Format 1 stored both of the games that two identical builds play on one seed.
    round: Option<u32>,
}

impl GameKey {
    pub fn of(order: &Order, seeding: Seeding) -> GameKey {
        GameKey {
            purpose: order.identity.series.purpose.clone(),
            builds: order.builds().collect(),
            seed: order.seed,
            round: (seeding == Seeding::ByPair).then_some(order.identity.round),
        }
    }

    pub fn purpose(&self) -> &str {
        &self.purpose
    }
}

impl Fixture {
    /// The players by seat.
    pub fn seated(&self) -> Vec<&NamedBuild> {
        self.members().into_iter().map(|member| &self.lineup[usize::from(member)]).collect()
    }

    fn members(&self) -> Vec<u8> {
        let Some(seat) = self.seat.fixed() else {
            return seating(0, self.lineup.len(), self.round);
        };
        let mut members: Vec<u8> = (1..self.lineup.len() as u8).collect();
        members.insert(seat, 0);
        members
    }

    /// The seat of the first of the lineup.
    pub fn seat_of_first(&self) -> usize {
        self.members().iter().position(|&member| member == 0).expect("each member has a seat")
    }

    pub fn seat_of(&self, player: &NamedBuild) -> Option<usize> {
        self.seated().iter().position(|seated| *seated == player)
    }

    /// The rounds in which the seats go round once share a deal: a seed, and an opening.
    fn deal(&self) -> u32 {
        if self.seat == TeamSeat::Both { self.round / self.lineup.len() as u32 } else { self.round }
    }

    pub fn seed(&self, manifest: &Manifest) -> u64 {
        let stage = self.stage.key();
        let label = match (manifest.seeding, &*self.lineup) {
            (Seeding::ByPair, [first, second]) => {
                format!("{stage}\0{}\0{}", first.name, second.name)
            }
            (_, [_, second, ..]) if self.is_against_staff() => format!("{stage}\0{}", second.name),
            _ => stage.into(),
        };
        seed::derive(manifest.seed, &label, self.deal().into())
    }

    /// The first position, if not the game's own.
    pub fn start(&self, manifest: &Manifest) -> Option<String> {
        let Some(book) = &manifest.book else { return manifest.start.clone() };
        Some(book.openings[self.deal() as usize % book.openings.len()].clone())
    }

    /// Whether all but the first of the lineup are there only to be played against.
    fn is_against_staff(&self) -> bool {
        !matches!(self.stage, Phase::League(_)) || self.seat != TeamSeat::Both
    }

    /// The game as its log shows it.
    pub fn stored_game(&self, number: u64, record: Record) -> StoredGame {
        let seated = |it: &NamedBuild| Seated { agent: it.name.clone(), build: it.build };
        let seats = self.seated().into_iter().map(seated).collect();
        StoredGame { id: number, seats, finished: 0, record }
    }

    pub fn order(&self, manifest: &Manifest, series: Series) -> Order {
        let builds: Vec<BuildId> = self.seated().iter().map(|player| player.build).collect();
        Order {
            identity: Identity { series, round: self.round },
            start: self.start(manifest),
            members: self.members(),
            ..Order::single(&manifest.game, &builds, manifest.terms, self.seed(manifest))
        }
    }
}

impl Manifest {
    /// The stages that are played, in order.
    pub(crate) fn stages(&self) -> Vec<Phase> {
        let is_played = |stage: &Phase| match stage {
            Phase::Ladder => !self.ladder.is_empty(),
            Phase::Qualification | Phase::League(_) => self.grading.has_leagues(),
        };
        Phase::ALL.into_iter().filter(is_played).collect()
    }

    /// The games in one meeting of a lineup.
    pub(crate) fn series_length(&self, stage: Phase) -> u32 {
        match stage {
            Phase::Ladder => self.ladder_games,
            Phase::Qualification => self.qualification_games,
            Phase::League(_) => self.league_games,
        }
    }

    /// A lineup's games in a stage, when it has had `earlier` meetings there already.
    pub(crate) fn series(&self, stage: Phase, lineup: &[NamedBuild], earlier: u32) -> Vec<Fixture> {
        let games = self.series_length(stage);
        let lineup: Arc<[NamedBuild]> = lineup.into();
        let fixture = |round| Fixture { stage, lineup: lineup.clone(), seat: self.seat, round };
        (earlier * games..(earlier + 1) * games).map(fixture).collect()
    }

    /// What a stage's games are stored under. Games from another start, seat or seeding differ in it.
    pub(crate) fn purpose(&self, stage: Phase) -> String {
        let mut purpose = format!("course:{}", stage.key());
        if self.seeding == Seeding::Common {
            purpose += " on common seeds";
        }
        if let Some(seat) = self.seat.fixed() {
            purpose += &format!(" in seat {seat}");
        }
        if let Some(start) = &self.start {
            purpose += &format!(" from {start}");
        }
        if let Some(book) = &self.book {
            purpose += &format!(" from the book {}", book.hash);
        }
        purpose
    }

    /// What a game counts for one seat: a win, a draw or a loss against each other seat.
    pub(crate) fn score(&self, record: &Record, seat: usize) -> Score {
        let mut score = Score::against_each(seat, &record.scores, &record.places);
        if let Some(goals) = self.grading.forfeit_goals.filter(|_| !record.forfeits.is_empty()) {
            score.goal_average = i64::from(goals) * (score.wins as i64 - score.losses as i64);
        }
        score
    }
}
