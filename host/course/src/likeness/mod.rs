//! Which teams' agents are alike, in their source and in their play.
//!
//! Likeness is a lead for staff to look into, and never a finding. Nothing here reaches a grade, a
//! team's feedback or a public page.

mod entrants;
mod matrix;
mod page;
mod play;
mod polling;
mod source;
mod tokens;

use std::path::PathBuf;

use hotbout_arena::{Arena, Error, find_team};
use hotbout_players::Builds;
use hotbout_rules::text::{escape, quote, suggest};
use hotbout_sandbox::Launcher;
use serde::Serialize;

use self::{
    entrants::{Compared, Gatherer},
    matrix::LikenessMatrix,
    play::{PlayLikeness, Poll},
    polling::Pollster,
    source::{Code, SourceFile},
};
use crate::Course;

/// What is compared, and how.
pub struct LikenessRequest<'a> {
    /// The course whose teams are compared.
    pub course: &'a Course,
    /// Folders with earlier years' agents.
    pub earlier: &'a [PathBuf],
    /// Files, folders or archives that the whole class was given.
    pub starters: &'a [PathBuf],
    /// The name and text of each file that hotbout's own starters have.
    pub own_starters: Vec<(String, String)>,
    /// In how many positions each agent is asked for its move.
    pub positions: usize,
    /// How many agents think at once.
    pub jobs: usize,
}

/// How alike two agents are. Each figure is from 0 to 1, or none where it cannot be told.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pair {
    /// One of the two.
    pub a: String,
    /// The other.
    pub b: String,
    /// The share of the smaller one's own code that the other has too, and the class does not.
    pub source: Option<f64>,
    /// How far both choose the same moves where the class does not.
    pub play: Option<f64>,
    #[serde(skip)]
    indexes: [usize; 2],
}

impl Pair {
    /// The higher figure and then the lower, as a copy may show in only one.
    fn rank(&self) -> [f64; 2] {
        let [source, play] = [self.source, self.play].map(|it| it.unwrap_or(0.0));
        [source.max(play), source.min(play)]
    }
}

/// A class that has been compared.
pub struct Comparison {
    agents: Vec<Compared>,
    polls: Vec<Poll>,
    source: LikenessMatrix,
    play: PlayLikeness,
}

impl Comparison {
    /// Reads and asks every agent. `tick` hears of each that has answered, with how many there are.
    pub fn new(
        arena: &Arena,
        launcher: &Launcher,
        request: LikenessRequest,
        tick: &(dyn Fn(usize) + Sync),
    ) -> Result<Comparison, Error> {
        let manifest = request.course.manifest();
        let builds: Builds =
            arena.builds().with_temporary()?.for_games(std::slice::from_ref(&manifest.game));
        let gatherer = Gatherer { arena, builds: &builds, launcher };
        let own_starters =
            request.own_starters.into_iter().map(|(name, text)| SourceFile { name, text });
        let mut starters = vec![Code::new(own_starters)];
        for path in request.starters {
            starters.push(gatherer.starter(path)?);
        }
        let mut agents = gatherer.teams(request.course)?;
        for folder in request.earlier {
            agents.extend(gatherer.earlier(folder)?);
        }
        Code::keep_own(
            &mut agents.iter_mut().map(|it| &mut it.code).collect::<Vec<_>>(),
            &starters,
        );
        let source = source::likeness(&agents.iter().map(|it| &it.code).collect::<Vec<_>>());
        let pollster =
            Pollster { manifest, launcher, positions: request.positions, jobs: request.jobs };
        let players: Vec<_> = agents.iter().map(|it| it.agent.as_ref()).collect();
        let polls = pollster.poll(&players, &|| tick(players.len()))?;
        let play = PlayLikeness::new(&polls, agents.len());
        Ok(Comparison { agents, polls, source, play })
    }

    /// Every pair with one of this year's teams in it, the most alike first.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for a in (0..self.agents.len()).filter(|&a| !self.agents[a].is_earlier) {
            pairs.extend((a + 1..self.agents.len()).map(|b| self.pair(a, b)));
        }
        pairs
            .sort_by(|one, other| other.rank().partial_cmp(&one.rank()).expect("both are numbers"));
        pairs
    }

    /// The pair of these two names.
    pub fn pair_of(&self, a: &str, b: &str) -> Result<Pair, Error> {
        let names: Vec<&str> = self.agents.iter().map(|agent| agent.name.as_str()).collect();
        let index = |typed: &str| {
            let found =
                find_team(typed, &names).and_then(|name| names.iter().position(|it| *it == name));
            found.ok_or_else(|| {
                Error::Usage(format!(
                    "no agent {} was compared; {}",
                    quote(typed),
                    escape(&suggest(typed, &names))
                ))
            })
        };
        match (index(a)?, index(b)?) {
            (a, b) if a == b => Err(Error::Usage("name two different agents".into())),
            (a, b) => Ok(self.pair(a, b)),
        }
    }

    fn pair(&self, a: usize, b: usize) -> Pair {
        let rounded = |figure: f64| (figure * 1000.0).round() / 1000.0;
        Pair {
            a: self.agents[a].name.clone(),
            b: self.agents[b].name.clone(),
            source: self.source.of(a, b).map(rounded),
            play: self.play.of(a, b).map(rounded),
            indexes: [a, b],
        }
    }
}
