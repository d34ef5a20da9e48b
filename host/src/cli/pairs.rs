//! What `test`, `tune` and `bisect` share: pairs of games between two agents.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use hotbout_arena::{
    Settings,
    regression::{Pairing, Sides},
};
use hotbout_formats::book;
use hotbout_players::Named;
use hotbout_referee::Series;
use hotbout_rules::{GameSpec, text::shell_word};
use hotbout_runner::{CommandPipeline, openings::Openings, single_move};

use super::{AgentHost, Global, flags::JobsFlag, lab::LabFlags, terms::TermsFlags};

#[derive(Args)]
pub struct PairFlags {
    /// The game, such as ataxx or tictactoe:k=10 [default: ataxx]
    #[arg(long)]
    game: Option<String>,
    /// Start from these positions, and not from generated ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    terms: TermsFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    lab: LabFlags,
}

/// Where and how pairs are played: the flags, over `[test]` in the settings.
pub struct PairSetup {
    pub host: AgentHost,
    pub settings: Settings,
    pub game: GameSpec,
    pub book: Option<PathBuf>,
    pub openings: Openings,
    terms: TermsFlags,
}

impl PairFlags {
    /// The game, if the flags name one.
    pub fn given_game(&self) -> Option<&str> {
        self.game.as_deref()
    }

    pub fn setup(&self, global: &Global) -> Result<PairSetup> {
        self.setup_for(global.game(self.game.as_deref().unwrap_or("ataxx"))?, global)
    }

    pub fn setup_for(&self, game: GameSpec, global: &Global) -> Result<PairSetup> {
        let host = global.agent_host()?.in_lab(&self.lab);
        let settings = global.open_arena().jobs(self.jobs.jobs).read_settings()?;
        let mut games = settings.games.clone();
        if !games.contains(&game) {
            games.push(game.clone());
        }
        settings.test.warn_of_unused_books(&games);
        let usual_book = settings.test.book(&game).map(|path| global.arena.join(path));
        let book = self.openings.clone().or(usual_book);
        let openings = match &book {
            Some(path) => book::read(path, &game)?.shuffled(),
            None => Openings::generated(&game),
        };
        Ok(PairSetup { host, settings, game, book, openings, terms: self.terms.clone() })
    }

    /// The flags that would have another command play the same kind of game.
    pub fn to_words(&self) -> String {
        let game = self.game.as_deref().unwrap_or("ataxx");
        let mut words = format!("--game {}{}", shell_word(game), self.terms.to_words());
        if let Some(book) = &self.openings {
            words += &format!(" --openings {}", shell_word(&book.to_string_lossy()));
        }
        words
    }
}

impl PairSetup {
    pub fn agent(&self, given: &str) -> Result<Named> {
        self.host.player(given, &self.game)
    }

    /// The games of the first agent against the last, once each is seen to start.
    pub fn pairing(&self, purpose: &str, agents: &mut [Named], seed: u64) -> Result<Pairing> {
        let game = self.game.clone();
        let terms =
            self.terms.apply(self.settings.test.terms(self.settings.terms(&game)), agents)?;
        single_move::check_agents(agents, &game, terms, &self.host.launcher)?;
        let lineup = Pairing::lineup(&game, Sides { new: 0, old: 1 });
        Ok(Pairing {
            series: Series { contest: 0, purpose: purpose.into(), lineup },
            game,
            terms,
            seats: Sides { new: agents[0].seat(), old: agents[agents.len() - 1].seat() },
            openings: self.openings.clone(),
            seed,
        })
    }

    /// A runner with as many jobs as the cores that these games take allow.
    pub fn pipeline(&self, pairing: &Pairing) -> Result<CommandPipeline> {
        self.host.pipeline(self.settings.jobs_of(pairing.terms.cores))
    }
}
