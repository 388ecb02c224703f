//! Equities with the cube, by Janowski's model: a blend of a dead cube, and of a live one that is
//! always turned at the perfect moment.

use plywood_search::expectiminimax::Figures;

use super::stakes::{DOUBLINGS, Payoffs, Rung};
use super::{Chances, Stage};
use crate::rules::board::Board;

/// How much of a live cube's worth the real one has.
pub fn efficiency(board: &Board, stage: Stage) -> f32 {
    match stage {
        Stage::Over => 0.0,
        Stage::Contact => 2.0 / 3.0,
        // The shorter a race, the more each roll swings it past the doubling window.
        _ => 0.7 - 5.6 / (f32::from(board.mover.pips()) + 8.0),
    }
}

/// The prospects of the side on roll if it does not double now, in the units of the [`Payoffs`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospects {
    pub chances: Chances,
    /// With the cube as it stands.
    pub no_double: f32,
    /// After each further doubling: with the cube on its own side, and on the other.
    doubled: [[f32; 2]; DOUBLINGS],
}

impl Prospects {
    /// Prospects for money without a cube.
    pub fn cubeless(chances: Chances) -> Self {
        Self { chances, no_double: chances.equity(), ..Self::default() }
    }

    /// Prospects for money, from the equities with a cube at 1 on either side.
    pub fn for_money(chances: Chances, no_double: f32, owned: [f32; 2]) -> Self {
        let doubled = [2.0, 4.0, 8.0].map(|stake| owned.map(|equity| stake * equity));
        Self { chances, no_double, doubled }
    }

    pub fn estimate(chances: Chances, efficiency: f32, payoffs: &Payoffs) -> Self {
        let (mut prospects, mut above) = (Self { chances, ..Self::default() }, None::<Curve>);
        let (win, is_money) = (chances.0[0], payoffs.stakes.needs.is_none());
        for (index, rung) in payoffs.rungs().iter().enumerate().rev() {
            let curve = Curve::new(rung, chances, above, is_money);
            let equity = |[own, other]: [bool; 2]| {
                let blend = curve.at(win, [own, other], efficiency);
                // A side that has nothing to lose by a double can make it at once.
                match above.filter(|_| other && !rung.is_alive[0]) {
                    Some(above) => blend.min(above.at(win, [false; 2], 0.0).max(rung.lost[0])),
                    None => blend,
                }
            };
            if index == 0 {
                prospects.no_double = equity(payoffs.may_double());
            } else if let Some(doubled) = prospects.doubled.get_mut(index - 1) {
                *doubled = [[rung.is_alive[0], false], [false, rung.is_alive[1]]].map(equity);
            }
            above = Some(curve);
        }
        prospects
    }

    /// The equity once the other side has taken a double, or with two `doublings` has beavered it.
    pub fn taken(&self, doublings: usize) -> f32 {
        self.doubled[doublings - 1][1]
    }

    /// If the side on roll should double, by how many doublings the other side's best answer raises
    /// the cube: 0 for a pass.
    pub fn double(&self, payoffs: &Payoffs) -> Option<usize> {
        let answers = [1.0, self.taken(1), self.taken(2)];
        let answers =
            answers.into_iter().enumerate().take(2 + usize::from(payoffs.stakes.has_beavers));
        let (answer, equity) = answers.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let gains = equity > self.no_double || answer > 0 && payoffs.is_double_free();
        (payoffs.may_double()[0] && gains).then_some(answer)
    }

    /// The equity after the right decisions of both sides. In a game that is over, the side on
    /// roll has lost, and gains nothing by a double.
    pub fn equity(&self, payoffs: &Payoffs) -> f32 {
        if payoffs.may_double()[0] {
            self.decided(self.no_double, 0, payoffs)
        } else {
            self.no_double
        }
    }

    /// The better of `no_double` and a double, with the cube on a rung.
    fn decided(&self, no_double: f32, index: usize, payoffs: &Payoffs) -> f32 {
        let rung = &payoffs.rungs()[index];
        if index == DOUBLINGS || !rung.is_alive[0] {
            return no_double;
        }
        let answers =
            self.doubled[index..].iter().take(1 + usize::from(payoffs.stakes.has_beavers));
        no_double.max(answers.fold(rung.won[0], |least, owned| least.min(owned[1])))
    }

