//! A position of a program's game.
//!
//! Seats that move at once choose in turn here, and the rules hear of none of those moves until the
//! last is made. So no view can hold one.

use std::{
    fmt,
    sync::{Arc, OnceLock},
    time::Duration,
};

use hotbout_rules::{
    Law, MoveCode, NotationError, Outcome, Position, Rng, RulesFault, Seat, Status,
    drawing::{Drawing, Point},
    play_out_move_by_move,
    text::{escape, quote},
};
use serde_json::{Value, value::to_raw_value};

use super::{
    Abilities,
    board::Board,
    conversation::{Conversation, Origin, State, Trail},
    messages::{Ask, Extra},
    next::{self, Move, Next},
    notation,
};
use crate::dropped::{
    Rules,
    rules::SharedFault,
    worker::{self, Client},
};

/// The weight of chance's likeliest move, where the rules' own weights are no whole numbers.
const TOP_WEIGHT: f64 = 1e6;

#[derive(Clone)]
pub struct ProgramPosition {
    rules: Arc<Rules>,
    client: Client,
    trail: Trail,
    state: Arc<State>,
    /// The moves of those who have chosen so far, where several seats move at once.
    chosen: Vec<Move>,
    /// The seats that are out. While two others remain, the host moves for them.
    forfeited: Vec<Seat>,
    /// Each move and forfeit since the origin, after a space.
    moves: String,
    plies: u32,
    last_move: Option<Move>,
    /// For each legal move, its way of being clicked.
    ways: Arc<OnceLock<Vec<Option<Vec<Point>>>>>,
    fault: SharedFault,
}

impl ProgramPosition {
    /// The position at an origin, or why its text is none.
    fn at(
        rules: &Arc<Rules>,
        client: Client,
        origin: Origin,
        fault: SharedFault,
    ) -> Result<ProgramPosition, String> {
        let state = fault.attempt(|| None, || Conversation { rules, client }.first_state(&origin));
        let state = state.transpose()?.unwrap_or(State::new(Next::Over(Vec::new())));
        Ok(ProgramPosition {
            rules: rules.clone(),
            client,
            trail: Trail::new(origin),
            state: Arc::new(state),
            chosen: Vec::new(),
            forfeited: Vec::new(),
            moves: String::new(),
            plies: 0,
            last_move: None,
            ways: Arc::default(),
            fault,
        })
    }

    pub fn start(rules: &Arc<Rules>) -> ProgramPosition {
        ProgramPosition::at(rules, Client::Referee, Origin::Start, SharedFault::default())
            .expect("only a text can be unreadable")
    }

    pub fn parse(rules: &Arc<Rules>, text: &str) -> Result<ProgramPosition, NotationError> {
        let conversation = Conversation { rules, client: Client::Referee };
        let abilities = conversation.abilities();
        let refuse = |cause: &str| {
            let wanted = format!("position of {}", rules.description.name.game());
            NotationError::new(text, &wanted, escape(cause))
        };
        let (origin, moves) = notation::split(text);
        let origin = match &*origin {
            own if ["", notation::START, &abilities.start].contains(&own) => Origin::Start,
            _ if abilities.answers.contains(&Ask::Parse) => Origin::Typed(origin),
            _ => {
                return Err(refuse(
                    "the game has no `parse`, so write `start moves` and the moves",
                ));
            }
        };
        let position = ProgramPosition::at(rules, Client::Referee, origin, SharedFault::default());
        let mut position = position.map_err(|cause| refuse(&cause))?;
        for word in moves.split_whitespace() {
            let is_listed = position.listed().iter().any(|step| step.notation == word);
            match notation::read_forfeit(word, position.seats()).filter(|_| !is_listed) {
                Some(seat) => position.forfeit(seat),
                None => _ = position.play_text(word)?,
            }
        }
        position.fault.check().map_err(|fault| NotationError(fault.for_terminal()))?;
        Ok(position)
    }

