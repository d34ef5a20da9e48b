//! What stands for the flags of a lab in a build without the `cluster` feature.

use anyhow::Result;
use hotbout_players::Builds;
use hotbout_runner::Runner;
use hotbout_sandbox::Launcher;

#[derive(clap::Args, Clone, Default)]
pub struct LabFlags {}

impl LabFlags {
    pub fn runner(&self, _: &Builds, _: &Launcher) -> Result<Option<Box<dyn Runner>>> {
        Ok(None)
    }
}
