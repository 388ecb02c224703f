//! One search, for each kind of decision.

use plywood_core::{Line, MAX_DEPTH, Position as _, Report, Request};
use plywood_search::budget::Budget;
use plywood_search::expectiminimax::{Child, Model, Ranked};

use super::Engine;
use super::model::{Node, mean_of_rolls};
use super::rollout::{Start, Tally};
use super::verdict::{Verdict, rounded};
use crate::evaluation::Evaluator;
use crate::evaluation::cube::{Access, Prospects};
use crate::insights::{BeforeRoll, CubeDecision, RolloutGames};
use crate::rules::dice::Dice;
use crate::rules::position::{Move, Phase, Position};

/// A rollout of one play could not change the choice.
const FEWEST_CANDIDATES: usize = 3;
/// The games of each candidate between two reports: one for each first throw.
const GAMES_A_BATCH: u64 = 36;

type Progress<'a> = &'a mut dyn FnMut(&Report<Move>);

pub struct Analysis<'a> {
    pub engine: &'a Engine,
    pub table: &'a Position,
    pub request: &'a Request<'a, Move>,
    pub budget: Budget<'a>,
    pub depth: Option<u32>,
}

/// A play, as the side that makes it sees it.
fn verdict_of(child: &Child<Node>) -> Verdict {
    Verdict::new(Prospects::from(&child.figures).chances.turned(), child.worth)
}

