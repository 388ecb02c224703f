//! One side's main time and byo-yomi.

use std::time::Duration;

use plywood_core::{Clock, InputError, Limits};

use super::arguments::{number, seconds, syntax_error, word};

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

    /// From the words of `kgs-time_settings`. Japanese byo-yomi is played as a period for each stone.
    pub fn of_kgs(words: &[&str]) -> Result<Option<Self>, InputError> {
        let (period, stones) = match word(words, 0)? {
            "none" => return Ok(None),
            "absolute" => (Duration::ZERO, 0),
            "canadian" => (seconds(words, 2)?, number(words, 3)?),
            "byoyomi" => (seconds(words, 2)?, number::<u32>(words, 3)?.min(1)),
            _ => return Err(syntax_error()),
        };
        Ok(Self::new(seconds(words, 1)?, if stones == 0 { Duration::ZERO } else { period }, stones))
    }

    /// The clock that a controller tells of, whether or not it gave settings. In Japanese byo-yomi
    /// it tells the periods in the place of the stones.
    pub fn told(known: Option<Self>, left: Duration, stones_left: u32) -> Self {
        let own = Self { period: left, stones_a_period: stones_left, left, stones_left };
        let most = |timer: Self| if timer.stones_a_period == 1 { 1 } else { u32::MAX };
        known.map_or(own, |timer| Self { left, stones_left: stones_left.min(most(timer)), ..timer })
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

    #[test]
    fn the_periods_of_japanese_byo_yomi_are_not_taken_for_stones() {
        let (timer, period) =
            (Timer::of_kgs(&["byoyomi", "0", "30", "5"]).unwrap(), Duration::from_secs(30));
        assert_eq!(Timer::told(timer, period, 5).limits().time, Some(period - OVERHEAD));
        assert!(
            Timer::of_kgs(&["none"]).unwrap().is_none()
                && Timer::of_kgs(&["canadian", "5"]).is_err()
        );
    }
}