    fn conversation(&self) -> Conversation<'_> {
        Conversation { rules: &self.rules, client: self.client }
    }

    fn abilities(&self) -> &Abilities {
        self.rules.description.program.as_ref().expect("the rules are a program")
    }

    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, RulesFault>) -> Option<T> {
        self.fault.attempt(|| Some(self.to_string()), work)
    }

    /// Whether so many seats are out that the game is over.
    fn is_given_up(&self) -> bool {
        !self.forfeited.is_empty() && self.seats() - self.forfeited.len() < 2
    }

    /// The moves of whoever is to move.
    fn listed(&self) -> &[Move] {
        match &self.state.next {
            _ if self.fault.has_happened() || self.is_given_up() => &[],
            Next::Seat(choice) => &choice.moves,
            Next::Together(choices) => &choices[self.chosen.len()].moves,
            Next::Chance(moves, _) => moves,
            Next::Over(_) => &[],
        }
    }

    fn index_of(&self, code: MoveCode) -> Option<usize> {
        self.listed().iter().position(|step| step.code == code)
    }

    /// Makes a legal move, of which the notation will not tell.
    fn advance(&mut self, step: Move) {
        self.plies += 1;
        self.ways = Arc::default();
        let step = match &self.state.next {
            Next::Together(choices) => {
                self.chosen.push(step);
                if self.chosen.len() < choices.len() {
                    return;
                }
                let chosen = std::mem::take(&mut self.chosen);
                to_raw_value(&chosen.iter().map(Move::as_written).collect::<Vec<_>>())
            }
            _ => to_raw_value(step.as_written()),
        };
        let step = step.expect("a move is text");
        let conversation = Conversation { rules: &self.rules, client: self.client };
        let played = conversation.play(&self.trail, &mut self.state, &step);
        let Some(state) = self.attempt(|| played) else { return };
        self.trail.push(&step);
        self.state = Arc::new(state);
        // An imagined game may have begun late, and is ended by its searcher.
        if self.client == Client::Referee && !matches!(self.state.next, Next::Over(_)) {
            self.attempt(|| self.rules.check_length(self.plies));
        }
    }

    /// Moves for the seats that are out, by a rule that a replay can repeat.
    fn move_for_forfeited(&mut self) {
        while let Status::ToMove(seat) = self.status()
            && self.forfeited.contains(&seat)
        {
            let moves = self.listed();
            self.advance(moves[Rng::new(self.plies.into()).below(moves.len())].clone());
        }
    }

    /// A seat that is out comes last. Places go by the rules' own numbers, which scores round.
    fn outcome(&self, scores: &[f64]) -> Outcome {
        let rank = |seat: Seat| (!self.forfeited.contains(&seat)).then(|| scores[seat.index()]);
        let seats = Seat::all(scores.len());
        let ahead_of = |seat| seats.clone().filter(|&other| rank(other) > rank(seat)).count() as u8;
        let places: Vec<u8> = seats.clone().map(ahead_of).collect();
        let whole: Vec<i32> = scores.iter().map(|score| score.round_ties_even() as i32).collect();
        Outcome::placed(&whole, &places, "over")
    }

    /// One of the state's extras, for which the rules are asked if need be.
    fn extra<'a, T>(&'a self, extra: Extra, cell: &'a OnceLock<T>) -> Option<&'a T> {
        if cell.get().is_none() && self.abilities().extras.contains(&extra) {
            self.attempt(|| {
                self.conversation().look(&self.trail, &self.state, extra)?;
                cell.get().ok_or_else(|| Law::Runs.broken("its `look` leaves out what is wanted"))
            });
        }
        cell.get()
    }

    fn text(&self) -> &str {
        self.extra(Extra::Text, &self.state.text).map_or("", String::as_str)
    }

    fn board(&self) -> Option<&Board> {
        self.extra(Extra::Board, &self.state.board)
    }

    /// All that a seat may know. In a game with views, it is never more than its own.
    fn view(&self, seat: Seat) -> Value {
        if !self.abilities().has_secrets() {
            return self.text().into();
        }
        let views = self.extra(Extra::Views, &self.state.views);
        views.and_then(|views| views.get(seat.index())).cloned().unwrap_or_default()
    }

    /// The cells that a move leaves and reaches, if a board that all may see shows them.
    fn way_of(&self, code: MoveCode) -> Option<Vec<Point>> {
        let Next::Seat(choice) = &self.state.next else { return None };
        let board = Some(self).filter(|_| !self.abilities().has_secrets())?.board()?;
        let mut after = self.clone();
        after.advance(self.listed()[self.index_of(code)?].clone());
        board.way_to(after.board()?, choice.seat, &self.rules.description.marks)
    }

    /// A state that fits the seat's view, before any seat's move that is still hidden.
    fn imagine_state(&self, seat: Seat, rng: &mut Rng) -> Option<ProgramPosition> {
        let client = Client::Seat(seat);
        if !self.abilities().has_secrets() {
            let same = ProgramPosition { client, chosen: Vec::new(), ..self.clone() };
            let catch_up = || same.conversation().catch_up(&same.trail, &same.state);
            worker::free_of_charge(|| self.attempt(catch_up));
            return Some(same);
        }
        if !self.abilities().is_searchable() {
            return None;
        }
        let origin = Origin::Sample { view: self.view(seat), seat, seed: rng.bits() as u32 };
        let sample = ProgramPosition::at(&self.rules, client, origin, self.fault.clone()).ok()?;
        Some(ProgramPosition { forfeited: self.forfeited.clone(), ..sample })
    }
}

