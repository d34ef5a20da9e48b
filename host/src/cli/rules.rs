//! The flags that say when a test ends.

use anyhow::Result;
use clap::Args;
use hotbout_arena::regression::Rules;
use hotbout_stats::Counts;

use super::flags::SprtFlags;

#[derive(Args)]
pub struct RulesFlags {
    #[command(flatten)]
    sprt: SprtFlags,
    /// Stop a test undecided after this many games [default: 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    max_games: Option<u32>,
    /// Learn no adjudication, and wait for the LLR even where the loss is clear
    #[arg(long)]
    no_shortcuts: bool,
}

impl RulesFlags {
    /// `usual`, with whatever the flags change.
    pub fn over(&self, usual: Rules) -> Result<Rules> {
        let sprt = self.sprt.over(usual.sprt);
        sprt.check(&Counts::Pairs([0; 5])).map_err(anyhow::Error::msg)?;
        let max_games = self.max_games.unwrap_or(usual.max_games);
        Ok(Rules { sprt, max_games, shortcuts: usual.shortcuts && !self.no_shortcuts, ..usual })
    }
}
