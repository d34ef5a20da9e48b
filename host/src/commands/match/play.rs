//! Playing a tournament's games, after any that an earlier run has finished.

use std::collections::HashSet;

use anyhow::Result;
use hotbout_formats::{named, trace};
use hotbout_referee::{Identity, Order, Record};
use hotbout_runner::{
    CommandPipeline,
    matches::{Match, Stage},
    tournament::Tournament,
};
use hotbout_store::{StoredGame, now};
use indicatif::ProgressBar;

use super::{
    commentary::Commentary,
    journal::{Entry, Journal},
    results::MatchResults,
};
use crate::cli::{Global, logs::LogFile, terminal};

/// A match, and all that hears of its games.
pub struct MatchRun<'a> {
    pub contest: &'a Match,
    pub tournament: Tournament<'a>,
    pub results: MatchResults<'a>,
    pub commentary: Commentary<'a>,
    pub journal: Option<Journal>,
    pub log: Option<LogFile>,
    /// Where each game's boards are printed, if they are.
    pub tracer: Option<&'a Global>,
}

impl MatchRun<'_> {
    pub fn play(&mut self, pipeline: &mut CommandPipeline) -> Result<()> {
        let bar = terminal::progress_bar(self.tournament.games());
        let mut earlier = self.next_entry()?;
        while let Some(stage) = self.tournament.next_stage() {
            let done = self.recall(&stage, &mut earlier)?;
            bar.inc(done.len() as u64);
            let mut orders = stage.into_orders().filter(|order| !done.contains(&order.identity));
            if earlier.is_some() && orders.next().is_some() {
                break;
            }
            while let Some(record) = pipeline.next_record(&mut orders)? {
                self.take(record, &bar)?;
            }
        }
        match (earlier, &self.journal) {
            (Some(_), Some(journal)) => Err(journal.error(
                "this game is none of the match's: was it played with more games, or another book?",
            )),
            _ => Ok(()),
        }
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        self.journal.as_mut().map_or(Ok(None), Journal::next_entry)
    }

    /// Counts the journal's games for as long as they are the stage's, and gives those.
    fn recall(&mut self, stage: &Stage, next: &mut Option<Entry>) -> Result<HashSet<Identity>> {
        let mut done = HashSet::new();
        while let Some(Entry { finished, record }) =
            next.take_if(|entry| self.is_of(stage, &entry.record.order))
        {
            let journal = self.journal.as_ref().expect("the entry came from it");
            record.verify(&self.contest.game).map_err(|error| journal.error(error))?;
            if !done.insert(record.order.identity.clone()) {
                return Err(journal.error("this game is there twice"));
            }
            self.count(record, finished)?;
            *next = self.next_entry()?;
        }
        Ok(done)
    }

    fn is_of(&self, stage: &Stage, played: &Order) -> bool {
        stage.order_of(&played.identity).is_some_and(|mut order| {
            hotbout_runner::openings::settle(&mut order, &self.contest.game);
            order == *played
        })
    }

    fn count(&mut self, record: Record, finished: i64) -> Result<StoredGame> {
        self.tournament.count(&record);
        let number = self.results.add(&record);
        let game = StoredGame { finished, ..named::among(number, &self.contest.agents, record) };
        self.log.as_mut().map(|log| log.add(&game)).transpose()?;
        Ok(game)
    }

    /// Takes a game that has just been played.
    fn take(&mut self, record: Record, bar: &ProgressBar) -> Result<()> {
        let finished = now();
        self.journal.as_mut().map(|journal| journal.add(finished, &record)).transpose()?;
        let game = self.count(record, finished)?;
        match self.tracer {
            Some(global) if global.json => terminal::note(trace(&game)?),
            Some(global) => global.print(&(), trace(&game)?)?,
            None => {}
        }
        self.commentary.tell(&game);
        if terminal::is_live() {
            bar.set_message(self.results.progress());
            bar.inc(1);
        }
        Ok(())
    }
}
