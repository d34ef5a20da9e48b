//! Holding a game to the laws, by random play.

mod report;
mod survey;

use std::time::Duration;

use hotbout_rules::{GameSpec, Law, MoveCode, Position, Rng, RulesFault, Seat, Status, text::join};

pub use self::{report::TrialReport, survey::Survey};
use crate::dropped::{answering_time, end_workers, take_prints};

/// How much is played. Seeds are fixed, so only rules that are too slow for it get less.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The plies of the games that are held to every law.
    careful_plies: usize,
    /// The plies of further games, which are only played through.
    quick_plies: usize,
    /// No game of either kind begins once the rules have used this much CPU time.
    time: Duration,
}

impl Effort {
    /// For a game that has just been saved, whose author waits to see it played.
    pub const ON_ARRIVAL: Effort =
        Effort { careful_plies: 300, quick_plies: 3000, time: Duration::from_millis(400) };
    /// For `check --game`.
    pub const THOROUGH: Effort =
        Effort { careful_plies: 3000, quick_plies: 30_000, time: Duration::from_secs(5) };
}

/// A fault, with the moves that show it.
pub struct Breach {
    pub fault: RulesFault,
    pub moves: Vec<String>,
}

/// One random game.
struct Sample {
    seed: u64,
    moves: Vec<String>,
    /// What the position looked like before each move, and after the last.
    appearances: Vec<String>,
}

struct Trial<'a> {
    game: &'a GameSpec,
    survey: Survey,
    /// The laws that have been put to the test.
    tried: Vec<Law>,
    games: usize,
    plies: usize,
}

/// Plays the trial, up to the first breach. It has processes of its own.
pub fn run(game: &GameSpec, effort: Effort) -> (TrialReport, Survey) {
    let play = || {
        let mut trial =
            Trial { game, survey: Survey::default(), tried: Vec::new(), games: 0, plies: 0 };
        let breach = trial.play(effort).err();
        let mut report = TrialReport::new(game.typed_as(), &trial.tried, breach);
        report.note_play(trial.games, trial.plies, take_prints());
        (report, trial.survey)
    };
    hotbout_os::cores::Core::lend(play)
}

impl Trial<'_> {
    fn play(&mut self, effort: Effort) -> Result<(), Breach> {
        let mut seeds = 0..;
        let goes_on = |trial: &Trial, plies| {
            trial.games == 0
                || (trial.plies.max(trial.games) < plies && answering_time() < effort.time)
        };
        while goes_on(self, effort.careful_plies) {
            self.examine(seeds.next().unwrap_or_default())?;
        }
        while goes_on(self, effort.careful_plies + effort.quick_plies) {
            self.play_at_random(seeds.next().unwrap_or_default(), |_, _| {})?;
        }
        Ok(())
    }

    /// Plays one game, and then again for each law that needs something to compare with.
    fn examine(&mut self, seed: u64) -> Result<(), Breach> {
        let mut appearances = Vec::new();
        let moves = self.play_at_random(seed, |position, survey| {
            appearances.push(appearance(position));
            survey.see_board(position);
        })?;
        let sample = Sample { seed, moves, appearances };
        self.tried.extend([Law::Runs, Law::HasMove, Law::Ends, Law::Scores]);
        let is_first = self.games == 1;
        // In a new process, nothing that an earlier game left behind can pass for another fault.
        if is_first {
            end_workers();
            self.repeat(&sample, Law::Repeatable, |_, _| Ok(()))?;
            end_workers();
        } else {
            self.repeat(&sample, Law::Repeatable, |_, _| Ok(()))?;
        }
        self.repeat(&sample, Law::Independent, play_in_a_copy)?;
        if is_first {
            self.repeat(&sample, Law::Repeatable, |_, _| Ok(()))?;
        }
        self.repeat(&sample, Law::Samples, check_sample)
    }

    /// Plays a game to its end, and gives its moves. `see` is shown each position.
    fn play_at_random(
        &mut self,
        seed: u64,
        mut see: impl FnMut(&dyn Position, &mut Survey),
    ) -> Result<Vec<String>, Breach> {
        let mut rng = Rng::new(seed);
        let mut position = self.game.start(&mut rng);
        let mut moves = Vec::new();
        self.games += 1;
        self.survey.begin_game();
        // A dropped game stops itself at its limit.
        while moves.len() <= self.game.max_plies() as usize {
            see(&*position, &mut self.survey);
            self.survey.see_turn(&*position);
            let Some(step) = random_move(&*position, &mut rng) else { break };
            let is_played = position.try_play(step);
            moves.push(position.move_text(step));
            self.plies += 1;
            if !is_played && position.check_rules().is_ok() {
                let fault = Law::HasMove.broken("chance's last move is not among its own");
                return Err(Breach { fault, moves });
            }
        }
        match position.check_rules() {
            Ok(()) => Ok(moves),
            Err(fault) => Err(Breach { fault, moves }),
        }
    }

    /// Plays a sample's moves again, with `meddle` called before each. Whatever then goes
    /// otherwise than at first breaks `law`.
    fn repeat(
        &mut self,
        sample: &Sample,
        law: Law,
        meddle: fn(&dyn Position, &mut Rng) -> Result<(), String>,
    ) -> Result<(), Breach> {
        let mut rng = Rng::new(sample.seed);
        let mut position = self.game.start(&mut rng);
        for (ply, expected) in sample.appearances.iter().enumerate() {
            let found = appearance(&*position);
            let mut result =
                if found == *expected { Ok(()) } else { Err(difference(law, expected, &found)) };
            let mut shown = ply;
            if let (Ok(()), Some(step)) = (&result, sample.moves.get(ply)) {
                result = meddle(&*position, &mut rng);
                if result.is_ok() {
                    shown += 1;
                    result = position.play_text(step).map(drop).map_err(|error| error.0);
                }
            }
            let failure = position.check_rules().err().map(|fault| fault.detail);
            if let Some(detail) = failure.or(result.err()) {
                // What differs at the very start was left by the whole game before.
                let shown =
                    if shown == 0 && law != Law::Samples { sample.moves.len() } else { shown };
                return Err(Breach {
                    fault: law.broken(detail),
                    moves: sample.moves[..shown].into(),
                });
            }
        }
        self.tried.push(law);
        Ok(())
    }
}

