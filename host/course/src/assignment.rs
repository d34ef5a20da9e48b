//! What the daemon is told of a course, so that its trials and reports agree with the grades.

use std::path::Path;

use hotbout_arena::{Assignment, Conditions, CourseFile, Deadline, Error};
use hotbout_rules::Seat;
use hotbout_store::Store;

use crate::{Config, deadline, import::Imports};

/// The file from which the arena in a folder learns of its course.
pub fn course_file(arena: &Path) -> CourseFile {
    CourseFile { path: Config::path(arena), read: read_assignment }
}

impl Config {
    /// The way in which a team's games are played.
    pub fn conditions(&self) -> Conditions {
        Conditions {
            terms: self.terms(),
            start: self.start().map(String::from),
            seat: self.seat().fixed().map(|index| Seat(index as u8)),
        }
    }
}

fn read_assignment(arena: &Path) -> Result<Option<Assignment>, Error> {
    if !Config::path(arena).exists() {
        return Ok(None);
    }
    let config = Config::load(arena)?;
    let deadlines = config.deadlines();
    let manifest = config.output.join("manifest.json");
    let mut common = deadlines.common;
    if common.is_none() && manifest.exists() {
        common = Store::read(&config.output)?.fact("frozen")?;
    }
    let at = |millis| Deadline { millis, shown: deadline::show(millis, config.time_zone.as_ref()) };
    let extensions = deadlines.extensions.into_iter().map(|(team, millis)| (team, at(millis)));
    Ok(Some(Assignment {
        game: config.game.clone(),
        conditions: config.conditions(),
        deadline: common.map(at),
        extensions: extensions.collect(),
        late_window: deadlines.late_window,
        pins: config.pins.clone(),
        imported: Imports::read(arena)?.teams().map(String::from).collect(),
        files: vec![manifest, Imports::path(arena)],
    }))
}
