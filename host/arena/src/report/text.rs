//! What a report says.

use hotbout_referee::Forfeit;
use hotbout_rules::text::escape_lines;
use hotbout_store::{Agent, Entrant, GameFilter, Store, StoreError, StoredGame};

use crate::{
    Assignment, Receipt,
    regression::Verdict,
    views::{Standings, TestView},
};

/// The rows of each table that a report shows besides its own.
const TOP: usize = 10;
/// The most games with a forfeit that a report tells of.
const FORFEITS: usize = 3;
/// The most drops whose receipts a report shows.
const RECEIPTS: usize = 3;

/// What happened in a stored game's forfeit, and the command that repeats it.
pub fn describe_forfeit(game: &StoredGame, forfeit: &Forfeit) -> String {
    let order = &game.record.order;
    let agent = &game.seat_names()[forfeit.seat.index()];
    let limit = order.terms_of(forfeit.seat).limit;
    let rules = hotbout_games::open(&order.game);
    let retry = rules.map(|rules| forfeit.retry_command(agent, &rules, limit)).unwrap_or_default();
    forfeit.explain(&format!("game {}, {}", game.id, order.game), &retry)
}

/// Who can read a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Author,
    /// Other teams too, so it holds nothing that the agent has printed.
    Class,
}

pub struct Report<'a> {
    pub store: &'a Store,
    pub standings: &'a Standings,
    pub assignment: Option<&'a Assignment>,
    pub audience: Audience,
}

