//! Keeping a run's file and its page current, at a cost that a fast run does not feel.

use std::time::{Duration, Instant};

use anyhow::Result;
use hotbout_arena::tuning::{TuningFile, TuningRun};

use super::Args;

/// The least time between two saves.
const SAVE_EVERY: Duration = Duration::from_millis(250);
/// After a save, the next waits this many times as long as it took.
const REST: u32 = 50;

pub struct RunKeeper {
    file: TuningFile,
    #[cfg(feature = "web")]
    page: std::path::PathBuf,
    saved_games: u32,
    next_save: Instant,
}

impl RunKeeper {
    #[cfg_attr(not(feature = "web"), expect(unused_variables, reason = "there is no page"))]
    pub fn new(file: TuningFile, args: &Args) -> RunKeeper {
        RunKeeper {
            #[cfg(feature = "web")]
            page: args.html.clone().unwrap_or(file.path().with_extension("html")),
            file,
            saved_games: 0,
            next_save: Instant::now(),
        }
    }

    pub fn name_page(&self) {
        #[cfg(feature = "web")]
        crate::cli::terminal::note(format_args!(
            "the plots are in {}",
            hotbout_rules::text::escape(&self.page.to_string_lossy())
        ));
    }

    pub fn save_if_due(&mut self, run: &TuningRun) -> Result<()> {
        if run.games() > self.saved_games && Instant::now() >= self.next_save {
            self.save(run)?;
        }
        Ok(())
    }

    pub fn save(&mut self, run: &TuningRun) -> Result<()> {
        let started = Instant::now();
        self.file.save(run)?;
        #[cfg(feature = "web")]
        hotbout_web::export::tuning(run, &self.page)?;
        self.saved_games = run.games();
        self.next_save = Instant::now() + SAVE_EVERY.max(started.elapsed() * REST);
        Ok(())
    }
}
