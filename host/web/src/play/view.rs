//! A game in progress, as one visitor may see it.

use hotbout_arena::sitting::Sitting;
use hotbout_referee::Forfeit;
use hotbout_rules::Seat;
use serde_json::{Value, json};

use crate::{access::Access, pages::reel::rounded};

/// A log holds every seat's secrets, and an undo lets a person use one.
pub fn can_save(sitting: &Sitting) -> bool {
    !sitting.has_secrets() || sitting.people().len() < 2
}

/// `own` has the visitor's seats, and is empty only if agents have them all.
pub fn of(sitting: &Sitting, own: &[Seat], access: &Access) -> Value {
    let (position, record, mover) = (sitting.position(), sitting.record(), sitting.mover());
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
        let person = sitting.agents()[seat.index()].is_none();
        json!({ "agent": sitting.name(seat), "person": person, "own": own.contains(&seat) })
    });
    let forfeit = |Forfeit { seat, fault, .. }: &Forfeit| {
        let detail = if access.reads(sitting.name(*seat)) { &*fault.detail } else { "" };
        json!({ "seat": seat, "kind": fault.kind, "detail": detail })
    };
    let text = match viewer.filter(|_| sitting.has_secrets()) {
        Some(seat) => position.view_text(seat),
        None => position.to_string(),
    };
    json!({
        "version": sitting.version(),
        "game": sitting.game(),
        "guide": sitting.game().guide(),
        "seats": seats.collect::<Vec<_>>(),
        "mover": mover,
        "drawing": rounded(&sitting.drawing(viewer)),
        "routes": rounded(&sitting.routes()),
        "position": text,
        "moves": sitting.captions(viewer),
        "legal": legal.collect::<Vec<_>>(),
        "scores": record.scores,
        "places": record.places,
        "ending": record.ending,
        "forfeits": record.forfeits.iter().map(forfeit).collect::<Vec<_>>(),
        "can_undo": can_save(sitting) && sitting.can_undo(),
        "can_redo": can_save(sitting) && sitting.can_redo(),
        "can_save": can_save(sitting),
    })
}