impl Report<'_> {
    /// The whole text, which is empty if there is nothing to say.
    pub fn text(&self, agent: Option<&Agent>, notes: &[String]) -> Result<String, StoreError> {
        let mut parts = Vec::new();
        if !notes.is_empty() {
            parts.push(notes.iter().map(|note| format!("note: {note}\n")).collect());
        }
        if let Some(agent) = agent {
            parts.extend(agent.rejected.iter().map(|why| format!("error: {why}\n")));
            parts.extend(self.grading(agent)?);
            match &agent.playing {
                _ if agent.house => {}
                Some(entrant) => parts.extend(self.progress(&agent.name, entrant)?),
                None if agent.rejected.is_none()
                    && !self.store.history(&agent.name)?.is_empty() =>
                {
                    parts.push(format!("{}: retired; its games are kept\n", agent.name));
                }
                None => {}
            }
            parts.extend(self.receipts(agent)?);
        }
        Ok(parts.join("\n"))
    }

    /// The receipts of the newest drops, while the agent has a file.
    fn receipts(&self, agent: &Agent) -> Result<Option<String>, StoreError> {
        if agent.source.is_none() || self.audience == Audience::Class {
            return Ok(None);
        }
        let receipts = Receipt::read_all(self.store, &agent.name)?;
        let newest = receipts.iter().rev().take(RECEIPTS);
        let text: String = newest.map(|receipt| format!("receipt: {receipt}\n")).collect();
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    /// A warning, if the course will not grade the agent's newest file.
    fn grading(&self, agent: &Agent) -> Result<Option<String>, StoreError> {
        let Some(assignment) = self.assignment.filter(|_| !agent.house) else { return Ok(None) };
        if assignment.imported.contains(&agent.name) {
            return Ok(None);
        }
        let history = self.store.history(&agent.name)?;
        let is_late = |entrant: &Entrant| {
            assignment.deadline_of(&agent.name).is_some_and(|it| entrant.arrived > it.millis)
        };
        let graded = match assignment.graded(&agent.name, &history) {
            Some(graded) if assignment.pin_of(&agent.name).is_some() => {
                let build = graded.build.short();
                return Ok(Some(format!(
                    "note: the teacher has chosen build {build} to be graded\n"
                )));
            }
            Some(graded) if is_late(graded) => {
                format!("The course grades build {}, as a late one.", graded.build.short())
            }
            Some(graded)
                if agent.rejected.is_none()
                    && Some(graded.build) == agent.playing.as_ref().map(|it| it.build) =>
            {
                return Ok(None);
            }
            Some(graded) => format!("The course grades build {}.", graded.build.short()),
            None => "The course has no build of this team to grade.".into(),
        };
        let newest = match agent.rejected {
            Some(_) => self.store.rejections(&agent.name)?.pop().map(|it| it.arrived),
            None => agent.playing.as_ref().map(|entrant| entrant.arrived),
        };
        Ok(match assignment.deadline_of(&agent.name) {
            Some(deadline) if newest > Some(deadline.millis) => Some(format!(
                "warning: this drop is late: the deadline was {}\n  {graded}\n",
                deadline.shown
            )),
            _ if newest.is_some() && self.heuristic_verdict(&agent.name).is_none() => {
                Some(format!(
                    "warning: this drop does not count for the course, whose game is {}\n  {graded}\n",
                    assignment.game
                ))
            }
            _ => None,
        })
    }

    fn heuristic_verdict(&self, name: &str) -> Option<String> {
        self.standings.heuristics.iter().find_map(|ranking| ranking.report(name))
    }

    /// How the playing build is doing.
    fn progress(&self, name: &str, entrant: &Entrant) -> Result<Vec<String>, StoreError> {
        let heuristic = self.heuristic_verdict(name);
        if let Some(verdict) = heuristic.filter(|_| self.audience == Audience::Author) {
            return Ok(vec![verdict]);
        }
        let tests = TestView::current(self.store, entrant)?;
        let own = self.store.provenance(entrant.id)?.line().map(|line| format!("  {line}\n"));
        let headline = format!("{name}: build {} {}\n", entrant.build.short(), fate(&tests));
        let mut parts = vec![headline + &own.unwrap_or_default()];
        for test in &tests {
            parts.push(format!("{test}\n{}", self.old_build(name, test)?));
        }
        for table in &self.standings.tables {
            let refusal =
                entrant.entry(table.game.full_name()).and_then(|entry| entry.refusal.as_ref());
            parts.push(match (refusal, self.audience) {
                (Some(why), Audience::Author) => format!("{}: not entered\n{why}\n", table.game),
                (Some(_), Audience::Class) => format!("{}: not entered\n", table.game),
                (None, _) => table.excerpt(|rank, row| rank < TOP || row.agent == name),
            });
        }
        if self.audience == Audience::Author {
            parts.extend(self.forfeits(name, entrant)?);
            parts.extend(self.last_output(name, entrant)?);
        }
        Ok(parts)
    }

    /// A line on where a test's old build came from, if that is known.
    fn old_build(&self, name: &str, test: &TestView) -> Result<String, StoreError> {
        let old = self.store.history(name)?.into_iter().find(|it| it.build == test.old_build);
        let provenance = old.map(|old| self.store.provenance(old.id)).transpose()?;
        let line = provenance.and_then(|provenance| provenance.line());
        Ok(line.map(|line| format!("  old build: {line}\n")).unwrap_or_default())
    }

    fn forfeits(&self, name: &str, entrant: &Entrant) -> Result<Vec<String>, StoreError> {
        let filter = GameFilter { forfeited: true, ..latest_games(name) };
        let mut parts = Vec::new();
        for game in self.store.games(&filter, FORFEITS)? {
            for forfeit in &game.record.forfeits {
                if sits_at(&game, forfeit.seat.index(), name, entrant) {
                    parts.push(format!("Forfeited:\n{}\n", describe_forfeit(&game, forfeit)));
                }
            }
        }
        Ok(parts)
    }

    fn last_output(&self, name: &str, entrant: &Entrant) -> Result<Option<String>, StoreError> {
        let Some(game) = self.store.games(&latest_games(name), 1)?.pop() else { return Ok(None) };
        let mut logs = game.record.logs.iter().enumerate();
        let own = logs.rfind(|(seat, log)| sits_at(&game, *seat, name, entrant) && !log.is_empty());
        Ok(own.map(|(_, log)| {
            let lines: String = escape_lines(log).lines().map(|it| format!("  {it}\n")).collect();
            format!("The end of what it printed in game {}:\n{lines}", game.id)
        }))
    }
}

/// What has become of a build, given its tests. It is accepted once none of them stands in the way.
fn fate(tests: &[TestView]) -> &'static str {
    if tests.iter().any(|test| test.summary.is_regression()) {
        return "is a regression, though it plays as the newest";
    }
    match tests.iter().map(|test| test.summary.verdict).max() {
        Some(Verdict::Fail) => "failed its test, though it plays as the newest",
        Some(Verdict::Running) => "passed its trial, and is playing while it is tested",
        Some(Verdict::Undecided) => "passed its trial, and is playing; its test is undecided",
        Some(Verdict::Pass | Verdict::Superseded) | None => "was accepted, and is playing",
    }
}

fn latest_games(name: &str) -> GameFilter {
    GameFilter { agent: Some(name.into()), newest_first: true, ..GameFilter::default() }
}

fn sits_at(game: &StoredGame, seat: usize, name: &str, entrant: &Entrant) -> bool {
    game.seats[seat].agent == name && game.seats[seat].build == entrant.build
}
