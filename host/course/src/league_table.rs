//! From a league's games to its members' ranks and grades.

use std::collections::{BTreeMap, HashMap};

use hotbout_referee::Record;
use hotbout_stats::{Crosstable, Score};

use crate::{
    Graded, League, Manifest, NamedBuild, fixtures::Fixture, merit::Merit, scheme::ScaleTo,
};

type Game<'a> = (&'a Fixture, &'a Record);

pub struct LeagueTable {
    pub league: League,
    /// Best first.
    pub lines: Vec<Graded<Member>>,
    /// The merits of those who set the scale of grades.
    field: Vec<Merit>,
}

pub struct Member {
    pub player: NamedBuild,
    pub by_seat: Vec<Score>,
    /// In Elo, from the league's mean, if the league is ranked by it.
    pub rating: Option<f64>,
    /// The sum of its scores, if the game has one seat.
    pub points: i64,
    merit: Merit,
}

impl Member {
    pub fn total(&self) -> Score {
        self.by_seat.iter().copied().sum()
    }
}

impl LeagueTable {
    pub fn new(
        manifest: &Manifest,
        league: League,
        players: Vec<NamedBuild>,
        games: &[Game],
    ) -> LeagueTable {
        let mut members = tally(manifest, players, games);
        if manifest.game.seats() == 1 {
            add_up_points(&mut members, games);
        } else if manifest.is_ranked_by_rating() {
            rate(&mut members, games, manifest.game.seats());
        }
        let sets_scale = |member: &&Member| {
            let is_teacher = Some(&member.player) == manifest.teacher.as_ref();
            manifest.grading.scale_to == ScaleTo::Winner || !is_teacher
        };
        let field: Vec<Merit> = members.iter().filter(sets_scale).map(|it| it.merit).collect();
        let with_merit = |member: Member| {
            let merit = member.merit;
            (member, merit)
        };
        let members = members.into_iter().map(with_merit).collect();
        LeagueTable {
            league,
            lines: manifest.grading.grade_against(league, members, &field),
            field,
        }
    }

    /// A member's grades with one win more or fewer, for itself or for the best of the others.
    pub fn one_game_away(&self, manifest: &Manifest, member: &Member) -> Vec<f64> {
        let mut others = self.field.clone();
        if let Some(own) = others.iter().position(|merit| *merit == member.merit) {
            others.swap_remove(own);
        }
        others.sort_by(Merit::compare);
        let grade = |own: Merit, others: &[Merit]| {
            manifest.grading.league_grade(self.league, own, &[others, &[own]].concat())
        };
        let mut grades = member.merit.one_game_away().map(|own| grade(own, &others)).to_vec();
        if let Some((best, rest)) = others.split_last() {
            let with_best = |best: Merit| grade(member.merit, &[rest, &[best]].concat());
            grades.extend(best.one_game_away().map(with_best));
        }
        grades
    }
}

/// The members, each with its wins for its merit.
fn tally(manifest: &Manifest, players: Vec<NamedBuild>, games: &[Game]) -> Vec<Member> {
    let unplayed = vec![Score::default(); manifest.game.seats()];
    let mut scores: HashMap<&NamedBuild, Vec<Score>> = HashMap::new();
    for (fixture, record) in games {
        for (seat, player) in fixture.seated().into_iter().enumerate() {
            let by_seat = scores.entry(player).or_insert_with(|| unplayed.clone());
            by_seat[seat] += manifest.score(record, seat);
        }
    }
    let member = |player: NamedBuild| {
        let by_seat = scores.get(&player).unwrap_or(&unplayed).clone();
        let merit = Merit::of_wins(by_seat.iter().copied().sum());
        Member { player, by_seat, rating: None, points: 0, merit }
    };
    players.into_iter().map(member).collect()
}

/// With one seat, a member's merit is its score, counted from 0 or from the last member's if that
/// is lower. A forfeit scores no more than 0 or the worst game from the same deal.
fn add_up_points(members: &mut [Member], games: &[Game]) {
    let mut extremes: HashMap<u32, (i64, i64)> = HashMap::new();
    for (fixture, record) in games {
        let score = i64::from(record.scores[0]);
        let (worst, best) = extremes.entry(fixture.round).or_insert((score, score));
        *worst = score.min(*worst);
        *best = score.max(*best);
    }
    for member in members.iter_mut() {
        member.merit = Merit::default();
        for (fixture, record) in games.iter().filter(|(it, _)| it.lineup[0] == member.player) {
            let (worst, best) = extremes[&fixture.round];
            let score =
                if record.forfeits.is_empty() { record.scores[0].into() } else { worst.min(0) };
            member.points += score;
            member.merit.gain = member.merit.gain.max((best - score) as f64);
            member.merit.loss = member.merit.loss.max((score - worst) as f64);
        }
    }
    let floor = members.iter().map(|member| member.points).fold(0, i64::min);
    for member in members {
        member.merit.value = (member.points - floor) as f64;
    }
}

/// A member's merit is the share of points that its rating would take from the other members.
fn rate(members: &mut [Member], games: &[Game], seats: usize) {
    if members.len() < 2 {
        return;
    }
    let elos = fit_ratings(members, games, seats);
    let mean = elos.iter().sum::<f64>() / elos.len() as f64;
    for (member, elo) in members.iter_mut().zip(&elos) {
        let chance = |other: &f64| 1.0 / (1.0 + 10f64.powf((other - elo) / 400.0));
        // Half a point is its chance against itself.
        let share = (elos.iter().map(chance).sum::<f64>() - 0.5) / (elos.len() - 1) as f64;
        let total = member.total();
        member.merit = Merit::of_games(share, 1.0 / total.games().max(1) as f64, total);
        member.rating = Some(elo - mean);
    }
}

/// Each member's Elo, to a whole point, so that members with the same results are level.
fn fit_ratings(members: &[Member], games: &[Game], seats: usize) -> Vec<f64> {
    let mut numbers: BTreeMap<&NamedBuild, usize> = BTreeMap::new();
    let seated = games.iter().flat_map(|(fixture, _)| fixture.lineup.iter());
    for player in members.iter().map(|member| &member.player).chain(seated) {
        let next = numbers.len();
        numbers.entry(player).or_insert(next);
    }
    let mut crosstable = Crosstable::new(numbers.len());
    for (fixture, record) in games {
        let entrants: Vec<usize> = fixture.seated().iter().map(|it| numbers[it]).collect();
        for (&entrant, place) in entrants.iter().zip(&record.places) {
            for (&other, other_place) in entrants.iter().zip(&record.places) {
                let halves = u8::from(place < other_place) + u8::from(place <= other_place);
                crosstable.add(entrant, other, f64::from(halves) / 2.0);
            }
        }
    }
    let ratings = crosstable.ratings(0, seats);
    members.iter().map(|member| ratings[numbers[&member.player]].elo.round()).collect()
}
