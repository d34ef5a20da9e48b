//! From what a user types to a build that can run.

use std::{path::Path, sync::Arc};

use hotbout_builds::source::Source;
use hotbout_players::{Build, Builds, Named, Protocol, Refusal, agent_options};
use hotbout_rules::text::{escape_lines, quote, suggest};
use hotbout_sandbox::Launcher;
use hotbout_store::Store;

use crate::{
    Arena, Error,
    regression::earlier_build,
    watcher::{agent_name, with_networks},
};

impl Arena {
    /// The agent that a user names: a bundled one, one in the arena, an earlier build of one, a
    /// path, or `PROTOCOL:PATH`; each with any `:NAME=VALUE,...`. A new build goes into `builds`.
    pub fn find_agent(
        &self,
        given: &str,
        builds: &Builds,
        launcher: &Launcher,
    ) -> Result<Named, Error> {
        let Some((plain, list)) = self.split_options(given) else {
            return self.find_build(given, builds, launcher);
        };
        let refuse = |why: String| Error::Agent { agent: given.into(), why };
        let mut agent = self.find_build(plain, builds, launcher)?;
        let options = agent_options::parse(list).map_err(|cause| refuse(cause.into()))?;
        let options = match agent.build.check_options(&options, builds.first_game(), launcher) {
            Ok(options) => options,
            Err(Refusal::Host(error)) => return Err(error.into()),
            Err(refusal) => return Err(refuse(refusal.to_string())),
        };
        // A bundled agent with options is a build of its own, as it is among the house agents.
        if let Some(build) =
            builds.bundled(&format!("{plain}:{}", agent_options::write(&options)))?
        {
            return Ok(Named::new(given, Arc::new(build)));
        }
        builds.give_options(&mut agent, options);
        agent.name = format!("{}:{list}", agent.name);
        agent.given = given.into();
        Ok(agent)
    }

    /// Parts an agent from its list of options. A file that exists is never taken to have any.
    pub fn split_options<'a>(&self, given: &'a str) -> Option<(&'a str, &'a str)> {
        let bundled =
            given.split_once(':').filter(|(name, _)| self.bundled().find(name.trim()).is_some());
        bundled
            .or_else(|| agent_options::split(given).filter(|_| !split_protocol(given).1.exists()))
    }

    fn find_build(
        &self,
        given: &str,
        builds: &Builds,
        launcher: &Launcher,
    ) -> Result<Named, Error> {
        let named = |name: &str, build: Build| Named {
            name: name.into(),
            ..Named::new(given, Arc::new(build))
        };
        let refuse = |why: String| Error::Agent { agent: given.into(), why };
        if let Some(build) = builds.bundled(given)? {
            return Ok(named(given, build));
        }
        let store = self.store()?;
        let agent = store.agent(given)?;
        if let Some(entrant) = agent.as_ref().and_then(|agent| agent.playing.as_ref()) {
            return Ok(named(given, builds.open(entrant.build)?));
        }
        let (protocol, path) = split_protocol(given);
        if path.exists() {
            return match builds.import(&self.source_at(path), protocol, launcher) {
                Ok(build) => Ok(named(&agent_name(path), build)),
                Err(Refusal::Host(error)) => Err(error.into()),
                Err(refusal) => Err(refuse(escape_lines(&refusal.to_string()))),
            };
        }
        if let Some(build) = earlier_build(&store, given)? {
            return Ok(named(given, builds.open(build)?));
        }
        if let Some(agent) = agent {
            return Err(refuse(agent.rejected.unwrap_or("it is retired".into())));
        }
        if given.contains(['/', '.']) || protocol.is_some() {
            return Err(Error::Usage(format!(
                "there is no file {}",
                quote(&path.to_string_lossy())
            )));
        }
        let hint = self.likeliest_agent(given, &store)?;
        Err(Error::Usage(format!("there is no agent or file {}; {hint}", quote(given))))
    }

    fn likeliest_agent(&self, given: &str, store: &Store) -> Result<String, Error> {
        let agents = store.agents()?;
        let mut names = self.bundled().names();
        names.extend(agents.iter().filter(|agent| !agent.house).take(20).map(|agent| &*agent.name));
        Ok(suggest(given, &names))
    }

    /// What lies beside a file in the drop folder belongs to other teams.
    fn source_at(&self, path: &Path) -> Source {
        let real = |path: &Path| path.canonicalize().ok();
        let folder = std::path::absolute(path).ok().and_then(|path| real(path.parent()?));
        let source = Source::named(path);
        if folder == real(&self.drop_folder()) { source } else { with_networks(source) }
    }
}

/// A file that exists is never taken for `PROTOCOL:PATH`.
fn split_protocol(given: &str) -> (Option<Protocol>, &Path) {
    if !Path::new(given).exists()
        && let Some((word, rest)) = given.split_once(':')
        && let Ok(protocol) = word.parse()
    {
        return (Some(protocol), Path::new(rest));
    }
    (None, Path::new(given))
}
