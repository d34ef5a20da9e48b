//! What was handed in under one name, and which build of it is graded.

use hotbout_arena::{ArenaStore, Receipt};
use hotbout_players::Bundled;
use hotbout_referee::BuildId;
use hotbout_rules::{
    GameSpec,
    text::{Cause, join},
};
use hotbout_store::{Agent, Entrant, StoreError};

use crate::{Config, Team, deadline, import::Imported, scheme::DAY};

/// An agent's files, as the arena recorded them.
#[derive(Default)]
pub struct Submissions {
    pub agent: Agent,
    /// The builds that the arena took, for any game or puzzle, oldest first.
    pub accepted: Vec<Entrant>,
    refused: Vec<RefusedFile>,
    /// The times that stand for another system's word, each with that word.
    vouched: Vec<(i64, String)>,
    /// The puzzles for which a build may be a heuristic.
    puzzles: Vec<&'static str>,
}

/// A file that does not play the course's game.
#[derive(Clone)]
struct RefusedFile {
    arrived: i64,
    reason: String,
    /// When a good file next arrived, if one has.
    mended: Option<i64>,
    /// The hash of its content, if that could be read.
    hash: Option<BuildId>,
}

impl Submissions {
    pub fn read(
        store: &ArenaStore,
        agent: Agent,
        bundled: &Bundled,
    ) -> Result<Submissions, StoreError> {
        let mut accepted = store.history(&agent.name)?;
        // A house agent's build is recorded under its name, and nobody handed it in.
        if let Some((house_build, _)) = bundled.parse(&agent.name) {
            accepted.retain(|entrant| entrant.build != house_build);
        }
        let receipts = Receipt::read_all(store, &agent.name)?;
        let mut refused = Vec::new();
        for file in store.rejections(&agent.name)? {
            let hash =
                receipts.iter().find(|it| it.arrived_ms == file.arrived).and_then(|it| it.hash);
            refused.push(RefusedFile {
                arrived: file.arrived,
                reason: file.reason,
                mended: file.mended,
                hash,
            });
        }
        Ok(Submissions { agent, accepted, refused, vouched: Vec::new(), puzzles: store.puzzles() })
    }

    /// Puts the word of the system that took each file in place of the time of its import.
    /// `deadline` is that of the whole class.
    pub fn apply_imports(&mut self, imports: &[Imported], deadline: i64) {
        for (later_imports, imported) in imports.iter().rev().enumerate() {
            let time = imported.timing.as_time(deadline, later_imports);
            self.vouched.push((time, imported.word()));
            let Some(build) = imported.build else {
                let reason = imported.refusal.clone().unwrap_or_default();
                self.refused.push(RefusedFile { arrived: time, reason, mended: None, hash: None });
                continue;
            };
            let accepted = self.accepted.iter_mut().filter(|entrant| entrant.build == build);
            let refused = self.refused.iter_mut().filter(|file| file.hash == Some(build));
            let arrivals =
                accepted.map(|it| &mut it.arrived).chain(refused.map(|it| &mut it.arrived));
            for arrived in arrivals {
                // The team may also have dropped the same build by hand, and earlier.
                let is_the_import = *arrived >= imported.dropped_ms;
                *arrived = if is_the_import && time > deadline { time } else { time.min(*arrived) };
                self.vouched.extend(is_the_import.then(|| (*arrived, imported.word())));
            }
        }
    }

    /// The build that a pin names.
    pub fn pinned(&self, pin: &str, game: &GameSpec) -> Result<&Entrant, Cause> {
        let playable = || self.accepted.iter().filter(|entrant| entrant.plays(game.full_name()));
        let mut named =
            playable().filter(|it| it.build.to_string().starts_with(&pin.to_lowercase()));
        let first = named.next().filter(|first| named.all(|other| other.build == first.build));
        first.ok_or_else(|| {
            let builds = join(playable().map(|entrant| entrant.build.short()), ", ");
            format!("it must name one of the team's valid builds, which are [{builds}]").into()
        })
    }

