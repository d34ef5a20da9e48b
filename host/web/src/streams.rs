//! Server-sent events. A slow reader misses some, and so holds up nobody.

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::response::{
    IntoResponse, Response, Sse,
    sse::{self, KeepAlive},
};
use futures_util::{Stream, StreamExt, stream};
use hotbout_arena::Event;
use serde_json::json;
use tokio::sync::{
    Notify, Semaphore,
    broadcast::{self, error::RecvError},
    watch,
};

use crate::{Refusal, access::Access, pages, refusal::Result, site::Site};

/// The time between two pictures of the games in progress.
const BEAT: Duration = Duration::from_millis(300);
/// The least time between two calls on the pages to read their data again.
const REFRESH: Duration = Duration::from_secs(1);
/// The next call waits this many times as long as it took to serve the pages after the last.
const REST: u32 = 25;

pub struct Streams {
    events: broadcast::Sender<Event>,
    /// Changes when the pages' data has.
    stamp: watch::Sender<String>,
    boards: watch::Sender<String>,
    opened: Notify,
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
        let (changes, boards) = (latest("changed", &self.stamp), boards.then_some(&self.boards));
        let boards = stream::iter(boards.map(|boards| latest("boards", boards))).flatten();
        self.opened.notify_one();
        self.respond(stream::select(changes, boards))
    }

    fn respond(&self, events: impl Stream<Item = sse::Event> + Send + 'static) -> Result<Response> {
        let place = self.room.clone().try_acquire_owned();
        let place = place.map_err(|_| Refusal::too_many("open streams"))?;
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

fn publish(sender: &watch::Sender<String>, value: Result<String>) {
    if let Some(value) = value.ok().filter(|value| *value != *sender.borrow()) {
        sender.send_replace(value);
    }
}

/// Feeds the open pages, and sleeps while there are none.
pub async fn keep_time(site: Arc<Site>) {
    // The first reading of a large arena's tables is too slow to leave to the first visitor.
    let _ = site.work(Site::tables).await;
    let (streams, mut last, mut spent) = (&site.streams, Instant::now(), Duration::ZERO);
    loop {
        while streams.stamp.receiver_count() == 0 {
            streams.boards.send_replace("[]".into());
            streams.opened.notified().await;
            site.take_spent();
        }
        if streams.boards.receiver_count() > 0 {
            publish(&streams.boards, site.work(|site| Ok(pages::boards(&*site.tables()?))).await);
        }
        spent += site.take_spent();
        if last.elapsed() >= (spent * REST).clamp(REFRESH, REFRESH * 30) {
            publish(&streams.stamp, site.work(stamp).await);
            (last, spent) = (Instant::now(), Duration::ZERO);
        }
        tokio::time::sleep(BEAT).await;
    }
}

fn stamp(site: &Site) -> Result<String> {
    let skins = json!(site.skins()?.versions()).to_string();
    let skins = blake3::hash(skins.as_bytes()).to_hex();
    let tables = site.tables()?;
    let data = format!("{}-{}", site.event_count(), &tables.digest.to_hex()[..12]);
    // Which of the pages that may have nothing to show have something.
    let tabs = format!("{}-{}", tables.has_course, tables.ranked().next().is_some());
    Ok(json!({ "data": data, "skins": &skins[..12], "tabs": tabs }).to_string())
}
