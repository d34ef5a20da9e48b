//! A friendly game among people and agents, in which moves can be taken back.
//!
//! An agent starts afresh for each move, so it never has to hear of an undo.

use hotbout_games::Caption;
use hotbout_players::Named;
use hotbout_referee::{
    Fault, HostError, Record, ReplayError, ScoreSheet, ScoreSheetError, Terms, seed,
};
use hotbout_rules::{
    GameSpec, Position, Rng, Seat, Status,
    drawing::{Drawing, Point},
    text::quote,
};
use hotbout_sandbox::Launcher;

use crate::{
    error::PlayError,
    single_move::{Choice, choose},
};

/// The word for a seat that a person takes, and that person's name in a log.
pub const PERSON: &str = "person";

/// A game in progress. Chance moves by itself, so a seat is to move unless the game is over.
pub struct FriendlyGame {
    /// For each seat, its agent, or none for a person.
    agents: Vec<Option<Named>>,
    sheet: ScoreSheet,
    /// All that has happened, and then all that has been taken back.
    steps: Vec<Step>,
    done: usize,
    seed: u64,
    version: u64,
    /// Why what the rules once took could not be played again.
    broken: Option<String>,
}

#[derive(Clone)]
struct Step {
    /// None for chance.
    seat: Option<Seat>,
    act: Result<String, Fault>,
    /// The seats that may know the move, and the onlooker if anyone may.
    witnesses: Vec<Seat>,
    /// None for a forfeit.
    captions: Option<Captions>,
    routes: Vec<Vec<Point>>,
}

#[derive(Clone)]
struct Captions {
    for_witnesses: Caption,
    for_others: Caption,
}

/// An agent's turn, to be answered while the game is free for other things.
pub struct AgentTurn {
    /// The seat to move.
    pub seat: Seat,
    /// Its agent.
    pub agent: Named,
    game: GameSpec,
    position: Box<dyn Position>,
    terms: Terms,
    seed: u64,
    version: u64,
}

impl AgentTurn {
    /// Runs the agent until it has chosen.
    pub fn ask(&self, launcher: &Launcher) -> Result<Choice, PlayError> {
        choose(&self.agent, &self.game, &*self.position, self.terms, self.seed, launcher)
    }
}

impl FriendlyGame {
    /// A new game, from a position in the game's notation or else from the first.
    pub fn new(
        game: GameSpec,
        start: Option<&str>,
        agents: Vec<Option<Named>>,
        terms: Terms,
        seed: u64,
    ) -> Result<FriendlyGame, PlayError> {
        let sheet =
            ScoreSheet::without_builds(&game, start, terms, seed).map_err(PlayError::usage)?;
        FriendlyGame::resume(sheet.record(), None, agents, terms, seed)
    }

    /// Takes over a game after `ply` moves, or after all. The later ones can be redone.
    pub fn resume(
        record: &Record,
        ply: Option<usize>,
        agents: Vec<Option<Named>>,
        terms: Terms,
        seed: u64,
    ) -> Result<FriendlyGame, PlayError> {
        let game = hotbout_games::open(&record.order.game).map_err(HostError::from)?;
        let plies = record.times.len();
        if agents.len() != game.seats() {
            let seats = game.seats();
            let given = agents.len();
            return Err(PlayError::Usage(format!("{game} has {seats} seats, not {given}")));
        } else if ply > Some(plies) {
            return Err(PlayError::Usage(format!("the game has only {plies} moves")));
        }
        let sheet = ScoreSheet::without_builds(&game, Some(&record.start), terms, seed);
        let sheet = sheet.map_err(PlayError::usage)?;
        let mut friendly = FriendlyGame {
            agents,
            sheet,
            steps: Vec::new(),
            done: 0,
            seed,
            version: 0,
            broken: None,
        };
        let stop = friendly.copy(record, ply).map_err(PlayError::usage)?;
        friendly.seek(stop);
        Ok(friendly)
    }

