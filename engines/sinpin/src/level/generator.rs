//! Random levels of the usual size: storeys, joined by ladders and holes, and strewn with traps.

use plywood_core::random::{Generator, generator};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Atlas, FAR, Sketch, Symbol};
use crate::dungeon::Tile;
use crate::items::Item;
use crate::rules::Rulings;

const COLUMNS: usize = 19;
const ROWS: usize = 14;

/// The rows of the floors, from the top.
const STOREYS: [&[usize]; 4] = [&[2, 6, 9, 13], &[3, 6, 10, 13], &[2, 5, 9, 13], &[3, 7, 10, 13]];

const ITEMS: [(Item, usize); 4] =
    [(Item::Gem, 16), (Item::Heart, 3), (Item::Chest, 2), (Item::Web, 4)];

/// The level of a seed. Whoever can rest on a field of it can go on to the exit, and from the door
/// a way leads there unhurt.
pub fn generate(seed: u64) -> Sketch {
    let mut rng = generator(seed, 0);
    loop {
        let mut draft = Draft { rows: vec![vec![Symbol::AIR; COLUMNS]; ROWS], rng: &mut rng };
        draft.build();
        if let Some(sketch) = draft.furnish().filter(is_fair) {
            return sketch;
        }
    }
}

fn is_fair(sketch: &Sketch) -> bool {
    sketch.level(Rulings::OF_GENERATOR).is_ok_and(|level| {
        let (dungeon, atlas) = (&level.dungeon, Atlas::new(&level.dungeon, &level.items));
        let (wounds, to_exit) = (atlas.wounds_from_door(), atlas.distances_to(dungeon.exit));
        let mut rests = dungeon.fields().filter(|&field| wounds[field.index()] != FAR);
        wounds[dungeon.exit.index()] == 0
            && rests.all(|field| field == dungeon.exit || to_exit[field.index()] != FAR)
    })
}

struct Draft<'a> {
    rows: Vec<Vec<Symbol>>,
    rng: &'a mut Generator,
}

impl Draft<'_> {
    fn set(&mut self, column: usize, row: usize, tile: Tile) {
        self.rows[row][column] = Symbol::Tile(tile);
    }

    /// Puts `tile` on a free field of the floor in row `floor`, among `columns`.
    fn stand(
        &mut self,
        tile: Tile,
        floor: usize,
        columns: std::ops::Range<usize>,
    ) -> Option<usize> {
        let is_free = |&column: &usize| {
            let beside = column.saturating_sub(1)..(column + 2).min(COLUMNS);
            self.rows[floor][column] == Symbol::Tile(Tile::Wall)
                && self.rows[floor - 1][beside].iter().all(|&symbol| symbol == Symbol::AIR)
        };
        let column = *columns.filter(is_free).collect::<Vec<_>>().choose(self.rng)?;
        self.set(column, floor - 1, tile);
        Some(column)
    }

    fn build(&mut self) {
        let floors = STOREYS[self.rng.random_range(0..STOREYS.len())];
        floors.iter().for_each(|&floor| self.rows[floor].fill(Symbol::Tile(Tile::Wall)));
        let mut ends = [0..3, COLUMNS - 3..COLUMNS];
        ends.shuffle(self.rng);
        self.stand(Tile::Door, ROWS - 1, ends[0].clone());
        self.stand(Tile::Exit, floors[0], ends[1].clone());
        for pair in floors.windows(2) {
            for half in [0..COLUMNS / 2, COLUMNS / 2..COLUMNS] {
                if let Some(column) = self.stand(Tile::Ladder, pair[1], half) {
                    (pair[0]..pair[1]).for_each(|row| self.set(column, row, Tile::Ladder));
                }
            }
        }
        for &floor in floors {
            for _ in 0..2 {
                let pitfall = if floor == ROWS - 1 { Tile::Spikes } else { Tile::Air };
                if let Some(column) = self.stand(Tile::Air, floor, 1..COLUMNS - 1) {
                    self.set(column, floor, pitfall);
                }
                let obstacles =
                    [Tile::Wall, Tile::Wall, Tile::Springboard, Tile::Blades, Tile::Spikes];
                let obstacle = obstacles[self.rng.random_range(0..obstacles.len())];
                self.stand(obstacle, floor, 0..COLUMNS);
            }
        }
        if self.rng.random() {
            self.stand(Tile::Teleporter, floors[1], ends[0].clone());
            self.stand(Tile::Teleporter, ROWS - 1, ends[1].clone());
        }
    }

    /// Lays items on fields that can be reached.
    fn furnish(mut self) -> Option<Sketch> {
        let level = Sketch::new(self.rows.clone()).level(Rulings::OF_GENERATOR).ok()?;
        let (dungeon, atlas) = (&level.dungeon, Atlas::new(&level.dungeon, &level.items));
        let mut fields: Vec<_> =
            dungeon.fields().filter(|&at| dungeon.tile(at) == Tile::Air).collect();
        fields.shuffle(self.rng);
        let is_near = |&field: &_| atlas.distances_to(field)[dungeon.door.index()] != FAR;
        let mut cells = fields.into_iter().filter(is_near).map(|field| field.cell());
        for item in ITEMS.into_iter().flat_map(|(item, count)| std::iter::repeat_n(item, count)) {
            let cell = cells.next()?;
            self.rows[usize::from(cell.row)][usize::from(cell.column)] = Symbol::Item(item);
        }
        Some(Sketch::new(self.rows))
    }
}
