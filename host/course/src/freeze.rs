//! Deciding who is a team, and keeping the build with which each is graded.

use std::collections::{BTreeMap, BTreeSet};

use hotbout_arena::{ArenaStore, Error, find_team};
use hotbout_players::{Builds, Bundled};
use hotbout_referee::BuildId;
use hotbout_rules::text::{escape, quote, suggest};

use crate::{
    Config, LeftOut, NamedBuild, Team, exceptions, import::Imports, sheets::Roster,
    submissions::Submissions,
};

/// Reads the arena's record of arrivals, and copies the builds that count.
pub struct Freezer<'a> {
    pub config: &'a Config,
    pub store: ArenaStore,
    pub bundled: &'static Bundled,
    pub arena_builds: Builds,
    pub course_builds: &'a Builds,
    pub imports: Imports,
    /// The teacher's agents.
    pub staff: &'a [NamedBuild],
    /// The deadline of a team with no extension.
    pub deadline: i64,
}

/// Everyone who has a file in the arena or a row in the roster, by name.
pub struct Class {
    pub teams: Vec<Team>,
    pub left_out: Vec<LeftOut>,
}

impl Freezer<'_> {
    /// Sorts the arena's agents into teams and others. The roster takes the arena's spelling.
    pub fn class(&self, roster: &mut Roster) -> Result<Class, Error> {
        let mut everyone = self.submissions()?;
        let agents: Vec<&str> = everyone.keys().map(String::as_str).collect();
        roster.assign_teams(&agents, self.config)?;
        let listed: Vec<String> = roster.teams().into_iter().map(String::from).collect();
        let listed: BTreeSet<&str> = listed.iter().map(String::as_str).collect();
        for name in &listed {
            everyone.entry(name.to_string()).or_default();
        }
        let all_names: Vec<&str> = everyone.keys().map(String::as_str).collect();
        let excluded = self.excluded(&all_names);

        let mut left_out = Vec::new();
        // Each team's name, with why it may not play.
        let mut team_names = BTreeMap::new();
        for (name, files) in &everyone {
            let bar = if excluded.contains(name.as_str()) {
                Some("it is under `exclude` in course.toml")
            } else {
                self.is_staff(files).then_some("it is one of the course's own agents")
            };
            if listed.contains(name.as_str()) {
                team_names.insert(name.as_str(), bar);
            } else if let Some(why) = bar.map(String::from).or_else(|| no_team(files, &listed)) {
                left_out.push(LeftOut { name: name.clone(), why });
            } else {
                team_names.insert(name.as_str(), None);
            }
        }

        let known: Vec<&str> = team_names.keys().copied().collect();
        let config = self.config;
        let marks = by_team("marks", &config.marks, &known, &left_out)?;
        let extensions = by_team("extensions", &config.deadlines().extensions, &known, &left_out)?;
        let pins = by_team("pins", &config.pins, &known, &left_out)?;
        let mut parts = Vec::new();
        for (part, marks) in &config.parts {
            parts.push((part, by_team(&format!("parts.{part}"), marks, &known, &left_out)?));
        }
        let team_at = |name: &str, deadline: i64| {
            let files = &everyone[name];
            let pinned = pins.get(name).map(|pin| files.pinned(pin, &config.game)).transpose();
            let pinned = pinned.map_err(|cause| {
                Error::Usage(format!("course.toml: the pin of {} is wrong: {cause}", quote(name)))
            })?;
            let mut team = files.team(name, deadline, pinned, config);
            if let Some(why) = team_names[name] {
                let notes = vec![format!("it does not play: {why}")];
                team = Team { name: team.name, deadline: team.deadline, notes, ..Team::default() };
            }
            team.mark = marks.get(name).copied();
            for (part, marks) in &parts {
                team.parts.extend(marks.get(name).map(|mark| (part.to_string(), *mark)));
            }
            for other in left_out.iter().filter(|it| is_variant_of(&it.name, name)) {
                team.notes.push(format!("the agent {} was left out: {}", other.name, other.why));
            }
            Ok(team)
        };
        let deadline_of = |name: &&str| {
            (name.to_string(), extended(name, self.deadline, extensions.get(name).copied()))
        };
        let deadlines = known.iter().map(deadline_of).collect();
        let mut teams = exceptions::teams(config, roster, &deadlines, &team_at)?;
        for team in &teams {
            team.build.iter().try_for_each(|build| self.keep(&team.name, *build))?;
        }
        self.note_identical(&mut teams);
        Ok(Class { teams, left_out })
    }

    /// The agents that have ever had a file.
    fn submissions(&self) -> Result<BTreeMap<String, Submissions>, Error> {
        let mut everyone: BTreeMap<String, Submissions> = BTreeMap::new();
        for agent in self.store.agents()? {
            let files = Submissions::read(&self.store, agent, self.bundled)?;
            everyone.insert(files.agent.name.clone(), files);
        }
        for team in self.imports.teams() {
            let files = everyone.entry(team.into()).or_default();
            files.apply_imports(self.imports.of(team), self.deadline);
        }
        everyone.retain(|_, files| !files.is_empty());
        Ok(everyone)
    }

    fn excluded<'n>(&self, all_names: &[&'n str]) -> BTreeSet<&'n str> {
        let mut excluded = BTreeSet::new();
        for typed in &self.config.exclude {
            if let Some(name) = find_team(typed, all_names) {
                excluded.insert(name);
            } else {
                tracing::warn!(
                    "course.toml: {} in `exclude` has no effect, as no team has that name; {}",
                    quote(typed),
                    escape(&suggest(typed, all_names))
                );
            }
        }
        excluded
    }

    fn is_staff(&self, files: &Submissions) -> bool {
        let has_build = |build| files.accepted.iter().any(|entrant| entrant.build == build);
        self.staff.iter().any(|player| player.name == files.agent.name && has_build(player.build))
    }

    fn note_identical(&self, teams: &mut [Team]) {
        let mut players: Vec<NamedBuild> = teams.iter().filter_map(Team::player).collect();
        players.extend(self.staff.iter().cloned());
        for team in teams {
            let is_copy = |it: &&NamedBuild| Some(it.build) == team.build && it.name != team.name;
            team.identical_to = players.iter().filter(is_copy).map(|it| it.name.clone()).collect();
        }
    }

    /// An older build must never stand in for one that is lost, so that ends the run.
    fn keep(&self, name: &str, build: BuildId) -> Result<(), Error> {
        if self.course_builds.open(build).is_err() {
            let build = self.arena_builds.open(build).map_err(|error| Error::Agent {
                agent: name.into(),
                why: format!("{error}; restore it from a backup, or give the team an extension"),
            })?;
            self.course_builds.adopt(&build)?;
        }
        Ok(())
    }
}

