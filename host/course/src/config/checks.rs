//! The settings that make no sense, alone or together.

use hotbout_rules::text::{Cause, quote};

use super::Config;
use crate::{
    GradeBasis, TeamSeat,
    pairing::LeagueFormat,
    scheme::{LADDER_PART, LEAGUE_PART},
};

const MAX_GAMES: u32 = 1000;
const MAX_ROUNDS: u32 = 100;

impl Config {
    pub(super) fn check(&self) -> Result<(), Cause> {
        self.grading.check().map_err(|cause| format!("in [grading], {cause}"))?;
        self.check_games()?;
        self.check_league()?;
        self.check_ladder()?;
        self.check_marks()?;
        self.check_exceptions()
    }

    /// Warns of each setting that the others leave with no effect.
    pub(crate) fn warn_of_idle_settings(&self) {
        let warn = |key: &str, why: &str| {
            tracing::warn!("course.toml: `{key}` has no effect, as {why}");
        };
        let usual = Config::default();
        let of_leagues = [
            ("opponents", self.opponents != usual.opponents && !self.opponents.is_empty()),
            ("qualification_games", self.qualification_games.is_some()),
            ("teacher", self.teacher.as_ref().is_some_and(|name| !name.is_empty())),
            ("league", self.league.is_some()),
            ("league_games", self.league_games.is_some()),
            ("league_rounds", self.league_rounds.is_some()),
            ("by", self.grading.by.is_some()),
            ("scale_to", self.grading.scale_to != usual.grading.scale_to),
        ];
        if !self.grading.has_leagues() {
            for (key, _) in of_leagues.iter().filter(|(_, is_set)| *is_set) {
                warn(key, "`weights` has no part `league`");
            }
        } else if self.league_rounds.is_some() && self.league_format() == LeagueFormat::All {
            warn("league_rounds", "all meet all: set `league` too");
        }
        if self.ladder_games.is_some() && self.ladder.is_empty() {
            warn("ladder_games", "there is no `ladder`");
        }
    }

    fn check_games(&self) -> Result<(), Cause> {
        let seats = self.game.seats();
        if seats == 1 && self.seat != TeamSeat::Both {
            return Err(format!("{} has one seat, so `seat` has no effect", self.game).into());
        }
        let counts = [
            ("qualification_games", self.qualification().1),
            ("league_games", self.league_games()),
            ("ladder_games", self.ladder_games()),
        ];
        for (key, games) in counts {
            if !(1..=MAX_GAMES).contains(&games) {
                return Err(format!("`{key}` must be from 1 to {MAX_GAMES}").into());
            }
            if self.seat == TeamSeat::Both && !(games as usize).is_multiple_of(seats) {
                let kind = if seats == 2 {
                    "an even number".into()
                } else {
                    format!("a multiple of {seats}")
                };
                return Err(format!("`{key}` must be {kind}, as many for each seat").into());
            }
        }
        if has_repeat(&self.opponents) {
            return Err("`opponents` must name no agent twice".into());
        }
        if let Some(start) = &self.start {
            self.game.position(start).map_err(|error| format!("`start`: {error}"))?;
        }
        if self.start.is_some() && self.book.is_some() {
            return Err("give `start` or `book`, and not both".into());
        }
        Ok(())
    }

    fn check_league(&self) -> Result<(), Cause> {
        let format = self.league_format();
        let seats = self.game.seats();
        let never_meet = seats == 1 || self.seat != TeamSeat::Both;
        let has_staff = !self.opponents.is_empty() || self.teacher().is_some();
        let cause = if !(1..=MAX_ROUNDS).contains(&self.league_rounds()) {
            format!("`league_rounds` must be from 1 to {MAX_ROUNDS}")
        } else if never_meet && format != LeagueFormat::All {
            "teams never meet in this course, so `league` must be \"all\"".into()
        } else if format == LeagueFormat::Swiss && seats != 2 {
            "a Swiss league needs a game with two seats: make `league` \"sampled\"".into()
        } else if format == LeagueFormat::Swiss && self.grading.by == Some(GradeBasis::Wins) {
            "a Swiss league's members meet unlike opponents: grade it by rating or rank".into()
        } else if seats == 1 && self.grading.by == Some(GradeBasis::Rating) {
            "a game with one seat has scores, and no ratings: leave `by` out, or grade by rank"
                .into()
        } else if self.seat != TeamSeat::Both && self.grading.has_leagues() && !has_staff {
            "with a fixed `seat`, a league needs `opponents` or a `teacher` to play against".into()
        } else {
            return Ok(());
        };
        Err(cause.into())
    }

