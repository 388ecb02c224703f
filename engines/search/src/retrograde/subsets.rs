//! Numbering the sets of a given size, in the order of their bits as numbers.

use plywood_core::bits::members;

static BINOMIALS: [[u64; 65]; 65] = {
    let mut rows = [[0; 65]; 65];
    let mut points = 0;
    while points < rows.len() {
        rows[points][0] = 1;
        let mut size = 1;
        while size <= points {
            rows[points][size] = rows[points - 1][size - 1] + rows[points - 1][size];
            size += 1;
        }
        points += 1;
    }
    rows
};

/// The number of sets of `size` among up to 64 `points`.
#[inline(always)]
pub const fn count(points: usize, size: usize) -> usize {
    if size > points { 0 } else { BINOMIALS[points][size] as usize }
}

/// How many sets of the same size come before `set`.
#[inline(always)]
pub fn rank(set: u64) -> usize {
    members(set).zip(1..).map(|(point, nth)| count(point, nth)).sum()
}

/// The set of `size` that has a [`rank`].
pub fn unrank(mut rank: usize, size: usize) -> u64 {
    let (mut set, mut point) = (0, 64);
    for nth in (1..=size).rev() {
        point = BINOMIALS[..point].partition_point(|row| row[nth] <= rank as u64) - 1;
        (set, rank) = (set | 1 << point, rank - count(point, nth));
    }
    set
}

/// The places of a set's members among `points`.
#[inline(always)]
pub fn gather(set: u64, points: u64) -> u64 {
    members(set).map(|point| 1 << (points & ((1 << point) - 1)).count_ones()).sum()
}

/// The reverse of [`gather`].
pub fn scatter(places: u64, points: u64) -> u64 {
    members(points).enumerate().map(|(place, point)| (places >> place & 1) << point).sum()
}

/// Every set of `size` among fewer than 64 `points`, in order.
pub fn all(points: usize, size: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried).checked_shr(set.trailing_zeros() + 2).unwrap_or(0))
    };
    std::iter::successors(Some((1 << size) - 1), next).take(count(points, size))
}

const HALF: u32 = 11;
const HALF_MASK: u32 = (1 << HALF) - 1;

/// [`rank`] by two lookups, for sets of one size among up to 22 points and ranks below 65,536.
#[derive(Clone, Debug)]
pub struct Ranker {
    low: [u16; 1 << HALF],
    high: [u16; 1 << HALF],
}

impl Ranker {
    /// The ranker of sets of `size`.
    pub fn new(size: usize) -> Self {
        let high = |bits: usize| {
            let first = size.saturating_sub(bits.count_ones() as usize) + 1;
            let terms = members((bits as u64) << HALF).zip(first..);
            terms.map(|(point, nth)| count(point, nth)).sum::<usize>() as u16
        };
        Self {
            low: std::array::from_fn(|bits| rank(bits as u64) as u16),
            high: std::array::from_fn(high),
        }
    }

    /// The rank of a set; some number, if the set has another size.
    #[inline(always)]
    pub fn rank(&self, set: u32) -> usize {
        let (low, high) = ((set & HALF_MASK) as usize, (set >> HALF & HALF_MASK) as usize);
        self.low[low].wrapping_add(self.high[high]).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_the_order_of_numbers() {
        for (points, size) in [(5, 0), (5, 5), (3, 4), (17, 8), (21, 3)] {
            let plain = (0..1 << points).filter(|set: &u64| set.count_ones() as usize == size);
            assert!(all(points, size).eq(plain));
            let ranker = Ranker::new(size);
            for (index, set) in all(points, size).enumerate() {
                assert_eq!((rank(set), ranker.rank(set as u32)), (index, index));
                assert_eq!(unrank(index, size), set);
            }
        }
    }
}
