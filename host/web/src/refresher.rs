//! Telling the open pages when their data has changed.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::json;
use tokio::sync::watch;

use crate::{pages, refusal::Result, site::Site, streams::REFRESH};

/// The time between two pictures of the games in progress.
const BEAT: Duration = Duration::from_millis(300);
/// The next call waits this many times as long as it took to serve the pages after the last.
const REST: u32 = 25;

fn publish(sender: &watch::Sender<String>, value: Result<String>) {
    if let Some(value) = value.ok().filter(|value| *value != *sender.borrow()) {
        sender.send_replace(value);
    }
}

/// Feeds the open pages, and sleeps while there are none.
pub async fn keep_time(site: Arc<Site>) {
    // The first reading of a large arena's tables is too slow to leave to the first visitor.
    let _ = site.work(Site::tables).await;
    let streams = &site.streams;
    let mut last = Instant::now();
    let mut spent = Duration::ZERO;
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
            last = Instant::now();
            spent = Duration::ZERO;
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
    let tabs = format!(
        "{:?}",
        [tables.has_course, tables.ranked().next().is_some(), tables.tunings.is_empty()]
    );
    Ok(json!({ "data": data, "skins": &skins[..12], "tabs": tabs }).to_string())
}
