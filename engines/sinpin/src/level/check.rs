//! Finds what would spoil a race: an exit that cannot be reached, or a pit that cannot be left.

use plywood_core::InputError;

use super::{Atlas, FAR, Level, Sketch};
use crate::items::Item;
use crate::runner::{FULL_HEALTH, PRICE_OF_HEALTH};

/// The first such fault of `level`, which was read from `sketch`.
pub fn check(Level { dungeon, items }: &Level, sketch: &Sketch) -> Result<(), InputError> {
    let atlas = Atlas::new(dungeon, items);
    let (wounds, to_exit) = (atlas.wounds_from_door(), atlas.distances_to(dungeon.exit));
    let count = |item| items.fields(item).count() as u16;
    let bearable =
        u16::from(FULL_HEALTH) - 1 + count(Item::Heart) + count(Item::Gem) / PRICE_OF_HEALTH;
    match wounds[dungeon.exit.index()] {
        FAR => return Err(sketch.fault(dungeon.exit, "the exit cannot be reached from the door")),
        least if least > bearable => {
            let cause = format!("the exit cannot be reached alive: every way costs {least} health");
            return Err(sketch.fault(dungeon.exit, cause));
        }
        _ => {}
    }
    let can_be_hurt = atlas.can_be_hurt();
    let is_pit = |at: usize| wounds[at] != FAR && to_exit[at] == FAR && !can_be_hurt[at];
    match dungeon.fields().find(|&field| field != dungeon.exit && is_pit(field.index())) {
        Some(pit) => Err(sketch.fault(pit, "this pit cannot be left")),
        None => Ok(()),
    }
}
