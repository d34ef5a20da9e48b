//! Where a test stands. The daemon stores this as JSON, so a new field needs a default.

use std::fmt;

use hotbout_referee::Effort;
use hotbout_stats::{Counts, Estimate, Sprt};
use serde::{Deserialize, Serialize};

use super::LearnedRules;
use crate::forfeits::Forfeits;

/// A value for each of a test's two builds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides<T> {
    /// For the build under test.
    pub new: T,
    /// For the build that it is compared with.
    pub old: T,
}

impl Sides<Forfeits> {
    /// How many more games the new build has forfeited than the old, in standard deviations of
    /// what chance gives between builds that are equally sound.
    pub(super) fn excess(&self) -> f64 {
        let new = self.new.total() as f64;
        let old = self.old.total() as f64;
        (new - old) / (new + old).max(1.0).sqrt()
    }

    /// Whether the new build forfeits more: in a way that the old one has not, or beyond chance.
    fn count_against_new(&self) -> bool {
        let has_new_kind = self.new.0.iter().zip(self.old.0).any(|(&new, old)| new > 0 && old == 0);
        let excess = self.excess();
        excess > 2.0 || (excess > 0.0 && has_new_kind)
    }
}

impl Sides<Effort> {
    /// A line with each build's depth and speed, if either reports any.
    fn comparison(&self) -> Option<String> {
        let sides = [("new", self.new), ("old", self.old)].into_iter();
        let reported = sides.filter(|(_, effort)| !effort.is_empty());
        let parts: Vec<String> =
            reported.map(|(side, effort)| format!("{side}: {effort}")).collect();
        let mut line = parts.join("; ");
        if let (Some(new), Some(old @ 1..)) = (self.new.nodes_a_second(), self.old.nodes_a_second())
        {
            line += &format!("; speed {:+.1}%", 100.0 * (new as f64 / old as f64 - 1.0));
        }
        (!parts.is_empty()).then_some(line)
    }
}

/// When a test ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// The bounds and the rates of error.
    #[serde(flatten)]
    pub sprt: Sprt,
    /// The games after which it is undecided.
    pub max_games: u32,
    /// The games before which no result ends it. A test that had a verdict and was given more games
    /// plays them all.
    #[serde(default)]
    pub min_games: u32,
    /// Whether it fails at once on a clear loss, and learns when to adjudicate.
    #[serde(default)]
    pub shortcuts: bool,
}

impl Rules {
    /// Rules under which a test ends as soon as the games can tell.
    pub fn new(sprt: Sprt, max_games: u32) -> Rules {
        Rules { sprt, max_games, min_games: 0, shortcuts: true }
    }
}

/// The answer of a test. They are in rising order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A newer build came, or the test was called off.
    Superseded,
    /// The new build is nearer the upper bound.
    Pass,
    /// The test ended before the games could tell.
    Undecided,
    /// There is none yet.
    Running,
    /// The new build is nearer the lower bound, or forfeits where the old one does not.
    Fail,
}

/// Why a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The log-likelihood ratio reached a threshold.
    Threshold,
    /// The games show a loss far beyond the lower bound.
    ClearLoss,
    /// The two builds have the same content.
    SameBuild,
    /// The two builds made the same moves in every pair.
    IdenticalPlay,
    /// The games reached their cap.
    MaxGames,
    /// The time reached its cap.
    MaxTime,
    /// The games had become repeats of earlier ones.
    OutOfOpenings,
    /// Both builds forfeit most pairs, so the results say nothing of their play.
    BothForfeit,
    /// The user stopped it.
    Interrupted,
    /// The new build forfeits where the old one does not.
    Forfeits,
}

/// A test's progress or result, from the new build's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The answer so far.
    pub verdict: Verdict,
    /// Why the test ended, if it has and was not superseded.
    pub reason: Option<Reason>,
    /// Whether it is a pass whose interval lies above 0.
    pub better: bool,
    /// The games that count.
    pub games: u32,
    /// The games that were repeats, and do not.
    pub repeats: u32,
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// The pairs that scored 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratios at which the test fails and passes.
    pub llr_bounds: [f64; 2],
    /// The Elo difference.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// When the test ends.
    #[serde(flatten)]
    pub rules: Rules,
    /// Each build's forfeits, by kind.
    pub forfeits: Sides<Forfeits>,
    /// The first game in which the new build forfeited in a way that the old one had not.
    pub flagged: Option<u64>,
    /// A few games that the new build lost, from its worst pairs.
    pub lost_games: Vec<u64>,
    /// How deep and how fast each build says that it searches.
    #[serde(default)]
    pub search: Sides<Effort>,
    /// The last rules that it learned and has ended games by.
    #[serde(default)]
    pub learned: Option<LearnedRules>,
}

impl Summary {
    /// A test with no games yet.
    pub fn new(rules: Rules) -> Summary {
        Summary {
            verdict: Verdict::Running,
            reason: None,
            better: false,
            games: 0,
            repeats: 0,
            wins: 0,
            draws: 0,
            losses: 0,
            pairs: [0; 5],
            llr: 0.0,
            llr_bounds: rules.sprt.thresholds(),
            estimate: Estimate::LEVEL,
            rules,
            forfeits: Sides::default(),
            flagged: None,
            lost_games: Vec::new(),
            search: Sides::default(),
            learned: None,
        }
    }

    /// Whether the test goes on.
    pub fn is_running(&self) -> bool {
        self.verdict == Verdict::Running
    }

    /// Whether the builds turned out to be one and the same player.
    pub fn is_level(&self) -> bool {
        matches!(self.reason, Some(Reason::SameBuild | Reason::IdenticalPlay))
    }

