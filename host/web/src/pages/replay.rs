//! A whole game as pictures, each of which holds only how it differs from the one before.

use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_formats::{GameView, logs};
use hotbout_games::Caption;
use hotbout_referee::Record;
use hotbout_rules::{
    Limit, Position, Seat,
    drawing::{Drawing, Point, Shape},
};
use hotbout_store::StoredGame;
use serde::Serialize;
use serde_json::{Value, json};

use super::games;
use crate::{HttpError, access::Access, refusal::Result};

/// The most moves of a game that a browser is sent.
pub const MAX_MOVES: usize = 5000;

/// Plain data as JSON, with its coordinates cut to what an eye can tell.
pub fn rounded(data: &impl Serialize) -> Value {
    fn round(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(round),
            Value::Object(fields) => fields.values_mut().for_each(round),
            _ if value.is_f64() => *value = json!(value.as_f64().map(|x| (x * 1e3).round() / 1e3)),
            _ => {}
        }
    }
    let mut value = json!(data);
    round(&mut value);
    value
}

#[derive(Default)]
pub struct Frames {
    pub frames: Vec<Value>,
    shapes: Vec<Shape>,
}

impl Frames {
    /// Adds a frame, which keeps the first `head` and the last `tail` shapes of the one before.
    pub fn push(&mut self, Drawing { width, height, shapes, .. }: Drawing) -> &mut Value {
        let same = |(old, new): &(&Shape, &Shape)| old == new;
        let head = self.shapes.iter().zip(&shapes).take_while(same).count();
        let ends = self.shapes[head..].iter().rev().zip(shapes[head..].iter().rev());
        let tail = ends.take_while(same).count();
        let size = rounded(&[width, height]);
        let fresh = rounded(&&shapes[head..shapes.len() - tail]);
        let mut frame = json!({ "size": size, "head": head, "tail": tail });
        frame["shapes"] = fresh;
        self.frames.push(frame);
        self.shapes = shapes;
        self.frames.last_mut().expect("one was just added")
    }
}

pub fn check_length(record: &Record) -> Result<()> {
    if record.times.len() > MAX_MOVES {
        return Err(HttpError::bad(format!("a browser shows at most {MAX_MOVES} moves of a game")));
    }
    Ok(())
}

fn frames(record: &Record) -> Result<Vec<Value>> {
    check_length(record)?;
    let mut replay = Frames::default();
    let mut before = None::<Box<dyn Position>>;
    let visit = |played: Option<(Option<Seat>, &str)>, position: &dyn Position| {
        let frame = replay.push(position.draw(None));
        frame["position"] = json!(position.to_string());
        frame["leads"] = Seat::all(position.seats()).map(|seat| position.lead(seat)).collect();
        if let Some(((seat, text), before)) = played.zip(before.as_ref()) {
            let routes = before.parse_move(text).map(|code| before.routes(code));
            let routes: Vec<Vec<Point>> = routes.unwrap_or_default();
            frame["seat"] = json!(seat);
            frame["routes"] = rounded(&routes);
        }
        before = Some(position.duplicate());
    };
    hotbout_games::replay(record, visit).map_err(HttpError::failed)?;
    Ok(replay.frames)
}

/// A line of `hotbout --json games`, with its frames, its captions, its clock and its log.
pub fn of_game(mut game: StoredGame, access: &Access) -> Result<Value> {
    games::redact(&mut game, access);
    let mut fields = json!(GameView::from(&game));
    fields["frames"] = frames(&game.record)?.into();
    fields["captions"] = json!(Caption::of_record(&game.record).map_err(HttpError::failed)?);
    fields["log"] = logs::text::write(&game).into();
    fields["private"] = game.seats.iter().map(|seat| !access.reads(&seat.agent)).collect();
    let order = &game.record.order;
    let clock = |seat| match order.terms_of(seat).limit {
        Limit::Clock { base, increment } => Some([base, increment].map(|it| it.as_micros() as u64)),
        _ => None,
    };
    if let Some(usual) = clock(Seat(0)) {
        fields["clock_us"] = json!(usual);
    }
    fields["clocks_us"] = json!(Seat::all(order.seats.len()).map(clock).collect::<Vec<_>>());
    Ok(fields)
}

/// The `index`th game of a log or a PGN file, and how many the file has.
pub fn from_log(name: &str, bytes: &[u8], index: usize) -> Result<(StoredGame, usize)> {
    let file = TextFile::from_reader(name, bytes, MAX_TEXT)?;
    let games = logs::read(&file)?;
    let count = games.len();
    let game = games.into_iter().nth(index);
    Ok((game.ok_or_else(|| file.error(format!("it has only {count} games")))?, count))
}

#[cfg(test)]
mod tests {
    use hotbout_rules::{GameSpec, Rng, Status};

    use super::*;

    #[test]
    fn the_differences_add_up_to_each_picture_in_every_game() {
        for name in GameSpec::names() {
            let mut rng = Rng::new(1);
            let mut replay = Frames::default();
            let mut shown = Vec::new();
            let mut position = name.parse::<GameSpec>().unwrap().start(&mut rng);
            while !matches!(position.status(), Status::Over(_)) && replay.frames.len() < 60 {
                let frame = replay.push(position.draw(None));
                let [head, tail] =
                    ["head", "tail"].map(|key| frame[key].as_u64().unwrap() as usize);
                shown.splice(head..shown.len() - tail, frame["shapes"].as_array().unwrap().clone());
                assert_eq!(json!(shown), rounded(&position.draw(None).shapes), "{name}");
                let moves = position.legal_moves();
                let step = match position.status() {
                    Status::Chance => position.roll(&mut rng),
                    _ => moves[rng.below(moves.len())],
                };
                assert!(position.try_play(step));
            }
        }
    }
}
