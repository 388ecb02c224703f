//! The chances of each result.

use plywood_nn::dense::Outputs;

use crate::rules::board::{Board, HOME, OFF, Side, opposite};

/// For the side on roll: a win, a gammon and a backgammon won, and a gammon and a backgammon lost.
/// Each includes the greater results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances(pub [f32; 5]);

impl Chances {
    /// What each chance adds to the equity.
    #[cfg(feature = "train")]
    pub const POINTS: [f32; 5] = [2.0, 1.0, 1.0, -1.0, -1.0];

    /// Those of a game that is over.
    pub fn of_result(board: &Board) -> Self {
        let against = |loser: &Side| {
            let points = loser.points_lost();
            Self([1.0, f32::from(points >= 2), f32::from(points == 3), 0.0, 0.0])
        };
        if board.mover.has_finished() {
            against(&board.other)
        } else {
            against(&board.mover).turned()
        }
    }

    /// What a network says, whether or not it is possible.
    #[inline(always)]
    pub fn of_outputs(outputs: &Outputs) -> Self {
        let mut chances = [0.0; 8];
        for (chance, &output) in chances.iter_mut().zip(outputs) {
            *chance = logistic(output);
        }
        Self([chances[0], chances[1], chances[2], chances[3], chances[4]])
    }

    /// The points that the side on roll expects, without the cube.
    #[inline(always)]
    pub fn equity(self) -> f32 {
        let [win, gammon, backgammon, lost_gammon, lost_backgammon] = self.0;
        2.0 * win - 1.0 + (gammon + backgammon) - (lost_gammon + lost_backgammon)
    }

    /// As the other side sees them.
    #[inline(always)]
    #[must_use]
    pub fn turned(self) -> Self {
        let [win, gammon, backgammon, lost_gammon, lost_backgammon] = self.0;
        Self([1.0 - win, lost_gammon, lost_backgammon, gammon, backgammon])
    }

    /// The nearest chances that this board allows.
    #[inline(always)]
    #[must_use]
    pub fn within(self, board: &Board, has_contact: bool) -> Self {
        let win = self.0[0].clamp(0.0, 1.0);
        let cap = |loss: f32, loser: &Side, gammon: f32, backgammon: f32| {
            let gammon = if loser[OFF] > 0 { 0.0 } else { gammon.max(0.0).min(loss) };
            let is_clear = !has_contact && loser.rearmost() < opposite(HOME);
            (gammon, if is_clear { 0.0 } else { backgammon.max(0.0).min(gammon) })
        };
        let won = cap(win, &board.other, self.0[1], self.0[2]);
        let lost = cap(1.0 - win, &board.mover, self.0[3], self.0[4]);
        Self([win, won.0, won.1, lost.0, lost.1])
    }

    /// These chances, moved a `share` of the way to `other`.
    #[cfg(feature = "train")]
    #[must_use]
    pub fn toward(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + share * (other.0[index] - self.0[index])))
    }
}

/// `1 / (1 + e^-x)` to six places, in a form that the compiler can vectorise.
#[inline(always)]
fn logistic(x: f32) -> f32 {
    let small = x.clamp(-16.0, 16.0) * (-1.0 / 16.0);
    let mut power = 1.0;
    for term in [7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0] {
        power = 1.0 + power * (small * (1.0 / term));
    }
    for _ in 0..4 {
        power *= power;
    }
    1.0 / (1.0 + power)
}
