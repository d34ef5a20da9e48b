//! The teacher's agents: the opponents, the ladder, and the one that joins the Premier League.

use hotbout_arena::{Arena, Error};
use hotbout_players::Builds;
use hotbout_runner::single_move::check_agents;
use hotbout_sandbox::Launcher;

use crate::{Config, NamedBuild, manifest::Rung};

/// The bundled agent that takes the seats which a small league cannot fill.
const FILLER: &str = "random";

#[derive(Clone, Default)]
pub struct Staff {
    pub opponents: Vec<NamedBuild>,
    pub teacher: Option<NamedBuild>,
    pub ladder: Vec<Rung>,
    pub filler: Option<NamedBuild>,
    /// All but the filler, the secret ones under their real names.
    pub everyone: Vec<NamedBuild>,
}

impl Staff {
    /// Finds each agent that the course needs, and copies its build into `builds`.
    pub fn gather(
        arena: &Arena,
        config: &Config,
        builds: &Builds,
        launcher: &Launcher,
    ) -> Result<Staff, Error> {
        let find = |given: &str| find(given, arena, config, builds, launcher);
        let mut staff = Staff::default();
        if config.grading.has_leagues() {
            for given in &config.opponents {
                staff.opponents.push(find(given)?);
            }
            staff.teacher = config.teacher().map(find).transpose()?;
            staff.filler = (config.game.seats() > 2).then(|| find(FILLER)).transpose()?;
        }
        staff.everyone = staff.opponents.iter().chain(&staff.teacher).cloned().collect();
        for rung in &config.ladder {
            let mut player = find(&rung.agent)?;
            if !staff.everyone.contains(&player) {
                staff.everyone.push(player.clone());
            }
            if rung.secret {
                let number = 1 + staff.ladder.iter().filter(|rung| rung.secret).count();
                player.name = format!("secret{number}");
            }
            staff.ladder.push(Rung { player, points: rung.points, secret: rung.secret });
        }
        Ok(staff)
    }
}

/// One of the teacher's agents, which must start: its forfeits would be wins for every team.
fn find(
    given: &str,
    arena: &Arena,
    config: &Config,
    builds: &Builds,
    launcher: &Launcher,
) -> Result<NamedBuild, Error> {
    let path = arena.folder().join(given);
    let passing = arena.builds().with_temporary()?.for_games(std::slice::from_ref(&config.game));
    let is_path = given.contains(['/', '.']) && path.exists();
    let given = if is_path { &*path.to_string_lossy() } else { given };
    let agent = arena.find_agent(given, &passing, launcher)?;
    if !agent.terms.options.is_empty() {
        let why = "in a course, its options go in its agent.toml".into();
        return Err(Error::Agent { agent: agent.given, why });
    }
    check_agents(std::slice::from_ref(&agent), &config.game, config.terms(), launcher)?;
    builds.adopt(&agent.build)?;
    Ok(NamedBuild { name: agent.name, build: agent.build.id })
}
