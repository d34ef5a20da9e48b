//! The session that answers the host's questions about a game's positions.

use hotbout_abi::messages::{self, Open, Reply, Request};
use hotbout_rules::{
    Game, GameSpec, MoveCode, MoveWords, Position, Rng, Seat, Status,
    remote::{About, Call, End, MoveFacts, MoveList, Question, SeatView, Standing, State},
};
use serde::Serialize;

use crate::session::Session;

struct Rules {
    game: GameSpec,
    /// The last position that was given out, with its text. The next question is mostly about it.
    latest: Option<(String, Box<dyn Position>)>,
}

pub fn open<G: Game>(open: &Open) -> Result<Box<dyn Session>, String> {
    let (_, options) = open.game.split_once(':').unwrap_or_default();
    let game = GameSpec::of::<G>(options).map_err(|error| error.0)?;
    Ok(Box::new(Rules { game, latest: None }))
}

impl Session for Rules {
    fn call(&mut self, request: Request) -> Result<Reply, String> {
        let Some(call) = request.rules else { return Ok(Reply::default()) };
        Ok(Reply { rules: self.answer(messages::decode(call)?)?, ..Reply::default() })
    }
}

impl Rules {
    fn answer(&mut self, Call { position: text, question }: Call) -> Result<Vec<u8>, String> {
        Ok(match question {
            Question::Describe => encoded(self.about()),
            Question::Start(seed) => encoded(self.give_out(self.game.start(&mut Rng::new(seed)))),
            Question::Parse => {
                let parsed = self.game.position(text).map_err(|error| error.0);
                encoded(parsed.map(|position| self.give_out(position)))
            }
            Question::Play(code) => {
                let mut position = self.take(text)?;
                let last_move = position.move_text(MoveCode(code));
                if !position.try_play(MoveCode(code)) {
                    return Err(format!("they list the move {last_move}, and then refuse it"));
                }
                encoded(State { last_move, ..self.give_out(position) })
            }
            Question::Forfeit(seat) => {
                let mut position = self.take(text)?;
                position.forfeit(Seat(seat));
                encoded(self.give_out(position))
            }
            Question::Sample(seat, seed) => {
                let sample = self.take(text)?.imagine(Seat(seat), &mut Rng::new(seed));
                encoded(self.give_out(sample.expect("a game in Rust can always be sampled")))
            }
            question => {
                let position = self.take(text)?;
                let answer = inspect(&*position, question);
                self.latest = Some((text.into(), position));
                answer
            }
        })
    }

    fn about(&self) -> About {
        About {
            name: self.game.to_string(),
            default_limit: self.game.default_limit(),
            max_plies: self.game.max_plies(),
            seats: self.game.seats(),
            manual: self.game.guide().clone(),
            properties: self.game.properties(),
            options: self.game.options().into(),
        }
    }

    fn take(&mut self, text: &str) -> Result<Box<dyn Position>, String> {
        match self.latest.take() {
            Some((known, position)) if known == text => Ok(position),
            _ => (self.game.position(text))
                .map_err(|error| format!("`parse` cannot read what `Display` wrote: {error}")),
        }
    }

    fn give_out(&mut self, position: Box<dyn Position>) -> State {
        let moves = position.legal_moves().into_iter().flat_map(|code| code.0.to_le_bytes());
        let mut state =
            State { position: position.to_string(), moves: moves.collect(), ..State::default() };
        match position.status() {
            Status::ToMove(seat) => {
                state.mover = Some(seat.0);
                position.encode_view(seat, &mut state.view);
            }
            Status::Chance => {}
            Status::Over(outcome) => {
                state.end = Some(End {
                    scores: outcome.scores().into(),
                    places: outcome.places().into(),
                    ending: outcome.ending().into(),
                });
            }
        }
        self.latest = Some((state.position.clone(), position));
        state
    }
}

/// The answer to a question that leaves the position as it is.
fn inspect(position: &dyn Position, question: Question) -> Vec<u8> {
    let seats = Seat::all(position.seats());
    let in_words = |words: MoveWords| (words.seat.0, words.text);
    match question {
        Question::Roll(seed) => encoded(position.roll(&mut Rng::new(seed)).0),
        Question::Moves => {
            let moves = position.legal_moves();
            encoded(MoveList {
                texts: moves.iter().map(|&code| position.move_text(code)).collect(),
                weights: moves.iter().map(|&code| position.weight(code)).collect(),
            })
        }
        Question::View(seat) => {
            let mut view = SeatView {
                text: position.view_text(Seat(seat)),
                details: position.encode_details(Seat(seat)),
                encoded: Vec::new(),
            };
            position.encode_view(Seat(seat), &mut view.encoded);
            encoded(view)
        }
        Question::Standing => encoded(Standing {
            leads: seats.clone().map(|seat| position.lead(seat)).collect(),
            solved: seats.map(|seat| position.solved(seat)).collect(),
            running_scores: position.running_scores(),
        }),
        Question::Draw(viewer) => encoded(position.draw(viewer.map(Seat))),
        Question::Move(code) => {
            let code = MoveCode(code);
            let viewers = seats.chain([Seat::ONLOOKER]);
            let witnesses = viewers.filter(|&viewer| position.reveals(code, viewer));
            encoded(MoveFacts {
                clicks: position.clicks(code),
                routes: position.routes(code),
                witnesses: witnesses.map(|viewer| viewer.0).collect(),
                words: position.describe(code).map(in_words),
            })
        }
        Question::Secret => encoded(position.describe_secret().map(in_words)),
        Question::ParseMove(text) => {
            encoded(position.parse_move(&text).map(|code| code.0).map_err(|error| error.0))
        }
        Question::MoveText(code) => encoded(position.move_text(MoveCode(code))),
        Question::Perft(depth) => encoded(position.perft(depth)),
        Question::Describe
        | Question::Start(_)
        | Question::Parse
        | Question::Play(_)
        | Question::Forfeit(_)
        | Question::Sample(..) => unreachable!("the session answers these itself"),
    }
}

fn encoded(answer: impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(256);
    messages::encode(&answer, &mut bytes);
    bytes
}
