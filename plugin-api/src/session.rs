//! The plugin's side of the four functions. Only the macros of this crate use it.

use std::{
    cell::{Cell, RefCell},
    io::Write,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use hotbout_abi::{
    Table, TableRef,
    messages::{self, Description, Open, Reply, Request},
    types::{RResult, RSlice, RString, RVec},
};
use hotbout_rules::{Game, puzzles::Puzzle};

use crate::{Agent, agent, house, rules};

/// What a handle stands for.
pub trait Session {
    /// Answers one request.
    fn call(&mut self, request: Request) -> Result<Reply, String>;
}

/// One thing that a plugin can do.
pub struct Offer {
    game: &'static str,
    purpose: Purpose,
    open: Opener,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Agent,
    Heuristic,
    /// A part of a game's library, by its name.
    Part(&'static str),
}

type Opener = fn(&Open) -> Result<Box<dyn Session>, String>;

impl Offer {
    /// The agent `A` at the game `G`.
    pub fn agent<A: Agent<G>, G: Game>() -> Offer {
        Offer { game: G::NAME, purpose: Purpose::Agent, open: agent::open::<A, G> }
    }

    /// A heuristic. The function is here only to say which puzzle it is for.
    pub fn heuristic<P: Puzzle>(_: fn(&P) -> u32, open: Opener) -> Offer {
        Offer { game: P::NAME, purpose: Purpose::Heuristic, open }
    }

    /// The rules of a game, and the general agents compiled for it.
    pub fn game<G: Game>() -> Vec<Offer> {
        let parts: [(&str, Opener); 6] = [
            (messages::RULES, rules::open::<G>),
            ("random", agent::open::<house::Random, G>),
            ("greedy", agent::open::<house::Greedy, G>),
            ("level1", agent::open::<house::Level1, G>),
            ("alphabeta", agent::open::<house::AlphaBeta, G>),
            ("mcts", agent::open::<house::Mcts, G>),
        ];
        parts.map(|(name, open)| Offer { game: G::NAME, purpose: Purpose::Part(name), open }).into()
    }

    fn part(&self) -> Option<&'static str> {
        match self.purpose {
            Purpose::Part(name) => Some(name),
            Purpose::Agent | Purpose::Heuristic => None,
        }
    }
}

/// A type that stands for one plugin, as the functions of a table can capture nothing.
pub trait Offers {
    /// All that the plugin can do.
    fn offers() -> Vec<Offer>;
}

thread_local! {
    /// The open sessions; a handle is an index.
    static SESSIONS: RefCell<Vec<Option<Box<dyn Session>>>> = const { RefCell::new(Vec::new()) };
    static PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// The table that serves a plugin's offers.
pub fn table<P: Offers>() -> TableRef {
    Table { describe: describe::<P>, open: open::<P>, call, close }.leak()
}

extern "C" fn describe<P: Offers>() -> RVec<u8> {
    let names = |purpose| {
        let offers = P::offers().into_iter().filter(move |offer| offer.purpose == purpose);
        offers.map(|offer| String::from(offer.game))
    };
    encoded(&Description {
        games: names(Purpose::Agent).collect(),
        heuristics: names(Purpose::Heuristic).collect(),
        rules: names(Purpose::Part(messages::RULES)).next(),
    })
}

extern "C" fn open<P: Offers>(message: RSlice<'_, u8>) -> RResult<u64, RString> {
    guarded(|| {
        let mut message: Open = messages::decode(&message)?;
        let part = message.options.remove(messages::PART);
        let name = message.game.split(':').next().unwrap_or_default();
        let is_asked = |offer: &Offer| offer.game == name && offer.part() == part.as_deref();
        let offer = P::offers().into_iter().find(is_asked);
        let session = (offer.ok_or(format!("it does not play {name}"))?.open)(&message)?;
        SESSIONS.with_borrow_mut(|sessions| {
            let free = sessions.iter().position(Option::is_none).unwrap_or(sessions.len());
            sessions.resize_with(sessions.len().max(free + 1), || None);
            sessions[free] = Some(session);
            Ok(free as u64)
        })
    })
}

extern "C" fn call(handle: u64, request: RSlice<'_, u8>) -> RResult<RVec<u8>, RString> {
    guarded(|| {
        SESSIONS.with_borrow_mut(|sessions| match sessions.get_mut(handle as usize) {
            Some(Some(session)) => Ok(encoded(&session.call(messages::decode(&request)?)?)),
            _ => Err(format!("there is no session {handle}")),
        })
    })
}

extern "C" fn close(handle: u64) {
    // The game is over, so a panic in the agent's `Drop` can cost it nothing.
    let _ = guarded(|| {
        SESSIONS
            .with_borrow_mut(|sessions| drop(sessions.get_mut(handle as usize).map(Option::take)));
        Ok(())
    });
}

fn encoded(message: &impl serde::Serialize) -> RVec<u8> {
    let mut bytes = Vec::with_capacity(16);
    messages::encode(message, &mut bytes);
    bytes.into()
}

/// Turns a panic into an error that names its place: unwinding out of the table would abort.
fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> RResult<T, RString> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let place = info.location().map(|at| format!(" ({}:{})", at.file(), at.line()));
            let message = info.payload_as_str().unwrap_or("no message");
            PANIC.set(Some(format!("panicked: {message}{}", place.unwrap_or_default())));
            usual(info);
        }));
    });
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    // The plugin has its own buffer for stdout, which may hold the start of a line.
    let _ = std::io::stdout().flush();
    let result = result.unwrap_or_else(|_| Err(PANIC.take().unwrap_or("panicked".into())));
    result.map_err(RString::from).into()
}