    /// Writes down all of a record, and says how many steps lead to `stop`.
    fn copy(&mut self, record: &Record, stop: Option<usize>) -> Result<usize, ReplayError> {
        let mut moves = record.moves();
        let mut found = None;
        for ply in 0..=record.times.len() {
            found = found.or((stop == Some(ply)).then_some(self.done));
            let fail = |error: PlayError| ReplayError { ply, cause: error.to_string() };
            for forfeit in record.forfeits.iter().filter(|forfeit| forfeit.ply == ply) {
                self.write(Some(forfeit.seat), Err(forfeit.fault.clone())).map_err(fail)?;
            }
            if let Some(text) = moves.next() {
                self.write(self.mover(), Ok(text.into())).map_err(fail)?;
            }
        }
        Ok(found.unwrap_or(self.done))
    }

    /// The game and its options.
    pub fn game(&self) -> &GameSpec {
        self.sheet.game()
    }

    /// The game so far, hidden moves included. It has scores once it is over.
    pub fn record(&self) -> &Record {
        self.sheet.record()
    }

    /// The whole position, hidden parts included.
    pub fn position(&self) -> &dyn Position {
        self.sheet.position()
    }

    /// A number that rises with every change.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The seat to move; none once the game is over.
    pub fn mover(&self) -> Option<Seat> {
        self.sheet.mover()
    }

    /// For each seat, its agent, or none for a person.
    pub fn agents(&self) -> &[Option<Named>] {
        &self.agents
    }

    /// The name of whoever has a seat.
    pub fn name(&self, seat: Seat) -> &str {
        self.agents[seat.index()].as_ref().map_or(PERSON, |agent| &agent.name)
    }

    /// The seats that people have.
    pub fn people(&self) -> Vec<Seat> {
        Seat::all(self.agents.len()).filter(|seat| self.agents[seat.index()].is_none()).collect()
    }

    /// Whether some seat has something to hide now.
    pub fn has_secrets(&self) -> bool {
        let is_public = self.game().properties().complete_information;
        (!is_public || self.position().hides_moves()) && !self.sheet.is_over()
    }

    /// Fails if the game's own rules have, after which the game cannot go on.
    pub fn check_rules(&self) -> Result<(), HostError> {
        match &self.broken {
            Some(cause) => Err(HostError::Rules(cause.clone())),
            None => Ok(self.position().check_rules()?),
        }
    }

    /// The picture as a seat knows it, or all of it.
    pub fn drawing(&self, viewer: Option<Seat>) -> Drawing {
        self.position().draw(viewer.filter(|_| !self.sheet.is_over()))
    }

    /// The moves so far, as `viewer` may be told of them.
    pub fn captions(&self, viewer: Option<Seat>) -> Vec<&Caption> {
        let viewer = viewer.filter(|_| self.has_secrets());
        let captions = self.steps[..self.done].iter().filter_map(|step| {
            let Captions { for_witnesses, for_others } = step.captions.as_ref()?;
            let is_witness = viewer.is_none_or(|viewer| step.witnesses.contains(&viewer));
            Some(if is_witness { for_witnesses } else { for_others })
        });
        captions.collect()
    }

    /// The routes of the pieces in the last move of a seat.
    pub fn routes(&self) -> &[Vec<Point>] {
        self.steps[..self.done]
            .iter()
            .rfind(|step| step.seat.is_some())
            .map_or(&[], |it| &it.routes)
    }

    /// Plays a person's move.
    pub fn play(&mut self, text: &str) -> Result<(), PlayError> {
        let seat = self.mover().ok_or_else(|| PlayError::usage("the game is over"))?;
        if self.agents[seat.index()].is_some() {
            return Err(PlayError::Usage(format!("it is the turn of {}", self.name(seat))));
        }
        self.write(Some(seat), Ok(text.into()))?;
        self.let_chance_move();
        Ok(())
    }

    /// The turn of the agent that is to move, if one is.
    pub fn agent_turn(&self) -> Option<AgentTurn> {
        let seat = self.mover()?;
        Some(AgentTurn {
            seat,
            agent: self.agents[seat.index()].clone()?,
            game: self.game().clone(),
            position: self.position().duplicate(),
            terms: self.record().order.terms,
            seed: seed::derive(self.seed, "turn", self.done as u64),
            version: self.version,
        })
    }

