//! Turns and symmetries of a cube's pieces, as those of its stickers give them.

use std::array::from_fn;
use std::sync::LazyLock;

use plywood_core::simd::Scalar;

use crate::cube::Cube;
use crate::geometry::Shuffle;
use crate::kernel;
use crate::stickers::Stickers;
use crate::turn::Turn;

impl Cube {
    /// The solved cube after each turn.
    pub fn turns() -> &'static [Self; Turn::COUNT] {
        static TURNS: LazyLock<[Cube; Turn::COUNT]> = LazyLock::new(|| {
            from_fn(|turn| Stickers::solved().after(&[Turn::from_index(turn).into()]).cube())
        });
        &TURNS
    }

    /// This cube after whatever moves make `next` of the solved cube.
    pub fn then(&self, next: &Self) -> Self {
        kernel::compose(Scalar, self, next)
    }

    pub fn turned(&self, turn: Turn) -> Self {
        self.then(&Self::turns()[turn.index()])
    }

    pub fn after(&self, turns: &[Turn]) -> Self {
        turns.iter().fold(*self, |cube, &turn| cube.turned(turn))
    }

    /// The same pattern, rotated or in a mirror. It is just as far from solved.
    pub fn seen_through(&self, symmetry: &Shuffle) -> Self {
        Stickers::from(self).shuffled(symmetry).cube()
    }
}
