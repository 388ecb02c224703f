//! How far it is from anywhere to anywhere, for a player who always holds the right card.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::OnceLock;

use crate::dungeon::{Dungeon, Field, Tile};
use crate::items::Items;
use crate::runner::{Course, FULL_HEALTH, Motion, Pause, Runner};

/// The distance to what cannot be reached.
pub const FAR: u16 = u16::MAX;

/// A way costs its points, and this much more for each turn, roll and health that it takes.
const TURN: u16 = 2;
const ROLL: u16 = 5;
const WOUND: u16 = 9;

/// What a turn covers with the cards as they really come.
pub const TURN_COST: f32 = 4.7;

#[derive(Clone, Copy)]
struct Edge {
    /// The node at its other end.
    other: u32,
    cost: u16,
    wounds: u16,
}

/// A graph of the pauses of a runner. The first nodes are its rests, by their fields' indices.
pub struct Atlas {
    door: usize,
    onward: Vec<Vec<Edge>>,
    backward: Vec<Vec<Edge>>,
    /// For each field, the edges that pass through it, by their first nodes.
    passing: Vec<Vec<Edge>>,
    distances: Vec<OnceLock<Vec<u16>>>,
}

impl Atlas {
    pub fn new(dungeon: &Dungeon, items: &Items) -> Self {
        let fields = dungeon.tiles.len();
        let mut passing = vec![Vec::<Edge>::new(); fields];
        let mut onward = vec![Vec::new(); fields];
        let open = dungeon.fields().filter(|&field| dungeon.tile(field) != Tile::Wall);
        let mut waiting: Vec<_> = open.map(|field| (Runner::at(field), field.index())).collect();
        let mut nodes: HashMap<_, _> = waiting.iter().copied().collect();
        while let Some((runner, node)) = waiting.pop() {
            let mut pass = |field: Field, cost| {
                let edges = &mut passing[field.index()];
                if edges.last().is_none_or(|last| last.other != node as u32) {
                    edges.push(Edge { other: node as u32, cost, wounds: 0 });
                }
            };
            for (after, cost) in continuations(dungeon, &items.chests(), runner, &mut pass) {
                let wounds = u16::from(FULL_HEALTH - after.health);
                let motion = Motion { lucky_rolls: 0, ..after.motion };
                let after = match motion.pause {
                    Pause::Fainted => Runner::at(dungeon.door),
                    Pause::Out => Runner::at(dungeon.exit),
                    _ => Runner { motion, ..Runner::at(after.field) },
                };
                let other = *nodes.entry(after).or_insert_with(|| {
                    waiting.push((after, onward.len()));
                    onward.push(Vec::new());
                    onward.len() - 1
                });
                onward[node].push(Edge {
                    other: other as u32,
                    cost: cost + WOUND * wounds,
                    wounds,
                });
            }
        }
        let mut backward = vec![Vec::new(); onward.len()];
        for (node, edges) in onward.iter_mut().enumerate() {
            edges.sort_unstable_by_key(|edge| (edge.other, edge.wounds, edge.cost));
            edges.dedup_by_key(|edge| (edge.other, edge.wounds));
            for &edge in &*edges {
                backward[edge.other as usize].push(Edge { other: node as u32, ..edge });
            }
        }
        let distances = vec![OnceLock::new(); fields];
        Self { door: dungeon.door.index(), onward, backward, passing, distances }
    }

    /// By the index of a field, the cost of passing through `target` from a rest there.
    pub fn distances_to(&self, target: Field) -> &[u16] {
        self.distances[target.index()].get_or_init(|| {
            let starts = self.passing[target.index()].iter().map(|edge| (edge.cost, edge.other));
            least_sums(&self.backward, starts, |edge| edge.cost)
        })
    }

    /// By the index of a field, the least health that it costs to come to rest there.
    pub fn wounds_from_door(&self) -> Vec<u16> {
        least_sums(&self.onward, [(0, self.door as u32)], |edge| edge.wounds)
    }

    /// Whether a runner that rests on a field can be hurt, and so faint its way back to the door.
    pub fn can_be_hurt(&self) -> Vec<bool> {
        let is_harmful = |&node: &usize| self.onward[node].iter().any(|edge| edge.wounds > 0);
        let starts = (0..self.onward.len()).filter(is_harmful).map(|node| (0, node as u32));
        least_sums(&self.backward, starts, |_| 0).into_iter().map(|sum| sum != FAR).collect()
    }
}

/// Each next pause of a runner, and its cost. `pass` hears of the fields on the way, cheapest first.
fn continuations(
    dungeon: &Dungeon,
    items: &Items,
    runner: Runner,
    pass: &mut impl FnMut(Field, u16),
) -> Vec<(Runner, u16)> {
    let destinations = || dungeon.destinations(runner.field);
    let choices = match runner.motion.pause {
        _ if runner.field == dungeon.exit => 0,
        Pause::Rest | Pause::Blades => 6,
        Pause::Teleporter => destinations().count(),
        _ => 1,
    };
    let mut found = Vec::new();
    for choice in 1..=choices {
        let cost = match runner.motion.pause {
            Pause::Rest => TURN + choice as u16,
            Pause::Blades => ROLL,
            _ => 0,
        };
        let mut course = Course { dungeon, items, chest_gems: 0, witness: |at| pass(at, cost) };
        let chosen = match runner.motion.pause {
            Pause::Rest => course.begin(runner, choice as u8),
            Pause::Blades => course.roll(runner, choice as u8),
            Pause::Teleporter => {
                destinations().nth(choice - 1).map_or(runner, |to| course.teleport(runner, to))
            }
            _ => runner,
        };
        found.extend(course.runs(chosen).into_iter().map(|(after, _)| (after, cost)));
    }
    found
}

/// Dijkstra's algorithm, from `starts` that are sums and nodes.
fn least_sums(
    edges: &[Vec<Edge>],
    starts: impl IntoIterator<Item = (u16, u32)>,
    weight: impl Fn(&Edge) -> u16,
) -> Vec<u16> {
    let mut sums = vec![FAR; edges.len()];
    let mut queue = BinaryHeap::new();
    let mut offer = |queue: &mut BinaryHeap<_>, sum: u16, node: u32| {
        if sum < sums[node as usize] {
            sums[node as usize] = sum;
            queue.push(Reverse((sum, node)));
        }
    };
    starts.into_iter().for_each(|(sum, node)| offer(&mut queue, sum, node));
    while let Some(Reverse((sum, node))) = queue.pop() {
        for edge in &edges[node as usize] {
            offer(&mut queue, sum.saturating_add(weight(edge)), edge.other);
        }
    }
    sums
}
