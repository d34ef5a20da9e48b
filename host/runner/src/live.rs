//! The games in progress in this process, for whoever wants to watch.
//!
//! While nobody asks, a move costs one read of a counter. Each [`games`] call buys a few copies of
//! each job's position, which is every move of a slow game and a glimpse of a fast one.

use std::sync::{
    Arc, Mutex, Weak,
    atomic::{AtomicU64, Ordering},
};

use hotbout_referee::{Order, Ply};
use hotbout_rules::{Position, Seat, Status, drawing::Drawing};

/// How many moves of each job are copied after a call of [`games`].
const COPIES: u8 = 8;

static ASKED: AtomicU64 = AtomicU64::new(0);
static SLOTS: Mutex<Vec<Weak<Slot>>> = Mutex::new(Vec::new());

type Slot = Mutex<Option<Arc<LiveGame>>>;

/// A game as it stood a moment ago. Nothing hidden can be drawn from it.
pub struct LiveGame {
    /// What is being played.
    pub order: Order,
    /// How many moves have been played.
    pub plies: usize,
    position: Box<dyn Position>,
}

impl LiveGame {
    /// The picture that someone with no seat may see.
    pub fn drawing(&self) -> Drawing {
        self.position.draw(Some(Seat::ONLOOKER))
    }

    /// Who moves next, or how the game ended.
    pub fn status(&self) -> Status {
        self.position.status()
    }
}

/// The latest position of each job. Call it several times a second to follow the games.
pub fn games() -> Vec<Arc<LiveGame>> {
    ASKED.fetch_add(1, Ordering::Relaxed);
    let slots = SLOTS.lock().expect("no holder panics");
    slots.iter().filter_map(|slot| slot.upgrade()?.lock().ok()?.clone()).collect()
}

/// Where one job shows its game, for as long as the job lasts.
pub(crate) struct LiveFeed {
    slot: Arc<Slot>,
    asked: u64,
    copies_left: u8,
}

impl LiveFeed {
    pub fn open() -> LiveFeed {
        let slot = Arc::default();
        let mut slots = SLOTS.lock().expect("no holder panics");
        slots.retain(|slot| slot.strong_count() > 0);
        slots.push(Arc::downgrade(&slot));
        LiveFeed { slot, asked: 0, copies_left: 0 }
    }

    #[inline]
    pub fn show(&mut self, ply: &Ply) {
        let asked = ASKED.load(Ordering::Relaxed);
        if asked != self.asked {
            self.asked = asked;
            self.copies_left = COPIES;
        }
        if self.copies_left > 0 {
            self.copies_left -= 1;
            let order = ply.record.order.clone();
            let plies = ply.record.times.len();
            let game = LiveGame { order, plies, position: ply.position.duplicate() };
            *self.slot.lock().expect("no holder panics") = Some(Arc::new(game));
        }
    }
}
