//! Equities with the cube, in money play, by Janowski's model.

use plywood_search::expectiminimax::Figures;

use super::{Chances, Stage};
use crate::rules::board::Board;

/// Who may double, as the side on roll sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Both,
    Mover,
    Other,
    /// There is no cube, or it can go no higher.
    Neither,
    /// Both, and gammons count only after one has.
    Jacoby,
}

impl Access {
    #[must_use]
    pub fn turned(self) -> Self {
        match self {
            Self::Mover => Self::Other,
            Self::Other => Self::Mover,
            same => same,
        }
    }
}

/// The prospects of the side on roll if it does not double now. Equities are for a stake of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospects {
    pub chances: Chances,
    /// With the cube in the centre, on its own side, and on the other.
    cubeful: [f32; 3],
}

impl Prospects {
    /// Prospects in which the cube plays no part.
    pub fn cubeless(chances: Chances) -> Self {
        Self { chances, cubeful: [chances.equity(); 3] }
    }

    /// A blend of a dead cube and of one that is always turned at the perfect moment. `access` says
    /// only whether a cube in the centre is under the Jacoby rule.
    pub fn estimate(chances: Chances, board: &Board, stage: Stage, access: Access) -> Self {
        let is_jacoby = access == Access::Jacoby;
        let without_gammons = 2.0 * chances.0[0] - 1.0;
        let efficiency = match stage {
            Stage::Over if is_jacoby => {
                return Self {
                    chances,
                    cubeful: [without_gammons, chances.equity(), chances.equity()],
                };
            }
            Stage::Over => return Self::cubeless(chances),
            Stage::Contact => 2.0 / 3.0,
            // The shorter a race, the more each roll swings it past the doubling window.
            _ => 0.7 - 5.6 / (f32::from(board.mover.pips()) + 8.0),
        };
        let [win, gammon, backgammon, lost_gammon, lost_backgammon] = chances.0;
        let mean_win = 1.0 + (gammon + backgammon) / win.max(1e-6);
        let mean_loss = 1.0 + (lost_gammon + lost_backgammon) / (1.0 - win).max(1e-6);
        let span = mean_win + mean_loss + 0.5;
        let (lost, won) = ((0.0, -mean_loss), (1.0, mean_win));
        let (take_point, cash_point) =
            (((mean_loss - 0.5) / span, -1.0), ((mean_loss + 1.0) / span, 1.0));
        let blend =
            |dead: f32, corners: &[_]| dead + efficiency * (interpolate(corners, win) - dead);
        let dead = chances.equity();
        let centred = if is_jacoby {
            blend(without_gammons, &[(0.0, -1.0), take_point, cash_point, (1.0, 1.0)])
        } else {
            blend(dead, &[lost, take_point, cash_point, won])
        };
        let owned = [cash_point, take_point].map(|corner| blend(dead, &[lost, corner, won]));
        Self { chances, cubeful: [centred, owned[0], owned[1]] }
    }

    /// The equity if the side on roll does not double.
    pub fn no_double(&self, access: Access) -> f32 {
        match access {
            Access::Both | Access::Jacoby => self.cubeful[0],
            Access::Mover => self.cubeful[1],
            Access::Other => self.cubeful[2],
            Access::Neither => self.chances.equity(),
        }
    }

    /// The equity if it doubles and the other side takes.
    pub fn double_take(&self) -> f32 {
        2.0 * self.no_double(Access::Other)
    }

    /// The equity after the right decisions of both sides. In a game that is over, the side on
    /// roll has lost, and gains nothing by a double.
    pub fn equity(&self, access: Access) -> f32 {
        match access {
            Access::Both | Access::Jacoby | Access::Mover => {
                self.no_double(access).max(self.double_take().min(1.0))
            }
            Access::Other | Access::Neither => self.no_double(access),
        }
    }

    /// The prospects of the side that has just played.
    #[must_use]
    pub fn turned(&self) -> Self {
        let cubeful =
            [Access::Both, Access::Other, Access::Mover].map(|access| -self.equity(access));
        Self { chances: self.chances.turned(), cubeful }
    }
}

/// The height at `x` of the lines that join `corners`.
fn interpolate(corners: &[(f32, f32)], x: f32) -> f32 {
    let next = corners[1..corners.len() - 1].iter().take_while(|corner| corner.0 < x).count() + 1;
    let (left, right) = (corners[next - 1], corners[next]);
    left.1 + (right.1 - left.1) * (x - left.0) / (right.0 - left.0)
}

impl From<&Figures> for Prospects {
    fn from(&[a, b, c, d, e, cubeful @ ..]: &Figures) -> Self {
        Self { chances: Chances([a, b, c, d, e]), cubeful }
    }
}

impl From<Prospects> for Figures {
    fn from(
        Prospects { chances: Chances([a, b, c, d, e]), cubeful: [f, g, h] }: Prospects,
    ) -> Self {
        [a, b, c, d, e, f, g, h]
    }
}
