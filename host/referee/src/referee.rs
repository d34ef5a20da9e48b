//! The rules of a game between players.

use hotbout_rules::{GameSpec, Position, Seat};

use crate::{
    Clock, Clocks, HostError, Order, Player, PlayerError, Record, ScoreSheet, SearchReport,
    Seating, adjudicator::Adjudicator, seed,
};

/// A move that has just been played, as an onlooker sees it.
pub struct Ply<'a> {
    /// The game so far.
    pub record: &'a Record,
    /// The position after the move.
    pub position: &'a dyn Position,
    /// The seat that moved, or none for chance.
    pub seat: Option<Seat>,
    /// What its agent said of the move, if anything.
    pub report: Option<&'a SearchReport>,
}

/// What an onlooker decides after a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The game goes on.
    PlayOn,
    /// The game is abandoned, and has no record.
    CallOff,
    /// The game ends here. For each seat, this many seats finish ahead of it.
    Adjudicate(Vec<u8>),
}

/// Plays one game, with a player for each seat. `game` has the rules that the order names.
pub fn play(
    game: &GameSpec,
    order: Order,
    players: &mut [&mut dyn Player],
    mut onlooker: impl FnMut(Ply) -> Ruling,
) -> Result<Record, HostError> {
    let seats = order.seats.len();
    assert_eq!(players.len(), seats, "each seat has one player");
    let mut dice = order.dice();
    let mut clocks =
        Clocks(Seat::all(seats).map(|seat| Clock::new(&order.terms_of(seat))).collect());
    let mut adjudicator = Adjudicator::new(order.terms.adjudication, seats);
    let mut sheet = ScoreSheet::new(game, order)?;
    for (seat, player) in Seat::all(seats).zip(players.iter_mut()) {
        if let Err(failure) = player.begin(&seating(&sheet, seat)) {
            forfeit(&mut sheet, seat, failure, *player)?;
        }
    }
    while !sheet.is_over() {
        let mover = sheet.mover();
        match mover {
            None => sheet.roll(&mut dice)?,
            Some(seat) => match sheet.take_turn(seat, players[seat.index()], &mut clocks) {
                Ok(()) => adjudicator.hear(seat, sheet.last_report()),
                Err(PlayerError::Agent(fault)) if fault.is_resignation() && seats == 2 => {
                    sheet.adjudicate(if seat == Seat(0) { &[1, 0] } else { &[0, 1] });
                    continue;
                }
                Err(failure) => {
                    forfeit(&mut sheet, seat, failure, players[seat.index()])?;
                    continue;
                }
            },
        }
        if let Some(places) = adjudicator.places(sheet.record(), sheet.position()) {
            sheet.adjudicate(&places);
        }
        match onlooker(Ply {
            record: sheet.record(),
            position: sheet.position(),
            seat: mover,
            report: sheet.last_report(),
        }) {
            Ruling::PlayOn => {}
            Ruling::CallOff => return Err(HostError::Stopped),
            Ruling::Adjudicate(places) => sheet.adjudicate(&places),
        }
    }
    sheet.position().check_rules()?;
    Ok(with_logs(sheet.into_record(), players))
}

fn seating(sheet: &ScoreSheet, seat: Seat) -> Seating {
    let order = &sheet.record().order;
    let own = &order.seats[seat.index()].terms;
    Seating {
        options: own.options.clone(),
        cores: own.cores.map_or(1, |cores| cores.get().into()),
        ..Seating::new(sheet.game(), seat, seed::for_seat(order.seed, seat), order.terms_of(seat))
    }
}

fn forfeit(
    sheet: &mut ScoreSheet,
    seat: Seat,
    failure: PlayerError,
    player: &mut dyn Player,
) -> Result<(), HostError> {
    let fault = match failure {
        PlayerError::Agent(fault) => fault,
        PlayerError::Host(error) => return Err(error),
    };
    player.forfeit();
    // Several seats can fail to start; the game may be decided before the last is heard.
    if !sheet.is_over() {
        sheet.forfeit(seat, fault, player.take_log())?;
    }
    Ok(())
}

fn with_logs(mut record: Record, players: &mut [&mut dyn Player]) -> Record {
    record.logs = players.iter_mut().map(|player| player.take_log()).collect();
    for forfeit in &record.forfeits {
        record.logs[forfeit.seat.index()].clone_from(&forfeit.log);
    }
    record
}
