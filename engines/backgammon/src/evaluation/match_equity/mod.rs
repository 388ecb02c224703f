//! The match equity table: the chance to win a match from each score, between equal players.
//!
//! Each entry is the worth of an even game at that score, by the model of the cube that the search
//! uses, and so follows from the entries nearer the end.

#[cfg(feature = "os")]
mod xml;

use std::sync::{Arc, LazyLock};

use plywood_core::InputError;

use super::Chances;
use super::cube::Prospects;
use super::stakes::{Access, Needs, Stakes};
use crate::rules::score::LONGEST_MATCH;

const SIZE: usize = LONGEST_MATCH as usize;

/// Of the games that are won from the start, 29% are gammons.
const EVEN_GAME: Chances = Chances([0.5, 0.145, 0.0, 0.145, 0.0]);
/// More than in the middle of a game, since both sides' windows lie far off.
const EFFICIENCY: f32 = 0.8;
/// After the Crawford game, a trailer that needs an even number of points loses this share of its
/// chances, since the leader can drop once at no cost.
const FREE_DROP: f64 = 0.024;
/// That adds up over the games that it must win, but to no more than this.
const ALL_FREE_DROPS: f64 = 0.1;

pub struct MatchEquities {
    /// By the points that a side needs and those that the other does, each less one. A side that
    /// needs one is in the Crawford game.
    before_crawford: Box<[[f64; SIZE]; SIZE]>,
    /// The chance of the trailer, by the points that it needs less one.
    after_crawford: [f64; SIZE],
}

/// The entries that a file gives.
#[derive(Default)]
struct Given {
    before_crawford: Vec<Vec<f64>>,
    after_crawford: Vec<f64>,
}

impl MatchEquities {
    pub fn built_in() -> Arc<Self> {
        static TABLE: LazyLock<Arc<MatchEquities>> =
            LazyLock::new(|| Arc::new(MatchEquities::extending(&Given::default())));
        TABLE.clone()
    }

    /// A table in GNU Backgammon's XML. Scores beyond its length are worked out from it.
    #[cfg(feature = "os")]
    pub fn open(path: &str) -> Result<Self, InputError> {
        let lines = plywood_core::text::Lines::open(path.as_ref())?;
        xml::read(lines).map(|given| Self::extending(&given)).map_err(|error| error.at(path))
    }

    #[cfg(not(feature = "os"))]
    pub fn open(_path: &str) -> Result<Self, InputError> {
        Err(InputError::new("met names a file, which needs the feature `os`"))
    }

    /// The chance of a side once it has won so many `points`, or lost them if they are negative.
    /// `away` is what it and the other side needed before.
    pub fn after(&self, away: [u8; 2], points: i32) -> f64 {
        let own = i32::from(away[0]) - points.max(0);
        let other = i32::from(away[1]) + points.min(0);
        match (usize::try_from(own - 1), usize::try_from(other - 1)) {
            (Err(_), _) => 1.0,
            (_, Err(_)) => 0.0,
            (Ok(own), _) if away[1] == 1 => self.after_crawford[own],
            (_, Ok(other)) if away[0] == 1 => 1.0 - self.after_crawford[other],
            (Ok(own), Ok(other)) => self.before_crawford[own][other],
        }
    }

    fn extending(given: &Given) -> Self {
        let mut table =
            Self { before_crawford: Box::new([[0.5; SIZE]; SIZE]), after_crawford: [0.5; SIZE] };
        for own in 1..SIZE {
            // The trailer doubles at once.
            let doubled = table.even_game([own, 0], 2, Access::Other);
            let least = table.after_crawford[own - 1] * (1.0 - ALL_FREE_DROPS);
            let is_even = own % 2 == 1;
            let worked_out = if is_even { least.max(doubled * (1.0 - FREE_DROP)) } else { doubled };
            table.after_crawford[own] = given.after_crawford.get(own).map_or(worked_out, |&it| it);
        }
        for (own, other) in (1..SIZE).flat_map(|own| (0..own).map(move |other| (own, other))) {
            let access = if other == 0 { Access::Neither } else { Access::Both };
            let stated = given.before_crawford.get(own).map(|row| row[other]);
            let chance = stated.unwrap_or_else(|| table.even_game([own, other], 1, access));
            table.before_crawford[own][other] = chance;
            table.before_crawford[other][own] = 1.0 - chance;
        }
        table
    }

    fn even_game(&self, places: [usize; 2], cube: u8, access: Access) -> f64 {
        let away = places.map(|place| place as u8 + 1);
        let stakes = Stakes { access, has_beavers: false, needs: Some(Needs { away, cube }) };
        let equity = Prospects::estimate(EVEN_GAME, EFFICIENCY, &stakes.payoffs(self)).no_double;
        let [loss, win] = [-1, 1].map(|sign| self.after(away, sign * i32::from(cube)));
        loss + (win - loss) * (1.0 + f64::from(equity)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_is_worth_having() {
        let table = MatchEquities::built_in();
        for away in (1..=LONGEST_MATCH).flat_map(|a| (1..=LONGEST_MATCH).map(move |b| [a, b])) {
            let chances = [-2, -1, 1, 2].map(|points| table.after(away, points));
            assert!(chances.is_sorted() && chances[1] < chances[2], "{away:?}: {chances:?}");
            assert!((table.after([away[1], away[0]], -1) + chances[2] - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    #[cfg(feature = "os")]
    #[ignore = "needs gnubg"]
    fn it_is_within_half_a_percent_of_the_published_rollouts() {
        let own = MatchEquities::built_in();
        for name in ["Kazaross-XG2", "Rockwell-Kazaross"] {
            let theirs = MatchEquities::open(&format!("/usr/share/gnubg/met/{name}.xml")).unwrap();
            let entries = |table: &MatchEquities| {
                let rows = table.before_crawford[..15].iter().chain([&table.after_crawford]);
                rows.flat_map(|row| row[..15].to_vec()).collect::<Vec<_>>()
            };
            let gaps = entries(&own).into_iter().zip(entries(&theirs)).map(|(a, b)| (a - b).abs());
            let widest = gaps.fold(0.0, f64::max);
            println!("{name}: {widest:.4}");
            assert!(0.0 < widest && widest < 0.005, "{name}: {widest}");
        }
    }
}
