//! Whether some moves can reach a goal at all, and if not, why.
//!
//! The moves make a group. A chain of stabilisers (Sims's method) settles its places one by one, so
//! that a few dozen products tell what no search could.

use std::collections::HashSet;

use super::goal::Goal;
use super::mask::Mask;
use super::move_set::MoveSet;
use crate::cube::{Cube, Kind, Piece};
use crate::hand::Hold;

/// Pieces that may change places make the test branch. After so many steps it gives up, and hopes.
const MOST_STEPS: usize = 200_000;

type Place = (Kind, usize);

pub struct Chain {
    mask: Mask,
    levels: Vec<Level>,
}

/// What can be done to one place, by moves that leave those of the levels above as they are.
struct Level {
    place: Place,
    generators: Vec<Cube>,
    /// One way to bring each piece here, in each orientation that is possible, and the way back.
    ways: Vec<[Cube; 2]>,
}

fn at(cube: &Cube, (kind, place): Place) -> Piece {
    cube.of_kind(kind)[place]
}

fn places() -> impl Iterator<Item = Place> {
    [Kind::Centre, Kind::Corner, Kind::Edge]
        .into_iter()
        .flat_map(|kind| (0..kind.count()).map(move |place| (kind, place)))
}

impl Chain {
    /// The pieces about which the mask is most particular come first.
    pub fn new(mask: Mask, moves: &MoveSet) -> Self {
        let mut places = Vec::from_iter(places());
        places.sort_by_key(|&(kind, piece)| {
            (
                mask.likes(kind, piece) > 1,
                !mask.heeds_orientation(kind, piece) && kind != Kind::Centre,
            )
        });
        let level = |place| Level { place, generators: Vec::new(), ways: vec![[Cube::SOLVED; 2]] };
        let mut levels = Vec::from_iter(places.into_iter().map(level));
        moves.moves().iter().for_each(|&mv| include(&mut levels, *Cube::of_move(mv)));
        Self { mask, levels }
    }

    /// Whether the moves can make `cube` look like `end`.
    pub fn leads(&self, cube: &Cube, end: &Cube) -> bool {
        self.leads_from(0, cube, &self.mask.sees(end), &mut HashSet::new())
    }

    fn leads_from(
        &self,
        depth: usize,
        cube: &Cube,
        wanted: &Cube,
        tried: &mut HashSet<(usize, Cube)>,
    ) -> bool {
        let look = self.mask.sees(cube);
        if look == *wanted || tried.len() > MOST_STEPS {
            return true;
        }
        let Some(level) = self.levels.get(depth).filter(|_| tried.insert((depth, look))) else {
            return false;
        };
        level.ways.iter().map(|[way, _]| cube.then(way)).any(|next| {
            at(&self.mask.sees(&next), level.place) == at(wanted, level.place)
                && self.leads_from(depth + 1, &next, wanted, tried)
        })
    }
}

/// Makes `element` part of the group of these levels.
fn include(levels: &mut [Level], element: Cube) {
    let sifted =
        levels.iter().try_fold(element, |rest, level| Some(level.way_back(&rest)?.then(&rest)));
    let Some((level, below)) = levels.split_first_mut().filter(|_| sifted.is_none()) else {
        return;
    };
    level.generators.push(element);
    let mut waiting = Vec::from_iter(level.ways.iter().map(|[way, _]| element.then(way)));
    while let Some(way) = waiting.pop() {
        if let Some(back) = level.way_back(&way) {
            include(below, back.then(&way));
        } else {
            level.ways.push([way, way.inverse()]);
            waiting.extend(level.generators.iter().map(|generator| generator.then(&way)));
        }
    }
}

impl Level {
    /// The inverse of the known way that brings the same piece here as `element` does.
    fn way_back(&self, element: &Cube) -> Option<&Cube> {
        self.ways
            .iter()
            .find(|[way, _]| at(way, self.place) == at(element, self.place))
            .map(|[_, back]| back)
    }
}

/// Why `moves` cannot bring `cube` to `goal`. Pieces are named as in the usual hold.
pub fn obstacle(goal: &Goal, moves: &MoveSet, cube: &Cube, hold: &Hold) -> String {
    let leads = |kinds: &[Kind]| {
        let chain = Chain::new(goal.mask.only(kinds), moves);
        goal.ends.iter().any(|end| chain.leads(cube, end))
    };
    // With fixed centres and one end, a piece has one place to go to.
    let fitting = |end: &&Cube| {
        goal.mask.only(&[Kind::Centre]).sees(end) == goal.mask.only(&[Kind::Centre]).sees(cube)
    };
    let ends = Vec::from_iter(goal.ends.iter().filter(fitting));
    let stuck = (moves.turns_only_faces() && ends.len() == 1)
        .then(|| stuck_piece(goal.mask, moves, [cube, ends[0]], hold));
    stuck.flatten().unwrap_or_else(|| {
        let alone = [Kind::Centre, Kind::Corner, Kind::Edge]
            .into_iter()
            .find(|&kind| !leads(&[kind, Kind::Centre]));
        match alone {
            Some(kind) => format!("they cannot arrange the {}s like that", kind.name()),
            None => "they could solve the corners or the edges, but never both at once".to_owned(),
        }
    })
}

/// A place to which no fitting piece can come: the one that the fewest can reach, as that is the plainest.
fn stuck_piece(
    mask: Mask,
    moves: &MoveSet,
    [cube, end]: [&Cube; 2],
    hold: &Hold,
) -> Option<String> {
    let stuck = places().filter_map(|place| {
        let (mut ways, mut done) = (vec![Cube::SOLVED], 0);
        while let Some(&way) = ways.get(done) {
            for next in moves.moves().iter().map(|&mv| Cube::of_move(mv).then(&way)) {
                if ways.iter().all(|known| at(known, place) != at(&next, place)) {
                    ways.push(next);
                }
            }
            done += 1;
        }
        let (wanted, (kind, index)) = (at(&mask.sees(end), place), place);
        let arrivals =
            Vec::from_iter(ways.iter().map(|way| at(&mask.sees(&cube.then(way)), place)));
        let name = String::from_iter(kind.faces(index).iter().map(|&face| hold.was(face).letter()));
        let (name, turn) = (
            format!("{} at {name}", kind.name()),
            if kind == Kind::Edge { "flip" } else { "twist" },
        );
        (!arrivals.contains(&wanted))
            .then(|| match arrivals.iter().any(|piece| piece.home() == wanted.home()) {
                _ if ways.len() == 1 => format!("the {name} is wrong, and none of them moves it"),
                true => format!("they cannot {turn} the piece that belongs in the {name}"),
                false => format!("they cannot bring the right piece to the {name}"),
            })
            .map(|reason| (ways.len(), reason))
    });
    stuck.min_by_key(|&(ways, _)| ways).map(|(_, reason)| reason)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::moves::Metric;

    #[test]
    fn groups_have_their_published_orders() {
        let orders = [
            ("U R F D L B", 43_252_003_274_489_856_000),
            ("R U", 73_483_200),
            ("R U F", 170_659_735_142_400),
            ("U D R2 L2 F2 B2", 19_508_428_800),
            ("U2 D2 R2 L2 F2 B2", 663_552),
            ("M U", 184_320),
        ];
        for (moves, order) in orders {
            let chain = Chain::new(Mask::named("all"), &MoveSet::named(moves, Metric::Face));
            assert_eq!(
                chain.levels.iter().map(|level| level.ways.len() as u128).product::<u128>(),
                order
            );
        }
    }
}
