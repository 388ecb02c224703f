//! Searches for the shortest ways to any of several goals, and keeps their tables for the next cube.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use plywood_core::simd::Level;
use plywood_core::{InputError, dispatch};
use plywood_search::ida::Budget;

use super::distances::LONGEST;
use super::goal::Goal;
use super::guide::Guide;
use super::mask::Mask;
use super::move_set::MoveSet;
use super::reach::{Chain, obstacle};
use super::walk::Walk;
use crate::cube::Cube;
use crate::hand::Hold;
use crate::moves::Move;
use crate::ways::{Findings, MOST_WAYS, Way, Wish, too_many};

const USUAL_MIB: usize = 1024;

/// A cube, and where it should go. The cube, the goal and the moves are all as `hold` shows them.
pub struct Task {
    pub cube: Cube,
    pub goal: Goal,
    pub moves: MoveSet,
    pub hold: &'static Hold,
    /// Tells it from the other tasks of a search, such as `white cross`.
    pub label: String,
    /// Whether a move that the goal does not need may still be wanted, for what it does to the rest.
    pub keeps_idle_moves: bool,
}

pub struct Workshop {
    chains: Shelf<(Mask, MoveSet), Chain>,
    guides: Shelf<(Goal, MoveSet), RwLock<Guide>>,
    /// The bytes that tables may still take.
    room: AtomicUsize,
}

type Shelf<K, V> = Mutex<HashMap<K, Arc<V>>>;

fn kept<K: Eq + Hash, V>(shelf: &Shelf<K, V>, key: K, make: impl FnOnce(&K) -> V) -> Arc<V> {
    let mut shelf = shelf.lock().unwrap_or_else(PoisonError::into_inner);
    Arc::clone(shelf.entry(key).or_insert_with_key(|key| Arc::new(make(key))))
}

impl Task {
    /// One in the usual hold.
    pub fn new(cube: Cube, goal: Goal, moves: MoveSet) -> Self {
        Self {
            cube,
            goal,
            moves,
            hold: Hold::usual(),
            label: String::new(),
            keeps_idle_moves: false,
        }
    }

    /// Whether it is still a solution with one of its moves left out.
    fn is_padded(&self, sides: [&[Move]; 2]) -> bool {
        (0..2).any(|side| {
            let axis = |mv: &Move| mv.turn.face().axis();
            let last_run = sides[side]
                .chunk_by(|a, b| axis(a) == axis(b))
                .next_back()
                .map_or(0, <[Move]>::len);
            let first = if self.keeps_idle_moves { sides[side].len() - last_run } else { 0 };
            (first..sides[side].len()).any(|left_out| {
                let mut shorter = sides.map(<[Move]>::to_vec);
                shorter[side].remove(left_out);
                self.goal.is_reached(
                    &self.cube.played(&shorter[0]).inverse().played(&shorter[1]).inverse(),
                )
            })
        })
    }
}

impl Workshop {
    pub fn new(memory_mib: Option<usize>) -> Self {
        let room = memory_mib.unwrap_or(USUAL_MIB).saturating_mul(1 << 20).min(usize::MAX / 2);
        Self { chains: Shelf::default(), guides: Shelf::default(), room: room.into() }
    }

    /// Tasks that their moves cannot do are left out. If none is left, the error says why.
    pub fn search(
        &self,
        tasks: &[Task],
        wish: &Wish,
        budget: &Budget<'_>,
    ) -> Result<Findings, InputError> {
        let guided =
            Vec::from_iter(tasks.iter().filter_map(|task| Some((task, self.guide(task)?))));
        if let ([], [task, ..]) = (&guided[..], tasks) {
            let cause = obstacle(&task.goal, &task.moves, &task.cube, task.hold);
            let moves = task.moves.renamed(|mv| task.hold.to_usual(mv));
            return Err(InputError::new(format!(
                "the moves {moves} cannot reach the goal: {cause}"
            )));
        }
        let (mut found, mut seen) = (Findings::default(), HashSet::new());
        for length in 0..=wish.max_length.unwrap_or(LONGEST).min(LONGEST) {
            let flow = guided.iter().try_for_each(|(task, guide)| {
                self.try_length(task, guide, (length, wish.uses_inverse), budget, &mut |sides| {
                    let way = Way::new(
                        sides.map(|side| side.iter().map(|&mv| task.hold.to_usual(mv)).collect()),
                        length,
                        &task.label,
                    );
                    if !task.is_padded(sides) && seen.insert(way.essence()) {
                        found.ways.push(way);
                    }
                    if found.ways.len() > MOST_WAYS { Break(()) } else { Continue(()) }
                })
            });
            found.at_least += u32::from(found.ways.is_empty() && flow.is_continue());
            found.is_cut_short = flow.is_break() && found.ways.len() <= MOST_WAYS;
            if flow.is_break() || wish.is_met(found.ways.len()) {
                break;
            }
        }
        if found.ways.len() > MOST_WAYS && wish.lines.is_none() {
            return Err(too_many());
        }
        Ok(found.ranked(wish))
    }

    /// The tables toward those of a task's ends that it can reach.
    fn guide(&self, task: &Task) -> Option<Arc<RwLock<Guide>>> {
        let (mask, moves) = (task.goal.mask, &task.moves);
        let chain = kept(&self.chains, (mask, moves.clone()), |_| Chain::new(mask, moves));
        let ends = Vec::from_iter(
            task.goal.ends.iter().copied().filter(|end| chain.leads(&task.cube, end)),
        );
        let key = (!ends.is_empty()).then(|| (Goal { mask, ends }, moves.clone()))?;
        Some(kept(&self.guides, key, |(goal, moves)| RwLock::new(Guide::new(goal, moves))))
    }

    fn try_length(
        &self,
        task: &Task,
        guide: &RwLock<Guide>,
        (length, uses_inverse): (u32, bool),
        budget: &Budget<'_>,
        found: &mut dyn FnMut([&[Move]; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Growing waits for the other threads' searches, so it is worth asking first.
        let would_grow =
            guide.read().unwrap_or_else(PoisonError::into_inner).would_grow(length, &self.room);
        if would_grow {
            guide
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .prepare(length, &self.room, budget);
        }
        let guide = guide.read().unwrap_or_else(PoisonError::into_inner);
        dispatch!(Level::current(), isa => {
            let mut walk = Walk::new(isa, &guide, budget, found);
            let most_on_inverse = if uses_inverse { length } else { 0 };
            let flow = (0..=most_on_inverse).try_for_each(|inverse| walk.run(&task.cube, [length - inverse, inverse]));
            guide.nodes.fetch_add(walk.nodes, Relaxed);
            flow
        })
    }
}
