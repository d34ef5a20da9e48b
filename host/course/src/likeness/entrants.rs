//! The agents that are compared: this year's teams, and those in earlier years' folders.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use hotbout_arena::{Arena, Error, agent_name, is_ignored};
use hotbout_builds::source::{Origin, Source};
use hotbout_players::{Build, Builds, Named, Refusal};
use hotbout_referee::SeatTerms;
use hotbout_rules::text::escape;
use hotbout_sandbox::Launcher;
use hotbout_store::StoreError;

use super::source::Code;
use crate::Course;

/// One agent of the comparison.
pub struct Compared {
    pub name: String,
    pub code: Code,
    /// None if it cannot be run.
    pub agent: Option<Named>,
    pub is_earlier: bool,
}

pub struct Gatherer<'a> {
    pub arena: &'a Arena,
    /// The arena's builds, and room for passing ones.
    pub builds: &'a Builds,
    pub launcher: &'a Launcher,
}

impl Gatherer<'_> {
    /// Each team's graded build, or else its newest.
    pub fn teams(&self, course: &Course) -> Result<Vec<Compared>, Error> {
        let store = self.arena.store()?;
        let mut teams = Vec::new();
        for team in course.manifest().teams.iter().filter(|team| team.split_from.is_none()) {
            let name = team.name.clone();
            let build = match (team.build, store.agent(&name)?.and_then(|agent| agent.playing)) {
                (Some(graded), _) => {
                    course.builds().with_bundled(self.arena.bundled()).open(graded)?
                }
                (None, Some(newest)) => self.builds.open(newest.build)?,
                (None, None) => {
                    tracing::warn!("{} is not compared: it has no valid build", escape(&name));
                    continue;
                }
            };
            let code = Code::read(&build.files(), &name);
            let agent = named(&name, build);
            teams.push(Compared { name, code, agent: Some(agent), is_earlier: false });
        }
        Ok(teams)
    }

    /// Each agent in a folder, or in its drop folder if it is an arena.
    pub fn earlier(&self, folder: &Path) -> Result<Vec<Compared>, Error> {
        let year = agent_name(folder);
        let drop_folder = Some(folder.join("watch")).filter(|it| it.is_dir());
        let folder = drop_folder.as_deref().unwrap_or(folder);
        let entries =
            fs::read_dir(folder).map_err(|error| StoreError::File(folder.into(), error))?;
        let mut names: Vec<PathBuf> =
            entries.flatten().map(|entry| entry.file_name().into()).collect();
        names.retain(|name| !is_ignored(&name.to_string_lossy()));
        names.sort();
        let mut agents = Vec::new();
        for entry in names {
            let name = format!("{year}/{}", agent_name(&folder.join(&entry)));
            agents
                .extend(self.read_earlier(name, &Source::new(folder, &entry, Origin::DropFolder))?);
        }
        if agents.is_empty() {
            return Err(Error::Usage(format!("{} holds no agent", folder.display())));
        }
        Ok(agents)
    }

    fn read_earlier(&self, name: String, source: &Source) -> Result<Option<Compared>, Error> {
        let warn = |what: &str, refusal: Refusal| match refusal {
            Refusal::Host(error) => Err(error),
            refusal => {
                tracing::warn!("{}", escape(&format!("{name} {what}: {refusal}")));
                Ok(())
            }
        };
        let staged = match self.builds.stage(source, None) {
            Ok(staged) => staged,
            Err(refusal) => return Ok(warn("is not compared", refusal).map(|()| None)?),
        };
        let code = Code::read(&staged.folder().join("files"), &name);
        let mut agent = None;
        match self.builds.import(source, None, self.launcher) {
            Ok(build) => agent = Some(named(&name, build)),
            Err(refusal) => warn("is compared by its source alone", refusal)?,
        }
        Ok(Some(Compared { name, code, agent, is_earlier: true }))
    }

    /// The code in a file, folder or archive that the whole class was given.
    pub fn starter(&self, path: &Path) -> Result<Code, Error> {
        let shown = path.to_string_lossy();
        let refuse = |cause: &str| Error::Usage(escape(&format!("the starter {shown}: {cause}")));
        let staged =
            self.builds.stage(&Source::named(path), None).map_err(|it| refuse(&it.to_string()))?;
        let code = Code::read(&staged.folder().join("files"), &shown);
        if code.files.is_empty() { Err(refuse("it holds no source code")) } else { Ok(code) }
    }
}

fn named(name: &str, build: Build) -> Named {
    let build = Arc::new(build);
    Named { name: name.into(), given: name.into(), build, terms: SeatTerms::default() }
}
