//! Moves, and the ways in which points can be spent.

use crate::dungeon::Field;
use crate::items::Item;
use crate::runner::{Course, Pause, Runner, Step};

/// A choice of a player, or a roll of the die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) Action);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Place(Item, Field),
    /// Steps up to the next pause, after the card if the turn begins with them.
    Run(Option<u8>, Path),
    Roll(u8),
    Teleport(Field),
    Restart,
    Pay,
}

/// Up to six steps, in three bits each, the first lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path(u32);

impl Path {
    pub fn then(self, step: Step) -> Self {
        let length = (u32::BITS - self.0.leading_zeros()).div_ceil(3);
        Self(self.0 | (step as u32 + 1) << (3 * length))
    }

    pub fn steps(self) -> impl Iterator<Item = Step> {
        let codes = (0..6).map(move |place| (self.0 >> (3 * place) & 7) as usize);
        codes.map_while(|code| Some(Step::ALL[code.checked_sub(1)?]))
    }
}

impl<W: FnMut(Field)> Course<'_, W> {
    /// Each state in which a runner can next pause, with one of the paths that lead to it.
    pub(crate) fn runs(&mut self, start: Runner) -> Vec<(Runner, Path)> {
        let mut reached = Vec::with_capacity(64);
        reached.push((start, Path::default()));
        let mut next = 0;
        while let Some(&(runner, path)) = reached.get(next) {
            next += 1;
            for step in Step::ALL.into_iter().filter(|_| runner.motion.pause == Pause::Steps) {
                if self.objection(&runner, step).is_none() {
                    let after = self.step(runner, step);
                    if !reached.iter().any(|(other, _)| *other == after) {
                        reached.push((after, path.then(step)));
                    }
                }
            }
        }
        reached.retain(|(runner, _)| runner.motion.pause != Pause::Steps);
        reached
    }
}
