//! Where the runners of many games have fallen, been hurt, and never been.

use std::collections::{BTreeMap, BTreeSet};

use plywood_core::picture::{Picture, Rgb};
use plywood_core::survey::{Spot, Survey};
use plywood_core::{Notation, Position as _};

use crate::dungeon::{Field, Tile};
use crate::level::{Sketch, Symbol};
use crate::moves::Action;
use crate::{Move, Position, notation};

/// A drop of fewer rows is only a step down.
const LEAST_FALL: u8 = 2;

/// So many spots of a kind are named in a note.
const MOST_NAMED: usize = 8;

const FALL_TINT: Rgb = Rgb(250, 196, 96);
const WOUND_TINT: Rgb = Rgb(240, 132, 120);
const UNREACHED_TINT: Rgb = Rgb(168, 184, 216);

#[derive(Default)]
struct Tracks {
    entered: BTreeSet<Field>,
    falls: BTreeMap<Field, u32>,
    wounds: BTreeMap<Field, u32>,
}

impl Tracks {
    fn follow(&mut self, start: &Position, moves: &[String]) -> Option<()> {
        let (mut position, dungeon) = (start.clone(), &*start.dungeon);
        // The last field on which each runner had a hold.
        let mut ledges = start.runners.map(|runner| runner.field);
        for text in moves {
            let mv @ Move(action) = position.read_move(text).ok()?;
            let ledge = &mut ledges[position.mover];
            let after = position.runner_along(action, |field| {
                self.entered.insert(field);
                if dungeon.holds(field) {
                    if field.cell().row >= ledge.cell().row + LEAST_FALL {
                        *self.falls.entry(*ledge).or_default() += 1;
                    }
                    *ledge = field;
                }
            });
            if matches!(action, Action::Teleport(_) | Action::Restart) {
                *ledge = after.field;
            } else if after.health < position.runner().health {
                *self.wounds.entry(after.field).or_default() += 1;
            }
            self.entered.extend([position.runner().field, after.field]);
            position.play(mv);
        }
        Some(())
    }
}

/// None if a move is not legal.
pub fn of(start: &Position, games: &[&[String]]) -> Option<Survey> {
    let (mut tracks, dungeon) = (Tracks::default(), &*start.dungeon);
    games.iter().try_for_each(|moves| tracks.follow(start, moves))?;
    let sketch = Sketch::of(dungeon, &start.items);
    let symbol_at =
        |field: Field| sketch.rows[usize::from(field.cell().row)][usize::from(field.cell().column)];
    let is_worth_reaching = |field: Field| match symbol_at(field) {
        Symbol::Tile(Tile::Wall | Tile::Spikes | Tile::Blades) => false,
        Symbol::Tile(Tile::Air) => dungeon.has_ground(field),
        _ => true,
    };
    let unreached = dungeon.fields().filter(|at| !tracks.entered.contains(at));
    let unreached = unreached.filter(|&field| is_worth_reaching(field)).map(|field| (field, 0));
    let mut picture = notation::draw(&sketch);
    let mut spots = |counts: BTreeMap<Field, u32>, tint| {
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(at, count)| (std::cmp::Reverse(count), symbol_at(at) == Symbol::AIR));
        let spot = |(field, count): (Field, u32)| {
            tint_point(&mut picture, field, tint);
            let holds = Symbol::ALL.iter().find(|(symbol, ..)| *symbol == symbol_at(field));
            Spot {
                point: dungeon.square(field).to_string(),
                holds: holds.filter(|it| it.0 != Symbol::AIR).map_or("floor", |&(_, name, _)| name),
                per_game: f64::from(count) / games.len() as f64,
            }
        };
        counts.into_iter().map(spot).collect::<Vec<_>>()
    };
    let unreached = spots(unreached.collect(), UNREACHED_TINT);
    let (falls, wounds) = (spots(tracks.falls, FALL_TINT), spots(tracks.wounds, WOUND_TINT));
    let counted = |spot: &Spot| format!("{} {:.2}", spot.point, spot.per_game);
    picture.notes = vec![
        note("Falls a game, from (yellow)", &falls, counted),
        note("Wounds a game, on (red)", &wounds, counted),
        note("Never reached (blue)", &unreached, |spot| format!("{} {}", spot.holds, spot.point)),
    ];
    Some(Survey { picture, falls, wounds, unreached })
}

fn tint_point(picture: &mut Picture, field: Field, tint: Rgb) {
    if let Some(index) = picture.index_of(field.cell()) {
        picture.points[index].ground = tint;
    }
}

fn note(title: &str, spots: &[Spot], name: impl Fn(&Spot) -> String) -> String {
    let mut names: Vec<_> = spots.iter().take(MOST_NAMED).map(name).collect();
    match spots.len() {
        0 => names.push("none".to_owned()),
        all if all > MOST_NAMED => names.push(format!("and {} more", all - MOST_NAMED)),
        _ => {}
    }
    format!("{title}: {}", names.join(", "))
}
