//! The arithmetic: who plays in which league, and who gets which grade.

use std::{collections::BTreeMap, fmt, str::FromStr};

use hotbout_rules::text::{Cause, quote, suggest};
use hotbout_stats::Score;
use serde::{Deserialize, Serialize};

use crate::merit::Merit;

/// The part of a grade that the leagues give.
pub(crate) const LEAGUE_PART: &str = "league";
/// The part of a grade that the ladder gives.
pub(crate) const LADDER_PART: &str = "ladder";
/// In milliseconds.
pub(crate) const DAY: i64 = 86_400_000;

/// Where qualification puts a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum League {
    /// It lost no series.
    Premier,
    /// It won more games than it lost.
    Honor,
    /// It plays no further, and is marked by hand.
    Unqualified,
}

impl League {
    /// The leagues that play.
    pub const PLAYING: [League; 2] = [League::Premier, League::Honor];

    /// The word that stands for it in JSON and in the names of files.
    pub fn key(self) -> &'static str {
        ["premier", "honor", "unqualified"][self as usize]
    }
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Premier League", "League of Honor", "Unqualified"][*self as usize])
    }
}

impl FromStr for League {
    type Err = Cause;

    /// Reads the key or the title of a league that plays.
    fn from_str(text: &str) -> Result<League, Cause> {
        let word = text.trim().to_lowercase().replace("honour", "honor");
        let is_it = |league: &League| {
            word == league.key() || word.eq_ignore_ascii_case(&league.to_string())
        };
        League::PLAYING
            .into_iter()
            .find(is_it)
            .ok_or_else(|| {
                let keys = League::PLAYING.map(League::key);
                format!("{} is no league with grades; {}", quote(text), suggest(text, &keys))
            })
            .map_err(Cause::from)
    }
}

/// What places a member between its league's lowest and highest grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GradeBasis {
    /// Its wins over the winner's.
    Wins,
    /// The same for the points that its rating would take from the whole league.
    Rating,
    /// Its rank, in even steps.
    Rank,
}

/// Who gets a league's highest grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScaleTo {
    /// Its winner, even if that is the teacher's agent.
    Winner,
    /// Its best team.
    BestStudent,
}

/// The rules of placing and grading. `course.toml` describes each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scheme {
    /// The most series that a team of the Premier League may have lost.
    pub premier_lost_series: usize,
    /// The least by which wins must outnumber losses for the League of Honor.
    pub honor_lead: i64,
    /// The grades for no wins and for the winner's wins in the Premier League.
    pub premier: [f64; 2],
    /// The same in the League of Honor.
    pub honor: [f64; 2],
    /// Grades are rounded to a multiple of this.
    pub step: f64,
    /// The goals by which a forfeit is lost, if not as the game scores it.
    pub forfeit_goals: Option<u16>,
    /// What a league's grades follow; by default wins, or ratings in a Swiss league.
    pub by: Option<GradeBasis>,
    /// Who gets a league's highest grade.
    pub scale_to: ScaleTo,
    /// The weight of each part of a grade: `league`, `ladder`, or one that is marked by hand.
    pub weights: BTreeMap<String, f64>,
    /// For how many days after its deadline a build still counts.
    pub late_days: u32,
    /// The points taken off for each of those days that has begun.
    pub late_penalty: f64,
}

impl Default for Scheme {
    fn default() -> Scheme {
        Scheme {
            premier_lost_series: 0,
            honor_lead: 1,
            premier: [75.0, 100.0],
            honor: [60.0, 75.0],
            step: 0.5,
            forfeit_goals: None,
            by: None,
            scale_to: ScaleTo::Winner,
            weights: BTreeMap::from([(LEAGUE_PART.into(), 1.0)]),
            late_days: 0,
            late_penalty: 0.0,
        }
    }
}

/// One line of a league's final table.
#[derive(Clone, Debug, PartialEq)]
pub struct Graded<T> {
    /// Whose line it is.
    pub member: T,
    /// From 1. Members that are level on wins and goal average share a rank.
    pub rank: usize,
    /// The grade.
    pub grade: f64,
}

impl Scheme {
    pub(crate) fn check(&self) -> Result<(), Cause> {
        for (key, [low, high]) in [("premier", self.premier), ("honor", self.honor)] {
            if !(0.0 <= low && low <= high && high <= 1e6) {
                return Err(format!("`{key}` must be the lowest grade and then the highest").into());
            }
        }
        if !(0.001..=1e6).contains(&self.step) {
            return Err("`step` must be at least 0.001".into());
        }
        let is_weight = |weight: &f64| (0.001..=1e6).contains(weight);
        if self.weights.is_empty() || !self.weights.values().all(is_weight) {
            return Err("`weights` must name at least one part, each with a weight above 0".into());
        }
        if !(0.0..=self.full_marks()).contains(&self.late_penalty) || self.late_days > 1000 {
            let most = self.full_marks();
            return Err(format!("`late_penalty` may be up to {most}, and `late_days` 1000").into());
        }
        if self.late_penalty > 0.0 && self.late_days == 0 {
            return Err("`late_penalty` needs `late_days`: how long late builds count".into());
        }
        Ok(())
    }

    /// The highest grade, which is also the highest mark of each part.
    pub fn full_marks(&self) -> f64 {
        self.premier[1].max(self.honor[1])
    }

    /// Whether teams qualify and play in leagues.
    pub(crate) fn has_leagues(&self) -> bool {
        self.weights.contains_key(LEAGUE_PART)
    }

