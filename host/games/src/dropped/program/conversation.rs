//! Asking a program about states.
//!
//! A program names each state by a token, which holds only in the process that gave it. Another
//! process comes to the same state by the same trail.

use std::{
    sync::{Arc, Mutex, OnceLock},
    time::Duration,
};

use hotbout_rules::{Law, RulesFault, Seat};
use serde_json::{Value, value::RawValue};

use super::{
    Abilities,
    board::Board,
    messages::{self, Ask, Extra, Reply, Request},
    next::{self, Next},
};
use crate::dropped::{
    Rules,
    worker::{self, ANSWER_TIME, Client, Worker},
};

/// Where a game began.
#[derive(PartialEq)]
pub enum Origin {
    Start,
    Typed(String),
    Sample { view: Value, seat: Seat, seed: u32 },
}

/// The way to a state.
#[derive(Clone)]
pub struct Trail {
    pub origin: Arc<Origin>,
    /// The `move` of each `play` since, as a line of JSON.
    steps: String,
}

impl Trail {
    pub fn new(origin: Origin) -> Trail {
        Trail { origin: Arc::new(origin), steps: String::new() }
    }

    pub fn push(&mut self, step: &RawValue) {
        self.steps.extend([step.get(), "\n"]);
    }
}

/// What the rules have said of one state.
pub struct State {
    pub next: Next,
    /// One for each process that holds the state.
    tokens: Mutex<Vec<Arc<Token>>>,
    pub text: OnceLock<String>,
    pub views: OnceLock<Vec<Value>>,
    pub leads: OnceLock<Vec<f64>>,
    pub board: OnceLock<Board>,
}

impl State {
    pub fn new(next: Next) -> State {
        State {
            next,
            tokens: Mutex::default(),
            text: OnceLock::new(),
            views: OnceLock::new(),
            leads: OnceLock::new(),
            board: OnceLock::new(),
        }
    }

    fn note_extras(&self, reply: Reply, seats: usize) -> Result<(), RulesFault> {
        let lengths = [reply.views.as_ref().map(Vec::len), reply.leads.as_ref().map(Vec::len)];
        if lengths.into_iter().flatten().any(|length| length != seats) {
            return Err(Law::Runs.broken("`views` and `leads` need an entry for each seat"));
        }
        // Whatever is known already stays.
        let _ = reply.text.map(|text| self.text.set(text));
        let _ = reply.views.map(|views| self.views.set(views));
        let _ = reply.leads.map(|leads| self.leads.set(leads));
        let _ = reply.board.map(Board::read).transpose()?.map(|board| self.board.set(board));
        Ok(())
    }
}

type Forgotten = Arc<Mutex<Vec<Box<RawValue>>>>;

/// A state's name in one process, which is told when the name is dropped.
struct Token {
    name: Option<Box<RawValue>>,
    forgotten: Forgotten,
}

impl Drop for Token {
    fn drop(&mut self) {
        self.forgotten.lock().expect("no holder panics").extend(self.name.take());
    }
}

/// What the host knows of one process's states.
#[derive(Default)]
pub struct Memory {
    forgotten: Forgotten,
    /// The extras that have been needed in this game, and so are asked for with each move.
    wants: Vec<Extra>,
    /// The last state that it was brought to by its trail. The next is mostly further along.
    caught_up: Option<(Trail, Arc<Token>)>,
}

/// One client's questions to the rules.
pub struct Conversation<'a> {
    pub rules: &'a Arc<Rules>,
    pub client: Client,
}