    fn show(&self, time: i64, config: &Config) -> String {
        let vouched = self.vouched.iter().find(|(vouched, _)| *vouched == time);
        vouched.map_or_else(|| deadline::show(time, config.time_zone.as_ref()), |it| it.1.clone())
    }

    /// Whether no file has ever had this name.
    pub fn is_empty(&self) -> bool {
        self.is_withdrawn() && self.refused.is_empty()
    }

    /// Whether no file has this name now, and none that had it was accepted.
    fn is_withdrawn(&self) -> bool {
        self.agent.source.is_none() && self.accepted.is_empty()
    }

    /// Whether its only files were refused, and their author has taken them away.
    pub fn is_abandoned(&self) -> bool {
        self.is_withdrawn() && self.vouched.is_empty()
    }

    /// The puzzle, if every build that was accepted is a heuristic for one.
    pub fn puzzle(&self) -> Option<&str> {
        let puzzles: Option<Vec<&str>> =
            self.accepted.iter().map(|it| self.puzzle_of(it)).collect();
        puzzles?.pop()
    }

    /// The team with its last build that passed its trial and still counts, or else with the one
    /// that is pinned, and notes on the others.
    pub fn team(&self, name: &str, due: i64, pinned: Option<&Entrant>, config: &Config) -> Team {
        let game = &config.game;
        let show = |time| self.show(time, config);
        let deadline = due + config.grading.late_window();
        let playable = || self.accepted.iter().filter(|entrant| entrant.plays(game.full_name()));
        let chosen = pinned.or_else(|| playable().rfind(|entrant| entrant.arrived <= deadline));
        // A build that came in time is not made late by coming again.
        let chosen = chosen.and_then(|chosen| {
            let is_same = |it: &&Entrant| it.build == chosen.build;
            playable().filter(is_same).rfind(|it| it.arrived <= due).or(Some(chosen))
        });
        let late_by = chosen.filter(|_| pinned.is_none()).map_or(0, |it| (it.arrived - due).max(0));
        let newest_refusal = self.accepted.last().and_then(|newest| self.refusal(newest, game));
        let mut team = Team {
            name: name.into(),
            build: chosen.map(|chosen| chosen.build),
            arrived: chosen.map(|chosen| show(chosen.arrived)),
            deadline: deadline::show(due, config.time_zone.as_ref()),
            days_late: (late_by as u64).div_ceil(DAY as u64) as u32,
            pinned: pinned.is_some(),
            rejected: self.agent.rejected.clone().or(newest_refusal),
            ..Team::default()
        };

        if let Some(pinned) = pinned {
            team.notes.push(format!("the teacher chose its build {}", pinned.build.short()));
            return team;
        }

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
            let reason = self.refusal(entrant, game)?;
            Some(RefusedFile { arrived: entrant.arrived, reason, mended: None, hash: None })
        });
        // Ending a clash by removing the newer file brings back an older one, which mends nothing.
        let is_mended = |file: &&RefusedFile| {
            file.mended.is_some_and(|at| (file.arrived..=deadline).contains(&at))
        };
        let refused = self.refused.iter().filter(|file| !is_mended(file)).cloned();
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

    /// Why a build that the arena took does not play the course's game.
    fn refusal(&self, entrant: &Entrant, game: &GameSpec) -> Option<String> {
        if let Some(puzzle) = self.puzzle_of(entrant) {
            return Some(format!("it is a heuristic for {puzzle}, and does not play {game}"));
        }
        entrant.entry(game.full_name())?.refusal.clone()
    }

    /// A heuristic has one entry, which names a puzzle where a player's names a game.
    fn puzzle_of(&self, entrant: &Entrant) -> Option<&'static str> {
        let name = &entrant.entries.first()?.game;
        self.puzzles.iter().copied().find(|puzzle| puzzle == name)
    }
}