    fn check_ladder(&self) -> Result<(), Cause> {
        let has_weight = self.grading.weights.contains_key(LADDER_PART);
        let agents: Vec<&String> = self.ladder.iter().map(|rung| &rung.agent).collect();
        let cause = if has_weight && self.ladder.is_empty() {
            "`weights` has a part `ladder`, and there is no `ladder`"
        } else if !has_weight && !self.ladder.is_empty() {
            "the ladder needs a weight: under [grading], write weights = { ladder = 1 } to grade \
             by it alone, or weights = { league = 60, ladder = 40 }"
        } else if self.ladder.iter().any(|rung| !(0.001..=1e6).contains(&rung.points)) {
            "each agent of the `ladder` needs `points` above 0"
        } else if has_repeat(&agents) {
            "the `ladder` must name no agent twice"
        } else if !has_weight && !self.grading.has_leagues() {
            "`weights` must have a part `league` or `ladder`"
        } else {
            return Ok(());
        };
        Err(cause.into())
    }

    fn check_marks(&self) -> Result<(), Cause> {
        let ceiling = self.grading.honor[0];
        for (team, mark) in &self.marks {
            if self.grading.has_leagues() && !(0.0..ceiling).contains(mark) {
                let team = quote(team);
                return Err(format!("the mark of {team} must be from 0 to below {ceiling}").into());
            }
            self.check_mark(team, *mark)?;
        }
        for (part, marks) in &self.parts {
            if [LEAGUE_PART, LADDER_PART].contains(&&**part) {
                return Err(
                    format!("games decide the part `{part}`: give yours another name").into()
                );
            }
            if !self.grading.weights.contains_key(part) {
                return Err(
                    format!("the part {} needs a weight under [grading]", quote(part)).into()
                );
            }
            marks.iter().try_for_each(|(team, mark)| self.check_mark(team, *mark))?;
        }
        Ok(())
    }

    fn check_mark(&self, owner: &str, mark: f64) -> Result<(), Cause> {
        let most = self.grading.full_marks();
        if (0.0..=most).contains(&mark) {
            return Ok(());
        }
        Err(format!("the mark of {} must be from 0 to {most}", quote(owner)).into())
    }

    fn check_exceptions(&self) -> Result<(), Cause> {
        let of_students = self.students.values().flat_map(|exception| &exception.deadline);
        for deadline in self.deadline.iter().chain(self.extensions.values()).chain(of_students) {
            deadline.millis(self.time_zone.as_ref())?;
        }
        for (student, exception) in &self.students {
            if exception.mark.is_none() && exception.deadline.is_none() {
                return Err(format!("give {} a `mark` or a `deadline`", quote(student)).into());
            }
            exception.mark.iter().try_for_each(|mark| self.check_mark(student, *mark))?;
        }
        let is_hash = |pin: &str| pin.len() >= 4 && pin.chars().all(|c| c.is_ascii_hexdigit());
        if let Some((team, _)) = self.pins.iter().find(|(_, pin)| !is_hash(pin)) {
            let team = quote(team);
            return Err(format!("the pin of {team} must be the start of a build's hash").into());
        }
        Ok(())
    }
}

fn has_repeat<T: PartialEq>(items: &[T]) -> bool {
    (0..items.len()).any(|at| items[..at].contains(&items[at]))
}