impl Conversation<'_> {
    pub fn abilities(&self) -> &Abilities {
        self.rules.description.program.as_ref().expect("the rules are a program")
    }

    /// The state at an origin, or why its text is no position.
    pub fn first_state(&self, origin: &Origin) -> Result<Result<State, String>, RulesFault> {
        self.with_worker(|worker| {
            if *origin == Origin::Start {
                worker.memory.wants.clear();
            }
            let reply = self.begin(worker, origin)?;
            match reply.unreadable {
                Some(cause) => Ok(Err(cause)),
                None => self.read_state(worker, reply).map(Ok),
            }
        })
    }

    /// The state after a move. One that nobody else holds is used up, which spares a copy.
    pub fn play(
        &self,
        trail: &Trail,
        state: &mut Arc<State>,
        step: &RawValue,
    ) -> Result<State, RulesFault> {
        self.with_worker(|worker| {
            let token = self.take_token(worker, trail, state)?;
            let reply =
                self.spend(worker, token, Request { step: Some(step), ..self.request(Ask::Play) })?;
            self.read_state(worker, reply)
        })
    }

    /// The scores after a random game from here; none if that takes longer than `time`.
    pub fn play_out(
        &self,
        trail: &Trail,
        state: &mut Arc<State>,
        seed: u32,
        time: Duration,
    ) -> Result<Option<Vec<f64>>, RulesFault> {
        self.with_worker(|worker| {
            let token = self.take_token(worker, trail, state)?;
            let time_ms = Some(time.min(ANSWER_TIME / 2).as_secs_f64() * 1e3);
            let request = Request { seed: Some(seed), time_ms, ..self.request(Ask::Playout) };
            let scores =
                Some(self.spend(worker, token, request)?.scores).filter(|it| !it.is_null());
            scores.map(|scores| next::scores(&scores, self.rules.description.seats)).transpose()
        })
    }

    /// Has the rules say more of a state than they did when they gave it.
    pub fn look(&self, trail: &Trail, state: &State, extra: Extra) -> Result<(), RulesFault> {
        if !self.abilities().answers.contains(&Ask::Look) {
            let key = serde_json::to_string(&extra).expect("it is a word");
            return Err(
                Law::Runs.broken(format!("its first state has {key}, and this one has not"))
            );
        }
        self.with_worker(|worker| {
            let token = self.token(worker, trail, state)?;
            if !worker.memory.wants.contains(&extra) {
                worker.memory.wants.push(extra);
            }
            let request = Request { state: token.name.as_deref(), ..self.request(Ask::Look) };
            state.note_extras(self.send(worker, request)?, self.rules.description.seats)
        })
    }

    /// Brings this client's process to a state.
    pub fn catch_up(&self, trail: &Trail, state: &State) -> Result<(), RulesFault> {
        self.with_worker(|worker| self.token(worker, trail, state).map(drop))
    }

    fn with_worker<T>(
        &self,
        work: impl FnOnce(&mut Worker) -> Result<T, RulesFault>,
    ) -> Result<T, RulesFault> {
        let Rules { build, launcher, .. } = &**self.rules;
        let start = || Worker::start(build, self.client, launcher, super::launch);
        worker::with_worker(self.rules, self.client, start, work)
    }

    fn request(&self, ask: Ask) -> Request<'_> {
        Request::new(ask, &self.abilities().options)
    }

    fn send(&self, worker: &mut Worker, request: Request) -> Result<Reply, RulesFault> {
        let forgotten =
            std::mem::take(&mut *worker.memory.forgotten.lock().expect("no holder panics"));
        let wants = worker.memory.wants.clone();
        // A program that answers no `look` keeps no states: each token is the state itself.
        let keeps_states = self.abilities().answers.contains(&Ask::Look);
        let forget = if keeps_states { &forgotten[..] } else { &[] };
        messages::send(worker, &Request { want: &wants, forget, ..request })
    }

    /// Sends a request about a state, which the program may change if this is its last token.
    fn spend(
        &self,
        worker: &mut Worker,
        mut token: Arc<Token>,
        request: Request,
    ) -> Result<Reply, RulesFault> {
        let last = Arc::get_mut(&mut token).and_then(|token| token.name.take());
        let state = last.as_deref().or(token.name.as_deref());
        self.send(worker, Request { state, keep: last.is_none(), ..request })
    }

    fn begin(&self, worker: &mut Worker, origin: &Origin) -> Result<Reply, RulesFault> {
        let request = match origin {
            Origin::Start => self.request(Ask::Start),
            Origin::Typed(text) => Request { position: Some(text), ..self.request(Ask::Parse) },
            Origin::Sample { view, seat, seed } => Request {
                view: Some(view),
                seat: Some(seat.0),
                seed: Some(*seed),
                ..self.request(Ask::Sample)
            },
        };
        self.send(worker, request)
    }

    fn read_state(&self, worker: &mut Worker, mut reply: Reply) -> Result<State, RulesFault> {
        let seats = self.rules.description.seats;
        let next = Next::read(&mut reply, seats).map_err(|it| worker.fault(it.law, &it.detail))?;
        if reply.views.is_some() && !self.abilities().has_secrets() {
            return Err(Law::Runs.broken("a game with `views` must give them in its first state"));
        }
        let state = State::new(next);
        state.tokens.lock().expect("no holder panics").push(read_token(worker, &mut reply)?);
        state.note_extras(reply, seats).map(|()| state)
    }

    /// As [`Conversation::token`], and a state that nobody else holds gives the token up.
    fn take_token(
        &self,
        worker: &mut Worker,
        trail: &Trail,
        state: &mut Arc<State>,
    ) -> Result<Arc<Token>, RulesFault> {
        let token = self.token(worker, trail, state)?;
        if let Some(state) = Arc::get_mut(state) {
            state.tokens.get_mut().expect("no holder panics").clear();
        }
        Ok(token)
    }

    fn token(
        &self,
        worker: &mut Worker,
        trail: &Trail,
        state: &State,
    ) -> Result<Arc<Token>, RulesFault> {
        let is_own = |token: &&Arc<Token>| Arc::ptr_eq(&token.forgotten, &worker.memory.forgotten);
        if let Some(token) = state.tokens.lock().expect("no holder panics").iter().find(is_own) {
            return Ok(token.clone());
        }
        let token = self.follow(worker, trail)?;
        state.tokens.lock().expect("no holder panics").push(token.clone());
        Ok(token)
    }

    fn follow(&self, worker: &mut Worker, trail: &Trail) -> Result<Arc<Token>, RulesFault> {
        let is_on_the_way = |(earlier, _): &(Trail, _)| {
            earlier.origin == trail.origin && trail.steps.starts_with(&earlier.steps)
        };
        let (done, mut token) = match worker.memory.caught_up.take().filter(is_on_the_way) {
            Some((earlier, token)) => (earlier.steps.len(), token),
            None => {
                let mut reply = self.begin(worker, &trail.origin)?;
                (0, read_token(worker, &mut reply)?)
            }
        };
        for line in trail.steps[done..].lines() {
            let step = serde_json::from_str(line).expect("a trail holds JSON");
            let mut reply =
                self.spend(worker, token, Request { step, ..self.request(Ask::Play) })?;
            token = read_token(worker, &mut reply)?;
        }
        worker.memory.caught_up = Some((trail.clone(), token.clone()));
        Ok(token)
    }
}

fn read_token(worker: &Worker, reply: &mut Reply) -> Result<Arc<Token>, RulesFault> {
    let name = reply.state.take().ok_or_else(|| Law::Runs.broken("its reply has no `state`"))?;
    Ok(Arc::new(Token { name: Some(name), forgotten: worker.memory.forgotten.clone() }))
}
