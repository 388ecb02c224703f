//! The fixed fields of a dungeon.

use plywood_core::grid::Square;
use plywood_core::picture::Cell;
use plywood_core::random::mix;

use crate::rules::Rulings;

pub const MAX_COLUMNS: usize = 26;
pub const MAX_ROWS: usize = 40;

/// The length of a row in memory, which has wall around the level.
const STRIDE: u16 = 32;

/// A place in a dungeon, or in the wall around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field(u16);

impl Field {
    pub const NOWHERE: Self = Self(0);

    /// Both count from 0, at the top left.
    pub const fn new(column: usize, row: usize) -> Self {
        Self((row as u16 + 1) * STRIDE + column as u16 + 1)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn cell(self) -> Cell {
        Cell::new((self.0 % STRIDE - 1) as u8, (self.0 / STRIDE - 1) as u8)
    }

    pub const fn above(self) -> Self {
        Self(self.0 - STRIDE)
    }

    pub const fn below(self) -> Self {
        Self(self.0 + STRIDE)
    }

    pub const fn left(self) -> Self {
        Self(self.0 - 1)
    }

    pub const fn right(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Wall,
    Air,
    Door,
    Exit,
    Ladder,
    Spikes,
    Blades,
    Springboard,
    Teleporter,
}

/// What never changes in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub columns: usize,
    pub rows: usize,
    pub door: Field,
    pub exit: Field,
    pub teleporters: Vec<Field>,
    pub key: u64,
    pub tiles: Vec<Tile>,
    pub rulings: Rulings,
}

impl Dungeon {
    pub fn new(
        columns: usize,
        rows: usize,
        rulings: Rulings,
        tile_at: impl Fn(usize, usize) -> Tile,
    ) -> Self {
        let mut dungeon = Self {
            columns,
            rows,
            door: Field::NOWHERE,
            exit: Field::NOWHERE,
            teleporters: Vec::new(),
            key: 0,
            rulings,
            tiles: vec![Tile::Wall; (rows + 2) * usize::from(STRIDE)],
        };
        for field in dungeon.fields() {
            let tile = tile_at(field.cell().column.into(), field.cell().row.into());
            dungeon.tiles[field.index()] = tile;
            dungeon.key = mix(dungeon.key ^ (field.index() as u64) << 8 ^ tile as u64);
            match tile {
                Tile::Door => dungeon.door = field,
                Tile::Exit => dungeon.exit = field,
                Tile::Teleporter => dungeon.teleporters.push(field),
                _ => {}
            }
        }
        dungeon
    }

    /// Its fields, in reading order.
    pub fn fields(&self) -> impl Iterator<Item = Field> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Field::new(column, row)))
    }

    pub fn tile(&self, field: Field) -> Tile {
        self.tiles[field.index()]
    }

    pub fn has_ground(&self, field: Field) -> bool {
        let below = self.tile(field.below());
        below == Tile::Wall || below == Tile::Ladder && self.rulings.ladder_ground
    }

    /// Where the teleporter on `from` leads.
    pub fn destinations(&self, from: Field) -> impl Iterator<Item = Field> {
        let anywhere = self.rulings.teleport_anywhere.then(|| self.fields()).into_iter().flatten();
        let others = self.teleporters.iter().copied().filter(move |&to| to != from);
        others.chain(anywhere.filter(|&to| self.tile(to) == Tile::Air))
    }

    /// Whether a player stays on a field without falling.
    pub fn holds(&self, field: Field) -> bool {
        self.has_ground(field) || self.tile(field) == Tile::Ladder
    }

    pub fn square(&self, field: Field) -> Square {
        Square::new(field.cell().column, self.rows as u8 - 1 - field.cell().row)
    }

    /// The field with a name like `c3`.
    pub fn field(&self, name: &str) -> Option<Field> {
        let (column, rank) =
            name.to_ascii_lowercase().split_at_checked(1).and_then(|(file, rank)| {
                let is_number = rank.bytes().all(|digit| digit.is_ascii_digit());
                Some((
                    file.as_bytes()[0].checked_sub(b'a')?,
                    rank.parse().ok().filter(|_| is_number)?,
                ))
            })?;
        let is_inside = usize::from(column) < self.columns && (1..=self.rows).contains(&rank);
        is_inside.then(|| Field::new(column.into(), self.rows - rank))
    }
}
