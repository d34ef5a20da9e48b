//! What was handed in under one name, and which build of it is graded.

use hotbout_players::Bundled;
use hotbout_rules::GameSpec;
use hotbout_store::{Agent, Entrant, Rejection, Store, StoreError};

use crate::{Config, Team, deadline};

/// An agent's files, as the arena recorded them.
#[derive(Default)]
pub struct Submissions {
    pub agent: Agent,
    /// The builds that the arena took, for any game or puzzle, oldest first.
    pub accepted: Vec<Entrant>,
    refused: Vec<Rejection>,
}

/// A file that does not play the course's game.
struct RefusedFile {
    arrived: i64,
    reason: String,
}

impl Submissions {
    pub fn read(store: &Store, agent: Agent, bundled: &Bundled) -> Result<Submissions, StoreError> {
        let mut accepted = store.history(&agent.name)?;
        // A house agent's build is recorded under its name, and nobody handed it in.
        if let Some((house_build, _)) = bundled.parse(&agent.name) {
            accepted.retain(|entrant| entrant.build != house_build);
        }
        let refused = store.rejections(&agent.name)?;
        Ok(Submissions { agent, accepted, refused })
    }

    /// Whether no file has ever had this name.
    pub fn is_empty(&self) -> bool {
        self.is_withdrawn() && self.refused.is_empty()
    }

    /// Whether no file has this name now, and none that had it was accepted.
    pub fn is_withdrawn(&self) -> bool {
        self.agent.source.is_none() && self.accepted.is_empty()
    }

    /// The puzzle, if every build that was accepted is a heuristic for one.
    pub fn puzzle(&self) -> Option<&str> {
        let puzzles: Option<Vec<&str>> = self.accepted.iter().map(puzzle_of).collect();
        puzzles?.pop()
    }

    /// The team with its last build that passed its trial by `deadline`, and notes on the others.
    pub fn team(&self, name: &str, deadline: i64, config: &Config) -> Team {
        let game = &config.game;
        let show = |time| deadline::show(time, config.time_zone.as_ref());
        let playable = || self.accepted.iter().filter(|entrant| entrant.plays(game.full_name()));
        let chosen = playable().rfind(|entrant| entrant.arrived <= deadline);
        let newest_refusal = self.accepted.last().and_then(|newest| refusal(newest, game));
        let mut team = Team {
            name: name.into(),
            build: chosen.map(|chosen| chosen.build),
            arrived: chosen.map(|chosen| show(chosen.arrived)),
            deadline: show(deadline),
            rejected: self.agent.rejected.clone().or(newest_refusal),
            ..Team::default()
        };

        // A file that was refused and later accepted unchanged has one time for both.
        let is_newer = |file: &RefusedFile| chosen.is_none_or(|it| file.arrived > it.arrived);
        let refused = self.last_refused(game, deadline).filter(is_newer);
        if let (Some(chosen), Some(refused)) = (chosen, &refused) {
            team.notes.push(format!(
                "an older build, of {}, was graded: its last on-time file, of {}, was refused",
                show(chosen.arrived),
                show(refused.arrived)
            ));
        }
        team.rejected_on_time = refused.map(|file| file.reason);

        if playable().next().is_none() {
            team.notes.push(self.why_none_plays(game));
        }
        let is_late = |it: &&Entrant| it.arrived > deadline && Some(it.build) != team.build;
        if let Some(late) = playable().find(is_late) {
            team.notes.push(format!("a build arrived late, at {}", show(late.arrived)));
        }
        team
    }

    /// The last file by the deadline that the arena refused, or took only for something else.
    fn last_refused(&self, game: &GameSpec, deadline: i64) -> Option<RefusedFile> {
        let unfit = self.accepted.iter().filter_map(|entrant| {
            Some(RefusedFile { arrived: entrant.arrived, reason: refusal(entrant, game)? })
        });
        // Ending a clash by removing the newer file brings back an older one, which mends nothing.
        let is_mended = |file: &&Rejection| {
            file.mended.is_some_and(|at| (file.arrived..=deadline).contains(&at))
        };
        let refused = self.refused.iter().filter(|file| !is_mended(file));
        let refused =
            refused.map(|it| RefusedFile { arrived: it.arrived, reason: it.reason.clone() });
        let files = refused.chain(unfit);
        files.filter(|file| file.arrived <= deadline).max_by_key(|file| file.arrived)
    }

    fn why_none_plays(&self, game: &GameSpec) -> String {
        if self.is_empty() {
            "it handed in nothing".into()
        } else if let Some(puzzle) = self.puzzle() {
            format!("it handed in a heuristic for {puzzle}, and no player of {game}")
        } else {
            format!("none of its files passed the trial at {game}")
        }
    }
}

/// Why a build that the arena took does not play the course's game.
fn refusal(entrant: &Entrant, game: &GameSpec) -> Option<String> {
    if let Some(puzzle) = puzzle_of(entrant) {
        return Some(format!("it is a heuristic for {puzzle}, and does not play {game}"));
    }
    entrant.entry(game.full_name())?.refusal.clone()
}

/// A heuristic has one entry, which names a puzzle where a player's names a game.
fn puzzle_of(entrant: &Entrant) -> Option<&str> {
    let name = entrant.entries.first()?.game.as_str();
    name.parse::<GameSpec>().is_err().then_some(name)
}
