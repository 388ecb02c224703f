//! The engine with its clocks.

use std::time::Duration;

use plywood_core::{Error, Game, History, Limits, Report, Request, Score, Search, Signals};
use plywood_go::{Go, Move, Position};

use super::Settings;
use super::analysis::Analysis;
use super::clock::Timer;

/// It resigns below this win rate, after so many playouts. With a handicap it is that far behind at
/// first, so the board must also be full to this share.
const HOPELESS: f64 = 0.03;
const PLAYOUTS_TO_RESIGN: u64 = 100;
const FULL_TO_RESIGN: f64 = 0.35;

pub struct Player {
    engine: Box<dyn Search<Position>>,
    limits: Limits,
    resigns: bool,
    /// The clock with which a game begins, and that of each side.
    fresh_timer: Option<Timer>,
    pub timers: [Option<Timer>; 2],
}

impl Player {
    pub fn new(
        game: &Go,
        Settings { options, limits, resigns, .. }: &Settings,
    ) -> Result<Self, Error> {
        let engine = game.engine(options)?;
        Ok(Self {
            engine,
            limits: limits.clone(),
            resigns: *resigns,
            fresh_timer: None,
            timers: [None; 2],
        })
    }

    pub fn set_clocks(&mut self, timer: Option<Timer>) {
        (self.fresh_timer, self.timers) = (timer, [timer; 2]);
    }

    pub fn reset_clocks(&mut self) {
        self.set_clocks(self.fresh_timer);
    }

    /// Its move, or none if it resigns.
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        let signals = Signals::new();
        let request = Request::new(self.limits_in(position), &signals);
        let report = self.engine.search(&History::new(position.clone()), &request, &mut |_| {});
        self.decide(position, &report)
    }

    /// The same, and it tells of the search at each interval and at its end.
    pub fn analyse(
        &mut self,
        analysis: &Analysis,
        signals: &Signals,
        tell: impl Fn(String),
    ) -> Option<Move> {
        let Analysis { position, plays, interval, .. } = analysis;
        let mut request = Request::new(
            if *plays { self.limits_in(position) } else { Limits::default() },
            signals,
        );
        (request.lines, request.only) = (analysis.lines, analysis.moves.clone());
        let mut told = Duration::ZERO;
        let report = self.engine.search(&History::new(position.clone()), &request, &mut |report| {
            if report.elapsed >= told + *interval {
                told = report.elapsed;
                tell(analysis.write(report));
            }
        });
        tell(analysis.write(&report));
        plays.then(|| self.decide(position, &report)).flatten()
    }

    fn limits_in(&self, position: &Position) -> Limits {
        let mut limits = self.timers[position.mover() as usize]
            .map_or(self.limits.clone(), |timer| timer.limits());
        limits.nodes = self.limits.nodes;
        limits
    }

    fn decide(&mut self, position: &Position, report: &Report<Move>) -> Option<Move> {
        if let Some(timer) = &mut self.timers[position.mover() as usize] {
            timer.charge(report.elapsed);
        }
        let is_lost = report
            .lines
            .iter()
            .all(|line| matches!(line.score, Score::Lead { win_rate, .. } if win_rate < HOPELESS));
        let is_full =
            position.stones().count() as f64 >= FULL_TO_RESIGN * f64::from(position.size()).powi(2);
        let resigns = self.resigns && is_lost && is_full && report.nodes >= PLAYOUTS_TO_RESIGN;
        (!resigns).then(|| report.best().copied().unwrap_or(Move::Pass))
    }
}