    /// The prospects of the side that has just played.
    #[must_use]
    pub fn turned(&self, payoffs: &Payoffs) -> Self {
        let doubled = std::array::from_fn(|index| {
            let [own, other] = self.doubled[index];
            [-other, -self.decided(own, index + 1, payoffs)]
        });
        Self { chances: self.chances.turned(), no_double: -self.equity(payoffs), doubled }
    }
}

/// A chance to win, and the equity there.
type Corner = (f32, f32);

/// The equity with a live cube on one rung: straight lines between its corners.
#[derive(Clone, Copy)]
struct Curve {
    lost: Corner,
    /// Where the side on roll is doubled out, or `lost` if it cannot be.
    take_point: Corner,
    /// Where it doubles the other side out, or `won` if it cannot.
    cash_point: Corner,
    won: Corner,
}

impl Curve {
    /// A side is doubled out where a take would leave it, on the rung `above`, with as much as a pass.
    fn new(rung: &Rung, chances: Chances, above: Option<Self>, is_money: bool) -> Self {
        let [win, gammon, backgammon, lost_gammon, lost_backgammon] = chances.0;
        let mean = |worth: [f32; 3], any: f32, gammon: f32, backgammon: f32| {
            let more = gammon * (worth[1] - worth[0]) + backgammon * (worth[2] - worth[1]);
            worth[0] + more / any.max(1e-6)
        };
        let lost = (0.0, mean(rung.lost, 1.0 - win, lost_gammon, lost_backgammon));
        let won = (1.0, mean(rung.won, win, gammon, backgammon));
        let [take, cash] = match above {
            Some(above) => [
                crossing(above.lost, above.cash_point, rung.lost[0]),
                crossing(above.take_point, above.won, rung.won[0]),
            ],
            // For money every rung is like the next, which leaves one solution.
            None if is_money => {
                let (stake, span) = (rung.won[0], won.1 - lost.1 + rung.won[0] / 2.0);
                [(-lost.1 - stake / 2.0) / span, (stake - lost.1) / span]
            }
            None => [0.0, 1.0],
        };
        let take_point = if rung.is_alive[1] { (take, rung.lost[0]) } else { lost };
        let cash_point = if rung.is_alive[0] { (cash, rung.won[0]) } else { won };
        Self { lost, take_point, cash_point, won }
    }

    /// The equity at a chance to win, if the side on roll and the other may double or not.
    fn at(&self, win: f32, [own, other]: [bool; 2], efficiency: f32) -> f32 {
        let low = if other { self.take_point } else { self.lost };
        let high = if own { self.cash_point } else { self.won };
        let live = match win {
            _ if win < low.0 => height(self.lost, low, win),
            _ if win > high.0 => height(high, self.won, win),
            _ => height(low, high, win),
        };
        let dead = height(self.lost, self.won, win);
        dead + efficiency * (live - dead)
    }
}

/// The equity at a chance to win, on the line between two corners.
fn height(left: Corner, right: Corner, win: f32) -> f32 {
    left.1 + (right.1 - left.1) * (win - left.0) / (right.0 - left.0).max(1e-6)
}

/// The reverse.
fn crossing(left: Corner, right: Corner, equity: f32) -> f32 {
    height((left.1, left.0), (right.1, right.0), equity).clamp(0.0, 1.0)
}

impl From<&Figures> for Prospects {
    fn from(&[a, b, c, d, e, no_double, doubled @ ..]: &Figures) -> Self {
        Self { chances: Chances([a, b, c, d, e]), no_double, doubled: bytemuck::cast(doubled) }
    }
}

impl From<Prospects> for Figures {
    fn from(Prospects { chances, no_double, doubled }: Prospects) -> Self {
        let (Chances([a, b, c, d, e]), [[f, g], [h, i], [j, k]]) = (chances, doubled);
        [a, b, c, d, e, no_double, f, g, h, i, j, k]
    }
}