    /// Plays an agent's move or forfeit, unless the game has changed since it was asked.
    pub fn answer(&mut self, turn: &AgentTurn, choice: Choice) {
        if turn.version == self.version {
            let act = choice.step.map_err(|forfeit| forfeit.fault);
            self.broken = self.write(Some(turn.seat), act).err().map(|error| error.to_string());
            self.let_chance_move();
        }
    }

    /// Whether undo and redo stop before a step: a person's, or any seat's if there is no person.
    fn is_stop(&self, step: &Step) -> bool {
        let people = self.people();
        step.seat.is_some_and(|seat| people.is_empty() || people.contains(&seat))
    }

    fn earlier_stop(&self) -> Option<usize> {
        self.steps[..self.done].iter().rposition(|step| self.is_stop(step))
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        self.earlier_stop().is_some()
    }

    /// Whether there is a move to play again.
    pub fn can_redo(&self) -> bool {
        self.done < self.steps.len()
    }

    /// Takes back the last move of a person and all after it, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.earlier_stop().map(|stop| self.seek(stop)).is_some()
    }

    /// Plays again what the last undo took back, and says whether there was anything.
    pub fn redo(&mut self) -> bool {
        let mut later = self.done + 1..self.steps.len();
        let stop = later.find(|&at| self.is_stop(&self.steps[at])).unwrap_or(self.steps.len());
        self.can_redo().then(|| self.seek(stop)).is_some()
    }

    /// Adds a step, in place of any that were taken back.
    fn write(&mut self, seat: Option<Seat>, act: Result<String, Fault>) -> Result<(), PlayError> {
        let mut step =
            Step { seat, act, witnesses: Vec::new(), captions: None, routes: Vec::new() };
        if let Ok(text) = &mut step.act {
            let position = self.position();
            let code = position.parse_move(text).map_err(PlayError::usage)?;
            let seats = Seat::all(self.agents.len()).chain([Seat::ONLOOKER]);
            step.witnesses = seats.filter(|&seat| position.reveals(code, seat)).collect();
            step.captions = Some(Captions {
                for_witnesses: Caption::of(position, code),
                for_others: Caption::of_secret(position),
            });
            step.routes = position.routes(code);
            if !position.is_legal(code) {
                position.check_rules().map_err(HostError::from)?;
                let number = self.record().times.len() + 1;
                let cause = format!("move {number}: {} is not a legal move here", quote(text));
                return Err(PlayError::Usage(cause));
            }
            *text = position.move_text(code);
        }
        step.enter(&mut self.sheet).map_err(PlayError::usage)?;
        self.steps.truncate(self.done);
        self.steps.push(step);
        self.done += 1;
        self.version += 1;
        Ok(())
    }

    /// Goes to the position after `stop` steps, and on past any of chance that follow.
    fn seek(&mut self, stop: usize) {
        self.done = stop + self.steps[stop..].iter().take_while(|it| it.seat.is_none()).count();
        let Record { order, start, .. } = self.record();
        let sheet = ScoreSheet::without_builds(self.game(), Some(start), order.terms, order.seed);
        let sheet = sheet.and_then(|mut sheet| {
            self.steps[..self.done].iter().try_for_each(|step| step.enter(&mut sheet))?;
            Ok(sheet)
        });
        match sheet {
            Ok(sheet) => self.sheet = sheet,
            Err(error) => self.broken = Some(error.to_string()),
        }
        self.version += 1;
        self.let_chance_move();
    }

    /// The dice depend on the step's number alone, so an undo cannot buy a better roll.
    fn let_chance_move(&mut self) {
        while self.position().status() == Status::Chance {
            let mut dice = Rng::new(seed::derive(self.seed, "chance", self.done as u64));
            let text = self.position().move_text(self.position().roll(&mut dice));
            if self.write(None, Ok(text)).is_err() {
                return;
            }
        }
    }
}

impl Step {
    fn enter(&self, sheet: &mut ScoreSheet) -> Result<(), ScoreSheetError> {
        match &self.act {
            Ok(text) => sheet.play(text),
            Err(fault) => sheet.forfeit(
                self.seat.expect("chance never forfeits"),
                fault.clone(),
                String::new(),
            ),
        }
    }
}

#[cfg(test)]
mod tests;
