//! The moves that a search may use, what each costs, and the orders in which they may come.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use plywood_core::InputError;
use plywood_core::text::quoted;

use crate::cube::Cube;
use crate::moves::{Layers, Metric, Move};
use crate::notation::read_moves;
use crate::turn::TurnSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveSet {
    /// In the order in which those of one axis are written. With each comes its inverse.
    moves: Vec<Move>,
    pub metric: Metric,
}

/// A move, at some point of a run of moves about one axis.
pub struct Link {
    pub mv: Move,
    pub cube: Cube,
    pub cost: u32,
    /// The links that may follow it.
    pub next: Vec<u16>,
}

impl MoveSet {
    pub fn new(moves: impl IntoIterator<Item = Move>, metric: Metric) -> Self {
        let mut moves = Vec::from_iter(moves);
        moves.sort_by_key(|mv| mv.rank());
        moves.dedup();
        Self { moves, metric }
    }

    /// The six faces, and the slices too if they count as one move.
    pub fn usual(metric: Metric) -> Self {
        let slices = if metric == Metric::Slice { "M E S" } else { "" };
        Self::named(&format!("U R F D L B {slices}"), metric)
    }

    /// Reads moves like `R,U,M` or `<U,D,R2>`. A quarter turn stands for all three of its turns.
    pub fn read(text: &str, metric: Metric) -> Result<Self, InputError> {
        let given =
            read_moves(text.trim().trim_start_matches(['<', '⟨']).trim_end_matches(['>', '⟩']))?;
        if let Some(rotation) = given.iter().find(|mv| mv.layers == Layers::Whole) {
            let rotation = quoted(&rotation.to_string());
            return Err(InputError::new(format!(
                "{rotation} turns the whole cube, and is no move"
            )));
        } else if given.is_empty() {
            return Err(InputError::new("there is no move; name some, such as \"R,U,M\""));
        }
        let turns = |mv: Move| {
            let quarters =
                (1..=3).filter(move |&quarters| mv.turn.quarters() != 2 || quarters == 2);
            quarters.map(move |quarters| Move::new(mv.layers, mv.turn.face(), quarters))
        };
        Ok(Self::new(given.into_iter().flat_map(turns), metric))
    }

    /// One of our own.
    pub fn named(text: &str, metric: Metric) -> Self {
        Self::read(text, metric).expect("our own sets of moves are sound")
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn renamed(&self, rename: impl Fn(Move) -> Move) -> Self {
        Self::new(self.moves.iter().copied().map(rename), self.metric)
    }

    pub fn turns_only_faces(&self) -> bool {
        self.moves.iter().all(|mv| mv.layers == Layers::Outer)
    }

    pub fn turns_every_face(&self) -> bool {
        TurnSet::ALL.into_iter().all(|turn| self.moves.contains(&turn.into()))
    }

    /// The links, and those that a sequence may begin with.
    ///
    /// Moves about one axis commute, and some say the same as others, as `R M'` and `Rw` do. So each
    /// way to leave the three layers of an axis is spelt just once, at its least cost.
    pub fn links(&self) -> (Vec<Link>, Vec<u16>) {
        let (mut links, mut firsts) = (Vec::<Link>::new(), Vec::new());
        for axis in 0..3 {
            let on_axis =
                self.moves.iter().enumerate().filter(|(_, mv)| mv.turn.face().axis() == axis);
            let waiting =
                on_axis.clone().map(|(index, &mv)| Reverse((self.metric.cost(mv), 1, None, index)));
            let (mut waiting, mut spelt) = (BinaryHeap::from_iter(waiting), vec![Cube::SOLVED]);
            let first_link = links.len();
            while let Some(Reverse((cost, count, before, index))) = waiting.pop() {
                let (mv, link) = (self.moves[index], links.len());
                let run =
                    spelt[before.map_or(0, |before: usize| 1 + before - first_link)].played(&[mv]);
                if spelt.contains(&run) {
                    continue;
                }
                spelt.push(run);
                before.map_or(&mut firsts, |before| &mut links[before].next).push(link as u16);
                links.push(Link {
                    mv,
                    cube: *Cube::of_move(mv),
                    cost: self.metric.cost(mv),
                    next: Vec::new(),
                });
                let longer = |(index, &mv)| {
                    Reverse((cost + self.metric.cost(mv), count + 1, Some(link), index))
                };
                waiting.extend(on_axis.clone().map(longer));
            }
        }
        let axes = Vec::from_iter(links.iter().map(|link| link.mv.turn.face().axis()));
        for (link, axis) in links.iter_mut().zip(&axes) {
            link.next.extend(firsts.iter().filter(|&&first| axes[usize::from(first)] != *axis));
        }
        (links, firsts)
    }
}

/// `R,U,M`
impl std::fmt::Display for MoveSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let layers =
            self.moves.chunk_by(|a, b| (a.layers, a.turn.face()) == (b.layers, b.turn.face()));
        f.write_str(&Vec::from_iter(layers.map(|turns| turns[0].to_string())).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sequences of each cost.
    fn sequences(moves: &MoveSet, most: u32) -> Vec<u64> {
        fn count(links: &[Link], next: &[u16], left: u32) -> u64 {
            let after = |link: &Link| {
                left.checked_sub(link.cost).map(|left| count(links, &link.next, left))
            };
            u64::from(left == 0)
                + next.iter().filter_map(|&link| after(&links[usize::from(link)])).sum::<u64>()
        }
        let (links, firsts) = moves.links();
        (1..=most).map(|cost| count(&links, &firsts, cost)).collect()
    }

    #[test]
    fn sequences_come_in_their_published_numbers() {
        assert_eq!(sequences(&MoveSet::usual(Metric::Face), 4), [18, 243, 3240, 43_254]);
        assert_eq!(sequences(&MoveSet::usual(Metric::Quarter), 4), [12, 114, 1068, 10_011]);
        assert_eq!(sequences(&MoveSet::named("R,Rw,M", Metric::Slice), 3), [9, 6, 0]);
    }
}
