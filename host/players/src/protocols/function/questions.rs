//! Answering a function whose Python does not have the rules. `hotbout_remote.py` asks.
//!
//! A question is `root`, or `VERB ROOT SEAT MOVE...`. Each root is imagined from the agent's own
//! view, so no answer can tell it more than that view does.

use std::time::Duration;

use hotbout_referee::seed;
use hotbout_rules::{GameSpec, MoveCode, Position, Rng, Seat, Status, text::Cause};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Encoder,
    general::work_clock,
    protocols::{
        adapter::Question,
        line::{CANNOT_DEAL, Line},
    },
};

/// The most roots in one game. There is at most one for each turn of an honest agent's.
const MAX_ROOTS: usize = 100_000;

/// The states in which an agent has had its turns in one game, so that it can keep a tree.
#[derive(Default)]
pub struct Roots {
    seed: u64,
    lines: Vec<Line>,
}

/// What a search needs of a leaf: who moves, each seat's lead, and any scores and results.
#[derive(Serialize)]
struct Summary(Value, Vec<f64>, Option<(Vec<i32>, Vec<i32>)>);

impl Roots {
    pub fn seeded(seed: u64) -> Roots {
        Roots { seed, lines: Vec::new() }
    }

    /// The line that answers a question, and the CPU time to charge for it.
    pub fn answer(&mut self, asked: &str, question: &Question) -> (String, Duration) {
        // The seat's own rules start, and a game's planes are laid out, off the clock.
        if asked == "root" {
            question.view.imagine(&mut Rng::new(0));
        } else if asked.starts_with("planes") {
            Encoder::of(question.game);
        }
        let clock = work_clock(question.view);
        let answer = match asked.split(' ').collect::<Vec<_>>()[..] {
            ["root"] => self.add(question),
            [verb, root, seat, ref moves @ ..] => self.reach(root, moves).and_then(|position| {
                let seat = Seat::parse(seat, position.seats())?;
                describe(verb, position, seat, question.game)
            }),
            _ => Err("it is no question".into()),
        };
        let answer = answer.unwrap_or_else(|cause| write(json!({ "error": cause.to_string() })));
        (answer, clock())
    }

    fn add(&mut self, question: &Question) -> Result<String, Cause> {
        let number = self.lines.len();
        if number == MAX_ROOTS {
            return Err("it has asked for too many roots".into());
        }
        let mut dealer = Rng::new(seed::derive(self.seed, "root", number as u64));
        let root = question.view.imagine(&mut dealer).ok_or(CANNOT_DEAL)?;
        let answer = write((number, summarise(&*root)));
        self.lines.push(Line::from(root));
        Ok(answer)
    }

    fn reach(&mut self, root: &str, moves: &[&str]) -> Result<&dyn Position, Cause> {
        let line = root.parse().ok().and_then(|number: usize| self.lines.get_mut(number));
        line.ok_or("there is no such root")?.reach(moves).map_err(|error| error.0.into())
    }
}

fn describe(
    verb: &str,
    position: &dyn Position,
    seat: Seat,
    game: &GameSpec,
) -> Result<String, Cause> {
    let moves = || position.legal_moves().into_iter();
    Ok(match verb {
        "summary" => write(summarise(position)),
        // A leaf then costs no round trip.
        "children" => write(moves().map(|step| child(position, step)).collect::<Vec<_>>()),
        "weights" => write(moves().map(|step| position.weight(step)).collect::<Vec<_>>()),
        "text" => write(position.to_string()),
        "view" => write(position.view_text(seat)),
        "picture" => write(position.draw(None).to_text()),
        "planes" => write(Encoder::of(game).encode(position, seat)?),
        _ => return Err("it is no question".into()),
    })
}

fn child(position: &dyn Position, step: MoveCode) -> (String, Summary) {
    let mut next = position.duplicate();
    // A move that the rules list and then refuse is their fault, which the referee finds.
    let _ = next.try_play(step);
    (position.move_text(step), summarise(&*next))
}

fn summarise(position: &dyn Position) -> Summary {
    let seats = || Seat::all(position.seats());
    let leads = seats().map(|seat| position.evaluation(seat)).collect();
    match position.status() {
        Status::ToMove(seat) => Summary(seat.0.into(), leads, None),
        Status::Chance => Summary("chance".into(), leads, None),
        Status::Over(outcome) => {
            let results = seats().map(|seat| outcome.result(seat)).collect();
            Summary(Value::Null, leads, Some((outcome.scores().into(), results)))
        }
    }
}

fn write(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).expect("an answer is plain data") + "\n"
}
