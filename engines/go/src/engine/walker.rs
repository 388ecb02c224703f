//! One thread's walks: down the tree, through a playout, and back up with the result.

use plywood_core::random::Generator;

use super::constants::Constants;
use super::ownership::Ownership;
use super::playout::Playout;
use super::priors::{Prior, priors};
use super::tree::{ROOT, Tally, Tree, WIN};
use crate::rules::point::Grid;
use crate::rules::position::{Move, Position};

/// This part of a reward goes by the margin, so that a decided game is still played well.
const MARGIN_SHARE: f64 = 1.0 / 32.0;

/// The pass at the root gets one game in so many, so that its value is known when it matters.
const PASS_PERIOD: u64 = 64;

const NEVER: u16 = u16::MAX;

/// The share of the win that a mean reward stands for.
pub fn win_rate(tally: Tally) -> f64 {
    ((tally.mean() - MARGIN_SHARE / 2.0) / (1.0 - MARGIN_SHARE)).clamp(0.0, 1.0)
}

/// The moves that the tree tries, with the pass last. Filling one's own eye is not among them.
pub fn candidates(game: &Playout, constants: &Constants) -> Vec<(Move, Prior)> {
    let priors = priors(game, constants);
    let points = game.board.empties().iter().copied();
    let points =
        points.filter(|&point| game.is_legal(point) && !game.board.is_eye(point, game.mover));
    points
        .map(|point| (Move::Place(point), priors[point]))
        .chain([(Move::Pass, Prior::PASS)])
        .collect()
}

pub struct Walker<'a> {
    tree: &'a Tree,
    constants: Constants,
    root: Playout,
    komi: f64,
    rng: &'a mut Generator,
    path: Vec<usize>,
    pub ownership: Ownership,
}

impl<'a> Walker<'a> {
    pub fn new(
        tree: &'a Tree,
        constants: Constants,
        root: &Position,
        rng: &'a mut Generator,
    ) -> Self {
        Self {
            tree,
            constants,
            root: Playout::new(root),
            komi: root.komi,
            rng,
            path: Vec::new(),
            ownership: Ownership::NONE,
        }
    }

    pub fn walk(&mut self) {
        let mut game = self.root.clone();
        // The ply at which each point was first played.
        let (mut first_plies, mut plies) = (Grid::of(NEVER), 0);
        let mut note = |mv| {
            if let Move::Place(point) = mv {
                first_plies[point] = first_plies[point].min(plies);
            }
            plies += 1;
        };
        self.descend(&mut game, &mut note);
        // A game that two passes end counts as it stands, but what is dead shows only if it goes on.
        let as_it_stands = (game.passes >= 2).then(|| game.board.areas());
        game.finish(self.rng, note);
        let played_out = self.ownership.add(&game.board);
        let lead =
            as_it_stands.map_or(played_out, |[black, white]| i32::from(black) - i32::from(white));

        let margin = f64::from(self.root.mover.sign()) * (f64::from(lead) - self.komi);
        let won = if margin == 0.0 { 0.5 } else { f64::from(margin > 0.0) };
        let by_margin = (0.5 + margin / game.board.area() as f64).clamp(0.0, 1.0);
        let mut reward = ((won + MARGIN_SHARE * (by_margin - won)) * WIN as f64 + 0.5) as u64;
        for (ply, &node) in (0..).zip(&self.path) {
            self.tree.reward(node, WIN - reward);
            self.tree.reward_rave(self.tree.children(node), reward, |point| {
                let first = first_plies[point];
                (first != NEVER) & (first >= ply) & ((first ^ ply) & 1 == 0)
            });
            reward = WIN - reward;
        }
    }

    fn descend(&mut self, game: &mut Playout, mut note: impl FnMut(Move)) {
        let (tree, mut node) = (self.tree, ROOT);
        self.path.clear();
        loop {
            self.path.push(node);
            tree.enter(node);
            let games = tree.tally(node).games();
            if game.passes >= 2 || self.path.len() > 2 * game.board.area() {
                return;
            }
            if games > self.constants.games_to_expand as u64 && tree.children(node).is_empty() {
                tree.expand(node, game.board.empties().len() + 1, || {
                    candidates(game, &self.constants)
                });
            }
            let children = tree.children(node);
            let tries_pass = match node {
                ROOT => games % PASS_PERIOD == 2,
                // Whoever has been passed to looks first at ending the game.
                _ => {
                    game.passes == 1
                        && children
                            .clone()
                            .next_back()
                            .is_some_and(|pass| is_untried_or_winning(tree.tally(pass)))
                }
            };
            node = match most_promising(
                tree.figures(children.clone()),
                self.constants.rave_equivalence as f32,
            ) {
                None => return,
                Some(_) if tries_pass => children.end - 1,
                Some(index) => children.start + index,
            };
            game.play(tree.mv(node));
            note(tree.mv(node));
        }
    }
}

fn is_untried_or_winning(pass: Tally) -> bool {
    pass.games() == 0 || pass.mean() > 0.75
}

/// A move is worth its RAVE games at first, and more and more its own. Nothing else explores.
#[inline(always)]
fn most_promising(
    children: impl Iterator<Item = (Move, Prior, Tally, Tally)>,
    equivalence: f32,
) -> Option<usize> {
    let (mut best, mut best_value) = (None, -1.0);
    for (index, (_, prior, direct, rave)) in children.enumerate() {
        let games =
            (direct.games() as i32 + i32::from(prior.wins) + i32::from(prior.losses)) as f32;
        let rave_weight = equivalence / (equivalence + rave.games() as i32 as f32);
        let wins = direct.wins() + f32::from(prior.wins) + rave_weight * rave.wins();
        let value = wins / (games + rave_weight * rave.games() as i32 as f32);
        if value > best_value {
            (best, best_value) = (Some(index), value);
        }
    }
    best
}
