//! Games that people play in the browser. Whoever has a seat's secret key has the seat.

mod view;

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use hotbout_arena::{Arena, Error};
use hotbout_formats::{logs, named};
use hotbout_players::Builds;
use hotbout_rules::{Seat, text::quote};
use hotbout_runner::{PlayError, friendly::FriendlyGame};
use hotbout_sandbox::{Launcher, Stop};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::{HttpError, access::Access, pages::replay::MAX_MOVES, refusal::Result, tokens};

const MAX_GAMES: usize = 64;
/// A game that nobody has looked at for this long gives way to a new one.
const ABANDONED: Duration = Duration::from_secs(600);
/// How many agents may think at once, beside the arena's own games.
const THINKERS: usize = 2;

/// The open games.
pub struct OpenGames {
    games: Mutex<Vec<Arc<OpenGame>>>,
    arena: Arena,
    pub builds: Builds,
    pub thinkers: Arc<Semaphore>,
    stop: Stop,
}

struct OpenGame {
    /// Each key, with the seats that it has. The first is that of whoever opened the game.
    keys: Vec<(String, Vec<Seat>)>,
    state: Mutex<State>,
}

struct State {
    friendly: FriendlyGame,
    seen: Instant,
    /// The keys that have been used, which are no longer shown as invitations.
    claimed: Vec<usize>,
}

/// One key's hold on a game.
pub struct Visit {
    game: Arc<OpenGame>,
    key: usize,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Action {
    Move {
        text: String,
    },
    Undo,
    Redo,
    /// Has the agent that is to move do so.
    Think,
}

impl OpenGames {
    pub fn new(arena: &Arena) -> Result<OpenGames> {
        let builds = arena.builds().with_temporary().map_err(HttpError::failed)?;
        let thinkers = Arc::new(Semaphore::new(THINKERS));
        Ok(OpenGames {
            games: Mutex::default(),
            arena: arena.clone(),
            builds,
            thinkers,
            stop: Stop::default(),
        })
    }

    /// The launcher for an agent that is to think here.
    pub fn launcher(&self) -> Result<Launcher> {
        Ok(Launcher { stop: self.stop.clone(), ..self.arena.launcher()? })
    }

    /// Calls off the agents that are thinking.
    pub fn close(&self) {
        self.stop.raise();
    }

    /// Adds a game, and gives its first key.
    pub fn open(&self, friendly: FriendlyGame) -> Result<String> {
        let people = friendly.people();
        // People who have secrets from each other cannot share a screen.
        let shared = if friendly.has_secrets() { people.len().min(1) } else { people.len() };
        let guests = people.iter().skip(1).map(|&seat| vec![seat]);
        let seats = [people[..shared].to_vec()].into_iter().chain(guests);
        let keys: Vec<_> = seats.map(|seats| (tokens::secret(), seats)).collect();
        let mut games = self.games.lock().expect("no holder panics");
        if games.len() >= MAX_GAMES {
            let spent = |&at: &usize| {
                let state = games[at].state();
                state.seen.elapsed() > ABANDONED || state.friendly.mover().is_none()
            };
            let oldest = (0..games.len()).filter(spent).min_by_key(|&at| games[at].state().seen);
            games.swap_remove(oldest.ok_or_else(|| HttpError::too_many("open games"))?);
        }
        let key = keys[0].0.clone();
        let state = State { friendly, seen: Instant::now(), claimed: vec![] };
        games.push(Arc::new(OpenGame { keys, state: Mutex::new(state) }));
        Ok(key)
    }

    pub fn visit(&self, key: &str) -> Result<Visit> {
        // Hashes compare in constant time.
        let fits = |own: &str| blake3::hash(own.as_bytes()) == blake3::hash(key.as_bytes());
        let games = self.games.lock().expect("no holder panics");
        let visit = games.iter().find_map(|game| {
            Some(Visit { key: game.keys.iter().position(|it| fits(&it.0))?, game: game.clone() })
        });
        visit.ok_or_else(|| HttpError::missing("this game is no longer open"))
    }
}

impl OpenGame {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

impl Visit {
    /// The seats that the visitor moves for. A guest who has come takes one over.
    fn seats(&self, state: &State) -> Vec<Seat> {
        let taken = |seat: &Seat| {
            self.key == 0 && state.claimed.iter().any(|&key| self.game.keys[key].1.contains(seat))
        };
        self.game.keys[self.key].1.iter().copied().filter(|seat| !taken(seat)).collect()
    }

    pub fn look(&self, access: &Access) -> Value {
        let mut state = self.game.state();
        state.seen = Instant::now();
        if self.key > 0 && !state.claimed.contains(&self.key) {
            state.claimed.push(self.key);
        }
        let guests = self.game.keys.iter().enumerate().skip(1);
        let guests = guests.filter(|(at, _)| self.key == 0 && !state.claimed.contains(at));
        let mut view = view::of(&state.friendly, &self.seats(&state), access);
        view["invitations"] =
            guests.map(|(_, (key, seats))| json!({ "key": key, "seat": seats[0] })).collect();
        view
    }

    /// The game so far as a log, unless that would tell one person another's secrets.
    pub fn log(&self, access: &Access) -> Result<String> {
        let friendly = &self.game.state().friendly;
        if !view::can_save(friendly) {
            return Err(HttpError::forbidden("the log would show what is hidden: finish the game"));
        }
        let mut game = named::friendly(friendly);
        crate::pages::games::redact(&mut game, access);
        Ok(logs::text::write(&game))
    }

    pub fn act(&self, games: &OpenGames, action: Action, access: &Access) -> Result<()> {
        let mut state = self.game.state();
        let seats = self.seats(&state);
        let friendly = &mut state.friendly;
        friendly.check_rules().map_err(HttpError::failed)?;
        match action {
            Action::Undo | Action::Redo if !view::can_save(friendly) => {
                return Err(HttpError::conflict("a move that has shown a secret stays played"));
            }
            Action::Undo => _ = friendly.undo(),
            Action::Redo => _ = friendly.redo(),
            _ if friendly.record().times.len() >= MAX_MOVES => {
                return Err(HttpError::conflict(format!("a game here ends at {MAX_MOVES} moves")));
            }
            Action::Move { text } if friendly.mover().is_none_or(|it| seats.contains(&it)) => {
                friendly.play(text.trim()).map_err(HttpError::bad)?;
            }
            Action::Move { .. } => return Err(HttpError::conflict("it is not your turn")),
            Action::Think => {
                let Some(turn) = friendly.agent_turn() else { return Ok(()) };
                drop(state);
                let choice = turn.ask(&games.launcher()?).map_err(|it| unfit(it, access))?;
                self.game.state().friendly.answer(&turn, choice);
            }
        }
        Ok(())
    }
}

/// Why an agent does not start may quote its log.
pub fn unfit(error: PlayError, access: &Access) -> HttpError {
    match error {
        PlayError::Agent { agent, .. } if !access.reads(&agent) => {
            HttpError::bad(format!("{} cannot play this game", quote(&agent)))
        }
        error => Error::from(error).into(),
    }
}
