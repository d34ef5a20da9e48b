//! What a course asks of the agents that are dropped in its arena.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use hotbout_referee::Terms;
use hotbout_rules::{GameSpec, Seat};
use hotbout_store::Entrant;

use crate::Error;

/// The way in which an agent's games are played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditions {
    /// The limit on thinking, and the rest of the terms.
    pub terms: Terms,
    /// The first position, if every game has the same one.
    pub start: Option<String>,
    /// The agent's seat, if it always has the same one.
    pub seat: Option<Seat>,
}

impl From<Terms> for Conditions {
    fn from(terms: Terms) -> Conditions {
        Conditions { terms, start: None, seat: None }
    }
}

/// The last moment that is on time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deadline {
    /// In milliseconds since 1970.
    pub millis: i64,
    /// In the course's time zone, for people.
    pub shown: String,
}

/// A course, as far as the daemon needs to know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The game that is graded.
    pub game: GameSpec,
    /// How it is played.
    pub conditions: Conditions,
    /// The deadline of every team that has no extension.
    pub deadline: Option<Deadline>,
    /// The deadlines of single teams, by their names as the teacher typed them.
    pub extensions: BTreeMap<String, Deadline>,
    /// For how many milliseconds after its deadline a build still counts, as a late one.
    pub late_window: i64,
    /// The start of the hash of each build that the teacher has chosen, by the team as typed.
    pub pins: BTreeMap<String, String>,
    /// The teams whose work was handed in elsewhere, so that its arrival here says nothing.
    pub imported: Vec<String>,
    /// The files, besides the course's own, whose change can change all this.
    pub files: Vec<PathBuf>,
}

impl Assignment {
    /// A team's deadline, if the course has one yet. An extension never brings it forward.
    pub fn deadline_of(&self, team: &str) -> Option<&Deadline> {
        let common = self.deadline.as_ref()?;
        let extended: Vec<&str> = self.extensions.keys().map(String::as_str).collect();
        let extension = find_team(team, &extended).map(|name| &self.extensions[name]);
        Some(extension.filter(|later| later.millis > common.millis).unwrap_or(common))
    }

    /// The build that a team would be graded on, given its arrivals from the oldest on.
    pub fn graded<'a>(&self, team: &str, history: &'a [Entrant]) -> Option<&'a Entrant> {
        let mut playable = history.iter().filter(|entrant| entrant.plays(self.game.full_name()));
        if let Some(pin) = self.pin_of(team) {
            return playable.rfind(|entrant| entrant.build.to_string().starts_with(&pin));
        }
        let last = self.deadline_of(team).map_or(i64::MAX, |it| it.millis + self.late_window);
        playable.rfind(|entrant| entrant.arrived <= last)
    }

    /// The start of the hash of the build that the teacher has chosen for a team.
    pub fn pin_of(&self, team: &str) -> Option<String> {
        let pinned: Vec<&str> = self.pins.keys().map(String::as_str).collect();
        find_team(team, &pinned).map(|name| self.pins[name].to_lowercase())
    }
}

/// The one of `names` that `typed` stands for: itself, or else the only one that differs from it
/// just in case, or in spaces for `_` or `-`.
pub fn find_team<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    if let Some(same) = names.iter().find(|name| **name == typed) {
        return Some(same);
    }
    let normalized = |name: &str| name.to_lowercase().replace([' ', '-'], "_");
    let wanted = normalized(typed);
    let mut alike = names.iter().filter(|name| normalized(name) == wanted);
    let first = alike.next()?;
    alike.next().is_none().then_some(first)
}

/// Where an arena learns of its course.
#[derive(Clone, Debug)]
pub struct CourseFile {
    /// The file, which need not exist.
    pub path: PathBuf,
    /// Reads the course of the arena in a folder; none if it has no course.
    pub read: fn(&Path) -> Result<Option<Assignment>, Error>,
}
