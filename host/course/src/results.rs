//! From games to leagues and grades. Playing a course and verifying one both come through here.

use std::collections::{HashMap, HashSet};

use hotbout_referee::Record;
use hotbout_stats::Score;

use crate::{
    Graded, League, Manifest, NamedBuild, Team, TeamSeat,
    fixtures::{Fixture, Ledger, Phase},
};

/// The course as far as it has been played.
pub struct Results<'a> {
    pub manifest: &'a Manifest,
    pub ledger: &'a Ledger,
    /// The teams with a build, best first.
    pub qualifiers: Vec<Qualifier>,
    /// Each league's table, once qualification is over.
    pub leagues: Vec<(League, Vec<Graded<Member>>)>,
}

pub struct Qualifier {
    pub player: NamedBuild,
    /// By opponent.
    pub series: Vec<Score>,
    pub total: Score,
    /// None until it has played all its games.
    pub league: Option<League>,
}

pub struct Member {
    pub player: NamedBuild,
    pub by_seat: [Score; 2],
}

impl Member {
    pub fn total(&self) -> Score {
        self.by_seat.into_iter().sum()
    }
}

/// What a team has earned.
#[derive(Clone, Copy, Default)]
pub struct TeamResult {
    /// None if it has no valid build.
    pub league: Option<League>,
    pub rank: Option<usize>,
    /// None until a teacher marks a team that has no league to play in.
    pub grade: Option<f64>,
}

impl<'a> Results<'a> {
    pub fn new(manifest: &'a Manifest, ledger: &'a Ledger) -> Results<'a> {
        let mut results = Results { manifest, ledger, qualifiers: Vec::new(), leagues: Vec::new() };
        let teams = manifest.teams.iter().filter_map(Team::player);
        results.qualifiers = teams.map(|player| results.qualify(player)).collect();
        results.qualifiers.sort_by_key(|Qualifier { league, total, .. }| {
            (league.is_none(), *league, std::cmp::Reverse((total.wins, total.goal_average)))
        });
        if results.qualifiers.iter().all(|qualifier| qualifier.league.is_some()) {
            results.leagues = League::PLAYING.map(|league| (league, results.table(league))).into();
        }
        results
    }

    fn qualify(&self, player: NamedBuild) -> Qualifier {
        let Manifest { opponents, qualification_games: games, grading, .. } = self.manifest;
        let against = |opponent| -> Score {
            let score = |fixture: Fixture| {
                Some(self.manifest.score(self.ledger.get(&fixture)?, fixture.seat_of_first()))
            };
            let fixtures = self.manifest.series(Phase::Qualification, [&player, opponent]);
            fixtures.into_iter().filter_map(score).sum()
        };
        let series: Vec<Score> = opponents.iter().map(against).collect();
        let done = series.iter().all(|score| score.games() == u64::from(*games));
        let league = done.then(|| grading.place(&series));
        let total = series.iter().copied().sum();
        Qualifier { player, series, total, league }
    }

    /// Who is known to play in a league, by name, so that no pair's order depends on a result.
    pub fn members(&self, league: League) -> Vec<NamedBuild> {
        let placed = self.qualifiers.iter().filter(|qualifier| qualifier.league == Some(league));
        let teacher_joins = league == League::Premier && self.manifest.seat == TeamSeat::Both;
        let teacher = self.manifest.teacher.iter().filter(|_| teacher_joins);
        let mut members: Vec<NamedBuild> =
            placed.map(|qualifier| &qualifier.player).chain(teacher).cloned().collect();
        members.sort();
        members
    }

    /// A stage's games in the order of its log. A league's are final once qualification is over.
    pub fn fixtures(&self, stage: Phase) -> Vec<Fixture> {
        match stage {
            Phase::Qualification => self.manifest.qualification(),
            Phase::League(league) => self.manifest.league(league, &self.members(league)),
        }
    }

    /// The games of a stage that have been played, each with its number in the log.
    pub fn games(&self, stage: Phase) -> Vec<(u64, Fixture, &'a Record)> {
        let played = |(number, fixture)| self.ledger.get(&fixture).map(|it| (number, fixture, it));
        (1..).zip(self.fixtures(stage)).filter_map(played).collect()
    }

    /// How many of a stage's games are no repeat of another.
    pub fn distinct_games(&self, stage: Phase) -> usize {
        count_distinct(self.games(stage).iter().map(|(_, fixture, record)| (fixture, *record)))
    }

    fn table(&self, league: League) -> Vec<Graded<Member>> {
        let mut scores: HashMap<NamedBuild, [Score; 2]> = HashMap::new();
        for (_, fixture, record) in self.games(Phase::League(league)) {
            for (seat, player) in fixture.seated().into_iter().enumerate() {
                scores.entry(player.clone()).or_default()[seat] +=
                    self.manifest.score(record, seat);
            }
        }
        let member = |player| {
            let member = Member { by_seat: scores.remove(&player).unwrap_or_default(), player };
            let total = member.total();
            (member, total)
        };
        self.manifest.grading.grade(league, self.members(league).into_iter().map(member).collect())
    }

    pub fn verdict(&self, team: &Team) -> TeamResult {
        let is_it = |player: &NamedBuild| Some(player) == team.player().as_ref();
        let league = self.qualifiers.iter().find(|it| is_it(&it.player)).and_then(|it| it.league);
        let mut lines = self.leagues.iter().flat_map(|(_, table)| table);
        match lines.find(|line| is_it(&line.member.player)) {
            Some(line) => TeamResult { league, rank: Some(line.rank), grade: Some(line.grade) },
            None => TeamResult { league, rank: None, grade: team.mark },
        }
    }
}

/// A game repeats another if the same builds, in the same seats, made the same moves from one start.
pub fn count_distinct<'a>(games: impl Iterator<Item = (&'a Fixture, &'a Record)>) -> usize {
    let play = |(fixture, record): (&Fixture, &'a Record)| {
        (fixture.seated().map(|player| player.build), &record.start, &record.moves)
    };
    games.map(play).collect::<HashSet<_>>().len()
}
