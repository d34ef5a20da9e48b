//! The games in progress in this process, for whoever wants to watch.
//!
//! While nobody asks, a move costs one read of a counter. Each [`games`] call buys a few copies of
//! each table's position, which is every move of a slow game and a glimpse of a fast one.

use std::sync::{
    Arc, Mutex, Weak,
    atomic::{AtomicU64, Ordering},
};

use hotbout_referee::{Order, Ply};
use hotbout_rules::{Position, Seat, Status, drawing::Drawing};

/// How many moves of each table are copied after a call of [`games`].
const COPIES: u8 = 8;

static ASKED: AtomicU64 = AtomicU64::new(0);
static PANES: Mutex<Vec<Weak<Pane>>> = Mutex::new(Vec::new());

type Pane = Mutex<Option<Arc<LiveGame>>>;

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

/// The latest position of each table. Call it several times a second to follow the games.
pub fn games() -> Vec<Arc<LiveGame>> {
    ASKED.fetch_add(1, Ordering::Relaxed);
    let panes = PANES.lock().expect("no holder panics");
    panes.iter().filter_map(|pane| pane.upgrade()?.lock().ok()?.clone()).collect()
}

/// Where one table shows its game, for as long as the table lasts.
pub(super) struct Window {
    pane: Arc<Pane>,
    asked: u64,
    copies_left: u8,
}

impl Window {
    pub fn open() -> Window {
        let (pane, mut panes) = (Arc::default(), PANES.lock().expect("no holder panics"));
        panes.retain(|pane| pane.strong_count() > 0);
        panes.push(Arc::downgrade(&pane));
        Window { pane, asked: 0, copies_left: 0 }
    }

    #[inline]
    pub fn show(&mut self, ply: &Ply) {
        let asked = ASKED.load(Ordering::Relaxed);
        if asked != self.asked {
            (self.asked, self.copies_left) = (asked, COPIES);
        }
        if self.copies_left > 0 {
            self.copies_left -= 1;
            let (order, plies) = (ply.record.order.clone(), ply.record.times.len());
            let game = LiveGame { order, plies, position: ply.position.duplicate() };
            *self.pane.lock().expect("no holder panics") = Some(Arc::new(game));
        }
    }
}
