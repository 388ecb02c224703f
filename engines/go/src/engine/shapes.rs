//! The shapes of three by three points in whose middle either side wants to play: hanes, cuts and
//! blocks along the edge.

use std::sync::LazyLock;

use crate::rules::board::Board;
use crate::rules::point::{Cell, Colour, Point};

/// For the eight points around a move, clockwise from the one above: whether they make such a shape.
pub struct Shapes([u64; 1 << 10]);

pub static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    const CELLS: [Cell; 4] = [Cell::Black, Cell::White, Cell::Empty, Cell::Edge];
    let mut bits = [0; 1 << 10];
    for code in 0..1 << 16 {
        let ring: [Cell; 8] = std::array::from_fn(|place| CELLS[code >> (2 * place) & 3]);
        let mut views = (0..4).flat_map(|quarter| [1, 7].map(|step| (2 * quarter, step)));
        let is_wanted = views.any(|(first, step)| {
            let view = std::array::from_fn(|place| ring[(first + step * place) % 8]);
            is_urgent(view, Colour::Black) || is_urgent(view, Colour::White)
        });
        bits[code / 64] |= u64::from(is_wanted) << (code % 64);
    }
    Shapes(bits)
});

fn is_urgent(ring: [Cell; 8], colour: Colour) -> bool {
    let [up, up_right, right, down_right, down, down_left, left, up_left] = ring;
    let (own, other) = (colour.stone(), (!colour).stone());
    let (is_empty, is_open) =
        (|cell| cell == Cell::Empty, |cell| cell != other && cell != Cell::Edge);
    if down == Cell::Edge {
        let creeps_under = up_left == own && is_empty(up) && left == other;
        let blocks = up == own && right == other && left != own;
        let holds_line = up == own && up_right == other && (right != other || left == other);
        return creeps_under || blocks || holds_line;
    }
    if ring.contains(&Cell::Edge) {
        return false;
    }
    let bends_around = up_left == own && up == other && is_empty(right);
    let hane = bends_around
        && match left {
            Cell::Empty => {
                up_right == own || is_empty(down) && (is_empty(up_right) || up_right == other)
            }
            _ => left == own && is_empty(down),
        };
    let is_protected = |side, far| side == other && is_empty(far);
    let cut = up_left == own
        && up == other
        && left == other
        && !is_protected(right, down)
        && !is_protected(down, right);
    let wedge = up == own
        && left == other
        && right == other
        && [down_left, down, down_right].into_iter().all(is_open);
    hane || cut || wedge
}

impl Shapes {
    #[inline(always)]
    pub fn has(&self, board: &Board, point: Point) -> bool {
        let (sides, corners) = (point.neighbours(), point.diagonals());
        let mut code = 0;
        for quarter in 0..4 {
            code |= (board.at(sides[quarter]) as usize
                | (board.at(corners[quarter]) as usize) << 2)
                << (4 * quarter);
        }
        self.0[code / 64] >> (code % 64) & 1 == 1
    }
}