/// Why an agent that the roster does not list is no team. With no roster, most are teams.
fn no_team(files: &Submissions, listed: &BTreeSet<&str>) -> Option<String> {
    if let Some(puzzle) = files.puzzle() {
        Some(format!("it is a heuristic for {puzzle}"))
    } else if !listed.is_empty() {
        Some("it is not in the roster".into())
    } else {
        files.is_abandoned().then(|| "its file was refused, and has been removed".into())
    }
}

/// A table of `course.toml` by the teams' own names. A misspelt name must not pass in silence.
fn by_team<'n, T: Clone>(
    table: &str,
    entries: &BTreeMap<String, T>,
    teams: &[&'n str],
    left_out: &[LeftOut],
) -> Result<BTreeMap<&'n str, T>, Error> {
    let mistake = |cause: String| Error::Usage(format!("course.toml: in [{table}], {cause}"));
    let mut values = BTreeMap::new();
    for (typed, value) in entries {
        let Some(team) = find_team(typed, teams) else {
            let agent = left_out.iter().find(|agent| agent.name == *typed);
            let hint = agent.map_or_else(|| suggest(typed, teams), |agent| agent.why.clone());
            return Err(mistake(format!("there is no team {}; {}", quote(typed), escape(&hint))));
        };
        if values.insert(team, value.clone()).is_some() {
            return Err(mistake(format!("the team {} is given twice", quote(team))));
        }
    }
    Ok(values)
}

/// Whether `name` is `team` with something added, as `dan (1)` is `dan` downloaded twice.
fn is_variant_of(name: &str, team: &str) -> bool {
    let word_ends = name.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, _)| at);
    word_ends.chain([name.len()]).any(|end| find_team(&name[..end], &[team]).is_some())
}

fn extended(team: &str, common: i64, extension: Option<i64>) -> i64 {
    let Some(extension) = extension else { return common };
    if extension <= common {
        tracing::warn!(
            "course.toml: the extension of {} has no effect, as it is no later than the deadline",
            quote(team)
        );
    }
    extension.max(common)
}
