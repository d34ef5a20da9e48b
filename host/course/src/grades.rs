//! From tables to grades: the parts, their weights, lateness, and what one game would have changed.

use std::collections::BTreeSet;

use hotbout_stats::Score;
use serde::Serialize;

use crate::{
    Graded, League, Manifest, NamedBuild, Team,
    league_table::{LeagueTable, Member},
    results::{Climber, Qualifier, Results, scores},
    scheme::{LADDER_PART, LEAGUE_PART},
    series::SeriesResult,
    sheets::Student,
};

/// What a team has earned, or one of its students.
#[derive(Clone, Copy, Default)]
pub struct TeamResult {
    /// None if it has no valid build, or the course has no leagues.
    pub league: Option<League>,
    pub rank: Option<usize>,
    /// From its league's table, or else the teacher's mark.
    pub league_part: Option<f64>,
    pub ladder_part: Option<f64>,
    pub days_late: u32,
    /// None until the teacher has marked each part that needs it.
    pub grade: Option<f64>,
}

/// What would be different if one game had gone another way.
#[derive(Clone, Debug, Default, Serialize)]
pub struct OneGameAway {
    /// The lowest and the highest grade, if either is not the one that it has.
    pub grades: Option<[f64; 2]>,
    /// The other leagues that it could have been placed in.
    pub leagues: BTreeSet<League>,
    /// The rungs that it could have gained or lost.
    pub rungs: BTreeSet<String>,
}

impl Manifest {
    /// The points for these results against each rung.
    pub(crate) fn ladder_points(&self, series: &[Score]) -> f64 {
        let rungs = self.ladder.iter().zip(series);
        rungs.filter(|(_, score)| beats(score)).fold(0.0, |sum, (rung, _)| sum + rung.points)
    }

    fn ladder_part(&self, points: f64) -> f64 {
        let most: f64 = self.ladder.iter().map(|rung| rung.points).sum();
        self.grading.round(self.grading.full_marks() * points / most)
    }
}

/// A rung is beaten by more wins than losses.
pub fn beats(series: &Score) -> bool {
    series.wins > series.losses
}

impl TeamResult {
    /// The mark of one of the parts under `weights`.
    pub fn part(&self, name: &str, team: &Team) -> Option<f64> {
        match name {
            LEAGUE_PART => self.league_part,
            LADDER_PART => self.ladder_part,
            _ => team.parts.get(name).copied(),
        }
    }

    /// The same result, with the grade that its parts and its lateness give.
    fn graded(self, manifest: &Manifest, team: &Team) -> TeamResult {
        let scheme = &manifest.grading;
        let weighted = |(name, weight): (&String, &f64)| Some(self.part(name, team)? * weight);
        let penalty = f64::from(self.days_late) * scheme.late_penalty;
        // A mark that stands alone is the teacher's word, and is not rounded.
        let only_part = scheme.weights.keys().next().filter(|_| scheme.weights.len() == 1);
        let grade = if let Some(name) = only_part.filter(|_| penalty == 0.0) {
            self.part(name, team)
        } else {
            let sum: Option<f64> = scheme.weights.iter().map(weighted).sum();
            let mean = sum.map(|sum| sum / scheme.weights.values().sum::<f64>());
            mean.map(|mean| scheme.round((mean - penalty).max(0.0)))
        };
        TeamResult { grade, ..self }
    }
}

impl Results<'_> {
    pub fn verdict(&self, team: &Team) -> TeamResult {
        let manifest = self.manifest;
        let line = self.line(team).map(|(_, line)| line);
        let unplayed_ladder = if manifest.grading.has_leagues() { Some(0.0) } else { team.mark };
        let climbed = self.climber(team).map(|climber| manifest.ladder_part(climber.points));
        let result = TeamResult {
            league: self.qualifier(team).and_then(|qualifier| qualifier.league),
            rank: line.map(|line| line.rank),
            league_part: line.map(|line| line.grade).or(team.mark),
            ladder_part: climbed.or(unplayed_ladder),
            days_late: team.days_late,
            grade: None,
        };
        result.graded(manifest, team)
    }

    /// A student's result, which is her team's unless the teacher has made an exception.
    pub fn student_verdict(&self, student: &Student) -> TeamResult {
        let mut result = TeamResult::default();
        if let Some(team) = self.manifest.team(&student.team) {
            let days_late = student.days_late.unwrap_or(team.days_late);
            result = TeamResult { days_late, ..self.verdict(team) }.graded(self.manifest, team);
        }
        TeamResult { grade: student.mark.or(result.grade), ..result }
    }

    /// `result` is the team's, or that of one of its students.
    pub fn one_game_away(&self, team: &Team, result: TeamResult) -> OneGameAway {
        let manifest = self.manifest;
        let mut away = OneGameAway::default();
        let mut results = vec![result];
        if let Some(qualifier) = self.qualifier(team) {
            let variants = with_one_game_changed(&qualifier.series);
            away.leagues = variants.iter().map(|(_, it)| manifest.grading.place(it)).collect();
            away.leagues.retain(|league| Some(*league) != qualifier.league);
        }
        if let Some(climber) = self.climber(team) {
            for (rung, scores) in with_one_game_changed(&climber.series) {
                let points = manifest.ladder_points(&scores);
                if points != climber.points {
                    away.rungs.insert(manifest.ladder[rung].player.name.clone());
                    let ladder_part = Some(manifest.ladder_part(points));
                    results.push(TeamResult { ladder_part, ..result });
                }
            }
        }
        if let Some((table, line)) = self.line(team) {
            let parts = table.one_game_away(manifest, &line.member).into_iter().map(Some);
            results.extend(parts.map(|league_part| TeamResult { league_part, ..result }));
        }
        let grades = results.iter().filter_map(|it| it.graded(manifest, team).grade);
        let range = grades.clone().reduce(f64::min).zip(grades.reduce(f64::max));
        away.grades = range.filter(|(low, high)| low != high).map(<[f64; 2]>::from);
        away
    }

    pub fn climber(&self, team: &Team) -> Option<&Climber> {
        self.climbers.iter().find(|climber| is_player_of(&climber.player, team))
    }

    pub fn qualifier(&self, team: &Team) -> Option<&Qualifier> {
        self.qualifiers.iter().find(|qualifier| is_player_of(&qualifier.player, team))
    }

    fn line(&self, team: &Team) -> Option<(&LeagueTable, &Graded<Member>)> {
        let league = self.qualifier(team)?.league?;
        let table = self.leagues.iter().find(|table| table.league == league)?;
        let line = table.lines.iter().find(|line| is_player_of(&line.member.player, team))?;
        Some((table, line))
    }
}

fn is_player_of(player: &NamedBuild, team: &Team) -> bool {
    Some(player.build) == team.build && player.name == team.name
}

/// The scores of all the series with one game changed in one of them, which is given by its index.
fn with_one_game_changed(series: &[SeriesResult]) -> Vec<(usize, Vec<Score>)> {
    let mut variants = Vec::new();
    for (at, one) in series.iter().enumerate() {
        for changed in one.one_game_away() {
            let mut scores = scores(series);
            scores[at] = changed;
            variants.push((at, scores));
        }
    }
    variants
}
