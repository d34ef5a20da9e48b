//! The games that a course calls for.

use std::collections::HashMap;

use hotbout_referee::{Identity, Order, Record, Series, seed};
use hotbout_stats::Score;

use crate::{League, Manifest, Player};

/// The games that have been played.
pub type Ledger = HashMap<Fixture, Record>;

/// A part of the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Qualification,
    League(League),
}

impl Stage {
    /// In the order of play.
    pub const ALL: [Stage; 3] =
        [Stage::Qualification, Stage::League(League::Premier), Stage::League(League::Honor)];

    /// The stem of its files.
    pub fn key(self) -> &'static str {
        match self {
            Stage::Qualification => "qualification",
            Stage::League(league) => league.key(),
        }
    }

    pub fn title(self) -> String {
        match self {
            Stage::Qualification => "Qualification".into(),
            Stage::League(league) => league.to_string(),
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
    pub stage: Stage,
    pub pair: [Player; 2],
    pub round: u32,
}

impl Fixture {
    /// A pair's games, in which the first of them starts in the first seat.
    pub fn series(stage: Stage, pair: [&Player; 2], games: u32) -> impl Iterator<Item = Fixture> {
        (0..games).map(move |round| Fixture { stage, pair: pair.map(Player::clone), round })
    }

    /// The players by seat.
    pub fn seated(&self) -> [&Player; 2] {
        self.members().map(|member| &self.pair[usize::from(member)])
    }

    fn members(&self) -> [u8; 2] {
        if self.round.is_multiple_of(2) { [0, 1] } else { [1, 0] }
    }

    pub fn seat_of(&self, player: &Player) -> Option<usize> {
        self.seated().iter().position(|seated| *seated == player)
    }

    /// Each two rounds share a seed, so that both players get the same deal and the same dice.
    pub fn seed(&self, manifest: &Manifest) -> u64 {
        let parts = [self.stage.key(), &self.pair[0].name, &self.pair[1].name];
        seed::derive(manifest.seed, &parts.join("\0"), (self.round / 2).into())
    }

    pub fn order(&self, manifest: &Manifest, series: Series) -> Order {
        Order {
            identity: Identity { series, round: self.round },
            game: manifest.game.clone(),
            start: manifest.start.clone(),
            seed: self.seed(manifest),
            terms: manifest.terms,
            members: self.members().into(),
            builds: self.seated().map(|player| player.build).into(),
        }
    }
}

impl Manifest {
    /// Each team's series against each opponent, team by team.
    pub(crate) fn qualification(&self) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        for team in self.teams.iter().filter_map(|team| team.player()) {
            for opponent in &self.opponents {
                let games = self.qualification_games;
                fixtures.extend(Fixture::series(Stage::Qualification, [&team, opponent], games));
            }
        }
        fixtures
    }

    /// All against all.
    pub(crate) fn league(&self, league: League, members: &[Player]) -> Vec<Fixture> {
        let pairs = (0..members.len()).flat_map(|later| (0..later).map(move |at| [at, later]));
        let series = |pair: [usize; 2]| {
            Fixture::series(Stage::League(league), pair.map(|at| &members[at]), self.league_games)
        };
        pairs.flat_map(series).collect()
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
