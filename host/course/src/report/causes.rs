//! Why a grade has changed: what differs between the two runs, and bears on it.

use std::collections::BTreeSet;

use hotbout_rules::text::join;

use crate::{League, Manifest, NamedBuild, Team, results::Results, sheets::Student};

/// The most other teams that one cause names.
const NAMED: usize = 5;

pub fn of_team(before: &Results, after: &Results, name: &str) -> String {
    let Some(now) = after.manifest.team(name) else { return "it is no longer a team".into() };
    let Some(was) = before.manifest.team(name) else { return "it is a new team".into() };
    let mut causes = own_causes(was, now);
    let settings = changed_settings(before.manifest, after.manifest);
    if !settings.is_empty() {
        causes.push(format!("course.toml has changed: {}", settings.join(", ")));
    }
    let league = after.verdict(now).league.filter(|it| League::PLAYING.contains(it));
    if let Some(league) = league.filter(|it| before.verdict(was).league == Some(*it)) {
        causes.extend(changed_rivals(&before.members(league), &after.members(league), name));
    }
    if causes.is_empty() { "its games were played again".into() } else { causes.join("; ") }
}

fn own_causes(was: &Team, now: &Team) -> Vec<String> {
    let mut causes = Vec::new();
    if was.build != now.build {
        let [old, new] = [was, now].map(|it| it.build.map_or("none".into(), |build| build.short()));
        let how = if now.pinned {
            ", by a pin"
        } else if was.deadline != now.deadline {
            ", by another deadline"
        } else {
            ""
        };
        causes.push(format!("its build was {old} and is {new}{how}"));
    }
    if was.days_late != now.days_late {
        causes.push(format!("its days late were {} and are {}", was.days_late, now.days_late));
    }
    if was.mark != now.mark || was.parts != now.parts {
        causes.push("its marks in course.toml have changed".into());
    }
    causes
}

fn changed_settings(was: &Manifest, now: &Manifest) -> Vec<&'static str> {
    let league = |it: &Manifest| (it.league_format, it.league_rounds, it.league_games);
    let settings = [
        ("the game", was.game != now.game),
        ("the limit", was.terms != now.terms),
        ("the start or the book", was.start != now.start || was.book != now.book),
        ("the seat", was.seat != now.seat),
        ("the opponents", was.opponents != now.opponents),
        ("qualification_games", was.qualification_games != now.qualification_games),
        ("the league's games", league(was) != league(now)),
        ("the teacher's agent", was.teacher != now.teacher),
        ("the ladder", was.ladder != now.ladder || was.ladder_games != now.ladder_games),
        ("[grading]", was.grading != now.grading),
    ];
    settings.into_iter().filter(|(_, differs)| *differs).map(|(name, _)| name).collect()
}

/// The other members of a league that have come, gone, or changed their build.
fn changed_rivals(was: &[NamedBuild], now: &[NamedBuild], own: &str) -> Option<String> {
    let was: BTreeSet<&NamedBuild> = was.iter().collect();
    let now: BTreeSet<&NamedBuild> = now.iter().collect();
    let mut names: BTreeSet<&str> = was.symmetric_difference(&now).map(|it| &*it.name).collect();
    names.remove(own);
    let event = |name: &&str| {
        let has = |members: &BTreeSet<&NamedBuild>| members.iter().any(|it| it.name == *name);
        match (has(&was), has(&now)) {
            (true, true) => format!("{name} has another build"),
            (true, false) => format!("{name} has left"),
            (false, _) => format!("{name} has joined"),
        }
    };
    let more = if names.len() > NAMED {
        format!(", and {} more", names.len() - NAMED)
    } else {
        String::new()
    };
    let events = join(names.iter().take(NAMED).map(event), ", ");
    (!names.is_empty()).then(|| format!("in its league, {events}{more}"))
}

/// What has changed for this student, and not for her team.
pub fn of_student(was: &Student, now: &Student) -> Option<String> {
    if was.mark != now.mark {
        Some("the student's own mark has changed".into())
    } else if was.days_late != now.days_late {
        Some("the student's own deadline has changed".into())
    } else {
        let team = if was.team.is_empty() { "no team" } else { &was.team };
        (was.team != now.team).then(|| format!("the student was in {team}"))
    }
}
