//! One seat's time.

use std::time::Duration;

use plywood_core::Clock;

use crate::plan::{Allowance, TimeControl};

/// A time for each move, a clock, or neither.
pub struct Timer {
    each_move: Option<Duration>,
    control: Option<TimeControl>,
    remaining: Duration,
    /// On a clock this is for the whole game, or a bot could live on it.
    margin: Duration,
    moves_made: u32,
}

impl Timer {
    pub fn new(allowance: &Allowance, margin: Duration) -> Self {
        let first = |control: TimeControl| match control.base {
            Duration::ZERO => control.increment,
            base => base,
        };
        let remaining = allowance.clock.map_or(Duration::ZERO, first);
        Self {
            each_move: allowance.time,
            control: allowance.clock,
            remaining,
            margin,
            moves_made: 0,
        }
    }

    /// What the player is told.
    pub fn clock(&self) -> Option<Clock> {
        let control = self.control?;
        let mut clock = Clock::new(self.remaining, control.increment);
        clock.moves_to_go = control.moves.map(|moves| moves.get() - self.moves_made % moves);
        Some(clock)
    }

    /// The time that the next move may take.
    pub fn allowed(&self) -> Option<Duration> {
        self.each_move.or(self.control.map(|_| self.remaining))
    }

    /// The time after which the next move comes too late.
    pub fn deadline(&self) -> Option<Duration> {
        self.allowed().map(|allowed| allowed + self.margin)
    }

    /// Counts a move that came in time.
    pub fn charge(&mut self, taken: Duration) {
        let Some(control) = self.control else { return };
        self.margin = self.margin.saturating_sub(taken.saturating_sub(self.remaining));
        self.remaining = self.remaining.saturating_sub(taken) + control.increment;
        self.moves_made += 1;
        if control.moves.is_some_and(|moves| self.moves_made % moves == 0) {
            self.remaining += control.base;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timer(control: &str) -> Timer {
        let allowance = Allowance { clock: control.parse().ok(), ..Allowance::default() };
        Timer::new(&allowance, Duration::from_secs(3))
    }

    #[test]
    fn each_period_adds_its_time() {
        let mut timer = timer("2/60+1");
        for (left, to_go) in [(60, 2), (51, 1), (102, 2), (93, 1)] {
            let clock = timer.clock().unwrap();
            assert_eq!((clock.remaining.as_secs(), clock.moves_to_go), (left, Some(to_go)));
            timer.charge(Duration::from_secs(10));
        }
    }

    #[test]
    fn the_margin_is_spent_only_once() {
        let mut timer = timer("10+1");
        for (deadline, taken) in [(13, 12), (2, 2), (1, 0), (2, 0)] {
            assert_eq!(timer.deadline(), Some(Duration::from_secs(deadline)));
            timer.charge(Duration::from_secs(taken));
        }
    }
}
