//! The island: 19 fields in rows of 3, 4, 5, 4 and 3, and the 54 sites at their corners. Both are
//! numbered from 0, from the top and then from the left.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::Rng;

/// The number of fields.
pub const FIELDS: usize = 19;
/// The number of sites.
pub const SITES: usize = 54;

/// A point in half widths of a field across, and quarter heights down.
pub(super) type Grid = [u8; 2];

/// A field's corners, clockwise from the top.
pub(super) fn corners([x, y]: Grid) -> [Grid; 6] {
    [[x, y - 2], [x + 1, y - 1], [x + 1, y + 1], [x, y + 2], [x - 1, y + 1], [x - 1, y - 1]]
}

pub(super) struct Geometry {
    pub centres: Vec<Grid>,
    pub sites: Vec<Grid>,
    /// For each field, a bit for each site at its corners.
    pub around: Vec<u64>,
}

pub(super) static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let row = |(row, length): (u8, u8)| (0..length).map(move |n| [6 - length + 2 * n, 3 * row + 2]);
    let centres: Vec<Grid> = (0..).zip([3, 4, 5, 4, 3]).flat_map(row).collect();
    let mut sites: Vec<Grid> = centres.iter().copied().flat_map(corners).collect();
    sites.sort_by_key(|&[x, y]| (y, x));
    sites.dedup();
    let bits = |&centre: &Grid| {
        let touching = (0..SITES).filter(|&site| corners(centre).contains(&sites[site]));
        touching.map(|site| 1u64 << site).sum()
    };
    Geometry { around: centres.iter().map(bits).collect(), centres, sites }
});

/// A corner of one to three fields, where a village may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site(u8);

impl Site {
    /// The site of a number from 0 to 53.
    pub fn new(number: usize) -> Option<Site> {
        (number < SITES).then_some(Site(number as u8))
    }

    /// Every site, in order.
    pub fn all() -> impl Iterator<Item = Site> {
        (0..SITES as u8).map(Site)
    }

    /// The site's number.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The numbers of the fields next to the site.
    pub fn fields(self) -> impl Iterator<Item = usize> {
        (0..FIELDS).filter(move |&field| GEOMETRY.around[field] & self.bit() != 0)
    }

    pub(super) fn bit(self) -> u64 {
        1 << self.0
    }

    /// The sites of the set bits, lowest first.
    pub(super) fn each(bits: u64) -> impl Iterator<Item = Site> {
        let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| Site(rest.trailing_zeros() as u8))
    }
}

/// What a field yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Resource {
    /// Wood.
    Wood,
    /// Stone.
    Stone,
}

impl Resource {
    pub(super) fn name(self) -> &'static str {
        match self {
            Resource::Wood => "wood",
            Resource::Stone => "stone",
        }
    }
}

/// A hexagon of the island.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// What it yields.
    pub resource: Resource,
    /// The sum of the dice on which it yields, from 2 to 12.
    pub number: u8,
}

/// How many of the 36 throws of two dice have this sum.
pub fn ways(sum: u8) -> u32 {
    6u32.saturating_sub(sum.abs_diff(7).into())
}

/// The fields of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[Field; FIELDS]", into = "[Field; FIELDS]")]
pub(super) struct Island {
    pub fields: [Field; FIELDS],
    /// For each resource, a bit for each site next to a field of it.
    pub yielding: [u64; 2],
}

impl Island {
    /// Ten fields of one resource and nine of the other. 2, 7 and 12 occur once, and others twice.
    pub fn random(dice: &mut Rng) -> Island {
        let mut numbers = [2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12];
        let mut resources = [Resource::Wood, Resource::Stone].repeat(10);
        dice.shuffle(&mut numbers);
        dice.shuffle(&mut resources);
        std::array::from_fn(|n| Field { resource: resources[n], number: numbers[n] }).into()
    }

    /// Each field, with a bit for each site at its corners.
    #[inline]
    pub fn with_sites(&self) -> impl Iterator<Item = (&Field, u64)> {
        self.fields.iter().zip(GEOMETRY.around.iter().copied())
    }

    /// The wood and the stone that villages on these sites expect from 36 rolls.
    pub fn income(&self, villages: u64) -> [u32; 2] {
        let mut income = [0; 2];
        for (field, sites) in self.with_sites() {
            income[field.resource as usize] += ways(field.number) * (villages & sites).count_ones();
        }
        income
    }
}

impl From<[Field; FIELDS]> for Island {
    fn from(fields: [Field; FIELDS]) -> Island {
        let mut yielding = [0; 2];
        for (field, sites) in fields.iter().zip(&GEOMETRY.around) {
            yielding[field.resource as usize] |= sites;
        }
        Island { fields, yielding }
    }
}

impl From<Island> for [Field; FIELDS] {
    fn from(island: Island) -> [Field; FIELDS] {
        island.fields
    }
}
