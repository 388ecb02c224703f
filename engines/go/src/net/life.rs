//! Benson's life: chains that cannot be captured even if their side always passes.

use crate::rules::board::Board;
use crate::rules::point::{Cell, Colour, Grid, Point};

/// Points that touch, of which none holds a stone of one side.
struct Region {
    points: Vec<Point>,
    /// That side's chains around it.
    walls: Vec<Point>,
    /// Those that touch every point of it on which the other side would have to play.
    holds_up: Vec<Point>,
}

/// Whose each point is: by area, but stones count as dead inside such a living group if there is no
/// room for their two eyes.
pub fn areas(board: &Board, allows_suicide: bool) -> Grid<Option<Colour>> {
    let mut owners = Grid::of(None);
    board.visit_area(|point, owner| owners[point] = Some(owner));
    for colour in [Colour::Black, Colour::White] {
        for Region { points, .. } in living_regions(board, colour, allows_suicide) {
            let inner =
                points.iter().filter(|&&point| board.chains_beside(point, colour).is_empty());
            if inner.count() < 2 {
                points.into_iter().for_each(|point| owners[point] = Some(colour));
            }
        }
    }
    owners
}

/// Those whose walls all live.
fn living_regions(board: &Board, colour: Colour, allows_suicide: bool) -> Vec<Region> {
    let region = |points: Vec<Point>| {
        let mut walls: Vec<_> =
            points.iter().flat_map(|&point| board.chains_beside(point, colour)).collect();
        walls.sort_unstable();
        walls.dedup();
        let to_fill =
            || points.iter().filter(|&&point| allows_suicide || board.at(point) == Cell::Empty);
        let touches_all = |wall: &Point| {
            to_fill().all(|&point| board.chains_beside(point, colour).contains(wall))
        };
        Region { holds_up: walls.iter().copied().filter(touches_all).collect(), walls, points }
    };
    let mut regions: Vec<_> =
        board.regions(|point| board.at(point) != colour.stone()).into_iter().map(region).collect();
    loop {
        let (mut eyes, count) = (Grid::of(0_u8), regions.len());
        regions.iter().flat_map(|region| &region.holds_up).for_each(|&wall| eyes[wall] += 1);
        regions.retain(|region| region.walls.iter().all(|&wall| eyes[wall] >= 2));
        if regions.len() == count {
            return regions;
        }
    }
}
