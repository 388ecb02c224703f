//! One side's main time and Canadian byo-yomi.

use std::time::Duration;

use plywood_core::{Clock, Limits};

/// The time that a move loses outside the search, on a pipe or a network.
const OVERHEAD: Duration = Duration::from_millis(60);

/// Before byo-yomi, main time is spread over so many moves.
const MOVES_IN_MAIN_TIME: u32 = 30;

#[derive(Clone, Copy, Debug)]
pub struct Timer {
    period: Duration,
    stones_a_period: u32,
    left: Duration,
    /// The stones still to play in this period; 0 in main time.
    stones_left: u32,
}

impl Timer {
    /// None for the settings that mean no limit.
    pub fn new(main: Duration, period: Duration, stones: u32) -> Option<Self> {
        let is_unlimited = if period.is_zero() { main.is_zero() } else { stones == 0 };
        let stones_a_period = if period.is_zero() { 0 } else { stones };
        let mut timer = Self { period, stones_a_period, left: main, stones_left: 0 };
        timer.charge(Duration::ZERO);
        (!is_unlimited).then_some(timer)
    }

    /// The clock that a controller tells of, whether or not it gave settings.
    pub fn told(known: Option<Self>, left: Duration, stones_left: u32) -> Self {
        let own = Self { period: left, stones_a_period: stones_left, left, stones_left };
        known.map_or(own, |timer| Self { left, stones_left, ..timer })
    }

    pub fn limits(&self) -> Limits {
        let time = match (self.stones_left, self.stones_a_period) {
            (0, 0) => {
                let mut clock = Clock::new(self.left, Duration::ZERO);
                clock.overhead = OVERHEAD / 4;
                let mut limits = Limits::default();
                limits.clock = Some(clock);
                return limits;
            }
            (0, stones) => self.left / MOVES_IN_MAIN_TIME + self.period / stones,
            (stones, _) => self.left / stones,
        };
        Limits::time(time.saturating_sub(OVERHEAD).max(time / 2))
    }

    /// Counts a move, for a controller that does not send `time_left`.
    pub fn charge(&mut self, taken: Duration) {
        self.left = self.left.saturating_sub(taken);
        let is_period_over = self.stones_left == 1 || self.stones_left == 0 && self.left.is_zero();
        (self.left, self.stones_left) = match self.stones_a_period {
            stones if is_period_over && stones > 0 => (self.period, stones),
            _ => (self.left, self.stones_left.saturating_sub(1)),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_is_shared_among_its_stones_and_then_begins_anew() {
        let seconds = Duration::from_secs;
        let mut timer = Timer::new(seconds(0), seconds(12), 3).unwrap();
        for (allowed, taken) in [(4, 2), (5, 7), (3, 1), (4, 4)] {
            assert_eq!(timer.limits().time, Some(seconds(allowed) - OVERHEAD));
            timer.charge(seconds(taken));
        }
        assert!(Timer::new(seconds(0), seconds(1), 0).is_none());
        assert!(Timer::new(seconds(60), seconds(0), 0).unwrap().limits().clock.is_some());
    }
}
