//! One thread's walk through the tree.

use super::{Child, Expectiminimax, Figures, Model};
use crate::budget::{Budget, Meter};

/// Nodes of less depth are too small to share among threads.
const SHARED_DEPTH: u32 = 2;

/// Why a search has no exact value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// The value is at or below the window.
    Low,
    /// The value is at or above the window.
    High,
    Stopped,
}

/// The worths that matter to the side that chooses.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub low: f32,
    pub high: f32,
}

impl Window {
    const ALL: Self = Self { low: f32::NEG_INFINITY, high: f32::INFINITY };
}

pub struct Walk<'a, M: Model> {
    search: &'a Expectiminimax<M>,
    budget: &'a Budget<'a>,
    meter: Meter<'a>,
    scratch: M::Scratch,
    spare_lists: Vec<Vec<Child<M::Node>>>,
}

impl<'a, M: Model> Walk<'a, M> {
    pub fn new(search: &'a Expectiminimax<M>, budget: &'a Budget<'a>) -> Self {
        let (meter, scratch) = (budget.meter(), search.model.scratch());
        Self { search, budget, meter, scratch, spare_lists: Vec::new() }
    }

    /// A choice with its figures at `depth`. The window and the cuts are those of its chooser.
    pub fn deepen(
        &mut self,
        child: Child<M::Node>,
        depth: u32,
        window: Window,
    ) -> Result<Child<M::Node>, Cut> {
        if depth == 0 || child.is_final {
            return Ok(child);
        }
        let reversed = Window { low: -window.high, high: -window.low };
        let figures = self.expect(&child.node, depth, reversed).map_err(|cut| match cut {
            Cut::Low => Cut::High,
            Cut::High => Cut::Low,
            Cut::Stopped => Cut::Stopped,
        })?;
        Ok(Child { figures, worth: self.search.model.worth(&child.node, &figures), ..child })
    }

    /// The mean over the rolls.
    fn expect(&mut self, node: &M::Node, depth: u32, window: Window) -> Result<Figures, Cut> {
        let (search, budget) = (self.search, self.budget);
        let (model, key) = (&search.model, search.model.key(node));
        if let Some(figures) = search.cache.get(key, depth) {
            return Ok(figures);
        }
        let shared = (search.pool.is_some() && depth >= SHARED_DEPTH).then(|| {
            let choose = |roll| Walk::new(search, budget).choose(node, roll, depth, Window::ALL);
            search.map(model.rolls().len(), choose)
        });
        let [least, most] = model.bounds(node);
        let (mut mean, mut worth, mut chance_left) = (Figures::default(), 0.0, 1.0f32);
        for (roll, &chance) in model.rolls().iter().enumerate() {
            chance_left = (chance_left - chance).max(0.0);
            let mut narrow = Window::ALL;
            if (most - least).is_finite() {
                narrow.low = (window.low - worth - chance_left * most) / chance;
                narrow.high = (window.high - worth - chance_left * least) / chance;
            }
            let best = match &shared {
                Some(found) => found[roll]?,
                None if narrow.low >= most => return Err(Cut::Low),
                None if narrow.high <= least => return Err(Cut::High),
                None => self.choose(node, roll, depth, narrow)?,
            };
            worth += chance * best.worth;
            for (mean, figure) in mean.iter_mut().zip(model.back_up(&best.node, &best.figures)) {
                *mean += chance * figure;
            }
        }
        search.cache.set(key, depth, mean);
        Ok(mean)
    }

    /// The best choice after a roll.
    fn choose(
        &mut self,
        node: &M::Node,
        roll: usize,
        depth: u32,
        window: Window,
    ) -> Result<Child<M::Node>, Cut> {
        let (model, filters) = (&self.search.model, self.search.filters);
        let mut children = self.spare_lists.pop().unwrap_or_default();
        children.clear();
        for _ in 0..model.children(node, roll, filters, &mut self.scratch, &mut children) {
            self.meter.visit(0);
        }
        children.sort_unstable_by(|a, b| b.worth.total_cmp(&a.worth));
        if filters || depth == 1 {
            children.truncate(1);
        }
        let best = self.best_of(&children, depth - 1, window);
        self.spare_lists.push(children);
        best
    }

    fn best_of(
        &mut self,
        children: &[Child<M::Node>],
        depth: u32,
        mut window: Window,
    ) -> Result<Child<M::Node>, Cut> {
        if self.meter.is_stopped() {
            return Err(Cut::Stopped);
        }
        let mut best = Err(Cut::Low);
        for &child in children {
            match self.deepen(child, depth, window) {
                Ok(child) if child.worth >= window.high => return Err(Cut::High),
                Ok(child) if child.worth > window.low => {
                    (best, window.low) = (Ok(child), child.worth)
                }
                Ok(_) | Err(Cut::Low) => {}
                Err(cut) => return Err(cut),
            }
        }
        best
    }
}
