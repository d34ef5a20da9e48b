//! What a verdict costs, and how often it is wrong, in simulated tests that are made of real games.
//!
//! Each game is drawn from a log of whole games. Its winner is taken to be the new build as often as
//! a known difference in Elo calls for.

use std::path::Path;

use hotbout_arena::regression::{Calibration, LearnedRules, Rehearsal};
use hotbout_files::TextFile;
use hotbout_formats::logs;
use hotbout_referee::{Adjudication, Record};
use hotbout_rules::{Rng, Seat};
use hotbout_stats::{Counts, Sprt};

use crate::measure::report;

const RUNS: u64 = 1000;
const MAX_PAIRS: u32 = 10_000;
/// The rules that tests on OpenBench commonly give fastchess. Here both engines must agree.
const USUAL_RULES: [&str; 2] = ["400,3", "10,8,40"];
const DRAWN: [u8; 2] = [0, 0];

/// A way to run a test.
#[derive(Clone, Copy)]
enum Method {
    Whole,
    Shortcuts,
    Fixed(Adjudication),
}

/// How the new build differs, in Elo.
#[derive(Clone, Copy, Debug)]
enum Change {
    /// All through the game.
    Overall(f64),
    /// Only at the very end, where it draws games that it had won: adjudication's blind spot.
    Ending(f64),
}

/// How a game ends under some rules.
#[derive(Clone, Copy)]
struct Ending {
    /// Those of the first seat.
    half_points: usize,
    nodes: f64,
}

struct GamePool {
    /// The games of the logs, and then each of them again as a draw.
    games: Vec<(Record, Rehearsal)>,
    logged: usize,
    /// The share of the logs' games that were not drawn.
    decisive: f64,
    /// For each set of rules that has been asked for, each game's ending.
    endings: Vec<(Adjudication, Vec<Ending>)>,
}

/// What some tests came to.
#[derive(Default)]
struct Totals {
    games: u64,
    nodes: f64,
    passes: u32,
    fails: u32,
}

/// `LOG...` are written by `hotbout test --no-shortcuts --log`.
pub fn cost(paths: &[String]) {
    let mut pool = GamePool::read(paths);
    let [resign, draw] = USUAL_RULES;
    let usual =
        Adjudication { resign: resign.parse().ok(), draw: draw.parse().ok(), max_moves: None };
    let lower_bound = Sprt::default().bounds[0] * pool.decisive.sqrt();
    println!("{} games; the lower bound is {lower_bound:.1} Elo", pool.logged);
    let overall = [0.0, -5.0, lower_bound, -20.0, -100.0].map(Change::Overall);
    for change in overall.into_iter().chain([lower_bound, -20.0].map(Change::Ending)) {
        let methods = [Method::Whole, Method::Shortcuts, Method::Fixed(usual)];
        let totals = methods.map(|method| pool.simulate(method, change));
        let shares = totals.each_ref().map(|own| own.nodes / totals[0].nodes);
        for (at, name) in ["whole", "shortcuts", "usual"].into_iter().enumerate() {
            let Totals { games, passes, fails, .. } = totals[at];
            let cost = format!("{} games, {:.2} of the nodes", games / RUNS, shares[at]);
            println!("{change:.1?}, {name}: {cost}; of {RUNS}, {passes} pass and {fails} fail");
        }
        if let Change::Overall(elo) = change {
            report(&format!("{elo:.1} Elo"), shares[1], "times whole games", ..=0.5);
        }
    }
}

impl GamePool {
    fn read(paths: &[String]) -> GamePool {
        let read = |path| logs::read(&TextFile::read(Path::new(path), logs::MAX_LOG).unwrap());
        let records = paths.iter().flat_map(|path| read(path).unwrap()).map(|game| game.record);
        let records: Vec<Record> = records.filter(|it| Rehearsal::of(it).is_some()).collect();
        let logged = records.len();
        let decisive =
            records.iter().filter(|it| it.places != DRAWN).count() as f64 / logged as f64;
        let drawn = records.iter().map(|it| Record { places: DRAWN.into(), ..it.clone() });
        let rehearsed = |record: Record| (record.clone(), Rehearsal::of(&record).unwrap());
        let games = records.iter().cloned().chain(drawn).map(rehearsed).collect();
        GamePool { games, logged, decisive, endings: Vec::new() }
    }

