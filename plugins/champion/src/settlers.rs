//! How champion plays Settlers out: take the site that yields most of what is short.

use hotbout_api::{
    Game, Rng, Seat,
    games::settlers::{Move, Resource, SITES, Settlers, Site, ways},
};

use crate::race::Habit;

const RESOURCES: [Resource; 2] = [Resource::Wood, Resource::Stone];
/// A unit in stock counts for as much as this many from 36 rolls.
const STOCK_WEIGHT: i32 = 4;
/// This much worth is a head start of one win.
const PER_WIN: f32 = 80.0;

/// Judges a site by the wood and the stone that it expects from 36 rolls.
pub struct Thrift {
    yields: [[i32; 2]; SITES],
}

impl Habit for Thrift {
    type Game = Settlers;

    fn new(start: &Settlers) -> Thrift {
        let mut yields = [[0; 2]; SITES];
        for site in Site::all() {
            for field in site.fields().map(|field| start.fields()[field]) {
                yields[site.index()][field.resource as usize] += ways(field.number) as i32;
            }
        }
        Thrift { yields }
    }

    fn head_starts(&self, game: &Settlers, seat: Seat) -> Vec<(Move, f32)> {
        let sites = self.sites(game, seat);
        sites.map(|(worth, site)| (Move::Build(site), worth as f32 / PER_WIN)).collect()
    }

    fn choose(&mut self, game: &Settlers, seat: Seat, _: &mut Rng) -> Move {
        let best = self.sites(game, seat).max_by_key(|&(worth, _)| worth);
        Move::Build(best.expect("a site is free").1)
    }
}

impl Thrift {
    /// The free sites, each with its worth to `seat`.
    fn sites(&self, game: &Settlers, seat: Seat) -> impl Iterator<Item = (i32, Site)> {
        let mut free = [true; SITES];
        let mut income = [0; 2];
        for owner in Seat::all(game.seats()) {
            game.villages(owner).for_each(|site| free[site.index()] = false);
        }
        for site in game.villages(seat) {
            income = [0, 1].map(|kind| income[kind] + self.yields[site.index()][kind]);
        }
        let stock = RESOURCES.map(|resource| game.stock(seat, resource).min(1000) as i32);
        let surplus = income[0] - income[1] + STOCK_WEIGHT * (stock[0] - stock[1]);
        Site::all().filter(move |site| free[site.index()]).map(move |site| {
            let [wood, stone] = self.yields[site.index()];
            // A village takes both, so a small gap between them costs little and a large one much.
            let gap = (surplus + wood - stone).abs();
            (80 * (wood + stone) - 60 * gap * gap / (gap + 24), site)
        })
    }
}
