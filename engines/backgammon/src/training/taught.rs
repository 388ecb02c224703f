//! A round with a teacher. Its labels never go stale, so they are kept, and fitted again in every
//! later round.

use std::io;

use plywood_core::Error;
use plywood_core::random::{generator, mix};
use plywood_core::training::{Progress, check_signals, if_intact, part};
use rayon::prelude::*;

use super::examples::{Example, Pair};
use super::games::Labels;
use super::school::School;
use super::teacher::Teacher;
use super::{PARTS, Run};
use crate::evaluation::nets::Nets;

const FIRST_RATE: f32 = 0.003;
/// One pair in so many, from the last games, is held out.
const HELD_OUT: usize = 100;
/// The rate falls, and the stop signal is seen, after each spell of so many pairs.
const PAIRS_A_SPELL: usize = 20_000;

impl Run<'_> {
    pub(super) fn taught_round(
        &self,
        round: u32,
        start: Nets,
        teachers: &mut [Teacher],
    ) -> Result<Nets, Error> {
        let plan = self.plan;
        let mut pairs = Vec::new();
        // Without a start, the first round has no networks to play with, and is not taught.
        for taught in if plan.start.is_some() { 1 } else { 2 }..=round {
            for part in 1..=PARTS {
                pairs.extend(self.taught_part(taught, part, &start, teachers)?);
            }
        }
        let held_out = pairs.split_off(pairs.len() - pairs.len() / HELD_OUT);
        let mut rng = generator(self.seed(round), u64::MAX);
        let mut school = School::new(Some(start), &mut rng);
        school.remember(&pairs, usize::MAX);
        let spells = pairs.len().div_ceil(PAIRS_A_SPELL);
        drop(pairs);
        for epoch in 0..plan.epochs {
            let mut loss = 0.0;
            for spell in 0..spells {
                check_signals(self.signals)?;
                let done = (epoch as f32 + spell as f32 / spells as f32) / plan.epochs as f32;
                let share = 1.0 / spells as f64;
                loss += share * school.revise(share, FIRST_RATE * (1.005 - done), &mut rng);
            }
            let held_out_loss = school.examine(&held_out);
            (self.progress)(Progress::Fitted { round, epoch: epoch + 1, loss, held_out_loss });
        }
        self.save(round, PARTS, &school.nets())?;
        Ok(school.nets())
    }

    fn seed(&self, round: u32) -> u64 {
        mix(self.plan.seed) ^ mix(round.into())
    }

    /// One part of a round's pairs: read if it is on disk, and else played by `nets` and labelled.
    fn taught_part(
        &self,
        round: u32,
        part: u32,
        nets: &Nets,
        teachers: &mut [Teacher],
    ) -> Result<Vec<Pair>, Error> {
        let path = self.plan.folder.join(format!("round-{round}-part-{part}.pairs"));
        let total = self.plan.positions_in(round);
        let (wanted, count) =
            (total.div_ceil(PARTS.into()), |pairs: &[Pair]| 2 * pairs.len() as u64);
        let is_sound = |pairs: &[Pair]| {
            count(pairs) >= wanted && pairs.as_flattened().iter().all(Example::is_sound)
        };
        if let Some(stored) = if_intact(part::load(&path, is_sound), self.progress) {
            return Ok(stored);
        }
        let mut pairs = Vec::new();
        while count(&pairs) < wanted {
            let done = total * u64::from(part - 1) / u64::from(PARTS) + count(&pairs);
            (self.progress)(Progress::Playing { round, done, total });
            let seed = self.seed(round) ^ mix(done);
            let played = self.play(nets, Labels::Depth(0), wanted - count(&pairs), seed)?;
            pairs.extend(self.relabel(played, teachers)?);
        }
        part::save(&path, &pairs)?;
        Ok(pairs)
    }

    fn relabel(&self, mut pairs: Vec<Pair>, teachers: &mut [Teacher]) -> Result<Vec<Pair>, Error> {
        let plies =
            if let Labels::Depth(plies) = Labels::within(self.plan.nodes) { plies } else { 3 };
        let share = pairs.len().div_ceil(teachers.len()).max(1);
        let taught = pairs.par_chunks_mut(share).zip(teachers).try_for_each(|(pairs, teacher)| {
            for pair in pairs.iter_mut().take_while(|_| !self.signals.is_stopped()) {
                let mut ask =
                    |board| io::Result::Ok(Example::new(&board, teacher.label(&board, plies)?));
                let first = ask(pair[0].board())?;
                *pair = [first, if pair[0] == pair[1] { first } else { ask(pair[1].board())? }];
            }
            io::Result::Ok(())
        });
        check_signals(self.signals)?;
        taught.map_err(|cause| Error::Failed(format!("the teacher failed: {cause}")))?;
        Ok(pairs)
    }
}
