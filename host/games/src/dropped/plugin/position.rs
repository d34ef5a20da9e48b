//! A position of a plugin's game. Its text is all of it, so any worker can take it up.

use std::{
    fmt,
    sync::{Arc, OnceLock},
    time::Duration,
};

use hotbout_rules::{
    Law, MoveCode, MoveWords, NotationError, Outcome, Position, Rng, RulesFault, Seat, Status,
    drawing::{Drawing, Point},
    remote::{MoveFacts, MoveList, Question, SeatView, Standing, State},
    text::escape,
};
use serde::de::DeserializeOwned;

use crate::dropped::{
    DescribeError, Rules,
    rules::SharedFault,
    worker::{self, Client, Worker},
};

/// The most units in a picture's width or height.
const MAX_PICTURE: f32 = 200.0;

#[derive(Clone)]
pub struct PluginPosition {
    rules: Arc<Rules>,
    client: Client,
    known: Arc<Known>,
    plies: u32,
    last_move: Option<MoveCode>,
    fault: SharedFault,
}

/// What the rules have said of one position.
#[derive(Default)]
struct Known {
    state: State,
    moves: OnceLock<MoveList>,
    movers_view: OnceLock<Arc<SeatView>>,
    standing: OnceLock<Standing>,
}

impl PluginPosition {
    fn blank(rules: &Arc<Rules>, text: &str) -> PluginPosition {
        let state = State { position: text.into(), ..State::default() };
        PluginPosition {
            rules: rules.clone(),
            client: Client::Referee,
            known: Arc::new(Known { state, ..Known::default() }),
            plies: 0,
            last_move: None,
            fault: SharedFault::default(),
        }
    }

    pub fn start(rules: &Arc<Rules>, dice: &mut Rng) -> PluginPosition {
        let mut position = PluginPosition::blank(rules, "");
        position.move_on(position.ask(Question::Start(dice.bits())));
        position
    }

    pub fn parse(rules: &Arc<Rules>, text: &str) -> Result<PluginPosition, NotationError> {
        let mut position = PluginPosition::blank(rules, text);
        let parsed: Option<Result<State, String>> = position.ask(Question::Parse);
        position.move_on(parsed.transpose().map_err(|cause| NotationError(escape(&cause)))?);
        position.fault.check().map_err(|fault| NotationError(fault.for_terminal()))?;
        Ok(position)
    }

