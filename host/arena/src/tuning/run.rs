//! A tuning run as it is kept: its plan and its results, from which all else follows.

use hotbout_players::agent_options::AgentOptions;
use hotbout_referee::{BuildId, seed};
use hotbout_rules::Rng;
use hotbout_stats::{Parameter, Perturbation};
use serde::{Deserialize, Serialize};

/// The most points in the plot of one parameter.
const MAX_POINTS: u32 = 200;

/// A run's plan, and its results so far. It is stored as JSON, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TuningRun {
    /// The agent's name.
    pub agent: String,
    /// Its build.
    pub build: BuildId,
    /// The game and its options.
    pub game: String,
    /// The limit on thinking.
    pub limit: String,
    /// What is tuned.
    pub parameters: Vec<Parameter>,
    /// The pairs of games in the whole run.
    pub pairs: u32,
    /// The pairs that are played with each choice of values.
    pub pairs_each: u32,
    /// The source of the perturbations and the openings.
    pub seed: u64,
    /// When it began, in milliseconds since 1970.
    pub started_ms: i64,
    /// For each iteration so far, the games that its first side won, less those that it lost.
    pub leads: Vec<i32>,
    /// The games of those iterations in which either side forfeited.
    pub forfeits: u32,
}

/// A run, as it is shown.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TuningView {
    agent: String,
    build: BuildId,
    game: String,
    limit: String,
    games: u32,
    planned_games: u32,
    forfeits: u32,
    started_ms: i64,
    /// The games that had been played at each point of the plots.
    plotted_games: Vec<u32>,
    parameters: Vec<TunedParameter>,
}

/// One parameter, and the way that it has come.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TunedParameter {
    #[serde(flatten)]
    parameter: Parameter,
    value: f64,
    trace: Vec<f64>,
}

impl TuningRun {
    /// The iterations of the whole run.
    pub fn iterations(&self) -> u32 {
        self.pairs.div_ceil(self.pairs_each)
    }

    /// The games that count so far.
    pub fn games(&self) -> u32 {
        self.games_in(self.leads.len() as u32)
    }

    /// The games of the first so many iterations.
    pub(super) fn games_in(&self, iterations: u32) -> u32 {
        2 * self.pairs.min(iterations * self.pairs_each)
    }

    /// Whether every game has been played.
    pub fn is_finished(&self) -> bool {
        self.games() == 2 * self.pairs
    }

    /// Each parameter's first value.
    pub fn starts(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.start).collect()
    }

    /// What an iteration, counted from 0, tries about these values. Its shifts do not depend on them.
    pub(super) fn perturb(&self, iteration: u32, values: &[f64]) -> Vec<Perturbation> {
        let mut rng = Rng::new(seed::derive(self.seed, "perturbation", iteration.into()));
        let perturb = |(parameter, &value): (&Parameter, &f64)| {
            let schedule = parameter.step_and_rate(iteration + 1, self.iterations());
            parameter.perturb(value, schedule, || rng.fraction())
        };
        self.parameters.iter().zip(values).map(perturb).collect()
    }

    /// Moves the values as the result of an iteration calls for.
    pub(super) fn advance(&self, iteration: u32, values: &mut [f64]) {
        let lead = f64::from(self.leads[iteration as usize]);
        let tried = self.perturb(iteration, values);
        for ((value, parameter), tried) in values.iter_mut().zip(&self.parameters).zip(tried) {
            *value = parameter.clamp(*value + lead * tried.shift);
        }
    }

    /// Values as an agent takes them.
    pub fn options(&self, values: impl IntoIterator<Item = f64>) -> AgentOptions {
        let option = |(parameter, value): (&Parameter, f64)| {
            (parameter.name.clone(), parameter.rounded(value).to_string())
        };
        self.parameters.iter().zip(values).map(option).collect()
    }

    /// The run with a plot of each parameter.
    pub fn view(&self) -> TuningView {
        let done = self.leads.len() as u32;
        let stride = done.div_ceil(MAX_POINTS).max(1);
        let mut values = self.starts();
        let mut points = vec![(0, values.clone())];
        for iteration in 0..done {
            self.advance(iteration, &mut values);
            if (iteration + 1) % stride == 0 || iteration + 1 == done {
                points.push((self.games_in(iteration + 1), values.clone()));
            }
        }
        let tuned = |(at, parameter): (usize, &Parameter)| TunedParameter {
            parameter: parameter.clone(),
            value: parameter.rounded(values[at]),
            trace: points.iter().map(|(_, values)| values[at]).collect(),
        };
        TuningView {
            agent: self.agent.clone(),
            build: self.build,
            game: self.game.clone(),
            limit: self.limit.clone(),
            games: self.games(),
            planned_games: 2 * self.pairs,
            forfeits: self.forfeits,
            started_ms: self.started_ms,
            plotted_games: points.iter().map(|&(games, _)| games).collect(),
            parameters: self.parameters.iter().enumerate().map(tuned).collect(),
        }
    }
}
