//! What a game is played for, as the side on roll sees it.

use super::match_equity::MatchEquities;
use crate::rules::position::{Cube, MAX_DOUBLINGS, Position, opponent};
use crate::rules::score::LONGEST_MATCH;

/// The cube as it stands, and after each doubling until it decides the longest match.
pub const MOST_RUNGS: usize = LONGEST_MATCH.ilog2() as usize + 1;
/// A search follows the cube through so many doublings.
pub const DOUBLINGS: usize = 3;

/// Who has the use of the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Both,
    Mover,
    Other,
    /// There is no cube, or it can go no higher.
    Neither,
    /// Both, and gammons count only after one has doubled.
    Jacoby,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stakes {
    pub access: Access,
    pub has_beavers: bool,
    /// None for money.
    pub needs: Option<Needs>,
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// The points that the side on roll needs, and those that the other does.
    pub away: [u8; 2],
    /// The cube, up to a value that decides any match.
    pub cube: u8,
}

/// What each result is worth to the side on roll, at one value of the cube.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rung {
    /// A plain game, a gammon and a backgammon.
    pub won: [f32; 3],
    pub lost: [f32; 3],
    /// Whether the side on roll, and the other, could gain anything by a higher cube.
    pub is_alive: [bool; 2],
}

/// The stakes in figures. A plain win is worth 1 now, and a plain loss -1.
#[derive(Clone, Copy, Debug)]
pub struct Payoffs {
    pub stakes: Stakes,
    rungs: [Rung; MOST_RUNGS],
    count: usize,
}

impl Stakes {
    #[cfg(feature = "train")]
    pub const CUBELESS: Self = Self { access: Access::Neither, has_beavers: false, needs: None };

    pub fn of(table: &Position) -> Self {
        let is_crawford = table.score.is_some_and(|score| score.is_crawford);
        let access = match table.cube.filter(|cube| cube.doublings < MAX_DOUBLINGS && !is_crawford)
        {
            None => Access::Neither,
            Some(cube) if !cube.counts_gammons() => Access::Jacoby,
            Some(Cube { owner: None, .. }) => Access::Both,
            Some(Cube { owner, .. }) if owner == Some(table.on_roll) => Access::Mover,
            Some(_) => Access::Other,
        };
        let cube = table.cube.unwrap_or_default();
        let needs = table.score.map(|score| Needs {
            away: [table.on_roll, opponent(table.on_roll)].map(|seat| score.away(seat)),
            cube: cube.value().min(LONGEST_MATCH.into()) as u8,
        });
        Self { access, has_beavers: cube.allows_beaver(), needs }
    }

    /// As the other side sees them.
    #[must_use]
    pub fn turned(self) -> Self {
        let access = match self.access {
            Access::Mover => Access::Other,
            Access::Other => Access::Mover,
            same => same,
        };
        let turn = |needs: Needs| Needs { away: [needs.away[1], needs.away[0]], ..needs };
        Self { access, needs: self.needs.map(turn), ..self }
    }

    /// Once the other side has taken a double, or with two `doublings` has beavered it.
    #[must_use]
    pub fn taken(self, doublings: usize) -> Self {
        let raise = |needs: Needs| Needs {
            cube: needs.cube.min(LONGEST_MATCH >> doublings) << doublings,
            ..needs
        };
        Self { access: Access::Other, needs: self.needs.map(raise), ..self }
    }

    /// Whether only the points of this game count, at a stake that cannot change.
    pub fn is_cubeless_money(self) -> bool {
        self.access == Access::Neither && self.needs.is_none()
    }

    pub fn key(self) -> u64 {
        let Needs { away: [own, other], cube } =
            self.needs.unwrap_or(Needs { away: [0; 2], cube: 0 });
        u64::from_le_bytes([self.access as u8, self.has_beavers.into(), own, other, cube, 0, 0, 0])
    }

    /// In a match, the chance to win it after a plain loss and after a plain win.
    pub fn match_chances(self, table: &MatchEquities) -> Option<[f64; 2]> {
        let Needs { away, cube } = self.needs?;
        Some([-1, 1].map(|sign| table.after(away, sign * i32::from(cube))))
    }

    pub fn payoffs(self, table: &MatchEquities) -> Payoffs {
        let mut payoffs =
            Payoffs { stakes: self, rungs: [Rung::default(); MOST_RUNGS], count: DOUBLINGS + 1 };
        let has_cube = self.access != Access::Neither;
        let Some((Needs { away, cube }, [loss, win])) = self.needs.zip(self.match_chances(table))
        else {
            for (rung, stake) in payoffs.rungs.iter_mut().zip([1.0, 2.0, 4.0, 8.0]) {
                let is_flat = stake == 1.0 && self.access == Access::Jacoby;
                let won = if is_flat { [1.0; 3] } else { [stake, 2.0 * stake, 3.0 * stake] };
                *rung = Rung { won, lost: won.map(|points| -points), is_alive: [has_cube; 2] };
            }
            return payoffs;
        };
        let scale = 2.0 / (win - loss).max(1e-12);
        let worth = |points| ((table.after(away, points) - loss) * scale - 1.0) as f32;
        for (index, rung) in payoffs.rungs.iter_mut().enumerate() {
            let stake = i32::from(cube) << index;
            let [won, lost] = [stake, -stake].map(|stake| [1, 2, 3].map(|it| worth(it * stake)));
            *rung = Rung { won, lost, is_alive: away.map(|away| has_cube && stake < away.into()) };
            payoffs.count = index + 1;
            if index >= DOUBLINGS && rung.is_alive == [false; 2] {
                break;
            }
        }
        payoffs
    }
}

impl Payoffs {
    /// From the present value of the cube up. There are more than [`DOUBLINGS`].
    pub fn rungs(&self) -> &[Rung] {
        &self.rungs[..self.count]
    }

    /// Whether the side on roll, and the other, may double now with any gain.
    pub fn may_double(&self) -> [bool; 2] {
        let (access, [own, other]) = (self.stakes.access, self.rungs[0].is_alive);
        [own && access != Access::Other, other && access != Access::Mover]
    }

    /// Whether the side on roll has nothing to lose by a double: the match goes with the game anyway.
    pub fn is_double_free(&self) -> bool {
        self.may_double()[0] && !self.rungs[0].is_alive[1]
    }

    /// What each of the chances adds to the equity, if the stake stays as it is.
    pub fn weights(&self) -> [f32; 5] {
        // Under the Jacoby rule, the cube will most likely be turned before a gammon.
        let (Rung { won, lost, .. }, scale) = match self.stakes.access {
            Access::Jacoby => (self.rungs[1], 0.5),
            _ => (self.rungs[0], 1.0),
        };
        [won[0] - lost[0], won[1] - won[0], won[2] - won[1], lost[1] - lost[0], lost[2] - lost[1]]
            .map(|weight| scale * weight)
    }
}
