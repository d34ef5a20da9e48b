//! Choosing the build with which each team is graded.

use hotbout_arena::{Arena, Builds, Error, Event, Settings};
use hotbout_players::Stop;
use hotbout_referee::HostError;
use hotbout_rules::text::{quote, suggest};
use hotbout_store::{Agent, Entrant, Store, StoreError, now};

use crate::{Config, Player, Team, deadline, sheets::Roster};

/// Takes in the files that no daemon has seen. A daemon that is running has done so itself.
pub fn take_in(arena: &Arena, config: &Config, stop: &Stop) -> Result<(), Error> {
    let running = match arena.clone().intake_only(&config.game).run() {
        Err(Error::Store(StoreError::Locked(_))) => {
            return match arena.read_settings()?.games.contains(&config.game) {
                true => Ok(()),
                false => Err(Error::Usage(format!(
                    "the daemon tries no build at {}: add it to `games` in {}",
                    config.game,
                    Settings::path(arena.folder()).display()
                ))),
            };
        }
        running => running?,
    };
    loop {
        stop.check()?;
        match running.events().recv_timeout(std::time::Duration::from_millis(50)) {
            Ok(Event::Paused { cause }) => return Err(HostError::Machine(cause).into()),
            Err(waiting) if waiting.is_disconnected() => return running.stop(),
            _ => {}
        }
    }
}

/// Reads the arena's record of arrivals, and copies the builds that count.
pub struct Freezer<'a> {
    pub config: &'a Config,
    pub store: Store,
    pub arena_builds: Builds,
    pub course_builds: &'a Builds,
    /// The deadline if the settings give none.
    pub first_run: i64,
}

impl Freezer<'_> {
    /// Every team, by name, and whether any still has time. The roster takes the arena's spelling.
    pub fn teams(
        &self,
        roster: &mut Roster,
        staff: &[&Player],
    ) -> Result<(Vec<Team>, bool), Error> {
        let mut agents = self.agents(staff)?;
        let known: Vec<String> = agents.iter().map(|agent| agent.name.clone()).collect();
        roster.respell(&known);
        for name in roster.teams().into_iter().filter(|name| !known.iter().any(|it| it == name)) {
            agents.push(Agent { name: name.into(), ..Agent::default() });
        }
        agents.sort_by(|one, other| one.name.cmp(&other.name));
        self.check_names(&agents)?;
        let mut teams: Vec<Team> =
            agents.iter().map(|agent| self.team(agent)).collect::<Result<_, _>>()?;
        let players: Vec<Player> = teams.iter().filter_map(Team::player).collect();
        for team in &mut teams {
            let others = players.iter().chain(staff.iter().copied());
            let twins = others.filter(|it| Some(it.build) == team.build && it.name != team.name);
            team.identical_to = twins.map(|twin| twin.name.clone()).collect();
            if !roster.students.is_empty() && !roster.teams().contains(&*team.name) {
                team.notes.push("it is not in the roster".into());
            }
        }
        let open = teams.iter().any(|team| self.deadline(&team.name) > now());
        Ok((teams, open))
    }

    /// The agents that have ever had a file, but for the teacher's and those that are excluded.
    fn agents(&self, staff: &[&Player]) -> Result<Vec<Agent>, Error> {
        let mut agents = Vec::new();
        for agent in self.store.agents()? {
            let history = self.store.history(&agent.name)?;
            let is_own = |it: &Entrant| {
                let bundled = hotbout_players::bundled::parse(&agent.name);
                bundled.is_none_or(|(build, _)| build != it.build)
            };
            let is_staff = |player: &&Player| {
                player.name == agent.name && history.iter().any(|it| it.build == player.build)
            };
            let excluded = self.config.exclude.contains(&agent.name) || staff.iter().any(is_staff);
            if !agent.house && !excluded && (agent.source.is_some() || history.iter().any(is_own)) {
                agents.push(agent);
            }
        }
        Ok(agents)
    }

    /// A misspelt extension or mark must not pass in silence.
    fn check_names(&self, agents: &[Agent]) -> Result<(), Error> {
        let names: Vec<&str> = agents.iter().map(|agent| &*agent.name).collect();
        let extensions = self.config.extensions.keys().map(|name| ("extensions", name));
        let mut named = extensions.chain(self.config.marks.keys().map(|name| ("marks", name)));
        match named.find(|(_, name)| !names.contains(&name.as_str())) {
            Some((table, name)) => Err(Error::Usage(format!(
                "course.toml: in [{table}], there is no team {}; {}",
                quote(name),
                suggest(name, &names)
            ))),
            None => Ok(()),
        }
    }

    fn deadline(&self, team: &str) -> i64 {
        self.config.deadlines().of(team).unwrap_or(self.first_run)
    }

    fn team(&self, agent: &Agent) -> Result<Team, Error> {
        let (name, game) = (&agent.name, &self.config.game);
        let show = |time| deadline::show(time, self.config.time_zone.as_ref());
        let (deadline, history) = (self.deadline(name), self.store.history(name)?);
        let (on_time, late): (Vec<&Entrant>, Vec<&Entrant>) =
            history.iter().filter(|it| it.plays(game)).partition(|it| it.arrived <= deadline);
        let refusal = || history.last()?.entry(game)?.refusal.clone();
        let mut team = Team {
            name: name.clone(),
            deadline: show(deadline),
            rejected: agent.rejected.clone().or_else(refusal),
            mark: self.config.marks.get(name).copied(),
            ..Team::default()
        };
        match on_time.last() {
            Some(chosen) => {
                self.keep(name, chosen)?;
                (team.build, team.arrived) = (Some(chosen.build), Some(show(chosen.arrived)));
            }
            None if !late.is_empty() => {}
            None if agent.source.is_none() && history.is_empty() => {
                team.notes.push("it handed in nothing".into());
            }
            None => team.notes.push(format!("none of its files passed the trial at {game}")),
        }
        if let Some(first) = late.iter().find(|it| Some(it.build) != team.build) {
            team.notes.push(format!("a build arrived late, at {}", show(first.arrived)));
        }
        Ok(team)
    }

    /// An older build must never stand in for one that is lost, so that ends the run.
    fn keep(&self, name: &str, entrant: &Entrant) -> Result<(), Error> {
        if self.course_builds.open(entrant.build).is_err() {
            let build = self.arena_builds.open(entrant.build).map_err(|error| Error::Agent {
                agent: name.into(),
                why: format!("{error}; restore it from a backup, or give the team an extension"),
            })?;
            self.course_builds.adopt(&build)?;
        }
        Ok(())
    }
}
