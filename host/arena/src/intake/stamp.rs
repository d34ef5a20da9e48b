//! Whether a drop needs examining. It does not while its files, and the settings that bear on
//! them, are as they were at its last examination.

use hotbout_puzzles::assessment::HeuristicJudge;
use hotbout_store::{StoreError, now};

use crate::{
    Arena, Error, Settings,
    watcher::{Places, Submission},
};

/// The stored fact that says whether the daemon knows of the arena's course.
pub const COURSE_FACT: &str = "knows_course";
/// The stored fact that lists the drops that are still on trial though their files have changed.
pub const REPLACED_FACT: &str = "replaced_on_trial";

/// The text that is stored with the outcome of an examination.
pub fn stamp(submission: &Submission, settings: &Settings, judges: &[HeuristicJudge]) -> String {
    let games = settings.trial_games();
    let conditions: Vec<_> = games.iter().map(|game| settings.conditions(game)).collect();
    let Settings { trial_time, startup_time, sandbox, sandbox_read, .. } = settings;
    let Settings { memory, scratch, threads, processes, storage, .. } = settings;
    let judges: Vec<_> = judges.iter().map(|judge| (judge.puzzle, judge.revision)).collect();
    let trials = (games, conditions, judges, trial_time, startup_time);
    let confinement = (sandbox, sandbox_read, memory, scratch, threads, processes, storage);
    let obstacles: Vec<bool> =
        submission.candidates.iter().map(|it| it.obstacle.is_some()).collect();
    format!("{} {:?}", submission.digest(), (trials, confinement, obstacles, &settings.house))
}

/// Whether a stamp was made for these very files, under whatever settings.
pub fn is_of_same_files(stamp: &str, submission: &Submission) -> bool {
    stamp.split(' ').next() == Some(&submission.digest())
}

/// The agents whose files the running daemon has yet to accept or reject, each with the earliest
/// time that its files can have arrived, in milliseconds since 1970.
pub fn pending_drops(arena: &Arena) -> Result<Vec<(String, i64)>, Error> {
    let store = arena.store()?;
    let mut settings = arena.read_settings()?;
    if store.fact::<bool>(COURSE_FACT)? != Some(true) {
        settings.assignment = None;
    }
    let listing = Places::new(arena.folder(), &settings).scan();
    let listing = listing.map_err(|error| StoreError::File(arena.drop_folder(), error))?;
    let mut pending = Vec::new();
    for (name, submission) in listing.submissions {
        let examined = store.agent(&name)?.and_then(|agent| agent.signature);
        if submission.is_whole() && examined != Some(stamp(&submission, &settings, arena.judges)) {
            pending.push((name, submission.changed().unwrap_or(0).min(now())));
        }
    }
    let replaced = store.fact::<String>(REPLACED_FACT)?.unwrap_or_default();
    pending.extend(serde_json::from_str::<Vec<(String, i64)>>(&replaced).unwrap_or_default());
    Ok(pending)
}