    fn ask<T: DeserializeOwned>(&self, question: Question) -> Option<T> {
        let Rules { description, build, launcher } = &*self.rules;
        let [name, options] = [description.name.game(), description.name.options()];
        let start = || match super::start(build, self.client, name, options, launcher) {
            Ok(worker) => Ok(worker),
            Err(DescribeError::Fault(fault)) => Err(fault),
            Err(DescribeError::Options(error)) => Err(Law::Repeatable.broken(error.0)),
        };
        let work = |worker: &mut Worker| {
            if let Question::Perft(_) = question {
                worker.allow_any_time();
            }
            super::ask(worker, &self.known.state.position, question)
        };
        self.attempt(|| worker::with_worker(&self.rules, self.client, start, work))
    }

    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, RulesFault>) -> Option<T> {
        let text = &self.known.state.position;
        self.fault.attempt(|| (!text.is_empty()).then(|| text.clone()), work)
    }

    /// Becomes the state that the rules have given, if they have and it keeps the laws.
    fn move_on(&mut self, state: Option<State>) {
        let Some(state) = state else { return };
        self.known = Arc::new(Known { state, ..Known::default() });
        self.attempt(|| self.check_state());
    }

    fn check_state(&self) -> Result<(), RulesFault> {
        let State { position, mover, moves, end, .. } = &self.known.state;
        let seats = self.seats();
        if position.contains('\n') {
            return Err(Law::Runs.broken("`Display` must write a position on one line"));
        }
        if let Some(end) = end {
            let is_fitting = end.scores.len() == seats && end.places.len() == seats;
            let misfit = || format!("it has {seats} seats, and gives the scores {:?}", end.scores);
            return if is_fitting { Ok(()) } else { Err(Law::Scores.broken(misfit())) };
        }
        match *mover {
            Some(seat) if usize::from(seat) >= seats => {
                Err(Law::HasMove.broken(format!("seat {seat} is to move, and there is none")))
            }
            _ if moves.is_empty() => {
                Err(Law::HasMove.broken("the game is not over, and there is no legal move"))
            }
            _ => self.rules.check_length(self.plies),
        }
    }

    fn codes(&self) -> impl Iterator<Item = MoveCode> {
        let (codes, _) = self.known.state.moves.as_chunks();
        let codes = if self.fault.has_happened() { &[] } else { codes };
        codes.iter().map(|&bytes| MoveCode(u32::from_le_bytes(bytes)))
    }

    fn index_of(&self, code: MoveCode) -> Option<usize> {
        self.codes().position(|legal| legal == code)
    }

    fn move_list(&self) -> &MoveList {
        self.known.moves.get_or_init(|| self.ask(Question::Moves).unwrap_or_default())
    }

    fn view(&self, seat: Seat) -> Arc<SeatView> {
        let ask = || Arc::new(self.ask(Question::View(seat.0)).unwrap_or_default());
        if self.known.state.mover == Some(seat.0) {
            self.known.movers_view.get_or_init(ask).clone()
        } else {
            ask()
        }
    }

    fn standing(&self) -> &Standing {
        self.known.standing.get_or_init(|| self.ask(Question::Standing).unwrap_or_default())
    }

    fn facts(&self, code: MoveCode) -> MoveFacts {
        let facts = self.is_legal(code).then(|| self.ask(Question::Move(code.0)));
        facts.flatten().unwrap_or_default()
    }

    fn in_words(&self, words: Option<(u8, String)>) -> Option<MoveWords> {
        let (seat, text) = words.filter(|(seat, _)| usize::from(*seat) < self.seats())?;
        Some(MoveWords { seat: Seat(seat), text: escape(&text) })
    }
}

impl fmt::Display for PluginPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.known.state.position)
    }
}

impl Position for PluginPosition {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn seats(&self) -> usize {
        self.rules.description.seats
    }

    fn status(&self) -> Status {
        match &self.known.state {
            _ if self.fault.has_happened() => Status::Over(self.rules.failed_outcome()),
            State { end: Some(end), .. } => {
                Status::Over(Outcome::placed(&end.scores, &end.places, "over"))
            }
            State { mover, .. } => mover.map_or(Status::Chance, |seat| Status::ToMove(Seat(seat))),
        }
    }

    fn ending(&self) -> Option<String> {
        self.known.state.end.as_ref().map(|end| escape(&end.ending))
    }

    fn legal_moves(&self) -> Vec<MoveCode> {
        self.codes().collect()
    }

    fn is_legal(&self, code: MoveCode) -> bool {
        self.index_of(code).is_some()
    }

