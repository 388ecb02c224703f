//! The decisions about the cube: whether to double, and how to answer.

use plywood_core::Report;
use plywood_search::expectiminimax::{Model, Ranked};

use super::analysis::{Analysis, Progress};
use super::model::Node;
use super::verdict::{Verdict, rounded};
use crate::evaluation::Evaluator;
use crate::evaluation::cube::Prospects;
use crate::evaluation::stakes::Payoffs;
use crate::insights::CubeDecision;
use crate::rules::position::{Move, Phase};

impl Analysis<'_> {
    pub fn of_cube(&self, progress: Progress<'_>) -> Report<Move> {
        let (search, node) = (&self.engine.search, Node::of(self.table));
        let payoffs = search.model().payoffs(node.stakes);
        let doublings = 0..=1 + usize::from(node.stakes.has_beavers);
        let report = |ranked: &[Ranked<Evaluator>], depth| {
            let prospects = Prospects::from(&ranked[0].1.figures);
            let equity =
                |count| if count == 0 { prospects.no_double } else { prospects.taken(count) };
            let verdict = |count| Verdict::new(prospects.chances, equity(count));
            self.cube_report(&Vec::from_iter(doublings.clone().map(verdict)), &payoffs, depth)
        };
        let root = search.model().estimate(node.board, &payoffs, &mut search.model().scratch());
        let tell = &mut |ranked: &[_], depth| progress(&report(ranked, depth));
        let (ranked, depth) = search.rank(&[root], 1, self.depth, &self.budget, tell);

        let starts: Vec<_> = doublings.clone().map(|count| self.start(node, Some(count))).collect();
        let rolled_out = self
            .roll_out(&starts, progress, |verdicts| self.cube_report(verdicts, &payoffs, depth));
        rolled_out.unwrap_or_else(|| report(&ranked, depth))
    }

    /// `verdicts` are the doubler's: without a double, after a take, and after any beaver.
    fn cube_report(&self, verdicts: &[Verdict], payoffs: &Payoffs, depth: u32) -> Report<Move> {
        let (mut no_double, take, beaver) = (verdicts[0], verdicts[1], verdicts.get(2).copied());
        let mut answers =
            vec![(Verdict { equity: 1.0, error: None, ..take }, Move::Pass), (take, Move::Take)];
        answers.extend(beaver.map(|beaver| (beaver, Move::Beaver)));
        answers.sort_by(|a, b| a.0.equity.total_cmp(&b.0.equity));
        let (doubled, answer) = answers[0];
        // To wait with a free double gains nothing, even if the search sees no harm in it yet.
        let is_due = payoffs.is_double_free() && answer != Move::Pass;
        if is_due {
            no_double.equity = no_double.equity.min(doubled.equity);
        }
        let doubles = is_due || doubled.equity > no_double.equity;
        let mut lines = vec![(no_double, vec![Move::NoDouble])];
        lines.insert(usize::from(!doubles), (doubled, vec![Move::Double, answer]));
        if self.table.phase == Phase::Doubled {
            lines =
                answers.iter().map(|&(verdict, answer)| (verdict.turned(), vec![answer])).collect();
        }
        let mut report = self.report(lines, depth);
        let [no_double, take] = [no_double, take].map(|verdict| rounded(verdict.equity));
        let beaver = beaver.map(|verdict| rounded(verdict.equity));
        report.insights.set(CubeDecision::new([no_double, take], beaver, doubles, answer));
        report
    }
}
