//! Server-sent events. A slow reader misses some, and so holds up nobody.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::response::{
    IntoResponse, Response, Sse,
    sse::{
        KeepAlive, {self},
    },
};
use futures_util::{Stream, StreamExt, stream};
use hotbout_arena::Event;
use serde_json::json;
use tokio::sync::{
    Notify, Semaphore,
    broadcast::{
        error::RecvError,
        {self},
    },
    watch,
};

use crate::{HttpError, access::Access, refusal::Result};

/// The least time between two calls on the pages to read their data again.
pub const REFRESH: Duration = Duration::from_secs(1);

pub struct Streams {
    events: broadcast::Sender<Event>,
    /// Changes when the pages' data has.
    pub stamp: watch::Sender<String>,
    pub boards: watch::Sender<String>,
    pub opened: Notify,
    room: Arc<Semaphore>,
    most: usize,
}

impl Streams {
    pub fn new(most: usize) -> Streams {
        Streams {
            events: broadcast::Sender::new(256),
            stamp: watch::Sender::new("{}".into()),
            boards: watch::Sender::new("[]".into()),
            opened: Notify::new(),
            room: Arc::new(Semaphore::new(most)),
            most,
        }
    }

    pub fn announce(&self, event: &Event) {
        if self.events.receiver_count() > 0 {
            let _ = self.events.send(event.clone());
        }
    }

    pub fn open_count(&self) -> usize {
        self.most - self.room.available_permits()
    }

    /// The events that `hotbout --json serve` prints.
    pub fn events(&self, access: Access) -> Result<Response> {
        let next = |(mut events, access): (broadcast::Receiver<Event>, Access)| async {
            let line = match events.recv().await {
                Ok(event) => json!(without_logs(event, &access)),
                Err(RecvError::Lagged(missed)) => json!({ "event": "lagged", "missed": missed }),
                Err(RecvError::Closed) => return None,
            };
            Some((sse::Event::default().data(line.to_string()), (events, access)))
        };
        self.respond(stream::unfold((self.events.subscribe(), access), next))
    }

    /// What a page needs: `changed` when its data has, and if it asks, `boards`.
    pub fn live(&self, boards: bool) -> Result<Response> {
        let changes = latest("changed", &self.stamp);
        let boards = boards.then_some(&self.boards);
        let boards = stream::iter(boards.map(|boards| latest("boards", boards))).flatten();
        self.opened.notify_one();
        self.respond(stream::select(changes, boards))
    }

    fn respond(&self, events: impl Stream<Item = sse::Event> + Send + 'static) -> Result<Response> {
        let place = self.room.clone().try_acquire_owned();
        let place = place.map_err(|_| HttpError::too_many("open streams"))?;
        let hello = stream::iter([sse::Event::default().retry(REFRESH)]);
        let events = hello.chain(events).map(move |event| {
            let _held = &place;
            Ok::<_, Infallible>(event)
        });
        // The header keeps nginx from holding events back.
        let events = Sse::new(events).keep_alive(KeepAlive::default());
        Ok(([("x-accel-buffering", "no")], events).into_response())
    }
}

fn without_logs(mut event: Event, access: &Access) -> Event {
    match &mut event {
        Event::Rejected { agent, reason } => access.trim(agent, reason),
        Event::Flagged { agent, reason, .. } if !access.reads(agent) => reason.clear(),
        _ => {}
    }
    event
}

/// The present value, and then the newest each time that the reader is ready for one.
fn latest(
    name: &'static str,
    sender: &watch::Sender<String>,
) -> impl Stream<Item = sse::Event> + use<> {
    let mut values = sender.subscribe();
    values.mark_changed();
    stream::unfold(values, move |mut values| async move {
        values.changed().await.ok()?;
        let event = sse::Event::default().event(name).data(&*values.borrow_and_update());
        Some((event, values))
    })
}
