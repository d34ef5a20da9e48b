//! What a match tells on stderr as it goes: the agents' own output, and their forfeits.

use std::collections::{HashMap, HashSet};

use hotbout_referee::{BuildId, FaultKind};
use hotbout_rules::text::{escape, escape_lines};
use hotbout_runner::matches::Match;
use hotbout_store::StoredGame;

use crate::cli::terminal;

/// The games whose output is shown for each agent, unless all are asked for.
const FIRST_GAMES: u32 = 2;

/// Which games' output is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prints {
    FirstGames,
    EveryGame,
}

pub struct Commentary<'a> {
    contest: &'a Match,
    prints: Prints,
    /// For each build, the games in which it has printed something.
    games_with_output: HashMap<BuildId, u32>,
    /// Each agent, as it was given, with each kind of forfeit that has been explained.
    explained: HashSet<(&'a str, FaultKind)>,
}

impl<'a> Commentary<'a> {
    pub fn new(contest: &'a Match, prints: Prints) -> Commentary<'a> {
        Commentary { contest, prints, games_with_output: HashMap::new(), explained: HashSet::new() }
    }

    pub fn tell(&mut self, game: &StoredGame) {
        for seat in 0..game.seats.len() {
            self.show_output(game, seat);
        }
        self.explain_forfeits(game);
    }

    fn show_output(&mut self, game: &StoredGame, seat: usize) {
        let output = game.record.logs[seat].trim_end();
        if output.is_empty() {
            return;
        }
        let count = self.games_with_output.entry(game.seats[seat].build).or_default();
        *count += 1;
        let name = escape(&game.seat_names()[seat]);
        if self.prints == Prints::EveryGame || *count <= FIRST_GAMES {
            let lines = escape_lines(output).replace('\n', "\n  ");
            terminal::note(format!("{name} printed, in game {}:\n  {lines}", game.id));
        } else if *count == FIRST_GAMES + 1 {
            terminal::note(format!("{name} prints in more games: --prints shows them all"));
        }
    }

    fn explain_forfeits(&mut self, game: &StoredGame) {
        let contest = self.contest;
        for forfeit in &game.record.forfeits {
            let seat = forfeit.seat.index();
            let agent = contest.seated(&game.record.order)[seat];
            if self.explained.insert((&agent.given, forfeit.fault.kind)) {
                let limit = game.record.order.terms_of(forfeit.seat).limit;
                let retry = forfeit.retry_command(&agent.given, &contest.game, limit);
                let explanation = forfeit.explain(&format!("game {}", game.id), &retry);
                tracing::warn!("{} forfeited\n{explanation}", escape(&game.seat_names()[seat]));
            }
        }
    }
}