fn random_move(position: &dyn Position, rng: &mut Rng) -> Option<MoveCode> {
    match position.status() {
        Status::Over(_) => None,
        Status::Chance => Some(position.roll(rng)),
        Status::ToMove(_) => rng.pick(&position.legal_moves()),
    }
}

/// The legal moves, as text.
fn listed_moves(position: &dyn Position) -> Vec<String> {
    position.legal_moves().into_iter().map(|step| position.move_text(step)).collect()
}

/// All that can be seen of a position.
fn appearance(position: &dyn Position) -> String {
    let mut lines = vec![match position.status() {
        Status::ToMove(seat) => {
            format!("seat {seat} to move: {}", join(listed_moves(position), " "))
        }
        Status::Chance => format!("chance to move: {}", join(listed_moves(position), " ")),
        Status::Over(outcome) => format!("over, with the scores {:?}", outcome.scores()),
    }];
    let seats = Seat::all(position.seats());
    lines.extend(seats.clone().map(|seat| position.view_text(seat)));
    lines.push(position.draw(None).to_text());
    lines.push(format!("leads: {}", join(seats.map(|seat| position.evaluation(seat)), " ")));
    lines.join("\n")
}

fn difference(law: Law, expected: &str, found: &str) -> String {
    let mut pairs = expected.lines().zip(found.lines());
    let (expected, found) = pairs.find(|(a, b)| a != b).unwrap_or((expected, found));
    let advice = match law {
        Law::Independent => {
            "a move in a copy changed the original; keep all state in the instance, and none in \
             the class or a global, or in Rust all of it in the position's text"
        }
        _ => {
            "the same moves gave another position; leave what is random to chance, and keep no \
             state between games"
        }
    };
    format!("{advice}\nat first: {expected}\nand then: {found}")
}

fn play_in_a_copy(position: &dyn Position, rng: &mut Rng) -> Result<(), String> {
    let mut copy = position.duplicate();
    match random_move(position, rng) {
        Some(step) if !copy.try_play(step) => Err("a copy refuses one of its own moves".into()),
        _ => Ok(()),
    }
}

fn check_sample(position: &dyn Position, rng: &mut Rng) -> Result<(), String> {
    let Status::ToMove(seat) = position.status() else { return Ok(()) };
    let Some(sample) = position.imagine(seat, rng) else { return Ok(()) };
    let [real, dealt] = [position, &*sample].map(|position| {
        let mut moves = listed_moves(position);
        moves.sort();
        format!(
            "{:?} with the view {} and the moves {moves:?}",
            position.status(),
            position.view_text(seat)
        )
    });
    if real == dealt { Ok(()) } else { Err(format!("the position: {real}\nits sample:   {dealt}")) }
}
