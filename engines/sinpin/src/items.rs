//! The things that lie in a dungeon.

use crate::dungeon::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Gem,
    Heart,
    Chest,
    Web,
}

impl Item {
    pub const ALL: [Self; 4] = [Self::Gem, Self::Heart, Self::Chest, Self::Web];

    pub const fn name(self) -> &'static str {
        ["gem", "heart", "chest", "web"][self as usize]
    }

    /// How many of it the box holds.
    pub const fn most(self) -> u8 {
        [16, 4, 4, 8][self as usize]
    }

    const fn slots(self) -> std::ops::Range<usize> {
        let first = [0, 16, 20, 24][self as usize];
        first..first + self.most() as usize
    }

    fn in_slot(slot: usize) -> Self {
        Self::ALL[[16, 20, 24].iter().filter(|&&first| slot >= first).count()]
    }
}

/// A set of the slots of [`Items`].
pub type Slots = u32;

/// Where each item of the box lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Items {
    /// [`Field::NOWHERE`] for an item that is not in the dungeon.
    fields: [Field; 32],
    /// The chests that have had a visitor.
    opened: Slots,
}

impl Items {
    /// The item on a field, and its slot as a set.
    pub fn at(&self, field: Field) -> Option<(Item, Slots)> {
        // Without an early exit, this compiles to a few vector comparisons.
        if !self.fields.iter().fold(false, |found, &other| found | (other == field)) {
            return None;
        }
        let slot = self.fields.iter().position(|&other| other == field)?;
        Some((Item::in_slot(slot), 1 << slot))
    }

    pub fn is_opened(&self, slot: Slots) -> bool {
        self.opened & slot != 0
    }

    pub fn fields(&self, item: Item) -> impl Iterator<Item = Field> + use<'_> {
        self.fields[item.slots()].iter().copied().filter(|&field| field != Field::NOWHERE)
    }

    /// Lays an item down, unless the box has no more of it.
    pub fn add(&mut self, item: Item, field: Field) -> Option<Slots> {
        let slot = item.slots().find(|&slot| self.fields[slot] == Field::NOWHERE)?;
        self.fields[slot] = field;
        Some(1 << slot)
    }

    /// Opens the chests among `visited`, and takes the rest away.
    pub fn use_up(&mut self, visited: Slots) {
        for slot in plywood_core::bits::members(u64::from(visited)) {
            match Item::in_slot(slot) {
                Item::Chest => self.opened |= 1 << slot,
                _ => self.fields[slot] = Field::NOWHERE,
            }
        }
    }

    /// The items that no visit removes.
    pub fn chests(&self) -> Self {
        let mut chests = Self::default();
        chests.fields[Item::Chest.slots()].copy_from_slice(&self.fields[Item::Chest.slots()]);
        chests
    }

    /// A hash that does not depend on which slot holds what.
    pub fn key(&self) -> u64 {
        let lying = (0..32).filter(|&slot| self.fields[slot] != Field::NOWHERE);
        let key = |slot: usize| {
            let kind = 2 * Item::in_slot(slot) as u64 + u64::from(self.is_opened(1 << slot));
            plywood_core::random::mix(kind << 16 | self.fields[slot].index() as u64)
        };
        lying.map(key).fold(0, u64::wrapping_add)
    }
}
