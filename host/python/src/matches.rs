//! The games of `hotbout.match`, which are played on the calling thread.

use std::{cell::RefCell, path::PathBuf};

use hotbout_arena::Arena;
use hotbout_players::{Contestant, Named};
use hotbout_referee::{Player, Record, Ruling, Terms};
use hotbout_rules::{GameSpec, Limit};
use hotbout_runner::{
    matches::{Match, Seats},
    openings::{self, Openings},
    single_move,
};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::{
    bad_value, failure,
    function_player::FunctionPlayer,
    game::{Game, open_arena},
};

/// The `Request` of `_matches.py`.
#[derive(FromPyObject)]
pub struct Request {
    game: Py<Game>,
    /// Each agent's name, and for a function, what makes a seat for it.
    agents: Vec<(String, Option<Py<PyAny>>)>,
    games: u32,
    seed: u64,
    varied: bool,
    position: Option<String>,
    clock: Option<String>,
    move_time: Option<String>,
    nodes: Option<u64>,
    depth: Option<u32>,
    arena: PathBuf,
    program: PathBuf,
}

/// Plays a match, and gives its games as a JSON list.
#[pyfunction]
pub fn play_match(py: Python, request: Request) -> PyResult<String> {
    py.detach(|| request.play().map(|games| Value::from(games).to_string()))
}

impl Request {
    fn spec(&self) -> &GameSpec {
        &self.game.get().spec
    }

    fn terms(&self, arena: &Arena) -> PyResult<Terms> {
        let usual = arena.read_settings().map_err(bad_value)?.terms(self.spec());
        let clock = self.clock.as_deref().map(Limit::parse_clock);
        let move_time = self.move_time.as_deref().map(Limit::parse_move_time);
        let time = clock.or(move_time).transpose().map_err(bad_value)?;
        let given = time.or(self.nodes.map(Limit::Nodes)).or(self.depth.map(Limit::Depth));
        Ok(Terms { limit: given.unwrap_or(usual.limit), ..usual })
    }

    fn play(&self) -> PyResult<Vec<Value>> {
        let game = self.spec();
        let arena = open_arena(self.arena.clone(), self.program.clone());
        let terms = self.terms(&arena)?;
        let builds = arena.builds().with_temporary().map_err(failure)?;
        let builds = builds.for_games(std::slice::from_ref(game));
        // Functions alone need no sandbox, so it matters only once it is used.
        let launcher = arena.launcher();
        let launcher = || launcher.as_ref().map_err(failure);
        let mut agents = Vec::new();
        for (name, function) in &self.agents {
            if function.is_some() {
                agents.push(Named::without_build(name));
                continue;
            }
            let agent = [arena.find_agent(name, &builds, launcher()?).map_err(bad_value)?];
            single_move::check_agents(&agent, game, terms, launcher()?).map_err(bad_value)?;
            agents.extend(agent);
        }
        let contest = Match {
            game: game.clone(),
            agents,
            games: self.games,
            terms,
            seed: self.seed,
            start: self.position.clone(),
            openings: self.varied.then(|| Openings::generated(game)),
            gauntlet: false,
        };
        let raised = RefCell::new(None);
        let new_player = |index: u32| -> PyResult<Box<dyn Player + '_>> {
            let index = index as usize;
            Ok(match &self.agents[index].1 {
                Some(new_seat) => {
                    let seat = Python::attach(|py| new_seat.call0(py))?;
                    Box::new(FunctionPlayer::new(seat, &self.game, &raised))
                }
                None => Box::new(Contestant::new(contest.agents[index].build.clone(), launcher()?)),
            })
        };
        play_all(&contest, new_player, &raised)
    }
}

fn play_all<'a>(
    contest: &Match,
    new_player: impl Fn(u32) -> PyResult<Box<dyn Player + 'a>>,
    raised: &RefCell<Option<PyErr>>,
) -> PyResult<Vec<Value>> {
    let mut games = Vec::new();
    // Each player of the last game, with the number of its agent.
    let mut resting: Vec<(u32, Box<dyn Player>)> = Vec::new();
    for mut order in contest.orders_seated(Seats::Rotating) {
        openings::settle(&mut order, &contest.game);
        let mut seated = Vec::new();
        for agent in order.identity.series.entrants(&order.members) {
            seated.push(match resting.iter().position(|(own, _)| *own == agent) {
                Some(index) => resting.swap_remove(index),
                None => (agent, new_player(agent)?),
            });
        }
        resting.clear();
        let mut players: Vec<&mut dyn Player> =
            seated.iter_mut().map(|(_, player)| &mut **player as _).collect();
        let played = hotbout_referee::play(&contest.game, order, &mut players, |_| {
            raised.replace(Python::attach(|py| py.check_signals()).err());
            if raised.borrow().is_some() { Ruling::CallOff } else { Ruling::PlayOn }
        });
        let record = played.map_err(|error| raised.take().unwrap_or_else(|| failure(error)))?;
        games.push(describe(contest, &record));
        resting = seated;
    }
    Ok(games)
}

/// A `Record` of `_matches.py`.
fn describe(contest: &Match, record: &Record) -> Value {
    let order = &record.order;
    let players: Vec<&str> = contest.seated(order).iter().map(|agent| &*agent.name).collect();
    let firsts = players.iter().zip(&record.places).filter(|(_, place)| **place == 0);
    let firsts: Vec<&str> = firsts.map(|(name, _)| *name).collect();
    let seconds: Vec<f64> = record.times.iter().map(|&micros| micros as f64 / 1e6).collect();
    json!({
        "game": contest.game,
        "players": players,
        "winner": firsts.first().filter(|_| firsts.len() == 1),
        "scores": record.scores,
        "places": record.places,
        "ending": record.ending,
        "start": record.start,
        "moves": record.moves().collect::<Vec<_>>(),
        "seconds": seconds,
        "reports": record.reports_by_move(),
        "forfeits": record.forfeits,
        "logs": record.logs,
    })
}
