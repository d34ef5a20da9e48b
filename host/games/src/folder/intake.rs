//! From a game's files to rules that have passed their trial.

use std::{fs, path::Path, sync::Arc};

use hotbout_builds::source::Source;
use hotbout_players::{Build, Refusal};
use hotbout_referee::HostError;
use hotbout_rules::{GameName, Law};

use super::{GameError, archive::Archive};
use crate::{
    TrialReport,
    dropped::{CLASS_OPTION, DescribeError, Description, LauncherSource, Rules},
    trial::{self, Effort},
};

/// The most bytes of a Python file that are searched for the class.
const MAX_SOURCE: u64 = 4 << 20;

/// One variant of some files.
pub struct Intake<'a> {
    pub source: &'a Source,
    pub name: &'a str,
    pub options: &'a str,
    /// What the user typed for the files: a name or a path.
    pub typed: &'a str,
    pub archive: &'a Archive,
    pub launcher: LauncherSource,
}

impl Intake<'_> {
    /// The rules, after a trial unless this build has passed one with these options.
    pub fn accept(&self) -> Result<Rules, GameError> {
        let build = self.import()?;
        let key = format!("{}@{}:{}", self.name, build.id, self.options);
        let description = match self.archive.description(&key) {
            Some(description) => self.as_typed(description),
            None => self.try_out(&build, Effort::ON_ARRIVAL)?.0,
        };
        self.archive.save(&key, &description)?;
        self.archive.save(description.name.as_str(), &description)?;
        Ok(Rules::new(description, build, self.launcher.clone()))
    }

    /// The report of a thorough trial, if the game passes it.
    pub fn examine(&self) -> Result<TrialReport, GameError> {
        let (description, report) = self.try_out(&self.import()?, Effort::THOROUGH)?;
        self.archive.save(description.name.as_str(), &description)?;
        Ok(report)
    }

    fn try_out(
        &self,
        build: &Build,
        effort: Effort,
    ) -> Result<(Description, TrialReport), GameError> {
        let described = Rules::describe(build, self.name, self.options, &self.launcher);
        let mut description = self.as_typed(described.map_err(|error| match error {
            DescribeError::Options(error) => GameError::Name(error),
            DescribeError::Fault(fault) => {
                self.refused(TrialReport::of_false_start(self.typed, fault))
            }
        })?);
        let rules = Arc::new(Rules::new(description.clone(), build.clone(), self.launcher.clone()));
        let (report, survey) = trial::run(&rules.spec(), effort);
        if !report.has_passed() {
            return Err(self.refused(report));
        }
        survey.complete(&mut description);
        Ok((description, report))
    }

    fn as_typed(&self, description: Description) -> Description {
        let name: &GameName = &description.name;
        let typed_as = format!("{}{}", self.typed, &name.as_str()[name.rules().len()..]);
        Description { typed_as, ..description }
    }

    fn refused(&self, report: TrialReport) -> GameError {
        GameError::Refused { game: self.typed.into(), report: Box::new(report) }
    }

    /// Takes a snapshot, and makes it ready to run, unless that has been done before.
    fn import(&self) -> Result<Build, GameError> {
        let builds = self.archive.builds();
        let launcher = (self.launcher)()?;
        let import = || -> Result<Build, Refusal> {
            let staged = builds.stage(self.source, None)?;
            if let Ok(known) = builds.open(staged.id) {
                return Ok(known);
            }
            let class_file = file_with_class(&staged.folder().join("files"))?;
            let mut build = builds.prepare_rules(&staged, class_file.as_deref(), &launcher)?;
            if class_file.is_some() && build.recipe.entry == class_file {
                build.recipe.options.insert(CLASS_OPTION.into(), "Game".into());
            }
            build.save()?;
            Ok(builds.keep(staged)?)
        };
        import().map_err(|refusal| match refusal {
            Refusal::Host(error @ (HostError::Machine(_) | HostError::Stopped)) => error.into(),
            refusal => {
                let fault = Law::Runs.broken(refusal.to_string());
                self.refused(TrialReport::of_false_start(self.typed, fault))
            }
        })
    }
}

/// The Python file at the top of a folder that declares the class `Game`, if there is one.
fn file_with_class(folder: &Path) -> Result<Option<String>, Refusal> {
    let is_declaration = |line: &str| {
        let rest = line.strip_prefix("class ").and_then(|it| it.trim_start().strip_prefix("Game"));
        rest.is_some_and(|rest| rest.trim_start().starts_with([':', '(']))
    };
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_python = name.to_lowercase().ends_with(".py");
        let file = is_python.then(|| hotbout_files::TextFile::read(&entry.path(), MAX_SOURCE));
        if file.is_some_and(|file| file.is_ok_and(|file| file.text.lines().any(is_declaration))) {
            found.push(name);
        }
    }
    if found.len() > 1 {
        found.sort();
        return Err(Refusal::Unfit(format!("{} each have a `class Game`", found.join(" and "))));
    }
    Ok(found.pop())
}