    fn endings(&mut self, rules: Adjudication) -> &[Ending] {
        let known = self.endings.iter().position(|(own, _)| *own == rules);
        if known.is_none() {
            let endings = self.games.iter().map(|(record, _)| ending(record, rules)).collect();
            self.endings.push((rules, endings));
        }
        &self.endings[known.unwrap_or(self.endings.len() - 1)].1
    }

    /// A game, and the new build's seat in it.
    fn draw_game(&self, change: Change, rng: &mut Rng) -> (usize, Seat) {
        let (Change::Overall(elo) | Change::Ending(elo)) = change;
        let loss = (0.5 - 1.0 / (1.0 + 10f64.powf(-elo / 400.0))) / self.decisive;
        let game = rng.below(self.logged);
        let luck = rng.fraction();
        let places = &self.games[game].0.places;
        let winner = Seat(places[0]);
        match change {
            _ if *places == DRAWN => (game, Seat(u8::from(luck < 0.5))),
            Change::Overall(_) if luck < loss => (game, winner.other()),
            Change::Ending(_) if luck < 2.0 * loss => (self.logged + game, winner),
            _ => (game, if luck < 0.5 { winner } else { winner.other() }),
        }
    }

    fn simulate(&mut self, method: Method, change: Change) -> Totals {
        let mut totals = Totals::default();
        for seed in 0..RUNS {
            self.test(method, change, &mut Rng::new(seed), &mut totals);
        }
        totals
    }

    fn test(&mut self, method: Method, change: Change, rng: &mut Rng, totals: &mut Totals) {
        let has_shortcuts = matches!(method, Method::Shortcuts);
        let mut calibration = Calibration::default();
        let mut learned: Option<LearnedRules> = None;
        let mut counts = [0; 5];
        let mut next_look = 0;
        for pair in 0..MAX_PAIRS {
            let in_force = calibration.rules_for(pair);
            learned = in_force.or(learned);
            let rules = match method {
                Method::Fixed(rules) => rules,
                _ => in_force.map(|it| it.adjudication).unwrap_or_default(),
            };
            let games = [(); 2].map(|()| self.draw_game(change, rng));
            let endings = self.endings(rules);
            let mut own = 0;
            for (game, seat) in games {
                let Ending { half_points, nodes } = endings[game];
                own += if seat == Seat(0) { half_points } else { 2 - half_points };
                totals.nodes += nodes;
                totals.games += 1;
            }
            counts[own] += 1;
            let whole = games.iter().filter(|_| has_shortcuts && Calibration::plays_out(pair));
            calibration.add_pair(whole.map(|&(game, seat)| (&self.games[game].1, seat)));
            if pair < next_look {
                continue;
            }
            let sprt = Sprt::default();
            let counts = Counts::Pairs(counts);
            let llr = learned.map_or(sprt, |it| it.allow_for_errors(sprt)).llr(&counts);
            let is_clear = has_shortcuts && llr < 0.0 && sprt.shows_clear_loss(&counts);
            if let Some(passes) = sprt.passes(llr).or(is_clear.then_some(false)) {
                *(if passes { &mut totals.passes } else { &mut totals.fails }) += 1;
                return;
            }
            // A pair moves the ratio by under 0.1, and a clear loss shows only early or near a fail.
            let safe_pairs = ((sprt.thresholds()[1] - llr.abs()) / 0.1) as u32;
            let may_be_clear = has_shortcuts && pair < 500 && llr < -0.3;
            next_look = pair + if may_be_clear { 2 } else { safe_pairs.min(pair + 1) };
        }
    }
}

fn ending(record: &Record, rules: Adjudication) -> Ending {
    let agreed = record.agreement(rules);
    let half_points = match agreed {
        Some(agreed) => agreed.winner.map_or(1, |seat| 2 - 2 * seat.index()),
        None => usize::from(1 + record.places[1] - record.places[0]),
    };
    let plies = agreed.map_or(usize::MAX, |agreed| agreed.plies);
    let searched = record.reports.iter().filter(|reported| reported.ply < plies);
    let nodes = searched.map(|reported| reported.search.nodes.unwrap_or(1) as f64).sum();
    Ending { half_points, nodes }
}
