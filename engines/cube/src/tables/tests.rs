use std::collections::HashSet;
use std::sync::LazyLock;

use plywood_core::random::{Generator, generator};
use plywood_core::simd::Scalar;
use rand::Rng;

use super::coordinates::{Coordinate, EdgeLayout, OrderedEdgeLayout};
use super::coset::Edges;
use super::symmetry::{EdgeMap, OrderedLayoutMap, SYMMETRIES};
use super::*;
use crate::cube::Cube;
use crate::geometry::Shuffle;
use crate::notation::read_cube;
use crate::size::Size;
use crate::turn::{Turn, TurnSet};

/// In `target/tmp`, where the integration tests keep theirs.
pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let program = std::env::current_exe().unwrap();
    Tables::new(Cache::at(program.ancestors().nth(3).unwrap().join("tmp/tables")))
});

pub fn basic() -> Basic<'static> {
    TABLES.basic(&Signals::new()).unwrap()
}

pub fn large(mib: usize) -> Cosets<'static> {
    TABLES.large(Large::within(Some(mib)).unwrap(), &Signals::new()).unwrap()
}

/// The solved cube after `length` of `turns`, none of which merge.
pub fn wander(turns: TurnSet, length: u32, rng: &mut Generator) -> Cube {
    let (mut cube, mut next) = (Cube::SOLVED, turns);
    for _ in 0..length {
        let turn: Turn = next.nth(rng.random_range(0..next.len())).unwrap();
        (cube, next) = (cube.turned(turn), turns.within(TurnSet::after(turn)));
    }
    cube
}

/// One cube for each value of `key`, by distance: a plain breadth-first search.
pub fn layers<K: std::hash::Hash + Eq>(
    turns: TurnSet,
    deepest: usize,
    key: fn(&Cube) -> K,
) -> Vec<Vec<Cube>> {
    let mut seen = HashSet::from([key(&Cube::SOLVED)]);
    let mut layers = vec![vec![Cube::SOLVED]];
    for depth in 0..deepest {
        let next = layers[depth].iter().flat_map(|cube| turns.map(|turn| cube.turned(turn)));
        layers.push(next.filter(|cube| seen.insert(key(cube))).collect());
    }
    layers
}

fn sizes(layers: &[Vec<Cube>]) -> Vec<usize> {
    layers.iter().map(Vec::len).collect()
}

#[test]
fn phase_one_has_the_published_counts_near_the_goal() {
    let key = |cube: &Cube| {
        let Layouts { corners, edges } = Layouts::of(Scalar, cube).without_layers();
        (corners, edges)
    };
    let layers = layers(TurnSet::ALL, 5, key);
    assert_eq!(sizes(&layers), [1, 4, 50, 592, 7156, 87_236]);
    for (depth, layer) in layers.iter().enumerate() {
        for cube in layer {
            assert_eq!(usize::from(basic().phase_one.bound(cube)), depth);
        }
    }
}

#[test]
fn each_distance_in_phase_one_follows_from_its_neighbours() {
    let (table, mut rng) = (basic().phase_one, generator(2, 0));
    let bound = |cube: &Cube| table.bound(cube);
    for round in 0..20_000 {
        let cube = wander(TurnSet::ALL, 6 + round % 20, &mut rng);
        let nearest = TurnSet::ALL.map(|turn| bound(&cube.turned(turn))).min().unwrap();
        assert!(bound(&cube) == 0 || bound(&cube) == table.packing.deepest.min(nearest + 1));
    }
}

#[test]
fn phase_two_never_overestimates_and_is_mostly_exact() {
    let table = basic().phase_two;
    let bound = |cube: &Cube| {
        let orders = Orders::of(cube);
        u32::from(table.bound(table.request(orders)).max(table.rough_bound(orders)))
    };
    let layers = layers(TurnSet::DOMINO, 6, |cube| *cube);
    assert_eq!(sizes(&layers), [1, 10, 67, 456, 3079, 19_948, 123_074]);
    for (depth, layer) in (0..).zip(&layers) {
        assert!(layer.iter().all(|cube| bound(cube) <= depth));
        assert!(2 * layer.iter().filter(|cube| bound(cube) == depth).count() > layer.len());
    }
    let mut rng = generator(3, 0);
    for length in (7..13).cycle().take(50_000) {
        assert!(bound(&wander(TurnSet::DOMINO, length, &mut rng)) <= length);
    }
}

