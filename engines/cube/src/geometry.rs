//! Where the 54 stickers are in space. Every move and symmetry is derived from that.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::moves::{Layers, Move};
use crate::turn::Face::{self, B, D, F, L, R, U};
use crate::turn::Turn;

pub const STICKERS: usize = 54;

/// The corners, each by its faces: first the top or bottom, then clockwise.
pub const CORNERS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, B, L], [D, R, B]];

/// The edges, each by its faces. The last four are those of the middle layer.
#[rustfmt::skip]
pub const EDGES: [[Face; 2]; 12] = [
    [U, R], [U, F], [U, L], [U, B], [D, R], [D, F], [D, L], [D, B], [F, R], [F, L], [B, L], [B, R],
];

/// To the right, up and to the front.
type Vector = [i8; 3];

pub const fn normal(face: Face) -> Vector {
    [[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, -1, 0], [-1, 0, 0], [0, 0, -1]][face.index()]
}

const fn dot(a: Vector, b: Vector) -> i8 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The directions in which a face is read: along a row, and down a column.
const fn reading_order(face: Face) -> [Vector; 2] {
    let (along, down) = [(R, F), (B, D), (R, D), (R, B), (F, D), (L, D)][face.index()];
    [normal(along), normal(down)]
}

/// The middle of a sticker. Its own face is at 2, and its piece at -1, 0 or 1 on the other axes.
fn point(sticker: usize) -> Vector {
    let face = face_of(sticker);
    let [along, down] = reading_order(face);
    let (row, column) = ((sticker % 9 / 3) as i8 - 1, (sticker % 3) as i8 - 1);
    from_fn(|axis| 2 * normal(face)[axis] + column * along[axis] + row * down[axis])
}

/// The middle of the piece that a sticker is on.
pub fn block(sticker: usize) -> Vector {
    point(sticker).map(i8::signum)
}

fn sticker_at(point: Vector) -> usize {
    let face = Face::ALL.into_iter().find(|&face| dot(point, normal(face)) == 2);
    sticker_on(face.expect("the point is on a face"), point)
}

fn sticker_on(face: Face, point: Vector) -> usize {
    let [along, down] = reading_order(face);
    (centre(face) as i8 + 3 * dot(point, down) + dot(point, along)) as usize
}

pub const fn face_of(sticker: usize) -> Face {
    Face::ALL[sticker / 9]
}

pub const fn centre(face: Face) -> usize {
    9 * face.index() + 4
}

/// The stickers of the place where `faces` meet, in their order.
pub fn stickers_of<const N: usize>(faces: [Face; N]) -> [usize; N] {
    let piece = from_fn(|axis| faces.iter().map(|&face| normal(face)[axis]).sum());
    faces.map(|face| sticker_on(face, piece))
}

/// A rearrangement of the stickers: for each place, where its sticker comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shuffle([u8; STICKERS]);

impl Shuffle {
    fn new(destination: impl Fn(Vector) -> Vector) -> Self {
        let mut sources = [0; STICKERS];
        for sticker in 0..STICKERS {
            sources[sticker_at(destination(point(sticker)))] = sticker as u8;
        }
        Self(sources)
    }

    pub fn of(mv: Move) -> &'static Self {
        static MOVES: LazyLock<[[Shuffle; Turn::COUNT]; 4]> = LazyLock::new(|| {
            Layers::ALL.map(|layers| from_fn(|turn| turning(layers, Turn::from_index(turn))))
        });
        &MOVES[mv.layers as usize][mv.turn.index()]
    }

    /// The 48 rotations and reflections. The first 16 keep the up-down axis, and the very first
    /// moves nothing.
    pub fn symmetries() -> &'static [Self; 48] {
        const AXES: [[usize; 3]; 6] =
            [[0, 1, 2], [2, 1, 0], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1]];
        static SYMMETRIES: LazyLock<[Shuffle; 48]> = LazyLock::new(|| {
            from_fn(|index| {
                let sign = |axis: usize| if index >> axis & 1 == 1 { -1 } else { 1 };
                Shuffle::new(|point| from_fn(|axis| sign(axis) * point[AXES[index / 8][axis]]))
            })
        });
        &SYMMETRIES
    }

    pub fn apply<T: Copy>(&self, stickers: &[T; STICKERS]) -> [T; STICKERS] {
        self.0.map(|source| stickers[usize::from(source)])
    }

    /// Takes whatever belongs to each centre along with it.
    pub fn move_centres<T: Copy>(&self, by_face: [T; 6]) -> [T; 6] {
        Face::ALL.map(|face| by_face[face_of(self.0[centre(face)].into()).index()])
    }
}

fn turning(layers: Layers, turn: Turn) -> Shuffle {
    let axis = normal(turn.face());
    let clockwise = |v: Vector| -> Vector {
        let cross =
            |i: usize| axis[(i + 1) % 3] * v[(i + 2) % 3] - axis[(i + 2) % 3] * v[(i + 1) % 3];
        from_fn(|i| axis[i] * dot(axis, v) - cross(i))
    };
    let [lowest, highest] = layers.heights();
    Shuffle::new(|point| {
        let quarters = if (lowest..=highest).contains(&dot(axis, point).signum()) {
            turn.quarters()
        } else {
            0
        };
        (0..quarters).fold(point, |point, _| clockwise(point))
    })
}
