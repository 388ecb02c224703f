//! Judges a position by playing the race out on the [`Atlas`]: whoever can reach a gem first takes
//! it and goes on from there, and then all make for the exit.

use plywood_core::text::quoted;
use plywood_core::{EngineOptions, Error, InputError, MAX_SEATS, Search};
use plywood_search::maxn::{MaxN, Prospects, Values};

use crate::Position;
use crate::dungeon::{Dungeon, Field, Tile};
use crate::items::{Item, Items};
use crate::level::{Atlas, FAR, TURN_COST};
use crate::runner::Pause;

/// The cost of a way at whose end a gem is worth half of one in hand.
const HALVING_COST: f32 = 120.0;

/// What a win is worth beyond its lead, in gems.
const WIN: f32 = 5.0;

/// The time that a plan leaves over before the last round ends, as a cost.
const SPARE_COST: f32 = 4.0 * TURN_COST;

pub fn new(options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
    options.check_names(&["style"])?;
    let only_runs = match options.get("style") {
        None | Some("planner") => false,
        Some("runner") => true,
        Some(other) => {
            let choices = format!("style is planner or runner, not {}", quoted(other));
            return Err(InputError::new(choices).into());
        }
    };
    Ok(Box::new(MaxN::new(Planner { only_runs, surveyed: None }, options)))
}

struct Planner {
    /// It cares for nothing but the exit.
    only_runs: bool,
    /// The atlas, and the dungeon's key and the chests for which it holds.
    surveyed: Option<((u64, Items), Atlas)>,
}

/// A player in the race that is played out.
#[derive(Clone, Copy)]
struct Racer {
    seat: usize,
    field: usize,
    clock: f32,
}

impl Prospects<Position> for Planner {
    fn begin(&mut self, root: &Position) {
        let subject = (root.dungeon.key, root.items.chests());
        if self.surveyed.as_ref().is_none_or(|(known, _)| *known != subject) {
            self.surveyed = Some((subject, Atlas::new(&root.dungeon, &root.items)));
        }
    }

    fn values(&self, position: &Position) -> Values {
        let Some((_, atlas)) = &self.surveyed else { return Values::default() };
        if self.only_runs {
            let to_exit = atlas.distances_to(position.dungeon.exit);
            return position.runners.map(|runner| match runner.motion.pause {
                Pause::Out => 0.0,
                _ => -f32::from(to_exit[runner.field.index()].min(999)) / 10.0,
            });
        }
        let gems = expected_gems(position, atlas);
        std::array::from_fn(|seat| {
            let rivals =
                || (0..position.rules.seats).filter(|&rival| rival != seat).map(|at| gems[at]);
            let best = rivals().fold(f32::MIN, f32::max);
            let mean = rivals().sum::<f32>() / (position.rules.seats - 1) as f32;
            let won = if position.is_over() { (gems[seat] - best).clamp(-1.0, 1.0) } else { 0.0 };
            gems[seat] - best.midpoint(mean) + WIN * won
        })
    }

    fn is_mid_turn(&self, position: &Position) -> bool {
        position.runner().motion.pause != Pause::Rest
    }
}

fn expected_gems(position: &Position, atlas: &Atlas) -> Values {
    let mut gems = position.runners.map(|runner| f32::from(runner.gems));
    if position.is_over() {
        return gems;
    }
    let (dungeon, seats) = (&*position.dungeon, position.rules.seats);
    let racer = |seat: usize| {
        let waits = (seat + seats - position.mover) % seats;
        let clock = TURN_COST * waits as f32 / seats as f32;
        Racer { seat, field: position.runners[seat].field.index(), clock }
    };
    let inside = (0..seats).filter(|&seat| position.runners[seat].motion.pause != Pause::Out);
    let mut racers: arrayvec::ArrayVec<_, MAX_SEATS> = inside.map(racer).collect();
    let time_left = TURN_COST * f32::from(position.rules.rounds + 1 - position.round);
    let to_exit = atlas.distances_to(dungeon.exit);
    // Each gem with the ways to it, where it leaves its taker, and the latest time to take it.
    let target = |gem| {
        let landing = landing(dungeon, gem).index();
        (atlas.distances_to(gem), landing, time_left - SPARE_COST - f32::from(to_exit[landing]))
    };
    let mut targets: arrayvec::ArrayVec<_, 16> =
        position.items.fields(Item::Gem).map(target).collect();
    loop {
        let mut first = (f32::from(FAR), 0, 0);
        for (gem, &(distances, _, latest)) in targets.iter().enumerate() {
            for (taker, racer) in racers.iter().enumerate() {
                let arrival = racer.clock + f32::from(distances[racer.field]);
                if arrival < first.0.min(latest) {
                    first = (arrival, gem, taker);
                }
            }
        }
        let (arrival, gem, taker) = first;
        if arrival >= f32::from(FAR) {
            break;
        }
        (racers[taker].clock, racers[taker].field) = (arrival, targets.swap_remove(gem).1);
        gems[racers[taker].seat] += worth_after(arrival);
    }
    racers.iter_mut().for_each(|racer| racer.clock += f32::from(to_exit[racer.field]));
    for racer in &racers {
        let runner = position.runners[racer.seat];
        let lead =
            |other: &Racer| (0.5 + (other.clock - racer.clock) / (4.0 * TURN_COST)).clamp(0.0, 1.0);
        // Against itself a racer has half a lead.
        let prize = 0.5 + racers.iter().map(lead).sum::<f32>();
        let risk = if runner.motion.pause == Pause::Blades { 0.5 } else { 0.0 };
        let in_time = (1.0 + (time_left - racer.clock) / SPARE_COST).clamp(0.2, 1.0);
        gems[racer.seat] +=
            (prize + f32::from(runner.health) - risk) * in_time * worth_after(racer.clock);
    }
    gems
}

fn worth_after(cost: f32) -> f32 {
    HALVING_COST / (HALVING_COST + cost)
}

/// Where a fall from `field` ends, short of the exit.
fn landing(dungeon: &Dungeon, field: Field) -> Field {
    let mut at = field;
    while !dungeon.holds(at) && !matches!(dungeon.tile(at.below()), Tile::Exit) {
        at = at.below();
    }
    at
}