fn check_large(table: Cosets<'_>) {
    let mut rng = generator(4, 0);
    for length in 0..=table.packing.deepest.into() {
        let bounds = (0..20_000).map(|_| table.bound(&wander(TurnSet::ALL, length, &mut rng)));
        let greatest = u32::from(bounds.max().unwrap());
        assert_eq!(greatest, if length > table.packing.floor.into() { length } else { 0 });
    }
}

#[test]
fn the_smallest_optimal_table_never_overestimates() {
    check_large(large(32));
}

#[test]
#[ignore = "builds a table of 1 GiB"]
fn the_default_optimal_table_never_overestimates() {
    check_large(large(1024));
}

/// The tables of 2432 MiB and more, at a size and a depth that are quick to build.
#[test]
fn a_table_that_knows_the_order_of_edges_never_overestimates() {
    let size = Large::new(32, Edges::Ordered, 5);
    let bytes = Cache::in_memory().load(&size, &Signals::new()).unwrap();
    check_large(size.view(&bytes));
}

/// A table as small as the one above keeps all orders in one cell.
#[test]
fn the_order_of_edges_is_told_apart_and_follows_turns_and_symmetries() {
    let swap = read_cube("(R2 U2)3", Size::Three).unwrap().state.cube;
    assert_eq!(EdgeLayout::of(&swap), EdgeLayout::of(&Cube::SOLVED));
    assert_ne!(OrderedEdgeLayout::of(&swap), OrderedEdgeLayout::of(&Cube::SOLVED));
    let (mut map, mut rng) = (bytemuck::zeroed_box::<OrderedLayoutMap>(), generator(7, 0));
    for (symmetry, turn) in Shuffle::symmetries()[..SYMMETRIES].iter().zip(TurnSet::ALL) {
        let change = |cube: &Cube| cube.seen_through(symmetry).turned(turn);
        map.fill(change);
        for cube in (0..500).map(|_| Cube::random(&mut rng)) {
            let mapped = map.apply(OrderedEdgeLayout::of(&cube) as u32);
            assert_eq!(mapped as usize, OrderedEdgeLayout::of(&change(&cube)));
        }
    }
}

#[test]
fn a_table_of_the_first_release_is_read_as_it_is() {
    /// That of the file that 0.1.0 builds.
    const CHECKSUM: u32 = 0x1138b4c0;
    let (folder, size) = (tempfile::tempdir().unwrap(), Large::SIZES[0]);
    let cache = Cache::at(folder.path());
    cache.build(&size.first_version().unwrap(), &Signals::new()).unwrap();
    let stored = || std::fs::read(cache.path(&size.spec()).unwrap()).unwrap();
    assert_eq!(stored()[28..32], CHECKSUM.to_ne_bytes());
    check_large(Tables::new(cache.clone()).large(size, &Signals::new()).unwrap());
    assert_eq!(stored()[28..32], CHECKSUM.to_ne_bytes());
    let sizes = Large::SIZES.map(|size| size.spec());
    assert!(sizes.iter().all(|spec| spec.earlier.as_ref().is_none_or(|it| it.bytes != spec.bytes)));
}

#[test]
fn tables_keep_to_their_memory() {
    assert!(PhaseOne.spec().bytes + PhaseTwo.spec().bytes <= 128 << 20);
    for mib in [32, 33, 100, 128, 256, 512, 1000, 1024, 1800, 2432, 4000, 8192, 16384] {
        let bytes = Large::within(Some(mib)).unwrap().spec().bytes;
        assert!(((mib << 19) * 9 / 10..=mib << 20).contains(&bytes), "{mib}");
    }
    assert_eq!(Large::within(None), Large::within(Some(1024)));
    assert!(Large::within(Some(31)).is_err());
}