impl fmt::Display for ProgramPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = match &*self.trail.origin {
            Origin::Start => self.abilities().start.clone(),
            Origin::Typed(text) => text.clone(),
            Origin::Sample { view, seat, .. } => {
                format!("(a sample for seat {seat}'s view {view})")
            }
        };
        f.write_str(&notation::write(&origin, &self.moves))
    }
}

impl Position for ProgramPosition {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn seats(&self) -> usize {
        self.rules.description.seats
    }

    fn status(&self) -> Status {
        match &self.state.next {
            _ if self.fault.has_happened() => Status::Over(self.rules.failed_outcome()),
            _ if self.is_given_up() => {
                let lost = if self.seats() == 1 { self.rules.description.forfeit_score } else { 0 };
                let score = |seat| if self.forfeited.contains(&seat) { lost.into() } else { 1.0 };
                Status::Over(self.outcome(&Seat::all(self.seats()).map(score).collect::<Vec<_>>()))
            }
            Next::Seat(choice) => Status::ToMove(choice.seat),
            Next::Together(choices) => Status::ToMove(choices[self.chosen.len()].seat),
            Next::Chance(..) => Status::Chance,
            Next::Over(scores) => Status::Over(self.outcome(scores)),
        }
    }

    fn legal_moves(&self) -> Vec<MoveCode> {
        self.listed().iter().map(|step| step.code).collect()
    }

    fn is_legal(&self, code: MoveCode) -> bool {
        self.index_of(code).is_some()
    }

    fn try_play(&mut self, code: MoveCode) -> bool {
        let Some(index) = self.index_of(code) else { return false };
        let step = self.listed()[index].clone();
        self.moves.extend([" ", &step.notation]);
        self.last_move = Some(step.clone());
        self.advance(step);
        self.move_for_forfeited();
        !self.fault.has_happened()
    }

    fn roll(&self, dice: &mut Rng) -> MoveCode {
        let Next::Chance(moves, weights) = &self.state.next else { return MoveCode(0) };
        let mut ticket = dice.fraction() * weights.iter().sum::<f64>();
        let drawn = weights.iter().position(|weight| {
            ticket -= weight;
            ticket < 0.0
        });
        moves[drawn.unwrap_or(moves.len() - 1)].code
    }

    fn weight(&self, code: MoveCode) -> u32 {
        let Some(index) = self.index_of(code) else { return 0 };
        let Next::Chance(_, weights) = &self.state.next else { return 1 };
        let top = weights.iter().copied().fold(0.0, f64::max);
        let are_whole = top <= TOP_WEIGHT && weights.iter().all(|weight| weight.fract() == 0.0);
        let scale = if are_whole { 1.0 } else { TOP_WEIGHT / top };
        (weights[index] * scale).round().max(1.0) as u32
    }

    fn solved(&self, _seat: Seat) -> Option<i32> {
        None
    }

    fn forfeit(&mut self, seat: Seat) {
        if !self.forfeited.contains(&seat) {
            self.moves.extend([" ", &notation::write_forfeit(seat)]);
            self.forfeited.push(seat);
            self.move_for_forfeited();
        }
    }

    fn lead(&self, seat: Seat) -> i32 {
        self.evaluation(seat).round() as i32
    }

    fn evaluation(&self, seat: Seat) -> f64 {
        self.extra(Extra::Leads, &self.state.leads).map_or(0.0, |leads| leads[seat.index()])
    }

    fn encode_view(&self, seat: Seat, bytes: &mut Vec<u8>) {
        bytes.extend(self.encode_details(seat));
    }

    fn encode_details(&self, seat: Seat) -> Vec<u8> {
        rmp_serde::to_vec_named(&self.view(seat)).expect("a view is plain data")
    }

