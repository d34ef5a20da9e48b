//! A game in progress, as one visitor may see it.

use hotbout_referee::Forfeit;
use hotbout_rules::Seat;
use hotbout_runner::friendly::FriendlyGame;
use serde_json::{Value, json};

use crate::{access::Access, pages::replay::rounded};

/// A log holds every seat's secrets, and an undo lets a person use one.
pub fn can_save(friendly: &FriendlyGame) -> bool {
    !friendly.has_secrets() || friendly.people().len() < 2
}

/// `own` has the visitor's seats, and is empty only if agents have them all.
pub fn of(friendly: &FriendlyGame, own: &[Seat], access: &Access) -> Value {
    let position = friendly.position();
    let record = friendly.record();
    let mover = friendly.mover();
    let acting = mover.filter(|seat| own.contains(seat));
    let viewer = acting.or(own.first().copied());
    let legal =
        acting.map(|_| position.legal_moves()).unwrap_or_default().into_iter().map(|code| {
            json!({
                "text": position.move_text(code),
                "words": position.describe(code).map(|words| words.text),
                "ways": rounded(&position.clicks(code)),
            })
        });
    let seats = Seat::all(position.seats()).map(|seat| {
        let person = friendly.agents()[seat.index()].is_none();
        json!({ "agent": friendly.name(seat), "person": person, "own": own.contains(&seat) })
    });
    let forfeit = |Forfeit { seat, fault, .. }: &Forfeit| {
        let detail = if access.reads(friendly.name(*seat)) { &*fault.detail } else { "" };
        json!({ "seat": seat, "kind": fault.kind, "detail": detail })
    };
    let text = match viewer.filter(|_| friendly.has_secrets()) {
        Some(seat) => position.view_text(seat),
        None => position.to_string(),
    };
    json!({
        "version": friendly.version(),
        "game": friendly.game(),
        "guide": friendly.game().guide(),
        "seats": seats.collect::<Vec<_>>(),
        "mover": mover,
        "drawing": rounded(&friendly.drawing(viewer)),
        "routes": rounded(&friendly.routes()),
        "position": text,
        "moves": friendly.captions(viewer),
        "legal": legal.collect::<Vec<_>>(),
        "scores": record.scores,
        "places": record.places,
        "ending": record.ending,
        "has_failed": friendly.check_rules().is_err(),
        "forfeits": record.forfeits.iter().map(forfeit).collect::<Vec<_>>(),
        "can_undo": can_save(friendly) && friendly.can_undo(),
        "can_redo": can_save(friendly) && friendly.can_redo(),
        "can_save": can_save(friendly),
    })
}
