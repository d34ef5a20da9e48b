//! The trait that an agent implements, and the session that serves it.

use std::marker::PhantomData;

use hotbout_abi::messages::{Open, Reply, Request, TurnRequest};
use hotbout_rules::{Game, Limit, Rng, Seat, decode_view};

use crate::{DeclaredOption, Turn, session::Session};

/// A player of the game `G`. Each game starts with a new one, made by [`Default`].
///
/// ```
/// use hotbout_api::{Agent, Game, Limit, Rng, Seat, Turn, games::nim::Nim};
///
/// #[derive(Default)]
/// struct First;
///
/// impl<G: Game> Agent<G> for First {
///     fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
///         turn.moves().next().expect("a turn always offers a move")
///     }
/// }
///
/// // A test of an agent needs no host.
/// let game: Nim = hotbout_api::GameSpec::of::<Nim>("")?.typed("5")?;
/// let mut rng = Rng::new(1);
/// let mut turn = Turn::<Nim>::new(&game, Seat(0), Limit::Nodes(100), &mut rng);
/// assert!(game.is_legal(First.choose(&mut turn)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Agent<G: Game>: Default + 'static {
    /// Picks one of the turn's moves. A panic, an illegal move or an overrun loses the game.
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move;

    /// The options that [`Agent::set_option`] takes. If there are any, the host refuses other names
    /// and values out of range, and `hotbout tune` can tune those that are numbers.
    fn declare_options() -> Vec<DeclaredOption> {
        Vec::new()
    }

    /// Takes one setting before the game starts, or says what is wrong with it.
    fn set_option(&mut self, key: &str, _value: &str) -> Result<(), String> {
        Err(format!("the agent has no option `{key}`"))
    }
}

struct Seated<A, G> {
    agent: A,
    seat: Seat,
    rng: Rng,
    game: PhantomData<G>,
}

pub fn open<A: Agent<G>, G: Game>(open: &Open) -> Result<Box<dyn Session>, String> {
    let mut agent = A::default();
    for (key, value) in &open.options {
        agent.set_option(key, value)?;
    }
    Ok(Box::new(Seated {
        agent,
        seat: Seat(open.seat),
        rng: Rng::new(open.seed),
        game: PhantomData,
    }))
}

impl<A: Agent<G>, G: Game> Session for Seated<A, G> {
    fn call(&mut self, request: Request) -> Result<Reply, String> {
        if request.options {
            return Ok(Reply { options: A::declare_options(), ..Reply::default() });
        }
        let Some(request) = request.turn else { return Ok(Reply::default()) };
        let view = decode_view::<G>(request.view).map_err(|error| error.0)?;
        let mut turn = Turn::new(&view, self.seat, limit(&request), &mut self.rng);
        let step = G::encode_move(self.agent.choose(&mut turn));
        Ok(Reply { step: Some(step.0), search: turn.report().take_message(), ..Reply::default() })
    }
}

fn limit(request: &TurnRequest) -> Limit {
    let time = |micros: Option<u64>| std::time::Duration::from_micros(micros.unwrap_or(0));
    if let Some(plies) = request.depth {
        return Limit::Depth(plies);
    }
    match (request.nodes, request.increment) {
        (Some(nodes), _) => Limit::Nodes(nodes),
        (None, None) => Limit::MoveTime(time(request.time)),
        (None, increment) => Limit::Clock { base: time(request.time), increment: time(increment) },
    }
}
