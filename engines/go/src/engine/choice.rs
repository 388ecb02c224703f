//! From a searched tree to a report: which move is best, and when it is time to pass.

use std::time::Duration;

use plywood_core::{Line, Report, Score};

use super::ownership::Ownership;
use super::tree::{ROOT, Tree};
use super::walker::win_rate;
use crate::insights::{ExpectedScore, Owners};
use crate::rules::point::{Colour, Point};
use crate::rules::position::{Move, Position};

/// Mean rewards that differ by less are as good as equal: it is a few points of margin.
const CLOSE: f64 = 0.003;

/// A pass that gains this much decides the game.
const DECISIVE: f64 = 0.3;

/// A line ends where fewer games have followed it.
const FEWEST_GAMES: u64 = 8;

pub struct Choice<'a> {
    pub tree: &'a Tree,
    pub position: &'a Position,
    pub ownership: &'a Ownership,
}

impl Choice<'_> {
    pub fn report(&self, lines: usize, playouts: u64, elapsed: Duration) -> Report<Move> {
        let line =
            |node| Line::new(Score::WinRate(win_rate(self.tree.tally(node))), self.line(node));
        let lines: Vec<_> = self.ranking().into_iter().take(lines.max(1)).map(line).collect();
        let depth = lines.first().map_or(0, |line| line.pv.len() as u32);
        let mut report = Report::new(lines, depth, playouts, elapsed);
        report.hash_permille = self.tree.permille_full();

        let Position { board, mover, komi, .. } = self.position;
        let rounded = |number: f64| (number * 100.0).round() / 100.0 + 0.0;
        let share = |point| self.ownership.share(point, Colour::Black);
        let lead = board.points().map(share).sum::<f64>() - komi;
        let points = rounded(f64::from(mover.sign()) * lead);
        report.insights.set(ExpectedScore { points, mover: *mover });
        let row =
            |row| (0..board.size()).map(|column| rounded(share(Point::new(column, row)))).collect();
        report.insights.set(Owners((0..board.size()).rev().map(row).collect()));
        report
    }

    /// The most tried moves are the best: their means are the least owed to luck.
    fn ranking(&self) -> Vec<usize> {
        let tree = self.tree;
        let mut ranking: Vec<_> = tree.children(ROOT).collect();
        let merit = |&node: &usize| (tree.tally(node).games(), tree.tally(node).mean());
        ranking.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).expect("means are numbers"));
        if let Some(place) = ranking.iter().position(|&node| tree.mv(node) == Move::Pass) {
            let pass = ranking.remove(place);
            let passes = ranking.first().is_none_or(|&rival| self.should_pass(pass, rival));
            // The pass is tried by force, so it stands behind all that do better, however few their games.
            let better = ranking
                .iter()
                .rposition(|node| merit(node).0 > 0 && merit(node).1 > merit(&pass).1);
            ranking.insert(if passes { 0 } else { place.max(better.unwrap_or(0) + 1) }, pass);
        }
        ranking
    }

    /// After two passes every stone counts as alive, so dead ones are captured first.
    fn should_pass(&self, pass: usize, rival: usize) -> bool {
        let (Position { board, mover, .. }, pass, rival) =
            (self.position, self.tree.tally(pass), self.tree.tally(rival));
        let has_captives =
            self.ownership.dead_stones(board).any(|stone| board.at(stone) != mover.stone());
        let gain = pass.mean() - rival.mean();
        if self.ownership.leaves_nothing_to_do(board, *mover) {
            gain > -CLOSE
        } else {
            // One game tells the worth of a pass that ends the game.
            let is_known = pass.games() > if self.position.passes > 0 { 0 } else { rival.games() };
            is_known
                && rival.games() >= FEWEST_GAMES.min(pass.games())
                && gain > if has_captives { DECISIVE } else { 0.0 }
        }
    }

    /// The tree knows only the last ko, so each move is checked against the whole rule.
    fn line(&self, first: usize) -> Vec<Move> {
        let favourite = |&node: &usize| {
            let games = |&child: &usize| self.tree.tally(child).games();
            self.tree.children(node).max_by_key(games).filter(|child| games(child) >= FEWEST_GAMES)
        };
        let mut position = self.position.clone();
        let plays = |&mv: &Move| {
            let is_legal = !matches!(mv, Move::Place(point) if position.objection(point).is_some());
            is_legal.then(|| plywood_core::Position::play(&mut position, mv)).is_some()
        };
        std::iter::successors(Some(first), favourite)
            .map(|node| self.tree.mv(node))
            .take_while(plays)
            .collect()
    }
}
