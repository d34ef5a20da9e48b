//! From games to tables. Playing a course and verifying one both come through here.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use hotbout_referee::Record;
use hotbout_stats::Score;

use crate::{
    League, Manifest, NamedBuild, Team, TeamSeat,
    fixtures::{Fixture, Ledger, Phase},
    league_table::LeagueTable,
    series::SeriesResult,
};

/// A game that has been played, with its number in its stage's log.
pub type NumberedGame<'a> = (u64, Fixture, &'a Record);

/// The course as far as it has been played.
pub struct Results<'a> {
    pub manifest: &'a Manifest,
    ledger: &'a Ledger,
    /// The teams with a build, best first, if the course has a ladder.
    pub climbers: Vec<Climber>,
    /// The same, if it has leagues.
    pub qualifiers: Vec<Qualifier>,
    /// Each league's table, once qualification is over.
    pub leagues: Vec<LeagueTable>,
    fixtures: HashMap<Phase, Vec<Fixture>>,
}

pub struct Climber {
    pub player: NamedBuild,
    /// By rung.
    pub series: Vec<SeriesResult>,
    /// Those of the rungs that it has beaten.
    pub points: f64,
}

pub struct Qualifier {
    pub player: NamedBuild,
    /// By opponent.
    pub series: Vec<SeriesResult>,
    pub total: Score,
    /// None until it has played all its games.
    pub league: Option<League>,
}

impl<'a> Results<'a> {
    pub fn new(manifest: &'a Manifest, ledger: &'a Ledger) -> Results<'a> {
        let mut results = Results {
            manifest,
            ledger,
            climbers: Vec::new(),
            qualifiers: Vec::new(),
            leagues: Vec::new(),
            fixtures: HashMap::new(),
        };
        for stage in manifest.stages() {
            match stage {
                Phase::Ladder => results.add_ladder(),
                Phase::Qualification => results.add_qualification(),
                Phase::League(league) => results.add_league(league),
            }
        }
        results
    }

    fn add_ladder(&mut self) {
        let manifest = self.manifest;
        for player in manifest.teams.iter().filter_map(Team::player) {
            let series = SeriesResult::all(manifest, Phase::Ladder, &player, self.ledger);
            let points = manifest.ladder_points(&scores(&series));
            self.climbers.push(Climber { player, series, points });
        }
        self.climbers.sort_by(|one, other| other.points.total_cmp(&one.points));
        self.fixtures.insert(Phase::Ladder, manifest.games_against_staff(Phase::Ladder));
    }

    fn add_qualification(&mut self) {
        let manifest = self.manifest;
        let stage = Phase::Qualification;
        for player in manifest.teams.iter().filter_map(Team::player) {
            let series = SeriesResult::all(manifest, stage, &player, self.ledger);
            let scores = scores(&series);
            let is_over = series.iter().all(SeriesResult::is_over);
            let league = is_over.then(|| manifest.grading.place(&scores));
            let total = scores.into_iter().sum();
            self.qualifiers.push(Qualifier { player, series, total, league });
        }
        self.qualifiers.sort_by_key(|Qualifier { league, total, .. }| {
            (league.is_none(), *league, Reverse((total.wins, total.goal_average)))
        });
        self.fixtures.insert(stage, manifest.games_against_staff(stage));
    }

    fn add_league(&mut self, league: League) {
        if self.unplaced() > 0 {
            return;
        }
        let members = self.members(league);
        let fixtures = self.manifest.league_fixtures(league, &members, self.ledger);
        let games: Vec<_> = fixtures
            .iter()
            .filter_map(|fixture| Some((fixture, self.ledger.get(fixture)?)))
            .collect();
        self.leagues.push(LeagueTable::new(self.manifest, league, members, &games));
        self.fixtures.insert(Phase::League(league), fixtures);
    }

    /// How many teams have yet to finish their qualification.
    pub fn unplaced(&self) -> usize {
        self.qualifiers.iter().filter(|qualifier| qualifier.league.is_none()).count()
    }

    /// Who is known to play in a league, by name, so that no lineup's order depends on a result.
    pub fn members(&self, league: League) -> Vec<NamedBuild> {
        let placed = self.qualifiers.iter().filter(|qualifier| qualifier.league == Some(league));
        let teacher_joins = league == League::Premier && self.manifest.seat == TeamSeat::Both;
        let teacher = self.manifest.teacher.iter().filter(|_| teacher_joins);
        let mut members: Vec<NamedBuild> =
            placed.map(|qualifier| &qualifier.player).chain(teacher).cloned().collect();
        members.sort();
        members
    }

    /// A stage's games in the order of its log, as far as they are known.
    pub fn fixtures(&self, stage: Phase) -> &[Fixture] {
        self.fixtures.get(&stage).map_or(&[], Vec::as_slice)
    }

    /// The games of a stage that have been played.
    pub fn games(&self, stage: Phase) -> Vec<NumberedGame<'a>> {
        let played = |(number, fixture): (u64, &Fixture)| {
            self.ledger.get(fixture).map(|record| (number, fixture.clone(), record))
        };
        (1..).zip(self.fixtures(stage)).filter_map(played).collect()
    }

    /// The games of a stage that are known, and have not been played.
    pub fn unplayed(&self, stage: Phase) -> Vec<Fixture> {
        self.fixtures(stage).iter().filter(|it| !self.ledger.contains_key(it)).cloned().collect()
    }

    /// How many of a stage's games are no repeat of another.
    pub fn distinct_games(&self, stage: Phase) -> usize {
        count_distinct(&self.games(stage))
    }
}

pub fn scores(series: &[SeriesResult]) -> Vec<Score> {
    series.iter().map(SeriesResult::score).collect()
}

/// A game repeats another if the same builds, in the same seats, made the same moves from one start.
pub fn count_distinct(games: &[NumberedGame]) -> usize {
    let mut plays = HashSet::new();
    for (_, fixture, record) in games {
        let builds: Vec<_> = fixture.seated().iter().map(|player| player.build).collect();
        plays.insert((builds, &record.start, &record.moves));
    }
    plays.len()
}