    fn try_play(&mut self, code: MoveCode) -> bool {
        if !self.is_legal(code) {
            return false;
        }
        self.plies += 1;
        self.last_move = Some(code);
        self.move_on(self.ask(Question::Play(code.0)));
        let text = &self.known.state.last_move;
        let is_one_word =
            !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c.is_control());
        let unwritable =
            || Law::HasMove.broken(format!("the move {text:?} must display as one word"));
        self.attempt(|| if is_one_word { Ok(()) } else { Err(unwritable()) }).is_some()
    }

    fn roll(&self, dice: &mut Rng) -> MoveCode {
        MoveCode(self.ask(Question::Roll(dice.bits())).unwrap_or_default())
    }

    fn weight(&self, code: MoveCode) -> u32 {
        let weight = self.index_of(code).and_then(|index| self.move_list().weights.get(index));
        weight.copied().unwrap_or(0)
    }

    fn solved(&self, seat: Seat) -> Option<i32> {
        *self.standing().solved.get(seat.index())?
    }

    fn forfeit(&mut self, seat: Seat) {
        self.last_move = None;
        self.move_on(self.ask(Question::Forfeit(seat.0)));
        let is_still_in = self.status() == Status::ToMove(seat);
        let fault = || Law::Runs.broken(format!("`forfeit` leaves seat {seat} to move"));
        self.attempt(|| if is_still_in { Err(fault()) } else { Ok(()) });
    }

    fn lead(&self, seat: Seat) -> i32 {
        self.standing().leads.get(seat.index()).copied().unwrap_or(0)
    }

    fn running_scores(&self) -> Option<Vec<i32>> {
        self.standing().running_scores.clone()
    }

    fn encode_view(&self, seat: Seat, bytes: &mut Vec<u8>) {
        if self.known.state.mover == Some(seat.0) {
            bytes.extend(&self.known.state.view);
        } else {
            bytes.extend(&self.view(seat).encoded);
        }
    }

    fn encode_details(&self, seat: Seat) -> Vec<u8> {
        self.view(seat).details.clone()
    }

    fn view_text(&self, seat: Seat) -> String {
        self.view(seat).text.clone()
    }

    fn parse_move(&self, text: &str) -> Result<MoveCode, NotationError> {
        let listed =
            self.known.moves.get().and_then(|list| {
                self.codes().nth(list.texts.iter().position(|legal| legal == text)?)
            });
        if let Some(code) = listed {
            return Ok(code);
        }
        let parsed: Option<Result<u32, String>> = self.ask(Question::ParseMove(text.into()));
        self.fault.check().map_err(|fault| NotationError(fault.for_terminal()))?;
        let parsed = parsed.expect("the rules have not failed");
        parsed.map(MoveCode).map_err(|cause| NotationError(escape(&cause)))
    }

    fn write_move(&self, code: MoveCode, text: &mut String) {
        if self.last_move == Some(code) {
            return text.push_str(&self.known.state.last_move);
        }
        match self.index_of(code).and_then(|index| self.move_list().texts.get(index)) {
            Some(listed) => text.push_str(listed),
            None => {
                text.push_str(&self.ask::<String>(Question::MoveText(code.0)).unwrap_or_default())
            }
        }
    }

    fn draw(&self, viewer: Option<Seat>) -> Drawing {
        let is_in_bounds = |drawing: &Drawing| {
            let [columns, lines] = drawing.characters;
            let sides = [drawing.width, drawing.height, columns, lines];
            sides.iter().all(|side| (0.0..=MAX_PICTURE).contains(side))
        };
        let drawing = self.ask(Question::Draw(viewer.map(|seat| seat.0))).filter(is_in_bounds);
        drawing.unwrap_or_else(|| Drawing::of_text("(it cannot be drawn)"))
    }

    fn clicks(&self, code: MoveCode) -> Vec<Vec<Point>> {
        self.facts(code).clicks
    }

    fn routes(&self, code: MoveCode) -> Vec<Vec<Point>> {
        self.facts(code).routes
    }

    fn reveals(&self, code: MoveCode, viewer: Seat) -> bool {
        self.facts(code).witnesses.contains(&viewer.0)
    }

    fn describe(&self, code: MoveCode) -> Option<MoveWords> {
        self.in_words(self.facts(code).words)
    }

    fn describe_secret(&self) -> Option<MoveWords> {
        self.in_words(self.ask(Question::Secret)?)
    }

    fn perft(&self, depth: u32) -> u64 {
        self.ask(Question::Perft(depth)).unwrap_or(0)
    }

    fn imagine(&self, seat: Seat, rng: &mut Rng) -> Option<Box<dyn Position>> {
        let mut imagined = PluginPosition {
            client: Client::Seat(seat),
            last_move: None,
            plies: 0,
            ..self.clone()
        };
        imagined.move_on(imagined.ask(Question::Sample(seat.0, rng.bits())));
        Some(Box::new(imagined))
    }

    fn imagining_time(&self) -> Duration {
        worker::imagining_time()
    }

    fn check_rules(&self) -> Result<(), RulesFault> {
        self.fault.check()
    }
}
