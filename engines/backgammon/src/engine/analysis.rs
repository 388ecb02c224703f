//! One search, for each kind of decision.

use std::cmp::Reverse;

use plywood_core::{Line, MAX_DEPTH, Position as _, Report, Request, Score};
use plywood_search::budget::Budget;
use plywood_search::expectiminimax::{Child, Model, Ranked};

use super::Engine;
use super::model::Node;
use super::rollout::{Start, Tally};
use super::verdict::Verdict;
use crate::evaluation::Evaluator;
use crate::evaluation::cube::Prospects;
use crate::evaluation::stakes::Stakes;
use crate::insights::{BeforeRoll, RolloutGames, TruncatedAfter};
use crate::rules::board::OFF;
use crate::rules::dice::Dice;
use crate::rules::position::{Move, Phase, Position};

/// A rollout of one play could not change the choice.
const FEWEST_CANDIDATES: usize = 3;
/// The games of each candidate between two reports: one for each first throw.
const GAMES_A_BATCH: u64 = 36;

pub type Progress<'a> = &'a mut dyn FnMut(&Report<Move>);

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

        let start = |(_, child): &Ranked<Evaluator>| self.start(child.node, None);
        let starts: Vec<_> = ranked.iter().map(start).collect();
        let rolled_out = self.roll_out(&starts, progress, |verdicts| {
            let line = |((index, _), verdict): (&Ranked<Evaluator>, &Verdict)| {
                (verdict.turned(), vec![moves[*index]])
            };
            self.report(ranked.iter().zip(verdicts).map(line).collect(), depth)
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
        let rolled_out = self.roll_out(&[self.start(node, Some(0))], progress, |verdicts| {
            let mut report = report.clone();
            report.insights.set(BeforeRoll(self.score(verdicts[0])));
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
        let mean = self
            .engine
            .search
            .model()
            .mean_of_rolls(plays.iter().map(|(child, weight)| (child, weight / throws)));
        let mut report = self.report(lines, depth);
        report.insights.set(BeforeRoll(self.score(Verdict::new(mean.chances, mean.no_double))));
        (deepest == depth).then_some(report)
    }

    /// The plays of a roll, among `only` if there are any, and the estimate of each.
    fn choices(&self, dice: Dice, only: &[Move]) -> (Vec<Move>, Vec<Child<Node>>) {
        let model = self.engine.search.model();
        let payoffs = model.payoffs(Stakes::of(self.table).turned());
        let (mut scratch, mut meter) = (model.scratch(), self.budget.meter());
        let mut plays = self.table.plays(dice);
        // Of two plays that are worth the same, people expect the one that bears more off.
        plays.sort_by_key(|(_, board)| Reverse(board.mover[OFF]));
        let plays = plays
            .into_iter()
            .map(|(play, board)| (Move::Play(play), board))
            .filter(|(mv, _)| only.is_empty() || only.contains(mv))
            .inspect(|_| meter.visit(0));
        plays
            .map(|(mv, board)| (mv, model.estimate(board.turned(), &payoffs, &mut scratch)))
            .unzip()
    }

    pub fn start(&self, node: Node, doublings: Option<usize>) -> Start {
        Start { node, doublings, horizon: self.engine.horizon }
    }

    /// Plays the engine's games from each start, all on the same dice. None if it plays none.
    pub fn roll_out(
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
                self.engine.horizon.inspect(|&turns| report.insights.set(TruncatedAfter(turns)));
                progress(report);
            }
        }
        report
    }

    /// A verdict for the side that decides.
    fn score(&self, verdict: Verdict) -> Score {
        let stakes = Stakes::of(self.table);
        let stakes = if self.table.phase == Phase::Doubled { stakes.turned() } else { stakes };
        verdict.score(stakes.match_chances(&self.engine.search.model().match_equities))
    }

    pub fn report(&self, mut lines: Vec<(Verdict, Vec<Move>)>, depth: u32) -> Report<Move> {
        let only = &self.request.only;
        lines.retain(|(_, pv)| only.is_empty() || only.contains(&pv[0]));
        lines.sort_by(|a, b| b.0.equity.total_cmp(&a.0.equity));
        lines.truncate(self.request.lines.max(1));
        let lines =
            lines.into_iter().map(|(verdict, pv)| Line::new(self.score(verdict), pv)).collect();
        Report::new(lines, depth, self.budget.nodes(), self.budget.elapsed())
    }
}
