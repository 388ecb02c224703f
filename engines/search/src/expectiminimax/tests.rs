use plywood_core::random::mix;
use plywood_core::{Limits, Signals};

use super::*;

/// A random tree with worths from -1 to 1, in which one node in eight ends the game.
struct RandomTree {
    bound: f32,
}

const ROLLS: [f32; 3] = [0.5, 0.375, 0.125];

fn choices(node: u64, roll: usize) -> Vec<Child<u64>> {
    let child = |index| {
        let node = mix(node ^ mix(roll as u64 * 8 + index));
        let estimate = (node >> 40) as f32 / (1 << 23) as f32 - 1.0;
        Child { node, figures: [estimate; 12], worth: -estimate, is_final: node.is_multiple_of(8) }
    };
    (0..=(node >> 8) % 4).map(child).collect()
}

impl Model for RandomTree {
    type Node = u64;
    type Scratch = ();

    fn scratch(&self) {}

    fn rolls(&self) -> &[f32] {
        &ROLLS
    }

    fn key(&self, node: &u64) -> u64 {
        *node
    }

    fn children(
        &self,
        node: &u64,
        roll: usize,
        _: bool,
        (): &mut (),
        out: &mut Vec<Child<u64>>,
    ) -> usize {
        out.extend(choices(*node, roll));
        out.len()
    }

    fn back_up(&self, _: &u64, figures: &Figures) -> Figures {
        figures.map(|figure| -figure)
    }

    fn worth(&self, _: &u64, figures: &Figures) -> f32 {
        -figures[0]
    }

    fn bounds(&self, _: &u64) -> [f32; 2] {
        [-self.bound, self.bound]
    }
}

fn unpruned(child: &Child<u64>, depth: u32) -> f32 {
    if depth == 0 || child.is_final {
        return child.worth;
    }
    let best = |roll| {
        choices(child.node, roll).iter().map(|next| unpruned(next, depth - 1)).fold(-1.0, f32::max)
    };
    -(0..ROLLS.len()).map(|roll| ROLLS[roll] * best(roll)).sum::<f32>()
}

/// The worths of the best lines at depth 4, and the nodes that it took.
fn search(root: &[Child<u64>], bound: f32, threads: usize, lines: usize) -> (Vec<f32>, u64) {
    let (mut options, signals) = (EngineOptions::default(), Signals::new());
    (options.threads, options.hash_mib) = (threads, 1);
    let search = Expectiminimax::new(RandomTree { bound }, false, &options).unwrap();
    let budget = Budget::new(&Limits::default(), &signals);
    let (ranked, _) = search.rank(root, lines, Some(4), &budget, &mut |_, _| {});
    (ranked.iter().map(|(_, child)| child.worth).collect(), budget.nodes())
}

#[test]
fn without_filters_it_returns_the_unpruned_values_from_fewer_nodes() {
    let (mut with_star, mut without) = (0, 0);
    for seed in 0..40 {
        let root: Vec<_> = (0..3).flat_map(|roll| choices(mix(seed), roll)).collect();
        let mut expected: Vec<_> = root.iter().map(|child| unpruned(child, 4)).collect();
        expected.sort_by(|a, b| b.total_cmp(a));
        for (threads, lines) in [(1, 1), (1, 3), (2, 2)] {
            let (found, _) = search(&root, 1.0, threads, lines);
            assert_eq!(found.len(), lines);
            assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-5), "{seed}");
        }
        with_star += search(&root, 1.0, 1, 1).1;
        without += search(&root, f32::INFINITY, 1, 1).1;
    }
    assert!(with_star * 10 < without * 9, "{with_star} of {without}");
}
