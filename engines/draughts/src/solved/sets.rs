//! Numbering the ways to put like pieces on some of the squares.

use plywood_core::bits::members;
use plywood_search::retrograde::subsets::{all, count, scatter};

/// The sets of one size among some points.
#[derive(Clone, Debug)]
pub struct Sets {
    points: u64,
    size: usize,
    count: usize,
    /// For each point, how many of them come before it.
    places: [u8; 64],
}

impl Sets {
    /// Those of `size` among `points`.
    pub fn new(points: u64, size: usize) -> Self {
        let places = std::array::from_fn(|point| (points & !(!0 << point)).count_ones() as u8);
        Self { points, size, count: count(points.count_ones() as usize, size), places }
    }

    /// How many there are.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The place of a set in [`all`](Self::all).
    #[inline(always)]
    pub fn rank(&self, set: u64) -> usize {
        let places = members(set).map(|point| usize::from(self.places[point]));
        places.zip(1..).map(|(place, nth)| count(place, nth)).sum()
    }

    /// All of them, in order.
    pub fn all(&self) -> Vec<u64> {
        let sets = all(self.points.count_ones() as usize, self.size);
        sets.map(|set| scatter(set, self.points)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_set_is_ranked_where_it_is_listed() {
        let sets = Sets::new(0b1011_0110_0101 << 50, 3);
        assert_eq!(sets.count(), 35);
        assert!(sets.all().into_iter().map(|set| sets.rank(set)).eq(0..35));
    }
}