    fn view_text(&self, seat: Seat) -> String {
        match self.view(seat) {
            Value::String(text) => text,
            data => data.to_string(),
        }
    }

    /// The rules know only their legal moves, so any other text is an illegal one.
    fn parse_move(&self, text: &str) -> Result<MoveCode, NotationError> {
        let notation = next::notation_of(text);
        if notation.is_empty() {
            return Err(NotationError(format!("{} is no move", quote(text))));
        }
        let listed = self.listed().iter().find(|step| step.notation == notation);
        let unlisted = || next::code_of(&notation, |code| self.is_legal(code));
        Ok(listed.map_or_else(unlisted, |step| step.code))
    }

    fn write_move(&self, code: MoveCode, text: &mut String) {
        let mut known = self.last_move.iter().chain(self.listed());
        match known.find(|step| step.code == code) {
            Some(step) => text.push_str(&step.notation),
            None => text.push_str(&format!("#{}", code.0)),
        }
    }

    fn draw(&self, viewer: Option<Seat>) -> Drawing {
        match viewer.filter(|_| self.abilities().has_secrets()) {
            Some(Seat::ONLOOKER) => Drawing::of_text(Drawing::HIDDEN),
            Some(seat) => Drawing::of_text(&self.view_text(seat)),
            None => match self.board() {
                Some(board) => board.draw(&self.rules.description.marks),
                None => Drawing::of_text(self.text()),
            },
        }
    }

    /// A move whose clicks could be the start of another's is offered as a button.
    fn clicks(&self, code: MoveCode) -> Vec<Vec<Point>> {
        let all = || self.listed().iter().map(|step| self.way_of(step.code)).collect();
        let ways = self.ways.get_or_init(all);
        let own = self.index_of(code).and_then(|index| ways[index].as_ref());
        let is_unique = |own: &&Vec<Point>| {
            let overlaps = |way: &&Vec<Point>| way.starts_with(own) || own.starts_with(way);
            ways.iter().flatten().filter(overlaps).count() == 1
        };
        own.filter(is_unique).cloned().into_iter().collect()
    }

    fn routes(&self, code: MoveCode) -> Vec<Vec<Point>> {
        self.way_of(code).filter(|way| way.len() > 1).into_iter().collect()
    }

    /// In a game with views, those say what becomes known.
    fn reveals(&self, _code: MoveCode, viewer: Seat) -> bool {
        let is_early =
            matches!(&self.state.next, Next::Together(all) if self.chosen.len() + 1 < all.len());
        self.status() == Status::ToMove(viewer) || !(is_early || self.abilities().has_secrets())
    }

    fn hides_moves(&self) -> bool {
        !self.chosen.is_empty()
    }

    fn perft(&self, depth: u32) -> u64 {
        let count_after = |step: &Move| {
            let mut next = self.clone();
            if next.try_play(step.code) { next.perft(depth - 1) } else { 0 }
        };
        match depth {
            0 => 1,
            1 => self.listed().len() as u64,
            _ => self.listed().iter().map(count_after).sum(),
        }
    }

    /// The seats that have chosen before this one choose again, at random.
    fn imagine(&self, seat: Seat, rng: &mut Rng) -> Option<Box<dyn Position>> {
        let mut imagined = self.imagine_state(seat, rng)?;
        while matches!(&imagined.state.next, Next::Together(all) if imagined.chosen.len() + 1 < all.len())
            && matches!(imagined.status(), Status::ToMove(mover) if mover < seat)
        {
            let moves = imagined.listed();
            imagined.advance(moves[rng.below(moves.len())].clone());
        }
        Some(Box::new(imagined))
    }

    fn play_out(mut self: Box<Self>, rng: &mut Rng, time: Duration) -> Option<Outcome> {
        while self.hides_moves() && self.try_play(rng.pick(&self.legal_moves())?) {}
        let is_over = matches!(self.status(), Status::Over(_));
        if is_over || !self.abilities().answers.contains(&Ask::Playout) {
            return play_out_move_by_move(&mut *self, rng, time);
        }
        let conversation = Conversation { rules: &self.rules, client: self.client };
        let scores = conversation.play_out(&self.trail, &mut self.state, rng.bits() as u32, time);
        Some(self.outcome(&self.attempt(|| scores)??))
    }

    fn imagining_time(&self) -> Duration {
        worker::imagining_time()
    }

    fn check_rules(&self) -> Result<(), RulesFault> {
        self.fault.check()
    }
}