    /// For how many milliseconds after its deadline a build still counts.
    pub(crate) fn late_window(&self) -> i64 {
        i64::from(self.late_days) * DAY
    }

    /// The league for a team's series, one against each opponent. A level series is not lost.
    pub fn place(&self, series: &[Score]) -> League {
        let lost = series.iter().filter(|score| score.losses > score.wins).count();
        let total: Score = series.iter().copied().sum();
        if lost <= self.premier_lost_series {
            League::Premier
        } else if total.wins as i64 - total.losses as i64 >= self.honor_lead {
            League::Honor
        } else {
            League::Unqualified
        }
    }

    /// Ranks a league's members, best first, and grades them.
    ///
    /// If the winner has no wins, as in a league of one or one of draws, then every member has done
    /// as well as the winner, and gets the league's highest grade.
    pub fn grade<T>(&self, league: League, members: Vec<(T, Score)>) -> Vec<Graded<T>> {
        let members: Vec<(T, Merit)> =
            members.into_iter().map(|(member, score)| (member, Merit::of_wins(score))).collect();
        let field: Vec<Merit> = members.iter().map(|(_, merit)| *merit).collect();
        self.grade_against(league, members, &field)
    }

    /// The same for any merits. The best of `field` gets the highest grade.
    pub(crate) fn grade_against<T>(
        &self,
        league: League,
        mut members: Vec<(T, Merit)>,
        field: &[Merit],
    ) -> Vec<Graded<T>> {
        members.sort_by(|(_, one), (_, other)| other.compare(one));
        let merits: Vec<Merit> = members.iter().map(|(_, merit)| *merit).collect();
        let graded = |(member, merit): (T, Merit)| Graded {
            member,
            rank: merit.rank_in(&merits),
            grade: self.league_grade(league, merit, field),
        };
        members.into_iter().map(graded).collect()
    }

    /// The grade of one member, against a field that it is usually part of.
    pub(crate) fn league_grade(&self, league: League, merit: Merit, field: &[Merit]) -> f64 {
        let share = if self.by == Some(GradeBasis::Rank) {
            let steps = field.len().saturating_sub(1).max(1);
            1.0 - (merit.rank_in(field) - 1) as f64 / steps as f64
        } else {
            let most = field.iter().map(|other| other.value).fold(0.0, f64::max);
            if most == 0.0 { 1.0 } else { merit.value / most }
        };
        let [low, high] = if league == League::Premier { self.premier } else { self.honor };
        self.round(low + (high - low) * share.clamp(0.0, 1.0))
    }

    /// A grade midway between two steps goes up, even if binary fractions leave it a hair short.
    pub(crate) fn round(&self, grade: f64) -> f64 {
        let rounded = (grade / self.step + 1e-9).round() * self.step;
        (rounded * 1e6).round() / 1e6
    }

    /// A grade with at least as many decimals as the step has.
    pub fn show(&self, grade: f64) -> String {
        let decimals = |value: f64| value.to_string().split_once('.').map_or(0, |it| it.1.len());
        format!("{grade:.*}", decimals(self.step).max(decimals(grade)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn place(series: [(u64, u64); 3]) -> League {
        Scheme::default().place(&series.map(|(wins, losses)| Score {
            wins,
            losses,
            ..Score::default()
        }))
    }

    fn grade(league: League, results: &[(u64, i64)]) -> Vec<(usize, f64)> {
        let member = |&(wins, goal_average)| ((), Score { wins, goal_average, ..Score::default() });
        let table = Scheme::default().grade(league, results.iter().map(member).collect());
        table.iter().map(|line| (line.rank, line.grade)).collect()
    }

    #[test]
    fn a_level_series_is_not_lost_and_a_level_total_does_not_qualify() {
        assert_eq!(place([(3, 3), (0, 0), (3, 3)]), League::Premier);
        assert_eq!(place([(6, 0), (4, 2), (0, 6)]), League::Honor);
        assert_eq!(place([(6, 0), (3, 3), (0, 6)]), League::Unqualified);
    }

    #[test]
    fn goal_average_breaks_ties_and_a_quarter_point_rounds_up() {
        let table = grade(League::Premier, &[(1, 5), (4, -9), (1, 7), (1, 5), (0, 99)]);
        assert_eq!(table, [(1, 100.0), (2, 81.5), (3, 81.5), (3, 81.5), (5, 75.0)]);
    }

    #[test]
    fn leagues_with_no_wins_have_grades() {
        assert_eq!(grade(League::Honor, &[]), []);
        assert_eq!(grade(League::Honor, &[(0, 0)]), [(1, 75.0)]);
        assert_eq!(grade(League::Premier, &[(0, 0), (0, 0)]), [(1, 100.0); 2]);
    }

    #[test]
    fn by_rank_the_grades_fall_in_even_steps() {
        let scheme = Scheme { by: Some(GradeBasis::Rank), ..Scheme::default() };
        let member = |wins| ((), Score { wins, ..Score::default() });
        let table = scheme.grade(League::Premier, [90, 3, 3, 2, 1].map(member).into());
        let grades: Vec<f64> = table.iter().map(|line| line.grade).collect();
        assert_eq!(grades, [100.0, 94.0, 94.0, 81.5, 75.0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn grades_agree_with_whole_number_arithmetic(most in 1..400u64, fewer in 0..400u64) {
            let wins = fewer % (most + 1);
            let halves = 120 + (60 * wins + most) / (2 * most);
            let table = grade(League::Honor, &[(most, 1), (wins, 0)]);
            prop_assert_eq!(table, [(1, 75.0), (2, halves as f64 / 2.0)]);
        }
    }
}
