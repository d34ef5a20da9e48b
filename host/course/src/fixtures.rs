//! The games that a course calls for.

use std::collections::HashMap;

use hotbout_referee::{BuildId, Identity, Order, Record, Series, seed};
use hotbout_stats::Score;
use hotbout_store::{Seated, StoredGame};

use crate::{League, Manifest, NamedBuild, TeamSeat, manifest::Seeding};

/// The games that have been played.
pub type Ledger = HashMap<Fixture, Record>;

/// A part of the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Qualification,
    League(League),
}

impl Phase {
    /// In the order of play.
    pub const ALL: [Phase; 3] =
        [Phase::Qualification, Phase::League(League::Premier), Phase::League(League::Honor)];

    /// The stem of its files.
    pub fn key(self) -> &'static str {
        match self {
            Phase::Qualification => "qualification",
            Phase::League(league) => league.key(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Phase::Qualification => "Qualification".into(),
            Phase::League(league) => league.to_string(),
        }
    }

    /// Its log, within the output folder.
    pub fn log(self) -> String {
        format!("logs/{}.log", self.key())
    }
}

/// One game of a pair. It depends on no third team, so a late change costs only the games it touches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    pub stage: Phase,
    pub pair: [NamedBuild; 2],
    /// Where the first of the pair sits.
    seat: TeamSeat,
    pub round: u32,
}

/// Fixtures with one key are one game, so identical builds get identical results, even if they
/// roll dice of their own or depend on the clock.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameKey {
    /// By seat.
    builds: Vec<BuildId>,
    seed: u64,
    /// Format 1 stored both of the games that two identical builds play on one seed.
    round: Option<u32>,
}

impl GameKey {
    pub fn of(order: &Order, seeding: Seeding) -> GameKey {
        let round = (seeding == Seeding::ByPair).then_some(order.identity.round);
        GameKey { builds: order.builds().collect(), seed: order.seed, round }
    }
}

impl Fixture {
    /// The players by seat.
    pub fn seated(&self) -> [&NamedBuild; 2] {
        self.members().map(|member| &self.pair[usize::from(member)])
    }

    fn members(&self) -> [u8; 2] {
        if self.seat_of_first() == 0 { [0, 1] } else { [1, 0] }
    }

    /// The seat of the first of the pair.
    pub fn seat_of_first(&self) -> usize {
        self.seat.fixed().unwrap_or(self.round as usize % 2)
    }

    pub fn seat_of(&self, player: &NamedBuild) -> Option<usize> {
        self.seated().iter().position(|seated| *seated == player)
    }

    /// Two rounds with the seats swapped share a seed, so both players get the same deal and dice.
    pub fn seed(&self, manifest: &Manifest) -> u64 {
        let [first, second] = &self.pair;
        let stage = self.stage.key();
        let label = match manifest.seeding {
            Seeding::ByPair => format!("{stage}\0{}\0{}", first.name, second.name),
            Seeding::Common if self.is_against_staff() => format!("{stage}\0{}", second.name),
            Seeding::Common => stage.into(),
        };
        let index = if self.seat == TeamSeat::Both { self.round / 2 } else { self.round };
        seed::derive(manifest.seed, &label, index.into())
    }

    /// Whether the second of the pair is there only to be played against.
    fn is_against_staff(&self) -> bool {
        self.stage == Phase::Qualification || self.seat != TeamSeat::Both
    }

    /// The game as its log shows it.
    pub fn stored_game(&self, number: u64, record: Record) -> StoredGame {
        let seats = self.seated().map(|it| Seated { agent: it.name.clone(), build: it.build });
        StoredGame { id: number, seats: seats.into(), finished: 0, record }
    }

    pub fn order(&self, manifest: &Manifest, series: Series) -> Order {
        Order {
            identity: Identity { series, round: self.round },
            game: manifest.game.full_name().clone(),
            start: manifest.start.clone(),
            seed: self.seed(manifest),
            terms: manifest.terms,
            members: self.members().into(),
            seats: self.seated().map(|player| player.build.into()).into(),
        }
    }
}

impl Manifest {
    /// A pair's games in a stage. Unless the seat is fixed, the first of them starts in the first.
    pub(crate) fn series(&self, stage: Phase, pair: [&NamedBuild; 2]) -> Vec<Fixture> {
        let games = match stage {
            Phase::Qualification => self.qualification_games,
            Phase::League(_) => self.league_games,
        };
        let fixture =
            |round| Fixture { stage, pair: pair.map(NamedBuild::clone), seat: self.seat, round };
        (0..games).map(fixture).collect()
    }

    /// Each team's series against each opponent, team by team.
    pub(crate) fn qualification(&self) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        for team in self.teams.iter().filter_map(|team| team.player()) {
            for opponent in &self.opponents {
                fixtures.extend(self.series(Phase::Qualification, [&team, opponent]));
            }
        }
        fixtures
    }

    /// All against all; or, as two teams cannot share a fixed seat, each against all the staff.
    pub(crate) fn league(&self, league: League, members: &[NamedBuild]) -> Vec<Fixture> {
        let stage = Phase::League(league);
        let mut fixtures = Vec::new();
        for (at, member) in members.iter().enumerate() {
            let pairs: Vec<[&NamedBuild; 2]> = if self.seat == TeamSeat::Both {
                members[..at].iter().map(|earlier| [earlier, member]).collect()
            } else {
                self.staff().into_iter().map(|opponent| [member, opponent]).collect()
            };
            fixtures.extend(pairs.into_iter().flat_map(|pair| self.series(stage, pair)));
        }
        fixtures
    }

    /// The opponents and the teacher's agent, each once.
    pub(crate) fn staff(&self) -> Vec<&NamedBuild> {
        let teacher = self.teacher.iter().filter(|teacher| !self.opponents.contains(teacher));
        self.opponents.iter().chain(teacher).collect()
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
        purpose
    }

    /// What a game counts for one seat.
    pub(crate) fn score(&self, record: &Record, seat: usize) -> Score {
        let mut score = Score::of_seat(seat, &record.scores, &record.places);
        if let Some(goals) = self.grading.forfeit_goals.filter(|_| !record.forfeits.is_empty()) {
            score.goal_average = i64::from(goals) * (score.wins as i64 - score.losses as i64);
        }
        score
    }
}
