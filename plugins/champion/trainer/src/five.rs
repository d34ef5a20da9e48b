//! Growing the weights for five in a row. They are few, so one command plays and then learns.

use std::sync::Arc;

use hotbout_api::{
    Game, GameSpec, Limit, Rng, Status,
    games::tictactoe::{Move, TicTacToe},
};
use hotbout_champion::{
    score::is_proven,
    tictactoe::{
        Engine,
        judge::{
            BIAS, CLASSES, DIRECT, FIRST_ORDER, Judge, LINE, LOGIT, NUMBERS, OUTPUT, Sight,
            WEIGHTS, WIDTH,
        },
    },
};

use crate::learning::{AdaGrad, Hindsight, sigmoid};

const SIZES: [usize; 6] = [10, 11, 15, 15, 15, 19];
/// How much of a position's target comes from the rest of its game, and not from its own search.
const HINDSIGHT: f32 = 0.7;
/// A game that lasts this many plies is a crowded draw, and teaches little more.
const LONGEST: usize = 60;
const EPOCHS: usize = 6;
/// The first rates of AdaGrad: for the network, and for the order of moves.
const RATES: [f32; 2] = [0.05, 0.2];

/// A position, with the mover's chance and its best move.
pub struct Lesson {
    sight: Sight,
    chance: f32,
    best: Move,
}

/// Weights that repeat the evaluation by patterns, with small random ones to learn from.
pub fn seed(rng: &mut Rng) -> Judge {
    let mut judge = Judge(Box::new([0.0; NUMBERS]));
    for weight in &mut judge.0[..BIAS * WIDTH] {
        *weight = 0.02 * (rng.fraction() as f32 - 0.5);
    }
    for neuron in 0..WIDTH {
        judge.0[BIAS * WIDTH + neuron] = 0.3;
        judge.0[OUTPUT * WIDTH + neuron] = [0.3, -0.3][neuron % 2];
    }
    judge.0[DIRECT * WIDTH + 1] = 1.0;
    for (class, order) in judge.0[FIRST_ORDER..].iter_mut().enumerate() {
        *order = (class % WEIGHTS) as f32 * [0.1, 0.07][class / CLASSES];
    }
    judge
}

/// Plays games at `nodes` a move until they have given `count` lessons.
pub fn generate(judge: &Arc<Judge>, nodes: u64, count: usize, rng: &mut Rng) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    while lessons.len() < count {
        play(opening(rng), Engine::new(Some(judge.clone()), 64), nodes, rng, &mut lessons);
    }
    lessons
}

/// A few marks, scattered about a spot that may be near an edge.
fn opening(rng: &mut Rng) -> TicTacToe {
    let size = SIZES[rng.below(SIZES.len())];
    let spec = GameSpec::of::<TicTacToe>(&format!("k={size},line={LINE}"));
    let blank = spec.expect("the options are valid").typed(&"_".repeat(size * size));
    let mut game: TicTacToe = blank.expect("a blank board is valid");
    let spread = 4 + rng.below(size - 3);
    let top = rng.below(size - spread + 1);
    let left = rng.below(size - spread + 1);
    for _ in 0..2 + rng.below(6) {
        let step = game.cell(top + rng.below(spread), left + rng.below(spread));
        if game.is_legal(step) {
            game.play(step);
        }
    }
    game
}

fn play(
    mut game: TicTacToe,
    mut engine: Engine,
    nodes: u64,
    rng: &mut Rng,
    lessons: &mut Vec<Lesson>,
) {
    let mut line = Vec::new();
    while matches!(game.status(), Status::ToMove(_)) && line.len() < LONGEST {
        let sight = Sight::of(&game);
        let found = engine.search(&game, Limit::Nodes(nodes));
        if sight.is_some() {
            lessons.extend(detour(&game, &mut engine, nodes / 2, rng));
        }
        line.push((sight, found));
        if found.score.is_some_and(is_proven) {
            break;
        }
        game.play(found.step);
    }
    let mut hindsight = Hindsight::new(HINDSIGHT);
    for (sight, found) in line.into_iter().rev() {
        let chance = hindsight.target(found.score.map(chance));
        lessons.extend(sight.map(|sight| Lesson { sight, chance, best: found.step }));
    }
}

