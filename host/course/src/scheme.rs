//! The arithmetic: who plays in which league, and who gets which grade.

use std::{cmp::Reverse, fmt, str::FromStr};

use hotbout_rules::text::{Cause, quote, suggest};
use hotbout_stats::Score;
use serde::{Deserialize, Serialize};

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
        if (0.001..=1e6).contains(&self.step) {
            Ok(())
        } else {
            Err("`step` must be at least 0.001".into())
        }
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
    pub fn grade<T>(&self, league: League, mut members: Vec<(T, Score)>) -> Vec<Graded<T>> {
        let merit = |score: &Score| Reverse((score.wins, score.goal_average));
        members.sort_by_key(|(_, score)| merit(score));
        let merits: Vec<_> = members.iter().map(|(_, score)| merit(score)).collect();
        let most = members.first().map_or(0, |(_, score)| score.wins);
        let [low, high] = if league == League::Premier { self.premier } else { self.honor };
        let graded = |(member, score): (T, Score)| {
            let share = if most == 0 { 1.0 } else { score.wins as f64 / most as f64 };
            let rank = 1 + merits.partition_point(|other| *other < merit(&score));
            Graded { member, rank, grade: self.round(low + (high - low) * share) }
        };
        members.into_iter().map(graded).collect()
    }

    /// A grade midway between two steps goes up, even if binary fractions leave it a hair short.
    fn round(&self, grade: f64) -> f64 {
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
