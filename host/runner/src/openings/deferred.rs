//! Openings that an order only names. Whoever plays it makes the position, so that no dropped rules
//! run on the thread that plans the games.

use std::{cell::RefCell, collections::HashMap};

use hotbout_referee::Order;
use hotbout_rules::{GameName, GameSpec};

use super::OpeningCache;

const MARKER: &str = "opening #";
/// The most runs of openings that a thread keeps.
const KEPT: usize = 64;

thread_local! {
    static CACHES: RefCell<HashMap<(GameName, u64), OpeningCache>> = RefCell::default();
}

pub(super) fn marker(seed: u64, number: u32) -> String {
    format!("{MARKER}{number} of {seed}")
}

/// Puts the position in place of an order's opening, if that is only named.
pub fn settle(order: &mut Order, game: &GameSpec) {
    let named = order.start.as_deref().and_then(|start| {
        let (number, seed) = start.strip_prefix(MARKER)?.split_once(" of ")?;
        Some((seed.parse().ok()?, number.parse().ok()?))
    });
    let Some((seed, number)) = named else { return };
    order.start = CACHES.with_borrow_mut(|caches| {
        if caches.len() > KEPT {
            caches.clear();
        }
        let cache = caches.entry((order.game.clone(), seed));
        cache.or_insert_with(|| OpeningCache::new(seed)).generate_here(game, number)
    });
}