    /// The reason for a verdict, if the results so far give one.
    pub fn decision(&self) -> Option<Reason> {
        let Rules { sprt, shortcuts, .. } = self.rules;
        if sprt.passes(self.llr).is_some() {
            return Some(Reason::Threshold);
        }
        let may_be_clear = shortcuts && self.llr < 0.0;
        (may_be_clear && sprt.shows_clear_loss(&Counts::Pairs(self.pairs)))
            .then_some(Reason::ClearLoss)
    }

    /// Ends a running test, with the verdict that follows from the reason and the forfeits.
    pub fn end(&mut self, reason: Reason) {
        if !self.is_running() {
            return;
        }
        let says_nothing = matches!(reason, Reason::BothForfeit | Reason::Interrupted);
        if !says_nothing && self.forfeits.count_against_new() {
            self.reason = Some(Reason::Forfeits);
            self.verdict = Verdict::Fail;
            return;
        }
        self.reason = Some(reason);
        let [lower, upper] = self.rules.sprt.bounds;
        let passes = if self.is_level() {
            self.estimate = Estimate::LEVEL;
            Some(lower + upper <= 0.0)
        } else if reason == Reason::ClearLoss {
            Some(false)
        } else {
            self.rules.sprt.passes(self.llr).filter(|_| reason == Reason::Threshold)
        };
        self.verdict = match passes {
            Some(true) => Verdict::Pass,
            Some(false) => Verdict::Fail,
            None => Verdict::Undecided,
        };
        self.better = passes == Some(true) && self.estimate.elo > self.estimate.elo_error;
    }

    /// Whether the test has played every pair that a cap on games allows.
    pub(super) fn has_played(&self, max_games: u32) -> bool {
        (self.games + self.repeats) / 2 >= max_games / 2
    }

    /// The rules under which this finished test plays so many more games. One with no verdict yet
    /// stops sooner if they give one.
    pub fn rules_for_more(&self, games: u32) -> Rules {
        let max_games =
            (self.games + self.repeats).saturating_add(games.div_ceil(2).saturating_mul(2));
        let had_verdict = matches!(self.verdict, Verdict::Pass | Verdict::Fail);
        let min_games = if had_verdict { max_games } else { self.games + self.repeats };
        Rules { max_games, min_games, ..self.rules }
    }

    /// Lets the test run on, with its counts, to another cap on games.
    pub(super) fn continue_until(&mut self, max_games: u32) {
        self.rules.max_games = max_games;
        self.verdict = Verdict::Running;
        self.reason = None;
    }

    /// Whether the test failed for lost strength or for forfeits, and not for want of a gain.
    pub fn is_regression(&self) -> bool {
        let has_lost = self.estimate.elo < 0.0 || self.reason == Some(Reason::Forfeits);
        self.verdict == Verdict::Fail && has_lost
    }

    /// Whether the new build's score is below half with 95% confidence, whatever the verdict.
    pub fn is_shown_worse(&self) -> bool {
        self.estimate.los < 2.5
    }

    /// The verdict in a word or two.
    pub fn headline(&self) -> &'static str {
        match self.verdict {
            Verdict::Running => "running",
            Verdict::Pass if self.better => "better",
            Verdict::Pass => "no worse",
            Verdict::Fail if self.is_regression() => "regression",
            Verdict::Fail => "no better",
            Verdict::Undecided => "undecided",
            Verdict::Superseded => "superseded",
        }
    }

    /// The Elo difference and its 95% interval, such as `-35.2 ± 12.0`.
    pub fn elo(&self) -> String {
        let tenths = (self.estimate.elo * 10.0).round() / 10.0 + 0.0;
        format!("{tenths:+.1} ± {:.1}", self.estimate.elo_error)
    }

    /// One line of figures.
    pub fn figures(&self) -> String {
        let Summary { games, wins, draws, losses, llr, llr_bounds: [fail, pass], .. } = self;
        let elo = self.elo();
        let llr = format!("LLR {llr:.2} ({fail:.2}, {pass:.2})");
        format!("Elo {elo}, {llr}, {games} games: +{wins} ={draws} -{losses}")
    }

    /// What there is to say besides the figures, a line for each thing.
    pub fn remarks(&self) -> Vec<String> {
        let reason = self.reason.and_then(|reason| match reason {
            Reason::Threshold => None,
            Reason::ClearLoss => {
                Some("the loss is far beyond the bounds, so the LLR was not awaited")
            }
            Reason::SameBuild => Some("the builds are the same"),
            Reason::IdenticalPlay => Some("the builds play identically"),
            Reason::MaxGames => Some("the test reached its cap on games"),
            Reason::MaxTime => Some("the test reached its cap on time"),
            Reason::OutOfOpenings => Some("the openings ran out: every game was a repeat"),
            Reason::BothForfeit => Some("both builds forfeit most pairs: is the limit too short?"),
            Reason::Interrupted => Some("the test was interrupted"),
            Reason::Forfeits => Some("the new build forfeits where the old one does not"),
        });
        let mut lines: Vec<String> = reason.map(String::from).into_iter().collect();
        if self.verdict == Verdict::Undecided && self.is_shown_worse() {
            lines.push("even so, the games show that the new build is weaker".into());
        }
        if self.repeats > 0 {
            lines.push(format!("{} more games were repeats, and do not count", self.repeats));
        }
        let sides = [("new", self.forfeits.new), ("old", self.forfeits.old)];
        for (side, forfeits) in sides.into_iter().filter(|(_, forfeits)| forfeits.total() > 0) {
            lines.push(format!("forfeits by the {side} build: {forfeits}"));
        }
        lines.extend(self.learned.map(|learned| learned.to_string()));
        lines.extend(self.search.comparison());
        lines
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  {}", self.headline(), self.figures())?;
        self.remarks().iter().try_for_each(|remark| write!(f, "\n  {remark}"))
    }
}