impl Analysis<'_> {
    pub fn of_plays(&self, dice: Dice, progress: Progress<'_>) -> Report<Move> {
        let (moves, choices) = self.choices(dice, &self.request.only);
        let report = |ranked: &[Ranked<Evaluator>], depth| {
            let line =
                |(index, child): &Ranked<Evaluator>| (verdict_of(child), vec![moves[*index]]);
            self.report(ranked.iter().map(line).collect(), depth)
        };
        let lines =
            self.request.lines.max(self.engine.rollout_games.map_or(1, |_| FEWEST_CANDIDATES));
        let tell = &mut |ranked: &[_], depth| progress(&report(ranked, depth));
        let (ranked, depth) =
            self.engine.search.rank(&choices, lines, self.depth, &self.budget, tell);

        let start = |(_, child): &Ranked<Evaluator>| Start { node: child.node, may_double: true };
        let starts: Vec<_> = ranked.iter().map(start).collect();
        let rolled_out = self.roll_out(&starts, progress, |verdicts| {
            let line = |((index, _), verdict): (&Ranked<Evaluator>, &Verdict)| {
                (verdict.turned(), vec![moves[*index]])
            };
            self.report(ranked.iter().zip(verdicts).map(line).collect(), depth)
        });
        rolled_out.unwrap_or_else(|| report(&ranked, depth))
    }

    pub fn of_cube(&self, progress: Progress<'_>) -> Report<Move> {
        let (search, node) = (&self.engine.search, Node::of(self.table));
        let report = |ranked: &[Ranked<Evaluator>], depth| {
            let prospects = Prospects::from(&ranked[0].1.figures);
            let equities = [prospects.no_double(node.access), prospects.double_take()];
            self.cube_report(equities.map(|equity| Verdict::new(prospects.chances, equity)), depth)
        };
        let root = search.model().estimate(node, &mut search.model().scratch());
        let tell = &mut |ranked: &[_], depth| progress(&report(ranked, depth));
        let (ranked, depth) = search.rank(&[root], 1, self.depth, &self.budget, tell);

        let starts = [node, Node { access: Access::Other, ..node }]
            .map(|node| Start { node, may_double: false });
        let rolled_out = self.roll_out(&starts, progress, |verdicts| {
            self.cube_report([verdicts[0], verdicts[1].doubled()], depth)
        });
        rolled_out.unwrap_or_else(|| report(&ranked, depth))
    }

    /// Nobody chooses here, so each line is a roll with its best play.
    pub fn of_rolls(&self, progress: Progress<'_>) -> Report<Move> {
        let (node, mut report) = (Node::of(self.table), None);
        for depth in 0..=self.depth.unwrap_or(MAX_DEPTH) {
            let Some(deeper) = self.rolls_at(depth) else { break };
            progress(report.insert(deeper));
        }
        let report = report.expect("depth 0 is always reached");
        if self.table.phase == Phase::Opening {
            return report;
        }
        let rolled_out =
            self.roll_out(&[Start { node, may_double: false }], progress, |verdicts| {
                let mut report = report.clone();
                report.insights.set(BeforeRoll(verdicts[0].score()));
                report.elapsed = self.budget.elapsed();
                report
            });
        rolled_out.unwrap_or(report)
    }

    /// None if the budget ends first, or if no game goes on for so long.
    fn rolls_at(&self, depth: u32) -> Option<Report<Move>> {
        let (mut lines, mut plays, mut deepest) = (Vec::new(), Vec::new(), 0);
        for roll in self.table.moves() {
            let Move::Roll(dice) = roll else { continue };
            let (moves, choices) = self.choices(dice, &[]);
            let (ranked, reached) =
                self.engine.search.rank(&choices, 1, Some(depth), &self.budget, &mut |_, _| {});
            let (index, child) = ranked[0];
            if reached < depth && !child.is_final {
                return None;
            }
            deepest = deepest.max(reached);
            lines.push((verdict_of(&child), vec![roll, moves[index]]));
            plays.push((child, self.table.chance_weight(roll) as f32));
        }
        let throws: f32 = plays.iter().map(|play| play.1).sum();
        let mean = mean_of_rolls(plays.iter().map(|(child, weight)| (child, weight / throws)));
        let mut report = self.report(lines, depth);
        let equity = mean.no_double(Node::of(self.table).access);
        report.insights.set(BeforeRoll(Verdict::new(mean.chances, equity).score()));
        (deepest == depth).then_some(report)
    }

    /// The plays of a roll, among `only` if there are any, and the estimate of each.
    fn choices(&self, dice: Dice, only: &[Move]) -> (Vec<Move>, Vec<Child<Node>>) {
        let (model, node) = (self.engine.search.model(), Node::of(self.table));
        let (mut scratch, mut meter) = (model.scratch(), self.budget.meter());
        let plays =
            self.table.plays(dice).into_iter().map(|(play, board)| (Move::Play(play), board));
        let plays = plays
            .filter(|(mv, _)| only.is_empty() || only.contains(mv))
            .inspect(|_| meter.visit(0));
        plays.map(|(mv, board)| (mv, model.estimate(node.after(&board), &mut scratch))).unzip()
    }

    fn cube_report(&self, [no_double, take]: [Verdict; 2], depth: u32) -> Report<Move> {
        let pass = Verdict { equity: 1.0, error: None, ..take };
        let lines = match self.table.phase {
            Phase::Doubled => {
                [(pass.turned(), vec![Move::Pass]), (take.turned(), vec![Move::Take])]
            }
            _ if take.equity < pass.equity => {
                [(no_double, vec![Move::NoDouble]), (take, vec![Move::Double, Move::Take])]
            }
            _ => [(no_double, vec![Move::NoDouble]), (pass, vec![Move::Double, Move::Pass])],
        };
        let mut report = self.report(lines.into(), depth);
        report.insights.set(CubeDecision::new(rounded(no_double.equity), rounded(take.equity)));
        report
    }

    /// Plays the engine's games from each start, all on the same dice. None if it plays none.
    fn roll_out(
        &self,
        starts: &[Start],
        progress: Progress<'_>,
        report_of: impl Fn(&[Verdict]) -> Report<Move>,
    ) -> Option<Report<Move>> {
        let (Engine { search, seed, .. }, wanted) = (self.engine, self.engine.rollout_games?);
        let (mut tallies, mut games, mut report) = (vec![Tally::default(); starts.len()], 0, None);
        while games < wanted && !self.budget.is_spent() {
            let played = search.map(GAMES_A_BATCH.min(wanted - games) as usize, |index| {
                let (model, number) = (search.model(), games + index as u64);
                let mut scratch = model.scratch();
                let play = |&start| {
                    (!self.budget.is_spent())
                        .then(|| model.play_out(start, *seed, number, &mut scratch))
                };
                starts.iter().map(play).collect::<Option<Vec<_>>>()
            });
            for trials in played.into_iter().flatten() {
                tallies.iter_mut().zip(trials).for_each(|(tally, trial)| tally.add(trial));
                games += 1;
            }
            if games > 0 {
                let report = report.insert(report_of(
                    &tallies.iter().map(Verdict::of_rollout).collect::<Vec<_>>(),
                ));
                report.insights.set(RolloutGames(games));
                progress(report);
            }
        }
        report
    }

    fn report(&self, mut lines: Vec<(Verdict, Vec<Move>)>, depth: u32) -> Report<Move> {
        let only = &self.request.only;
        lines.retain(|(_, pv)| only.is_empty() || only.contains(&pv[0]));
        lines.sort_by(|a, b| b.0.equity.total_cmp(&a.0.equity));
        lines.truncate(self.request.lines.max(1));
        let lines = lines.into_iter().map(|(verdict, pv)| Line::new(verdict.score(), pv)).collect();
        Report::new(lines, depth, self.budget.nodes(), self.budget.elapsed())
    }
}
