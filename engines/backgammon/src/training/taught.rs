//! A round with a teacher. Its labels never go stale, so they are kept, and fitted again in every
//! later round.

use std::sync::PoisonError;

use plywood_core::Error;
use plywood_core::random::{generator, mix};
use plywood_search::training::Round;
use rayon::prelude::*;

use super::examples::{Example, Pair};
use super::games::Labels;
use super::learners::Learners;
use super::{PARTS, SelfPlay};
use crate::evaluation::nets::Nets;

const FIRST_RATE: f32 = 0.002;
/// One pair in so many, from the last games, is held out.
const HELD_OUT: usize = 100;
/// The rate falls, and the stop signal is seen, after each spell of so many pairs.
const PAIRS_A_SPELL: usize = 20_000;
const PAIRS_A_QUESTION: usize = 512;

impl SelfPlay {
    pub(super) fn taught_round(&self, round: &Round<'_>, start: Nets) -> Result<Nets, Error> {
        let plan = round.plan;
        let mut pairs = Vec::new();
        // Without a start, the first round has no networks to play with, and is not taught.
        let mut taught = *round;
        for number in if plan.start.is_some() { 1 } else { 2 }..=round.number {
            taught.number = number;
            for part in 1..=PARTS {
                pairs.extend(self.taught_part(&taught, part, &start)?);
            }
        }
        let held_out = pairs.split_off(pairs.len() - pairs.len() / HELD_OUT);
        let mut rng = generator(seed(round), u64::MAX);
        let mut learners = Learners::new(Some(start), &mut rng);
        learners.remember(&pairs, usize::MAX);
        let spells = pairs.len().div_ceil(PAIRS_A_SPELL);
        drop(pairs);
        for epoch in 0..plan.epochs {
            let mut loss = 0.0;
            for spell in 0..spells {
                round.check_signals()?;
                let done = (epoch as f32 + spell as f32 / spells as f32) / plan.epochs as f32;
                let share = 1.0 / spells as f64;
                loss += share * learners.fit(share, FIRST_RATE * (1.005 - done), &mut rng);
            }
            let held_out_loss = learners.loss_on(&held_out);
            round.fitted(epoch + 1, loss, held_out_loss);
        }
        round.save(self, PARTS, &learners.nets())?;
        Ok(learners.nets())
    }

    /// One part of a round's pairs: read if it is on disk, and else played by `nets` and labelled.
    fn taught_part(&self, round: &Round<'_>, part: u32, nets: &Nets) -> Result<Vec<Pair>, Error> {
        let total = round.plan.positions_in(round.number);
        let (wanted, count) =
            (total.div_ceil(PARTS.into()), |pairs: &[Pair]| 2 * pairs.len() as u64);
        let is_sound = |pairs: &[Pair]| {
            count(pairs) >= wanted && pairs.as_flattened().iter().all(Example::is_sound)
        };
        round.keep(&format!("round-{}-part-{part}.pairs", round.number), is_sound, || {
            let mut pairs = Vec::new();
            while count(&pairs) < wanted {
                let done = total * u64::from(part - 1) / u64::from(PARTS) + count(&pairs);
                round.played(done, total);
                let (left, seed) = (wanted - count(&pairs), seed(round) ^ mix(done));
                pairs.extend(
                    self.relabel(round, self.play(round, nets, Labels::Depth(0), left, seed)?)?,
                );
            }
            Ok(pairs)
        })
    }

    fn relabel(&self, round: &Round<'_>, mut pairs: Vec<Pair>) -> Result<Vec<Pair>, Error> {
        let plies =
            if let Labels::Depth(plies) = Labels::within(round.plan.nodes) { plies } else { 3 };
        let mut teachers = self.teachers.lock().unwrap_or_else(PoisonError::into_inner);
        let share = pairs.len().div_ceil(teachers.len()).max(1);
        let taught =
            pairs.par_chunks_mut(share).zip(&mut *teachers).try_for_each(|(pairs, teacher)| {
                // Deep labels take long, and the stop signal is seen only between questions.
                let questions = pairs.chunks_mut(if plies == 0 { PAIRS_A_QUESTION } else { 1 });
                (questions.take_while(|_| !round.signals.is_stopped()))
                    .try_for_each(|pairs| teacher.relabel(pairs, plies))
            });
        round.check_signals()?;
        taught.map_err(|cause| Error::Failed(format!("the teacher failed: {cause}")))?;
        Ok(pairs)
    }
}

fn seed(round: &Round<'_>) -> u64 {
    mix(round.plan.seed) ^ mix(round.number.into())
}
