//! Sets of values.

use std::ops::{BitAnd, BitOr, Sub};

use super::Value;

/// A set of values below [`Domain::CAPACITY`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Domain(u64);

impl Domain {
    /// The most values that a variable can have.
    pub const CAPACITY: usize = 64;
    /// Every value.
    pub const FULL: Domain = Domain(u64::MAX);

    /// The set of one value.
    #[inline]
    pub fn only(value: Value) -> Domain {
        Domain(1 << value)
    }

    /// The number of values.
    #[inline]
    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether no value is left.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether a value is in the set.
    #[inline]
    pub fn contains(self, value: Value) -> bool {
        self.0 >> value & 1 == 1
    }

    /// The values, in rising order.
    #[inline]
    pub fn values(self) -> impl Iterator<Item = Value> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros() as Value);
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<Value> for Domain {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Domain {
        values.into_iter().map(Domain::only).fold(Domain::default(), BitOr::bitor)
    }
}

impl BitAnd for Domain {
    type Output = Domain;

    #[inline]
    fn bitand(self, other: Domain) -> Domain {
        Domain(self.0 & other.0)
    }
}

impl BitOr for Domain {
    type Output = Domain;

    #[inline]
    fn bitor(self, other: Domain) -> Domain {
        Domain(self.0 | other.0)
    }
}

impl Sub for Domain {
    type Output = Domain;

    #[inline]
    fn sub(self, other: Domain) -> Domain {
        Domain(self.0 & !other.0)
    }
}
