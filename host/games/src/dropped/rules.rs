//! One variant of a dropped game, and where its positions come from.

use std::sync::{Arc, OnceLock};

use hotbout_players::{Build, Protocol};
use hotbout_referee::HostError;
use hotbout_rules::{
    Dropped, GameSpec, Law, MAX_SEATS, NotationError, Outcome, Position, PositionSource, Rng,
    RulesFault, SpecError, Variant,
};
use hotbout_sandbox::Launcher;

use super::{Description, plugin, program};

/// The most plies that a game may allow itself: as many as a log can hold.
const MAX_PLIES: u32 = 100_000;

/// Gives the sandbox and the caps that are in force.
pub type LauncherSource = Arc<dyn Fn() -> Result<Launcher, HostError> + Send + Sync>;

pub struct Rules {
    pub description: Description,
    pub build: Build,
    pub(super) launcher: LauncherSource,
}

/// Why some rules have no description.
pub enum DescribeError {
    /// They will not take the options.
    Options(SpecError),
    Fault(RulesFault),
}

impl From<RulesFault> for DescribeError {
    fn from(fault: RulesFault) -> DescribeError {
        DescribeError::Fault(fault)
    }
}

impl Rules {
    pub fn new(description: Description, build: Build, launcher: LauncherSource) -> Rules {
        Rules { description, build, launcher }
    }

    /// Asks a build what game it is, under a name and options as a user typed them.
    pub fn describe(
        build: &Build,
        name: &str,
        options: &str,
        launcher: &LauncherSource,
    ) -> Result<Description, DescribeError> {
        let description = match build.recipe.protocol {
            Protocol::Plugin => plugin::describe(build, name, options, launcher)?,
            _ => program::describe(build, name, options, launcher)?,
        };
        let Description { seats, max_plies, .. } = description;
        if !(1..=MAX_SEATS).contains(&seats) {
            let detail = format!("`seats` must be from 1 to {MAX_SEATS}, and is {seats}");
            return Err(Law::Runs.broken(detail).into());
        }
        if max_plies > MAX_PLIES {
            let detail = format!("a game may have at most {MAX_PLIES} plies, not {max_plies}");
            return Err(Law::Ends.broken(detail).into());
        }
        Ok(description)
    }

    /// The rules as the rest of hotbout knows a game.
    pub fn spec(self: &Arc<Rules>) -> GameSpec {
        let Description { name, seats, default_limit, max_plies, properties, program, .. } =
            &self.description;
        let dropped = Dropped {
            typed_as: self.description.typed_as.clone(),
            library: program.is_none().then(|| self.build.folder.clone()),
            is_searchable: program.as_ref().is_none_or(program::Abilities::is_searchable),
        };
        let variant = Variant {
            name: name.clone(),
            // Any change to the rules changes their name instead.
            revision: 1,
            default_limit: *default_limit,
            seats: *seats,
            manual: self.description.manual.clone(),
            properties: *properties,
            options: self.description.options.clone(),
            max_plies: *max_plies,
            dropped: Some(dropped),
        };
        GameSpec::new(variant, Positions(self.clone()))
    }

    /// The fault of a game that has this many plies and is not over, if that is one.
    pub(super) fn check_length(&self, plies: u32) -> Result<(), RulesFault> {
        let most = self.description.max_plies;
        if plies < most {
            return Ok(());
        }
        Err(Law::Ends.broken(format!("the game is not over after {most} plies, its `max_plies`")))
    }

    /// What a position says of itself once the rules have failed.
    pub(super) fn failed_outcome(&self) -> Outcome {
        Outcome::drawn(&vec![0; self.description.seats], "rules-failed")
    }
}

struct Positions(Arc<Rules>);

impl PositionSource for Positions {
    fn start(&self, dice: &mut Rng) -> Box<dyn Position> {
        match self.0.description.program {
            Some(_) => Box::new(program::ProgramPosition::start(&self.0)),
            None => Box::new(plugin::PluginPosition::start(&self.0, dice)),
        }
    }

    fn parse(&self, text: &str) -> Result<Box<dyn Position>, NotationError> {
        Ok(match self.0.description.program {
            Some(_) => Box::new(program::ProgramPosition::parse(&self.0, text)?),
            None => Box::new(plugin::PluginPosition::parse(&self.0, text)?),
        })
    }
}

/// The first fault of the rules in a position, in any copy of it, or in any that is imagined from
/// it. So whoever has walked a tree need check only its root.
#[derive(Clone, Default)]
pub(super) struct SharedFault(Arc<OnceLock<RulesFault>>);

impl SharedFault {
    /// The value, or none once the fault is noted. Nothing is asked of rules that have failed.
    pub fn attempt<T>(
        &self,
        position: impl FnOnce() -> Option<String>,
        work: impl FnOnce() -> Result<T, RulesFault>,
    ) -> Option<T> {
        if self.has_happened() {
            return None;
        }
        work().map_err(|fault| self.0.set(RulesFault { position: position(), ..fault })).ok()
    }

    pub fn has_happened(&self) -> bool {
        self.0.get().is_some()
    }

    pub fn check(&self) -> Result<(), RulesFault> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }
}