/// A lesson after a random move, as a search meets mostly positions after poor ones.
fn detour(game: &TicTacToe, engine: &mut Engine, nodes: u64, rng: &mut Rng) -> Option<Lesson> {
    let mut moves = Vec::new();
    game.list_candidates(&mut moves);
    let next = game.after(moves[rng.below(moves.len().min(12))]);
    let sight = Sight::of(&next)?;
    let found = engine.search(&next, Limit::Nodes(nodes));
    Some(Lesson { sight, chance: chance(found.score?), best: found.step })
}

fn chance(score: i32) -> f32 {
    sigmoid(score as f32 / LOGIT)
}

/// Trains on the lessons, and gives the mean squared error of the first pass and of the last.
pub fn train(judge: &mut Judge, lessons: &mut [Lesson], rng: &mut Rng) -> [f32; 2] {
    let mut learner = Learner { judge, descent: AdaGrad::new(NUMBERS), pace: 1.0 };
    let errors: [f32; EPOCHS] = std::array::from_fn(|epoch| {
        rng.shuffle(lessons);
        learner.pace = 1.0 - epoch as f32 / EPOCHS as f32;
        lessons.iter().for_each(|lesson| learner.learn_order(lesson));
        lessons.iter().map(|lesson| learner.learn_chance(lesson)).sum::<f32>()
            / lessons.len() as f32
    });
    [errors[0], errors[EPOCHS - 1]]
}

struct Learner<'a> {
    judge: &'a mut Judge,
    descent: AdaGrad,
    /// The share of the first rates that is in force.
    pace: f32,
}

impl Learner<'_> {
    /// Descends the cross-entropy with the lesson's chance, and gives the squared error.
    fn learn_chance(&mut self, Lesson { sight, chance, .. }: &Lesson) -> f32 {
        let hidden = self.judge.hidden(sight.inputs.iter().copied());
        let error = sigmoid(self.judge.output(hidden, sight.plain)) - chance;
        let outputs = self.judge.row(OUTPUT);
        for neuron in (0..WIDTH).filter(|&neuron| hidden[neuron] > 0.0) {
            for &(row, input) in sight.inputs.iter().chain(&[(BIAS, 1.0)]) {
                self.descend(row * WIDTH + neuron, error * outputs[neuron] * input);
            }
            self.descend(OUTPUT * WIDTH + neuron, error * hidden[neuron]);
        }
        self.descend(DIRECT * WIDTH, error);
        self.descend(DIRECT * WIDTH + 1, error * sight.plain);
        error * error
    }

    /// Descends the cross-entropy of the moves' softmax with the best, unless all of them lose.
    fn learn_order(&mut self, Lesson { sight, chance, best }: &Lesson) {
        if *chance < 0.01 || sight.moves.iter().all(|(step, _)| step != best) {
            return;
        }
        let odds: Vec<f32> =
            sight.moves.iter().map(|&(_, classes)| self.judge.order(classes).exp()).collect();
        let total: f32 = odds.iter().sum();
        for ((step, [ours, theirs]), odds) in sight.moves.iter().zip(odds) {
            let slope = odds / total - f32::from(step == best);
            self.descend(FIRST_ORDER + ours, slope);
            self.descend(FIRST_ORDER + CLASSES + theirs, slope);
        }
    }

    fn descend(&mut self, number: usize, slope: f32) {
        let rate = self.pace * RATES[usize::from(number >= FIRST_ORDER)];
        self.descent.descend(&mut *self.judge.0, number, slope, rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_learns_the_chances_and_the_best_moves() {
        let mut rng = Rng::new(1);
        let mut judge = seed(&mut rng);
        let mut lessons = generate(&Arc::new(judge.clone()), 200, 500, &mut rng);
        let guessed = |judge: &Judge, lessons: &[Lesson]| {
            let is_first = |Lesson { sight, best, .. }: &&Lesson| {
                let order =
                    |(_, classes): &&(Move, [usize; 2])| (1000.0 * judge.order(*classes)) as i32;
                sight.moves.iter().max_by_key(order).unwrap().0 == *best
            };
            lessons.iter().filter(is_first).count()
        };
        let before = guessed(&judge, &lessons);
        let [first, last] = train(&mut judge, &mut lessons, &mut rng);
        assert!(last < first * 0.9, "{first} became {last}");
        assert!(guessed(&judge, &lessons) > before);
    }
}
